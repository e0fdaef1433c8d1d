import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import mean_absolute_error, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from foldflip.errors import FoldflipError
from harness import build, small_study, table, write_table

KEY = ["scheme", "seed", "fold"]


def trained_elsewhere(config):
    """The built-in linear model, trained by hand on the exported folds."""
    data = write_table("data.csv")[["a", "b", "c"]]
    folds = pd.read_csv(build(config, "export").paths.export("d", next(iter(config["splits"]))))
    pieces = []
    for _, fold in folds.groupby(KEY):
        train, test = (fold[fold.role == role] for role in ("train", "test"))
        model = make_pipeline(StandardScaler(), LogisticRegression()).fit(data.loc[train.row], train.observed)
        pieces.append(test.assign(probability=model.predict_proba(data.loc[test.row])[:, 1]))
    return pd.concat(pieces, ignore_index=True)


def joined(config, predictions, *steps):
    predictions.to_csv("outside.csv", index=False)
    return build(config | {"imports": {"outside": {"predictions": "outside.csv"}}}, *steps)


@pytest.mark.parametrize(
    ("split", "basis"),
    [
        ({"seeds": 2}, "corrected_t+split_half"),
        ({"kind": "time", "column": "year"}, "bootstrap"),
        ({"kind": "leave_one_out"}, "bootstrap"),
    ],
)
def test_a_model_trained_on_the_exported_folds_gets_the_full_verdict(here, split, basis):
    config = small_study(splits={"s": split}, verdict={"repeats": 5}, metrics=["roc_auc"])
    plan = joined(config, trained_elsewhere(config).sample(frac=1, random_state=0), "verdicts", "curves")
    verdicts = table(plan, "verdicts").set_index(["model_a", "model_b"])
    assert set(verdicts.basis) == {basis}
    assert verdicts.verdict["linear", "outside"] == "equivalent"
    assert verdicts.p["tree", "outside"] == pytest.approx(verdicts.p["tree", "linear"])
    assert set(table(plan, "curves").model) == {"tree", "linear", "outside"}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda p: p.query("not (seed == 1 and fold == 2)"), "lacks test rows .* seed 1, fold 2"),
        (lambda p: p.assign(fold=(p.fold + 1) % 3), "lacks test rows"),
        (lambda p: pd.concat([p, p[:1].assign(fold=1)]), "has test rows that the study does not"),
        (lambda p: pd.concat([p, p[:1]]), "twice"),
        (lambda p: p.assign(observed=1 - p.observed), "different observed values"),
        (lambda p: p.assign(probability=p.probability * 100), "no probability"),
        (lambda p: p.assign(probability=p.probability.mask(p.index == 4)), "no value"),
        (lambda p: p.drop(columns="row"), "needs its 'row'"),
        (lambda p: p.assign(model="tree"), "already has a model named 'tree'"),
    ],
)
def test_predictions_that_do_not_fit_the_study_are_refused(here, spoil, message):
    with pytest.raises(FoldflipError, match=message):
        joined(small_study(), spoil(trained_elsewhere(small_study())), "score_table")


def wide_predictions():
    rng = np.random.default_rng(0)
    truth = rng.normal(size=60)
    columns = {"id": [f"m{row}" for row in range(60)], "part": np.arange(60) % 6, "truth": truth}
    return pd.DataFrame(columns | {"good one": truth + rng.normal(size=60) / 4, "=bad": rng.normal(size=60)})


def only_imports(data, *steps, **settings):
    data.to_csv("in.csv", index=False)
    return build({"imports": {"theirs": settings}}, *steps)


def test_a_column_per_model_with_the_users_names_needs_no_dataset(here):
    data, names = wide_predictions(), {"row": "id", "fold": "part", "observed": "truth"}
    settings = {
        "predictions": "in.csv",
        "task": "regression",
        "models": ["good one", "=bad"],
        "columns": names,
    }
    plan = only_imports(data, "score_table", "verdicts", "curves", **settings)
    found = table(plan, "scores").query("metric == 'mae' and model == 'good one'").value
    assert list(found) == pytest.approx(
        [mean_absolute_error(f.truth, f["good one"]) for _, f in data.groupby("part")]
    )
    assert table(plan, "verdicts").loc[0, ["model_b", "verdict", "provisional"]].tolist() == [
        "'=bad",
        "a_better",
        True,
    ]


def long_predictions():
    data = wide_predictions().rename(columns={"id": "row", "part": "fold"})
    data = data.assign(observed=np.where(data.truth > 0, "toxic", "safe"))
    return data.melt(["row", "fold", "observed"], ["good one", "=bad"], "model", "x").eval(
        "probability = 1 / (1 + exp(-x))"
    )


def test_text_labels_need_the_positive_one(here):
    data, settings = long_predictions(), {"predictions": "in.csv", "task": "classification"}
    with pytest.raises(FoldflipError, match="'positive' names one"):
        only_imports(data, "score_table", **settings)
    scores = table(only_imports(data, "score_table", positive="toxic", **settings), "scores")
    first = data.query("model == 'good one' and fold == 0")
    assert scores.value[0] == pytest.approx(roc_auc_score(first.observed == "toxic", first.probability))


def test_models_tested_on_other_rows_are_refused(here):
    data = long_predictions()
    data.loc[len(data) - 1, "row"] = "stranger"
    with pytest.raises(
        FoldflipError, match=r"'=bad' lacks test rows that model 'good one' has: .* fold 5, rows m59"
    ):
        only_imports(data, "score_table", predictions="in.csv", task="classification", positive="toxic")


def test_every_shape_of_a_score_file_gives_the_same_table(here):
    rng = np.random.default_rng(0)
    wide = pd.DataFrame(
        {"seed": np.arange(10) // 5, "fold": np.arange(10) % 5, "x": rng.random(10), "y": rng.random(10)}
    )
    long = wide.melt(["seed", "fold"], var_name="model")
    shapes = [
        (long.assign(metric="mcc"), {}),
        (long.rename(columns={"value": "MCC"}), {}),
        (
            long.rename(columns={"value": "score", "seed": "repeat"}),
            {"metric": "mcc", "columns": {"value": "score", "seed": "repeat"}},
        ),
        (wide, {"metric": "mcc", "models": ["x", "y"]}),
    ]
    for data, settings in shapes:
        found = table(only_imports(data, "score_table", scores="in.csv", **settings), "scores")
        pd.testing.assert_frame_equal(found[long.columns], long, check_dtype=False)
    with pytest.raises(FoldflipError, match=r"missing: model 'y'.* seed '1', fold '4'"):
        only_imports(long[:-1].assign(metric="mcc"), "score_table", scores="in.csv")


def test_joined_classes_are_read_as_the_exported_codes(here):
    config = small_study(metrics=["mcc"])
    config["datasets"]["d"]["positive"] = 0
    perfect = trained_elsewhere(config).rename(columns={"observed": "predicted"}).drop(columns="probability")
    assert set(table(joined(config, perfect, "score_table"), "scores").query("model == 'outside'").value) == {
        1
    }


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"positive": 0}, "'positive' must be"),
        ({"task": "regression"}, "'task'"),
        ({"split": "CV"}, "Did you mean 'cv'"),
    ],
)
def test_settings_that_contradict_the_study_are_refused(here, settings, message):
    trained_elsewhere(small_study()).to_csv("outside.csv", index=False)
    with pytest.raises(FoldflipError, match=message):
        build(small_study(imports={"outside": {"predictions": "outside.csv"} | settings}), "score_table")


TOXIC = {"predictions": "in.csv", "task": "classification", "positive": "toxic"}


def test_training_rows_are_never_scored(here):
    data = pd.concat(long_predictions().assign(role=role) for role in ("Train", "Test"))
    assert set(table(only_imports(data, "score_table", **TOXIC), "scores").n_test) == {10}


def test_repeats_numbered_as_folds_keep_their_true_training_size(here):
    data = pd.concat(long_predictions().eval(f"fold = fold + {6 * repeat}") for repeat in range(3))
    assert set(table(only_imports(data, "score_table", **TOXIC), "scores").n_train) == {50}


def test_an_import_without_probabilities_does_not_change_the_primary_metric(here):
    first, second = (rows for _, rows in long_predictions().groupby("model"))
    first.assign(predicted=first.observed).drop(columns="probability").to_csv("labels.csv", index=False)
    second.to_csv("in.csv", index=False)
    plan = build({"imports": {"a": TOXIC | {"predictions": "labels.csv"}, "b": TOXIC}}, "score_table")
    assert table(plan, "scores").metric[0] == "roc_auc"


def test_models_in_columns_cannot_share_one_column_of_decisions(here):
    with pytest.raises(FoldflipError, match="whose is the column 'predicted'"):
        only_imports(
            wide_predictions().assign(predicted=1), predictions="in.csv", models=["good one", "=bad"]
        )


def imported(predictions, *steps):
    predictions.to_csv("outside.csv", index=False)
    settings = {"predictions": "outside.csv", "task": "regression"}
    return build({"imports": {"outside": settings}, "metrics": ["mae"]}, *steps)


def shuffled_folds():
    """Two models on 3 seeds of 5 folds of 101 rows. Both miss row 7 by far, and no other."""
    rng = np.random.default_rng(0)
    truth = pd.DataFrame({"row": range(101), "observed": rng.normal(size=101)})
    truth["predicted"] = truth.observed + 9 * (truth.row == 7)
    dealt = pd.concat(
        truth.sample(frac=1, random_state=seed).assign(seed=seed, fold=np.arange(101) % 5)
        for seed in range(3)
    )
    noise = rng.uniform(-0.1, 0.1, (2, len(dealt)))
    return pd.concat(
        dealt.assign(model=m, predicted=dealt.predicted + n) for m, n in zip("ab", noise, strict=True)
    )


def test_a_column_called_value_is_not_taken_for_the_predictions(here):
    given = shuffled_folds()
    scores = table(imported(given.assign(Value=given.observed), "score_table"), "scores")
    assert scores.value.mean() == pytest.approx(
        mean_absolute_error(given.observed, given.predicted), rel=0.05
    )


@pytest.mark.parametrize("numbering", ["absent", "restarts"])
def test_rows_that_have_no_names_of_their_own_change_no_verdict(here, numbering):
    given = shuffled_folds()
    expected = table(imported(given, "verdicts"), "verdicts").p
    given["row"] = given.groupby(["model", "seed", "fold"]).cumcount()
    plan = imported(given.drop(columns="row") if numbering == "absent" else given, "verdicts", "curves")
    assert list(table(plan, "verdicts").p) == pytest.approx(list(expected))
    assert list(table(plan, "hard_rows").error) == pytest.approx([9] * 3, abs=0.1)
