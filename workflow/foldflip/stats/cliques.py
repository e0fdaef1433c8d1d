"""The bars of a critical difference diagram, read from the p-values so that the two cannot disagree."""

from collections.abc import Iterator

import pandas as pd

from foldflip.stats.tables import Row


def clique_rows(mean_ranks: pd.Series, pairs: list[Row]) -> Iterator[Row]:
    """Two models share a clique exactly when their pair is not significant.

    A clique that is not `contiguous` skips a model that ranks among its members: a plain bar would mislead.
    """
    ranks = mean_ranks.to_dict()
    order = sorted(ranks, key=ranks.__getitem__)
    alike: dict[int, set[int]] = {position: set() for position in range(len(order))}
    for pair in pairs:
        if not pair["significant"]:
            a, b = order.index(pair["model_a"]), order.index(pair["model_b"])
            alike[a].add(b)
            alike[b].add(a)
    cliques = sorted(
        sorted(clique) for clique in _maximal(alike, set(), set(alike), set()) if len(clique) > 1
    )
    for number, clique in enumerate(cliques):
        members = [order[position] for position in clique]
        spanned = [model for model in order if ranks[members[0]] <= ranks[model] <= ranks[members[-1]]]
        about = {"clique": number, "contiguous": spanned == members}
        yield from (about | {"model": model, "mean_rank": ranks[model]} for model in members)


def _maximal(
    alike: dict[int, set[int]], clique: set[int], open_: set[int], done: set[int]
) -> Iterator[set[int]]:
    """Bron and Kerbosch's search, with a pivot."""
    if not open_ | done:
        yield clique
        return
    pivot = max(open_ | done, key=lambda node: len(alike[node] & open_))
    for node in open_ - alike[pivot]:
        yield from _maximal(alike, clique | {node}, open_ & alike[node], done & alike[node])
        open_, done = open_ - {node}, done | {node}
