"""Cached files: written whole or not at all, and checked when read."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from foldflip.errors import FoldflipError

FORMAT = 1


class Cached(NamedTuple):
    table: pd.DataFrame
    notes: dict[str, Any]


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which replaces `path` once the writing is done."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def save(path: Path, table: pd.DataFrame | pa.Table, notes: Mapping[str, Any] | None = None) -> None:
    """Cache a table, without its index, and notes that JSON can hold."""
    if isinstance(table, pd.DataFrame):
        table = pa.Table.from_pandas(table, preserve_index=False)
    text = json.dumps(dict(notes or {}))
    metadata = {"foldflip": _seal(table.column_names, table.num_rows, text), "notes": text}
    with atomic(path) as partial:
        pq.write_table(table.replace_schema_metadata(metadata), partial, write_page_checksum=True)


def load_arrow(path: Path, columns: list[str] | None = None) -> tuple[pa.Table, dict[str, Any]]:
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            schema, table = file.schema_arrow, file.read(columns, use_threads=False)
        text = schema.metadata[b"notes"].decode()
        if schema.metadata[b"foldflip"].decode() == _seal(schema.names, table.num_rows, text):
            return table, json.loads(text)
    except FileNotFoundError:
        raise
    except (pa.ArrowException, OSError, KeyError, TypeError, ValueError):
        pass
    raise damaged(path)


def damaged(path: Path) -> FoldflipError:
    return FoldflipError(f"{path} is damaged, or from another format. Delete it and run again to rebuild it.")


def load(path: Path, columns: list[str] | None = None) -> Cached:
    table, notes = load_arrow(path, columns)
    return Cached(table.to_pandas(), notes)


def _seal(columns: list[str], rows: int, notes: str) -> str:
    """Parquet's own checksums cover the values, but not the file's footer."""
    return f"{FORMAT}:{crc32(json.dumps([columns, rows, notes]).encode())}"
