-- The projects of sources that have counts and no calls. One row per file, project and cancer type as written.
--
-- A project's cancer type is its code less ICGC's country or TCGA's prefix: BRCA-EU and TCGA-BRCA are both BRCA.
-- materialized: table
select
    named.file_id,
    named.project,
    named.cancer_type as written_cancer_type,
    raw_files.dataset,
    cancer_type_named(
        coalesce(named.cancer_type, regexp_replace(named.project, '^TCGA-|-[A-Z]{2}$', ''), raw_files.cancer_type)
    ) as cancer_type,
    named.n_profiled
from named_samples as named
inner join raw_files using (file_id)
where raw_files.is_aggregated
