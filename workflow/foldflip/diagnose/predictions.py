"""Publish what the fold predictions show beyond a score."""

from collections.abc import Iterator

import pandas as pd

from foldflip.config.study import Study
from foldflip.diagnose.collect import Piece, Predictions, all_predictions, labelled, publish_pieces, smiles_of
from foldflip.diagnose.curves import model_curves
from foldflip.diagnose.hard import hard_rows
from foldflip.paths import Paths


def write_curves(paths: Paths, study: Study, sources: dict[str, str]) -> None:
    """Write the curves, and the other tables that come straight from the fold predictions."""
    pieces: list[Piece] = []
    for dataset, split, predictions in all_predictions(paths, study):
        found = [*_fit_records(predictions)]
        for model, table in predictions.by_model():
            found += labelled(model_curves(table, predictions.classes), model=model)
        hard = hard_rows(
            predictions.table[~predictions.table["model"].isin(study.baselines)], bool(predictions.classes)
        )
        found.append(
            ("hard_rows", hard.assign(smiles=hard["row"].map(smiles_of(paths, study, sources, dataset))))
        )
        # An imported row can be known by a name.
        found = [(name, table.astype({"row": "str"}) if "row" in table else table) for name, table in found]
        pieces += labelled(found, dataset=dataset, split=split)
    publish_pieces(paths, "curves", pieces)


def _fit_records(predictions: Predictions) -> Iterator[Piece]:
    if not predictions.fits:
        return
    fits = pd.DataFrame(predictions.fits)
    # Under leave-one-out, a file holds many fits.
    seconds = ["fit_seconds", "predict_seconds"]
    totals = fits.assign(fits=fits["chosen"].map(len)).groupby("model", sort=False)[["fits", *seconds]].sum()
    yield "timings", totals.assign(**{name: totals[name] / totals["fits"] for name in seconds}).reset_index()
    chosen = [
        (fit["model"], fit["seed"], fit["fold"], parameter, str(value))
        for fit in predictions.fits
        for settings in fit["chosen"]
        for parameter, value in settings.items()
    ]
    yield "tuning", pd.DataFrame(chosen, columns=["model", "seed", "fold", "parameter", "value"])
