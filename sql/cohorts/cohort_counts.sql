-- How many donors carry each autosomal missense SNV, by each dataset's own annotation.
-- One row per dataset, cohort and variant.
--
-- file_id and line name the record that the variant's features are read from: that of one carrier, drawn at random.
-- Taking the best annotated would leak the count, which is the label: the more donors a variant has, the likelier
-- it is that one of their files has a given column.
-- schema: internal
-- materialized: table
-- refreshed by: position
with counted as (
    select
        dataset,
        cohort,
        variant_id,
        (count(distinct donor_id) + sum(n_unnamed))::bigint as n_donors,
        arg_min({ 'file_id': file_id, 'line': line }, hash(variant_id, sample_id, project, cancer_type, n_unnamed))
            as drawn
    from internal.cohort_carriers
    anti join (
        select * from internal.renamed_records
        where consequence is not null
    ) as classed_elsewhere
        using (file_id, line, variant_id)
    where internal.is_modelled(chrom, ref, alt, consequence)
    group by dataset, cohort, variant_id
)

select dataset, cohort, variant_id, n_donors, drawn.file_id, drawn.line
from counted
