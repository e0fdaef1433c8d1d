"""Run a dataset through the data stage as the workflow does."""

from functools import cached_property

from foldflip import store
from foldflip.config.datasets import Dataset, Labels, Source
from foldflip.config.features import Featurizer
from foldflip.data.check import check_dataset
from foldflip.data.rows import settle_rows
from foldflip.data.source import prepare_source, read_source
from foldflip.features.choice import column_featurizer, reserved_columns
from foldflip.features.columns import featurize_columns
from foldflip.features.confounds import featurize_confounds
from foldflip.features.matrix import load_matrix
from foldflip.features.structures import featurize_structures


class Stages:
    def __init__(self, folder, text=None, threads=1, **settings):
        folder.mkdir(exist_ok=True)
        if text is not None:
            settings["path"] = folder / "data.csv"
            settings["path"].write_text(text, encoding="utf-8")
        self.folder, self.threads = folder, threads
        self.dataset = Dataset(**{"target": "y", "task": "regression"} | settings)

    def check(self):
        featurizers = [Featurizer(kind="columns" if self.dataset.columns else "morgan")]
        return check_dataset("d", self.dataset, read_source(self.dataset), featurizers).warnings

    @cached_property
    def cached(self):
        paths = self.folder / "table.parquet", self.folder / "molecules.parquet"
        prepare_source(Source.part_of(self.dataset), *paths, self.threads)
        return paths

    @property
    def molecules(self):
        return store.load(self.cached[1]).table

    def settle(self, **changes):
        labels = Labels(**Labels.part_of(self.dataset).model_dump() | changes)
        settle_rows(labels, *self.cached, self.folder / "rows.parquet")
        rows, notes = store.load(self.folder / "rows.parquet")
        return rows, notes["classes"], " ".join(notes["findings"])

    def features(self, kind, **settings):
        featurizer, path = Featurizer(kind=kind, **settings), self.folder / "matrix.npz"
        if kind == "columns":
            chosen = column_featurizer(self.dataset, featurizer)
            featurize_columns(chosen, reserved_columns(self.dataset), *self.cached, path)
        else:
            featurize_structures(featurizer, self.cached[1], path, self.threads)
        return load_matrix(path)

    def confounds(self):
        path = self.folder / "confounds.npz"
        featurize_confounds(self.dataset.confounds, self.dataset.categorical, *self.cached, path)
        return load_matrix(path)


def csv_of(**columns):
    rows = zip(*columns.values(), strict=True)
    return "\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)]) + "\n"


def reasons(rows):
    return rows.reason[rows.status == "dropped"].value_counts().to_dict()
