-- So many mismatches mean that the file or the genome is on another build. Correct the source's `build` or `genome`.
select
    format(
        '{}: {:,} of {:,} reference alleles differ from the genome, the first on line {}.',
        variant_files.file, checked.n_mismatched, checked.n_checked, checked.first_line
    ) as fault
from (
    select
        file_id,
        count(*) as n_checked,
        count(*) filter (where is_ref_mismatch) as n_mismatched,
        min(line) filter (where is_ref_mismatch) as first_line
    from raw.records
    where is_ref_mismatch is not null
    group by file_id
) as checked
inner join raw.variant_files using (file_id)
where checked.n_mismatched > greatest(0.1 * checked.n_checked, 1)
order by variant_files.file
