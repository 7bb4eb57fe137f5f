-- Every relation and table macro of the warehouse, with its comment and columns.
with relations as (
    select table_name as name, 'table' as kind, comment, database_name from duckdb_tables()
    union all
    select view_name as name, 'view' as kind, comment, database_name from duckdb_views()
    union all
    select function_name as name, 'macro' as kind, comment, database_name from duckdb_functions()
    where function_type = 'table_macro'
),

described as (
    select
        table_name as name,
        list({ 'name': column_name, 'type': data_type, 'comment': comment } order by column_index) as columns
    from duckdb_columns()
    where database_name = current_database()
    group by table_name
)

select name, relations.kind, coalesce(relations.comment, '') as comment, coalesce(described.columns, []) as columns
from relations
left join described using (name)
where relations.database_name = current_database()
order by name
