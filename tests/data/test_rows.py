import operator

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from data.stages import Stages, csv_of, reasons
from foldflip.config.datasets import Cut, Labels
from foldflip.data.measurements import Measurements
from foldflip.errors import FoldflipError

COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
CLASSES = {"task": "classification"}
nan = np.nan


def settle(folder, y, **settings):
    return Stages(folder, csv_of(x=range(len(y)), y=y), columns="all", **settings).settle()


@pytest.mark.parametrize("cut", ["< 5", "<= 5", "> 5", ">= 5"])
def test_a_bound_settles_a_cut_only_if_every_value_within_it_agrees(cut):
    cut, cases = Cut.parse(cut), [(relation, value) for relation in COMPARE for value in (4, 5, 6)]
    expected = []
    for relation, value in cases:
        possible = [true for true in np.arange(0, 10, 0.5) if COMPARE[relation](true, value)]
        outcomes = {COMPARE[cut.relation](true, cut.value) for true in possible}
        expected.append(outcomes.pop() if len(outcomes) == 1 else nan)
    measured = Measurements.parse(pd.Series([f"{relation} {value}" for relation, value in cases]))
    np.testing.assert_array_equal(measured.passes(cut), expected)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [10, nan, nan, nan, 0, nan]),
        ({"bounds": "exact"}, [10, 100, 0.1, 1000, 0, nan]),
        ({"transform": "log10"}, [1, nan, nan, nan, nan, nan]),
        ({"transform": "pic50", "units": "uM", "bounds": "exact"}, [5, 4, 7, 3, nan, nan]),
        (CLASSES | {"transform": "pic50", "units": "uM", "positive": ">= 5"}, [1, 0, 1, nan, nan, nan]),
        (CLASSES | {"positive": "> 12", "negative": "< 5"}, [nan, 1, 0, nan, 0, nan]),
        (CLASSES | {"positive": "> 12", "bounds": "exact"}, [0, 1, 0, 1, 0, nan]),
    ],
)
def test_measurements(tmp_path, settings, expected):
    rows, _, findings = settle(
        tmp_path, ["10", ">100", "≤ 0.1", "~1000", "0", "NA", *range(1, 21)], **settings
    )
    np.testing.assert_array_equal(rows.target[:6], expected)
    assert (rows.status == "dropped").equals(rows.target.isna())
    assert (rows.reason != "").equals(rows.target.isna())
    assert "such as '>100', in 3 rows" in findings


@pytest.mark.parametrize(
    ("y", "settings", "classes", "codes"),
    [
        ([1, -1], {}, ["-1", "1"], [1, 0]),
        (["True", "False"], {}, ["False", "True"], [1, 0]),
        (["1", "0", "1.0", ""], {"positive": 0}, ["1", "0"], [0, 1, 0, nan]),
        (["yes", "no"], {"positive": False}, ["yes", "no"], [0, 1]),
        (["Active", "active", "Inactive"], {}, ["Inactive", "Active"], [1, 1, 0]),
        (["well", "well", "ill"], {}, ["well", "ill"], [0, 0, 1]),
        ([10, 2, 1], {}, ["1", "2", "10"], [2, 1, 0]),
        (["CA", "CM", "CI"], {"positive": ["CA", "CM"]}, ["CI", "CA or CM"], [1, 1, 0]),
        ([0, 1, "nd"], {"positive": 1, "negative": 0}, ["0", "1"], [0, 1, nan]),
    ],
)
def test_labels(tmp_path, y, settings, classes, codes):
    rows, found, _ = settle(tmp_path, y * 5, **CLASSES, **settings)
    assert found == classes
    np.testing.assert_array_equal(rows.target, codes * 5)


@pytest.mark.parametrize(
    ("y", "settings", "message"),
    [
        ([1, 2, "", ""] * 2, {}, "4 rows can be used.*4 no target value"),
        ([""] * 10, CLASSES, "0 rows can be used"),
        ([""] * 10, {}, "0 rows can be used"),
        ([3] * 10, {}, "is the same"),
        ([1, ""] * 10, CLASSES, "one class"),
        ([0.5, 1.5, 2.5] * 4, CLASSES, "give a cut"),
        ([0, 1, "nd"] * 4, CLASSES, "'nd' in row 2"),
        (["on", "off"] * 5 + ["of"], CLASSES, "'of' in row 10"),
        (["a", "b"] * 5 + ["c"], CLASSES, "class 'c' has 1 row"),
        (["active", "inactive"] * 5, CLASSES | {"positive": "activ"}, "Did you mean 'active'"),
        ([*range(10)], CLASSES | {"positive": "> 50"}, "class '> 50' has 0 rows"),
        ([*range(10), "nd"], {}, "'nd' in row 10.*unreadable: drop"),
    ],
)
def test_a_target_that_cannot_be_scored_is_refused(tmp_path, y, settings, message):
    with pytest.raises(FoldflipError, match=message):
        settle(tmp_path, y, **settings)


@pytest.mark.parametrize(
    "settings",
    [
        {"positive": "> 5", "negative": "< 6"},
        {"positive": ">= 5", "negative": "<= 5"},
        {"positive": "> 5", "negative": "low"},
        {"negative": "low"},
        {"transform": "log10"},
    ],
)
def test_contradictory_settings_are_refused(settings):
    with pytest.raises(ValidationError):
        Labels(target="y", **CLASSES, **settings)


def test_repeats_are_grouped_or_merged(tmp_path):
    smiles = [
        "CCO",
        "CCO",
        "OCC",
        "C(C)O",
        "C[C@H](N)O",
        "C[C@@H](N)O",
        "bad",
        *("C" * n for n in range(1, 11)),
    ]
    stages = Stages(tmp_path, csv_of(s=smiles, y=["", 1, 7, 9, 2, 8, 3, *range(10)]), smiles="s")
    rows, _, findings = stages.settle()
    assert list(rows.structure[:8]) == [0, 0, 0, 0, 4, 4, 6, 7]
    assert "5 rows are repeats of 2 structures" in findings
    assert "by up to 8 (rows 1, 2, 3)" in findings

    rows, *_ = stages.settle(repeats="merge")
    np.testing.assert_array_equal(rows.target[:8], [nan, 7, nan, nan, 5, nan, nan, 0])
    assert list(rows.detail[:7]) == [
        "",
        "",
        "merged into row 1",
        "merged into row 1",
        "",
        "merged into row 4",
        "bad",
    ]

    rows, _, findings = stages.settle(repeats="merge", positive="> 5", **CLASSES)
    np.testing.assert_array_equal(rows.target[:6], [nan, 1, nan, nan, nan, nan])
    assert reasons(rows) == {
        "no target value": 1,
        "merged repeat": 2,
        "repeats with tied labels": 2,
        "invalid SMILES": 1,
    }
    assert "conflict for 2 repeated structures" in findings
