"""Score every model's fold files for one dataset, split and scheme."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from foldflip import store
from foldflip.config.splits import Partition
from foldflip.errors import FoldflipError
from foldflip.paths import FOLDS, Paths, fold_file
from foldflip.score.bootstrap import bootstrap_split
from foldflip.score.folds import SCORE_COLUMNS, outcome_in, score_records


def score_fits(
    paths: Paths,
    scheme: str,
    dataset: str,
    split: str,
    keys: list[tuple[str, str]],
    seeds: tuple[int, int],
    folds: int,
    metrics: list[str],
    partition: Partition,
) -> None:
    """`keys` pairs each model with the key that its fold files must carry."""
    scores, fits, tables = [], [], []
    for model, key in keys:
        for seed in range(*seeds):
            for fold in range(folds):
                file = Path(fold_file(paths.fits(scheme, dataset, split, model), seed, fold))
                table, notes = store.load_arrow(file)
                if notes.pop("key") != key:
                    raise FoldflipError(
                        f"{file} was fitted with other settings. Delete its folder and run again."
                    )
                classes = notes.pop("classes")
                outcome = outcome_in({name: table[name].to_numpy() for name in table.column_names})
                place = (scheme, dataset, split, model, seed, fold)
                scores += score_records(place, outcome, notes.pop("n_train"), metrics)
                fits.append({"model": model, "seed": seed, "fold": fold} | notes)
                tables.append(table)

    places = pd.DataFrame(fits)[["model", "seed", "fold"]].astype({"model": "category"})
    predictions = pa.concat_tables(tables).to_pandas()
    predictions[places.columns] = places.iloc[
        np.repeat(places.index, [len(table) for table in tables])
    ].reset_index(drop=True)
    store.save(paths.predictions(scheme, dataset, split), predictions, {"classes": classes, "fits": fits})

    frame = pd.DataFrame(scores, columns=SCORE_COLUMNS)
    if scheme == FOLDS and not partition.is_seeded:
        resampled = bootstrap_split(predictions, metrics, partition, paths.groups(dataset, split))
        frame = pd.concat([frame, resampled.assign(dataset=dataset, split=split)])
    store.save(paths.scores(scheme, dataset, split), frame)
