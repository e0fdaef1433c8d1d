"""The data audit: which rows were used, and what the splits made of them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from foldflip import store
from foldflip.config.splits import Split
from foldflip.config.study import Study
from foldflip.data.check import check_dataset
from foldflip.diagnose.collect import Piece, labelled, publish_pieces
from foldflip.paths import FOLDS, Paths
from foldflip.splits.draw import ALWAYS_TRAIN, Fold
from foldflip.splits.groups import partition_of
from foldflip.splits.schemes import Grouping, load_grouping
from foldflip.splits.similarity import nearest

SIMILARITY_ROWS = 5000
LOPSIDED = 2  # times the rows of the smallest fold


def write_audit(paths: Paths, study: Study, sources: dict[str, str]) -> None:
    """Write rows.csv and the other tables of the audit."""
    pieces = (labelled(_audit(paths, study, name, sources[name]), dataset=name) for name in study.targets)
    publish_pieces(paths, "audit", (piece for dataset in pieces for piece in dataset))


def _audit(paths: Paths, study: Study, dataset: str, source: str) -> Iterator[Piece]:
    settings = study.targets[dataset]
    rows, notes = store.load(paths.rows(dataset))
    table = store.load(paths.table_of(source)).table
    warnings = check_dataset(dataset, settings, table, study.featurizers_of(dataset)).warnings
    yield "rows", rows
    yield "findings", pd.DataFrame({"split": "", "finding": [*notes["findings"], *warnings]})
    sizes = [(code, label, (rows["target"] == code).sum()) for code, label in enumerate(notes["classes"])]
    yield "classes", pd.DataFrame(sizes, columns=["code", "label", "rows"])

    mols = store.load(paths.molecules(source), ["mol"]).table["mol"] if settings.smiles else None
    used = rows["row"][rows["status"] == "used"].to_numpy()
    for split in study.splits_of(dataset):
        grouping = load_grouping(paths.groups(dataset, split))
        yield from labelled(_audit_split(study.splits[split], grouping, used, mols), split=split)


def _audit_split(
    split: Split, grouping: Grouping, used: np.ndarray, mols: pd.Series | None
) -> Iterator[Piece]:
    records, partitions = [], set()
    for seed in split.seed_range:
        files = grouping.folds_by_file(FOLDS, split, seed)
        partitions.add(hash(partition_of([folds[0] for folds in files])))
        for number, folds in enumerate(files):
            test = np.concatenate([fold.test for fold in folds])
            counts = np.bincount(grouping.rows.classes[test], minlength=len(grouping.classes))
            place = (seed, number, len(folds[0].train), len(test))
            records += [(*place, *count) for count in zip(grouping.classes or ["all"], counts, strict=True)]
    sizes = pd.DataFrame(records, columns=["seed", "fold", "n_train", "n_test", "label", "rows"])
    first = [fold for folds in grouping.folds_by_file(FOLDS, split, split.seed_range.start) for fold in folds]
    left_out = _left_out(split, grouping, used, first)

    yield "fold_sizes", sizes
    yield "left_out", left_out
    yield (
        "findings",
        pd.DataFrame({"finding": list(_findings(split, grouping, sizes, len(partitions), left_out))}),
    )
    if mols is not None:
        yield "similarity", _similarity(grouping, first, mols)


def _left_out(split: Split, grouping: Grouping, used: np.ndarray, folds: list[Fold]) -> pd.DataFrame:
    reasons = dict.fromkeys(np.setdiff1d(used, grouping.row), f"no value in '{split.column}'")
    order = grouping.rows.order
    if order is not None and split.kind in ("time", "predefined"):
        due = order > order[folds[0].train].max() if split.kind == "time" else order != ALWAYS_TRAIN
        due[np.concatenate([fold.test for fold in folds])] = False
        reasons |= dict.fromkeys(grouping.row[due], "not tested: it repeats a training row")
    return pd.DataFrame(reasons.items(), columns=["row", "reason"])


def _findings(
    split: Split, grouping: Grouping, sizes: pd.DataFrame, partitions: int, left_out: pd.DataFrame
) -> Iterator[str]:
    for reason, count in left_out["reason"].value_counts().items():
        yield f"Rows left out of this split: {count:,} ({reason})."
    classes_present = sizes[sizes["rows"] > 0].groupby(["seed", "fold"]).size()
    if grouping.classes and (count := (classes_present == 1).sum()):
        yield (
            f"Test folds with a single class: {count} of {len(classes_present)}. "
            "Metrics that need two classes are undefined there, for all models."
        )
    if partitions < len(split.seed_range):
        yield (
            f"The {len(split.seed_range)} seeds give only {partitions} different partitions, "
            "so the flip rate is less certain than its interval says."
        )
    if sizes["n_test"].max() > LOPSIDED * sizes["n_test"].min():
        largest = np.bincount(grouping.rows.group).max()
        yield (
            f"Test folds are uneven, from {sizes['n_test'].min():,} to {sizes['n_test'].max():,} rows. "
            f"The largest group has {largest:,}."
        )


def _similarity(grouping: Grouping, folds: list[Fold], mols: pd.Series) -> pd.DataFrame:
    """Of test molecules to their nearest training neighbour, under the first seed."""
    from foldflip.splits.clusters import as_matrix, morgan_bits

    bits, rng = as_matrix(morgan_bits(mols[grouping.row])), np.random.default_rng(0)
    pieces = []
    for train, test in folds:
        sample = np.sort(rng.permutation(test)[: SIMILARITY_ROWS // len(folds)])
        pieces.append(
            pd.DataFrame({"row": grouping.row[sample], "similarity": nearest(bits[sample], bits[train])[1]})
        )
    return pd.concat(pieces)
