"""How large is the difference? Effect sizes, and the Bayesian correlated t-test."""

from collections.abc import Iterator

import numpy as np
from scipy import special

from foldflip.stats.comparison import Comparison
from foldflip.stats.evidence import corrected_error, spread, t_test
from foldflip.stats.tables import Row


def effect_rows(comparison: Comparison, margin: float | None) -> Iterator[Row]:
    for a, b in comparison.pairs:
        scores = np.column_stack([comparison.folds[a], comparison.folds[b]])
        scores = scores[~np.isnan(scores).any(axis=1)]
        if len(scores) < 2:
            continue
        raw = scores[:, 0] - scores[:, 1]
        difference, differences = comparison.denoise(raw.mean()), comparison.denoise(raw)
        pooled_sd = np.sqrt(np.mean([spread(column) ** 2 for column in comparison.denoise(scores).T]))
        row = comparison.pair_key(a, b) | {
            "difference": difference,
            "cohens_d": _in_units_of(pooled_sd, difference),
            "cohens_dz": _in_units_of(spread(differences), difference),
            "a_win_share": (1 + np.sign(comparison.sign * differences).mean()) / 2,
            "margin": margin or np.nan,
        }
        ratio, _ = comparison.ratio(a, b)
        yield (
            row if np.isnan(ratio) else row | _posterior(comparison.sign * differences, ratio, margin or 0.0)
        )


def _in_units_of(sd: float, difference: float) -> float:
    """0 for no difference, and infinite for a constant lead."""
    return t_test(difference, sd, np.inf).statistic


def _posterior(leads: np.ndarray, ratio: float, margin: float) -> Row:
    """Benavoli et al., JMLR 18, 77 (2017): a t distribution with the corrected error as its scale."""
    mean, scale = leads.mean(), corrected_error(leads, ratio)
    beyond = np.array([mean - margin, -mean - margin])
    a_better, b_better = special.stdtr(len(leads) - 1, beyond / scale) if scale else (beyond > 0) * 1.0
    equivalent = max(1 - a_better - b_better, 0.0) if margin or not scale else 0.0
    return {"prob_a_better": a_better, "prob_equivalent": equivalent, "prob_b_better": b_better}
