"""The steps before any fit: read each file, settle the rows, featurize and group."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from foldflip.config.base import slug
from foldflip.config.datasets import Labels, Source
from foldflip.config.splits import Partition
from foldflip.config.study import Study
from foldflip.features.choice import column_featurizer, reserved_columns
from foldflip.paths import Paths
from foldflip.plan.code import digest
from foldflip.plan.files import inspect_file
from foldflip.plan.step import Step, as_json

Versions = Callable[..., dict[str, str | None]]
PARSING_EFFORT = 2
EFFORT = {"columns": 0, "descriptors": 50}


class Inputs:
    """Steps by the wildcards of their rules."""

    def __init__(self, study: Study, paths: Paths, versions: Versions):
        self.study, self.paths, self.versions = study, paths, versions
        self.source_of = {dataset: source_name(study, dataset) for dataset in study.targets}
        self.sources = {self.source_of[dataset]: self._source(dataset) for dataset in study.targets}
        self.rows = {dataset: self._rows(dataset) for dataset in study.targets}
        self.confounds = {
            name: self._confounds(name) for name, data in study.targets.items() if data.confounds
        }
        self.groups = {place: self._groups(*place) for place in study.comparisons}
        self.features = {
            self.feature_place(dataset, name): self._features(dataset, name)
            for dataset in study.targets
            for model in study.models_of(dataset)
            for name in study.features_of(dataset, model)
        }

    def feature_place(self, dataset: str, featurizer: str) -> tuple[str, str]:
        """Features of structures belong to the file, so that its targets share them."""
        is_columns = self.study.featurizers[featurizer].kind == "columns"
        return dataset if is_columns else self.source_of[dataset], featurizer

    def _source(self, dataset: str) -> Step:
        source, files = Source.part_of(self.study.targets[dataset]), self._files(dataset)
        facts = inspect_file(f"datasets.{dataset}.path", source)
        libraries = [
            "pandas",
            *(["rdkit"] if source.smiles else []),
            *(["scikit-learn"] if source.example else []),
        ]
        depends = [facts.sha256, self.versions(*libraries)]
        args, effort = {"source": source, **files}, PARSING_EFFORT if source.smiles else 0
        return Step("source", args, list(files.values()), depends=depends, rows=facts.rows, effort=effort)

    def _rows(self, dataset: str) -> Step:
        output = self.paths.rows(dataset)
        return self._from_source(
            "rows", dataset, output, labels=Labels.part_of(self.study.targets[dataset]), rows=output
        )

    def _features(self, dataset: str, name: str) -> Step:
        settings, featurizer = self.study.targets[dataset], self.study.featurizers[name]
        output = self.paths.features(*self.feature_place(dataset, name))
        never = []
        if featurizer.kind == "columns":
            featurizer, never = column_featurizer(settings, featurizer), reserved_columns(settings)
        step = self._from_source(
            "features", dataset, output, featurizer=featurizer, never=never, matrix=output
        )
        return replace(step, effort=EFFORT.get(featurizer.kind, 1))

    def _confounds(self, dataset: str) -> Step:
        settings, output = self.study.targets[dataset], self.paths.confounds(dataset)
        columns = {"confounds": settings.confounds, "categorical": settings.categorical}
        return self._from_source("confounds", dataset, output, **columns, matrix=output)

    def _groups(self, dataset: str, split: str) -> Step:
        output, rows = self.paths.groups(dataset, split), self.rows[dataset]
        partition = Partition.part_of(self.study.splits[split])
        args = {"partition": partition, "rows": rows.outputs[0], "groups": output, **self._files(dataset)}
        return Step("groups", args, [output], [rows, *rows.after], rows=rows.rows)

    def _from_source(self, script: str, dataset: str, output: Path, **args: object) -> Step:
        source = self.sources[self.source_of[dataset]]
        return Step(script, args | self._files(dataset), [output], [source], rows=source.rows)

    def _files(self, dataset: str) -> dict[str, Path]:
        source = self.source_of[dataset]
        return {"table": self.paths.table_of(source), "molecules": self.paths.molecules(source)}


def source_name(study: Study, dataset: str) -> str:
    """The same for all datasets that read one file in one way. No dataset's name can have the '@'."""
    source = Source.part_of(study.targets[dataset])
    stem = slug(source.example or Path(source.path or "").stem)
    return f"{stem}@{digest([as_json(source).encode()])[:8]}"
