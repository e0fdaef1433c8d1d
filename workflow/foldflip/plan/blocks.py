"""Cut the fits into jobs: few enough to outweigh their start-up, and enough to keep every core busy."""

import math
import os
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from foldflip.config.models import BUILT_IN_ESTIMATORS
from foldflip.paths import ARMS_WITHOUT_REMOVAL, HALVES, fold_file
from foldflip.plan.fits import Series
from foldflip.plan.job import FIRST

CLUSTER_CORES = 32
SHORTEST_JOB = 2  # seconds
SHORTEST_CLUSTER_JOB = 60
LONGEST_JOB = 300  # what a kill may cost
MAX_FITS_PER_JOB = 125  # Snakemake remembers 128 files' records, and reads a larger job's seven times over
USUAL_ROWS = 3000
USUAL_TREES = 100
UNKNOWN_SECONDS = 1.0


@dataclass(frozen=True)
class Block:
    """A rule: either for a list of fold files, or for any one fold, by `{seed}` and `{fold}`."""

    name: str
    series: Series
    outputs: list[str]
    seconds: float

    @property
    def log(self) -> str:
        """Named after the first fold."""
        return self.outputs[0].split("/", 2)[2].removesuffix(".parquet")

    @property
    def priority(self) -> int:
        """Long jobs first, so that no core waits for a straggler."""
        return min(math.ceil(self.seconds), FIRST - 1)

    @property
    def environment(self) -> str:
        return "chemprop" if self.series.settings.estimator == "chemprop" else "core"


def cut_into_blocks(all_series: list[Series], fits_per_job: int | None, cores: int | None) -> list[Block]:
    """`cores` is None on a cluster. There each job plans again and must arrive at the same rules,
    so only the config and the data file decide the cut."""
    total: dict[str, float] = defaultdict(float)  # by scheme, since a run may ask for the folds alone
    for series in all_series:
        total[series.scheme.name] += seconds_per_file(series) * len(series.step.outputs)
    blocks: list[Block] = []
    for series in all_series:
        files, seconds = [str(file) for file in series.step.outputs], seconds_per_file(series)
        size = math.ceil(len(files) / _job_count(len(files) * seconds, total[series.scheme.name], cores))
        size = fits_per_job or (1 if series.settings.estimator == "chemprop" else min(size, MAX_FITS_PER_JOB))
        cuts = [files[start : start + size] for start in range(0, len(files), size)]
        if size == 1:
            cuts = [[fold_file(series.folder, "{seed}", "{fold}")]]
        elif cores:
            # A job rewrites all its files, so new seeds must not share one with finished seeds.
            cuts = [list(run) for cut in cuts for _, run in groupby(cut, os.path.exists)]
        for outputs in cuts:
            name = re.sub(r"\W", "_", f"fit_{series.model}_{len(blocks)}")
            blocks.append(Block(name, series, outputs, seconds * len(outputs)))
    return blocks


def _job_count(work: float, total: float, cores: int | None) -> int:
    """A series that is a large share of the study is spread over all cores, in equal jobs."""
    cores, shortest = (cores, SHORTEST_JOB) if cores else (CLUSTER_CORES, SHORTEST_CLUSTER_JOB)
    side_by_side = min(cores, math.ceil(work / shortest)) if work > total / (4 * cores) else 1
    return side_by_side * math.ceil(work / side_by_side / LONGEST_JOB)


def seconds_per_file(series: Series) -> float:
    """A rough guess, which decides the shape of jobs and never a result."""
    model, partition = series.settings, series.step.args["partition"]
    known = BUILT_IN_ESTIMATORS.get(model.estimator)
    trees = model.params.get("n_estimators")
    size = series.step.rows / USUAL_ROWS / (2 if series.scheme.name == HALVES else 1)
    removes_confounds = "confounds" in series.step.args and series.scheme.name not in ARMS_WITHOUT_REMOVAL
    fits = 1 + model.inner_folds * (
        (model.tune.budget if model.tune else 0) + isinstance(model.threshold, str)
    )
    return (
        (known.seconds_per_fit if known else UNKNOWN_SECONDS)
        * (0.15 + 0.85 * size * max(1, size) ** 0.3)
        * (trees / USUAL_TREES if isinstance(trees, int) and trees > 0 else 1)
        * (4 if removes_confounds else 1)
        * (series.step.rows if partition.kind == "leave_one_out" else 1)
        * fits
    )
