-- What the sources give the features to work with. One row.
-- schema: internal
-- materialized: table
select
    coalesce(max(strlen(context)) // 2, 0) as context_reach,
    count(protein_change) > 0 as has_protein_changes
from raw.records
