-- One protein for each gene in `proteins`. One row per gene.
--
-- Where a symbol has several entries (CDKN2A, GNAS), it is the one whose residues agree with most
-- of the labelled changes, whatever their labels, and else the longest.
-- schema: internal
-- materialized: table
with named as (
    select proteins.* replace (coalesce(gene_names.gene, proteins.gene) as gene) from raw.proteins
    left join gene_names on upper(proteins.gene) = gene_names.written
    where proteins.gene is not null
),

agreement as (
    select named.accession, count(*) as n_agreeing
    from named
    inner join labels using (gene)
    where substr(named.sequence, residue_of(labels.protein_change), 1) = left(labels.protein_change, 1)
    group by named.accession
)

select named.gene, named.accession, named.sequence
from named
left join agreement using (accession)
qualify row_number() over (
        partition by named.gene
        order by agreement.n_agreeing desc nulls last, strlen(named.sequence) desc, named.accession
    ) = 1
