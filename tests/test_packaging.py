import re
import subprocess
import sys
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement

from harness import ROOT, write_table

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LOCK = tomllib.loads((ROOT / "uv.lock").read_text())["package"]
NOT_IN_JOBS = {"snakemake", "rich", "threadpoolctl"}


def pinned(environment):
    listed = yaml.safe_load((ROOT / "envs" / f"{environment}.yaml").read_text())["dependencies"][-1]["pip"]
    return {(pin := Requirement(line)).name: str(pin.specifier).lstrip("=") for line in listed}


def test_the_conda_environments_are_in_step_with_the_project():
    core, chemprop = pinned("core"), pinned("chemprop")
    assert core.keys() == {Requirement(line).name for line in PROJECT["dependencies"]} - NOT_IN_JOBS
    assert "chemprop" in chemprop and all(
        core.get(name, version) == version for name, version in chemprop.items()
    )
    assert set((core | chemprop).items()) <= {(package["name"], package["version"]) for package in LOCK}


def test_the_lock_names_only_the_public_index():
    hosts = set(re.findall(r"://([^/\"]*)", (ROOT / "uv.lock").read_text()))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_install_runs_a_study_from_an_empty_directory(tmp_path, origin):
    def run(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]
        return done.stdout

    package = f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        run("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    run("uv", "venv", "--python", sys.executable, "venv")
    run("uv", "pip", "install", "--python", "venv", "--compile-bytecode", package)
    assert "torch" not in run("uv", "pip", "list", "--python", "venv")

    (empty := tmp_path / "empty").mkdir()
    write_table(empty / "data.csv").drop(columns="amount").to_csv(empty / "data.csv", index=False)
    small = [
        "--config",
        "splits={cv: {seeds: 2}}",
        "verdict={repeats: 0}",
        "models={a: {estimator: xgboost}, b: {estimator: linear}}",
    ]
    output = run(tmp_path / "venv/bin/foldflip", "run", "data.csv", "--target", "label", *small, cwd=empty)
    assert output.endswith("Report: results/data-label/report.html\n")
    assert (empty / "results/data-label/report.html").stat().st_size > 10_000
