"""Messages that say where a fault is."""

from collections.abc import Iterator
from contextlib import contextmanager
from textwrap import shorten

import pandas as pd

from foldflip.errors import FoldflipError
from foldflip.wording import counted, listing


@contextmanager
def located(before: str, after: str = "") -> Iterator[None]:
    """Add what the caller knows, such as the file or the config key, to any fault raised inside."""
    try:
        yield
    except FoldflipError as error:
        raise FoldflipError(f"{before}{error}{after}") from None


def refuse_cells(cells: pd.Series, fault: str, fix: str) -> None:
    """Raise if there are any such cells, naming each distinct one by its first row."""
    if len(cells):
        shown = listing(
            f"'{shorten(cell, 60)}' in row {row}" for row, cell in cells.drop_duplicates().items()
        )
        raise FoldflipError(
            f"column '{cells.name}' has {counted(len(cells), 'cell')} with {fault}: {shown} "
            f"(data rows count from 0). {fix}"
        )
