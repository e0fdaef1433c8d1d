"""The tests that journals expect: over the folds of one dataset, or with datasets as the blocks."""

from collections.abc import Iterator
from itertools import combinations

from foldflip.stats import omnibus, posthoc
from foldflip.stats.cliques import clique_rows
from foldflip.stats.comparison import Comparison
from foldflip.stats.names import ALL_DATASETS
from foldflip.stats.tables import Row

_OVER_FOLDS = (posthoc.conover, posthoc.tukey, posthoc.paired_t, posthoc.wilcoxon, posthoc.corrected_t)
_OVER_DATASETS = (posthoc.nemenyi, posthoc.wilcoxon)


def conventional_rows(comparison: Comparison, alpha: float) -> Iterator[tuple[str, Row]]:
    """The rows of `omnibus`, `posthoc` and `cliques`, each with its table's name."""
    blocks, models = comparison.complete.shape
    if blocks < 2 or models < 2:
        return
    over_folds = comparison.dataset != ALL_DATASETS

    def label(test: str) -> Row:
        is_naive = over_folds and test != "corrected_t"
        return comparison.key | {"test": test, "blocks": blocks, "assumes_independent_folds": is_naive}

    for name, row in _omnibus_tests(comparison, over_folds).items():
        yield "omnibus", label(name) | row | {"models": models}
    for test in _OVER_FOLDS if over_folds else _OVER_DATASETS:
        if results := test(comparison, alpha):
            pairs = list(_name_pairs(comparison, results, alpha))
            yield from (("posthoc", label(test.__name__) | row) for row in pairs)
            yield from (
                ("cliques", label(test.__name__) | row) for row in clique_rows(comparison.mean_ranks, pairs)
            )


def _omnibus_tests(comparison: Comparison, over_folds: bool) -> dict[str, Row]:
    ranks = comparison.ranks.to_numpy()
    tests = {"friedman": omnibus.friedman(ranks)}
    if over_folds:
        return tests | {"rm_anova": omnibus.rm_anova(comparison.denoise(comparison.complete.to_numpy()))}
    return tests | {
        "friedman_no_tie_correction": omnibus.friedman(ranks, correct_ties=False),
        "iman_davenport": omnibus.iman_davenport(ranks),
    }


def _name_pairs(comparison: Comparison, results: list[Row], alpha: float) -> Iterator[Row]:
    means = comparison.complete.mean().to_dict()
    for (a, b), row in zip(combinations(means, 2), results, strict=True):
        is_significant = bool(row["p"] < alpha)
        yield row | {
            "model_a": a,
            "model_b": b,
            "difference": comparison.denoise(means[a] - means[b]),
            "significant": is_significant,
            "better": (a if row["lead"] > 0 else b) if is_significant else None,
        }
