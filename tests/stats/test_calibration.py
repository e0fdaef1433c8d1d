"""The benchmark's shortcuts against scikit-learn, and the benchmark itself on a few datasets."""

import importlib

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_absolute_error, roc_auc_score
from sklearn.neighbors import KNeighborsRegressor

from foldflip.config.splits import Partition
from foldflip.splits.draw import Rows, draw_folds
from foldflip.stats.evidence import CORRECTED_T_FALSE_ALARMS
from harness import ROOT


@pytest.fixture
def simulation(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module("simulation")


@pytest.mark.parametrize(
    ("learner", "oracle", "features"),
    [("ridge", Ridge(), 10), ("ridge", Ridge(), 80), ("neighbours", KNeighborsRegressor(), 10)],
)
def test_fold_scores_are_scikit_learns(simulation, learner, oracle, features):
    x, y = np.random.default_rng(0).normal(size=(53, features)), np.arange(53) % 2
    drawn = draw_folds(Partition(), Rows(y, np.arange(53)), 0)
    folds = simulation.Folds.of(drawn, 53)
    predicted = getattr(simulation, learner)(x, y, folds)
    expected = [(y[test], oracle.fit(x[train], y[train]).predict(x[test])) for train, test in drawn]
    assert simulation.roc_auc(y, predicted, folds) == approx([roc_auc_score(*fold) for fold in expected])
    assert simulation.mae(y, predicted, folds) == approx([mean_absolute_error(*fold) for fold in expected])


def test_the_verdict_resists_what_fools_the_paired_t(simulation, monkeypatch):
    monkeypatch.setattr(simulation, "SEED_POOL", 20)
    calibration = importlib.import_module("calibration")
    named = [calibration.winners(study, True) for study in simulation.simulate(calibration.SCENARIOS[1], 30)]
    assert sum(row["verdict"] for row in named) <= 3
    assert sum(row["paired t"] for row in named) >= 15


def test_the_quoted_false_alarm_range_is_that_of_the_published_table():
    lines = (ROOT / "docs/statistics.md").read_text(encoding="utf-8").splitlines()
    cells = [line.split(" | ") for line in lines if line.startswith("| equal") and "**" in line]
    rates = [float(row[4].rstrip("%")) / 100 for row in cells]
    assert (min(rates), max(rates)) == approx(CORRECTED_T_FALSE_ALARMS)
