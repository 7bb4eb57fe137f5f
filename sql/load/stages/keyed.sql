-- A table of labels, scores or genes, keyed by genomic allele, by protein change, or by both. One row per line.
with located as (
    select
        *,
        -- CGI writes chr7:g.140453136A>T. Its other kinds of change are known by their protein change alone.
        case
            when gdna is not null
                then regexp_extract(gdna, '^(\w+):g\.(\d+)([ACGT])>([ACGT])', ['chrom', 'pos', 'ref', 'alt'])
        end as hgvs
    from previous
)

select
    file_id,
    line,
    text,
    cells,
    fields,
    predictor,
    uniprot,
    coalesce(build_names.build, settings().build) as build,
    coalesce(chrom, nullif(hgvs.chrom, '')) as chrom,
    coalesce(pos, hgvs.pos) as written_pos,
    whole_number(coalesce(pos, hgvs.pos)) as pos,
    coalesce(ref, hgvs.ref) as ref,
    coalesce(alt, hgvs.alt) as alt,
    null::varchar as context,
    split_part(gene, ';', 1) as gene,
    -- dbNSFP numbers the residue once for each transcript.
    case
        when old_residue || residue || new_residue is not null
            then list_transform(
                    list_distinct(string_split(residue, ';')),
                    lambda number: protein_change_of(concat('p.', old_residue, whole_number(number), new_residue))
                )
        when protein_change is not null then [protein_change_of(protein_change)]
    end as protein_changes,
    case
        when settings().format = 'humsavar' and not contains(text, 'VAR_') then 'not a row of the table'
        when skip_reason is not null then skip_reason
        when fault is null and coalesce(chrom, nullif(hgvs.chrom, '')) is null then 'no allele'
    end as skip_reason,
    fault
from located
left join raw.build_names on split_part(lower(located.build), '.p', 1) = build_names.name
