"""Settle, once and before any features or splits, which rows are used and what their targets are."""

from pathlib import Path

import pandas as pd

from foldflip import store
from foldflip.config.datasets import Labels
from foldflip.data.repeats import first_alike, first_copy, settle_repeats
from foldflip.data.targets import check_enough, read_targets
from foldflip.wording import counted, listing


def settle_rows(labels: Labels, table: Path, molecules: Path, rows: Path) -> None:
    known = store.load(molecules, ["problem", "detail", "structure", "note"]).table
    text = store.load(table).table
    targets = read_targets(labels, text, known.problem == "")
    if "structure" in known:
        # A row that has no structure stands alone.
        structure = first_alike(known[["structure"]]).where(known.problem == "", known.index)
        noun = "structure"
        targets.findings += _removals(known.note[targets.value.dropna().index])
    else:
        structure, noun = first_copy(text, targets), "row"
    detail = settle_repeats(targets, structure, labels, noun).combine_first(targets.cell)
    reason = targets.reason.combine_first(known.problem)
    check_enough(targets, reason)
    settled = pd.DataFrame(
        {
            "row": known.index,
            "status": (reason == "").map({True: "used", False: "dropped"}),
            "reason": reason,
            "detail": detail.combine_first(known.detail).where(reason != "", ""),
            "target": targets.value.reindex(known.index),
            "structure": structure,
        }
    )
    store.save(rows, settled, {"classes": targets.classes, "findings": targets.findings})


def _removals(notes: pd.Series) -> list[str]:
    """What standardizing took away. A note names the metals after a colon."""
    notes = notes[notes != ""]
    if notes.empty:
        return []
    findings = [f"Only the largest fragment was kept in {counted(len(notes))}."]
    metals = notes.str.partition(": ")[2].loc[lambda named: named != ""]
    if len(metals):
        counts = metals.str.split().explode().value_counts()
        findings.append(
            f"That removed a metal from {counted(len(metals))}: "
            f"{listing(f'{metal} ({count:,})' for metal, count in counts.items())}. "
            "'standardize: false' keeps structures whole."
        )
    return findings
