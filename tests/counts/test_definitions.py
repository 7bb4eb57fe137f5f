"""The central models, each on a few literal rows, with answers worked out apart from the code."""

from pathlib import Path

import pytest

from somaticsql.database import tables
from somaticsql.database.connection import open_database
from somaticsql.project.settings import Project, Settings
from somaticsql.updating.work import project_graph


def evaluated(sql, **given):
    """A select, where the given relations hold these rows: a header, then values, as in SQL. All else is empty."""
    with open_database() as db:
        tables.start_anew(db)
        graph = project_graph(db, Project(Path(), Settings()), [])
        by_stem = {name.partition(".")[2]: name for name in graph.makers}
        for node in graph.in_order(graph.makers[by_stem[sql.split("from ")[1].split()[0].split(".")[-1]]]):
            if node.kind == "macro":
                db.execute(node.sql)
            elif node.kind != "step":
                kind = "table" if node.path.stem in given else node.kind
                db.execute(f"create {kind} {node.relation} as {node.sql}")
            for name in node.names:
                if rows := given.pop(name.partition(".")[2], None):
                    db.execute(f"insert into {name} ({rows[0]}) values {', '.join(f'({row})' for row in rows[1:])}")
        assert not given
        return db.sql(f"{sql} order by all").fetchall()


# Three donors had all genes sequenced, two a panel with KRAS alone, and a project of 100 gives only counts.
PROFILED = {
    "cohort_donors": [
        "dataset, cohort, donor_id, panels",
        *(f"'d', 'LUAD', '{donor}', null" for donor in "abc"),
        *(f"'d', 'LUAD', '{donor}', ['P']" for donor in "pq"),
    ],
    "gene_panels": ["gene, panels", "'KRAS', ['P']"],
    "aggregated_projects": ["dataset, cancer_type, project, n_profiled", "'d', 'LUAD', 'X', 100"],
}


def test_a_donor_counts_once_and_unnamed_donors_are_added():
    carriers = [
        "dataset, cancer_type, variant_id, gene, donor_id, is_adjacent, n_unnamed",
        "'d', 'LUAD', 'v1', 'KRAS', 'a', false, 0",
        "'d', 'LUAD', 'v1', 'KRAS', 'a', true, 0",
        "'d', 'LUAD', 'v1', 'KRAS', 'p', false, 0",
        "'d', 'LUAD', 'v1', 'KRAS', null, null, 7",
        "'d', 'LUAD', 'v2', 'TTN', null, null, 3",
        "'d', 'LUAD', 'v3', null, 'b', false, 0",
    ]
    found = evaluated(
        "select variant_id, n_donors, n_adjacent, n_profiled from donor_counts", carriers=carriers, **PROFILED
    )
    assert found == [("v1", 9, 1, 105), ("v2", 3, None, 103), ("v3", 1, 0, 105)]


def test_a_gene_counts_only_named_donors_with_non_silent_calls():
    calls = [
        "dataset, cohort, gene, donor_id, consequence",
        "'d', 'LUAD', 'KRAS', 'a', 'missense_variant'",
        "'d', 'LUAD', 'KRAS', 'a', 'stop_gained'",
        "'d', 'LUAD', 'KRAS', 'b', 'synonymous_variant'",
        "'d', 'LUAD', 'TTN', 'b', 'frameshift_variant'",
    ]
    found = evaluated("select gene, n_donors, n_profiled from cohort_gene_counts", cohort_calls=calls, **PROFILED)
    assert found == [("KRAS", 1, 5), ("TTN", 1, 3)]


def test_the_threshold_leaves_250_recurrent_variants():
    sizes = ["dataset, cohort", *(f"'d', '{name}'" for name in ("BIG", "PANCAN", "SET", "SMALL"))]
    spread = [(1, 9000), (2, 500), (3, 200), (9, 50)]
    histogram = ["dataset, cohort, n_donors, n_variants", "'d', 'SMALL', 1, 30", "'d', 'SMALL', 5, 2"]
    histogram += [f"'d', '{name}', {n}, {size}" for name in ("BIG", "PANCAN", "SET") for n, size in spread]
    found = evaluated(
        "select cohort, threshold, n_rare, n_recurrent from cohorts",
        cohort_sizes=sizes,
        recurrence_histogram=histogram,
        thresholds=["cohort, threshold", "'set', 3"],
    )
    assert found == [("BIG", 2, 9000, 250), ("PANCAN", 2, 9000, 250), ("SET", 3, 9000, 50), ("SMALL", 1, 30, 2)]


def test_a_balanced_set_takes_the_lowest_draws_of_each_class_within_a_fold():
    drawn = [("r1", 1, 1, 30), ("r2", 1, 1, 10), ("between", 2, 1, 1), ("hot", 3, 1, 50), ("alone", 9, 2, 1)]
    found = evaluated(
        "select variant_id, is_recurrent from internal.balanced_sets",
        drawn_variants=[
            "dataset, cohort, variant_id, n_donors, fold, draw",
            *(f"'d', 'c', {str(row)[1:-1]}" for row in drawn),
        ],
        tried_thresholds=["dataset, cohort, threshold", "'d', 'c', 2"],
    )
    assert found == [("hot", True), ("r2", False)]


def test_no_scored_model_learns_from_its_own_fold_or_the_test():
    folds = ["fold, split", "1, 'cv'", "2, 'cv'", "3, 'test'"]
    found = evaluated("select * from internal.training_folds", chromosome_folds=folds)
    assert found == [(1, [2]), (2, [1]), (3, [1, 2]), (None, [1, 2, 3])]


def test_the_default_model_weighs_each_further_donor():
    drawn = [(1, 200), (1, 201), (2, 300), (2, 301), (4, 302), (50, 303)]
    found = evaluated(
        "select n_donors, label, weight from internal.learning_sets",
        drawn_variants=[
            "dataset, cohort, fold, n_donors, draw_rank",
            *(f"'d', 'c', 1, {n}, {rank}" for n, rank in drawn),
        ],
        cohorts=["dataset, cohort, threshold", "'d', 'c', 2"],
    )
    assert found == [(1, False, 1), (2, True, 1), (4, True, 3), (50, True, 4)]


def test_entropy_and_the_weights_that_balance_a_gene():
    labels = [("A", "K1M", True), ("A", "K2M", False), ("A", "K3M", False), ("A", "K4M", False), ("B", "K1M", True)]
    given = {
        "benchmark_variants": [
            "benchmark, gene, protein_change, is_driver",
            *(f"'b', {str(row)[1:-1]}" for row in labels),
        ],
    }
    assert evaluated("select entropy_bits from gene_entropy", **given) == [(0,), (pytest.approx(0.811278),)]
    found = evaluated(
        "select gene, is_driver, weight from internal.driver_labels", **given, training_settings=["seed", "1"]
    )
    assert found == [*[("A", False, 1)] * 3, ("A", True, 3), ("B", True, 0)]
