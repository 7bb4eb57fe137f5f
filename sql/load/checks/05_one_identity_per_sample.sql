-- If these are different samples, give their sources different `dataset` names. If not, make the sources agree.
-- If a table numbers each donor's samples anew, read its donors alone, with columns = { sample = "" }.
with claims as (
    select file_id, dataset, sample_id, donor_id, cancer_type, 'variants' as side from internal.file_samples
    union all
    select named.file_id, variant_files.dataset, named.sample, named.donor, named.cancer_type, 'columns' as side
    from internal.named_samples as named
    inner join raw.variant_files using (file_id)
    where named.sample != ''
    union all
    select file_id, dataset, coalesce(sample_id, donor_id), donor_id, cancer_type, 'sheets' as side
    from internal.sheet_rows
    where not is_normal
)

select
    format(
        'Sample {} has donor {} and cancer type {} in {}.',
        claims.sample_id,
        coalesce(string_agg(distinct claims.donor_id, ' or ' order by claims.donor_id), claims.sample_id),
        coalesce(string_agg(distinct claims.cancer_type, ' or ' order by claims.cancer_type), 'unset'),
        string_agg(distinct files.file, ' and ' order by files.file)
    ) as fault
from claims
inner join internal.files using (file_id)
group by claims.dataset, claims.sample_id, claims.side
having min(claims.donor_id) != max(claims.donor_id) or count(distinct lower(claims.cancer_type)) > 1
order by fault
