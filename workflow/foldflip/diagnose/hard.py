"""The rows that no model gets right."""

import numpy as np
import pandas as pd

from foldflip.score.folds import outcome_in


def hard_rows(table: pd.DataFrame, classify: bool) -> pd.DataFrame:
    """Rows that every model gets wrong in every seed: in regression, by more than the target's SD."""
    if classify and len(table):
        right = outcome_in(table).probability[np.arange(len(table)), table["observed"].astype(int)]
        table = table.assign(error=1 - right, wrong=table["observed"] != table["predicted"])
    else:
        error = (table["observed"] - table["predicted"]).abs()
        table = table.assign(error=error, wrong=error > table["observed"].std())
    wrong = table[table.groupby("row")["wrong"].transform("all").astype(bool)].groupby("row", as_index=False)
    usual = (lambda values: values.mode().iloc[0]) if classify else "mean"
    rows = wrong.agg(
        observed=("observed", "first"),
        predicted=("predicted", usual),
        error=("error", "mean"),
        predictions=("error", "size"),
    )
    return rows.sort_values("error", ascending=False, kind="stable")
