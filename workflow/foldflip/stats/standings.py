"""Who is ahead: each model's summary, the winner per metric, and the scores to compare across datasets."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from foldflip.config.metrics import METRICS
from foldflip.paths import FOLDS
from foldflip.stats.comparison import Comparison
from foldflip.stats.flips import wilson
from foldflip.stats.names import ALL_DATASETS
from foldflip.stats.tables import Row


def summary_rows(comparison: Comparison) -> Iterator[Row]:
    complete, best = comparison.complete, _best(comparison)
    wins = _seed_wins(comparison)
    columns = {
        "mean": complete.mean(),
        "sd": complete.std(),
        "pooled": comparison.pooled,
        "mean_rank": comparison.mean_ranks,
        "seeds_won": wins.div(wins.sum(axis="columns"), axis="index").mean(),
        "undefined": comparison.folds.isna().sum(),
    }
    for model in comparison.folds:
        yield (
            comparison.key
            | {name: values.get(model, np.nan) for name, values in columns.items()}
            | {"model": model, "best": model in best, "ranked": model in complete}
            | {"blocks": len(complete) if model in complete else 0}
        )


def winner_rows(metrics: list[Comparison]) -> Iterator[Row]:
    """The winner by each metric of one dataset and split, and whether the metrics agree."""
    metrics = [comparison for comparison in metrics if _best(comparison)]
    primary = next((comparison for comparison in metrics if comparison.primary), None)
    threshold_free = next(
        (comparison for comparison in metrics if _uses_threshold(comparison) is False), None
    )
    for comparison in metrics:
        best = _best(comparison)
        yield (
            comparison.key
            | {"primary": comparison.primary, "higher_is_better": comparison.sign > 0}
            | {"best": best[0], "tied": len(best) > 1}
            | _winner_changes(comparison, best)
            | {
                "primary_best": primary and _best(primary)[0],
                "disagrees": _disagree(comparison, primary),
                "threshold_free_best": threshold_free and _best(threshold_free)[0],
                "threshold_disagrees": bool(_uses_threshold(comparison))
                and _disagree(comparison, threshold_free),
            }
        )


def across_datasets(found: list[Comparison]) -> Iterator[Comparison]:
    """Per split and metric that several datasets share, a comparison whose blocks are those datasets."""
    shared = defaultdict(list)
    for comparison in found:
        shared[comparison.split, comparison.metric].append(comparison)
    for (split, metric), members in shared.items():
        if len(members) > 1:
            models = list(dict.fromkeys(model for member in members for model in member.folds))
            scores = pd.DataFrame({member.dataset: member.overall for member in members}).T
            yield Comparison(
                ALL_DATASETS, split, metric, members[0].sign, {FOLDS: scores.reindex(columns=models)}
            )


def _best(comparison: Comparison, among: pd.Index | None = None) -> list[str]:
    is_across = comparison.dataset == ALL_DATASETS  # Scores on different datasets have no common scale.
    scores = comparison.mean_ranks if is_across else comparison.overall
    merits = -scores if is_across else comparison.sign * comparison.denoise(scores.to_numpy())
    merit = {m: value for m, value in zip(scores.index, merits, strict=True) if among is None or m in among}
    top = max(merit.values(), default=None)
    return [model for model, value in merit.items() if value == top]


def _disagree(one: Comparison, other: Comparison | None) -> bool:
    """Judged on the models that have both metrics: a model's absence is no disagreement."""
    if other is None:
        return False
    ours, theirs = _best(one, among=other.overall.index), _best(other, among=one.overall.index)
    return bool(ours) and set(ours).isdisjoint(theirs)


def _uses_threshold(comparison: Comparison) -> bool | None:
    return METRICS[comparison.metric].uses_threshold if comparison.metric in METRICS else None


def _seed_wins(comparison: Comparison) -> pd.DataFrame:
    """Per seed and model, whether no other model beat it. Empty unless there are several seeds."""
    if comparison.dataset == ALL_DATASETS:
        return pd.DataFrame()
    merit = comparison.sign * comparison.denoise(comparison.complete.groupby(level="seed").mean())
    return merit.eq(merit.max(axis="columns"), axis="index") if len(merit) > 1 else pd.DataFrame()


def _winner_changes(comparison: Comparison, best: list[str]) -> Row:
    wins = _seed_wins(comparison)
    if wins.empty:
        return {}
    changes = len(wins) - int(wins.reindex(columns=best, fill_value=False).sum().max())
    low, high = wilson(changes, len(wins))
    return {
        "seeds": len(wins),
        "changes": changes,
        "change_rate": changes / len(wins),
        "low": low,
        "high": high,
    }
