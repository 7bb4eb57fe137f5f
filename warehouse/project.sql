-- What the warehouse is, and when it was built. One row.
create table project (
    title varchar,
    build varchar,
    is_simulated boolean,
    seed integer,
    version varchar,
    built_at timestamp
);

-- The thresholds of recurrence that the project file sets. One row per cohort that has one.
create table thresholds (
    cohort varchar,
    threshold integer
);

-- What a build made, and so may drop; everything else in the file is the user's. One row per object.
create table built_objects (
    kind varchar,
    name varchar
);

-- Every feature that `export` and `train` know. One row per feature.
create table feature_catalog (
    name varchar,
    feature_group varchar,
    paper_name varchar,
    description varchar,
    is_in_paper boolean,
    is_in_default boolean,
    cure varchar
);
