"""A whole study: its sections, their defaults, and the names by which they refer to each other."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Self, TypeVar

from pydantic import Field, model_validator

from foldflip.config.agreement import check_sections_agree
from foldflip.config.base import Name, Section, slug
from foldflip.config.datasets import Dataset
from foldflip.config.features import Featurizer, built_in_featurizers
from foldflip.config.imports import Import
from foldflip.config.metrics import MetricName
from foldflip.config.models import Model
from foldflip.config.splits import AMPLE_REPEATS, MIN_REPEATS, Split

DEFAULT_ESTIMATORS = ("random_forest", "xgboost", "lightgbm", "baseline")
T = TypeVar("T")


class Verdict(Section):
    alpha: Annotated[float, Field(gt=0, lt=0.5)] = 0.05
    repeats: Annotated[int, Field(ge=0, le=1000)] = AMPLE_REPEATS
    """How often the data is halved. With 0, the verdict is provisional."""
    margin: dict[str, Annotated[float, Field(gt=0)]] = {}
    """Per metric, a difference too small to matter."""

    @model_validator(mode="after")
    def _check_repeats(self) -> Self:
        if 0 < self.repeats < MIN_REPEATS:
            raise ValueError(f"'repeats' must be 0, or at least {MIN_REPEATS}.")
        return self


class Uncertainty(Section):
    bags: Annotated[int, Field(ge=2, le=1000)] = 30
    models: list[Name] | None = None
    """By default, every model but the baseline."""


class Study(Section):
    name: Name = "study"
    """Outputs go to `results/<name>/`."""
    datasets: dict[Name, Dataset] = {}
    features: dict[Name, Featurizer] = {}
    models: dict[Name, Model] = Field(
        default_factory=lambda: {name: Model(estimator=name) for name in DEFAULT_ESTIMATORS}
    )
    splits: dict[Name, Split] = Field(default_factory=lambda: {"cv": Split()}, min_length=1)
    metrics: list[MetricName] = []
    """The first that applies to a dataset is its primary metric."""
    verdict: Verdict = Field(default_factory=Verdict)
    uncertainty: Uncertainty | None = None
    imports: dict[Name, Import] = {}
    fits_per_job: Annotated[int, Field(ge=1, le=250)] | None = None
    """By default, enough to outweigh a job's start-up."""

    @cached_property
    def targets(self) -> dict[str, Dataset]:
        """The datasets, with a list of targets spread into one each."""
        spread = (pair for name in self.datasets for pair in self._spread_targets(name).items())
        return _unique("datasets", ((name, self._without_fold_columns(data)) for name, data in spread))

    @cached_property
    def contenders(self) -> dict[str, Model]:
        """The models, with a list of featurizers spread into one each."""
        return _unique(
            "models", (pair for name in self.models for pair in self._spread_features(name).items())
        )

    @cached_property
    def featurizers(self) -> dict[str, Featurizer]:
        return built_in_featurizers() | _unique("features", self.features.items())

    def splits_of(self, dataset: str) -> list[str]:
        settings = self.targets[dataset]
        usable = [name for name, split in self.splits.items() if settings.smiles or not split.needs_molecules]
        return usable if settings.splits is None else list(dict.fromkeys(settings.splits))

    @property
    def comparisons(self) -> list[tuple[str, str]]:
        """Each dataset with each of its splits."""
        return [(dataset, split) for dataset in self.targets for split in self.splits_of(dataset)]

    @property
    def higher_is_better(self) -> dict[str, bool]:
        """For the metrics that only imports bring."""
        return {
            name: up for outside in self.imports.values() for name, up in outside.higher_is_better.items()
        }

    def featurizers_of(self, dataset: str) -> list[Featurizer]:
        names = (name for model in self.models_of(dataset) for name in self.features_of(dataset, model))
        return [self.featurizers[name] for name in dict.fromkeys(names)]

    def half_seeds(self, split: str) -> range:
        """One for each time that the verdict halves the data."""
        settings = self.splits[split]
        return range(settings.first_seed, settings.first_seed + self.verdict.repeats * settings.is_seeded)

    def models_of(self, dataset: str) -> list[str]:
        return [
            name
            for name, model in self.contenders.items()
            if model.datasets is None
            or any(dataset in self._spread_targets(given) for given in model.datasets)
        ]

    def features_of(self, dataset: str, model: str) -> list[str]:
        """The cached matrices that a model reads, side by side."""
        settings = self.contenders[model]
        if settings.estimator in ("baseline", "chemprop"):
            return []
        name = str(settings.features or ("morgan" if self.targets[dataset].smiles else "columns"))
        return self.featurizers[name].parts or [name]

    @cached_property
    def baselines(self) -> list[str]:
        own = self.contenders if self.datasets else {}
        return [name for name, model in own.items() if model.estimator == "baseline"]

    @cached_property
    def bagged_models(self) -> list[str]:
        if not self.uncertainty:
            return []
        skilled = [name for name in self.contenders if name not in self.baselines]
        return [name for given in self.uncertainty.models or skilled for name in self._spread_features(given)]

    def _without_fold_columns(self, dataset: Dataset) -> Dataset:
        """A column that only assigns rows to folds is no feature."""
        splits = [split for name, split in self.splits.items() if name in (dataset.splits or self.splits)]
        columns = [split.column for split in splits if split.kind == "predefined"]
        return dataset.model_copy(update={"exclude": [*dataset.exclude, *columns]})

    def _spread_targets(self, name: str) -> dict[str, Dataset]:
        if name not in self.datasets:
            return {name: self.targets[name]}
        dataset = self.datasets[name]
        if isinstance(dataset.target, str):
            return {name: dataset}
        if dataset.relation and len(dataset.target) > 1:
            raise ValueError(f"datasets.{name}.relation: it qualifies one target, not a list.")
        # One target must never serve as a feature for another.
        exclude = {"exclude": [*dataset.exclude, *sorted(dataset.target)]}
        return _unique(
            f"datasets.{name}.target",
            (
                (f"{name}-{slug(target)}", dataset.model_copy(update={"target": target} | exclude))
                for target in dataset.target
            ),
        )

    def _spread_features(self, name: str) -> dict[str, Model]:
        if name not in self.models:
            return {name: self.contenders[name]}
        model = self.models[name]
        if not isinstance(model.features, list):
            return {name: model}
        return {f"{name}-{part}": model.model_copy(update={"features": part}) for part in model.features}

    @model_validator(mode="after")
    def _check(self) -> Self:
        _unique("splits", self.splits.items())
        check_sections_agree(self)
        return self


def _unique(key: str, pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Names become folders, and some file systems ignore case."""
    found: dict[str, T] = {}
    for name, value in pairs:
        if any(name.casefold() == other.casefold() for other in found):
            raise ValueError(f"{key}: two entries would share the name '{name}'.")
        found[name] = value
    return found
