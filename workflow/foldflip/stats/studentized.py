"""The studentized range, behind Tukey's and Nemenyi's tests.

scipy integrates it adaptively, at 10 ms a pair. The integrands are smooth and vanish at both ends, so sums
on fixed grids give the same values many times sooner. The tests hold them to scipy's.
"""

from functools import cache

import numpy as np
from scipy import optimize, special

_LOWEST = np.linspace(-10, 8, 121)  # the lowest of k standard normal values
_SCALES = 240
_NEGLIGIBLE = 1e-20


def range_p(q: float, k: int, df: float) -> float:
    """The chance that the range of k normal values exceeds q times an estimate of their SD."""
    scale, weight = _scales(df)
    above = special.ndtr(-_LOWEST)
    density = np.exp(-(_LOWEST**2) / 2) * above ** (k - 1)
    # Given the lowest value, the chance that one of the others lies more than the range above it.
    beyond = special.ndtr(-np.add.outer(q * scale, _LOWEST)) / above
    exceeds = -special.expm1((k - 1) * special.log1p(-beyond.clip(max=1)))
    return min(float(weight @ exceeds @ density / density.sum()), 1.0)


@cache
def critical_range(alpha: float, k: int, df: float) -> float:
    bonferroni = -np.sqrt(2) * special.stdtrit(df, alpha / k**2)
    return optimize.brentq(lambda q: range_p(q, k, df) - alpha, 0, bonferroni)


@cache
def _scales(df: float) -> tuple[np.ndarray, np.ndarray]:
    """Values of the estimated SD, evenly spaced in their logarithm, and their probabilities."""
    if np.isinf(df):
        return np.ones(1), np.ones(1)
    low, high = special.gammaincinv(df / 2, _NEGLIGIBLE), special.gammainccinv(df / 2, _NEGLIGIBLE)
    variance = np.geomspace(low, high, _SCALES) / (df / 2)
    weight = np.exp(df / 2 * (np.log(variance) - variance + 1))
    return np.sqrt(variance), weight / weight.sum()
