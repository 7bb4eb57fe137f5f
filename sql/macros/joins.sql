-- Equality that takes two nulls for equal. It is also the condition for a left join in a view.
--
-- With `=`, DuckDB 2.0.1 copies a user's filter to the right side, and if that proves it empty, ignores the
-- user's `limit` (it takes the join for empty). It copies no filter across this comparison.
create macro same(a, b) as a is not distinct from b;
