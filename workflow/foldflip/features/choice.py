"""Which columns of a file are features. It imports only the config, so the workflow can plan with it."""

from foldflip.config.datasets import Dataset, column_key
from foldflip.config.features import Featurizer
from foldflip.errors import FoldflipError


def column_featurizer(dataset: Dataset, featurizer: Featurizer) -> Featurizer:
    """The featurizer, completed by the dataset's `columns`, `exclude` and `categorical`."""
    columns = featurizer.columns or dataset.columns
    targets = {column_key(name) for name in _targets(dataset)}
    listed = {column_key(name): name for name in columns} if isinstance(columns, list) else {}
    if taken := [name for key, name in listed.items() if key in targets]:
        raise FoldflipError(f"columns: '{taken[0]}' is the target, so it cannot be a feature. Take it out.")
    excluded = dataset.exclude
    if listed and not any("*" in name for name in listed):
        # What excludes nothing must not change the job, or a new split or target would refit the others.
        excluded = [name for name in excluded if "*" in name or column_key(name) in listed]
    return Featurizer(
        kind="columns",
        columns=columns,
        exclude=sorted({*excluded, *featurizer.exclude}),
        categorical=sorted({*dataset.categorical, *featurizer.categorical}),
    )


def reserved_columns(dataset: Dataset) -> list[str]:
    """The columns that are never features."""
    names = [*_targets(dataset), dataset.smiles, dataset.relation, *dataset.confounds]
    return sorted({name for name in names if name})


def _targets(dataset: Dataset) -> list[str]:
    return [dataset.target] if isinstance(dataset.target, str) else dataset.target
