import numpy as np
import pytest
from scipy import stats

from foldflip.stats.studentized import critical_range, range_p

SHAPES = [(k, (blocks - 1) * (k - 1)) for k in (2, 3, 12, 100) for blocks in (2, 5, 100)]
SHAPES += [(2, np.inf), (5, np.inf), (200, np.inf), (3, 90_000)]


@pytest.mark.parametrize(("k", "df"), SHAPES)
def test_p_values_and_critical_ranges_are_scipys(k, df):
    null = stats.studentized_range(k, df)
    ranges = [0, *np.random.default_rng(k).uniform(0, 9, 5)]
    assert [range_p(q, k, df) for q in ranges] == pytest.approx(null.sf(ranges), abs=1e-8)
    assert null.sf(critical_range(0.01, k, df)) == pytest.approx(0.01, abs=1e-8)


@pytest.mark.parametrize("df", [1, 2, 9, 500, 10**7, np.inf])
@pytest.mark.parametrize("p", [0.5, 1e-4, 1e-9])
def test_the_range_of_two_is_a_t_test_far_into_the_tail(df, p):
    assert range_p(np.sqrt(2) * stats.t.isf(p / 2, df), 2, df) == pytest.approx(p, rel=1e-6, abs=0)
