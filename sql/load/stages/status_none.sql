-- In a MAF, the status None means that there is no mutation. But where no line of the file has another, it is a blank.
update raw.records
set is_somatic = false, is_pass = false
where verdict = 'none' and file_id in (
        select file_id from raw.records
        where file_id in (select unnest($files)) and verdict != 'none' and variant_id is not null
    )
