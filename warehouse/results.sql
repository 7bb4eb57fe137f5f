-- Every feature that `export` and `train` know. One row per feature.
-- subject: trained
create table main.feature_catalog (
    name varchar,
    feature_group varchar,
    paper_name varchar,
    description varchar,
    is_in_paper boolean,
    is_in_default boolean,
    cure varchar
);

-- Genes whose proteins align, directly or through others, among the genes that have both labels.
-- One row per such gene; a cluster is named for its first gene.
create table internal.protein_clusters (
    gene varchar,
    cluster varchar
);

-- The saved recurrence models, with each feature's importance. One row per model, dataset and cohort.
create table internal.recurrence_models (
    model varchar,
    dataset varchar,
    cohort varchar,
    benchmark varchar,
    threshold integer,
    base_rate double,
    file varchar,
    importances struct(feature varchar, importance double)[]
);

-- The saved driver models, likewise. One row per model and benchmark.
create table internal.driver_models as from internal.recurrence_models;

-- The scores of the balanced sets, each from a model that never saw the variant's chromosome.
-- One row per dataset, cohort, model, threshold and variant.
create table internal.held_out_scores (
    dataset varchar,
    cohort varchar,
    model varchar,
    threshold integer,
    split varchar,
    variant_id varchar,
    score double
);

-- The saved models' scores of `outside_sets`. One row per model and row of those.
create table internal.outside_scores as from internal.held_out_scores;

-- Each cohort's paper models' scores of every cohort's set. One row per dataset, pair of cohorts and variant.
create table internal.transfer_scores (
    model varchar,
    dataset varchar,
    trained_on varchar,
    tested_on varchar,
    split varchar,
    is_recurrent boolean,
    score double
);

-- The intervals of `model_metrics`, for the saved models' thresholds. One row per row of those.
create table internal.model_intervals (
    dataset varchar,
    cohort varchar,
    model varchar,
    threshold integer,
    split varchar,
    balance varchar,
    auc_low double,
    auc_high double,
    auprc_low double,
    auprc_high double
);

-- How many feature values were missing in training. One row per dataset, model, feature group and class.
create table internal.missing_features (
    dataset varchar,
    model varchar,
    feature_group varchar,
    class varchar,
    n_missing bigint,
    n_values bigint
);

-- The features that were asked for but could not be computed. One row per model and sentence.
create table internal.features_left_out (
    model varchar,
    note varchar
);

-- The steps of sequential feature selection in the saved paper models, scored within the training folds.
-- One row per dataset, cohort and number of features.
create table internal.feature_selection (
    model varchar,
    dataset varchar,
    cohort varchar,
    n_features integer,
    auc double
);

-- The mean of each DNA shape feature in the balanced sets. One row per dataset, cohort, class and feature.
-- subject: recurrence
create table main.shape_profiles (
    dataset varchar,
    cohort varchar,
    is_recurrent boolean,
    feature varchar,
    mean double
);

-- The driver models' scores, each from a model that never saw the variant's gene.
-- One row per benchmark, predictor and label.
create table internal.driver_predictions (
    benchmark varchar,
    predictor varchar,
    label_id varchar,
    score double
);

-- The saved driver models' scores along the genes that the report draws. One row per gene, model and residue.
create table internal.driver_profiles (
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
create table internal.isoform_numbering (
    benchmark varchar,
    side varchar,
    n_sites bigint,
    n_renumbered bigint,
    n_unplaced bigint
);

-- The intervals of `predictor_metrics`. One row per benchmark, predictor and balance.
create table internal.predictor_intervals (
    benchmark varchar,
    predictor varchar,
    balance varchar,
    auc_low double,
    auc_high double,
    auprc_low double,
    auprc_high double
);

-- The intervals and tests of `predictor_comparisons`. One row per benchmark, pair and balance.
create table internal.comparison_intervals (
    benchmark varchar,
    predictor varchar,
    other_predictor varchar,
    balance varchar,
    difference_low double,
    difference_high double,
    p_value double
);
