"""One reader per file format. Each gives a table of text.

A stored number such as 1.234 is written 1.2340, so that its point cannot be taken to group thousands.
"""

import csv
import datetime
import gzip
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from statistics import mode
from typing import IO, Any, cast

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from foldflip.config.datasets import NUMBER, SDF_STRUCTURE, File
from foldflip.data import limits
from foldflip.data.decimals import DOUBTFUL
from foldflip.data.grid import HEAD, tabulate
from foldflip.errors import FoldflipError, suggestion
from foldflip.wording import quoted

# On a tie the earlier wins: commas also occur inside the cells of a file with semicolons.
_SEPARATORS = "\t;|,"


@contextmanager
def _unzipped(path: Path) -> Iterator[IO[bytes]]:
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            members = [
                name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name
            ]
            if len(members) != 1:
                raise FoldflipError(f"it holds {len(members)} files, not one. Unzip it, and name the table.")
            with archive.open(members[0]) as stream:
                yield stream
    else:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as stream:
            yield cast(IO[bytes], stream)


def check_size(path: Path) -> None:
    limits.check_bytes(path.stat().st_size)
    if path.suffix.lower() == ".gz":
        with gzip.open(path) as stream:  # Its trailer gives the size only modulo 4 GB.
            limits.check_bytes(stream.seek(limits.MAX_BYTES + 1))
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            limits.check_bytes(sum(member.file_size for member in archive.infolist()))


def read_text(file: File) -> pd.DataFrame:
    with _unzipped(file.location) as stream:
        text = io.TextIOWrapper(stream, file.encoding or "utf-8-sig", newline="")
        head = list(islice(text, 2 * HEAD))
        if any("\0" in line for line in head):
            raise FoldflipError("it is not plain text. Check its extension, or give its 'encoding'.")
        separator = file.separator or _separator(head)
        lines = _Watched(chain(head, text))
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            table = tabulate(rows := _Watched(reader), file.names)
        except csv.Error as error:
            raise FoldflipError(
                f"line {reader.line_num}: {error}. Look for a stray quote up to there."
            ) from None
    is_short = 0 < len(rows.last) < table.shape[1] and rows.last[0].strip() == table.iloc[-1, 0]
    is_note = len(rows.last) == 1 and not re.fullmatch(NUMBER, rows.last[0])
    if is_short and not is_note and not lines.last.endswith(("\n", "\r")):
        raise FoldflipError(
            f"it stops in the middle of line {reader.line_num}, so its last value may be cut short. "
            "Copy it again or, if it is whole, end it with a line break."
        )
    return table


class _Watched:
    """Passes items on, and remembers the last."""

    def __init__(self, items: Iterable[Any]):
        self._items = items

    def __iter__(self) -> Iterator[Any]:
        for item in self._items:
            self.last = item
            yield item


def _separator(lines: list[str]) -> str:
    """The separator that cuts the most lines into the same number of cells."""

    def agreeing(separator: str) -> int:
        rows = csv.reader((line[:100_000] for line in lines), delimiter=separator, skipinitialspace=True)
        lengths = [len(row) for row in rows if row] or [1]
        usual = mode(reversed(lengths))
        return lengths.count(usual) if usual > 1 else 0

    best = max(_SEPARATORS, key=agreeing)
    return best if agreeing(best) else " " if agreeing(" ") else ","


def read_excel(file: File) -> pd.DataFrame:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_path(file.location) as book:
            if file.sheet and file.sheet not in book.sheet_names:
                raise FoldflipError(
                    f"it has no sheet '{file.sheet}'. {suggestion(file.sheet, book.sheet_names)}"
                )
            visible = [
                sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
            ]
            names = [file.sheet] if file.sheet else visible
            sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
            filled = [sheet for sheet in sheets if sheet.height]
            if len(filled) > 1:
                raise FoldflipError(
                    f"it has the sheets {quoted(s.name for s in filled)}. Name one in 'sheet'."
                )
            rows = (row for sheet in filled for row in sheet.to_python())
            return tabulate(([_text(cell) for cell in row] for row in rows), file.names)
    except CalamineError as error:
        raise FoldflipError(f"it cannot be read as a workbook: {error}.") from None


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return f"{text}0" if re.fullmatch(DOUBTFUL, text) else text
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)


def read_parquet(file: File) -> pd.DataFrame:
    with pq.ParquetFile(file.location) as parquet:
        about = parquet.metadata
        limits.check_rows(about.num_rows)
        limits.check_bytes(sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups)))
        table = parquet.read()
    columns = [
        text
        for name, column in zip(table.column_names, table.columns, strict=True)
        if not name.startswith("__index_level_")
        for text in _parquet_text(name, column)
    ]
    return pd.concat(columns, axis="columns")


def _parquet_text(name: str, column: pa.ChunkedArray) -> Iterator[pd.Series]:
    """A column as text. A column of vectors, such as an embedding, becomes `name_0`, `name_1`, ..."""
    if hasattr(column.type, "value_field"):
        lengths = pc.list_value_length(column).drop_null().unique().to_pylist()
        if len(lengths) == 1:
            for i in range(lengths[0]):
                yield from _parquet_text(f"{name}_{i}", pc.list_element(column, i))
            return
    if pa.types.is_floating(column.type):
        column = column.cast(pa.float64())  # The shortest text of a float32 reads back as another float64.
    try:
        text = column.cast(pa.large_string())
    except pa.ArrowException:
        text = pa.array(
            [None if cell is None else str(cell) for cell in column.to_pylist()], pa.large_string()
        )
    cells = text.fill_null("").to_pandas().str.strip().rename(name)
    if pa.types.is_floating(column.type) or pa.types.is_decimal(column.type):
        cells = cells.mask(cells.str.fullmatch(DOUBTFUL), cells + "0")
    yield cells


def read_sdf(file: File) -> pd.DataFrame:
    """One row per record: its structure as SMILES, its title and its data fields."""
    from rdkit import Chem, rdBase

    records = []
    with _unzipped(file.location) as stream, rdBase.BlockLogs():
        # Unsanitized, so that a record with a faulty structure keeps its data and is rejected with the rest.
        supplier = Chem.ForwardSDMolSupplier(stream, sanitize=False)
        supplier.SetProcessPropertyLists(False)
        for mol in supplier:
            if mol is None:
                records.append([(SDF_STRUCTURE, "(unreadable record)")])
            else:
                fields = [(name, mol.GetProp(name).strip()) for name in mol.GetPropNames()]
                if not Chem.SanitizeMol(mol, catchErrors=True):
                    Chem.AssignStereochemistry(mol, cleanIt=True, force=True)
                    mol = Chem.RemoveHs(mol, sanitize=False)
                own = [(SDF_STRUCTURE, Chem.MolToSmiles(mol)), ("title", mol.GetProp("_Name").strip())]
                records.append(own + [(f"{k} (field)" if k in dict(own) else k, v) for k, v in fields])
            limits.check_rows(len(records))
    return pd.DataFrame(map(dict, records), dtype="str").fillna("")
