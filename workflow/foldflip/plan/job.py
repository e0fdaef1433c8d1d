"""A step as a rule sees it. Memory and run time follow the data's size, and double on each retry."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from foldflip.plan.step import Step

FIRST = 1000  # a priority above that of any fit
FINGERPRINTS_PER_THREAD = 4000
MAX_THREADS = 8
BASE_MEGABYTES = 1500
MEGABYTES_PER_ROW = 0.04  # a few dense copies of a 2,048-column fingerprint
BASE_MINUTES = 10
# The guess of a job's time knows neither the node nor most of a model's parameters.
TIME_ALLOWANCE = 10
SECONDS_PER_ROW = 0.01


def megabytes(step: Step, attempt: int) -> int:
    return math.ceil(BASE_MEGABYTES + MEGABYTES_PER_ROW * step.rows) * 2 ** (attempt - 1)


def minutes(seconds: float, attempt: int) -> int:
    return math.ceil(BASE_MINUTES + TIME_ALLOWANCE * seconds / 60) * 2 ** (attempt - 1)


class Job:
    """What a rule reads from the plan, as the functions of wildcards that Snakemake expects."""

    def __init__(self, find: Callable[[Any], Step], stamps: Path, seconds: float | None = None):
        self.find, self.stamps, self.seconds = find, stamps, seconds

    def inputs(self, wildcards: Any) -> list[str]:
        step = self.find(wildcards)
        return [*step.inputs, str(step.stamp(self.stamps))]

    def param(self, wildcards: Any) -> str:
        return self.find(wildcards).param

    def threads(self, wildcards: Any) -> int:
        step = self.find(wildcards)
        return min(1 + step.effort * step.rows // FINGERPRINTS_PER_THREAD, MAX_THREADS)

    def mem_mb(self, wildcards: Any, attempt: int) -> int:
        return megabytes(self.find(wildcards), attempt)

    def runtime(self, wildcards: Any, attempt: int) -> int:
        return minutes(self.seconds or SECONDS_PER_ROW * self.find(wildcards).rows, attempt)
