"""The same numbers, laid out so that a library reaches the same predictions sooner.

A layout is taken only for parameters that tests/fit/test_layouts.py holds to the plain dense call.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from foldflip.fit.estimators import RECIPES, default_params
from foldflip.fit.kernels import GRAM_ROWS, rbf_kernel, rbf_width, tanimoto_distance, tanimoto_kernel
from foldflip.fit.prepare import View, prepared
from foldflip.fit.problem import Problem

_TREE = {"max_depth", "min_samples_leaf", "min_samples_split", "max_features", "criterion"}
_BOOSTING = {"n_estimators", "max_depth", "learning_rate", "reg_lambda", "min_child_weight"}
TESTED_PARAMS = {
    "random_forest": _TREE | {"n_estimators"},
    "decision_tree": _TREE,
    "xgboost": _BOOSTING | {"base_score", "scale_pos_weight"},
    "lightgbm": _BOOSTING
    | {"num_leaves", "min_child_samples", "class_weight", "verbose", "deterministic", "force_row_wise"},
    "linear": {"C", "alpha", "class_weight", "max_iter", "tol", "solver"},
    "svm": {"C", "gamma", "epsilon", "class_weight", "kernel"},
}
XGBOOST_BINS = 256
SPARSE_TREE_DENSITY = 0.04  # Past this share of filled cells, trees grow faster on dense columns.


class Layout(NamedTuple):
    train: Any
    view: View
    params: dict[str, Any]


def is_tested(name: str, params: dict[str, Any]) -> bool:
    return name in TESTED_PARAMS and params.keys() <= TESTED_PARAMS[name] | {"random_state", "n_jobs"}


def lay_out(name: str, params: dict[str, Any], problem: Problem, train: np.ndarray) -> Layout:
    if name == "knn" and params.get("metric") == "tanimoto":
        return Layout(*tanimoto_distance(problem, train), params | {"metric": "precomputed"})
    if name == "svm" and params.get("kernel") == "tanimoto":
        return _of(tanimoto_kernel(problem, train), train, params | {"kernel": "precomputed"})
    if (
        problem.is_fingerprint
        and is_tested(name, params)
        and (layout := _sparse(name, params, problem, train))
    ):
        return layout

    view = prepared(problem, train, scale=name in RECIPES and RECIPES[name].scale)
    if name == "linear":
        return _of(lambda rows: view(rows).astype(np.float64), train, params)
    dense = _of(view, train, params)
    if name in ("random_forest", "decision_tree"):
        # A tree scans one feature at a time.
        return dense._replace(train=np.asfortranarray(dense.train, dtype=np.float32))
    if name == "svm":
        # Fixed here, so that the folds that calibrate probabilities use the same kernel.
        return dense._replace(params=params | {"gamma": rbf_width(params.get("gamma", "scale"), dense.train)})
    return dense


def _sparse(name: str, params: dict[str, Any], problem: Problem, train: np.ndarray) -> Layout | None:
    values: sparse.csr_matrix = problem.features.values
    density = values.nnz / np.prod(values.shape)
    match name:
        # Sparse regression trees break ties differently.
        case "random_forest" | "decision_tree" if problem.class_count and density < SPARSE_TREE_DENSITY:
            return _of(lambda rows: values[rows], train, params)
        case "lightgbm":
            return _of(lambda rows: values[rows], train, params)
        case "linear" if default_params(name, problem.class_count > 0, True).items() <= params.items():
            return _of(lambda rows: values[rows].astype(np.float64), train, params)
        case "xgboost" if values.max() < XGBOOST_BINS - 1:
            return _xgboost(params, problem, train)
        case "svm" if params.get("kernel", "rbf") == "rbf" and values.shape[0] <= GRAM_ROWS:
            kernel = rbf_kernel(problem, train, params.get("gamma", "scale"))
            return _of(kernel, train, params | {"kernel": "precomputed"})
    return None


def _xgboost(params: dict[str, Any], problem: Problem, train: np.ndarray) -> Layout | None:
    """XGBoost reads a sparse zero as missing. Indicators offer it the dense splits again."""
    bits, feature = problem.indicators
    set_in = bits[train].getnnz(axis=0)
    next_set_in = np.append(np.where(feature[1:] == feature[:-1], set_in[1:], 0), 0)
    keep = set_in > next_set_in  # the values that occur in training
    if (
        problem.class_count == 2
        and "scale_pos_weight" not in params
        and params.get("min_child_weight", 1) >= 1
    ):
        keep &= set_in >= 4  # a row weighs at most 1/4 under logistic loss, so fewer cannot make a leaf
    if not keep.any():
        return None
    kept = bits[:, keep]
    return _of(lambda rows: kept[rows], train, params)


def _of(view: View, train: np.ndarray, params: dict[str, Any]) -> Layout:
    return Layout(view(train), view, params)
