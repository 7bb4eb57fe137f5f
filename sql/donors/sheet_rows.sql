-- What sample sheets and clinical tables say of samples and donors. One row per line.
--
-- is_profiled marks rows that add their donor to the denominators, even with no call.
-- materialized: table
with rows_read as (
    select
        *,
        coalesce(regexp_matches(fields['role'], '(?i)normal|germline|^n$'), false)
        or coalesce(regexp_matches(fields['sample'], '^TCGA-\w\w-\w{4}-1\d'), false) as is_normal,
        -- In cBioPortal's gene matrix, the column `mutations` names the panel.
        coalesce(
            fields['panel'], if(try_cast(fields['matrix_panel'] as double) is null, fields['matrix_panel'], null)
        ) as panel
    from table_rows
    where kind in ('samples', 'clinical', 'cosmic_samples')
)

select
    file_id,
    line,
    dataset,
    fields['sample'] as sample_id,
    fields['donor'] as donor_id,
    fields['file'] as file,
    fields['cancer_type'] as cancer_type,
    cancer_type as source_cancer_type,
    fields['project'] as project,
    if(upper(panel) in ('WES', 'WXS', 'WGS', 'WXS/WGS'), null, panel) as panel,
    is_normal,
    not is_normal and (
        kind = 'samples' or list_contains([fields['genome_screen'], fields['exome_screen']], 'y')
    ) as is_profiled
from rows_read
