"""The scores of one dataset, split and metric, side by side. Every statistic starts from here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any, Self

import numpy as np
import pandas as pd

from foldflip.paths import FOLDS
from foldflip.stats.scores import direction
from foldflip.stats.tables import Row


@dataclass(frozen=True)
class Comparison:
    dataset: str
    split: str
    metric: str
    sign: int
    """1 if a higher score is better, else -1."""
    schemes: Mapping[str, pd.DataFrame]
    """Per scheme, a row for each seed and fold, and a column for each model that has the scheme."""
    ratios: Mapping[str, float] = field(default_factory=dict)
    """n_test / n_train, for the models that state it."""
    primary: bool = True
    units: float = np.inf
    """How many rows or groups a bootstrap resampled."""

    @property
    def key(self) -> Row:
        return {"dataset": self.dataset, "split": self.split, "metric": self.metric}

    @property
    def folds(self) -> pd.DataFrame:
        return self.schemes[FOLDS]

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(combinations(self.folds.columns, 2))

    def pair_key(self, a: str, b: str) -> Row:
        return self.key | {"model_a": a, "model_b": b}

    def without(self, models: list[str]) -> Self:
        kept = {name: scores.drop(columns=models, errors="ignore") for name, scores in self.schemes.items()}
        return replace(self, schemes=kept)

    def has(self, scheme: str, *models: str) -> bool:
        return scheme in self.schemes and all(model in self.schemes[scheme] for model in models)

    def differences(self, a: str, b: str, scheme: str = FOLDS) -> pd.Series:
        """A minus B, wherever both are defined. No third model has a say in that."""
        scores = self.schemes[scheme]
        gaps = pd.Series(scores[a].to_numpy() - scores[b].to_numpy(), scores.index)
        return gaps.dropna() if gaps.hasnans else gaps

    def leader(self, a: str, b: str, difference: float) -> str | None:
        """The model that a difference, A minus B, favours."""
        lead = self.sign * difference
        return a if lead > 0 else b if lead < 0 else None

    @cached_property
    def complete(self) -> pd.DataFrame:
        """The folds and models with no undefined score, for what ranks all models at once.

        Rather than cost the others half of their folds, the model with most gaps is left out.
        """
        scores = self.folds.dropna(how="all").dropna(how="all", axis="columns")
        while 2 * len(scores.dropna()) <= len(scores) and not scores.empty:
            gaps = scores.isna().sum().sort_index()  # By name, so that the models' order decides nothing.
            scores = scores.drop(columns=gaps.idxmax()).dropna(how="all")
        return scores.dropna()

    @cached_property
    def ranks(self) -> pd.DataFrame:
        """The ranks within each complete fold. Rank 1 is the best."""
        return self.denoise(self.complete).rank(axis="columns", ascending=self.sign < 0)

    @cached_property
    def mean_ranks(self) -> pd.Series:
        return self.ranks.mean()

    @cached_property
    def pooled(self) -> pd.Series:
        return self.schemes["pooled"].mean() if "pooled" in self.schemes else pd.Series(dtype=float)

    @cached_property
    def overall(self) -> pd.Series:
        """Each model's one score. It is the pooled one where the verdict uses that, so that the two agree."""
        return self.pooled.dropna() if self.has("pooled", *self.folds) else self.complete.mean()

    def denoise(self, values: Any) -> Any:
        """Round away floating-point error, which would otherwise break ties. Adding 0 turns -0 into 0."""
        return np.round(values, self._decimals) + 0.0

    @property
    def noise(self) -> float:
        """The most that `denoise` rounds to 0."""
        return 0.5 * 10.0**-self._decimals

    @cached_property
    def _decimals(self) -> int:
        sizes = np.abs(self.folds.to_numpy())
        sizes = sizes[sizes > 0]
        return 12 - int(np.ceil(np.log10(np.median(sizes)))) if sizes.size else 12

    def ratio(self, *models: str) -> tuple[float, bool]:
        """n_test / n_train (the largest is the cautious one), and whether it had to be inferred."""
        if stated := [self.ratios[model] for model in models if model in self.ratios]:
            return max(stated), False
        k = self._folds_per_seed
        return (1 / (k - 1), True) if k > 1 else (np.nan, False)

    @cached_property
    def _folds_per_seed(self) -> int:
        return self.folds.groupby(level="seed").size().min()


def comparisons(
    scores: pd.DataFrame, higher_is_better: Mapping[str, bool] | None = None
) -> Iterator[Comparison]:
    """Normalised scores, cut up in order of first appearance."""
    for dataset, of_dataset in scores.groupby("dataset", sort=False):
        for split, of_split in of_dataset.groupby("split", sort=False):
            models = of_split.model.unique()
            for position, (metric, rows) in enumerate(of_split.groupby("metric", sort=False)):
                schemes = {name: _side_by_side(part, models) for name, part in rows.groupby("scheme")}
                sign = direction(metric, higher_is_better)
                units = rows.n_test[rows.scheme == "bootstrap"].dropna().to_numpy().min(initial=np.inf)
                yield Comparison(dataset, split, metric, sign, schemes, _ratios(rows), position == 0, units)


def _side_by_side(rows: pd.DataFrame, models: list[str]) -> pd.DataFrame:
    wide = rows.pivot(index=["seed", "fold"], columns="model", values="value").sort_index()
    return wide[[model for model in models if model in wide]]


def _ratios(rows: pd.DataFrame) -> dict[str, float]:
    sized = rows[rows.scheme == FOLDS].dropna(subset=["n_train", "n_test"])
    totals = sized.groupby("model")[["n_train", "n_test"]].sum()
    return (totals.n_test / totals.n_train).to_dict()
