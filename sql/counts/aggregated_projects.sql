-- The projects of sources that have counts and no calls. One row per file, project and cancer type as written.
--
-- An ICGC project's cancer type is its code up to the hyphen: BRCA-EU and BRCA-FR are both BRCA.
-- materialized: table
select
    named.file_id,
    named.project,
    named.cancer_type as written_cancer_type,
    raw_files.dataset,
    coalesce(named.cancer_type, split_part(named.project, '-', 1), raw_files.cancer_type, 'UNKNOWN') as cancer_type,
    named.n_profiled
from named_samples as named
inner join raw_files using (file_id)
where raw_files.is_aggregated
