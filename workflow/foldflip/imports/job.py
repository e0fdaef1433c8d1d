"""Turn every import into scores, beside the study's own."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from foldflip import store
from foldflip.config.metrics import METRICS, USUAL_METRICS, metrics_for
from foldflip.config.study import Study
from foldflip.data.faults import located
from foldflip.errors import FoldflipError
from foldflip.imports.predictions import as_predictions, classes_in, spelling_in
from foldflip.imports.read import read_import
from foldflip.imports.rows import FOLD, check_models_agree, join_study
from foldflip.paths import FOLDS, Paths
from foldflip.score.bootstrap import bootstrap_scores, bootstrap_split
from foldflip.score.folds import SCORE_COLUMNS, outcome_in, probability_columns, score_records
from foldflip.splits.schemes import load_grouping
from foldflip.stats.scores import normalise_scores
from foldflip.tables import stack

Place = tuple[str, str]  # dataset and split


def import_results(paths: Paths, study: Study) -> None:
    """Cache the imported scores, and the imported predictions for the curves."""
    scores: list[pd.DataFrame] = []
    predictions: dict[Place, list[pd.DataFrame]] = {}
    classes: dict[Place, list[str]] = {}
    for name, settings in study.imports.items():
        table = read_import(study, name)
        if settings.scores:
            scores.append(table)
            continue
        with located(f"imports.{name}: ", f" [{settings.path}]"):
            for place, rows in table.groupby(["dataset", "split"], sort=False):
                if place in study.comparisons:
                    grouping = load_grouping(paths.groups(*place))
                    found = grouping.classes
                    rows = as_predictions(rows, spelling_in(rows, settings, found))
                    rows = join_study(rows, study, place[1], grouping)
                else:
                    rows = as_predictions(rows, found := classes_in(rows, settings))
                if len(classes.setdefault(place, found)) != len(found):
                    raise FoldflipError(f"another import has other classes for dataset '{place[0]}'.")
                predictions.setdefault(place, []).append(rows)

    tables = []
    for place, pieces in predictions.items():
        table = pd.concat(pieces, ignore_index=True)
        with located(f"imports, dataset '{place[0]}', split '{place[1]}': "):
            table = table if place in study.comparisons else check_models_agree(table)
        scores += _scores(paths, study, place, table, bool(classes[place]))
        tables.append(table[table["scheme"] == FOLDS].astype(dict.fromkeys(["seed", "fold", "row"], "str")))

    preferred = [*study.metrics, *(name for usual in USUAL_METRICS.values() for name in usual if predictions)]
    with located("imports: "):
        store.save(
            paths.imported_scores, _primary_first(normalise_scores(stack(scores, SCORE_COLUMNS)), preferred)
        )
    widest = max((probability_columns(table) for table in tables), key=len, default=[])
    columns = ["dataset", "split", "model", "seed", "fold", "row", "observed", "predicted", *widest]
    notes = {"classes": [(*place, names) for place, names in classes.items()]}
    store.save(paths.imported_predictions, stack(tables, columns), notes)


def _primary_first(scores: pd.DataFrame, preferred: list[str]) -> pd.DataFrame:
    """The first metric of a comparison writes its headline, whichever import came first."""
    place = scores.groupby(["dataset", "split"], sort=False).ngroup()
    rank = scores["metric"].map({name: preferred.index(name) for name in preferred}).fillna(len(preferred))
    return scores.iloc[np.lexsort([rank, place])]


def _scores(
    paths: Paths, study: Study, place: Place, table: pd.DataFrame, classify: bool
) -> Iterator[pd.DataFrame]:
    metrics = metrics_for("classification" if classify else "regression", study.metrics)
    for model, own in table.groupby("model", sort=False):
        has_labels_only = own[probability_columns(own)].isna().any(axis=None)
        usable = [metric for metric in metrics if METRICS[metric].uses_threshold or not has_labels_only]
        if not usable:
            raise FoldflipError(
                f"imports: model '{model}' has no probabilities, which every chosen metric needs."
            )
        records = []
        for (scheme, seed, fold), rows in own.groupby(FOLD, sort=False):
            labels = (scheme, *place, model, seed, fold)
            records += score_records(labels, outcome_in(rows), rows["n_train"].mean(), usable)
        yield pd.DataFrame(records, columns=SCORE_COLUMNS)
        for resampled in _if_fixed(paths, study, place, own[own["scheme"] == FOLDS], usable):
            yield resampled.assign(dataset=place[0], split=place[1])


def _if_fixed(
    paths: Paths, study: Study, place: Place, folds: pd.DataFrame, metrics: list[str]
) -> Iterator[pd.DataFrame]:
    """The bootstrap of a fixed split of the study, or of a single test set from elsewhere."""
    if place in study.comparisons:
        if not (split := study.splits[place[1]]).is_seeded:
            yield bootstrap_split(folds, metrics, split, paths.groups(*place))
    elif len(folds.drop_duplicates(FOLD)) == 1:
        rows = np.unique(folds["row"])
        yield bootstrap_scores(folds, pd.Series(range(len(rows)), rows), metrics)
