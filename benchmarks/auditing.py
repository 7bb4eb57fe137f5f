"""`audit` beside a scikit-learn loop, and a score file of AlphaMissense's size. The scores are SIMULATED."""

import time

import duckdb
import numpy as np
import polars as pl
from sklearn.metrics import average_precision_score, roc_auc_score

import inputs
import loading
import somaticsql
from somaticsql.auditing.resampling import draw_groups, resampled_metrics
from timing import SOMATICSQL, Measure, measure, print_row

N_RESAMPLES, N_TIMED = 1000, 10


def audit():
    folder = inputs.project("audit", *inputs.LABELS)
    labels = (
        somaticsql.build(folder),
        somaticsql.query("select distinct gene, protein_change, is_driver from benchmark_variants", folder),
    )[1]
    random = np.random.default_rng(0)
    scores = {f"P{n}": pl.col("is_driver") * n / 6 + pl.Series(random.normal(size=len(labels))) for n in range(12)}
    labels.select("gene", "protein_change", **scores).write_csv(folder / "scores.csv", float_precision=4)
    somaticsql.build(inputs.project("audit", *inputs.LABELS, {"path": "scores.csv"}))
    ours = measure(SOMATICSQL, "-C", folder, "audit", repeats=2)

    # The loop's cost is the same for every resample, so a few are timed and checked, and the rest extrapolated.
    seconds = 0
    for rows in somaticsql.query("from internal.weighted_scores where predictor like 'P%'", folder).partition_by(
        "benchmark", "predictor"
    ):
        draws = draw_groups(rows["n_genes"][0], N_TIMED, 42)
        for own in (rows.with_columns(gene_weight=1.0), rows.filter(pl.col("gene_weight") > 0)):
            labels, values, weights, genes = (
                own[name].to_numpy() for name in ("is_driver", "score", "gene_weight", "gene_number")
            )
            start = time.perf_counter()
            plain = [
                [metric(labels, values, sample_weight=weights * counts[genes]) for counts in draws.T]
                for metric in (roc_auc_score, average_precision_score)
            ]
            seconds += time.perf_counter() - start
            np.testing.assert_allclose(resampled_metrics(labels, values, weights, genes, draws), plain)
    loop = Measure(seconds * N_RESAMPLES / N_TIMED, 0)
    print_row("audit: 12 predictors, 4 benchmarks, 1,000 resamples", ours, "scikit-learn (extrapolated)", loop)


def large_scores():
    path = inputs.DATA / "scores70.tsv.gz"
    if not path.exists():
        duckdb.sql(
            """select 'chr' || (1 + i // 3200000) as "#CHROM", 1 + i % 3200000 * 9 as "POS", 'A' as "REF", 'C' as "ALT",
                'hg38' as genome, printf('P%05d', i // 3500) as uniprot_id,
                'A' || (1 + i % 3500 // 6) || 'C' as protein_variant,
                (i * 7919 % 10000) / 10000 as am_pathogenicity
            from range(70000000) as numbers (i)"""
        ).write_csv(str(path), sep="\t", quotechar="", compression="gzip")
    print_row("build: 70M scores", loading.build(inputs.project("large_scores", *inputs.LABELS, {"path": path}), 1))
