"""The answer in plain sentences. Only the verdicts may call a model better."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from foldflip.plots.labels import metric_label, number, p_is, percent
from foldflip.plots.results import Place, distinct, involving, rivals_of, where
from foldflip.report.caveats import caveats, verdict_caveats
from foldflip.wording import counted, joined

Outcome = Literal["winner", "equivalent", "undecided", "no verdict", "ranking"]
# From the leader's side, in the order in which a reader should hear of them.
_RESULTS = {
    "lost": "worse than",
    "undecided": "not told apart from",
    "equivalent": "equivalent to",
    "won": "better than",
}
_WOULD_HELP = {
    "seeds": "More seeds could settle it.",
    "repeats": "More repeats of the split-half test could settle it.",
    "data": "More seeds would not settle it; that takes more data.",
}


@dataclass(frozen=True)
class Answer:
    place: str
    outcome: Outcome
    title: str
    sentences: dict[str, str]
    """By their topic."""
    caveats: list[str]

    def __str__(self) -> str:
        return "\n  ".join([f"{self.place}: {self.title}", *self.sentences.values(), *self.caveats])


def answer(place: Place) -> Answer:
    """For one dataset and split, by its primary metric."""
    label, standings = metric_label(place.primary), place.standings(place.primary)
    if standings.empty or not standings["best"].any():
        why = (
            "removing the confounds leaks" if standings.empty else f"{label} is undefined on these test sets"
        )
        return Answer(place.title, "no verdict", f"No verdict: {why}.", {}, [*caveats(place)])

    first = standings.iloc[0]
    leader, score = first["model"], f"mean {label}"
    duels = _duels(place, standings)
    if duels.empty:
        alone = "the no-skill baseline" if leader in place.results.baselines else leader
        title = f"Nothing to compare: only {alone} {'is left' if place.leaking else 'was scored'}."
        told = {"Score": f"Its {score} is {number(first['score'])}."}
        return Answer(place.title, "no verdict", title, told, [*caveats(place)])

    closest = duels.iloc[0]
    top = "shares the best" if standings["best"].sum() > 1 else "has the best"
    sentences = {
        "Lead": f"{leader} {top} {score}, {number(first['score'])}. {_lead(closest)}".strip(),
        "Certainty": " ".join(_certainty(closest)),
        "Other seeds": " ".join(_flips(place, leader, closest["rival"])),
    }
    if rest := _results(duels.iloc[1:]):
        sentences["Other models"] = f"{leader} is {rest}."
    outcome, title = _title(leader, duels, place.results.baselines)
    return Answer(place.title, outcome, title, sentences, [*verdict_caveats(duels), *caveats(place)])


def across_answers(place: Place) -> Iterator[Answer]:
    """Ranks over datasets are no verdict, so these sentences only report the tests."""
    primaries = {own.primary for own in place.results.places if own.split == place.split}
    for test in where(place["omnibus"], test="friedman").itertuples():
        if test.metric not in primaries:
            continue
        standings = place.standings(test.metric)
        best = standings[standings["best"]]
        leader, unranked = best["model"].iloc[0], distinct(standings["model"][~standings["ranked"]])
        pairs = where(place["posthoc"], metric=test.metric, test="nemenyi")
        behind = distinct(rivals_of(where(pairs, better=leader), leader))
        title = (
            f"{joined(best['model'])} {'share' if len(best) > 1 else 'has'} the top mean rank by "
            f"{metric_label(test.metric)}, {best['mean_rank'].iloc[0]:.2f} of {test.models}, "
            f"over {test.blocks} datasets."
        )
        sentences = {
            "All models": f"Friedman's test of whether the ranks differ at all gives {p_is(test.p)}.",
            "Pairs": f"Nemenyi's test separates {leader} from {joined(behind) or 'no other model'}.",
        }
        notes = [f"Not ranked, for lack of scores on enough datasets: {joined(unranked)}."] * bool(unranked)
        yield Answer(place.title, "ranking", title, sentences, notes)


def _duels(place: Place, standings: pd.DataFrame) -> pd.DataFrame:
    """The leader's verdicts, turned so that a positive number favours it. The most worrying comes first."""
    leader = standings["model"].iloc[0]
    verdicts = where(place["verdicts"], metric=place.primary)
    duels = verdicts[involving(verdicts, [leader])].assign(rival=lambda rows: rivals_of(rows, leader))
    turn = place.sign(place.primary) * (2 * (duels["model_a"] == leader) - 1)
    ends = duels[["low", "high"]].mul(turn, axis="index")
    result = duels["verdict"].mask(duels["better"] == leader, "won").mask(duels["worse"] == leader, "lost")
    is_unbeaten_baseline = duels["rival"].isin(place.results.baselines) & (result != "won")
    return duels.assign(
        lead=duels["difference"] * turn,
        low=ends.min(axis="columns"),
        high=ends.max(axis="columns"),
        result=result,
        settled=result.map(list(_RESULTS).index).mask(is_unbeaten_baseline, 0.5),
        position=duels["rival"].map(list(standings["model"]).index),
    ).sort_values(["settled", "position"])


def _title(leader: str, duels: pd.DataFrame, baselines: list[str]) -> tuple[Outcome, str]:
    def rivals(result: str) -> list[str]:
        return distinct(where(duels, result=result)["rival"])

    outcome: Outcome = "undecided"
    if (duels["basis"] == "none").all():
        return "no verdict", "No verdict: these scores allow no test."
    if lost := rivals("lost"):
        title = f"No clear winner: {leader} tops the ranking, but loses to {joined(lost)}"
    elif leader in baselines:
        title = "No model is shown to beat the no-skill baseline"
    elif set(baselines) & set(duels["rival"]) - set(rivals("won")):
        title = f"Even the top model, {leader}, is not shown to beat the no-skill baseline"
    elif undecided := rivals("undecided"):
        title = f"No clear winner: {leader} cannot be told apart from {joined(undecided, 'or')}"
    elif alike := rivals("equivalent"):
        outcome, title = "equivalent", f"Take your pick: {leader} is equivalent to {joined(alike)}"
    else:
        others = joined(rivals("won")) if len(duels) <= 3 else f"all {len(duels)} other models"
        outcome, title = "winner", f"Use {leader}: it is better than {others}"
    if duels["provisional"].any():
        title += " (provisional)"
    if (duels["basis"] == "bootstrap").any():
        title += " (these fitted models only)"
    return outcome, f"{title}."


def _lead(duel: pd.Series) -> str:
    if pd.isna(duel["lead"]):
        return ""
    text = f"Its lead over {duel['rival']} is {number(duel['lead'])}"
    if pd.isna(duel["low"]):
        return f"{text}."
    interval = f"{percent(1 - duel['alpha'])} interval {number(duel['low'])} to {number(duel['high'])}"
    return f"{text} ({interval}, {p_is(duel['p'])})."


def _certainty(closest: pd.Series) -> Iterator[str]:
    yield closest["reason"]
    if closest["result"] == "equivalent" and pd.notna(closest["margin"]):
        yield f"A difference under {closest['margin']:g} counts as too small to matter."
    if closest["result"] == "undecided":
        if pd.notna(closest["detectable"]):
            both = " in both tests" * (closest["basis"] == "corrected_t+split_half")
            yield f"A win would have taken a lead of about {number(closest['detectable'])}{both}."
        if pd.notna(closest["would_help"]):
            yield _WOULD_HELP[closest["would_help"]]


def _results(duels: pd.DataFrame) -> str:
    found = {verb: where(duels, result=result)["rival"] for result, verb in _RESULTS.items()}
    return "; ".join(f"{verb} {joined(rivals)}" for verb, rivals in found.items() if len(rivals))


def _flips(place: Place, leader: str, rival: str) -> Iterator[str]:
    flips = where(place["flip_rates"], metric=place.primary)
    flips = flips[involving(flips, [leader]) & involving(flips, [rival])]
    if flips.empty:
        yield "There is no flip rate, which takes scores from several seeds."
        return
    flip = flips.iloc[0]
    wins = flip["a_wins" if flip["model_a"] == rival else "b_wins"]
    text = f"{rival} came out ahead of {leader} in {wins} of {counted(flip['seeds'], 'seed')}"
    if flip["ties"]:
        text += f", and level in {flip['ties']}"
    if flip["leader"] == leader:
        interval = f"95% interval {percent(flip['low'])} to {percent(flip['high'])}"
        text += f": a flip rate of {percent(flip['flip_rate'])} ({interval})"
    yield f"{text}."
    changes = where(place["winners"], metric=place.primary)["changes"].iloc[0]
    if pd.notna(changes) and changes > wins:
        yield f"Counting all models, the top one changed in {counted(changes, 'seed')}."
