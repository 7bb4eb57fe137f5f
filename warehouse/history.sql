-- The version of the warehouse's layout. A newer one than a release knows is refused. One row.
create table if not exists warehouse_format (
    format_version integer
);

-- Every command that changed the warehouse. One row per run.
create table if not exists runs (
    run integer,
    command varchar,
    steps varchar[],
    finished_at timestamp,
    seconds double,
    version varchar
);

-- What the warehouse held after each run. One row per run, topic and subject.
-- Single recurrent variants are kept only for the runs that `changes` compares.
create table if not exists run_facts (
    run integer,
    topic varchar,
    subject varchar,
    value varchar
);
