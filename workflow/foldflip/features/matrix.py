"""A matrix of features, and its cache file."""

import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from foldflip import store


class Matrix(NamedTuple):
    values: sparse.csr_matrix | np.ndarray
    """Sparse float32 for fingerprints. Otherwise dense float64, with NaN for gaps."""
    names: list[str]
    categorical: np.ndarray
    """Per column, whether it holds the integer codes of categories."""


def save_matrix(path: Path, matrix: Matrix) -> None:
    values = matrix.values
    parts: dict[str, Any] = {"dense": values}
    if isinstance(values, sparse.csr_matrix):
        parts = {"data": values.data, "indices": values.indices, "indptr": values.indptr}
    with store.atomic(path) as partial, partial.open("wb") as file:
        np.savez(file, format=store.FORMAT, names=matrix.names, categorical=matrix.categorical, **parts)


def load_matrix(path: Path) -> Matrix:
    # The archive's checksums are verified as each array is read.
    with path.open("rb") as file:
        try:
            saved = np.load(file)
            if saved["format"] == store.FORMAT:
                names = saved["names"].tolist()
                if "dense" in saved:
                    return Matrix(saved["dense"], names, saved["categorical"])
                parts = saved["data"], saved["indices"], saved["indptr"]
                return Matrix(
                    sparse.csr_matrix(parts, (len(parts[2]) - 1, len(names))), names, saved["categorical"]
                )
        except (zipfile.BadZipFile, EOFError, LookupError, OSError, RuntimeError, SyntaxError, ValueError):
            pass
    raise store.damaged(path)


def join(matrices: Sequence[Matrix]) -> Matrix:
    """Side by side. The result is sparse only if every part is."""
    if len(matrices) == 1:
        return matrices[0]
    parts = [matrix.values for matrix in matrices]
    if all(map(sparse.issparse, parts)):
        values = sparse.hstack(parts, format="csr")
        values.sort_indices()
    else:
        values = np.hstack([p if isinstance(p, np.ndarray) else p.toarray() for p in parts], dtype=np.float64)
    names = [name for matrix in matrices for name in matrix.names]
    return Matrix(values, names, np.concatenate([matrix.categorical for matrix in matrices]))
