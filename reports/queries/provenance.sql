select parse_filename(file) as file, format, dataset, build, n_bytes, sha256 from internal.files
order by n_bytes desc, file asc
limit 300
