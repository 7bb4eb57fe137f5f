-- Any table that is not of variants: its known fields by name, and the line itself for the rest.
select
    file_id,
    line,
    fields,
    coalesce(skip_reason, if(try_cast(fields['is_included'] as boolean) = false, 'not on the panel', null))
        as skip_reason,
    case
        when skip_reason is not null then null
        when fault is not null then fault
        when settings().kind in ('samples', 'clinical') and coalesce(fields['sample'], fields['donor']) is null
            then 'no sample or donor'
    end as fault,
    text
from previous
