"""A job in the warm process must behave as one that started Python itself."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness import ROOT
from slurm import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the warm process")
OWNER = """
import json, os, sys
from foldflip.warm import server
server.start(["numpy", "no_such_module"])
if "manager" in sys.argv:
    import multiprocessing
    manager = multiprocessing.Manager()
print(json.dumps(dict(os.environ)), flush=True)
sys.stdin.read()
"""
KILLED_WITH_A_WORKER = """
import os, time
if os.fork():
    os.kill(os.getpid(), 9)
while not os.path.exists("worker may end"):
    time.sleep(0.05)
os._exit(0)
"""


@contextmanager
def warm_process(*options):
    """Gives the process that stands for Snakemake, and the environment of its jobs."""
    environment = os.environ | {"FOLDFLIP_PYTHONPATH": str(ROOT / "workflow")}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-c", OWNER, *options], env=environment, text=True, **pipes
    ) as owner:
        yield owner, json.loads(owner.stdout.readline()) | {"PYTHONPATH": str(ROOT / "workflow")}


def run(environment, code, *arguments, threads=1):
    Path("job.py").write_text(code)
    command = [sys.executable, *environment["FOLDFLIP_LAUNCHER"].split(), "job.py", *arguments]
    environment = environment | {"OMP_NUM_THREADS": str(threads)}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


def test_a_job_has_the_libraries_and_its_own_arguments_folder_and_threads(here):
    code = """
import json, os, sys, threadpoolctl
loaded = sys.modules["numpy"]
facts = [sys.argv[1], os.getcwd(), threadpoolctl.threadpool_info()[0]["num_threads"], hasattr(loaded, "mark")]
with open("facts.json", "w") as file:
    json.dump(facts, file)
loaded.mark = True
"""
    with warm_process() as (_, environment):
        for threads in (2, 1):
            assert run(environment, code, "a 'b'\né", threads=threads).returncode == 0
            assert json.loads(Path("facts.json").read_text()) == ["a 'b'\né", str(here), threads, False]


def test_a_job_that_fails_or_is_killed_says_so_and_harms_no_other(here):
    with warm_process("manager") as (owner, environment):
        assert run(environment, "raise SystemExit('the cause')").returncode == 1
        assert run(environment, "1 / 0").returncode == 1
        killed = run(environment, KILLED_WITH_A_WORKER)
        Path("worker may end").touch()
        assert killed.returncode == 1 and "was killed" in killed.stderr
        assert run(environment, "").returncode == 0
        errors = owner.communicate(timeout=60)[1]
    assert "the cause" in errors and "ZeroDivisionError" in errors


def test_after_ctrl_c_the_client_waits_for_its_job(here):
    Path("job.py").write_text("import os, time\nopen('began', 'w')\ntime.sleep(0.5)\nopen('ended', 'w')")
    with warm_process() as (_, environment):
        command = [sys.executable, *environment["FOLDFLIP_LAUNCHER"].split(), "job.py"]
        with subprocess.Popen(command, env=environment) as client:
            wait_until(Path("began").exists)
            client.send_signal(signal.SIGINT)
        assert Path("ended").exists()


def test_nothing_outlives_a_killed_snakemake(here):
    with warm_process() as (owner, environment):
        assert run(environment, "").returncode == 0
        owner.kill()
        owner.communicate(timeout=60)  # Its output stays open while any process that it started lives.
    time.sleep(0.1)
    assert "ConnectionRefusedError" in run(environment, "").stderr


@pytest.mark.skipif(os.geteuid() != 0, reason="becoming another user needs root")
def test_another_user_cannot_run_a_job(here):
    Path("job.py").write_text("open('ran', 'w')")
    client = "import os; from foldflip.warm import client; os.setuid(65534); client.main()"
    with warm_process() as (owner, environment):
        done = subprocess.run([sys.executable, "-c", client, "job.py"], env=environment, capture_output=True)
        owner.communicate()
    assert done.returncode and not Path("ran").exists()
