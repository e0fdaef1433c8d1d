import numpy as np
import pandas as pd
import pytest

from data.stages import Stages
from harness import build, small_study, table, write_table


def test_copied_rows_of_a_plain_table_give_no_skill_on_noise(here):
    data = write_table("data.csv").assign(label=np.random.default_rng(1).integers(2, size=120))
    pd.concat([data] * 3).to_csv("data.csv", index=False)
    plan = build(small_study(metrics=["roc_auc"]), "score_table", "audit")
    assert table(plan, "scores").query("model == 'tree'").value.mean() < 0.65
    assert "360 rows are repeats of 120 rows, equal in every cell" in table(plan, "findings").finding.sum()


def test_equal_rows_are_repeats_only_where_chance_would_not_make_them(tmp_path):
    rng = np.random.default_rng(0)
    coarse = pd.DataFrame(rng.integers(4, size=(200, 4)), columns=[*"abcy"])
    fine = pd.DataFrame(rng.normal(size=(200, 4)), columns=[*"abcy"]).iloc[[*range(200), 7, 9, 7]]
    found = [Stages(tmp_path, data.to_csv(index=False), columns="all").settle()[0] for data in (coarse, fine)]
    assert coarse.duplicated().any() and found[0].structure.is_unique
    assert list(found[1].structure) == [*range(200), 7, 9, 7]


@pytest.mark.parametrize("shape", ["30 sites", "300 sites", "many zeros"])
def test_separate_cases_with_equal_features_stay_separate(tmp_path, shape):
    rng = np.random.default_rng(0)
    if shape == "many zeros":
        features = np.where(rng.random((600, 1)) < 0.6, rng.normal(size=(600, 6)), 0)
    else:
        features = rng.choice(rng.normal(size=(int(shape.split()[0]), 6)), 600)
    data = pd.DataFrame(features, columns=[*"abcdef"]).assign(y=rng.integers(2, size=600))
    data["outcome"] = data.y.map({0: "well", 1: "ill"})
    rows, _, findings = Stages(tmp_path, data.to_csv(index=False), columns="all").settle()
    assert rows.structure.is_unique and f"equals {data.duplicated().sum()} rows in every cell" in findings
