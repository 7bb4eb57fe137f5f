-- What sample sheets, clinical tables and lists of sequenced samples say. One row per line and sample.
--
-- is_profiled marks rows that add their donor to the denominators, even with no call. The GDC's sheet lists files,
-- whether or not they were downloaded, so its rows add nobody.
-- schema: internal
-- materialized: table
with rows_read as (
    select * from table_rows
    where kind in ('samples', 'clinical', 'cosmic_samples')
),

-- The GDC's sheet has a file's tumour and normal in one row, in either order.
samples_read as (
    select
        *,
        unnest(string_split(fields['sample'], ', ')) as sample,
        unnest(string_split(fields['donor'], ', ')) as donor,
        unnest(string_split(replace(fields['role'], ', Post-', ' Post-'), ', ')) as role
    from rows_read
    where format = 'gdc_sample_sheet'
    union all
    select *, fields['sample'] as sample, fields['donor'] as donor, fields['role'] as role from rows_read
    where format != 'gdc_sample_sheet'
    union all by name
    select
        file_id, line, dataset, format, kind, cancer_type,
        unnest(regexp_extract_all(fields['text'][15:], '\S+')) as sample
    from table_rows
    where kind = 'sequenced' and starts_with(fields['text'], 'case_list_ids:')
),

judged as (
    select
        *,
        coalesce(
            internal.role_in_id(sample),
            case when format = 'sarek_sheet' then if(role = '1', 'tumour', 'normal') end,
            internal.sample_type_meaning(role)
        ) as meaning,
        -- In cBioPortal's gene matrix the column `mutations` names the panel, and is blank where there are none.
        if(try_cast(fields['matrix_panel'] as double) is null, fields['matrix_panel'], null) as matrix_panel,
        count(matrix_panel) over (partition by file_id) > 0 as is_gene_matrix
    from samples_read
)

select
    file_id,
    line,
    dataset,
    kind,
    if(format = 'sarek_sheet', donor || '_' || sample, sample) as sample_id,
    if(format = 'sarek_sheet', sample, null) as other_name,
    donor as donor_id,
    fields['case_id'] as case_id,
    fields['file'] as file,
    fields['cancer_type'] as cancer_type,
    cancer_type as source_cancer_type,
    fields['project'] as project,
    case
        when starts_with(format, 'gdc') then regexp_replace(split_part(fields['project'], ', ', 1), '^TCGA-', '')
    end as project_cancer_type,
    internal.panel_named(coalesce(matrix_panel, fields['panel'])) as panel,
    is_gene_matrix,
    same(meaning, 'normal') as is_normal,
    same(meaning, 'tumour') as is_tumour,
    not is_normal and format != 'gdc_sample_sheet' and (
        kind in ('samples', 'sequenced')
        or coalesce(list_contains([fields['genome_screen'], fields['exome_screen']], 'y'), false)
    ) as is_profiled
from judged
