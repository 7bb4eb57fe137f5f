-- One protein for each gene in `proteins`. One row per gene.
--
-- Where a symbol has several entries (CDKN2A, GNAS), it is the one whose residues agree with most
-- of the labelled changes, whatever their labels, and else the longest.
-- materialized: table
with named as (
    select raw_proteins.* replace (coalesce(gene_names.gene, raw_proteins.gene) as gene) from raw_proteins
    left join gene_names on upper(raw_proteins.gene) = gene_names.written
    where raw_proteins.gene is not null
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
