-- Every line of the label sources, with what it says and why it is left out, if it is. One row per line.
--
-- label_set is a definition from Table 1 of Raimondi et al. for CGI and humsavar, and else the source's name.
-- Those two are of missense protein changes; a user's table is of alleles where it gives them.
-- protein_change has the usual numbering. As in the paper, labels are told apart by their names as published.
-- materialized: table
with genes as (
    select variant_id, min(gene) as gene, min(protein_changes[1]) as protein_change from table_rows
    where kind = 'variant_genes'
    group by variant_id
),

written as (
    select
        table_rows.source,
        table_rows.format,
        table_rows.line,
        table_rows.variant_id,
        coalesce(table_rows.gene, genes.gene, label_genes.gene) as written_gene,
        coalesce(table_rows.protein_changes[1], genes.protein_change, label_genes.protein_change) as protein_change,
        coalesce(
            table_rows.source_protein_change,
            table_rows.protein_changes[1],
            genes.protein_change,
            label_genes.protein_change
        ) as published,
        table_rows.fields['label'] as label,
        table_rows.fields['origin'] as origin,
        nullif(table_rows.fields['disease'], '-') as disease
    from table_rows
    left join genes using (variant_id)
    left join internal.label_genes using (variant_id)
    where table_rows.kind = 'labels'
),

understood as (
    select
        written.* exclude (written_gene),
        coalesce(gene_names.gene, written.written_gene) as gene,
        case
            when written.format = 'cgi' then 'EXPDRV'
            when written.format != 'humsavar' then written.source
            when written.label in ('LB/B', 'Polymorphism') then 'NEUT'
            when written.label in ('LP/P', 'Disease') then 'DEL'
        end as label_set,
        case written.format
            when 'cgi' then true when 'humsavar' then false else internal.label_meaning(written.label)
        end
            as is_driver,
        exists(
            select 1 from cancer_diseases
            where contains(lower(written.disease), lower(cancer_diseases.word)))
            as is_cancer,
        if(written.format = 'labels', written.variant_id, null) as allele
    from written
    left join gene_names on upper(written.written_gene) = gene_names.written
),

judged as (
    select
        * exclude (allele),
        coalesce(allele, gene || ' ' || published) as label_id,
        case
            when gene is null then 'no gene'
            when format != 'labels' and not coalesce(is_missense_change(protein_change), false) then 'not missense'
            when is_driver is null then 'the label is neither driver nor passenger'
            when
                format = 'cgi' and origin != 'somatic' and (select is_somatic_only from raw.label_settings)
                then 'germline'
            when format = 'humsavar' and bool_or(is_cancer) over same_change then 'linked to a cancer'
            when label_set is null then 'of uncertain significance'
            when min(label_set) over same_change != max(label_set) over same_change and format = 'humsavar'
                then 'both neutral and deleterious'
        end as own_reason
    from understood
    window same_change as (partition by format, gene, published)
)

select
    * exclude (own_reason, is_cancer, published),
    coalesce(
        own_reason,
        case
            when count(distinct is_driver) filter (where own_reason is null) over same_label > 1
                then 'both driver and passenger'
        end
    ) as reason,
    published as source_protein_change
from judged
window same_label as (partition by if(format = 'labels', source, null), label_id)
