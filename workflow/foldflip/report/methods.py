"""A methods paragraph for a paper. Each sentence is there only if the study did what it says."""

from collections.abc import Iterable, Iterator, Mapping

from foldflip.config.splits import HALF_FOLDS
from foldflip.plots.labels import TESTS, metric_label
from foldflip.plots.results import Results, distinct, where
from foldflip.report.protocol import protocol
from foldflip.score.bootstrap import RESAMPLES
from foldflip.wording import joined


def methods(results: Results, versions: Mapping[str, str]) -> str:
    software = ", ".join(f"{name} {version}" for name, version in versions.items())
    parts = [protocol, _metrics, _verdicts, _other_tests, _diagnostics]
    return " ".join([*(sentence for part in parts for sentence in part(results)), f"Software: {software}."])


def _metrics(results: Results) -> Iterator[str]:
    primaries = dict.fromkeys(place.primary for place in results.places)
    metrics = distinct(results["scores"]["metric"])
    primary = f"; the primary metric was {joined(map(metric_label, primaries), 'or')}" * (len(metrics) > 1)
    yield f"Models were scored by {joined(map(metric_label, metrics))}{primary}."
    if (results["classes"]["code"] > 1).any():
        yield "With more than two classes, metrics that are defined per class were macro-averaged."
    if len(results["flip_rates"]):
        yield (
            "For each pair of models, the flip rate is the share of seeds in which the model with the worse "
            "overall mean had the better mean over that seed's test sets."
        )


def _verdicts(results: Results) -> Iterator[str]:
    verdicts = results["verdicts"].dropna(subset="p")
    if verdicts.empty:
        return
    bases = set(verdicts["basis"])
    corrected = "the corrected resampled t-test (Nadeau and Bengio, 2003)"
    if "corrected_t+split_half" in bases:
        repeats = verdicts["repeats"].dropna()
        scope = "Where the data was halved, a model" if len(bases) > 1 else "A model"
        yield (
            f"{scope} was called better only when {corrected} and the split-half test SHARP (Zeng et al., "
            f"2026; {'up to ' * (repeats.nunique() > 1)}{int(repeats.max())} pairs of disjoint halves, "
            f"{HALF_FOLDS} folds in each) agreed, taking the larger p-value."
        )
    if "corrected_t" in bases:
        scope = "Pairs with no split halves" if len(bases) > 1 else "Pairs"
        yield f"{scope} were compared by {corrected} alone, which makes their verdicts provisional."
    if "bootstrap" in bases:
        yield (
            "Under a fixed split, pairs were compared by a t-test on the standard error from a paired "
            f"bootstrap of the test rows ({RESAMPLES:,} resamples), which concerns the fitted "
            "models only."
        )
    if verdicts["ratio_inferred"].any():
        yield (
            "Where set sizes were not given, the ratio of test to training rows was taken as 1/(k − 1) "
            "for k folds."
        )
    yield (
        "P-values were adjusted by Holm's method over the pairs of each dataset, split and metric, "
        f"with α = {verdicts['alpha'].iloc[0]:g}."
    )
    margins = verdicts.dropna(subset="margin").drop_duplicates("metric")
    if len(margins):
        limits = joined(f"±{row.margin:g} in {metric_label(row.metric)}" for row in margins.itertuples())
        yield f"Models were called equivalent when the interval of their difference lay within {limits}."


def _other_tests(results: Results) -> Iterator[str]:
    def named(tests: Iterable[str]) -> str:
        return joined(TESTS[test] for test in tests if test != "friedman_no_tie_correction")

    tables = [results["omnibus"], results["posthoc"]]
    if naive := [test for t in tables for test in distinct(where(t, assumes_independent_folds=True)["test"])]:
        yield f"Tests that take folds as independent ({named(naive)}) are reported, but decided no verdict."
    if across := dict.fromkeys(
        t for p in results.across for n in ("omnibus", "posthoc") for t in p[n]["test"]
    ):
        yield (
            f"Across datasets, the {named(across)} tests used one score per dataset and model (Demšar, 2006)."
        )


def _diagnostics(results: Results) -> Iterator[str]:
    study = results.study
    if study.uncertainty and (bagged := distinct(results["uncertainty"]["model"])):
        yield (
            f"The uncertainty of {joined(bagged)} was estimated from {study.uncertainty.bags} bootstrap "
            "samples of each training set of the first seed."
        )
    for name in distinct(results["leakage"]["dataset"]):
        yield (
            f"In {name}, the confounds ({', '.join(study.targets[name].confounds)}) were regressed out of "
            "the standardized features by least squares on the training rows, and leakage was checked by "
            "repeating this on shuffled features (after Hamdan et al.)."
        )
    for place in results.places:
        if place.leaking:
            yield (
                f"For leakage, no verdict was given on {joined(place.leaking)} in {place.dataset}, split "
                f"'{place.split}'."
            )
