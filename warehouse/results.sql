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

-- How well each predictor tells drivers from passengers, among the variants that it scores.
-- One row per benchmark, predictor and balance. Intervals hold 95% of resamples of whole genes.
-- Gene balance gives both labels equal weight in each gene, so that knowing the gene earns nothing.
create table predictor_metrics (
    benchmark varchar,
    predictor varchar,
    balance varchar,
    n_variants bigint,
    coverage double,
    n_mixed_genes bigint,
    auc double,
    auc_low double,
    auc_high double,
    auprc double,
    auprc_low double,
    auprc_high double,
    mixed_gene_auc double,
    within_gene_auc double,
    auc_drop double,
    note varchar
);

-- Two predictors on the variants that both score, under the same resamples of genes.
-- One row per benchmark, pair and balance: each predictor against the best, and any pair that was asked for.
create table predictor_comparisons (
    benchmark varchar,
    predictor varchar,
    other_predictor varchar,
    balance varchar,
    is_asked boolean,
    n_variants bigint,
    auc double,
    other_auc double,
    difference double,
    difference_low double,
    difference_high double,
    p_value double
);

-- The driver models' scores, each from a model that never saw the variant's gene.
-- One row per benchmark, predictor and label.
create table driver_predictions (
    benchmark varchar,
    predictor varchar,
    label_id varchar,
    score double
);
