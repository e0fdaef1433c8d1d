"""The one style, and the frame that every figure is drawn in."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from foldflip.plots.labels import metric_label

INK, GREY, PALE = "#222222", "#888888", "#dddddd"
# Okabe and Ito's colours, and some of Paul Tol's. Both sets are made for colour-blind readers.
PALETTE = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00",
    "#332288", "#999933", "#882255", "#000000", "#DDCC77",
)  # fmt: skip
GUIDE: dict[str, Any] = {"color": GREY, "linewidth": 0.8, "linestyle": "--"}
WIDTH = 9  # inches
NAME_WIDTH = 28  # characters

_STYLE = {
    "figure.dpi": 150,
    "font.size": 9,
    "text.parse_math": False,  # A name such as $x$ is text.
    "text.color": INK,
    "axes.titlesize": 9,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # Saves measuring every tick label once more.
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.09,
    "svg.fonttype": "none",
    "svg.hashsalt": "foldflip",
}


def styled() -> AbstractContextManager:
    """Both drawing and saving belong inside this."""
    return style.context(["default", _STYLE])


def colours_of(models: Iterable[str], baselines: Sequence[str]) -> dict[str, str]:
    palette = cycle(PALETTE)
    return {model: GREY if model in baselines else next(palette) for model in models}


def wrap(text: str, width: int = NAME_WIDTH, lines: int = 3) -> str:
    """Free text, made to fit. An SVG cannot hold control characters."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return textwrap.fill(printable, width, max_lines=lines, placeholder="…")


@dataclass(frozen=True)
class Sheet:
    subject: str
    colours: Mapping[str, str]
    footnote: str = ""

    def panels(
        self, title: str, count: int, height: float, note: str = "", columns: int = 2, **sharing: Any
    ) -> tuple[Figure, list[Axes]]:
        """A titled figure with `count` panels, each `height` inches tall."""
        columns = min(columns, count)
        rows = -(-count // columns)
        title, note = wrap(f"{title}: {self.subject}", 85), wrap(f"{note} {self.footnote}".strip(), 150, 6)
        margins = 0.25 * len(title.splitlines()) + 0.15 * len(note.splitlines()) + 0.2
        figure = Figure((WIDTH, rows * height + margins), layout="constrained")
        figure.suptitle(title, x=0.01, ha="left", size=11, weight="bold")
        figure.supxlabel(note, x=0.01, ha="left", size=8, color="#555555")
        axes = list(figure.subplots(rows, columns, squeeze=False, **sharing).flat)
        for panel in axes[:count]:
            for axis, intervals in ((panel.xaxis, 4 if columns > 1 else 8), (panel.yaxis, 5)):
                axis.set_major_locator(MaxNLocator(intervals, steps=[1, 2, 2.5, 5, 10]))
            panel.tick_params(labelbottom=True)
        for spare in axes[count:]:
            spare.remove()
        return figure, axes[:count]

    def rows_by_metric(
        self, title: str, table: pd.DataFrame, names: Sequence[str], note: str, pitch: float = 0.3
    ) -> tuple[Figure, Iterator[tuple[Axes, str, pd.DataFrame]]]:
        """A panel for each metric of the table, in which `names[i]` labels the row at height `-i`."""
        metrics = list(table.groupby("metric", sort=False))
        figure, axes = self.panels(title, len(metrics), height_of(names, pitch), note, sharey=True)
        name_rows(axes[0], names)
        for panel, (metric, _) in zip(axes, metrics, strict=True):
            panel.set_xlabel(wrap(metric_label(metric), 40))
        return figure, ((panel, name, rows) for panel, (name, rows) in zip(axes, metrics, strict=True))

    def legend(self, figure: Figure, labels: Mapping[str, str]) -> None:
        """From labels to their colours."""
        handles = [Line2D([], [], color=colour, linewidth=2) for colour in labels.values()]
        figure.legend(handles, list(labels), loc="outside right center")


def pitch_of(names: Sequence[str], least: float) -> float:
    """The inches from row to row that keep these names apart."""
    return max(least, 0.16 * max(len(name.splitlines()) for name in names) + 0.08)


def height_of(names: Sequence[str], pitch: float = 0.3) -> float:
    return 0.9 + max(len(names), 2) * pitch_of(names, pitch)


def name_rows(panel: Axes, names: Sequence[str]) -> None:
    panel.set_yticks(-np.arange(len(names)), names)
    panel.set_ylim(0.4 - len(names), 0.6)


def pair_label(a: str, b: str) -> str:
    between = " " if len(a) + len(b) < NAME_WIDTH else "\n"
    return f"{wrap(a)}{between}− {wrap(b)}"


def ridge(panel: Axes, row: int, edges: np.ndarray, heights: np.ndarray, colour: str) -> None:
    """A histogram that stands in one row. A height of 1 fills the row."""
    floor = -row - 0.35
    panel.stairs(floor + 0.8 * heights, edges, baseline=floor, fill=True, color=colour, alpha=0.75)
    panel.axhline(floor, color=PALE, linewidth=0.6, zorder=0)
