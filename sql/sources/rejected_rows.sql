-- Malformed lines. One row per file and line. They stop the build unless the source's `allow_rejected` covers them.
select files.source, files.file, lines.line, min(lines.fault) as reason, min(lines.text) as text
from internal.lines
inner join internal.files using (file_id)
where lines.fault is not null
group by files.source, files.file, lines.line
