"""Give imported predictions the columns of foldflip's own fold files."""

import re

import numpy as np
import pandas as pd

from foldflip.config.datasets import NUMBER
from foldflip.config.imports import Import
from foldflip.data.cells import label, labels, numbers
from foldflip.data.faults import refuse_cells
from foldflip.errors import FoldflipError
from foldflip.metrics import decide
from foldflip.score.folds import probability_columns
from foldflip.wording import quoted

SUM_TOLERANCE = 0.02  # probabilities are often rounded


def classes_in(table: pd.DataFrame, settings: Import) -> list[str]:
    """The labels by code, for results that belong to no dataset of the study."""
    if not settings.task:
        raise FoldflipError("give the 'task': classification or regression.")
    if "observed" not in table:
        raise FoldflipError("no column holds the true values. Name it in 'columns: {observed: ...}'.")
    if settings.task == "regression":
        return []
    found = sorted(set(labels(table["observed"])) - {""})
    if len(found) > 2 and settings.positive is None:
        return found
    positive = label(1 if settings.positive is None else settings.positive)
    if (
        len(found) != 2
        or positive not in found
        or (settings.positive is None and found[0] not in ("0", "-1"))
    ):
        raise FoldflipError(
            f"the observed labels are {quoted(found)}. Two are needed, and 'positive' names one."
        )
    return sorted(found, key=positive.__eq__)


def spelling_in(table: pd.DataFrame, settings: Import, classes: list[str]) -> list[str]:
    """How a file names the classes of one of the study's datasets: by their exported codes, or in words."""
    if settings.task not in (None, "classification" if classes else "regression"):
        raise FoldflipError(f"its 'task' is {settings.task}, and the dataset's is not.")
    if settings.positive is not None and [label(settings.positive)] != list(map(label, classes[1:])):
        raise FoldflipError(
            f"its 'positive' must be the dataset's, the last of the classes {quoted(classes)}."
        )
    used = {label(name.removeprefix("probability_")) for name in probability_columns(table)}
    used |= {cell for name in ("observed", "predicted") if name in table for cell in labels(table[name])}
    in_words = {name for name in map(label, classes) if not re.fullmatch(NUMBER, name)}
    return classes if used & in_words else [str(code) for code in range(len(classes))]


def as_predictions(table: pd.DataFrame, classes: list[str]) -> pd.DataFrame:
    """With no probabilities in the file, their columns are NaN."""
    if "value" in table:
        table = table.assign(**{"probability" if classes else "predicted": table["value"]})
    found = {name: _values(table[name], classes) for name in ("observed", "predicted") if name in table}
    probability = _probabilities(table, classes)
    if "predicted" not in found:
        if not classes or np.isnan(probability).any():
            wanted = "probability" if classes else "predicted"
            raise FoldflipError(f"no column holds the predictions. Name it in 'columns: {{{wanted}: ...}}'.")
        found["predicted"] = decide(probability)
    found |= {f"probability_{code}": probability[:, code] for code in range(len(classes))}
    return table.drop(columns=probability_columns(table)).assign(**found)


def _values(cells: pd.Series, classes: list[str]) -> np.ndarray:
    if not classes:
        return _filled(cells)
    codes = labels(cells).map({label(name): code for code, name in enumerate(classes)})
    refuse_cells(cells[codes.isna().to_numpy()], "no class", f"The classes are {quoted(classes)}.")
    return codes.to_numpy(dtype=np.int64)


def _probabilities(table: pd.DataFrame, classes: list[str]) -> np.ndarray:
    given = {label(name.removeprefix("probability_")): name for name in probability_columns(table)}
    if len(classes) == 2 and "probability" in table:
        positive = _probability(table["probability"])
        return np.column_stack([1 - positive, positive])
    if not classes or not (given or "probability" in table):
        return np.full((len(table), len(classes)), np.nan)
    if given.keys() != set(map(label, classes)):
        raise FoldflipError(
            f"each class needs its column: {quoted(f'probability_{name}' for name in classes)}."
        )
    probability = np.column_stack([_probability(table[given[label(name)]]) for name in classes])
    if np.abs(probability.sum(axis=1) - 1).max() > SUM_TOLERANCE:
        raise FoldflipError("the probabilities of the classes do not add up to 1.")
    return probability


def _probability(cells: pd.Series) -> np.ndarray:
    values = _filled(cells)
    refuse_cells(cells[(values < 0) | (values > 1)], "no probability", "Give values from 0 to 1.")
    return values


def _filled(cells: pd.Series) -> np.ndarray:
    values = numbers(cells).to_numpy()
    refuse_cells(cells[np.isnan(values)], "no value", "Every test row needs one.")
    return values
