"""Scores from a table of predictions."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from foldflip.metrics import Outcome, score

SCORE_COLUMNS = [
    "scheme",
    "dataset",
    "split",
    "model",
    "seed",
    "fold",
    "metric",
    "value",
    "n_train",
    "n_test",
]


def score_records(place: tuple, outcome: Outcome, n_train: float, metrics: list[str]) -> list[tuple]:
    """One fold's rows of `SCORE_COLUMNS`. `place` holds the columns before the metric."""
    return [(*place, metric, score(metric, outcome), n_train, len(outcome.observed)) for metric in metrics]


def probability_columns(names: Any) -> list[str]:
    return [name for name in names if name.startswith("probability_")]


def outcome_in(columns: Mapping[str, np.ndarray] | pd.DataFrame) -> Outcome:
    probabilities = [columns[name] for name in probability_columns(columns)]
    return Outcome(
        np.asarray(columns["observed"]),
        np.asarray(columns["predicted"]),
        np.column_stack(probabilities) if probabilities else None,
    )
