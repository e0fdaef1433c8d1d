"""Rows that stand for the same thing, and so must not be on both sides of a split."""

import math

import pandas as pd

from foldflip.config.datasets import Labels
from foldflip.data.faults import counted, listing
from foldflip.data.targets import Targets

CHANCE_COPIES = 0.01
_ALIKE = {"structure": "counting stereoisomers and salt forms as one", "row": "equal in every cell"}


def first_alike(table: pd.DataFrame) -> pd.Series:
    """For each row, the first that has the same cells."""
    columns = [column for _, column in table.items()]
    return pd.Series(table.index).groupby(columns, sort=False).transform("first")


def first_copy(table: pd.DataFrame) -> pd.Series:
    """The same for a plain table. If it is so coarse that separate cases could be equal, none is a copy."""
    distinct = table.drop_duplicates()
    pairs = math.comb(len(table), 2)
    if len(distinct) < len(table):
        chance = math.prod((column.value_counts(normalize=True) ** 2).sum() for _, column in distinct.items())
        if pairs * chance < CHANCE_COPIES:
            return first_alike(table)
    return pd.Series(table.index)


def settle_repeats(targets: Targets, structure: pd.Series, labels: Labels, noun: str) -> pd.Series:
    """Report the repeats, and merge them if asked. Returns a detail for each row that was merged away."""
    value = targets.value.dropna()
    value = value[structure[value.index].duplicated(keep=False)]
    ids = structure[value.index]
    nothing = pd.Series(dtype="str")
    if value.empty:
        return nothing
    spread = value.groupby(ids).max() - value.groupby(ids).min()
    fate = "were merged into one" if labels.repeats == "merge" else "stay on one side of every split"
    targets.findings.append(
        f"{counted(len(value))} are repeats of {counted(len(spread), noun)}, {_ALIKE[noun]}. "
        f"The rows of each {fate}."
    )
    if differing := int((spread > 0).sum()):
        worst = listing(map(str, ids.index[ids == spread.idxmax()]))
        targets.findings.append(
            f"The labels conflict for {counted(differing, 'repeated structure')}, as in rows {worst}."
            if targets.classes
            else f"The values differ for {counted(differing, 'repeated structure')}, by a median of "
            f"{spread[spread > 0].median():.3g} and by up to {spread.max():.3g} (rows {worst})."
        )
    if labels.repeats == "group":
        return nothing
    merged = _majority(value, ids) if targets.classes else value.groupby(ids).transform("median")
    targets.value = targets.value.mask(targets.value.index.isin(merged.index), merged)
    targets.drop(merged.isna(), "repeats with tied labels")
    later = ids.duplicated() & merged.notna()
    targets.drop(later, "merged repeat")
    return "merged into row " + ids.index.to_series().groupby(ids).transform("first")[later].astype("str")


def _majority(codes: pd.Series, ids: pd.Series) -> pd.Series:
    """For each row, the most frequent class of its structure, or NaN on a tie."""
    votes = codes.groupby([ids, codes]).transform("size")
    leading = codes.where(votes == votes.groupby(ids).transform("max")).groupby(ids)
    return leading.transform("max").where(leading.transform("nunique") == 1)
