-- The projects of sources that have counts and no calls. One row per file, project and cancer type as written.
--
-- A project's cancer type is its code less ICGC's country or TCGA's prefix: BRCA-EU and TCGA-BRCA are both BRCA.
-- schema: internal
-- materialized: table
select
    named.file_id,
    named.project,
    named.cancer_type as written_cancer_type,
    variant_files.dataset,
    internal.cancer_type_named(
        coalesce(named.cancer_type, regexp_replace(named.project, '^TCGA-|-[A-Z]{2}$', ''), variant_files.cancer_type)
    ) as cancer_type,
    named.n_profiled
from internal.named_samples as named
inner join raw.variant_files using (file_id)
where variant_files.is_aggregated
