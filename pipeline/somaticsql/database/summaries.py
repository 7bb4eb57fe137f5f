"""What the commands show of a build."""

LINES = "select * from load_summary order by file, format"
DECISIONS = (
    "select * from source_decisions where format != 'passed over' order by n_calls is null, source, format, caller"
)
DOUBTS = "select note from internal.loading_doubts order by all"
PASSED_OVER = "select * from passed_over_files order by reason, file"
