import pandas as pd
import pytest

from harness import build, small_study, table, write_table


def test_bagging_summarises_the_bags_own_files_and_its_spread_finds_the_errors(here):
    write_table("data.csv", rows=300)
    plan = build(
        small_study(models={"linear": {"estimator": "linear"}}, uncertainty={"bags": 12}), "uncertainty"
    )
    bags = (
        pd.concat(map(pd.read_parquet, (here / "results/study/bags").rglob("*.parquet")))
        .groupby("row")
        .probability_1
    )
    found = table(plan, "uncertainty").set_index("row")
    expected = {
        "mean": bags.mean(),
        "sd": bags.std(),
        "standard_error_of_mean": bags.sem(),
        "high": bags.quantile(0.975),
    }
    assert set(bags.size()) == {12}
    for column, values in expected.items():
        assert list(found[column]) == pytest.approx(list(values))
    accuracy = table(plan, "rejection").set_index("share_kept").value
    assert accuracy[0.5] > accuracy[1] + 0.05
