"""Find a dataset's faults before any job runs, with the code that the jobs use."""

from typing import NamedTuple

import pandas as pd

from foldflip.config.datasets import Dataset
from foldflip.config.features import Featurizer
from foldflip.data.columns import match_columns
from foldflip.data.faults import located
from foldflip.data.qualifiers import check_qualifiers
from foldflip.data.screen import screen
from foldflip.data.suspects import suspect_columns
from foldflip.data.targets import Targets, check_enough, read_targets
from foldflip.data.variables import confound_columns, feature_columns, read_variables
from foldflip.features.choice import column_featurizer, reserved_columns


class Checked(NamedTuple):
    usable: pd.Series
    targets: Targets
    warnings: list[str]


def check_dataset(name: str, dataset: Dataset, table: pd.DataFrame, featurizers: list[Featurizer]) -> Checked:
    """Raise for a missing column or an ambiguous cell. No structure is parsed."""
    with located(f"datasets.{name}.", f" [{dataset.path or f'example {dataset.example}'}]"):
        problems = screen(dataset, table).problem
        usable = problems == ""
        targets = read_targets(dataset, table, usable)
        check_enough(targets, targets.reason.combine_first(problems))
        target = targets.value.dropna()
        warnings = []
        if dataset.is_measured:
            warnings += check_qualifiers(dataset, table.loc[target.index], str(targets.cell.name))
        for key in ("exclude", "categorical"):
            match_columns(table, getattr(dataset, key), key)
        if dataset.columns and dataset.columns != "all":
            match_columns(table, dataset.columns, "columns")
        confounds = confound_columns(table, dataset.confounds, has_structures=bool(dataset.smiles))
        read_variables(table, [c for c in confounds if c in table], dataset.categorical, usable, "confounds")
        for featurizer in featurizers:
            if featurizer.kind == "columns":
                chosen = column_featurizer(dataset, featurizer)
                names = feature_columns(table, chosen, reserved_columns(dataset))
                values, categorical = read_variables(table, names, chosen.categorical, usable, "columns")
                warnings += suspect_columns(
                    values.loc[target.index], categorical, target, bool(targets.classes)
                )
    return Checked(usable, targets, list(dict.fromkeys(warnings)))
