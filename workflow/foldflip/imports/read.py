"""Read an imported file into one long table, under foldflip's column names."""

from difflib import get_close_matches
from typing import get_args

import pandas as pd

from foldflip.config.imports import Import, ImportColumn
from foldflip.config.metrics import METRICS
from foldflip.config.study import Study
from foldflip.data.cells import labels, numbers
from foldflip.data.columns import columns_called, find_column
from foldflip.data.faults import located, refuse_cells
from foldflip.data.read import read_table
from foldflip.errors import FoldflipError, suggestion
from foldflip.stats.scores import DEFAULTS, direction, whole_or_text


def read_import(study: Study, name: str) -> pd.DataFrame:
    """Predictions keep their labels as text, since only the classes of a dataset give them meaning."""
    settings = study.imports[name]
    with located(f"imports.{name}: ", f" [{settings.path}]"):
        text = read_table(settings).rename_axis(None)
        for column in columns_called(text, "role"):
            role = labels(text[column])
            refuse_cells(text[column][~role.isin(["train", "test"])], "an unknown role", "Use train or test.")
            text = text[role == "test"]
        table = _renamed(text, settings)
        if settings.models:
            table = _stacked(text, table, settings)
        table = _placed(table, settings, study, name)
        return _scores(text, table, settings, study) if settings.scores else table


def _renamed(text: pd.DataFrame, settings: Import) -> pd.DataFrame:
    given = {ours: find_column(text, theirs, f"columns.{ours}") for ours, theirs in settings.columns.items()}
    free = text.drop(
        columns=[*given.values(), *(find_column(text, model, "models") for model in settings.models)]
    )
    found = {ours: match[0] for ours in get_args(ImportColumn) if (match := columns_called(free, ours))}
    if settings.predictions:
        found.pop("value", None)  # Here it would be the measurement, not a score.
    per_class = {column: column for column in free if column.startswith("probability_")}
    return pd.DataFrame(
        {ours: text[theirs] for ours, theirs in (found | per_class | given).items()}, text.index
    )


def _stacked(text: pd.DataFrame, table: pd.DataFrame, settings: Import) -> pd.DataFrame:
    """From one column per model. `_scores` and `as_predictions` know what a `value` is."""
    if shared := [name for name in table if name.startswith(("predicted", "probability"))]:
        raise FoldflipError(f"with a column per model, whose is the column '{shared[0]}'? Take it out.")
    columns = {model: text[find_column(text, model, "models")] for model in settings.models}
    return pd.concat(
        table.assign(model=model, value=numbers(cells).map(repr)) for model, cells in columns.items()
    )


def _placed(table: pd.DataFrame, settings: Import, study: Study, name: str) -> pd.DataFrame:
    """Say which dataset, split and fold each line belongs to."""
    for key, known in (("dataset", study.targets), ("split", study.splits)):
        if given := getattr(settings, key):
            table[key] = given
        elif key not in table:
            if study.datasets and len(known) > 1:
                raise FoldflipError(f"say which '{key}' these results are for. {suggestion('', known)}")
            table[key] = next(iter(known), DEFAULTS[key])
        for found in set(table[key]) - set(known) if study.datasets else ():
            if get_close_matches(found.casefold(), [name.casefold() for name in known], cutoff=0.8):
                raise FoldflipError(f"the study has no {key} '{found}'. {suggestion(found, known)}")
    defaults = {column: str(value) for column, value in DEFAULTS.items()} | {"model": name}
    table = table.assign(**{column: value for column, value in defaults.items() if column not in table})
    for column in ("dataset", "split", "model", "seed", "fold"):
        refuse_cells(table[column][table[column] == ""], "no value", "Fill them in.")
    for size in ("n_train", "n_test"):
        table[size] = getattr(settings, size) or numbers(table[size]).to_numpy()
    for (dataset, split), models in table.groupby(["dataset", "split"])["model"]:
        if (dataset, split) in study.comparisons and (taken := set(models) & set(study.models_of(dataset))):
            raise FoldflipError(f"the study already has a model named '{min(taken)}'. Rename one of them.")
    return table.assign(seed=whole_or_text(table["seed"]), fold=whole_or_text(table["fold"]))


def _scores(text: pd.DataFrame, table: pd.DataFrame, settings: Import, study: Study) -> pd.DataFrame:
    if "value" not in table:
        known = [settings.metric] if settings.metric else [*METRICS, *settings.higher_is_better]
        columns = {metric: column for metric in known for column in columns_called(text, metric)}
        if not columns:
            raise FoldflipError(
                "no column holds the scores. Name it in 'columns: {value: ...}', "
                "or list a column per model in 'models'."
            )
        in_file_order = sorted(columns, key=lambda metric: text.columns.get_loc(columns[metric]))
        table = pd.concat(table.assign(metric=m, value=numbers(text[columns[m]])) for m in in_file_order)
    else:
        table["value"] = numbers(table["value"]).to_numpy()
    if "metric" not in table:
        if not settings.metric:
            raise FoldflipError("say what the scores measure, in 'metric'.")
        table["metric"] = settings.metric
    elif settings.metric:
        if settings.metric not in set(table["metric"]):
            raise FoldflipError(
                f"no score is for '{settings.metric}'. {suggestion(settings.metric, table['metric'])}"
            )
        table = table[table["metric"] == settings.metric]
    for metric in table["metric"].unique():
        direction(metric, study.higher_is_better)
    return table
