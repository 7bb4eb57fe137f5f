-- What the sheets, or the form of its id, say of each of $names: its role, its donor, and whether a sheet lists it.
with listed as (
    select
        unnest([sample_id, other_name, if(sample_id is null, donor_id, null)]) as name,
        case when is_normal then 'normal' when is_tumour then 'tumour' end as role,
        donor_id
    from internal.sheet_rows
)

select
    asked.name,
    coalesce(min(listed.role), internal.role_in_id(asked.name)) as role,
    coalesce(min(listed.donor_id), internal.donor_in_id(asked.name)) as donor,
    count(listed.name) > 0 as is_listed
from (select unnest($names::varchar[]) as name) as asked
left join listed on asked.name = listed.name
group by asked.name
