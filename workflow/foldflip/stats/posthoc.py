"""Which pairs differ? Each test gives a row per pair, from the complete blocks of a comparison.

A row's `lead` is positive when the test itself puts A ahead, as ranks and means can disagree on that.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np
from scipy import stats

from foldflip.stats import evidence
from foldflip.stats.comparison import Comparison
from foldflip.stats.omnibus import SMALLEST_P, chance_of_unanimity, residual_variance
from foldflip.stats.studentized import critical_range, range_p
from foldflip.stats.tables import Row


def conover(comparison: Comparison, alpha: float) -> list[Row]:
    """Conover's test after Friedman's: t-tests on the ranks, with their pooled residual."""
    ranks = comparison.ranks.to_numpy()
    variance, df = residual_variance(ranks)
    error = np.sqrt(2 * variance / len(ranks))
    leads = [-gaps.mean() for gaps in _gaps(ranks)]
    return _with_holm([_t_row(evidence.t_test(lead, error, df), len(ranks), 1) for lead in leads])


def nemenyi(comparison: Comparison, alpha: float) -> list[Row]:
    n, k = comparison.ranks.shape
    error = np.sqrt(k * (k + 1) / (6 * n))
    return [
        _range_row(-gaps.mean(), error, k, np.inf, n, alpha) for gaps in _gaps(comparison.ranks.to_numpy())
    ]


def tukey(comparison: Comparison, alpha: float) -> list[Row]:
    """Tukey's test on the repeated-measures residual, which keeps the folds paired."""
    n, k = comparison.complete.shape
    variance, df = residual_variance(comparison.denoise(comparison.complete.to_numpy()))
    rows = []
    for differences in _differences(comparison):
        mean = differences.mean()
        row = _range_row(comparison.sign * mean, np.sqrt(2 * variance / n), k, df, n, alpha)
        rows.append(
            row | {"low": mean - row["critical_difference"], "high": mean + row["critical_difference"]}
        )
    return rows


def paired_t(comparison: Comparison, alpha: float) -> list[Row]:
    return _t_rows(comparison, alpha, ratio=0.0)


def corrected_t(comparison: Comparison, alpha: float) -> list[Row]:
    ratio, _ = comparison.ratio(*comparison.complete.columns)
    return [] if np.isnan(ratio) else _t_rows(comparison, alpha, ratio)


def wilcoxon(comparison: Comparison, alpha: float) -> list[Row]:
    """The signed-rank test, with scipy's defaults: zero differences are dropped."""
    rows = []
    for differences in _differences(comparison):
        untied = differences[differences != 0]
        signed = np.sign(untied) * stats.rankdata(np.abs(untied))
        statistic = (np.abs(signed).sum() - abs(signed.sum())) / 2
        if len(differences) <= 13 or not len(untied):
            # scipy tries every sign here too, but far more slowly.
            signs = 1 - 2 * (np.arange(2 ** len(signed))[:, None] >> np.arange(len(signed)) & 1)
            p = np.mean(np.abs(signs @ signed) >= abs(signed.sum()))
        else:
            p = max(stats.wilcoxon(differences).pvalue, SMALLEST_P)
        rows.append({"statistic": statistic, "p": p, "lead": comparison.sign * signed.sum()})
    return _with_holm(rows)


def _gaps(values: np.ndarray) -> Iterator[np.ndarray]:
    return (a - b for a, b in combinations(values.T, 2))


def _differences(comparison: Comparison) -> Iterator[np.ndarray]:
    return map(comparison.denoise, _gaps(comparison.complete.to_numpy()))


def _t_rows(comparison: Comparison, alpha: float, ratio: float) -> list[Row]:
    rows = []
    for differences in _differences(comparison):
        test = evidence.corrected_t(differences, ratio)
        low, high = test.interval(alpha)
        rows.append(_t_row(test, len(differences), comparison.sign) | {"low": low, "high": high})
    return _with_holm(rows)


def _t_row(test: evidence.Evidence, blocks: int, sign: int) -> Row:
    p = chance_of_unanimity(np.arange(2), blocks) if np.isinf(test.statistic) else max(test.p, SMALLEST_P)
    return {"statistic": test.statistic, "p": p, "lead": sign * test.mean}


def _range_row(lead: float, error: float, k: int, df: float, blocks: int, alpha: float) -> Row:
    """One pair's test against the studentized range of k means."""
    row = _t_row(evidence.t_test(lead, error, df), blocks, 1)
    q = abs(row["statistic"]) * np.sqrt(2)
    bonferroni = min(comb(k, 2) * row["p"], 1.0)
    # Far out, the integral loses its digits, while Bonferroni's bound is close.
    p = range_p(q, k, df) if error and bonferroni > 1e-8 else bonferroni
    return row | {
        "statistic": q,
        "p": p,
        "p_unadjusted": row["p"],
        "adjustment": "studentized_range",
        "critical_difference": critical_range(alpha, k, df) * error / np.sqrt(2),
    }


def _with_holm(rows: list[Row]) -> list[Row]:
    adjusted = evidence.holm([row["p"] for row in rows])
    return [
        row | {"p": p, "p_unadjusted": row["p"], "adjustment": "holm"}
        for row, p in zip(rows, adjusted, strict=True)
    ]
