"""Check that imported predictions are for the same test rows as those they are compared with."""

import numpy as np
import pandas as pd

from foldflip.config.study import Study
from foldflip.data.cells import numbers
from foldflip.errors import FoldflipError
from foldflip.paths import FOLDS
from foldflip.splits.export import every_fold
from foldflip.splits.schemes import Grouping
from foldflip.wording import listing

FOLD = ["scheme", "seed", "fold"]
TOLERANCE = 1e-4  # of the observed values' spread, for files that round


def join_study(table: pd.DataFrame, study: Study, split: str, grouping: Grouping) -> pd.DataFrame:
    """Hold the rows to the study's own folds, and take the true values and training sizes from there."""
    if "row" not in table:
        raise FoldflipError("to join the study, each prediction needs its 'row', as in the exported folds.")
    table = table.assign(row=numbers(table["row"]).fillna(-1).to_numpy(dtype=np.int64))
    expected = pd.concat(
        pd.DataFrame({"row": grouping.row[test], "observed": grouping.target[test]}).assign(
            scheme=scheme, seed=seed, fold=number, n_train=len(train)
        )
        for scheme, seed, number, (train, test) in every_fold(study, split, grouping)
    )
    for model, own in table.groupby("model", sort=False):
        # The halves are optional.
        _compare(
            own,
            f"model '{model}'",
            expected[expected["scheme"].isin([FOLDS, *own["scheme"].unique()])],
            "the study",
        )
    table = table.drop(columns=["observed", "n_train"], errors="ignore").merge(expected, on=[*FOLD, "row"])
    return table.assign(fold=0) if study.splits[split].kind == "leave_one_out" else table


def check_models_agree(table: pd.DataFrame) -> pd.DataFrame:
    """Hold each model's rows to the first model's. A file with no `row` must list them in one order."""
    if "row" not in table or table["row"].isna().any():
        table = table.assign(row=_within_test_set(table, table.groupby(["model", *FOLD]).cumcount()))
    elif _restarts_in_each_test_set(table):
        table = table.assign(row=_within_test_set(table, table["row"]))
    else:
        # Repeats numbered as further folds would otherwise pass for folds with a large training set.
        per_seed = table.groupby(["model", "scheme", "seed"])["row"].transform("nunique")
        others = per_seed - table.groupby(["model", *FOLD])["row"].transform("nunique")
        table = table.assign(n_train=table["n_train"].fillna(others.where(others > 0)))
    # An identifier such as a SMILES may stand for several rows.
    copy = table.sort_values("observed").groupby(["model", *FOLD, "row"]).cumcount().sort_index()
    table = table.assign(row=table["row"].where(copy == 0, table["row"] + " #" + (copy + 1).astype("str")))
    for _, scheme in table.groupby("scheme"):
        (first, expected), *rivals = scheme.groupby("model", sort=False)
        for model, own in rivals:
            _compare(own, f"model '{model}'", expected, f"model '{first}'")
    return table


def _restarts_in_each_test_set(table: pd.DataFrame) -> bool:
    """Whether the test sets all use the same numbers, though they hold different rows."""
    sizes = table.groupby(FOLD)["row"].nunique()
    differ = sizes.nunique() > 1 or table.groupby("row")["observed"].nunique().max() > 1
    return len(sizes) > 1 and table["row"].nunique() == sizes.max() and differ


def _within_test_set(table: pd.DataFrame, number: pd.Series) -> pd.Series:
    return table["seed"].astype("str") + "/" + table["fold"].astype("str") + "/" + number.astype("str")


def _compare(own: pd.DataFrame, name: str, expected: pd.DataFrame, other: str) -> None:
    key = [*FOLD, "row"]
    _refuse(own[own.duplicated(key)], f"{name} predicts some rows twice")
    if own[["seed", "fold"]].dtypes.ne(expected[["seed", "fold"]].dtypes).any():
        raise FoldflipError(f"{name} does not number its seeds and folds as {other} does.")
    both = own.merge(expected[[*key, "observed"]], how="outer", on=key, suffixes=("_own", ""), indicator=True)
    _refuse(both[both["_merge"] == "right_only"], f"{name} lacks test rows that {other} has")
    _refuse(both[both["_merge"] == "left_only"], f"{name} has test rows that {other} does not")
    if "observed" in own:
        differs = (both["observed_own"] - both["observed"]).abs() > TOLERANCE * np.ptp(both["observed"])
        _refuse(both[differs], f"{name} and {other} have different observed values")


def _refuse(rows: pd.DataFrame, fault: str) -> None:
    if len(rows):
        ((scheme, seed, fold), first), *rest = rows.groupby(FOLD, sort=False)
        more = f", and in {len(rest)} more folds" if rest else ""
        raise FoldflipError(
            f"{fault}: {scheme}, seed {seed}, fold {fold}, rows {listing(map(str, first['row']))}{more}."
        )
