"""The parts of the report that look behind the scores: data, predictions, bags and leakage."""

from collections.abc import Callable, Iterator, Mapping

import pandas as pd

from foldflip.plots.labels import ARMS, metric_label, number, percent
from foldflip.plots.results import Place, Results, distinct, where
from foldflip.report.blocks import Block, Column, Molecules, tabulate
from foldflip.report.pictures import Pictures
from foldflip.wording import counted, joined

LISTED_ROWS = 8
LISTED_SETTINGS = 6


def audit(results: Results, dataset: str, pictures: Pictures) -> Iterator[Block]:
    rows = where(results["rows"], dataset=dataset)
    if rows.empty:
        return
    dropped = where(rows, status="dropped")
    yield f"{len(rows) - len(dropped):,} of {counted(len(rows))} were used."
    if len(classes := where(results["classes"], dataset=dataset)):
        yield f"Classes: {joined(f'{row.label} ({counted(row.rows)})' for row in classes.itertuples())}."
    for row in where(results["findings"], dataset=dataset).itertuples():
        yield f"Split {row.split}: {row.finding}" if row.split else row.finding

    reasons = dropped.groupby("reason", as_index=False).agg(
        rows=("row", "size"), first=("row", "first"), detail=("detail", "first")
    )
    columns: dict[str, Column] = {
        "Reason": "reason",
        "Rows": lambda row: f"{row.rows:,}",
        "First one": lambda row: f"row {row.first}" + f": {row.detail}" * bool(row.detail),
    }
    yield from tabulate("Rows dropped", reasons, columns, "rows")
    yield from _fold_sizes(where(results["fold_sizes"], dataset=dataset))
    yield from pictures.figures(dataset, "", "similarity", "splits")


def predictions(place: Place, pictures: Pictures) -> Iterator[Block]:
    yield from pictures.figures(place.dataset, place.split, "curves", "roc", "predictions")
    columns: dict[str, Column] = {
        "Model": "model",
        "Class": "label",
        "Seed": "seed",
        "Fold": "fold",
        "ROC AUC": lambda row: number(row.roc_auc),
        "Precision": lambda row: number(row.precision),
        "Recall": lambda row: number(row.recall),
    }
    details = place.without("fold_details", [*place.leaking, *place.results.baselines])
    yield from tabulate("The test sets behind the curves", details, columns, "fold_details")

    name, hard = _namer(place), place["hard_rows"]
    wrong = "miss by more than the target's SD" if len(place["scatter"]) else "get wrong"
    caption = f"Rows that all trained models {wrong} every time ({len(hard):,} in all), worst first"
    facts: dict[str, Callable] = {
        "observed": lambda row: name(row.observed),
        "predicted": lambda row: name(row.predicted),
    }
    yield from _single_rows(caption, hard, facts, "hard_rows", pictures)


def fitting(place: Place, pictures: Pictures) -> Iterator[Block]:
    chosen = place["tuning"].groupby(["model", "parameter"], sort=False, as_index=False)["value"]
    columns: dict[str, Column] = {"Model": "model", "Setting": "parameter", "Chosen": "value"}
    yield from tabulate("Settings chosen inside the training sets", chosen.agg(_variety), columns, "tuning")
    columns = {
        "Model": "model",
        "Fits": "fits",
        "Seconds per fit": lambda row: number(row.fit_seconds),
        "Seconds to predict": lambda row: number(row.predict_seconds),
    }
    yield from tabulate("Run time", place["timings"], columns, "timings")


def uncertainty(place: Place, pictures: Pictures) -> Iterator[Block]:
    scores = place.without("bagging", place.leaking)
    if scores.empty:
        return
    means = scores.groupby(["model", "metric", "predictor"], sort=False)["value"].mean()
    columns: dict[str, Column] = {
        "Model": "model",
        "Metric": lambda row: metric_label(row.metric),
        "One bag, on average": lambda row: number(means[row.model, row.metric, "one bag"]),
        "All bags together": lambda row: number(means[row.model, row.metric, "all bags"]),
        "No bagging": lambda row: number(means[row.model, row.metric, "no bagging"]),
    }
    caption = "Single models against the ensemble, on the first seed's test rows"
    yield from tabulate(caption, scores.drop_duplicates(["model", "metric"]), columns, "bagging")
    yield from pictures.figures(place.dataset, place.split, "bagging", "spread")

    name = _namer(place)
    facts: dict[str, Callable] = {
        "observed": lambda row: name(row.observed),
        "mean ± SD": lambda row: f"{number(row.mean)} ± {number(row.sd)}",
        "95% limits": lambda row: f"{number(row.low)} to {number(row.high)}",
    }
    for model, rows in place.without("uncertainty", place.leaking).groupby("model", sort=False):
        widest = rows.sort_values("sd", ascending=False)
        yield from _single_rows(
            f"The rows that {model} is least sure of", widest, facts, "uncertainty", pictures
        )


def leakage(place: Place, pictures: Pictures) -> Iterator[Block]:
    checks = place["leakage"]
    for row in where(checks.dropna(subset="limit"), arm="removed_shuffled").itertuples():
        yield (
            f"{row.model}: {'removal leaks' if row.leak else 'no leak found'}. On shuffled features with the "
            f"confounds removed, its {metric_label(row.metric)} is {number(row.value)}; chance allows up to "
            f"{number(row.limit)}."
            + " Another split of this dataset shows the leak." * (row.leak and not row.value > row.limit)
            + " Its scores may owe their skill to the leak, so it gets no verdict." * row.leak
        )
    yield from pictures.figures(place.dataset, place.split, "leakage")
    values = checks.set_index(["model", "metric", "arm"])["value"]

    def arm(name: str) -> Column:
        return lambda row: number(values[row.model, row.metric, name])

    columns: dict[str, Column] = {"Model": "model", "Metric": lambda row: metric_label(row.metric)}
    columns |= {label.capitalize(): arm(name) for name, label in ARMS.items()}
    yield from tabulate("Scores of each arm", checks.drop_duplicates(["model", "metric"]), columns, "leakage")
    columns = {
        "Model": "model",
        "Feature": "feature",
        "Trait": "trait",
        "Distinct values": "distinct_values",
        "Skewness": lambda row: number(row.skewness),
        "Importance": lambda row: number(row.importance),
    }
    yield from tabulate("The features that carry the leak", place["leak_features"], columns, "leak_features")
    yield from pictures.figures(place.dataset, place.split, "removal", "tree")


def _fold_sizes(sizes: pd.DataFrame) -> Iterator[Block]:
    def span(values: pd.Series, write: Callable[[float], str] = "{:,}".format) -> str:
        return " to ".join(dict.fromkeys(map(write, (values.min(), values.max()))))

    def balance(rows: pd.DataFrame) -> str:
        shares = (rows["rows"] / rows["n_test"]).groupby(rows["label"], sort=False)
        return "; ".join(f"{label}: {span(share, percent)}" for label, share in shares)

    splits = dict(list(sizes.groupby("split", sort=False)))
    columns: dict[str, Column] = {
        "Split": "split",
        "Test sets": lambda row: str(len(splits[row.split].drop_duplicates(["seed", "fold"]))),
        "Training rows": lambda row: span(splits[row.split]["n_train"]),
        "Test rows": lambda row: span(splits[row.split]["n_test"]),
    }
    if sizes["label"].nunique() > 1:
        columns["Classes in a test set"] = lambda row: balance(splits[row.split])
    yield from tabulate("Folds", sizes.drop_duplicates("split"), columns, "fold_sizes")


def _single_rows(
    caption: str, rows: pd.DataFrame, facts: Mapping[str, Callable], source: str, pictures: Pictures
) -> Iterator[Block]:
    """The first few rows, as structures if they have any."""
    rows = rows.head(LISTED_ROWS)
    if rows["smiles"].isna().all():
        columns = {name[0].upper() + name[1:]: fact for name, fact in facts.items()}
        yield from tabulate(caption, rows, {"Row": "row", **columns}, source)
        return
    cards = []
    for row in rows.fillna({"smiles": ""}).itertuples():
        lines = [f"row {row.row}", *(f"{name}: {fact(row)}" for name, fact in facts.items())]
        cards.append((pictures.structure(row.smiles), row.smiles, lines))
    yield Molecules(caption, cards)


def _namer(place: Place) -> Callable[[float], str]:
    """From a target as the tables hold it, which for a class is its code, to words."""
    if len(place["scatter"]):
        return number
    labels = list(where(place.results["classes"], dataset=place.dataset)["label"])
    if not labels:  # Imported classes are named only where they have a curve.
        labels = distinct(place["fold_details"]["label"])
        labels = [f"not {labels[0]}", *labels] if len(labels) == 1 else labels
    return lambda code: labels[int(code)] if labels else f"class {int(code)}"


def _variety(values: pd.Series) -> str:
    shares, numbers = values.value_counts(normalize=True), pd.to_numeric(values, errors="coerce")
    if len(shares) > LISTED_SETTINGS and numbers.notna().all():
        return f"{numbers.min():.3g} to {numbers.max():.3g}, median {numbers.median():.3g}"
    listed = ", ".join(f"{value} ({percent(share)})" for value, share in shares.head(LISTED_SETTINGS).items())
    return listed + ", …" * (len(shares) > LISTED_SETTINGS)
