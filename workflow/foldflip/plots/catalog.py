"""Which figures a study gets, from which rows, and under which names."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from foldflip.config.base import slug
from foldflip.plots import bagging, conventional, curves, leakage, pairs, scores
from foldflip.plots.results import Place, Results, distinct, involving, where
from foldflip.plots.sheet import Sheet, colours_of
from foldflip.stats.names import ALL_DATASETS
from foldflip.wording import joined

MAX_PAIRED = 5  # models, beyond which only the leader's pairs are drawn
MAX_DRAWN_CLASSES = 10
MAX_DETAILED = 40  # datasets times splits, beyond which each gets only its verdicts and scores
_BRIEF = ("verdicts", "scores")


class Drawing(NamedTuple):
    kind: str
    draw: Callable[[], Figure]
    part: str = ""
    """The model or class, for a kind that is drawn once for each."""
    dataset: str = ""
    split: str = ""
    file: str = ""
    """Under the folder of figures, with no suffix."""


def drawings(results: Results) -> Iterator[Drawing]:
    colours = colours_of(distinct(results["scores"]["model"]), results.baselines)
    datasets = file_names([ALL_DATASETS, *results.datasets])
    splits = file_names(distinct(results["scores"]["split"]))
    for place in [*results.across, *results.places]:
        sheet = Sheet(place.title, colours)
        found = list(_across(place, sheet) if place.is_across else _within(place, sheet))
        parts = file_names(drawing.part for drawing in found if drawing.part)
        for drawing in found:
            name = drawing.kind + (f"-{parts[drawing.part]}" if drawing.part else "")
            if len(results.places) <= MAX_DETAILED or place.is_across or drawing.kind in _BRIEF:
                file = f"{datasets[place.dataset]}/{splits[place.split]}/{name}"
                yield drawing._replace(dataset=place.dataset, split=place.split, file=file)
    for dataset in results.datasets:
        for drawing in _over_splits(results, dataset, Sheet(dataset, colours)):
            yield drawing._replace(dataset=dataset, file=f"{datasets[dataset]}/{drawing.kind}")


def file_names(names: Iterable[str]) -> dict[str, str]:
    """A safe name for each, unlike all others even where case is ignored."""
    found: dict[str, str] = {}
    for name in dict.fromkeys(names):
        is_taken = slug(name).lower() in map(str.lower, found.values())
        found[name] = f"{slug(name)}~{len(found)}" if is_taken else slug(name)  # No slug has a tilde.
    return found


def _across(place: Place, sheet: Sheet) -> Iterator[Drawing]:
    nemenyi = where(place["posthoc"], test="nemenyi")
    yield Drawing(
        "ranks",
        partial(conventional.critical_differences, nemenyi, place["cliques"], place["summary"], sheet),
    )
    yield Drawing("signs", partial(conventional.sign_plots, place["posthoc"], sheet))


def _over_splits(results: Results, dataset: str, sheet: Sheet) -> Iterator[Drawing]:
    if len(nearest := where(results["similarity"], dataset=dataset)):
        yield Drawing("similarity", partial(curves.similarity, nearest, sheet))
    places = [place for place in results.places if place.dataset == dataset]
    if len(places) > 1:
        outclassed = [
            model for model in _outclassed(places[0]) if all(model in _outclassed(p) for p in places)
        ]
        table = pd.concat([_scores(place, outclassed) for place in places])
        if len(table):
            leaking = list(dict.fromkeys(model for place in places for model in place.leaking))
            yield Drawing("splits", partial(scores.by_split, table, _omitting(sheet, leaking, outclassed)))


def _within(place: Place, sheet: Sheet) -> Iterator[Drawing]:
    whole, trimmed = (_omitting(sheet, place.leaking, models) for models in ([], _outclassed(place)))
    yield from _comparisons(place, trimmed)
    yield from _tests(place, whole, trimmed)
    yield from _predictions(place, whole)
    yield from _bagging(place, sheet)
    yield from _leakage(place, sheet)


def _comparisons(place: Place, sheet: Sheet) -> Iterator[Drawing]:
    outclassed = _outclassed(place)
    table = _scores(place, outclassed)
    if table.empty:
        return
    leader = place.standings(place.primary)["model"].head(1).tolist()

    is_crowded = table["model"].nunique() > MAX_PAIRED
    paired = replace(sheet, footnote="Only the top model's pairs are drawn. " * is_crowded + sheet.footnote)

    def drawn(name: str) -> pd.DataFrame:
        rows = place.without(name, [*place.leaking, *outclassed])
        return rows[involving(rows, leader)] if is_crowded else rows

    if (verdicts := drawn("verdicts"))["low"].notna().any():
        yield Drawing("verdicts", partial(pairs.intervals, verdicts, paired))
    if table.duplicated(["metric", "model"]).any():
        yield Drawing("scores", partial(scores.boxplots, table, place["omnibus"], sheet))
        yield Drawing("distributions", partial(scores.distributions, table, sheet))
    if len(flips := drawn("flip_rates")):
        yield Drawing("seeds", partial(pairs.seed_differences, table, flips, _signs(place), paired))
    averaging = drawn("seed_averaging").loc[lambda rows: involving(rows, leader)]
    if averaging["flip_rate"].any():
        yield Drawing("averaging", partial(pairs.averaging, averaging, leader[0], sheet))


def _tests(place: Place, whole: Sheet, trimmed: Sheet) -> Iterator[Drawing]:
    posthoc, outclassed = place["posthoc"], _outclassed(place)
    if posthoc.empty:
        return
    contrasted = posthoc[posthoc["test"].isin(["conover", "corrected_t"])]
    yield Drawing("signs", partial(conventional.sign_plots, contrasted, whole))
    ranked = (where(posthoc, test="conover"), place["cliques"], place["summary"])
    yield Drawing("ranks", partial(conventional.critical_differences, *ranked, whole))
    if len(tukey := where(place.without("posthoc", outclassed), test="tukey")):
        summary = place.without("summary", outclassed)
        yield Drawing("intervals", partial(conventional.simultaneous_intervals, tukey, summary, trimmed))
        yield Drawing("heatmap", partial(conventional.difference_heatmap, tukey, _signs(place), trimmed))


def _predictions(place: Place, sheet: Sheet) -> Iterator[Drawing]:
    hidden = [*place.leaking, *place.results.baselines]
    classes = list(place.without("curves", hidden).groupby("label", sort=False))
    for label, rows in classes[:MAX_DRAWN_CLASSES]:
        part = label if len(classes) > 1 else ""
        own = replace(sheet, subject=f"{sheet.subject} · {label} against the rest") if part else sheet
        yield Drawing("curves", partial(curves.mean_curves, rows, own), part)
        if not part and len(roc := where(rows, curve="roc")):
            yield Drawing("roc", partial(curves.roc_by_fold, roc, own))
    if len(scatter := place.without("scatter", hidden)):
        yield Drawing("predictions", partial(curves.predicted_against_observed, scatter, sheet))


def _bagging(place: Place, sheet: Sheet) -> Iterator[Drawing]:
    classes = len(where(place.results["classes"], dataset=place.dataset))
    quantity = {0: "prediction", 2: "probability of positive"}.get(classes, "probability of voted class")
    for model, rows in place.without("uncertainty", place.leaking).groupby("model", sort=False):
        own = replace(sheet, subject=f"{model} on {sheet.subject}")
        bags, kept, spread = (where(place[name], model=model) for name in ("bagging", "rejection", "spread"))
        worth = partial(bagging.worth_of_spread, rows, bags, kept, spread, quantity, own)
        yield Drawing("bagging", worth, model)
        yield Drawing("spread", partial(bagging.row_spread, rows, quantity, own), model)


def _leakage(place: Place, sheet: Sheet) -> Iterator[Drawing]:
    if len(place["leakage"]):
        yield Drawing("leakage", partial(leakage.arms, place["leakage"], sheet))
    for model in place.leaking:
        own = replace(sheet, subject=f"{model} on {sheet.subject}")
        example, nodes, features = (
            where(place[name], model=model) for name in ("leak_example", "leak_trees", "leak_features")
        )
        yield Drawing("removal", partial(leakage.before_and_after, example, own), model)
        yield Drawing("tree", partial(leakage.trees, nodes, features, own), model)


def _scores(place: Place, outclassed: list[str]) -> pd.DataFrame:
    return place.without("scores", [*place.leaking, *outclassed]).dropna(subset="value")


def _signs(place: Place) -> dict[str, int]:
    return {metric: place.sign(metric) for metric in distinct(place["scores"]["metric"])}


def _outclassed(place: Place) -> list[str]:
    """Baselines that lose every verdict. Drawn to scale, they would squeeze the others into a corner."""
    verdicts, baselines = place["verdicts"], place.results.baselines
    if involving(verdicts, baselines).all():
        return []
    contests = {
        model: verdicts[involving(verdicts, [model])].dropna(subset="difference") for model in baselines
    }
    return [model for model, rows in contests.items() if len(rows) and (rows["worse"] == model).all()]


def _omitting(sheet: Sheet, leaking: list[str], outclassed: list[str]) -> Sheet:
    reasons = {"Left out for leakage": leaking, "Not drawn, as every other model is better": outclassed}
    return replace(sheet, footnote=" ".join(f"{why}: {joined(who)}." for why, who in reasons.items() if who))
