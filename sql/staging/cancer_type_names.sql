-- One spelling for cancer types that differ only in letter case: the one with most capitals in front.
-- One row per cancer type, in lower case.
-- schema: internal
-- materialized: table
select lower(cancer_type) as written, min(cancer_type) as name
from (
    select cancer_type from internal.named_samples
    union all
    select cancer_type from internal.sheet_rows
    union all
    select cancer_type from raw.variant_files
    union all
    select cancer_type from raw.table_files
) as spellings
where cancer_type is not null
group by written
