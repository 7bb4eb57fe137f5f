"""`train`, beside the paper's recipe written plainly; and the two protocols' accuracy."""

import time

import numpy as np
import polars as pl
from xgboost import XGBClassifier

import inputs
import somaticsql
from timing import SOMATICSQL, Measure, measure, print_row

SHAPE = f'[resources]\ndna_shape = "{inputs.SHARED}/data/features/QueryTable.dat"\n'


def built(train, is_fresh=True):
    folder = inputs.project("gdc_train", *inputs.gdc_sources(), more=f"{SHAPE}[train]\n{train}\n")
    if is_fresh:
        inputs.clean(folder)
    somaticsql.build(folder)
    return folder


def plain_recipe(folder):
    """Only the fits are timed: the sets and features come ready from the paper protocol's run."""
    seconds, largest_difference = 0, 0
    sets = (
        "select variant_id, cohort, threshold, fold, is_recurrent, score from model_predictions where model = 'paper'"
    )
    for rows in somaticsql.export(folder, sql=sets, features="paper").partition_by("cohort", "threshold"):
        rows = rows.sort("variant_id")
        features = rows[:, rows.columns.index("score") + 1 :].to_numpy()
        labels, folds = rows["is_recurrent"].to_numpy(), rows["fold"].to_numpy()
        start = time.perf_counter()
        for fold in np.unique(folds):
            training = (folds != fold) & (folds != 11)
            model = XGBClassifier(random_state=42).fit(features[training], labels[training])
            scores = model.predict_proba(features[folds == fold])[:, 1]
            largest_difference = max(largest_difference, abs(scores - rows["score"].to_numpy()[folds == fold]).max())
        seconds += time.perf_counter() - start
    return Measure(seconds, 0), largest_difference


def train():
    folder = built('protocol = "paper"')
    paper = measure(SOMATICSQL, "-C", folder, "train", repeats=1)
    plain, difference = plain_recipe(folder)
    print_row(f"train: paper (scores differ by at most {difference:.0e})", paper, "XGBClassifier in turn", plain)
    print_row("train: default", measure(SOMATICSQL, "-C", built(""), "train", repeats=1), "the same", plain)


def accuracy():
    """The mean over five seeds of each model's cross-validated figures."""
    runs = []
    for seed in range(1, 6):
        for skcm in (2, 4):
            folder = built(
                f"compare = true\nseed = {seed}\nthresholds = {{ SKCM = {skcm} }}\n[audit]\nresamples = 20", False
            )
            somaticsql.train(folder)
            runs.append(somaticsql.query("select * from chosen_metrics where split = 'cv'", folder))
    means = pl.concat(runs).group_by("cohort", "threshold", "model", "balance").agg(pl.mean("auc", "f1"))
    with pl.Config(tbl_rows=-1, tbl_cols=-1, float_precision=3, tbl_formatting="MARKDOWN"):
        plain = means.filter(balance="none").pivot("model", index=["cohort", "threshold"], values=["auc", "f1"])
        print(plain.sort("cohort", "threshold"))
        default = means.filter(model="default").pivot("balance", index=["cohort", "threshold"], values="auc")
        print(default.sort("cohort", "threshold"))
