-- What the warehouse is, and when it was built. One row.
create table raw.project (
    title varchar,
    version varchar,
    built_at timestamp
);

-- The genome build that all variants are put on. One row.
create table raw.warehouse_build (
    build varchar
);

-- The settings that folds, training sets and saved models depend on. One row.
create table raw.training_settings (
    seed integer,
    protocol varchar,
    is_simulated boolean
);

-- The settings that labels depend on. One row.
create table raw.label_settings (
    is_somatic_only boolean,
    synth_cohort varchar
);

-- The thresholds of recurrence that the project file sets. One row per cohort that has one.
-- subject: cohorts
create table main.thresholds (
    cohort varchar,
    threshold integer
);

-- The benchmarks that pair a set of positives with a set of negatives: the paper's four, and the project's.
-- One row per benchmark. is_mixed_only keeps only the genes that have both labels.
create table raw.benchmark_definitions (
    benchmark varchar,
    positives varchar,
    negatives varchar,
    is_mixed_only boolean,
    is_from_counts boolean
);

-- A germline variant is no passenger if the name of its disease holds one of these, in any letter case.
-- One row per word. Change them with `cancer_diseases` under [audit].
-- subject: labels
create table main.cancer_diseases (
    word varchar
);

-- The files in the project's sql/benchmarks, and whether each depends on the calls. One row per file.
create table raw.benchmark_files (
    benchmark varchar,
    is_from_counts boolean
);

-- The two predictors that the last `audit --compare` named. At most one row.
create table raw.asked_comparison (
    predictor varchar,
    other_predictor varchar
);

-- The project's settings, defaults included, and the versions of the libraries. One row per setting.
create table raw.recorded_settings (
    name varchar,
    value varchar
);

-- The spellings of genome builds. One row per spelling, in lower case.
create table raw.build_names (
    name varchar,
    build varchar
);

-- What the words in the files mean, by sql/load/words.toml and the project file. One row per vocabulary and word.
create table raw.words (
    vocabulary varchar,
    word varchar,
    meaning varchar
);

-- What is known of each variant caller, by sql/load/callers.toml and the project file. One row per caller.
create table raw.callers (
    name varchar,
    header varchar[],
    records varchar,
    calls varchar,
    status varchar[],
    vaf varchar[],
    alt_reads varchar[],
    passing varchar[],
    allele_filters varchar,
    unfiltered varchar,
    tumour varchar[],
    normal varchar[],
    tumour_column integer,
    is_joint boolean,
    checked varchar
);
