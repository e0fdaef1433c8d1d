import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

from foldflip.features.matrix import Matrix
from foldflip.fit.prepare import prepared
from foldflip.fit.problem import Problem


def test_removal_equals_a_regression_per_column_fitted_on_training_rows():
    rng = np.random.default_rng(0)
    age, site = rng.normal(50, 10, 80), rng.integers(3, size=80)
    features = rng.normal(size=(80, 4)) + age[:, None] / 10 + site[:, None]
    confounds = Matrix(np.column_stack([age, site]), ["age", "site"], np.array([False, True]))
    problem = Problem(age, 0, None, Matrix(features, list("abcd"), np.zeros(4, bool)), confounds)
    train, test = np.arange(60), np.arange(60, 80)
    scaled, design = (
        StandardScaler().fit(features[train]).transform(features),
        np.column_stack([age, site == 1, site == 2]),
    )
    expected = [
        z[test] - LinearRegression().fit(design[train], z[train]).predict(design[test]) for z in scaled.T
    ]
    np.testing.assert_allclose(prepared(problem, train)(test), np.transpose(expected), atol=1e-10)


def test_removal_leaves_no_trace_of_the_confound_in_a_constant_feature():
    age = np.random.default_rng(0).normal(size=(70, 1))
    constant, confound = (Matrix(values, ["x"], np.zeros(1, bool)) for values in (np.full((70, 1), 0.1), age))
    rows = np.arange(70)
    assert not prepared(Problem(age, 0, None, constant, confound), rows, scale=True)(rows).any()
