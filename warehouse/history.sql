create schema if not exists raw;

create schema if not exists internal;

-- The version of the warehouse's layout. A newer one than a release knows is refused. One row.
-- subject: history
create table if not exists main.warehouse_format (
    format_version integer
);

-- Every command that changed the warehouse. One row per run.
-- subject: history
create table if not exists main.runs (
    run integer,
    command varchar,
    steps varchar[],
    finished_at timestamp,
    seconds double,
    version varchar
);

-- What the warehouse held after each run. One row per run, topic and subject.
-- Single recurrent variants are kept only for the runs that `changes` compares.
create table if not exists internal.run_facts (
    run integer,
    topic varchar,
    subject varchar,
    value varchar
);

-- A digest of each file, setting and SQL model that the last build depended on. One row per part.
create table if not exists internal.build_inputs (
    part varchar,
    digest varchar
);

-- What somaticsql made in this file, and so may drop; all else is the user's. One row per relation, macro, check and
-- step, with digests of its definition and its rows. is_done is false while it waits for its stage to run.
create table if not exists internal.built (
    name varchar,
    kind varchar,
    subject varchar,
    stage varchar,
    definition varchar,
    content varchar,
    columns varchar[],
    is_done boolean
);
