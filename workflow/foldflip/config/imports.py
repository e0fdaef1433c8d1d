"""Config of results that were made elsewhere."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from foldflip.config.base import Label, Task
from foldflip.config.datasets import File

ImportColumn = Literal[
    "dataset", "split", "model", "seed", "fold", "scheme", "metric", "value", "n_train", "n_test",
    "row", "observed", "predicted", "probability",
]  # fmt: skip


class Import(File):
    scores: Path | None = None
    """A file with one score per fold and model."""
    predictions: Path | None = None
    """A file with one prediction per test row, fold and model."""
    columns: dict[ImportColumn, str] = {}
    """foldflip's name for a column, then the file's."""
    models: list[str] = []
    """For a file with one column per model, those columns."""
    dataset: str | None = None
    split: str | None = None
    metric: str | None = None
    """What the scores measure, or which metric to take from a file that has several."""
    higher_is_better: dict[str, bool] = {}
    """The direction of each metric that foldflip does not know."""
    task: Task | None = None
    positive: Label | None = None
    n_train: Annotated[int, Field(ge=1)] | None = None
    n_test: Annotated[int, Field(ge=1)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _set_path(cls, given: object) -> object:
        if isinstance(given, dict):
            if bool(given.get("scores")) == bool(given.get("predictions")):
                raise ValueError("give either 'scores' or 'predictions'.")
            return given | {"path": given.get("scores") or given.get("predictions")}
        return given

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        if self.predictions and self.metric:
            raise ValueError("'metric' describes imported scores. List the metrics to compute in 'metrics'.")
        if self.predictions and "value" in self.columns:
            raise ValueError("'value' is a score. Name the 'predicted' or 'probability' column.")
        if self.predictions and self.n_test:
            raise ValueError("'n_test' describes imported scores. Predictions are counted.")
        return self
