-- The cancer type of each COSMIC phenotype: its primary site and histology. One row per phenotype.
-- schema: internal
select
    fields['project'] as project,
    min(concat_ws('_', fields['site'], fields['histology'])) as cancer_type
from table_rows
where kind = 'cosmic_classification'
group by fields['project']
