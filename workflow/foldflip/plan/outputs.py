"""The steps that see the whole study: imports, tables, figures and the report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from foldflip.diagnose.names import DIAGNOSTIC_TABLES
from foldflip.paths import ARMS, BAGS, FOLDS, HALVES
from foldflip.plan.bundle import PACKAGE
from foldflip.plan.code import digest
from foldflip.plan.files import inspect_file
from foldflip.plan.fits import libraries_of
from foldflip.plan.inputs import Inputs
from foldflip.plan.step import Step
from foldflip.stats.names import JUDGED_TABLES

CORE_LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "rdkit")
STATS_LIBRARIES = ("scipy", "sharp-cv")


class Outputs:
    """Steps by the name of their rule."""

    def __init__(self, inputs: Inputs, scores: dict[tuple[str, str, str], Step], folders: list[Path]):
        self.inputs, self.scores, self.paths, self.study = inputs, scores, inputs.paths, inputs.study
        self.steps: dict[str, Step] = {}
        paths, study = self.paths, self.study
        files = {f"imports.{name}": outside for name, outside in study.imports.items()}
        imported = {key: inspect_file(key, file).sha256 for key, file in files.items()}
        groups = list(inputs.groups.values())
        imports = []
        if imported:
            outputs = [paths.imported_scores, paths.imported_predictions]
            imports = [self._add("imports", groups, outputs, depends=imported)]

        folds = [*self._scored(FOLDS), *imports]
        curated = [*inputs.sources.values(), *inputs.rows.values()]
        matrices = [*inputs.features.values(), *inputs.confounds.values()]
        tables = [
            score_table := self._add_tables("score_table", folds, ["scores"]),
            self._add_tables("flip_rates", [score_table], ["flip_rates"]),
            self._add_tables("audit", [*curated, *groups], sources=inputs.source_of),
            self._add_tables("curves", [*folds, *curated], sources=inputs.source_of),
            self._add_tables("uncertainty", [*self._scored(BAGS, FOLDS), *curated], sources=inputs.source_of),
            leakage := self._add_tables(
                "leakage",
                [*self._scored(FOLDS, *ARMS), *groups, *matrices],
                matrices=self._confounded_features(),
            ),
            self._add_tables(
                "verdicts",
                [*folds, *self._scored(HALVES), leakage],
                JUDGED_TABLES,
                depends=inputs.versions(*STATS_LIBRARIES),
                schemes=[place for place in self.scores if place[0] in (FOLDS, HALVES)],
            ),
        ]
        figures = self._add("figures", tables, [paths.figures], depends=inputs.versions("matplotlib"))

        hashes = {
            f"datasets.{name}": inspect_file(name, data).sha256 for name, data in study.datasets.items()
        }
        libraries = [name for model in study.contenders.values() for name in libraries_of(model, folders)]
        self._add(
            "report",
            [*tables, figures],
            [paths.report, paths.summary],
            depends=digest(file.read_bytes() for file in sorted((PACKAGE / "report").glob("templates/*"))),
            hashes={key: value for key, value in (hashes | imported).items() if value},
            libraries=list(dict.fromkeys([*CORE_LIBRARIES, *libraries, *STATS_LIBRARIES])),
        )

    def _scored(self, *schemes: str) -> list[Step]:
        return [step for (scheme, *_), step in self.scores.items() if scheme in schemes]

    def _confounded_features(self) -> list[tuple[str, str, list[Path]]]:
        return [
            (
                dataset,
                model,
                [self.paths.features(*self.inputs.feature_place(dataset, name)) for name in names],
            )
            for dataset in self.inputs.confounds
            for model in self.study.models_of(dataset)
            if (names := self.study.features_of(dataset, model))
        ]

    def _add_tables(self, script: str, after: list[Step], names: Sequence[str] = (), **args: Any) -> Step:
        names = names or list(DIAGNOSTIC_TABLES[script])
        outputs = [place(name) for place in (self.paths.table, self.paths.typed_table) for name in names]
        return self._add(script, after, outputs, **args)

    def _add(
        self, script: str, after: list[Step], outputs: list[Path], depends: Any = None, **args: Any
    ) -> Step:
        # How fits are packed into jobs changes no result.
        study = self.study.model_copy(update={"fits_per_job": None})
        rows = max((step.rows for step in after), default=0)
        args = {"paths": self.paths, "study": study, **args}
        self.steps[script] = Step(script, args, outputs, after, depends, rows, ordered=True)
        return self.steps[script]
