"""The statistics as jobs: cached scores in, published tables out."""

from collections.abc import Iterable

import pandas as pd

from foldflip import store
from foldflip.config.study import Study
from foldflip.paths import FOLDS, Paths
from foldflip.stats.comparison import comparisons
from foldflip.stats.flips import flip_rates
from foldflip.stats.scores import SCORE_COLUMNS, normalise_scores
from foldflip.tables import fetch, publish, stack

Place = tuple[str, str, str]  # scheme, dataset and split


def write_score_table(paths: Paths, study: Study) -> None:
    """Write scores.csv, which needs none of the verdict's extra fits."""
    scores = _gather(paths, study, [(FOLDS, *place) for place in study.comparisons])
    table = scores[scores["scheme"] == FOLDS].drop(columns="scheme")
    publish(
        paths,
        "scores",
        table.assign(**{size: table[size].round().astype("Int64") for size in ("n_train", "n_test")}),
    )


def write_flip_rates(paths: Paths, study: Study) -> None:
    """Write flip_rates.csv, which needs none either."""
    scores = normalise_scores(fetch(paths, "scores"))
    publish(paths, "flip_rates", flip_rates(comparisons(scores, study.higher_is_better)))


def write_statistics(paths: Paths, study: Study, schemes: list[Place]) -> None:
    """Write the verdicts and the conventional tests."""
    from foldflip.stats.analysis import judge

    leaks = fetch(paths, "leakage").astype({"leak": bool}).query("leak")
    tables = judge(
        comparisons(_gather(paths, study, schemes), study.higher_is_better),
        alpha=study.verdict.alpha,
        margin=study.verdict.margin,
        withheld=set(zip(leaks["dataset"], leaks["split"], leaks["model"], strict=True)),
    )
    for name, table in tables.items():
        publish(paths, name, table)


def _gather(paths: Paths, study: Study, schemes: Iterable[Place]) -> pd.DataFrame:
    files = [paths.scores(*place) for place in schemes] + [paths.imported_scores] * bool(study.imports)
    return normalise_scores(stack([store.load(file).table for file in files], SCORE_COLUMNS))
