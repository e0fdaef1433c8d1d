"""Stopped at any moment, the documented commands finish the study with the same tables."""

import os
import random
import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress

import pytest

from harness import TREE, published_tables, small_study, snakemake, snakemake_command, write_table

pytestmark = pytest.mark.slow
CONFIG = small_study(models={"deep": TREE, "stump": TREE | {"params": {"max_depth": 1}}}, fits_per_job=2)


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    write_table(folder / "data.csv")
    snakemake(folder, CONFIG)
    return published_tables(folder / "results/study")


def finished_folds(log):
    """The fold files of the jobs that Snakemake reported as finished."""
    outputs = {job: files for files, job in re.findall(r"output: (.*)\n +log: .*\n +jobid: (\d+)", log)}
    return [
        file
        for job in re.findall(r"Finished jobid: (\d+)", log)
        for file in re.findall(r"\S+/fold\d+\.parquet", outputs.get(job, ""))
    ]


def test_killed_at_twenty_random_moments(tmp_path, undisturbed):
    write_table(tmp_path / "data.csv")
    rng, stops = random.Random(0), [signal.SIGKILL, signal.SIGINT] * 10
    kept = 0
    while stops:
        shutil.rmtree(tmp_path / "results", ignore_errors=True)
        written = run_and_stop(tmp_path, stops, rng)
        snakemake(tmp_path, CONFIG)
        assert published_tables(tmp_path / "results/study") == undisturbed
        assert written == {file: (tmp_path / file).stat().st_mtime_ns for file in written}
        kept += len(written)
    assert kept


def run_and_stop(tmp_path, stops, rng):
    """Until the signals run out or the study is done. Gives the time of each finished fold."""
    written = {}
    while stops:
        log = tmp_path / "log"
        with log.open("w") as stream:
            run = subprocess.Popen(
                snakemake_command(tmp_path, CONFIG), cwd=tmp_path, stderr=stream, start_new_session=True
            )
        # Count from the first job, or a slow machine would only ever be stopped while it starts.
        while run.poll() is None and "Select jobs" not in log.read_text():
            time.sleep(0.05)
        with suppress(subprocess.TimeoutExpired):
            run.wait(rng.uniform(0, 3))
        if run.poll() is not None:
            break
        os.killpg(run.pid, stops.pop())
        run.wait()
        for file in finished_folds(log.read_text()):
            written.setdefault(file, (tmp_path / file).stat().st_mtime_ns)
        if any(tmp_path.glob(".snakemake/locks/*")):
            snakemake(tmp_path, CONFIG, "--unlock")
    return written


@pytest.mark.skipif(os.geteuid() != 0, reason="mounting a small disk needs root")
def test_out_of_disk(tmp_path, undisturbed):
    write_table(tmp_path / "data.csv")
    (tmp_path / "results").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=128k", "tmpfs", tmp_path / "results"], check=True)
    try:
        done = snakemake(tmp_path, CONFIG, check=False)
        assert done.returncode and "No space left" in done.stderr
        subprocess.run(["mount", "-o", "remount,size=100m", tmp_path / "results"], check=True)
        snakemake(tmp_path, CONFIG)
        assert published_tables(tmp_path / "results/study") == undisturbed
    finally:
        subprocess.run(["umount", tmp_path / "results"], check=True)
