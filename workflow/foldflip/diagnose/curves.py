"""ROC, precision-recall and calibration curves, or predicted against observed."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from foldflip.diagnose.collect import Piece, labelled
from foldflip.metrics import Outcome, hits_and_misses, score

SHOWN_FOLDS = 5
GRID = np.linspace(0, 1, 101)
CALIBRATION_BINS = 10


def model_curves(table: pd.DataFrame, classes: list[str]) -> Iterator[Piece]:
    """From the first seed, or from as many as give five folds."""
    seeds = table["seed"].unique()
    shown = table[table["seed"].isin(seeds[: -(-SHOWN_FOLDS // table["fold"].nunique())])]
    if not classes:
        yield "scatter", shown.drop_duplicates("row")
    for code in [1] if len(classes) == 2 else range(len(classes)):
        if shown[f"probability_{code}"].notna().all():
            versus_rest = shown[["seed", "fold"]].assign(
                observed=shown["observed"] == code,
                predicted=shown["predicted"] == code,
                p=shown[f"probability_{code}"],
            )
            yield from labelled(class_curves(versus_rest), label=classes[code])


def class_curves(table: pd.DataFrame) -> Iterator[Piece]:
    """Each fold's curves, and their mean, which has no seed or fold."""
    details, curves = [], []
    for (seed, fold), rows in table.groupby(["seed", "fold"], sort=False):
        observed, p = rows["observed"].to_numpy(), rows["p"].to_numpy()
        outcome = Outcome(observed, rows["predicted"].to_numpy(), np.column_stack([1 - p, p]))
        place = {"seed": str(seed), "fold": str(fold)}
        details.append(
            place | {metric: score(metric, outcome) for metric in ("roc_auc", "precision", "recall")}
        )
        if observed.any() and not observed.all():
            hits, misses = hits_and_misses(observed, p)
            recall, precision = hits / hits[-1], hits[1:] / (hits + misses)[1:]
            heights = {
                "roc": (np.interp(GRID, misses / misses[-1], recall), "roc_auc"),
                # A step, not a line between points, as in average precision.
                "precision_recall": (precision[np.searchsorted(recall[1:], GRID)], "average_precision"),
            }
            for curve, (y, metric) in heights.items():
                curves.append(
                    pd.DataFrame({"curve": curve, "x": GRID, "y": y, "area": score(metric, outcome)} | place)
                )
    yield "fold_details", pd.DataFrame(details)
    if curves:
        folds = pd.concat(curves)
        mean = folds.groupby(["curve", "x"], sort=False).agg(
            y=("y", "mean"), sd=("y", "std"), area=("area", "mean")
        )
        yield from (("curves", folds), ("curves", mean.reset_index()))
    bins = np.ceil(table["p"].rank() / len(table) * CALIBRATION_BINS)
    yield (
        "curves",
        table.groupby(bins).agg(x=("p", "mean"), y=("observed", "mean")).assign(curve="calibration"),
    )
