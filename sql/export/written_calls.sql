-- The calls of the variants in `chosen`, narrowed by whichever of its other columns have a value.
--
-- Calls that do not count are written only where a sample is named. An aggregated count is a row with no sample.
-- allele_change is what the allele does alone, without any other SNV in its codon.
-- takes: chosen
with candidates as (
    select * replace (case when is_counted then 'PASS' when is_pass then 'off_panel' else filter end as filter)
    from calls
    semi join chosen using (variant_id)
    union all by name
    select * replace (consequence::varchar as consequence), 'PASS' as filter, true as is_somatic, true as is_counted
    from internal.aggregated_counts
    semi join chosen using (variant_id)
),

-- Non-coding annotation of ICGC's VCF is read only when it is asked for, by `variants`.
unannotated as (
    select records.file_id, records.line, variant_id, variants.gene, variants.consequence from variants
    inner join internal.records using (variant_id)
    semi join chosen using (variant_id)
    where records.is_unread and records.is_first_carrier
),

in_cohorts as (
    select dataset, sample_id, list(cohort) as cohorts from cohort_samples
    group by dataset, sample_id
)

select
    candidates.* replace (
        coalesce(candidates.gene, unannotated.gene) as gene,
        coalesce(candidates.consequence, unannotated.consequence) as consequence
    ),
    if(candidates.is_same_codon, alone.protein_change, candidates.protein_change) as allele_change
from candidates
left join (
    select file_id, line, variant_id, min(protein_change) as protein_change from internal.named_records
    semi join internal.paired_calls using (variant_id)
    group by file_id, line, variant_id
) as alone
    using (file_id, line, variant_id)
left join unannotated using (file_id, line, variant_id)
left join in_cohorts using (dataset, sample_id)
where exists (
        select 1 from chosen
        where
            chosen.variant_id = candidates.variant_id
            and (chosen.dataset is null or chosen.dataset = candidates.dataset)
            and (chosen.cancer_type is null or chosen.cancer_type = candidates.cancer_type)
            and (chosen.donor_id is null or chosen.donor_id = candidates.donor_id)
            and (chosen.sample_id = candidates.sample_id or (chosen.sample_id is null and candidates.is_counted))
            and (
                chosen.cohort is null
                or list_contains(
                    coalesce(in_cohorts.cohorts, internal.usual_cohorts(candidates.cancer_type)), chosen.cohort
                )
            )
    )
