"""The parts of the report that compare models: flip rates, verdicts and conventional tests."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from foldflip.plots.labels import (
    INDEPENDENT,
    MISSING,
    TESTS,
    metric_label,
    name_of_test,
    number,
    p_is,
    p_value,
    percent,
)
from foldflip.plots.results import Place, where
from foldflip.report.blocks import Block, Column, tabulate
from foldflip.report.pictures import Pictures
from foldflip.wording import listing

_BASES = {"corrected_t": " (provisional)", "bootstrap": " (these fitted models)"}
_METRIC: dict[str, Column] = {"Metric": lambda row: metric_label(row.metric)}
_PAIR: dict[str, Column] = {**_METRIC, "A": "model_a", "B": "model_b"}


def flip_rates(place: Place, pictures: Pictures) -> Iterator[Block]:
    flips = place.without("flip_rates", place.leaking)
    if flips.empty:
        yield "There is no flip rate here: it takes two models, each with scores from several seeds."
        return
    yield from pictures.figures(place.dataset, place.split, "seeds")
    columns: dict[str, Column] = {
        "A wins": "a_wins",
        "B wins": "b_wins",
        "Ties": "ties",
        "Flip rate": lambda row: percent(row.flip_rate),
        "95% interval": lambda row: f"{percent(row.low)} to {percent(row.high)}",
        "Seeds to average": lambda row: _whole(row.seeds_needed),
    }
    yield from tabulate("Seeds won by each model of a pair", flips, _PAIR | columns, "flip_rates")
    yield from pictures.figures(place.dataset, place.split, "averaging")


def verdicts(place: Place, pictures: Pictures) -> Iterator[Block]:
    yield from pictures.figures(place.dataset, place.split, "verdicts")
    columns: dict[str, Column] = {
        "Verdict": _verdict,
        "A − B": lambda row: number(row.difference),
        "Interval": lambda row: f"{number(row.low)} to {number(row.high)}" if pd.notna(row.low) else MISSING,
        "p": lambda row: p_value(row.p),
        "Why": _why,
    }
    yield from tabulate("Every pair", place["verdicts"], _PAIR | columns, "verdicts")
    yield from _standings(place)
    yield from pictures.figures(place.dataset, place.split, "scores", "distributions")


def conventional(place: Place, pictures: Pictures) -> Iterator[Block]:
    if place.is_across:
        yield from _standings(place)
    else:
        yield from _contrast(place)
    omnibus: dict[str, Column] = {
        "Test": lambda row: TESTS[row.test] + f" ({INDEPENDENT})" * row.assumes_independent_folds,
        "Statistic": lambda row: number(row.statistic),
        "p": lambda row: p_value(row.p),
        "Datasets" if place.is_across else "Test sets": "blocks",
    }
    yield from tabulate("Do the models differ at all?", place["omnibus"], _METRIC | omnibus, "omnibus")
    yield from _posthoc(place["posthoc"])
    yield from pictures.figures(place.dataset, place.split, "signs", "ranks", "intervals", "heatmap")
    effects: dict[str, Column] = {
        "Cohen's d": lambda row: number(row.cohens_d),
        "Test sets won by A": lambda row: percent(row.a_win_share),
        "P(A ahead)": lambda row: percent(row.prob_a_better),
        "P(within margin)": lambda row: percent(row.prob_equivalent),
        "P(B ahead)": lambda row: percent(row.prob_b_better),
    }
    caption = "Effect sizes, and the Bayesian correlated t-test"
    yield from tabulate(caption, place["effects"], _PAIR | effects, "effects")


def _contrast(place: Place) -> Iterator[str]:
    for test in ("conover", "corrected_t"):
        if len(rows := where(place["posthoc"], metric=place.primary, test=test)):
            found = rows[rows["significant"]]
            pairs = listing(f"{row.model_a} from {row.model_b} ({p_is(row.p)})" for row in found.itertuples())
            yield f"By {metric_label(place.primary)}, {name_of_test(rows)} separates {pairs or 'no pair'}."


def _posthoc(posthoc: pd.DataFrame) -> Iterator[Block]:
    """The tests side by side, since it is their disagreement that a reader should see."""
    key = ["metric", "model_a", "model_b"]

    def column(rows: pd.DataFrame) -> Column:
        cells = {
            (row.metric, row.model_a, row.model_b): p_value(row.p) + " *" * row.significant
            for row in rows.itertuples()
        }
        return lambda row: cells.get((row.metric, row.model_a, row.model_b), MISSING)

    tests = {name_of_test(rows): column(rows) for _, rows in posthoc.groupby("test", sort=False)}
    caption = "Which pairs differ? Adjusted p-values; * marks a significant one"
    yield from tabulate(caption, posthoc.drop_duplicates(key), _PAIR | tests, "posthoc")


def _standings(place: Place) -> Iterator[Block]:
    summary = place["summary"]
    optional: dict[tuple[str, str], Column] = {
        ("Pooled", "pooled"): lambda row: number(row.pooled),
        ("SD", "sd"): lambda row: number(row.sd),
        ("Mean rank", "mean_rank"): lambda row: f"{row.mean_rank:.2f}" if row.ranked else "not ranked",
        ("Seeds won", "seeds_won"): lambda row: percent(row.seeds_won),
    }
    columns: dict[str, Column] = {**_METRIC, "Model": "model", "Mean": lambda row: number(row.mean)}
    columns |= {head: cell for (head, name), cell in optional.items() if summary[name].notna().any()}
    yield from tabulate("Each model's scores", summary, columns, "summary")


def _verdict(row: Any) -> str:
    return (f"{row.better} is better" if pd.notna(row.better) else row.verdict) + _BASES.get(row.basis, "")


def _why(row: Any) -> str:
    words = [row.reason]
    if pd.notna(row.detectable):
        words.append(f"A win needs about {number(row.detectable)}.")
    if pd.notna(row.would_help):
        words.append(f"More {row.would_help} could help.")
    if row.folds_dropped:
        words.append(f"Undefined test sets: {row.folds_dropped}.")
    return " ".join(words)


def _whole(count: Any) -> str:
    return MISSING if pd.isna(count) else f"{int(count):,}"
