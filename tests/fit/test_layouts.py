"""Every built-in model against its library, called on the dense fold with the documented settings."""

from functools import cache

import numpy as np
import pytest
from lightgbm import LGBMClassifier, LGBMRegressor
from rdkit import Chem, DataStructs
from rdkit.Chem import rdFingerprintGenerator
from scipy import sparse
from sklearn import dummy, ensemble, linear_model, neighbors, svm, tree
from sklearn.calibration import CalibratedClassifierCV
from sklearn.impute import SimpleImputer
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from xgboost import XGBClassifier, XGBRegressor

from foldflip.config.datasets import Source
from foldflip.data.source import read_source
from foldflip.features.matrix import Matrix
from foldflip.fit.estimators import default_params
from foldflip.fit.layouts import TESTED_PARAMS, lay_out
from foldflip.fit.problem import Problem
from foldflip.fit.train import train_model
from foldflip.splits.draw import Rows

SEED = 3
TEST, TRAIN = np.split(np.random.default_rng(0).permutation(300), [70])
TREE = {"max_depth": 6, "min_samples_leaf": 2, "min_samples_split": 5, "max_features": 0.3}
BOOSTING = {"n_estimators": 30, "max_depth": 3, "learning_rate": 0.2, "reg_lambda": 3}
FEW = {"n_estimators": 15}
# name, parameters for any task, for classification, for regression
CASES = [
    ("random_forest", FEW, {}, {}),
    ("random_forest", FEW | TREE, {"criterion": "entropy"}, {}),
    ("random_forest", FEW, {"class_weight": "balanced_subsample"}, {}),
    ("decision_tree", {}, {}, {}),
    ("decision_tree", TREE, {"criterion": "entropy"}, {}),
    ("decision_tree", {}, {"class_weight": "balanced"}, {}),
    ("xgboost", {"n_estimators": 30}, {}, {}),
    ("xgboost", BOOSTING | {"min_child_weight": 2, "base_score": 0.5}, {}, {}),
    ("xgboost", BOOSTING | {"min_child_weight": 0.2}, {}, {}),
    ("xgboost", BOOSTING, {"scale_pos_weight": 4}, {}),
    ("xgboost", FEW | {"colsample_bytree": 0.5, "subsample": 0.7}, {}, {}),
    ("lightgbm", {}, {}, {}),
    (
        "lightgbm",
        BOOSTING | {"num_leaves": 6, "min_child_samples": 5, "min_child_weight": 0.1},
        {"class_weight": "balanced"},
        {},
    ),
    ("linear", {}, {}, {}),
    ("linear", {}, {"C": 0.1, "class_weight": "balanced"}, {"alpha": 10}),
    ("svm", {}, {}, {}),
    ("svm", {"C": 5, "gamma": 0.01, "kernel": "rbf"}, {"class_weight": "balanced"}, {"epsilon": 0.3}),
    ("svm", {"kernel": "poly"}, {}, {}),
    ("knn", {}, {}, {}),
    ("knn", {"metric": "euclidean", "weights": "distance"}, {}, {}),
    ("baseline", {}, {}, {}),
]


@cache
def series():
    data = read_source(Source(example="chembl2321810")).sample(300, random_state=1)
    generator = rdFingerprintGenerator.GetMorganGenerator(radius=2, fpSize=512)
    mols = [Chem.MolFromSmiles(smiles) for smiles in data.smiles]
    counts = np.array([generator.GetCountFingerprintAsNumPy(mol) for mol in mols], dtype=np.float32)
    return (
        counts,
        data.activity.astype(float).to_numpy(),
        [generator.GetCountFingerprint(mol) for mol in mols],
    )


def problem_of(kind, classes):
    """Ours, and the dense matrix that scikit-learn's own preprocessing makes of the same numbers."""
    counts, activity, _ = series()
    target = (
        np.digitize(activity, np.quantile(activity, np.arange(1, classes) / classes)) if classes else activity
    )
    if kind == "table":
        rng = np.random.default_rng(0)
        numbers = np.where(rng.random((300, 8)) < 0.1, np.nan, counts @ rng.normal(size=(512, 8)))
        category = np.where(np.arange(300) == TEST[0], 9, rng.integers(3, size=300))[:, None]
        matrix = Matrix(np.hstack([category, numbers]), list("cdefghijk"), np.arange(9) == 0)
        filled = SimpleImputer(strategy="median").fit(numbers[TRAIN]).transform(numbers)
        dense = np.hstack(
            [
                filled,
                OneHotEncoder(handle_unknown="ignore").fit(category[TRAIN]).transform(category).toarray(),
            ]
        )
    else:
        dense = counts if kind == "counts" else counts.clip(max=1)
        matrix = Matrix(sparse.csr_matrix(dense), [], np.zeros(512, bool))
    return Problem(target, classes, Rows(None, np.arange(300)), matrix), dense


def directly(name, params, problem, dense):
    classify, fingerprint = problem.class_count > 0, problem.is_fingerprint
    if name in ("linear", "svm", "knn"):
        dense = (
            dense.astype(np.float64) if fingerprint else StandardScaler().fit(dense[TRAIN]).transform(dense)
        )
    seeded = {"random_state": SEED}
    regressor, classifier, settings = {
        "random_forest": (ensemble.RandomForestRegressor, ensemble.RandomForestClassifier, seeded),
        "decision_tree": (tree.DecisionTreeRegressor, tree.DecisionTreeClassifier, seeded),
        "xgboost": (XGBRegressor, XGBClassifier, seeded | {"n_jobs": 1}),
        "lightgbm": (LGBMRegressor, LGBMClassifier, seeded | {"n_jobs": 1, "verbose": -1}),
        "linear": (
            linear_model.Ridge,
            linear_model.LogisticRegression,
            {"max_iter": 10_000, "tol": 1e-10 if fingerprint else 1e-4},
        ),
        "svm": (svm.SVR, svm.SVC, {"gamma": 1 / (dense.shape[1] * dense[TRAIN].var())}),
        "knn": (
            neighbors.KNeighborsRegressor,
            neighbors.KNeighborsClassifier,
            {"metric": "jaccard"} if fingerprint else {},
        ),
        "baseline": (dummy.DummyRegressor, dummy.DummyClassifier, {}),
    }[name]
    if name == "linear" and classify and fingerprint:
        settings["solver"] = "newton-cg"
    model = (classifier if classify else regressor)(**settings | params)
    if name == "knn" and model.metric == "jaccard":
        dense = np.hstack([dense >= level for level in range(1, int(dense.max()) + 1)])
    return predictions(
        calibrated(model) if name == "svm" and classify else model, dense[TRAIN], dense[TEST], problem
    )


def calibrated(model):
    return CalibratedClassifierCV(
        model, cv=StratifiedKFold(3, shuffle=True, random_state=SEED), ensemble=False
    )


def predictions(model, known, new, problem):
    model.fit(known, problem.target[TRAIN])
    return model.predict_proba(new) if problem.class_count else model.predict(new)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["counts", "bits", "table"])
@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize(("name", "params", "for_classes", "for_amounts"), CASES)
def test_predictions_equal_the_plain_dense_call(
    name, params, for_classes, for_amounts, classes, kind, monkeypatch
):
    monkeypatch.setattr("foldflip.fit.layouts.SPARSE_TREE_DENSITY", 1)
    params = params | (for_classes if classes else for_amounts)
    problem, dense = problem_of(kind, classes)
    found = train_model(name, params, problem, TRAIN, SEED, threads=1)(TEST)
    np.testing.assert_allclose(found, directly(name, params, problem, dense), atol=1e-5, rtol=0)


@pytest.mark.parametrize("name", ["random_forest", "decision_tree"])
def test_trees_get_dense_columns_of_a_well_filled_fingerprint(name):
    problem, dense = problem_of("counts", 2)
    assert not sparse.issparse(lay_out(name, {}, problem, TRAIN).train)
    found = train_model(name, {}, problem, TRAIN, SEED, threads=1)(TEST)
    np.testing.assert_allclose(found, directly(name, {}, problem, dense), atol=1e-12)


def test_a_fast_layout_is_offered_only_for_parameters_that_are_tested_here():
    for name, offered in TESTED_PARAMS.items():
        tested = {key for case in CASES if case[0] == name for params in case[1:] for key in params}
        assert offered <= tested | default_params(name, classify=True, is_fingerprint=True).keys()
    problem, _ = problem_of("counts", 2)
    assert sparse.issparse(lay_out("xgboost", {"max_depth": 3}, problem, TRAIN).train)
    assert not sparse.issparse(lay_out("xgboost", {"colsample_bytree": 0.5}, problem, TRAIN).train)


@pytest.mark.parametrize("classes", [0, 2])
def test_the_tanimoto_kernel_is_rdkits(classes):
    problem, _ = problem_of("counts", classes)
    fingerprints = series()[2]
    kernel = np.array([DataStructs.BulkTanimotoSimilarity(one, fingerprints) for one in fingerprints])[
        :, TRAIN
    ]
    model = calibrated(svm.SVC(kernel="precomputed")) if classes else svm.SVR(kernel="precomputed")
    found = train_model("svm", {"kernel": "tanimoto"}, problem, TRAIN, SEED, threads=1)(TEST)
    np.testing.assert_allclose(found, predictions(model, kernel[TRAIN], kernel[TEST], problem), atol=1e-9)


@pytest.mark.parametrize("name", ["xgboost", "svm"])
def test_counts_past_255_do_not_wrap(name):
    problem, dense = problem_of("counts", 0)
    dense = dense * 60
    problem = Problem(
        problem.target, 0, problem.rows, problem.features._replace(values=sparse.csr_matrix(dense))
    )
    found = train_model(name, {}, problem, TRAIN, SEED, threads=1)(TEST)
    np.testing.assert_allclose(found, directly(name, {}, problem, dense), atol=1e-5)


def test_probabilities_map_back_when_training_lacks_a_class():
    problem, _ = problem_of("bits", 3)
    found = train_model("xgboost", FEW, problem, TRAIN[problem.target[TRAIN] != 1], SEED, threads=1)(TEST)
    assert (found[:, 1] == 0).all()
    assert found[problem.target[TEST] == 2, 2].mean() > 0.6 > 0.4 > found[problem.target[TEST] == 0, 2].mean()
