"""What a reader must know before quoting an answer."""

from collections.abc import Iterator

import pandas as pd

from foldflip.config.metrics import METRICS
from foldflip.plots.labels import metric_label, percent
from foldflip.plots.results import Place, distinct, where
from foldflip.stats.evidence import CORRECTED_T_FALSE_ALARMS
from foldflip.wording import joined


def caveats(place: Place) -> Iterator[str]:
    if place.leaking:
        yield (
            f"No verdict for {joined(place.leaking)}: removing the confounds leaks the target into the "
            "features."
        )
    yield from _undefined(place)
    yield from _other_metrics(place)


def verdict_caveats(duels: pd.DataFrame) -> Iterator[str]:
    """`duels` holds the leader's verdicts. The answer itself explains the first."""
    if duels["provisional"].any():
        yield (
            "Provisional: with no split halves, the corrected t-test stands alone. At the 5% level it named "
            f"a false winner in {' to '.join(map(percent, CORRECTED_T_FALSE_ALARMS))} of simulated studies."
        )
    if (duels["basis"] == "bootstrap").any():
        yield "The split is fixed, so the verdict is about these fitted models, not about the methods."
    if duels["ratio_inferred"].any():
        yield (
            "The sizes of the training and test sets were not given. Their ratio is inferred from the folds."
        )
    others = duels.iloc[1:]
    for reason, rows in others[others["holm_withheld"] | others["depends_on_size"]].groupby(
        "reason", sort=False
    ):
        yield f"Against {joined(rows['rival'])}: {reason}"


def _undefined(place: Place) -> Iterator[str]:
    summary, label = where(place["summary"], metric=place.primary), metric_label(place.primary)
    if not summary["ranked"].any():
        return
    total = len(where(place["scores"], metric=place.primary).drop_duplicates(["seed", "fold"]))
    if lost := total - summary["blocks"].max():
        yield (
            f"{label} is undefined for some model on {lost} of {total} test sets, which the means leave out."
        )
    if unranked := distinct(summary["model"][~summary["ranked"]]):
        yield f"Not ranked, as {label} is undefined too often: {joined(unranked)}."
    if absent := [m for m in distinct(place["summary"]["model"]) if m not in set(summary["model"])]:
        yield f"Not compared here, for lack of any {label}: {joined(absent)}."


def _other_metrics(place: Place) -> Iterator[str]:
    winners = place["winners"]
    for best, rows in winners.groupby("best", sort=False):
        dissent, suspect = rows[rows["disagrees"]], rows[rows["threshold_disagrees"]]
        words = [f"By {joined(map(metric_label, dissent['metric']))}, {best} comes first instead."] * bool(
            len(dissent)
        )
        # A model that also tops a metric with no threshold owes its place to more than the threshold.
        if len(suspect) and not any(map(_is_threshold_free, rows["metric"])):
            lead = (
                "That" if words else f"The lead of {best} by {joined(map(metric_label, suspect['metric']))}"
            )
            words.append(f"{lead} may be only an effect of the decision threshold.")
        if words:
            yield " ".join(words)


def _is_threshold_free(metric: str) -> bool:
    return metric in METRICS and not METRICS[metric].uses_threshold
