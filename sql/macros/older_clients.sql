-- DuckDB 1.4 has `if` only in its parser, so it finds no such function in a view that DuckDB 2 stored.
create macro if(condition, when_true, when_false) as case when condition then when_true else when_false end;
