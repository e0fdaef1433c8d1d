"""Find the columns that the config names."""

import re

import pandas as pd

from foldflip.config.datasets import column_key
from foldflip.errors import FoldflipError, suggestion
from foldflip.wording import quoted


def find_column(table: pd.DataFrame, name: str, key: str) -> str:
    """The column called `name`, in any case and spacing. `key` is the config key that gave the name."""
    found = columns_called(table, name)
    if not found:
        raise FoldflipError(f"{key}: there is no column '{name}'. {suggestion(name, table.columns)}")
    if len(found) > 1:
        raise FoldflipError(f"{key}: '{name}' could be any of the columns {quoted(found)}. Spell it exactly.")
    return found[0]


def columns_called(table: pd.DataFrame, name: str) -> list[str]:
    if name in table.columns:
        return [name]
    return [column for column in table.columns if column_key(column) == column_key(name)]


def match_columns(table: pd.DataFrame, patterns: list[str], key: str) -> list[str]:
    """The columns for a list of names, in which `*` matches anything."""
    found = []
    for pattern in patterns:
        matches = []
        if "*" in pattern and not columns_called(table, pattern):
            regex = re.compile(".*".join(map(re.escape, pattern.split("*"))), re.IGNORECASE)
            matches = list(filter(regex.fullmatch, table.columns))
        found += matches or [find_column(table, pattern, key)]
    return list(dict.fromkeys(found))
