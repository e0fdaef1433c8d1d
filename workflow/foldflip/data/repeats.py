"""Rows that stand for the same thing, and so must not be on both sides of a split."""

import math

import pandas as pd

from foldflip.config.datasets import Labels
from foldflip.data.targets import Targets
from foldflip.wording import counted, listing

RARE = 0.01
TELLING_COLUMNS = 3
MAX_COPIES = 10  # More equal rows than this are a common case, such as all zeros.
_ALIKE = {"structure": "counting stereoisomers and salt forms as one", "row": "equal in every cell"}


def first_alike(table: pd.DataFrame) -> pd.Series:
    """For each row, the first that has the same cells."""
    columns = [column for _, column in table.items()]
    return pd.Series(table.index).groupby(columns, sort=False).transform("first")


def first_copy(table: pd.DataFrame, targets: Targets) -> pd.Series:
    """The same for a plain table, in which separate cases can be equal too.

    Grouping those would put equal features with opposite labels on opposite sides, so doubt keeps them apart.
    """
    rows, is_later = pd.Series(table.index), table.duplicated()
    if not is_later.any():
        return rows
    first = first_alike(table)
    is_fine = _is_fine(table[~is_later].drop(columns=targets.cell.name), len(table))
    is_copy = is_fine & (first.map(first.value_counts()) <= MAX_COPIES)
    if doubtful := int((is_later & ~is_copy)[targets.value.dropna().index].sum()):
        targets.findings.append(
            f"An earlier row equals {counted(doubtful)} in every cell. In this table that can happen "
            "by chance, so they count as separate cases. If they are copies, take them out."
        )
    return first.where(is_copy, rows)


def _is_fine(distinct: pd.DataFrame, rows: int) -> bool:
    """Whether equal rows are unlikely by chance, and different ones seldom come close."""
    chances = pd.Series(
        {name: (cells.value_counts(normalize=True) ** 2).sum() for name, cells in distinct.items()}
    )
    if math.comb(rows, 2) * chances.prod() >= RARE:
        return False
    return distinct.duplicated(list(chances.nsmallest(TELLING_COLUMNS).index)).mean() < RARE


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
