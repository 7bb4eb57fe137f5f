-- Samples that a sample sheet calls normal; their columns in a VCF carry no calls. One row per sample.
select distinct sample_id
from sheet_rows
where is_normal and sample_id is not null
