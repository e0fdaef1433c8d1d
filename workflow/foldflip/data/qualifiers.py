"""Look for columns that change what the target's numbers mean: relations, units and kinds of measurement."""

import re

import pandas as pd

from foldflip.config.datasets import Dataset, column_key
from foldflip.data import cells
from foldflip.data.measurements import Measurements, relations
from foldflip.errors import FoldflipError
from foldflip.wording import counted, listing

# From other spellings to the short form, such as nm.
_SPELLINGS = {"μ|micro": "u", "milli": "m", "nano": "n", "pico": "p", r"mol(ar| ?/ ?l|[. ]l\^?-1)$": "m"}


def check_qualifiers(dataset: Dataset, rows: pd.DataFrame, target: str) -> list[str]:
    """Warnings about the rows in use. A column that plainly belongs to the target gives an error instead."""
    filtered = {column_key(name) for name in dataset.filter}
    # With bounds in the target's own cells, a relation column belongs to some other column.
    seek_bounds = not (dataset.relation or dataset.bounds == "exact")
    seek_bounds = seek_bounds and not Measurements.parse(rows[target]).is_bound.any()
    warnings = []
    for name, column in rows.drop(columns=target).items():
        key = column_key(name)
        is_own = _belongs(rows.columns, name, target)
        config_key = fault = ""
        if re.search("units?$", key) and cells.numbers_or_nan(column).isna().all():
            units = cells.labels(column)
            for spelling, short in _SPELLINGS.items():
                units = units.str.replace(spelling, short, regex=True)
            is_mixed = units.nunique() > 1 and key not in filtered
            if is_own and not is_mixed:
                _check_stated_units(dataset, column[~units.isin(["", str(dataset.units).lower()])])
            if is_mixed:
                config_key = "filter"
                fault = f"mixes the units {_tally(column)}. Filter it to one unit."
        elif seek_bounds and (bounds := _count_bounds(column)):
            config_key = "relation"
            fault = (
                f"marks {counted(bounds)} as bounds. If it qualifies '{target}', "
                "name it in 'relation'. To use the numbers as they stand, set 'bounds: exact'."
            )
        elif key == "standardtype" and column.nunique() > 1 and key not in filtered:
            warnings.append(
                f"Column '{name}' mixes the measurements {_tally(column)}. A 'filter' can pick one."
            )
        if fault and is_own:
            raise FoldflipError(f"{config_key}: column '{name}' {fault}")
        if fault:
            warnings.append(f"Column '{name}' {fault}")
    return warnings


def _belongs(names: pd.Index, name: str, target: str) -> bool:
    """Side by side, or named alike, as 'Standard Value' and 'Standard Units' are."""
    first_words = {re.split(r"[\s_.]", each.casefold())[0] for each in (name, target)}
    return abs(names.get_loc(name) - names.get_loc(target)) == 1 or len(first_words) == 1


def _count_bounds(column: pd.Series) -> int:
    if not column.str.fullmatch("['\" ]*[<>≤≥=]+['\" ]*").any():
        return 0
    found = relations(column)
    return int((found.notna() & (found != "=")).sum())


def _check_stated_units(dataset: Dataset, others: pd.Series) -> None:
    if dataset.units and len(others):
        raise FoldflipError(
            f"units: the config says {dataset.units}, but column '{others.name}' says {_tally(others)}. "
            "Correct 'units', or filter the column to one unit."
        )


def _tally(column: pd.Series) -> str:
    return listing(f"'{value}' ({counted(count)})" for value, count in column.value_counts().items())
