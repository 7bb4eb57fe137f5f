-- Whether a column of bare numbers holds fractions or percentages, which only the whole file can tell.
--
-- They are percentages if at least half are above 1, or several are and they make a twentieth.
-- Else those above 1 are slips, and stay unreadable.
update raw.records
set
    vaf = if(unscaled_vaf between 0 and 100, unscaled_vaf / 100, null),
    unreadable_vaf = if(unscaled_vaf between 0 and 100, null, unreadable_vaf)
where unscaled_vaf is not null and file_id in (
        select file_id from raw.records
        where file_id in (select unnest($files)) and unscaled_vaf > 0
        group by file_id
        having
            avg((unscaled_vaf > 1)::integer) >= 0.5
            or (avg((unscaled_vaf > 1)::integer) >= 0.05 and count_if(unscaled_vaf > 1) > 1)
    )
