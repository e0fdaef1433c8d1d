"""Set aside the rows that can be ruled out from their text alone."""

import pandas as pd

from foldflip.config.base import Label
from foldflip.config.datasets import Cut, Source, as_list
from foldflip.data import cells, limits
from foldflip.data.columns import find_column
from foldflip.data.faults import located
from foldflip.data.measurements import Measurements
from foldflip.errors import FoldflipError, suggestion

FILTERED = "filtered out"


def screen(source: Source, table: pd.DataFrame) -> pd.DataFrame:
    """Per row, the `problem` that makes it unusable, or "", and the `detail` that shows it."""
    found = pd.DataFrame({"problem": "", "detail": ""}, index=table.index, dtype="str")
    # Cuts come last, so that they need numbers only in the rows that the labels keep.
    for name in sorted(source.filter, key=lambda name: (_is_cut(source.filter[name]), name)):
        column = table[find_column(table, name, "filter")]
        live = column[found.problem == ""]
        with located("filter: "):
            rejected = live[~_passes(column, as_list(source.filter[name]), live.index)]
        if len(rejected) == len(live):
            raise FoldflipError(f"filter: no row is left once '{name}' is filtered.")
        found.loc[rejected.index, "problem"] = FILTERED
        found.loc[rejected.index, "detail"] = f"{column.name}: " + rejected
    if source.smiles:
        smiles = table[find_column(table, source.smiles, "smiles")][found.problem == ""]
        found.loc[smiles.index[cells.is_gap(smiles)], "problem"] = "blank SMILES"
        lengths = smiles.str.len().loc[lambda length: length > limits.MAX_SMILES]
        found.loc[lengths.index, "problem"] = "SMILES too long"
        found.loc[lengths.index, "detail"] = lengths.astype("str") + f" characters, over {limits.MAX_SMILES}"
    return found


def _is_cut(wanted: Label | list[Label]) -> bool:
    return Cut.parse(as_list(wanted)[0]) is not None


def _passes(column: pd.Series, wanted: list[Label], rows: pd.Index) -> pd.Series:
    if cuts := [cut for value in wanted if (cut := Cut.parse(value))]:
        live = column[rows]
        measured = Measurements.parse(live)
        cells.refuse_numbers(live[measured.value.isna() & ~cells.is_gap(live)], "Correct or empty them.")
        return pd.concat([measured.passes(cut) == 1 for cut in cuts], axis="columns").all(axis="columns")
    return holds(column, wanted)[rows]


def holds(column: pd.Series, wanted: list[Label]) -> pd.Series:
    """Where a cell is one of the labels. A label that no cell holds is taken for a slip."""
    found = cells.labels(column)
    for value in wanted:
        if cells.label(value) and not (found == cells.label(value)).any():
            shown = f"{value:g}" if isinstance(value, float) else value
            nearest = suggestion(shown, column[found != ""].unique())
            raise FoldflipError(f"no cell of column '{column.name}' holds '{shown}'. {nearest}")
    return found.isin([cells.label(value) for value in wanted])
