"""Check a whole study against its files and libraries, so that a fault stops it before any fit."""

import sys
from functools import cache

import pandas as pd

from foldflip.config.datasets import Source
from foldflip.config.study import Study
from foldflip.config.unused import unused_settings
from foldflip.data.check import check_dataset
from foldflip.data.columns import find_column
from foldflip.data.faults import located
from foldflip.data.source import read_source
from foldflip.data.targets import Targets
from foldflip.errors import FoldflipError
from foldflip.fit.check import check_chemprop_is_installed, check_model
from foldflip.fit.graphs import other_labels
from foldflip.plan.plan import Plan
from foldflip.splits.columns import read_split_column


def check_study(plan: Plan) -> list[str]:
    """Raise FoldflipError at the first fault, or return the warnings."""
    study, source_of = plan.study, plan.inputs.source_of
    _check_models(plan)

    @cache
    def read(source: str) -> pd.DataFrame:
        name = next(dataset for dataset in source_of if source_of[dataset] == source)
        with located(f"datasets.{name}: "):
            return read_source(Source.part_of(study.targets[name]))

    warnings = sorted(unused_settings(study))
    for name, dataset in study.targets.items():
        table = read(source_of[name])
        for split in study.splits_of(name):
            if column := study.splits[split].column:
                with located("", f" [dataset {name}: a dataset's 'splits' can leave this one out]"):
                    find_column(table, column, f"splits.{split}.column")
        checked = check_dataset(name, dataset, table, study.featurizers_of(name))
        warnings += [f"{name}: {text}" for text in checked.warnings]
        _check_against_labels(study, name, table[checked.usable], checked.targets)
    if study.imports:
        from foldflip.imports.read import read_import

        for name in study.imports:
            read_import(study, name)
    return warnings


def _check_models(plan: Plan) -> None:
    study = plan.study
    sys.path[:0] = map(str, plan.folders)
    for name, dataset in study.targets.items():
        for model in study.models_of(name):
            settings = study.contenders[model]
            parts = [study.featurizers[part] for part in study.features_of(name, model)]
            on_fingerprints = all(part.is_fingerprint for part in parts) and not dataset.confounds
            check_model(model, settings, dataset.task, on_fingerprints)
            if settings.estimator == "chemprop" and not plan.use_conda:
                check_chemprop_is_installed(model)


def _check_against_labels(study: Study, name: str, usable: pd.DataFrame, targets: Targets) -> None:
    for split in study.splits_of(name):
        if study.splits[split].column:
            with located(f"splits.{split}.", f" [dataset {name}]"):
                read_split_column(study.splits[split], usable, targets.value.notna())
    for model in study.models_of(name):
        settings = study.contenders[model]
        with located(f"models.{model}.", f" [dataset {name}]"):
            other_labels(usable, settings.multitask, len(targets.classes))
            if settings.threshold != 0.5 and len(targets.classes) > 2:
                raise FoldflipError(f"threshold: it needs two classes, not {len(targets.classes)}.")
