-- What the warehouse is, and when it was built. One row.
create table project (
    title varchar,
    build varchar,
    is_simulated boolean,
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
