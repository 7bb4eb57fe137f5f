-- ALL. Germline variants, neutral or deleterious. One row per change.
select * from neut_variants
union all
select * from del_variants
