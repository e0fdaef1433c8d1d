"""Published tables without a workflow run, for the tests of the figures and the report."""

import numpy as np
import pandas as pd

from foldflip.config.load import load_study
from foldflip.diagnose.curves import class_curves
from foldflip.diagnose.hard import hard_rows
from foldflip.diagnose.names import DIAGNOSTIC_TABLES
from foldflip.diagnose.uncertainty import bagging_tables
from foldflip.paths import Paths
from foldflip.plots.results import Results
from foldflip.stats.analysis import analyse
from foldflip.tables import publish, stack

IMPORTED = {"imports": {"theirs": {"scores": "scores.csv"}}}
HOSTILE = ["<script>alert(1)</script>", "$x$ {a} {{7*7}}", "_hidden \"q\" 'r'"]


def own(*models, **settings):
    """The config of a study that fits these models on dataset d."""
    estimators = {name: {"estimator": name if name == "baseline" else "linear"} for name in models}
    dataset = {"path": "d.csv", "smiles": "smiles", "target": "y", "task": "classification"}
    return {"datasets": {"d": dataset}, "models": estimators} | settings


def published(folder, scores, config=IMPORTED, pieces=(), **options):
    paths, pieces = Paths(folder), list(pieces)
    tables = {
        name: stack([table for owner, table in pieces if owner == name], columns)
        for job in DIAGNOSTIC_TABLES.values()
        for name, columns in job.items()
    }
    leaks = tables["leakage"][tables["leakage"]["leak"].astype(bool)]
    tables |= analyse(scores, withheld=leaks[["dataset", "split", "model"]].to_numpy(), **options)
    tables["scores"] = scores[scores["scheme"] == "folds"].drop(columns="scheme")
    for name, table in tables.items():
        publish(paths, name, table)
    return Results(paths, load_study(config))


def placed(pieces, **labels):
    return [(name, table.assign(**{"dataset": "d", "split": "cv"} | labels)) for name, table in pieces]


def predictions(rows=60, seeds=1):
    """Binary predictions with some skill, on five folds."""
    rng = np.random.default_rng(0)
    row = np.tile(np.arange(rows), seeds)
    p = 1 / (1 + np.exp(-rng.normal(row % 2 - 0.5, 1)))
    columns = {"seed": np.repeat(range(seeds), rows), "fold": row % 5, "row": row, "observed": row % 2}
    return pd.DataFrame(columns).assign(predicted=(p > 0.5) * 1, probability_0=1 - p, probability_1=p)


def curves_of(model, **labels):
    table = predictions()
    versus = table.assign(observed=table["observed"] == 1, p=table["probability_1"])
    hard = hard_rows(table, classify=True).assign(smiles="c1ccccc1O").astype({"row": "str"})
    return placed([*class_curves(versus), ("hard_rows", hard)], model=model, label="active", **labels)


def bags_of(model, rows=60):
    tables = bagging_tables(predictions(rows, 4), predictions(rows), ["accuracy"], pd.Series(dtype="str"))
    return placed(tables, model=model)


def leak_of(model):
    arms = {"raw": 0.51, "removed": 0.98, "raw_shuffled": 0.5, "removed_shuffled": 0.97, "confounds_only": 1}
    check = {
        "arm": list(arms),
        "value": list(arms.values()),
        "metric": "roc_auc",
        "leak": True,
        "limit": 0.55,
    }
    blame = {"importance": [0.9], "distinct_values": 2, "skewness": 0.1, "trait": "low-precision"}
    tree = {"node": [0, 1, 2], "parent": [-1, 0, 0], "depth": [0, 1, 1], "rows": [60, 25, 35], "nodes": 3}
    tree |= {"feature": ["coarse", "", ""], "threshold": [0.5, np.nan, np.nan], "value": [0.5, 0, 0.9]}
    pieces = [
        ("leakage", pd.DataFrame(check)),
        ("leak_features", pd.DataFrame(blame).assign(feature="coarse")),
    ]
    for arm in ("raw", "removed"):
        example = predictions().assign(feature="coarse", arm=arm, value=lambda table: table["row"] % 3)
        pieces += [("leak_example", example), ("leak_trees", pd.DataFrame(tree).assign(arm=arm))]
    return placed(pieces, model=model)
