-- The cohorts that `train` considered. One row per dataset, cohort and threshold.
-- A run with a reason was left out. n_variants is the size of its balanced set.
create table training_runs (
    dataset varchar,
    cohort varchar,
    threshold integer,
    n_variants bigint,
    is_chosen boolean,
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
    auc_low double,
    auc_high double,
    auc_sd double,
    auprc double,
    auprc_low double,
    auprc_high double,
    accuracy double,
    accuracy_sd double,
    precision double,
    precision_sd double,
    recall double,
    recall_sd double,
    f1 double,
    f1_sd double
);

-- The saved models; `file` is the JSON record in the project's models/. One row per model.
-- A recurrence model has a dataset and cohort, and a driver model a benchmark.
create table saved_models (
    model varchar,
    dataset varchar,
    cohort varchar,
    benchmark varchar,
    threshold integer,
    base_rate double,
    file varchar
);

-- Each feature's share of a saved model's importance. One row per model and feature that it uses.
-- That is total gain or, for the default recurrence models, the mean size of its SHAP values in the cohort.
create table feature_importance (
    model varchar,
    dataset varchar,
    cohort varchar,
    benchmark varchar,
    feature varchar,
    importance double
);

-- How many feature values were missing in training. One row per dataset, model, feature group and class.
create table missing_features (
    dataset varchar,
    model varchar,
    feature_group varchar,
    class varchar,
    n_missing bigint,
    n_values bigint
);

-- The features that were asked for but could not be computed. One row per model and sentence.
create table features_left_out (
    model varchar,
    note varchar
);

-- Each cohort's paper model on every cohort, fold by fold, so that no model has seen a tested chromosome.
-- One row per dataset and ordered pair of cohorts.
create table transfer_metrics (
    dataset varchar,
    trained_on varchar,
    tested_on varchar,
    n_variants bigint,
    auc double
);

-- The steps of sequential feature selection in the saved paper models, scored within the training folds.
-- One row per dataset, cohort and number of features.
create table feature_selection (
    dataset varchar,
    cohort varchar,
    n_features integer,
    auc double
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

-- The saved driver models' scores along the genes that the report draws. One row per gene, model and residue.
create table driver_profiles (
    gene varchar,
    model varchar,
    residue integer,
    mean_score double,
    top_score double,
    n_drivers bigint,
    n_passengers bigint,
    n_donors bigint
);

-- How many residues of the labels and of the calls had another isoform's number, in training a driver model.
-- One row per benchmark and side.
create table isoform_numbering (
    benchmark varchar,
    side varchar,
    n_sites bigint,
    n_renumbered bigint,
    n_unplaced bigint
);

-- The rows of `variant_excess` with a q-value under 0.05, as they were at training. One row per such variant.
create table selected_variants (
    dataset varchar,
    cohort varchar,
    variant_id varchar,
    gene varchar,
    protein_change varchar,
    pentamer varchar,
    n_donors bigint,
    expected_donors double,
    log10_p double,
    p_value double,
    q_value double
);

-- The mean of each DNA shape feature in the balanced sets. One row per dataset, cohort, class and feature.
create table shape_profiles (
    dataset varchar,
    cohort varchar,
    is_recurrent boolean,
    feature varchar,
    mean double
);

-- A digest of what each step after the build depends on, and whether its results are there. One row per step.
create table step_inputs (
    step varchar,
    digest varchar,
    is_done boolean
);
