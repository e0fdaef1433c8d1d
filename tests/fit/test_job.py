import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from foldflip import store
from foldflip.errors import FoldflipError
from foldflip.fit.job import fit_block
from foldflip.job import call
from harness import TREE, build, small_study, table, write_table

SPY = """
from sklearn.tree import DecisionTreeClassifier

SEEN = []

class Spy(DecisionTreeClassifier):
    def fit(self, X, y):
        SEEN.append(("fit", set(X[:, 0])))
        return super().fit(X, y)

    def predict_proba(self, X):
        SEEN.append(("predict", set(X[:, 0])))
        return super().predict_proba(X)
"""
CUTTER = """
from sklearn.linear_model import LogisticRegression

class Cutter(LogisticRegression):
    def __init__(self, threshold=0.1):
        super().__init__()
        self.threshold = threshold

    def fit(self, X, y):
        return super().fit(X.clip(max=self.threshold), y)
"""
GUESSER = """
import numpy as np
from sklearn.naive_bayes import GaussianNB

class Guesser(GaussianNB):
    def predict_proba(self, X):
        return np.random.dirichlet([1, 1], len(X))
"""


def test_scores_equal_cross_val_score(here):
    data = write_table("data.csv")
    scores = table(build(small_study(), "score_table"), "scores").query(
        "model == 'linear' and metric == 'roc_auc'"
    )
    model = make_pipeline(StandardScaler(), LogisticRegression())
    for seed, found in scores.groupby("seed"):
        folds = StratifiedKFold(3, shuffle=True, random_state=seed)
        expected = cross_val_score(model, data[["a", "b", "c"]], data.label, cv=folds, scoring="roc_auc")
        assert list(found.value) == pytest.approx(expected)
    assert set(zip(scores.n_train, scores.n_test, strict=True)) == {(80, 40)}


def test_column_names_with_brackets_and_commas_work_in_the_boosters(here):
    write_table("data.csv").rename(columns={"a": "x[1], <y>", "b": '{"z"}'}).to_csv("data.csv", index=False)
    config = small_study(
        models={name: {"estimator": name} for name in ("xgboost", "lightgbm")}, metrics=["roc_auc"]
    )
    config["datasets"]["d"]["columns"] = ["x[1], <y>", '{"z"}']
    assert table(build(config, "score_table"), "scores").value.min() > 0.75


def test_tuning_and_thresholds_never_see_a_test_row_or_its_group(here):
    data = write_table("data.csv")
    (here / "spying.py").write_text(SPY)
    model = {"estimator": "spying.Spy", "tune": {"space": {"max_depth": [1, 2, 3]}}, "threshold": "mcc"}
    split = {"kind": "group", "column": "site", "test_size": 0.3, "seeds": 1}
    plan = build(small_study(models={"spy": model}, splits={"h": split}), "curves")
    from spying import SEEN

    sites = [set(data.site[data.a.isin(values)]) for _, values in SEEN]
    assert [call for call, _ in SEEN] == ["fit", "predict"] * (3 * 3 + 3 + 1)
    assert not set().union(*sites[:-1]) & sites[-1]
    assert not any(known & held_out for known, held_out in zip(sites[::2], sites[1::2], strict=True))
    assert list(table(plan, "tuning").parameter) == ["max_depth", "decision threshold"]


def test_a_large_search_on_permuted_labels_stays_at_chance(here):
    rng = np.random.default_rng(0)
    noise = pd.DataFrame(rng.normal(size=(120, 12))).add_prefix("x").assign(label=np.arange(120) % 2)
    noise.to_csv("data.csv", index=False)
    space = {"random_state": {"low": 0, "high": 10_000}, "max_depth": [2, 4, 8]}
    model = TREE | {
        "params": {"max_features": 1},
        "tune": {"space": space, "budget": 60},
        "threshold": "accuracy",
    }
    config = small_study(models={"m": model}, splits={"cv": {"seeds": 2}}, metrics=["roc_auc", "accuracy"])
    config["datasets"]["d"]["columns"] = "all"
    # The best of 60 tries on the 24 test rows themselves would average above 0.7.
    assert table(build(config, "score_table"), "scores").groupby("metric").value.mean().max() < 0.58


def test_tuning_finds_the_better_setting_and_a_threshold_moves_only_the_decisions(here):
    write_table("data.csv", rows=300)
    models = {
        "tuned": {"estimator": "knn", "tune": {"space": {"n_neighbors": [1, 25]}}},
        "half": {"estimator": "linear"},
        "strict": {"estimator": "linear", "threshold": 0.9},
    }
    plan = build(small_study(models=models), "curves")
    assert set(table(plan, "tuning").value) == {25}
    half, strict = (
        pd.read_parquet(f"results/study/folds/d/cv/{m}/seed0/fold0.parquet") for m in ("half", "strict")
    )
    assert list(strict.probability_1) == list(half.probability_1)
    assert list(strict.predicted) == list(half.probability_1 > 0.9) != list(half.predicted)
    assert (table(plan, "timings")[["fit_seconds", "predict_seconds"]] > 0).all(axis=None)


def test_a_pipeline_from_the_users_file_takes_nested_parameters_and_is_seeded(here):
    write_table("data.csv")
    (here / "own_pipeline.py").write_text(
        "from sklearn.ensemble import ExtraTreesClassifier\nfrom sklearn.pipeline import Pipeline\n"
        "def make(depth=None):\n    return Pipeline([('trees', ExtraTreesClassifier(max_depth=depth))])\n"
    )
    models = {
        "own": {"estimator": "own_pipeline.make", "params": {"depth": 2, "trees__n_estimators": 3}},
        "same": {
            "estimator": "sklearn.ensemble.ExtraTreesClassifier",
            "params": {"max_depth": 2, "n_estimators": 3},
        },
    }
    values = (
        table(build(small_study(models=models), "score_table"), "scores").groupby("model").value.agg(list)
    )
    assert values["own"] == values["same"]


def test_the_baseline_is_at_chance_when_folds_are_pooled(here):
    write_table("data.csv", rows=40)
    config = small_study(models={"b": {"estimator": "baseline"}}, splits={"loo": {"kind": "leave_one_out"}})
    scores = table(build(config | {"metrics": ["roc_auc"]}, "score_table"), "scores")
    assert scores[["value", "n_train", "n_test"]].to_numpy().tolist() == [[0.5, 39, 40]]


def test_a_failing_model_names_itself_and_its_fold(here):
    write_table("data.csv")
    with pytest.raises(FoldflipError, match=r"model 'bad' failed on seed 0, fold 0 .*max_depth"):
        build(small_study(models={"bad": TREE | {"params": {"max_depth": -1}}}), "score_table")


def test_parameters_reach_the_estimator_as_python_would_spell_them(here):
    write_table("data.csv")
    params = {"class_weight": {0: 1, 1: 1e6}, "C": float("inf"), "random_state": "None"}
    config = small_study(models={"m": {"estimator": "linear", "params": params}}, metrics=["recall"])
    assert table(build(config, "score_table"), "scores").value.mean() > 0.95


def test_tuning_judges_by_the_models_own_threshold(here):
    write_table("data.csv", rows=300)
    # At 0.9, the strongly shrunk model names no positive. At 0.5, it names nearly all.
    tune = {"space": {"C": [1e-3, 1]}, "metric": "recall"}
    models = {str(cut): {"estimator": "linear", "threshold": cut, "tune": tune} for cut in (0.1, 0.9)}
    assert table(build(small_study(models=models), "curves"), "tuning").groupby(
        "model"
    ).value.mean().tolist() == pytest.approx([1e-3, 1])


def test_very_small_data_gives_a_verdict_and_no_failure(here):
    data = write_table("data.csv", rows=20)
    data.assign(label=(data.index < 2).astype(int)).to_csv("data.csv", index=False)
    models = {"svm": {"estimator": "svm"}, "knn": {"estimator": "knn", "params": {"n_neighbors": 15}}}
    verdicts = table(build(small_study(models=models, verdict={"repeats": 5}), "verdicts"), "verdicts")
    assert verdicts.verdict[0] == "undecided" and "too small" in verdicts.reason[0]


def test_an_estimator_that_uses_global_randomness_does_not_depend_on_the_fits_before_it(here):
    write_table("data.csv")
    (here / "guessing.py").write_text(GUESSER)
    plan = build(small_study(models={"guess": {"estimator": "guessing.Guesser"}}), "score_table")
    step = plan.series[0].step
    *_, before_last, last = (pd.read_parquet(file).probability_1 for file in step.outputs)
    call(fit_block, json.loads(step.param), threads=1, outputs=step.outputs[-1:])
    assert pd.read_parquet(step.outputs[-1]).probability_1.equals(last) and not last.equals(before_last)


def test_a_tuned_parameter_named_threshold_is_the_estimators_own(here):
    write_table("data.csv")
    (here / "cutting.py").write_text(CUTTER)
    models = {
        "tuned": {"estimator": "cutting.Cutter", "tune": {"space": {"threshold": [5.0]}}},
        "given": {"estimator": "cutting.Cutter", "params": {"threshold": 5.0}},
    }
    scores = (
        table(build(small_study(models=models), "score_table"), "scores").groupby("model").value.agg(list)
    )
    assert scores["tuned"] == scores["given"]


def test_leave_one_out_counts_each_of_its_fits(here):
    write_table("data.csv", rows=40)
    plan = build(small_study(models={"tree": TREE}, splits={"loo": {"kind": "leave_one_out"}}), "curves")
    total = store.load(Path(plan.series[0].step.outputs[0])).notes["fit_seconds"]
    assert table(plan, "timings")[["fits", "fit_seconds"]].to_numpy().tolist() == [
        [40, pytest.approx(total / 40)]
    ]
