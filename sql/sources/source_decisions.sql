-- How each source was understood: what `init` and `build` show. One row per source, format and caller.
--
-- n_donors is of those that the files name; sheets can add donors with no call. file_decisions has each file.
with donors_named as (
    select
        variant_files.source,
        variant_files.format,
        variant_files.caller,
        count(distinct file_samples.donor_id) as n_donors
    from internal.file_samples
    inner join raw.variant_files using (file_id)
    group by all
),

summed as (
    select
        source,
        coalesce(format, 'passed over') as format,
        caller,
        count(*) as n_files,
        string_agg(distinct annotator, ', ' order by annotator) as annotator,
        string_agg(distinct build, ', ' order by build) as build,
        string_agg(distinct sample_column, ', ' order by sample_column) as sample_column,
        list_sort(list_distinct(flatten(list(tumours)))) as tumours,
        list_sort(list_distinct(flatten(list(normals)))) as normals,
        list_sort(list_distinct(flatten(list(cancer_types)))) as cancer_types,
        string_agg(distinct vaf_source, '; ' order by vaf_source) as vaf_source,
        sum(n_calls)::bigint as n_calls,
        sum(n_counted)::bigint as n_counted,
        sum(n_unreadable)::bigint as n_unreadable
    from file_decisions
    group by all
)

select
    summed.*,
    donors_named.n_donors,
    summed.n_counted / nullif(summed.n_calls, 0) as share_counted
from summed
left join donors_named
    on
        same(summed.source, donors_named.source) and same(summed.format, donors_named.format)
        and same(summed.caller, donors_named.caller)
