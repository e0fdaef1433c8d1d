"""Work out a dataset's config from its file, and ask wherever the file leaves a doubt."""

import sys
from pathlib import Path
from typing import Any

import pandas as pd

from foldflip.config.datasets import SDF_STRUCTURE, File
from foldflip.data.cells import is_gap, labels
from foldflip.data.columns import columns_called, find_column
from foldflip.data.limits import MAX_SMILES
from foldflip.data.measurements import Measurements
from foldflip.data.read import read_table
from foldflip.data.structures import parse_all
from foldflip.data.suspects import is_identifier
from foldflip.data.variables import read_variables
from foldflip.errors import FoldflipError
from foldflip.wording import quoted

SAMPLE = 100
DOUBTFUL_VALUES = 10
MIN_SMILES_LENGTH = 4  # categories such as C, N and S are valid SMILES too


def infer_dataset(
    path: Path, target: str | None, smiles: str | None, task: str | None, positive: str | None
) -> dict[str, Any]:
    table = read_table(file := File(path=path))
    if not target:
        raise FoldflipError(
            f"name the column to predict with --target. The columns are {quoted(table.columns)}."
        )
    target = find_column(table, target, "--target")
    others = table.drop(columns=target)
    dataset: dict[str, Any] = {"path": str(path), "target": target}
    dataset["task"] = task or ("classification" if positive else _task(table[target]))
    if positive:
        dataset["positive"] = positive
    # ChEMBL keeps the sign of a bound in a column of its own.
    if columns_called(table, "Standard Value") == [target] and columns_called(table, "Standard Relation"):
        dataset["relation"] = "Standard Relation"
    if file.format == "sdf":
        smiles = smiles or SDF_STRUCTURE
    if smiles := find_column(others, smiles, "--smiles") if smiles else _smiles_column(others):
        return dataset | {"smiles": smiles}
    print("No column holds SMILES, so the other columns are the features.", file=sys.stderr)
    values, categories = read_variables(others, list(others), [], table[target] != "", "columns")
    identifiers = [name for name in others if is_identifier(name, values[name].dropna(), name in categories)]
    return dataset | {"columns": "all"} | ({"exclude": identifiers} if identifiers else {})


def _task(column: pd.Series) -> str:
    cells = column[~is_gap(column)]
    distinct = labels(cells).nunique()
    if distinct <= 2 or Measurements.parse(cells).value.notna().mean() < 0.5:
        return "classification"
    if distinct > DOUBTFUL_VALUES:
        return "regression"
    raise FoldflipError(
        f"'{column.name}' has {distinct} different numbers, which could be classes or amounts. "
        "Say which with --task."
    )


def _smiles_column(table: pd.DataFrame) -> str | None:
    found = [name for name in table if _holds_smiles(table[name])]
    if len(found) > 1:
        raise FoldflipError(f"the columns {quoted(found)} all hold SMILES. Choose one with --smiles.")
    return found[0] if found else None


def _holds_smiles(column: pd.Series) -> bool:
    cells = column[column != ""].drop_duplicates()
    sample = cells.sample(min(len(cells), SAMPLE), random_state=0).str.slice(stop=MAX_SMILES)
    molecules = parse_all(list(sample), standardize=False)
    return sum(len(molecule.smiles) >= MIN_SMILES_LENGTH for molecule in molecules) > len(sample) / 2
