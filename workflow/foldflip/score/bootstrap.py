"""A deterministic split has one seed, so its noise is measured by resampling its test rows."""

from pathlib import Path

import numpy as np
import pandas as pd

from foldflip import store
from foldflip.config.metrics import METRICS
from foldflip.config.splits import Partition
from foldflip.metrics import Outcome, decide, score
from foldflip.score.folds import outcome_in
from foldflip.splits.draw import resample

RESAMPLES = 2000


def bootstrap_split(
    predictions: pd.DataFrame, metrics: list[str], partition: Partition, groups: Path
) -> pd.DataFrame:
    """For a split of the study, which has cached its groups."""
    group = store.load(groups, ["row", "group"]).table.set_index("row")["group"]
    return bootstrap_scores(predictions, group, metrics, partition.kind == "leave_one_out")


def bootstrap_scores(
    predictions: pd.DataFrame, group: pd.Series, metrics: list[str], leave_one_out: bool = False
) -> pd.DataFrame:
    """Each model's score on all rows, and on samples of the groups that are the same for every model.

    A score is the mean over the folds. Ranking the rows of different folds together would reward or
    punish a model for how the folds' training means differ.
    """
    by_model = dict(list(predictions.sort_values("row").groupby("model", observed=True)))
    judged = {
        (model, metric): _at_least_chance(outcome, metric) if leave_one_out else outcome
        for model in predictions["model"].unique()
        for outcome in [outcome_in(by_model[model])]
        for metric in metrics
    }
    rows = next(iter(by_model.values()))
    groups, fold = group.loc[rows["row"]].to_numpy(), pd.factorize(rows["fold"])[0]
    rng = np.random.default_rng(0)
    records = []
    for number in range(-1, RESAMPLES):
        scheme, sample = (
            ("bootstrap", resample(groups, rng)) if number >= 0 else ("pooled", np.arange(len(fold)))
        )
        parts = [sample[fold[sample] == code] for code in range(fold.max() + 1)]
        drawn = {outcome: [outcome.take(part) for part in parts] for outcome in set(judged.values())}
        for (model, metric), outcome in judged.items():
            values = [value for part in drawn[outcome] if not np.isnan(value := score(metric, part))]
            records.append(
                (scheme, model, max(number, 0), metric, sum(values) / len(values) if values else np.nan)
            )
    table = pd.DataFrame(records, columns=["scheme", "model", "seed", "metric", "value"])
    # The verdict takes its degrees of freedom from the number of independent groups.
    return table.assign(fold=0, n_train=0, n_test=len(np.unique(groups)))


def _at_least_chance(outcome: Outcome, metric: str) -> Outcome:
    """Leaving a row out moves the training mean away from it, so a model with no skill ranks rows backwards.

    A rival that only guesses must not win by that.
    """
    output = outcome.probability if outcome.class_count else outcome.predicted
    flat = np.broadcast_to(output.mean(axis=0), output.shape)
    constant = Outcome(outcome.observed, decide(np.nan_to_num(flat)), flat if outcome.class_count else None)
    return (
        constant
        if METRICS[metric].ranks_rows and score(metric, outcome) < score(metric, constant)
        else outcome
    )
