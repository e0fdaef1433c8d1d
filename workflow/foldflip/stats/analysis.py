"""Every statistic of a study, from its one table of scores."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

import pandas as pd

from foldflip.errors import FoldflipError
from foldflip.stats.comparison import Comparison, comparisons
from foldflip.stats.conventional import conventional_rows
from foldflip.stats.effects import effect_rows
from foldflip.stats.flips import averaging_rows, flip_rates
from foldflip.stats.names import JUDGED_TABLES
from foldflip.stats.scores import normalise_scores
from foldflip.stats.standings import across_datasets, summary_rows, winner_rows
from foldflip.stats.tables import Row, table
from foldflip.stats.verdict import verdict_rows


def analyse(
    scores: pd.DataFrame, *, higher_is_better: Mapping[str, bool] | None = None, **options: Any
) -> dict[str, pd.DataFrame]:
    """The tables that docs/statistics.md describes. The `options` are those of `judge`."""
    found = list(comparisons(normalise_scores(scores), higher_is_better))
    return {"flip_rates": flip_rates(found)} | judge(found, **options)


def judge(
    found: Iterable[Comparison],
    *,
    alpha: float = 0.05,
    margin: Mapping[str, float] | None = None,
    withheld: Iterable[tuple[str, str, str]] = (),
) -> dict[str, pd.DataFrame]:
    """Every table but the flip rates.

    `margin` is, per metric, a difference too small to matter. `withheld` holds the (dataset, split, model)
    triples to leave out.
    """
    margin = margin or {}
    if not 0 < alpha < 0.5:
        raise FoldflipError(f"'alpha' must lie between 0 and 0.5, not {alpha}.")
    if not all(value > 0 for value in margin.values()):
        raise FoldflipError(f"Each 'margin' must be above 0, not {dict(margin)}.")
    left_out = {tuple(triple) for triple in withheld}
    rows: dict[str, list[Row]] = {name: [] for name in JUDGED_TABLES}

    judged = []
    for whole in found:
        comparison = whole.without([m for m in whole.folds if (whole.dataset, whole.split, m) in left_out])
        if not comparison.folds.empty:
            judged.append(comparison)

    for comparison in judged:
        rows["seed_averaging"] += averaging_rows(comparison)
        rows["verdicts"] += verdict_rows(comparison, alpha, margin.get(comparison.metric))
        rows["effects"] += effect_rows(comparison, margin.get(comparison.metric))
    for _, metrics in groupby(judged, lambda comparison: (comparison.dataset, comparison.split)):
        rows["winners"] += winner_rows(list(metrics))
    for comparison in [*judged, *across_datasets(judged)]:
        rows["summary"] += summary_rows(comparison)
        for name, row in conventional_rows(comparison, alpha):
            rows[name].append(row)
    return {name: table(name, rows[name]) for name in rows}
