"""What one section of a study says of another must be there, and must suit it."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from foldflip.config.datasets import column_key
from foldflip.config.metrics import METRICS
from foldflip.config.splits import SPLIT_KEYS
from foldflip.errors import suggestion

if TYPE_CHECKING:
    from foldflip.config.study import Study


def check_sections_agree(study: "Study") -> None:
    if not (study.datasets or study.imports):
        raise ValueError("give 'datasets', or 'imports'.")
    if "all" in study.datasets:
        raise ValueError("datasets.all: 'all' stands for the tests across datasets. Choose another name.")
    for name, split in study.splits.items():
        if "kind" not in split.model_fields_set and name.casefold() in SPLIT_KEYS.keys() - {split.kind}:
            raise ValueError(
                f"splits.{name}: with no 'kind' this would be a random split. Add 'kind: {name}'."
            )
    for name, dataset in study.datasets.items():
        _require(f"datasets.{name}.splits", dataset.splits or [], study.splits)
    leaves = [name for name, featurizer in study.featurizers.items() if not featurizer.parts]
    for name, featurizer in study.features.items():
        _require(f"features.{name}.parts", featurizer.parts, leaves)
    for name, model in study.contenders.items():
        _require(
            f"models.{name}.features", [str(model.features)] if model.features else [], study.featurizers
        )
        _require(f"models.{name}.datasets", model.datasets or [], study.datasets | study.targets)
    if study.uncertainty:
        _require("uncertainty.models", study.uncertainty.models or [], study.models | study.contenders)
    _require("verdict.margin", study.verdict.margin, [*METRICS, *study.higher_is_better])
    for name in study.targets:
        _check_splits_suit(study, name)
        _check_models_suit(study, name)


def _check_splits_suit(study: "Study", name: str) -> None:
    if not study.splits_of(name):
        raise ValueError(f"datasets.{name}: no split applies to it.")
    lists = (part.columns or study.targets[name].columns for part in study.featurizers_of(name))
    listed = {column_key(column) for columns in lists if isinstance(columns, list) for column in columns}
    for split in study.splits_of(name):
        if study.splits[split].needs_molecules and not study.targets[name].smiles:
            raise ValueError(f"datasets.{name}.splits: '{split}' needs a 'smiles' column.")
        column = study.splits[split].column
        if study.splits[split].kind == "predefined" and column_key(str(column)) in listed:
            raise ValueError(
                f"datasets.{name}: '{column}' holds the folds of '{split}', so take it out of 'columns'."
            )
        if study.splits[split].kind in ("time", "predefined") and study.targets[name].repeats == "merge":
            raise ValueError(
                f"datasets.{name}.repeats: merging would mix the two sides of '{split}'. Use 'group'."
            )


def _check_models_suit(study: "Study", name: str) -> None:
    dataset = study.targets[name]
    if not study.models_of(name):
        raise ValueError(f"datasets.{name}: no model applies to it.")
    for model in study.models_of(name):
        settings = study.contenders[model]
        parts = [study.featurizers[part] for part in study.features_of(name, model)]
        is_graph_model = settings.estimator == "chemprop"
        if not dataset.smiles and (is_graph_model or any(part.kind != "columns" for part in parts)):
            fault = "needs structures, but there is no 'smiles' column"
        elif any(part.kind == "columns" and not (part.columns or dataset.columns) for part in parts):
            fault = "reads feature columns, but there are no 'columns'"
        elif is_graph_model and (dataset.confounds or settings.features):
            fault = "learns from structures alone, so it can use neither 'features' nor 'confounds'"
        elif settings.tune and settings.tune.metric and METRICS[settings.tune.metric].task != dataset.task:
            fault = f"is tuned for '{settings.tune.metric}', which does not suit {dataset.task}"
        else:
            continue
        raise ValueError(
            f"models.{model}: on dataset '{name}', it {fault}. A model can be limited with 'datasets'."
        )


def _require(key: str, names: Iterable[str], valid: Collection[str]) -> None:
    for name in names:
        if name not in valid:
            raise ValueError(f"{key}: unknown name '{name}'. {suggestion(name, valid)}")
