"""Is the difference real? A model is better only when the corrected t and the split-half test agree."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from foldflip.config.splits import AMPLE_REPEATS, HALF_FOLDS, MIN_REPEATS
from foldflip.paths import HALVES
from foldflip.stats.comparison import Comparison
from foldflip.stats.evidence import Evidence, bootstrap, corrected_t, holm, split_half
from foldflip.stats.tables import Row

MIN_RESAMPLES = 100
MIN_UNITS = 10

REASONS = {
    "undefined": "The metric is undefined for one of the models, or on too many folds.",
    "one_score": "There is one score per model, so its noise is unknown.",
    "no_sizes": "The corrected t-test needs the sizes of the sets: give n_train and n_test.",
    "too_small": "The data is too small to halve.",
    "few_repeats": f"The split-half test needs {MIN_REPEATS} repeats whose halves have scores that vary.",
    "few_resamples": "The test set is too small to resample.",
    "identical": "The two models have identical scores throughout.",
    "inside_margin": "The interval lies inside the margin.",
    "constant": "The lead is the same throughout.",
    "significant": "The difference is larger than its noise.",
    "depends_on_size": "The ranking depends on training size: it reverses on half of the data.",
    "holm": "The interval excludes 0, but Holm's adjustment for the number of pairs withholds the verdict.",
    "disagree": "Only one of the two tests finds a difference.",
    "noise": "The difference is within the noise.",
}
_REMEDIES = {"one_score": "seeds", "few_repeats": "repeats", "too_small": "data", "few_resamples": "data"}


@dataclass
class Case:
    """What there is to judge one pair on."""

    basis: str
    difference: float
    facts: Row
    tests: dict[str, Evidence] = field(default_factory=dict)
    obstacle: str | None = None
    """The key of the reason why a test of the basis could not be made."""

    @property
    def signs_agree(self) -> bool:
        return len({np.sign(test.mean) for test in self.tests.values()}) == 1

    @property
    def p(self) -> float:
        if self.obstacle:
            return np.nan
        return max(test.p for test in self.tests.values()) if self.signs_agree else 1.0


def verdict_rows(comparison: Comparison, alpha: float, margin: float | None) -> Iterator[Row]:
    cases = [_gather(comparison, a, b) for a, b in comparison.pairs]
    adjusted = holm([case.p for case in cases])
    # The level that one more pair would have to meet for Holm to pass it.
    next_level = alpha / max(int((adjusted >= alpha).sum()), 1)
    for (a, b), case, p in zip(comparison.pairs, cases, adjusted, strict=True):
        row = comparison.pair_key(a, b) | case.facts | _judge(case, p, alpha, margin)
        if row["verdict"] == "better":
            better = comparison.leader(a, b, case.difference)
            is_a = better == a
            row |= {
                "verdict": "a_better" if is_a else "b_better",
                "better": better,
                "worse": b if is_a else a,
            }
        elif row["verdict"] == "undecided":
            row |= _outlook(case, next_level)
        yield row | {"primary": comparison.primary, "alpha": alpha, "margin": margin or np.nan}


def _gather(comparison: Comparison, a: str, b: str) -> Case:
    differences = comparison.differences(a, b).to_numpy()
    facts: Row = {"folds": len(differences), "folds_dropped": len(comparison.folds) - len(differences)}
    if comparison.has("bootstrap", a, b):
        return _gather_bootstrap(comparison, a, b, facts | {"ratio_inferred": False})
    ratio, is_inferred = comparison.ratio(a, b)
    facts |= {"test_train_ratio": ratio, "ratio_inferred": is_inferred}
    difference = comparison.denoise(differences.mean()) if len(differences) else np.nan
    if len(differences) < 2:
        is_single = len(differences) == len(comparison.folds)
        return Case("none", difference, facts, obstacle="one_score" if is_single else "undefined")
    if np.isnan(ratio):
        return Case("none", difference, facts, obstacle="no_sizes")
    case = Case("corrected_t", difference, facts)
    case.tests["corrected_t"] = corrected_t(comparison.denoise(differences), ratio)
    if comparison.has(HALVES, a, b):
        _add_halves(case, comparison, a, b)
    return case


def _gather_bootstrap(comparison: Comparison, a: str, b: str, facts: Row) -> Case:
    difference = comparison.denoise(comparison.differences(a, b, "pooled").mean())
    resampled = comparison.denoise(comparison.differences(a, b, "bootstrap").to_numpy())
    if np.isnan(difference):
        return Case("bootstrap", difference, facts, obstacle="undefined")
    needed = max(MIN_RESAMPLES, len(comparison.schemes["bootstrap"]) / 2)
    if len(resampled) < needed or comparison.units < MIN_UNITS:
        return Case("bootstrap", difference, facts, obstacle="few_resamples")
    return Case(
        "bootstrap", difference, facts, {"bootstrap": bootstrap(difference, resampled, comparison.units)}
    )


def _add_halves(case: Case, comparison: Comparison, a: str, b: str) -> None:
    differences = comparison.differences(a, b, HALVES)
    half = differences.index.get_level_values("fold").astype(int) // HALF_FOLDS
    by_half = differences.groupby(["seed", half]).mean().unstack().reindex(columns=[0, 1])
    means = comparison.denoise(by_half.dropna().to_numpy(dtype=float))
    drawn = len(comparison.schemes[HALVES].index.unique("seed"))

    case.basis = "corrected_t+split_half"
    case.facts["repeats"] = len(means)
    if len(means) < MIN_REPEATS:
        case.obstacle = "few_repeats" if len(means) == drawn else "too_small"
    elif np.isnan((test := split_half(means)).p):
        case.obstacle = "few_repeats"
    else:
        case.tests["split_half"] = test
        case.facts["half_difference"] = test.mean


def _judge(case: Case, p: float, alpha: float, margin: float | None) -> Row:
    row = {f"p_{name}": test.p for name, test in case.tests.items()} | {
        "difference": case.difference,
        "p": p,
        "p_unadjusted": case.p,
        "basis": case.basis,
        "provisional": case.basis == "corrected_t",
        "holm_withheld": False,
        "depends_on_size": False,
    }
    if case.obstacle:
        return row | {"verdict": "undecided", "reason": REASONS[case.obstacle]}

    tests = case.tests.values()
    ends = [end for test in tests for end in test.interval(alpha)]
    low, high = min(ends), max(ends)
    significant = [test.p < alpha for test in tests]
    depends_on_size = all(significant) and not case.signs_agree
    if low == high == 0:
        verdict, reason = "equivalent", "identical"
    elif margin and -margin < low and high < margin:
        verdict, reason = "equivalent", "inside_margin"
    elif p < alpha:
        verdict, reason = "better", "constant" if low == high else "significant"
    elif depends_on_size:
        verdict, reason = "undecided", "depends_on_size"
    else:
        verdict, reason = (
            "undecided",
            "holm" if all(significant) else "disagree" if any(significant) else "noise",
        )
    return row | {
        "low": low,
        "high": high,
        "verdict": verdict,
        "reason": REASONS[reason],
        "holm_withheld": reason == "holm",
        "depends_on_size": depends_on_size,
    }


def _outlook(case: Case, level: float) -> Row:
    """What an undecided pair could have shown, and what could settle the difference that it did show."""
    if case.obstacle:
        return {"would_help": _REMEDIES.get(case.obstacle)}
    return {
        "detectable": max(test.reach(level) for test in case.tests.values()),
        "detectable_floor": max(test.settled_reach(level) for test in case.tests.values()),
        "would_help": _remedy(case, level),
    }


def _remedy(case: Case, level: float) -> str:
    short = [name for name, test in case.tests.items() if abs(test.mean) <= test.settled_reach(level)]
    if case.signs_agree and not short:
        return "seeds"
    if case.signs_agree and short == ["split_half"] and case.facts["repeats"] < AMPLE_REPEATS:
        return "repeats"
    return "data"
