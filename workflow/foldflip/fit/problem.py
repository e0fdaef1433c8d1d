"""One dataset as a model sees it, with the views of it that every fold of a job shares."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import sparse

from foldflip.features.matrix import Matrix, join, load_matrix
from foldflip.paths import ARMS_WITHOUT_REMOVAL
from foldflip.splits.draw import Rows
from foldflip.splits.schemes import Grouping

if TYPE_CHECKING:
    from foldflip.fit.graphs import Graphs


class Indicators(NamedTuple):
    """Counts as bits: one column for `count >= v`, for each value v that a feature takes."""

    bits: sparse.csr_matrix
    feature: np.ndarray


@dataclass(frozen=True)
class Problem:
    target: np.ndarray
    class_count: int  # 0 in regression
    rows: Rows
    features: Matrix
    confounds: Matrix | None = None
    graphs: "Graphs | None" = None

    @property
    def is_fingerprint(self) -> bool:
        return sparse.issparse(self.features.values) and self.confounds is None

    def arm(self, scheme: str, seed: int) -> "Problem":
        """The arms of the leakage check differ only in the features that the model is given."""
        problem = self.shuffled(seed) if scheme.endswith("shuffled") else self
        if scheme == "confounds_only":
            assert self.confounds is not None
            return replace(self, features=self.confounds, confounds=None)
        return replace(problem, confounds=None) if scheme in ARMS_WITHOUT_REMOVAL else problem

    def shuffled(self, seed: int) -> "Problem":
        """Whole rows of features, parted from their target and confounds."""
        order = np.random.default_rng([seed, 1]).permutation(len(self.target))
        return replace(self, features=self.features._replace(values=self.features.values[order]))

    @cached_property
    def indicators(self) -> Indicators:
        return _indicators(self.features.values, np.unique(self.features.values.data))

    @cached_property
    def unary(self) -> sparse.csr_matrix:
        """A bit per unit of count, on which Tanimoto is RDKit's for counts: minima over maxima."""
        return _indicators(self.features.values, np.arange(1, self.features.values.max() + 1)).bits

    @cached_property
    def products(self) -> np.ndarray:
        return _gram(self.features.values)

    @cached_property
    def overlaps(self) -> np.ndarray:
        return _gram(self.unary)


def load_problem(grouping: Grouping, features: list[Path], confounds: Path | None) -> Problem:
    def matrix_of(files: list[Path]) -> Matrix:
        if not files:
            return Matrix(np.zeros((len(grouping.row), 1)), ["nothing"], np.zeros(1, dtype=bool))
        matrix = join([load_matrix(file) for file in files])
        return matrix._replace(values=matrix.values[grouping.row])

    removed = matrix_of([confounds]) if confounds else None
    return Problem(grouping.target, len(grouping.classes), grouping.rows, matrix_of(features), removed)


def _indicators(counts: sparse.csr_matrix, levels: np.ndarray) -> Indicators:
    cells = counts.tocoo()
    reached = np.searchsorted(levels, cells.data, side="right")
    level = np.arange(reached.sum()) - np.repeat(reached.cumsum() - reached, reached)
    width = max(len(levels), 1)
    key, column = np.unique(
        np.repeat(cells.col.astype(np.int64), reached) * width + level, return_inverse=True
    )
    ones = np.ones(len(column), dtype=np.float32)
    bits = sparse.csr_matrix((ones, (np.repeat(cells.row, reached), column)), (counts.shape[0], len(key)))
    return Indicators(bits, key // width)


def _gram(values: sparse.csr_matrix) -> np.ndarray:
    # Sums of whole numbers are exact in float32 below 2**24.
    exact = np.float32 if values.power(2).sum(axis=1).max() < 2**24 else np.float64
    return values.astype(exact) @ values.T.astype(exact).toarray()
