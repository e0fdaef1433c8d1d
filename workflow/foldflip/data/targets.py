"""From the target column to the value that is predicted, or the reason why a row has none."""

from dataclasses import dataclass, field

import pandas as pd

from foldflip.config.datasets import NUMBER, Cut, Labels, as_list
from foldflip.data import cells, limits
from foldflip.data.columns import find_column
from foldflip.data.faults import located, refuse_cells
from foldflip.data.measurements import Measurements
from foldflip.data.screen import holds
from foldflip.errors import FoldflipError
from foldflip.wording import counted, listing, quoted

_POSITIVE_WORDS = {"active", "positive", "pos", "+", "y", "t", "toxic"}


@dataclass
class Targets:
    """What is known of the rows that are still in use. Every series has their index."""

    cell: pd.Series
    value: pd.Series
    """The measurement or the class code. NaN where there is a `reason`."""
    reason: pd.Series
    classes: list[str] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)

    def drop(self, rows: pd.Series, reason: str) -> int:
        """Drop those of the rows that are still in use, and count them."""
        rows = rows.reindex(self.reason.index, fill_value=False) & (self.reason == "")
        self.reason = self.reason.mask(rows, reason)
        self.value = self.value.where(self.reason == "")
        return int(rows.sum())


def read_targets(labels: Labels, table: pd.DataFrame, usable: pd.Series) -> Targets:
    whole = table[find_column(table, labels.target, "target")]
    column = whole[usable]
    targets = Targets(column, pd.Series(0.0, column.index), pd.Series("", column.index, dtype="str"))
    if labels.is_measured:
        _measure(targets, labels, table)
    else:
        _classify(targets, labels, whole)
    return targets


def check_enough(targets: Targets, reasons: pd.Series) -> None:
    """Refuse what no model could be scored on. `reasons` covers every row of the table."""
    used = targets.value.dropna()
    if len(used) < limits.MIN_ROWS:
        lost = listing(
            f"{count:,} {reason}" for reason, count in reasons[reasons != ""].value_counts().items()
        )
        raise FoldflipError(
            f"target: {counted(len(used))} can be used, and at least {limits.MIN_ROWS} are needed."
            + (f" Dropped: {lost}." if lost else "")
        )
    if not targets.classes and used.nunique() == 1:
        raise FoldflipError(f"target: every value of '{targets.cell.name}' is the same.")
    for code, name in enumerate(targets.classes):
        if (count := int((used == code).sum())) < 2:
            raise FoldflipError(
                f"target: the class '{name}' has {counted(count)}, too few to both learn and test. "
                f"Check column '{targets.cell.name}', 'positive' and 'negative'."
            )


def _measure(targets: Targets, labels: Labels, table: pd.DataFrame) -> None:
    column = targets.cell
    measured = Measurements.parse(column)
    targets.drop(cells.is_gap(column), "no target value")
    if labels.unreadable == "stop":
        with located("target: "):
            unreadable = column[measured.value.isna() & (targets.reason == "")]
            cells.refuse_numbers(unreadable, "Correct them, or set 'unreadable: drop'.")
    targets.drop(measured.value.isna(), "unreadable target")
    if labels.relation:
        relation = table[find_column(table, labels.relation, "relation")][column.index]
        with located("relation: "):
            qualified = measured.qualified(relation)
        targets.cell = column.mask(qualified.is_bound & ~measured.is_bound, qualified.relation + column)
        targets.cell.name = column.name
        measured = qualified
    measured = measured.transformed(labels)
    targets.drop(measured.value.isna(), "no logarithm of zero or less")
    as_exact = labels.bounds == "exact"
    if cut := Cut.parse(labels.positive):
        settled = _cut(targets, measured, cut, Cut.parse(labels.negative), as_exact)
    else:
        targets.value = measured.value
        targets.drop(measured.is_bound & (not as_exact), "bound, not a value")
        settled = 0
    if bounds := int(measured.is_bound.sum()):
        fate = "used as if exact" if as_exact else "dropped"
        outcome = (
            f"{settled:,} settled a class, and {bounds - settled:,} were {fate}" if cut else f"all {fate}"
        )
        example = targets.cell[measured.is_bound].iloc[0]
        targets.findings.append(
            f"The target is a bound, such as '{example}', in {counted(bounds)}: {outcome}."
        )
    targets.findings += _piles(measured.value[targets.value.notna() & ~measured.is_bound])


def _cut(targets: Targets, measured: Measurements, cut: Cut, negative: Cut | None, as_exact: bool) -> int:
    """Class the measurements, and count the bounds that did so without being taken as exact."""
    negative = negative or cut.opposite
    targets.classes = [str(negative), str(cut)]
    targets.value = measured.passes(cut, as_exact)
    has_class = (targets.value == 1) | (measured.passes(negative, as_exact) == 1)
    targets.drop(~has_class & measured.is_bound & (not as_exact), "bound that settles no class")
    targets.drop(~has_class, "between the cuts")
    return int((measured.is_bound & ((measured.passes(cut) == 1) | (measured.passes(negative) == 1))).sum())


def _piles(values: pd.Series) -> list[str]:
    """An assay's limit, written as a plain number, piles up at one end of the range."""
    counts = values.value_counts().sort_index()
    if len(counts) < 10:
        return []
    return [
        f"{counted(run.iloc[0])} ({run.iloc[0] / len(values):.0%}) share the {end} value, {run.index[0]:g}. "
        "If that is the limit of the assay, they are bounds and not measurements."
        for end, run in (("lowest", counts), ("highest", counts.iloc[::-1]))
        if run.iloc[0] >= max(5, 0.02 * len(values), 3 * run.iloc[1:6].median())
    ]


def _classify(targets: Targets, labels: Labels, whole: pd.Series) -> None:
    found = cells.labels(targets.cell)
    targets.drop(found == "", "no target value")
    found = found[found != ""]
    spelling = dict(zip(found[::-1], targets.cell[found.index[::-1]], strict=True))
    if labels.positive is None:
        with located("target: "):
            groups = [[name] for name in _ordered_classes(found, targets.cell[found.index])]
    else:
        with located("positive: "):
            positive = list(found[holds(whole, as_list(labels.positive))[found.index]].unique())
        negative = [name for name in found.unique() if name not in positive]
        if labels.negative is not None:
            with located("negative: "):
                negative = list(found[holds(whole, as_list(labels.negative))[found.index]].unique())
            if both := set(positive) & set(negative):
                raise FoldflipError(
                    f"negative: {quoted(spelling[name] for name in both)} is also 'positive'."
                )
        elif len(negative) > 1:
            raise FoldflipError(
                f"negative: besides the positive label, column '{whole.name}' holds "
                f"{quoted(spelling[name] for name in negative)}. List those that are 'negative'. "
                "Rows with any other label are dropped."
            )
        groups = [negative, positive]
    if len(found) and (len(groups) < 2 or not all(groups)):
        raise FoldflipError(
            f"target: the usable rows of column '{whole.name}' hold only {quoted(spelling.values())}, which "
            "makes one class. A gap is never taken as a negative."
        )
    targets.classes = [" or ".join(spelling[name] for name in sorted(group)) for group in groups]
    codes = {name: code for code, group in enumerate(groups) for name in group}
    targets.value = found.map(codes).astype(float).reindex(targets.cell.index)
    targets.drop(targets.value.isna(), "neither positive nor negative")
    if labels.positive is None and len(groups) == 2:
        targets.findings.append(
            f"'{targets.classes[1]}' was taken as the positive class. 'positive' sets it."
        )
    elif len(groups) > 2:
        targets.findings.append(f"Each label is a class of its own: {quoted(targets.classes)}.")


def _ordered_classes(found: pd.Series, column: pd.Series) -> list[str]:
    """The labels in the order of their codes. Of two, the positive one is last."""
    counts = found.value_counts()
    values = Measurements.parse(column).value
    is_continuous = len(counts) > 2 and (values.dropna() % 1 != 0).any()
    if is_continuous or len(counts) > limits.MAX_CLASSES:
        raise FoldflipError(
            f"column '{column.name}' holds {len(counts):,} different values, such as "
            f"{quoted(column.unique()[:3])}, which are not a few classes (at most {limits.MAX_CLASSES}). "
            "For a measurement, give a cut such as positive: '> 1', or use 'task: regression'."
        )
    is_number = found.str.fullmatch(NUMBER)
    if is_number.all():
        return sorted(counts.index, key=float)
    if found[is_number].nunique() > 1:
        fix = "Correct or empty them, or give the 'positive' and 'negative' labels."
        refuse_cells(column[~is_number], "another kind of label than the rest", fix)
    if len(counts) == 2:
        return sorted(counts.index, key=lambda name: (name in _POSITIVE_WORDS, -counts[name], name))
    return sorted(counts.index)
