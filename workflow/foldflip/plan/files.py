"""The user's files as planning sees them: present, hashed and roughly sized."""

import hashlib
import sys
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlretrieve

from foldflip.config.datasets import ZIPPED, File
from foldflip.errors import FoldflipError, suggestion

EXAMPLE_ROWS = 1000
PACKED_BYTES_PER_ROW = 25


class FileFacts(NamedTuple):
    sha256: str | None
    rows: int  # an estimate, for sizing jobs


def inspect_file(key: str, file: File) -> FileFacts:
    """Download the file if need be. That happens here so that every later plan sizes jobs alike."""
    if file.path is None:
        return FileFacts(None, EXAMPLE_ROWS)
    path = file.location
    if file.url and not path.exists():
        _download(key, file.url, path, file.sha256)
    if not path.is_file():
        nearby = [str(other) for other in path.parent.glob("[!.]*.*")]
        hint = suggestion(path, nearby) if nearby else ""
        raise FoldflipError(f"{key}: there is no file '{file.path}' (from {Path.cwd()}). {hint}")
    facts = _scan(path.resolve(), file.format)
    if file.sha256 not in (None, facts.sha256):
        raise FoldflipError(
            f"{key}: the SHA-256 of '{file.path}' is {facts.sha256}, not the configured 'sha256'."
        )
    return facts


@cache
def _scan(path: Path, file_format: str) -> FileFacts:
    digest, marks = hashlib.sha256(), 0
    with path.open("rb") as file:
        for block in iter(partial(file.read, 2**22), b""):
            digest.update(block)
            marks += block.count(b"$$$$" if file_format == "sdf" else b"\n")
    is_packed = path.suffix.lower() in ZIPPED or file_format in ("excel", "parquet")
    return FileFacts(digest.hexdigest(), path.stat().st_size // PACKED_BYTES_PER_ROW if is_packed else marks)


def _download(key: str, url: str, path: Path, sha256: str | None) -> None:
    from foldflip.store import atomic  # it loads pandas, which planning otherwise does without

    print(f"Downloading {url}", file=sys.stderr)
    try:
        with atomic(path) as download:
            urlretrieve(url, download)
            if (found := hashlib.sha256(download.read_bytes()).hexdigest()) != sha256:
                raise ValueError(f"its SHA-256 is {found}, not the configured 'sha256'")
    except (OSError, ValueError) as error:
        raise FoldflipError(f"{key}: could not download {url}: {error}. Put the file at '{path}'.") from None
