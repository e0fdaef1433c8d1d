"""Would another seed have told me otherwise? It needs only numpy and pandas, to start quickly."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from statistics import NormalDist

import numpy as np
import pandas as pd

from foldflip.stats.comparison import Comparison
from foldflip.stats.tables import Row, table

SEEDS_AVERAGED = (1, 2, 3, 5, 10, 20, 50, 100)
STABLE_RATE = 0.05
_DRAWS = 4000


def flip_rates(found: Iterable[Comparison]) -> pd.DataFrame:
    return table("flip_rates", (row for comparison in found for row in _flip_rows(comparison)))


def _flip_rows(comparison: Comparison) -> Iterator[Row]:
    for a, b, difference, by_seed in _seeded_pairs(comparison):
        leads = comparison.sign * comparison.denoise(by_seed)
        a_wins, b_wins = int((leads > 0).sum()), int((leads < 0).sum())
        leader = comparison.leader(a, b, difference)
        flips = {a: b_wins, b: a_wins, None: min(a_wins, b_wins)}[leader]
        low, high = wilson(flips, len(leads))
        yield comparison.pair_key(a, b) | {
            "seeds": len(leads),
            "a_wins": a_wins,
            "b_wins": b_wins,
            "ties": len(leads) - a_wins - b_wins,
            "flip_rate": flips / len(leads),
            "low": low,
            "high": high,
            "difference": difference,
            "leader": leader,
            "seeds_needed": _seeds_needed(_flip_curve(comparison, difference, by_seed)) if leader else None,
        }


def averaging_rows(comparison: Comparison) -> Iterator[Row]:
    for a, b, difference, by_seed in _seeded_pairs(comparison):
        curve = _flip_curve(comparison, difference, by_seed)
        for count in SEEDS_AVERAGED:
            yield comparison.pair_key(a, b) | {"seeds_averaged": count, "flip_rate": curve[count - 1]}


def wilson(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    z = NormalDist().inv_cdf(0.975)
    centre = (count + z**2 / 2) / (total + z**2)
    reach = z * (count * (total - count) / total + z**2 / 4) ** 0.5 / (total + z**2)
    return (centre - reach if count else 0.0), (centre + reach if count < total else 1.0)


def _seeded_pairs(comparison: Comparison) -> Iterator[tuple[str, str, float, np.ndarray]]:
    """The pairs that have several seeds, with their mean difference overall and per seed."""
    for a, b in comparison.pairs:
        differences = comparison.differences(a, b)
        seed = np.unique(differences.index.codes[0], return_inverse=True)[1]
        by_seed = np.bincount(seed, differences.to_numpy()) / np.bincount(seed)
        if len(by_seed) > 1:
            yield a, b, comparison.denoise(differences.mean()), by_seed


def _flip_curve(comparison: Comparison, difference: float, by_seed: np.ndarray) -> np.ndarray:
    """The flip rate of an average of 1, 2, ... seeds."""
    draws = _seed_draws(len(by_seed))
    if by_seed.min() >= 0 or by_seed.max() <= 0:
        return np.zeros(len(draws))
    totals, flips = np.zeros(draws.shape[1]), []
    for drawn in draws:
        totals += by_seed[drawn]
        below = np.count_nonzero(totals < -comparison.noise)
        above = np.count_nonzero(totals > comparison.noise)
        flips.append(below if difference > 0 else above if difference < 0 else min(below, above))
    return np.array(flips) / len(totals)


@lru_cache(maxsize=8)
def _seed_draws(seeds: int) -> np.ndarray:
    """Drawn with replacement, or averaging all seeds could never flip.

    Each step uses every seed equally often, so that the curve starts at the observed rate exactly.
    """
    balanced = np.tile(np.arange(seeds), (max(SEEDS_AVERAGED), -(-_DRAWS // seeds)))
    return np.random.default_rng(0).permuted(balanced, axis=1)


def _seeds_needed(curve: np.ndarray) -> int | None:
    """The number of seeds from which on the curve stays low, if it gets there."""
    last_unstable = int(np.flatnonzero(curve > STABLE_RATE).max(initial=-1)) + 1
    return last_unstable + 1 if last_unstable < len(curve) else None
