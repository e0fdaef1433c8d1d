import subprocess
import sys

import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from foldflip.stats.analysis import analyse
from foldflip.stats.flips import wilson
from stats.builders import long, only


def leads(*by_seed, **labels):
    return long(
        {"a": [[0.3 + lead, 0.5 + lead] for lead in by_seed], "b": [[0.7, 0.1]] * len(by_seed)}, **labels
    )


@pytest.mark.parametrize(
    ("by_seed", "wins", "rate"),
    [
        ((0.1, 0.1, 0.1, -0.1, 0), (3, 1, 1), 1 / 5),
        ((0.01, 0.01, 0.01, -0.2), (3, 1, 0), 3 / 4),  # The leader is the one with the better mean.
        ((0.1, 0.1, -0.2), (2, 1, 0), 1 / 3),  # With equal means, the fewer wins.
        ((0, 0), (0, 0, 2), 0),
    ],
)
def test_counts_the_seeds_won_by_the_worse_model(by_seed, wins, rate):
    (row,) = analyse(leads(*by_seed))["flip_rates"].itertuples()
    assert ((row.a_wins, row.b_wins, row.ties), row.flip_rate) == (wins, approx(rate))
    assert row.low <= rate < row.high


@pytest.mark.parametrize("count", [0, 8, 50])
def test_wilson_interval(count):
    assert wilson(count, 50) == approx(tuple(stats.binomtest(count, 50).proportion_ci(method="wilson")))


def test_a_single_seed_has_no_flip_rate():
    tables = analyse(leads(0.1))
    assert tables["flip_rates"].empty and tables["seed_averaging"].empty
    assert tables["winners"].change_rate.isna().all() and tables["summary"].seeds_won.isna().all()


def test_averaging_seeds_follows_the_binomial():
    tables = analyse(leads(*[0.1] * 8, *[-0.1] * 2))
    curve = tables["seed_averaging"]
    assert curve.flip_rate[0] == tables["flip_rates"].flip_rate.item() == 0.2
    assert list(curve.flip_rate) == approx(
        stats.binom.sf(curve.seeds_averaged // 2, curve.seeds_averaged, 0.2), abs=0.015
    )
    assert tables["flip_rates"].seeds_needed.item() == 6  # 5.8% of averages of five flip.


def test_no_number_of_seeds_is_promised_for_a_slight_lead():
    assert analyse(leads(0.1, -0.099))["flip_rates"].seeds_needed.isna().all()


def test_winner_changes():
    tables = analyse(long({"a": [[9], [9], [5], [7]], "b": [[1], [1], [6], [7]], "c": [[2], [2], [2], [2]]}))
    assert list(tables["winners"].loc[0, ["best", "seeds", "changes", "change_rate"]]) == ["a", 4, 1, 0.25]
    assert list(tables["summary"].seeds_won) == [2.5 / 4, 1.5 / 4, 0]


def test_metrics_that_pick_another_winner():
    by_metric = {"roc_auc": 0.1, "kappa": -0.1, "mcc": 0.1, "f1": 0, "brier": 0.1}
    scores = pd.concat(leads(lead, lead, metric=metric) for metric, lead in by_metric.items())
    winners = analyse(scores)["winners"]
    assert list(only(winners, disagrees=True).metric) == ["kappa", "brier"]
    assert list(only(winners, threshold_disagrees=True).metric) == ["kappa"]
    assert list(only(winners, tied=True).metric) == ["f1"]
    assert list(only(winners, primary=True).metric) == ["roc_auc"]


def test_a_model_that_lacks_a_metric_is_no_disagreement():
    scores = pd.concat([long({"a": 0.8, "b": 0.7, "c": 0.9}), long({"a": 0.5, "b": 0.4}, metric="mcc")])
    winners = analyse(scores)["winners"]
    assert (list(winners.best), list(winners.disagrees)) == (["c", "a"], [False, False])


def test_flip_rates_load_without_scipy():
    code = "import sys, foldflip.stats.flips; sys.exit('scipy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
