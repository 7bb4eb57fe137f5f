-- The cohorts that `train` considered. One row per dataset, cohort and threshold.
-- A run with a reason was left out. n_variants is the size of its balanced set.
create table training_runs (
    dataset varchar,
    cohort varchar,
    threshold integer,
    n_variants bigint,
    reason varchar
);

-- Scores of the balanced sets, each from a model that never saw the variant's chromosome.
-- One row per dataset, cohort, model, threshold, split and variant.
create table model_predictions (
    dataset varchar,
    cohort varchar,
    model varchar,
    threshold integer,
    split varchar,
    fold integer,
    variant_id varchar,
    gene varchar,
    trinucleotide varchar,
    pentamer varchar,
    is_recurrent boolean,
    score double
);

-- How well each model and baseline tells recurrent variants from rare ones.
-- One row per dataset, cohort, model, threshold, split and balance.
-- Figures pool the split's predictions; each _sd is the spread over folds. Recurrent is the positive class.
create table model_metrics (
    dataset varchar,
    cohort varchar,
    model varchar,
    threshold integer,
    split varchar,
    balance varchar,
    n_variants bigint,
    auc double,
    auc_sd double,
    auprc double,
    accuracy double,
    accuracy_sd double,
    precision double,
    precision_sd double,
    recall double,
    recall_sd double,
    f1 double,
    f1_sd double
);
