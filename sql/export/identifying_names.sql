-- Every name that points to one donor, with a number for that donor: the ids of the donor, its samples and
-- its normal, and the name of a file that holds only that donor.
-- A MAF's file name is masked only in columns that list files.
-- takes: nothing
with numbered as (
    select dataset, donor_id, sample_id, dense_rank() over (order by md5(donor_id)) as number from samples
),

single_files as (
    select file_id, min(numbered.number) as number from internal.file_samples
    inner join numbered using (dataset, sample_id)
    group by file_id
    having count(distinct numbered.number) = 1
),

names as (
    select unnest([donor_id, sample_id, parse_filename(sample_id)]) as name, number, false as is_only_of_files
    from numbered
    union all
    select
        unnest(list_concat(
            [parse_filename(variant_files.default_sample), split_part(parse_filename(variant_files.file), '.', 1)],
            if(variant_files.format = 'vcf', variant_files.columns[10:], [])
        )) as name,
        single_files.number,
        variant_files.format != 'vcf' as is_only_of_files
    from single_files
    inner join raw.variant_files using (file_id)
)

select name, min(number) as number, bool_and(is_only_of_files) as is_only_of_files from names
where not internal.is_placeholder(name) and lower(name) not in ('normal', 'somatic')
group by name
