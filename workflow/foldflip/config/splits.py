"""Config of splits."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from foldflip.config.base import Fraction, Label, Section, one_of

_SEEDED = {"folds", "test_size", "seeds", "first_seed"}
SPLIT_KEYS = {
    "random": _SEEDED,
    "scaffold": _SEEDED,
    "cluster": _SEEDED | {"similarity"},
    "group": _SEEDED | {"column"},
    "time": {"column", "test_size", "date_format"},
    "predefined": {"column", "folds", "test"},
    "unshuffled": {"folds"},
    "leave_one_out": set(),
}
SplitKind = Annotated[str, one_of(SPLIT_KEYS)]
MAX_SEEDS = 10_000
HALF_FOLDS = 5
MIN_REPEATS, AMPLE_REPEATS = 5, 20  # times that the verdict halves the data


class Partition(Section):
    """How one seed divides the rows. It leaves the seeds out, so that adding one refits no other."""

    kind: SplitKind = "random"
    folds: Annotated[int, Field(ge=2, le=100)] | None = None
    """Five unless `test_size` or `test` asks for a single hold-out."""
    test_size: Fraction | None = None
    column: str | None = None
    """The groups, dates or fold labels."""
    test: Label | None = None
    """The value of a predefined `column` that marks the test rows."""
    date_format: str | None = None
    """For dates that are not year-first, such as `%d/%m/%Y`."""
    similarity: Fraction = 0.4
    """The Tanimoto similarity to a cluster's centre at which a molecule joins it."""

    @property
    def is_seeded(self) -> bool:
        return "seeds" in SPLIT_KEYS[self.kind]

    @property
    def needs_molecules(self) -> bool:
        return self.kind in ("scaffold", "cluster")

    @property
    def fold_count(self) -> int:
        """Files per seed. Leave-one-out pools its predictions in one."""
        if self.test_size or self.test is not None or self.kind in ("time", "leave_one_out"):
            return 1
        return self.folds or 5


class Split(Partition):
    seeds: Annotated[int, Field(ge=1, le=MAX_SEEDS)] = 20
    first_seed: Annotated[int, Field(ge=0, le=2**32 - MAX_SEEDS)] = 0

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        keys = SPLIT_KEYS[self.kind]
        single_seed = {"seeds"} if self.seeds == 1 else set()
        self.refuse_keys_beyond({"kind", *keys, *single_seed}, f"'kind: {self.kind}'")
        if "column" in keys and not self.column:
            raise ValueError(f"'kind: {self.kind}' needs a 'column'.")
        if self.folds and self.fold_count == 1:
            raise ValueError("give 'folds' for cross-validation, or a single test set, but not both.")
        if self.kind == "predefined" and not self.folds and self.test is None:
            raise ValueError(
                "state the number of 'folds' in the column, or the value that marks 'test' rows."
            )
        return self

    @property
    def seed_range(self) -> range:
        return range(self.first_seed, self.first_seed + (self.seeds if self.is_seeded else 1))
