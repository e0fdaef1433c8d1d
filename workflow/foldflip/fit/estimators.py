"""The built-in estimators and their settings. Libraries are imported on use, to keep jobs quick to start."""

from importlib import import_module
from typing import Any, NamedTuple


class Recipe(NamedTuple):
    classifier: str
    regressor: str
    scale: bool = False


RECIPES = {
    "random_forest": Recipe(
        "sklearn.ensemble.RandomForestClassifier", "sklearn.ensemble.RandomForestRegressor"
    ),
    "xgboost": Recipe("xgboost.XGBClassifier", "xgboost.XGBRegressor"),
    "lightgbm": Recipe("lightgbm.LGBMClassifier", "lightgbm.LGBMRegressor"),
    "linear": Recipe("sklearn.linear_model.LogisticRegression", "sklearn.linear_model.Ridge", scale=True),
    "svm": Recipe("sklearn.svm.SVC", "sklearn.svm.SVR", scale=True),
    "knn": Recipe(
        "sklearn.neighbors.KNeighborsClassifier", "sklearn.neighbors.KNeighborsRegressor", scale=True
    ),
    "decision_tree": Recipe("sklearn.tree.DecisionTreeClassifier", "sklearn.tree.DecisionTreeRegressor"),
    "baseline": Recipe("sklearn.dummy.DummyClassifier", "sklearn.dummy.DummyRegressor"),
}


def default_params(name: str, classify: bool, is_fingerprint: bool) -> dict[str, Any]:
    """Where foldflip departs from the library's own defaults."""
    match name:
        case "lightgbm":
            return {"verbose": -1, "deterministic": True, "force_row_wise": True}
        case "linear" if is_fingerprint:
            # Converged this far, the solution no longer depends on the layout of the matrix.
            return {"max_iter": 10_000, "tol": 1e-10, "solver": "newton-cg" if classify else "auto"}
        case "linear":
            return {"max_iter": 10_000}
        case "knn" if is_fingerprint:
            return {"metric": "tanimoto"}
    return {}


def constructor(name: str, classify: bool) -> Any:
    path = (RECIPES[name].classifier if classify else RECIPES[name].regressor) if name in RECIPES else name
    module, _, attribute = path.rpartition(".")
    return getattr(import_module(module), attribute)


def build(name: str, classify: bool, params: dict[str, Any], seed: int, threads: int) -> Any:
    nested = {key: value for key, value in params.items() if "__" in key}
    estimator = constructor(name, classify)(**{key: params[key] for key in params.keys() - nested.keys()})
    estimator.set_params(**nested)
    current = estimator.get_params()
    settings = {key: seed for key, value in current.items() if key.endswith("random_state") and value is None}
    for key in current:
        step, _, own_key = key.rpartition("__")
        is_deprecated = type(current.get(step, estimator)).__name__ == "LogisticRegression"
        if own_key == "n_jobs" and not is_deprecated:
            settings[key] = threads
    return estimator.set_params(**settings)
