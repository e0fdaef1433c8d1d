"""Run Snakemake with a progress bar in place of its pages of job text."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from foldflip.errors import PREFIX
from foldflip.plan.bundle import ROOT
from foldflip.plan.progress import PROGRESS_FILE

POLL_SECONDS = 0.5
SHOWN_LINES = 30
_SETS_CORES = re.compile(r"-[cje].*|--(cores|jobs|executor|profile)(=.*)?")


def run_workflow(config: Path, options: list[str]) -> int:
    """Returns Snakemake's exit status."""
    cores = [] if any(map(_SETS_CORES.fullmatch, options)) else ["--cores", "all"]
    arguments = [
        "--configfile",
        str(config),
        "--snakefile",
        str(ROOT / "Snakefile"),
        *_with_profiles(options),
        *cores,
    ]
    with TemporaryDirectory() as folder:
        work, log, output = (Path(folder, name) for name in ("work.json", "log", "output"))
        with log.open("w") as stderr, output.open("w") as stdout:
            environment = os.environ | {PROGRESS_FILE: str(work)}
            process = subprocess.Popen(
                [sys.executable, "-m", "snakemake", *arguments], stdout=stdout, stderr=stderr, env=environment
            )
        # Snakemake cleans up after Ctrl-C, which reaches it too. Wait for that.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: process.send_signal(signal.SIGINT))
        shown = _follow(process, work, log)
        text = log.read_text(errors="replace")
        if not work.exists() and "Nothing to be done" not in text:
            sys.stderr.write(text)  # a fault in the config, a dry run, or the like
        elif process.returncode:
            _explain_failure(text, shown)
        print(output.read_text(errors="replace"), end="")
    return process.returncode


def _with_profiles(options: list[str]) -> list[str]:
    """`--profile slurm` means the bundled one, unless the user has a folder of that name."""
    words = [word for option in options for word in re.split(r"(?<=^--profile)=", option)]
    return [
        str(ROOT / "profiles" / word)
        if before == "--profile" and word in ("slurm", "cluster") and not Path(word).exists()
        else word
        for before, word in pairwise(["", *words])
    ]


def _follow(process: subprocess.Popen, work: Path, log: Path) -> list[str]:
    """Until Snakemake ends, tick off the files that it has set out to write. Returns the messages shown."""
    while process.poll() is None and not work.exists():
        time.sleep(POLL_SECONDS / 5)
    if not work.exists():
        return []
    pending: dict[str, float] = json.loads(work.read_text())
    started, shown = work.stat().st_mtime, []
    columns = (BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), TextColumn("left"))
    with (
        log.open(errors="replace") as lines,
        Progress(*columns, console=Console(stderr=True), speed_estimate_period=600) as bar,
    ):
        task = bar.add_task("", total=sum(pending.values()))
        while True:
            has_ended = process.poll() is not None
            for line in lines:
                if line.startswith(PREFIX):
                    shown.append(line)
                    bar.console.out(line.removeprefix(PREFIX), end="", highlight=False)
            for file in [file for file in pending if _written_since(file, started)]:
                bar.advance(task, pending.pop(file))
            if has_ended:
                return shown
            time.sleep(POLL_SECONDS + len(pending) / 10_000)


def _written_since(file: str, moment: float) -> bool:
    try:
        return Path(file).stat().st_mtime >= moment
    except FileNotFoundError:
        return False


def _explain_failure(log: str, shown: list[str]) -> None:
    if not any("the log is" in line for line in shown):
        print(*log.splitlines()[-SHOWN_LINES:], sep="\n", file=sys.stderr)
    print("The run stopped. Finished folds are kept: run the same command to go on.", file=sys.stderr)
