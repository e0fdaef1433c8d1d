"""A study's published tables, cut up by dataset and split."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from foldflip.config.study import Study
from foldflip.paths import Paths
from foldflip.stats.names import ALL_DATASETS
from foldflip.stats.scores import direction
from foldflip.tables import fetch


def where(table: pd.DataFrame, **labels: object) -> pd.DataFrame:
    """The rows with these labels."""
    for column, label in labels.items():
        table = table[table[column] == label]
    return table


def distinct(column: pd.Series) -> list[str]:
    return list(column.dropna().unique())


def involving(pairs: pd.DataFrame, models: list[str]) -> pd.Series:
    return pairs["model_a"].isin(models) | pairs["model_b"].isin(models)


def rivals_of(pairs: pd.DataFrame, model: str) -> pd.Series:
    """The other member of each of this model's pairs."""
    return pairs["model_a"].where(pairs["model_a"] != model, pairs["model_b"])


class Results:
    """Names and their order come from the tables, since imports bring some that the config lacks."""

    def __init__(self, paths: Paths, study: Study):
        self.paths, self.study, self.baselines = paths, study, study.baselines
        self._tables: dict[str, pd.DataFrame] = {}
        self._parts: dict[str, dict[tuple[str, str], pd.DataFrame]] = {}

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self._tables:
            self._tables[name] = fetch(self.paths, name)
        return self._tables[name]

    def part(self, name: str, dataset: str, split: str) -> pd.DataFrame:
        if name not in self._parts:
            self._parts[name] = dict(list(self[name].groupby(["dataset", "split"])))
        return self._parts[name].get((dataset, split), self[name].iloc[:0])

    @cached_property
    def datasets(self) -> list[str]:
        return distinct(self["scores"]["dataset"])

    @cached_property
    def places(self) -> list["Place"]:
        return self._places_in(self["scores"])

    @cached_property
    def across(self) -> list["Place"]:
        """For each split that has tests across datasets."""
        return self._places_in(where(self["omnibus"], dataset=ALL_DATASETS))

    def _places_in(self, table: pd.DataFrame) -> list["Place"]:
        return [Place(self, *names) for names in table[["dataset", "split"]].drop_duplicates().to_numpy()]


@dataclass
class Place:
    """One dataset under one split."""

    results: Results
    dataset: str
    split: str

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.results.part(name, self.dataset, self.split)

    @property
    def is_across(self) -> bool:
        return self.dataset == ALL_DATASETS

    @property
    def title(self) -> str:
        return f"{'Across datasets' if self.is_across else self.dataset} · {self.split}"

    @cached_property
    def primary(self) -> str:
        return self["scores"]["metric"].iloc[0]

    @cached_property
    def leaking(self) -> list[str]:
        return distinct(where(self["leakage"], leak=True)["model"])

    def without(self, name: str, models: list[str]) -> pd.DataFrame:
        """A table with no row that concerns these models."""
        table = self[name]
        return table[~(table["model"].isin(models) if "model" in table else involving(table, models))]

    def sign(self, metric: str) -> int:
        return direction(metric, self.results.study.higher_is_better)

    def standings(self, metric: str) -> pd.DataFrame:
        """The summary, best first. Its `score` is the one that the verdicts go by."""
        summary = where(self["summary"], metric=metric)
        summary = summary.assign(score=summary["pooled" if self.is_pooled(metric) else "mean"])
        ascending = [False, self.sign(metric) < 0]
        return summary.sort_values(["best", "score"], ascending=ascending, kind="stable")

    def is_pooled(self, metric: str) -> bool:
        return bool(where(self["summary"], metric=metric)["pooled"].notna().all())
