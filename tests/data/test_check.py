from contextlib import nullcontext

import numpy as np
import pytest

from data.stages import Stages, csv_of
from foldflip.errors import FoldflipError

RANDOM = np.random.default_rng(0)
Y, NOISE = RANDOM.normal(size=(2, 100))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("smiles", "weigth"),
        ("target", "weigth"),
        ("relation", "weigth"),
        ("filter", {"weigth": 1}),
        *((key, ["weigth"]) for key in ("columns", "exclude", "categorical", "confounds")),
    ],
)
def test_a_missing_column_names_its_key_and_file(tmp_path, key, value):
    stages = Stages(tmp_path, csv_of(s=["C"] * 100, weight=NOISE, y=Y), **{"smiles": "s", key: value})
    with pytest.raises(FoldflipError, match=rf"datasets\.d\.{key}: .*Did you mean 'weight'.*data\.csv"):
        stages.check()


def test_the_target_cannot_be_named_as_a_feature(tmp_path):
    with pytest.raises(FoldflipError, match=r"datasets\.d\.columns: 'Y' is the target"):
        Stages(tmp_path, csv_of(x=NOISE, y=Y), columns=["x", "Y"]).check()


@pytest.mark.parametrize(
    ("settings", "copies"),
    [({}, ["unlogged"]), ({"task": "classification", "positive": "> 0"}, ["unlogged", "outcome"])],
)
def test_copies_of_the_target_are_pointed_out(tmp_path, settings, copies):
    text = csv_of(unlogged=10**-Y, outcome=np.where(Y > 0, "hit", "miss"), useful=Y + NOISE, y=Y)
    warnings = Stages(tmp_path, text, columns="all", **settings).check()
    assert [warning.partition(" is a near-perfect")[0] for warning in warnings] == [
        f"Column '{c}'" for c in copies
    ]


def test_honest_features_raise_no_warning(tmp_path):
    cancer = Stages(tmp_path, example="breast_cancer", columns="all", target="target", task="classification")
    assert cancer.check() == []


def test_qualifiers_of_other_columns_only_warn(tmp_path):
    text = csv_of(op=["=", ">"] * 50, dose_unit=["mg", "g"] * 50, x=NOISE, y=Y)
    bounds, units = Stages(tmp_path, text, columns=["x"]).check()
    assert "marks 50 rows as bounds" in bounds
    assert "mixes the units" in units


def test_an_unknown_relation_is_refused(tmp_path):
    text = csv_of(op=["=", "ca."] * 50, x=NOISE, y=Y)
    with pytest.raises(FoldflipError, match=r"datasets\.d\.relation: .*'ca\.' in row 1"):
        Stages(tmp_path, text, columns="all", relation="op").check()


@pytest.mark.parametrize(
    ("units", "is_nanomolar"),
    [
        (["nM", "nmol/L", "Nanomolar"], True),
        (["ug/mL"] * 3, False),
        (["µM"] * 3, False),
        (["nM", "nM", "%"], False),
    ],
)
def test_the_stated_units_must_be_those_of_the_file(tmp_path, units, is_nanomolar):
    text = csv_of(x=[1, 5, 2, 3] * 3, y=range(1, 13), units=units * 4)
    stages = Stages(tmp_path, text, columns=["x"], transform="pic50", units="nM", filter={"units": units})
    with nullcontext() if is_nanomolar else pytest.raises(FoldflipError, match="the config says nM"):
        assert stages.check() == []


@pytest.mark.parametrize("order", [1, -1])
def test_filters_give_the_same_rows_in_any_order(tmp_path, order):
    text = csv_of(kind=["x"] * 12 + ["z"], Dose=[*range(12), "nd"], y=range(13))
    filters = dict([("kind", "x"), ("Dose", "> 0")][::order])
    rows = Stages(tmp_path, text, columns=["Dose"], filter=filters).settle()[0]
    assert list(rows.row[rows.status == "used"]) == list(range(1, 12))
