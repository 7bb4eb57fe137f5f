-- One spelling for cancer types that differ only in letter case: the one with most capitals in front.
-- One row per cancer type, in lower case.
-- materialized: table
select lower(cancer_type) as written, min(cancer_type) as name
from (
    select cancer_type from named_samples
    union all
    select cancer_type from sheet_rows
    union all
    select cancer_type from raw_files
) as spellings
where cancer_type is not null
group by written
