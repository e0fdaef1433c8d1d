"""Read any supported file as a table of text."""

import zipfile
import zlib
from collections import Counter

import pandas as pd
import pyarrow as pa

from foldflip.config.datasets import File
from foldflip.data import formats
from foldflip.data.decimals import normalize_numbers
from foldflip.data.faults import located
from foldflip.errors import FoldflipError

_READERS = {
    "text": formats.read_text,
    "excel": formats.read_excel,
    "parquet": formats.read_parquet,
    "sdf": formats.read_sdf,
}


def read_table(file: File) -> pd.DataFrame:
    """Every cell as stripped text, with "" for a gap and numbers as `float` reads them.

    The index counts the data rows from 0. Blank lines, titles and PubChem's descriptor rows are not data.
    """
    with located(f"{file.path}: "):
        try:
            formats.check_size(file.location)
            table = _READERS[file.format](file)
        except FileNotFoundError:
            raise FoldflipError("there is no such file. Paths start from the working directory.") from None
        except UnicodeError:
            option = ", or give its 'encoding', such as cp1252 or utf-16" if file.format == "text" else ""
            raise FoldflipError(
                f"it is not {file.encoding or 'UTF-8'} text. Save it as UTF-8{option}."
            ) from None
        except (OSError, EOFError, zlib.error, zipfile.BadZipFile, pa.ArrowException) as error:
            raise FoldflipError(f"it cannot be read: {error}") from None
        if table.empty:
            raise FoldflipError("it has no rows.")
        return normalize_numbers(_named(table), file.decimal).rename_axis("row")


def _named(table: pd.DataFrame) -> pd.DataFrame:
    """Give each column a name of its own. Twins are all numbered, so that neither is picked unawares."""
    given = [" ".join(name.split()) for name in table.columns]
    uses = Counter(given)
    names = [
        f"column {i}" if not name else f"{name} (column {i})" if uses[name] > 1 else name
        for i, name in enumerate(given, start=1)
    ]
    keep = [bool(name) or (table.iloc[:, i] != "").any() for i, name in enumerate(given)]
    return table.set_axis(names, axis="columns").loc[:, keep]
