-- Every public relation and table macro, with its subject, comment and columns. One row per name.
--
-- What you made by hand in the file has no subject.
-- takes: nothing
with relations as (
    select table_name as name, comment, database_name, schema_name from duckdb_tables()
    union all
    select view_name as name, comment, database_name, schema_name from duckdb_views()
    union all
    select function_name as name, comment, database_name, schema_name from duckdb_functions()
    where function_type = 'table_macro'
),

described as (
    select
        table_name as name,
        list({ 'name': column_name, 'type': data_type, 'comment': comment } order by column_index) as columns
    from duckdb_columns()
    where database_name = current_database() and schema_name = 'main'
    group by table_name
)

select
    relations.name,
    built.subject,
    coalesce(relations.comment, '') as comment,
    coalesce(described.columns, []) as columns
from relations
left join described using (name)
left join internal.built on rtrim(built.name, '()') = 'main.' || lower(relations.name)
where relations.database_name = current_database() and relations.schema_name = 'main'
order by built.subject, relations.name
