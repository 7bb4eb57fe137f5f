-- Settle a keyed row's keys. A row whose allele is absent or cannot be placed goes on by its protein change.
--
-- Changes take the usual numbering by their position or, if they name Swiss-Prot's entry, from its numbering.
with renamed as (
    select
        previous.* replace (
            case
                when is_within(genes.usual, previous.chrom, previous.pos) and is_snv(previous.ref, previous.alt)
                    then list_transform(
                            previous.protein_changes,
                            lambda change: coalesce(usual_substitution(genes.usual, previous.pos, change), change)
                        )
                when
                    previous.uniprot = genes.usual.swissprot.accession
                    and residue_of(previous.protein_changes[1]) >= genes.usual.swissprot.from_residue
                    then [renumbered(previous.protein_changes[1], genes.usual.swissprot.shift)]
                else previous.protein_changes
            end as protein_changes
        ),
        previous.protein_changes[1] as source_protein_change
    from previous
    left join raw.usual_numbering as genes
        on coalesce(previous.gene, previous.uniprot) = genes.written
            and coalesce(previous.build, 'GRCh38') = genes.build
),

judged as (
    select
        *,
        coalesce(
            skip_reason, case when build != settings().warehouse_build then 'on ' || build || ', with no chain' end
        ) as allele_reason,
        protein_changes[1] is not null and coalesce(gene, uniprot) is not null as has_protein_key
    from renamed
)

select
    file_id,
    line,
    text,
    cells,
    fields,
    predictor,
    uniprot,
    gene,
    protein_changes,
    source_protein_change,
    case when allele_reason is null and fault is null then variant_key(chrom, pos, ref, alt) end as variant_id,
    case
        when
            allele_reason in ('blank line', 'comment', 'a row of totals', 'repeated header', 'not a row of the table')
            then allele_reason
        when has_protein_key or fault is not null or settings().format = 'cgi' then null
        when allele_reason = 'no allele' then 'neither an allele nor a gene and protein change'
        else allele_reason
    end as skip_reason,
    fault
from judged
