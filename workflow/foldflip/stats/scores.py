"""The long table of scores: its defaults, and the checks that make its models comparable."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from foldflip.config.metrics import METRICS
from foldflip.config.splits import HALF_FOLDS
from foldflip.errors import FoldflipError, suggestion
from foldflip.paths import FOLDS, HALVES
from foldflip.score.folds import SCORE_COLUMNS
from foldflip.stats.names import ALL_DATASETS

SCHEMES = (FOLDS, HALVES, "pooled", "bootstrap")

DEFAULTS = {
    "scheme": FOLDS,
    "dataset": "data",
    "split": "cv",
    "seed": 0,
    "fold": 0,
    "n_train": np.nan,
    "n_test": np.nan,
}
_NAMES = ["scheme", "dataset", "split", "metric", "model"]
_QUESTION = ["dataset", "split", "metric", "scheme"]
_FOLD = [*_QUESTION, "seed", "fold"]


def normalise_scores(scores: pd.DataFrame) -> pd.DataFrame:
    """The scores with exactly `SCORE_COLUMNS`, in their row order, or an error that names the fault.

    Only `model`, `metric` and `value` are required. An empty value means that the metric is undefined there.
    """
    if not scores.columns.is_unique:
        raise FoldflipError(
            f"The scores have two columns named '{scores.columns[scores.columns.duplicated()][0]}'."
        )
    for column in ("model", "metric", "value"):
        if column not in scores:
            raise FoldflipError(f"The scores have no column '{column}'. {suggestion(column, scores.columns)}")
    absent = {column: default for column, default in DEFAULTS.items() if column not in scores}
    scores = scores.assign(**absent)[SCORE_COLUMNS].reset_index(drop=True)
    for column in [*_NAMES, "seed", "fold"]:
        _refuse(scores, scores[column].isna(), f"A score has no '{column}'")
    scores = scores.astype(dict.fromkeys(_NAMES, "str")).assign(
        **{column: whole_or_text(scores[column]) for column in ("seed", "fold")},
        **{column: _numbers(scores, column) for column in ("value", "n_train", "n_test")},
    )
    _check_rows(scores)
    _check_pairing(scores)
    return scores


def direction(metric: str, higher_is_better: Mapping[str, bool] | None = None) -> int:
    """1 if a higher score is better, else -1."""
    known = {name: facts.higher_is_better for name, facts in METRICS.items()} | dict(higher_is_better or {})
    if metric not in known:
        raise FoldflipError(
            f"Is a higher '{metric}' better? Say so in 'higher_is_better', or use a known metric. "
            + suggestion(metric, known)
        )
    return 1 if known[metric] else -1


def whole_or_text(column: pd.Series) -> pd.Series:
    """Seeds and folds as whole numbers where they all are, so that 1, 1.0 and '1' are one fold."""
    numbers = pd.to_numeric(column, errors="coerce")
    return numbers.astype("int64") if (numbers % 1 == 0).all() else column.astype("str")


def _numbers(scores: pd.DataFrame, column: str) -> pd.Series:
    numbers = pd.to_numeric(scores[column], errors="coerce").astype(float)
    unreadable = scores[column].notna() & (scores[column] != "") & ~np.isfinite(numbers)
    _refuse(scores, unreadable, f"'{column}' is not a finite number", column)
    return numbers


def _check_rows(scores: pd.DataFrame) -> None:
    _refuse(scores, ~scores.scheme.isin(SCHEMES), f"'scheme' is none of {', '.join(SCHEMES)}")
    _refuse(scores, scores.dataset == ALL_DATASETS, "That dataset name is kept for the tests across datasets")
    is_tested = (scores.scheme == FOLDS) & scores.value.notna()
    for column in ("n_train", "n_test"):
        _refuse(scores, is_tested & (scores[column] <= 0), f"'{column}' is not positive", column)
    halves = scores[scores.scheme == HALVES]
    is_known = halves.fold.astype("str").isin([str(fold) for fold in range(2 * HALF_FOLDS)])
    _refuse(halves, ~is_known, "Halves have folds 0 to 4 and 5 to 9, and no others")
    _refuse(
        scores,
        scores.duplicated([*_FOLD, "model"]),
        "A score is given twice. Tell repeated runs apart with the columns 'seed' and 'fold'",
    )


def _check_pairing(scores: pd.DataFrame) -> None:
    """The tests are paired, so the models that have a scheme must all have the same folds of it."""
    expected = scores[_FOLD].drop_duplicates().merge(scores[[*_QUESTION, "model"]].drop_duplicates())
    if len(expected) > len(scores):
        _require(
            expected, scores, "The models' folds are unequal. Another model has this score, but it is missing"
        )
    folds = scores[scores.scheme == FOLDS]
    largest = folds.groupby(_FOLD).n_test.transform("max")
    _refuse(
        folds.assign(n_test_of_another_model=largest),
        folds.n_test < largest,
        "The models were tested on different rows",
        "n_test",
        "n_test_of_another_model",
    )
    present = scores[_NAMES].drop_duplicates()
    _require(present.assign(scheme=FOLDS).drop_duplicates(), present, "The ordinary fold scores are missing")
    resampled = present[present.scheme == "bootstrap"]
    _require(resampled.assign(scheme="pooled"), present, "A bootstrap's pooled score is missing")


def _require(expected: pd.DataFrame, found: pd.DataFrame, fault: str) -> None:
    joined = expected.merge(found, how="left", indicator=True)
    _refuse(joined, joined["_merge"] == "left_only", fault)


def _refuse(rows: pd.DataFrame, is_faulty: pd.Series, fault: str, *shown: str) -> None:
    if is_faulty.any():
        first = rows[is_faulty].iloc[0]
        columns = [column for column in ("model", *_FOLD, *shown) if column in rows]
        where = ", ".join(f"{column} '{first[column]}'" for column in columns)
        others = f" (and {is_faulty.sum() - 1} more)" if is_faulty.sum() > 1 else ""
        raise FoldflipError(f"{fault}: {where}{others}.")
