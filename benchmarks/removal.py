"""Confound removal from one fold's 2,048 columns, beside a regression per column.

uv run python benchmarks/removal.py
"""

import numpy as np
import plain
from scipy import sparse
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler
from timing import adme_config, scratch, show, show_header, timed

from foldflip.features.matrix import Matrix
from foldflip.fit.prepare import prepared
from foldflip.fit.problem import Problem
from foldflip.splits.draw import Rows


def main() -> None:
    with scratch():
        mols, values = plain.measured(adme_config()["datasets"]["hlm"]["target"])
    x, y = plain.morgan(mols), (values > np.median(values)).astype(int)
    weight, (train, test) = x.sum(axis=1, keepdims=True).astype(float), plain.folds(y, range(1))[0]

    features = Matrix(sparse.csr_matrix(x), [], np.zeros(x.shape[1], dtype=bool))
    problem = Problem(y, 2, Rows(y, y), features, Matrix(weight, [], np.zeros(1, dtype=bool)))
    rows = np.append(train, test)

    def per_column() -> np.ndarray:
        z = StandardScaler().fit(x[train]).transform(x)
        return np.transpose(
            [c[rows] - LinearRegression().fit(weight[train], c[train]).predict(weight[rows]) for c in z.T]
        )

    (ours, found), (theirs, expected) = timed(lambda: prepared(problem, train)(rows)), timed(per_column)
    varies = x[train].any(axis=0)
    np.testing.assert_allclose(found[:, varies], expected[:, varies], atol=1e-3)
    show_header("foldflip (s)", "Plain way (s)", "Ratio")
    show(f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.0f}x")


if __name__ == "__main__":
    main()
