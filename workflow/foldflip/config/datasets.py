"""Config of datasets: where the rows come from, and what is predicted."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from foldflip.config.base import Label, Name, Section, Task

SDF_STRUCTURE = "structure"
NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
Example = Literal[
    "chembl2321810", "breast_cancer", "breast_cancer_folds", "titanic_split", "heart", "confounds"
]
ZIPPED = (".gz", ".zip")
_FORMATS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "excel"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".sdf", ".sd"), "sdf"),
}
_FORMAT_KEYS = {"sheet": ["excel"], "names": ["text", "excel"], "separator": ["text"], "encoding": ["text"]}


def column_key(name: str) -> str:
    """What is left of a column's name without its case and spacing."""
    return re.sub(r"[\s_]+", "", unicodedata.normalize("NFKC", name)).casefold()


def as_list(given: Label | list[Label] | None) -> list[Label]:
    return given if isinstance(given, list) else [] if given is None else [given]


def _format_of(path: object) -> str:
    file = Path(str(path).lower())
    return _FORMATS.get(Path(file.stem).suffix if file.suffix in ZIPPED else file.suffix, "text")


class Cut(NamedTuple):
    """A test such as `> 1`."""

    relation: str
    value: float

    @classmethod
    def parse(cls, given: object) -> Self | None:
        text = str(given).replace("≥", ">=").replace("≤", "<=")
        match = re.fullmatch(rf"\s*([<>]=?)\s*({NUMBER})\s*", text)
        return cls(match[1], float(match[2])) if match else None

    @property
    def opposite(self) -> "Cut":
        return Cut({">": "<=", ">=": "<", "<": ">=", "<=": ">"}[self.relation], self.value)

    def overlaps(self, other: "Cut") -> bool:
        below, above = sorted([self, other])
        if below.relation[0] == above.relation[0]:
            return True
        both_include = (below.relation, above.relation) == ("<=", ">=")
        return below.value > above.value or (both_include and below.value == above.value)

    def __str__(self) -> str:
        return f"{self.relation} {self.value:.12g}"


class File(Section):
    """A table on disk, and how to read it."""

    path: Path | None = None
    """CSV, TSV, either one zipped, Excel, Parquet or SDF. Relative to the working directory."""
    url: str | None = None
    """Downloaded to `path` when no file is there. Needs `sha256`."""
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None = None
    sheet: str | None = None
    """The Excel sheet, when there are several."""
    names: list[str] | None = None
    """Column names for a file with no header."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark, for a file that leaves it in doubt."""
    separator: Annotated[str, Field(pattern=r'^[^"\r\n]$')] | None = None
    """The character between cells, for a text file that leaves it in doubt."""
    encoding: str | None = None
    """The encoding of a text file that is not UTF-8, such as `cp1252`."""

    @property
    def format(self) -> str:
        return _format_of(self.path)

    @property
    def location(self) -> Path:
        assert self.path
        return self.path.expanduser()

    @model_validator(mode="after")
    def _check_file(self) -> Self:
        for key, formats in _FORMAT_KEYS.items():
            if getattr(self, key) and self.format not in formats:
                raise ValueError(f"'{key}' does not apply to a file in {self.format} format.")
        try:
            "a".encode(self.encoding or "utf-8")
        except LookupError:
            raise ValueError(f"unknown 'encoding' '{self.encoding}'. Try cp1252 or utf-16.") from None
        if self.url and not (self.path and self.sha256):
            raise ValueError("'url' needs 'path' and 'sha256'.")
        return self


class Source(File):
    """The rows and structures of one file. Targets from the same source share its features."""

    example: Example | None = None
    """A table that foldflip prepares itself, such as `breast_cancer`."""
    smiles: str | None = None
    """The column of structures. An SDF's are in the column `structure`."""
    standardize: bool = True
    """Keep the largest fragment and neutralize it."""
    filter: dict[str, Label | list[Label]] = {}
    """Keep the rows whose cell equals a value, is in a list, or passes a cut such as `> 5`."""

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        if self.example and (self.example in ("titanic_split", "heart")) != bool(self.path):
            raise ValueError(f"'example: {self.example}' {'takes no' if self.path else 'needs a'} 'path'.")
        for name, wanted in self.filter.items():
            if len({Cut.parse(value) is None for value in as_list(wanted)}) != 1:
                raise ValueError(f"the filter on '{name}' must list either labels or cuts.")
        return self


class Labels(Section):
    """How a column becomes the value to predict."""

    target: str
    task: Task
    positive: Label | list[Label] | None = None
    """A cut on the (transformed) measurement, such as `> 1`, or the positive labels."""
    negative: Label | list[Label] | None = None
    """The negative labels when there are more than two, or a second cut. Other rows are dropped."""
    transform: Literal["log10", "pic50"] | None = None
    units: Literal["M", "mM", "uM", "nM", "pM"] | None = None
    """The concentration unit, for `pic50`."""
    relation: str | None = None
    """A column of `=`, `<` and `>` that qualifies the target."""
    bounds: Literal["drop", "exact"] = "drop"
    """What happens to a bound such as `>10` that settles no class."""
    unreadable: Literal["stop", "drop"] = "stop"
    """What happens to a measurement that is no single number."""
    repeats: Literal["group", "merge"] = "group"
    """Keep the rows of one structure together, or merge them into one."""

    @property
    def is_measured(self) -> bool:
        """Whether the target holds measurements, and not labels."""
        return self.task == "regression" or Cut.parse(self.positive) is not None

    @model_validator(mode="after")
    def _check_labels(self) -> Self:
        if self.task == "regression" and (self.positive, self.negative) != (None, None):
            raise ValueError("'positive' and 'negative' need 'task: classification'.")
        if (self.transform == "pic50") != (self.units is not None):
            raise ValueError("'transform: pic50' and 'units' go together.")
        if self.negative is not None and self.positive is None:
            raise ValueError("'negative' needs 'positive'.")
        positive, negative = Cut.parse(self.positive), Cut.parse(self.negative)
        if self.negative is not None and bool(positive) != bool(negative):
            raise ValueError("'positive' and 'negative' must both be cuts, or both be labels.")
        if positive and negative and positive.overlaps(negative):
            raise ValueError(f"a value could be both 'positive' ({positive}) and 'negative' ({negative}).")
        for key in ("transform", "relation", "bounds", "unreadable"):
            if not self.is_measured and getattr(self, key) != Labels.model_fields[key].default:
                raise ValueError(f"'{key}' applies to measurements. Give a cut, such as positive: '> 1'.")
        return self


class Dataset(Source, Labels):
    target: str | Annotated[list[str], Field(min_length=1)]  # type: ignore[assignment]
    """A column, or a list of columns that each become a dataset."""
    columns: Literal["all"] | Annotated[list[str], Field(min_length=1)] | None = None
    """The feature columns of a plain table."""
    exclude: list[str] = []
    """Columns that `columns: all` leaves out."""
    categorical: list[str] = []
    """Columns whose numbers stand for categories."""
    confounds: list[str] = []
    """Columns, or RDKit descriptors such as `MolWt`, to regress out of the features."""
    splits: list[Name] | None = None
    """By default, every split that applies."""

    @model_validator(mode="before")
    @classmethod
    def _find_sdf_structures(cls, given: object) -> object:
        if isinstance(given, dict) and _format_of(given.get("path")) == "sdf":
            return {"smiles": SDF_STRUCTURE} | given
        return given

    @model_validator(mode="after")
    def _check_dataset(self) -> Self:
        if not (self.path or self.example):
            raise ValueError("give the file's 'path'.")
        if not (self.smiles or self.columns):
            raise ValueError("name the 'smiles' column, or give the feature 'columns' (a list, or all).")
        return self
