"""Where each file of a study lives. Names may be Snakemake wildcards, such as "{dataset}"."""

import re
from dataclasses import dataclass
from pathlib import Path

# Each scheme is one way to say "train on these rows, predict those".
FOLDS, HALVES, BAGS = "folds", "halves", "bags"
ARMS = ("raw", "raw_shuffled", "removed_shuffled", "confounds_only")
ARMS_WITHOUT_REMOVAL = set(ARMS) - {"removed_shuffled"}


@dataclass(frozen=True)
class Paths:
    root: Path

    def table_of(self, source: str) -> Path:
        return self.root / "sources" / source / "table.parquet"

    def molecules(self, source: str) -> Path:
        return self.root / "sources" / source / "molecules.parquet"

    def rows(self, dataset: str) -> Path:
        return self.root / "rows" / f"{dataset}.parquet"

    def features(self, owner: str, featurizer: str) -> Path:
        return self.root / "features" / owner / f"{featurizer}.npz"

    def confounds(self, dataset: str) -> Path:
        return self.root / "confounds" / f"{dataset}.npz"

    def groups(self, dataset: str, split: str) -> Path:
        return self.root / "splits" / dataset / f"{split}.parquet"

    def fits(self, scheme: str, dataset: str, split: str, model: str) -> Path:
        return self.root / scheme / dataset / split / model

    def scores(self, scheme: str, dataset: str, split: str) -> Path:
        return self.root / "scores" / dataset / split / f"{scheme}.parquet"

    def predictions(self, scheme: str, dataset: str, split: str) -> Path:
        return self.root / "predictions" / dataset / split / f"{scheme}.parquet"

    @property
    def imported_scores(self) -> Path:
        return self.root / "imports" / "scores.parquet"

    @property
    def imported_predictions(self) -> Path:
        return self.root / "imports" / "predictions.parquet"

    def export(self, dataset: str, split: str) -> Path:
        return self.root / "exports" / dataset / f"{split}.csv"

    def table(self, name: str) -> Path:
        return self.root / "tables" / f"{name}.csv"

    def typed_table(self, name: str) -> Path:
        """The twin of a CSV table that later stages read, since CSV cannot tell "007" from 7."""
        return self.root / "tables" / ".typed" / f"{name}.parquet"

    @property
    def stamps(self) -> Path:
        return self.root / ".stamps"

    @property
    def figures(self) -> Path:
        return self.root / "figures"

    @property
    def report(self) -> Path:
        return self.root / "report.html"

    @property
    def summary(self) -> Path:
        return self.root / "summary.txt"

    def log(self, *parts: str) -> str:
        return f"{self.root.joinpath('logs', *parts)}.log"


def fold_file(folder: Path, seed: int | str, fold: int | str) -> str:
    return f"{folder}/seed{seed}/fold{fold}.parquet"


def seed_and_fold(file: Path) -> tuple[int, int]:
    seed, fold = re.findall(r"\d+", f"{file.parent.name}/{file.stem}")
    return int(seed), int(fold)
