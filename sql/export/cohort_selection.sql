-- The carriers of $cohort, for export as MAF or VCF. One row per call or aggregated count.
-- takes: nothing
select variant_id, sample_id, dataset, cohort from internal.cohort_carriers
where cohort = $cohort and dataset = coalesce($dataset, dataset)
