"""One job's inputs, and the single parameter that tells Snakemake when to rerun it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from foldflip.plan.bundle import PACKAGE, SCRIPTS
from foldflip.plan.code import code_hash, digest


@dataclass(frozen=True, eq=False)
class Step:
    script: str
    args: dict[str, Any]
    outputs: Sequence[Path | str]
    after: Sequence["Step"] = ()
    depends: Any = None  # whatever else decides the result: hashes of files, versions of libraries
    rows: int = 0  # roughly how many it handles
    effort: int = 0  # the work per row that threads can share, in fingerprints
    ordered: bool = False  # whether the order of the config's keys shows in the result

    @property
    def inputs(self) -> list[str]:
        return list(dict.fromkeys(str(file) for step in self.after for file in step.outputs))

    @cached_property
    def key(self) -> str:
        """Changes with the settings, code, data and libraries of this step and of all before it."""
        code = code_hash(SCRIPTS / f"{self.script}.py", PACKAGE.parent)
        everything = [self.args, self.depends, code, [step.key for step in self.after]]
        return digest([as_json(everything, self.ordered).encode()])

    @cached_property
    def param(self) -> str:
        return as_json({"args": self.args, "key": self.key}, self.ordered)

    def stamp(self, folder: Path) -> Path:
        """A file that is rewritten when the key changes.

        Snakemake keeps parameters in `.snakemake`, and takes outputs for current when that folder is lost.
        As an input, this file makes the change visible even then.
        """
        place = re.sub(r"/seed\d+/fold\d+\.parquet$", "", str(self.outputs[0]))
        file = folder / f"{self.script}-{digest([place.encode()])}"
        if not file.is_file() or file.read_text() != self.key:
            folder.mkdir(parents=True, exist_ok=True)
            file.write_text(self.key)
        return file


def as_json(value: Any, ordered: bool = False) -> str:
    return json.dumps(to_jsonable_python(value), sort_keys=not ordered, separators=(",", ":"))
