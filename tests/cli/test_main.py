import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from foldflip.cli import main as cli
from foldflip.cli.launch import _with_profiles
from foldflip.config.load import load_study
from harness import ROOT, write_table

SMILES = ["C" * length + "O" for length in range(3, 33)]
MOLECULES = pd.DataFrame(
    {"ID": range(30), "Structure": SMILES, "grade": ["C", "N", "S"] * 10, "pIC50": np.linspace(4, 8, 30)}
)


@pytest.fixture
def configure(here, monkeypatch):
    """The command, up to the point where it starts Snakemake. Gives the config and Snakemake's options."""
    calls = []
    monkeypatch.setattr(cli, "run_workflow", lambda *call: calls.append(call) or 0)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            cli.main(list(arguments))
        if stop.value.code:
            return stop.value.code
        return yaml.safe_load(calls[-1][0].read_text()), calls[-1][1]

    return run


def test_the_smiles_column_and_task_are_found_and_other_options_pass_through(configure):
    MOLECULES.to_csv("lab.csv", index=False)
    config, options = configure("run", "lab.csv", "--target", "pic50", "--cores", "3", "-n")
    assert config["datasets"] == {
        "pIC50": {"path": "lab.csv", "target": "pIC50", "task": "regression", "smiles": "Structure"}
    }
    assert options == ["--cores", "3", "-n"]


def test_a_plain_table_leaves_its_identifiers_out(configure):
    write_table("t.csv").rename_axis("patient").to_csv("t.csv")
    dataset = configure("run", "t.csv", "--target", "label")[0]["datasets"]["label"]
    assert (dataset["task"], dataset["columns"], dataset["exclude"]) == ("classification", "all", ["patient"])


@pytest.mark.parametrize(
    ("data", "arguments", "message"),
    [
        (MOLECULES.assign(Core=SMILES), ["--target", "pIC50"], "Choose one with --smiles"),
        (MOLECULES.assign(level=[1, 2, 3] * 10), ["--target", "level"], "Say which with --task"),
        (MOLECULES, ["--target", "pIC5"], "Did you mean 'pIC50'"),
        (MOLECULES, [], "--target"),
    ],
)
def test_a_doubt_is_a_question_and_writes_nothing(configure, data, arguments, message):
    data.to_csv("lab.csv", index=False)
    assert message in configure("run", "lab.csv", *arguments)
    assert not list(Path().glob("*.yaml"))


def test_an_edited_config_is_never_overwritten(configure):
    MOLECULES.to_csv("lab.csv", index=False)
    Path("lab-pIC50.yaml").write_text("# mine\n")
    assert "exists already" in configure("run", "lab.csv", "--target", "pIC50")
    assert Path("lab-pIC50.yaml").read_text() == "# mine\n"


def test_init_writes_a_valid_config_once(configure):
    cli.main(["init"])
    assert list(load_study(yaml.safe_load(Path("study.yaml").read_text())).datasets) == ["mine"]
    assert "exists already" in configure("init")


def test_compare_ends_with_the_verdict_and_shows_no_job_text(here):
    noise = np.random.default_rng(0).normal(0, 0.01, (2, 10))
    pd.DataFrame({"fold": range(10), "ours": 0.9 + noise[0], "theirs": 0.7 + noise[1]}).to_csv(
        "s.csv", index=False
    )
    command = [
        Path(sys.executable).with_name("foldflip"),
        "compare",
        "s.csv",
        "--metric",
        "roc_auc",
        "--models",
        "ours",
        "theirs",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "ours" in done.stdout and done.stdout.endswith("Report: results/s/report.html\n")
    assert "100%" in done.stderr and "jobid" not in done.stderr
    assert pd.read_csv("results/s/tables/verdicts.csv").verdict.tolist() == ["a_better"]


@pytest.mark.parametrize("option", [["--profile", "slurm"], ["--profile=slurm"]])
def test_a_bundled_profile_is_found_by_its_name(here, option):
    assert _with_profiles([*option, "slurm"]) == ["--profile", str(ROOT / "profiles" / "slurm"), "slurm"]
