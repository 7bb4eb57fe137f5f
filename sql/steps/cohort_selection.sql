-- A cohort's counted calls and aggregated variants, for export as MAF or VCF.
select variant_id, sample_id, dataset, cohort from cohort_calls
where cohort = $cohort and dataset = coalesce($dataset, dataset)
union all
select variant_id, null as sample_id, dataset, $cohort as cohort from aggregated_counts
where $cohort in (cancer_type, 'PANCAN') and dataset = coalesce($dataset, dataset)
