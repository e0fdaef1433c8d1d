"""Kernels and distances on fingerprints, cut from inner products that a job computes once."""

from typing import Any

import numpy as np
from scipy import sparse

from foldflip.errors import FoldflipError
from foldflip.fit.prepare import View
from foldflip.fit.problem import Problem
from foldflip.splits.similarity import tanimoto, tanimoto_from_overlap

GRAM_ROWS = 10_000  # 0.4 GB of inner products, and 0.5 GB for a fold's kernel


def rbf_width(gamma: Any, values: sparse.csr_matrix | np.ndarray) -> float:
    """The number that scikit-learn takes `gamma` for, on these training rows."""
    if gamma == "auto":
        return 1 / values.shape[1]
    if gamma != "scale":
        return gamma
    values = values.astype(np.float64, copy=False)
    variance = values.var() if isinstance(values, np.ndarray) else values.power(2).mean() - values.mean() ** 2
    return 1 / (values.shape[1] * variance) if variance else 1


def rbf_kernel(problem: Problem, train: np.ndarray, gamma: float | str) -> View:
    width = rbf_width(gamma, problem.features.values[train])
    norms = problem.products.diagonal().astype(np.float64)

    def kernel(rows: np.ndarray) -> np.ndarray:
        squared_distance = np.add.outer(norms[rows], norms[train]) - 2 * _cut(problem.products, rows, train)
        return np.exp(-width * squared_distance)

    return kernel


def tanimoto_kernel(problem: Problem, train: np.ndarray) -> View:
    if len(problem.target) > GRAM_ROWS:
        raise FoldflipError(
            f"the Tanimoto kernel takes up to {GRAM_ROWS:,} rows, not {len(problem.target):,}."
        )
    sizes = problem.overlaps.diagonal()
    return lambda rows: tanimoto_from_overlap(_cut(problem.overlaps, rows, train), sizes[rows], sizes[train])


def tanimoto_distance(problem: Problem, train: np.ndarray) -> tuple[sparse.csr_matrix, View]:
    """Neighbours never consult the distances among training rows, so a placeholder stands for them."""
    known = problem.unary[train]
    return sparse.identity(len(train), format="csr"), lambda rows: 1 - tanimoto(problem.unary[rows], known)


def _cut(matrix: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return matrix[rows].take(columns, axis=1)
