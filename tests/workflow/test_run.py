"""Snakemake itself, from another directory than the checkout."""

import os
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from harness import ROOT, TREE, due_fits, published_tables, small_study, snakemake, write_table

SCORES = "results/study/tables/scores.csv"
AWKWARD = ["$(touch hacked) `x` ;", "{a} 'b' \"c\"", "=1+1 <script>"]


def test_a_study_runs_alone_to_its_report_and_then_has_nothing_to_do(tmp_path):
    file = f"my {AWKWARD[0]} {{b}}.csv"
    write_table(tmp_path / file).rename(columns=dict(zip(["a", "b", "label"], AWKWARD, strict=True))).to_csv(
        tmp_path / file, index=False
    )
    dataset = {"path": file, "columns": AWKWARD[:2], "target": AWKWARD[2], "task": "classification"}
    config = small_study(datasets={"d": dataset}, metrics=["roc_auc"])
    first = snakemake(tmp_path, config)

    results = tmp_path / "results"
    assert [folder.name for folder in results.iterdir()] == ["study"]
    assert {path.name for path in tmp_path.iterdir()} == {file, "study.yaml", "results", ".snakemake"}
    scores = pd.read_csv(tmp_path / SCORES)
    assert list(scores) == [
        "dataset",
        "split",
        "model",
        "seed",
        "fold",
        "metric",
        "value",
        "n_train",
        "n_test",
    ]
    assert (set(scores.dataset), set(scores.model), len(scores)) == ({"d"}, {"tree", "linear"}, 12)
    assert "Fits ahead: 12" in first.stderr
    assert first.stdout.endswith("Report: results/study/report.html\n")

    second = snakemake(tmp_path, config)
    assert "Nothing to be done" in second.stderr and second.stdout == first.stdout


def test_one_folds_file_can_be_asked_for_and_gets_a_job_of_its_own(tmp_path):
    write_table(tmp_path / "data.csv")
    snakemake(tmp_path, small_study(fits_per_job=1), "results/study/folds/d/cv/tree/seed1/fold2.parquet")
    (file,) = (tmp_path / "results/study/folds").rglob("*.parquet")
    fold = pd.read_parquet(file)
    assert (list(fold), len(fold)) == (["row", "observed", "predicted", "probability_0", "probability_1"], 40)
    plan = snakemake(tmp_path, small_study(fits_per_job=1), "--dry-run").stdout
    assert plan.count("\nrule fit_") == 11


def test_with_no_config_the_default_study_is_planned(tmp_path):
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", "--dry-run"]
    plan = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert "results/default/folds/chembl/scaffold/" in plan and "results/default/report.html" in plan


@pytest.mark.parametrize(
    ("change", "word"),
    [
        ({"splits": {"cv": {"fold": 3}}}, "'folds'"),
        ({"models": {"m": TREE | {"params": {"depth": 2}}}}, "'max_depth'"),
    ],
)
def test_a_config_fault_stops_the_run_before_any_job_with_no_traceback(tmp_path, change, word):
    write_table(tmp_path / "data.csv")
    done = snakemake(tmp_path, small_study(**change), check=False)
    assert done.returncode and word in done.stderr and "Traceback" not in done.stderr
    assert not list(tmp_path.rglob("*.parquet"))


@pytest.mark.slow
def test_a_failing_model_names_its_log_and_the_others_keep_their_folds(tmp_path):
    write_table(tmp_path / "data.csv")
    config = small_study(models={"good": TREE, "bad": TREE | {"params": {"max_depth": 0}}})
    done = snakemake(tmp_path, config, "--keep-going", check=False)
    log = "results/study/logs/folds/d/cv/bad/seed0/fold0.log"
    assert done.returncode and "model 'bad' failed on seed 0, fold 0" in done.stderr and log in done.stderr
    assert "Traceback" in (tmp_path / log).read_text()
    assert {fit.split("/")[2] for fit in due_fits(tmp_path, config)} == {"bad"}


@pytest.mark.slow
def test_cores_and_block_size_change_no_byte_of_any_table(tmp_path):
    models = {
        name: {"estimator": name, "params": {"n_estimators": 10}} for name in ("random_forest", "lightgbm")
    }
    found = []
    for cores, block in [(2, None), (1, 4), (2, 1)]:
        (folder := tmp_path / str(block)).mkdir()
        write_table(folder / "data.csv")
        config = small_study(
            models=models, fits_per_job=block, verdict={"repeats": 5}, uncertainty={"bags": 3}
        )
        config["datasets"]["d"]["confounds"] = ["year"]
        snakemake(folder, config, f"-c{cores}")
        found.append(published_tables(folder / "results/study"))
    assert len(found[0]) > 20 and found[0] == found[1] == found[2]


@pytest.mark.slow
def test_the_workflow_serves_as_a_module_and_snakemake_can_report_on_it(tmp_path):
    write_table(tmp_path / "data.csv")
    text = (ROOT / "docs" / "architecture.md").read_text().split("```snakemake\n")[1].split("```")[0]
    (tmp_path / "Snakefile").write_text(text.replace("path/to/foldflip", str(ROOT)))
    snakemake(tmp_path, small_study(), root=tmp_path)
    assert (tmp_path / "results/study/report.html").exists()
    snakemake(tmp_path, small_study(), "--report", "snakemake.html", root=tmp_path)
    assert (tmp_path / "snakemake.html").stat().st_size > (
        tmp_path / "results/study/report.html"
    ).stat().st_size


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("conda"), reason="conda is not installed")
def test_conda_environments_give_the_same_scores(tmp_path):
    models = {name: {"estimator": name, "params": {"n_estimators": 10}} for name in ("xgboost", "lightgbm")}
    dataset = {"example": "chembl2321810", "smiles": "smiles", "target": "activity", "task": "regression"}
    config = small_study(datasets={"d": dataset}, models=models)
    snakemake(tmp_path, config, SCORES)
    expected = pd.read_csv(tmp_path / SCORES)
    shutil.rmtree(tmp_path / "results")
    done = snakemake(
        tmp_path, config, "all", "--sdm", "conda", env=os.environ | {"CONDA_CHANNELS": "conda-forge"}
    )
    assert "Activating conda environment" in done.stderr
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / SCORES), expected, atol=1e-6, rtol=0)


def test_every_file_is_read_before_the_first_fit(tmp_path):
    write_table(tmp_path / "data.csv")
    molecules = {"example": "chembl2321810", "smiles": "smiles", "target": "activity", "task": "regression"}
    config = small_study(models={"none": {"estimator": "baseline"}})
    config["datasets"] |= {"m": molecules, "n": molecules | {"standardize": False}}
    log = snakemake(tmp_path, config, SCORES).stderr
    assert log.rindex("rule source:") < log.index("rule fit_")
