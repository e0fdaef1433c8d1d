"""What the speed benchmarks share: the data, a timed run of foldflip, and the table."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import yaml

ROOT = Path(__file__).parents[1]
REFERENCE = Path(os.environ.get("FOLDFLIP_REFERENCE_DATA", ROOT.parent / "shared")).resolve()
CORES = 2
SCORES = "results/study/tables/scores.csv"
T = TypeVar("T")
# A process inherits its parent's peak memory, so a small one stands between the benchmark and foldflip.
_WATCHER = """
import resource, subprocess, sys
subprocess.check_call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def adme_config() -> dict[str, Any]:
    return yaml.safe_load((ROOT / "config" / "studies" / "adme.yaml").read_text()) | {"name": "study"}


@contextmanager
def scratch() -> Iterator[None]:
    """An empty working directory, with the reference studies' files in data/."""
    with TemporaryDirectory() as folder, chdir(folder):
        Path("data").symlink_to(REFERENCE / "data" / "reference")
        yield


def timed(work: Callable[..., T], *arguments: Any) -> tuple[float, T]:
    started = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - started, result


def run(*command: str) -> float:
    """Run a module to its end, and give the peak memory of its largest process, in MB."""
    with Path("output.log").open("w") as log:
        done = subprocess.run(
            [sys.executable, "-Sc", _WATCHER, sys.executable, "-m", *command], stdout=log, stderr=log
        )
    if done.returncode:
        sys.exit(Path("output.log").read_text()[-3000:])
    return int(Path("output.log").read_text().split()[-1]) / 1024


def snakemake(config: dict[str, Any], *options: str) -> tuple[float, float]:
    """Seconds from start to exit, and the peak memory of any one process."""
    Path("study.yaml").write_text(yaml.safe_dump(config | {"name": "study"}, sort_keys=False))
    return timed(
        run, "snakemake", "--configfile", "study.yaml", "-s", str(ROOT / "Snakefile"), f"-c{CORES}", *options
    )


def show_header(*columns: str) -> None:
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)


def show(*cells: object) -> None:
    print(f"| {' | '.join(f'{c:.1f}' if isinstance(c, float) else str(c) for c in cells)} |", flush=True)
