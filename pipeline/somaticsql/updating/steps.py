"""The Python steps of the graph: what each reads, writes and depends on. sql/README.md draws the flow."""

from somaticsql.database.graph import Step

SOURCES = ["file", "resource", "setting source", "setting build", "setting caller", "setting words"]
TRAINING = ["resource", "setting train", "setting features"]
READING = ["raw.warehouse_build", "raw.build_names", "stages/alleles", "stages/liftover", "stages/left_align"]
# The macros in the SQL that Python writes for a file's layout and caller.
READING += [
    f"internal.{name}()"
    for name in (
        "cell",
        "symbol_of",
        "non_data",
        "width_fault",
        "coding_pattern",
        "info_value",
        "decimal_number",
        "sum_of_haplotypes",
    )
]
FEATURES = [
    "main.feature_catalog",
    "raw.warehouse_build",
    "features/background_features",
    "internal.training_background",
]
SAVING = ["raw.training_settings", "raw.warehouse_build"]
FITTING = [*FEATURES, *SAVING, "internal.planned_runs", "internal.training_folds", "internal.donor_files"]
NOTES = ["internal.missing_features", "internal.features_left_out"]
RESIDUES = ["drivers/residue_features", "drivers/residue_annotations", "internal.predictors"]
TRAINED = "internal.trained_sets"
CALL_STAGES = ["variant_table", "vcf", "icgc_vcf", "annotate", "records"]


def _loading(function: str, files: str, lines: str, reads: list[str], *more_written: str) -> Step:
    return Step(
        f"loading.loader:{function}",
        "build",
        reads,
        [files, lines, *more_written],
        SOURCES,
        own_rows=None,
        identified_by={lines: f"(select file_id, load_key from {files})"},
    )


def steps(feature_models: list[str]) -> list[Step]:
    """`feature_models` are the user's models that [features] names."""
    return [
        Step(
            "loading.settings_tables:record_settings",
            "build",
            reads=[],
            writes=[
                *["raw.project", "raw.training_settings", "raw.label_settings", "raw.recorded_settings"],
                *["raw.benchmark_definitions", "raw.benchmark_files", "raw.words", "raw.callers", "raw.build_names"],
                *["main.thresholds", "main.cancer_diseases"],
            ],
            settings=[""],
        ),
        Step(
            "loading.loader:load_resources",
            "build",
            reads=["raw.build_names", "stages/chain", "stages/gene_model", "stages/proteins", "internal.contig()"],
            writes=["raw.warehouse_build", "raw.chain_blocks", "raw.coding_bins", "raw.proteins"],
            settings=SOURCES,
            own_rows=None,
        ),
        _loading(
            "load_tables",
            "raw.table_files",
            "raw.table_lines",
            [*READING, "stages/table", "stages/keyed", "stages/keys", "stages/labels"],
        ),
        _loading(
            "load_calls",
            "raw.variant_files",
            "raw.records",
            [*READING, "stages/known_samples", *(f"stages/{name}" for name in CALL_STAGES)],
            "main.passed_over_files",
        ),
        _loading(
            "load_scores",
            "raw.score_files",
            "raw.score_lines",
            [*READING, "stages/keyed", "stages/keys", "stages/scores"],
        ),
        Step(
            "auditing.similarity:cluster_proteins",
            "build",
            reads=["internal.protein_seeds"],
            writes=["internal.protein_clusters"],
            needs_rows_in="internal.mixed_gene_proteins",
        ),
        Step(
            "features.catalog:write_catalog",
            "build",
            reads=["internal.sequence_coverage", "internal.source_columns", *feature_models],
            writes=["main.feature_catalog"],
            settings=["resource", "setting features"],
        ),
        Step(
            "recurrence.default_protocol:fit_default",
            "recurrence",
            reads=["internal.learning_sets", *FITTING, *feature_models],
            writes=["internal.held_out_scores", "internal.recurrence_models", *NOTES],
            settings=TRAINING,
            needs_rows_in=TRAINED,
            own_rows="model = 'default'",
        ),
        Step(
            "recurrence.paper_protocol:cross_validate_paper",
            "recurrence",
            reads=[TRAINED, *FITTING, *feature_models],
            writes=["internal.held_out_scores", *NOTES],
            settings=TRAINING,
            needs_rows_in=TRAINED,
            own_rows="model = 'paper'",
        ),
        Step(
            "recurrence.paper_protocol:finish_paper",
            "recurrence",
            reads=["internal.paper_thresholds", TRAINED, *FITTING, *feature_models],
            writes=["internal.recurrence_models", "internal.feature_selection", "internal.transfer_scores"],
            settings=TRAINING,
            needs_rows_in="internal.paper_thresholds",
            own_rows="model = 'paper'",
        ),
        Step(
            "recurrence.evaluation:test_outside",
            "recurrence",
            reads=["internal.outside_sets", "internal.recurrence_models", *FEATURES, *feature_models],
            writes=["internal.outside_scores"],
            needs_rows_in="internal.outside_sets",
        ),
        Step(
            "recurrence.evaluation:profile_shape",
            "recurrence",
            reads=[TRAINED, "main.training_runs", "recurrence/mean_shapes", *FEATURES],
            writes=["main.shape_profiles"],
            settings=["resource"],
            needs_rows_in=TRAINED,
        ),
        Step(
            "auditing.metrics:resample_models",
            "recurrence",
            reads=["internal.resampled_predictions", "raw.training_settings"],
            writes=["internal.model_intervals"],
            settings=["setting audit"],
            needs_rows_in="main.model_predictions",
        ),
        Step(
            "drivers.fitting:fit_drivers",
            "drivers",
            reads=[
                *["internal.driver_benchmarks", "internal.driver_labels", "drivers/numbering_counts"],
                *["internal.driver_files", *RESIDUES, *SAVING],
            ],
            writes=["internal.driver_models", "internal.driver_predictions", "internal.isoform_numbering"],
            settings=TRAINING,
            needs_rows_in="main.benchmark_variants",
        ),
        Step(
            "drivers.scoring:profile_drivers",
            "drivers",
            reads=["internal.profiled_genes", "drivers/all_substitutions", "drivers/scores_by_residue", *RESIDUES],
            writes=["internal.driver_profiles"],
            needs_rows_in="internal.profiled_genes",
        ),
        Step(
            "auditing.metrics:resample_predictors",
            "audit",
            reads=["internal.audited_scores", "raw.training_settings"],
            writes=["internal.predictor_intervals", "raw.asked_comparison"],
            settings=["setting audit"],
            needs_rows_in="internal.audited_scores",
        ),
        Step(
            "auditing.metrics:resample_pairs",
            "audit",
            reads=["internal.paired_scores", "raw.training_settings"],
            writes=["internal.comparison_intervals"],
            settings=["setting audit"],
            needs_rows_in="internal.paired_scores",
        ),
    ]
