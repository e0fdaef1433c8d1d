"""After each kind of change to a finished study, exactly which fits are due."""

import os
import shutil
from copy import deepcopy
from itertools import product

import pandas as pd
import pytest

from harness import ROOT, TREE, due_fits, small_study, snakemake, write_table

pytestmark = pytest.mark.slow
SCORES = "results/study/tables/scores.csv"
TABLE = small_study()["datasets"]["d"]
CONFIG = small_study(
    datasets={"d": TABLE, "e": TABLE | {"path": "other.csv"}},
    features={"two": {"kind": "columns", "columns": ["a", "b"]}},
    models={
        "tree": TREE | {"features": "two", "params": {"max_depth": 3, "min_samples_leaf": 2}},
        "boost": {"estimator": "lightgbm", "params": {"n_estimators": 5}},
        "own": {"estimator": "mine.Mine"},
    },
    splits={"cv": {"folds": 2, "seeds": 2}},
    metrics=["roc_auc"],
)


def fits(datasets="de", splits=("cv",), models=tuple(CONFIG["models"]), seeds=(0, 1)):
    return {"{}/{}/{}/seed{}/fold{}".format(*fit) for fit in product(datasets, splits, models, seeds, (0, 1))}


def changed(path, value):
    config = section = deepcopy(CONFIG)
    *parents, last = path.split(".")
    for key in parents:
        section = section[key]
    section[last] = value
    return config


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    write_table(folder / "data.csv")
    write_table(folder / "other.csv", seed=1)
    (folder / "mine.py").write_text("from helper import Mine\n")
    (folder / "helper.py").write_text("from sklearn.naive_bayes import GaussianNB as Mine\n")
    snakemake(folder, CONFIG)
    return folder


@pytest.fixture
def study(finished, tmp_path):
    """Every test works on a copy, so every test also moves the study's folder."""
    return shutil.copytree(finished, tmp_path / "moved")


@pytest.fixture
def checkout(tmp_path):
    """The same code in another place, with new modification times."""
    skipped = shutil.ignore_patterns(".*", "results", "tests", "__pycache__")
    return shutil.copytree(ROOT, tmp_path / "checkout", ignore=skipped, copy_function=shutil.copy)


def append(file, text):
    file.write_text(file.read_text() + text)


def reversed_keys(value):
    return {key: reversed_keys(value[key]) for key in reversed(value)} if isinstance(value, dict) else value


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        (reversed_keys(CONFIG), set()),
        (changed("metrics", ["mcc", "roc_auc"]), set()),
        (changed("fits_per_job", 1), set()),
        (changed("models", {"tree": CONFIG["models"]["tree"]}), set()),
        (changed("models.new", TREE), fits(models=["new"])),
        (changed("datasets.f", TABLE | {"positive": 0}), fits(datasets="f")),
        (
            changed("splits.site", {"kind": "group", "column": "site", "folds": 2, "seeds": 2}),
            fits(splits=["site"]),
        ),
        (
            changed("splits.late", {"kind": "predefined", "column": "year", "test": 2019}),
            {fit for fit in fits(splits=["late"], seeds=[0]) if fit.endswith("0")},
        ),
        (changed("splits.cv.seeds", 4), fits(seeds=[2, 3])),
        (changed("models.tree.params.max_depth", 4), fits(models=["tree"])),
        (changed("features.two.columns", ["a", "c"]), fits(models=["tree"])),
    ],
)
def test_a_change_to_the_config(study, config, expected):
    assert due_fits(study, config) == expected


def test_touching_every_file_leaves_nothing_to_do(study):
    for file in sorted(study.rglob("*"), reverse=True):
        if file.is_file() and ".snakemake" not in file.parts:
            file.touch()
    assert due_fits(study, CONFIG) == set()


def test_a_fresh_checkout_has_nothing_to_do_and_a_plot_edit_refits_nothing(study, checkout):
    assert "Nothing to be done" in snakemake(study, CONFIG, "--dry-run", root=checkout).stdout
    append(checkout / "workflow/foldflip/plots/job.py", "# edited\n")
    plan = snakemake(study, CONFIG, "--dry-run", root=checkout).stdout
    assert "rule figures:" in plan and "rule fit_" not in plan


def test_an_edit_to_the_fitting_code_refits_all(study, checkout):
    append(checkout / "workflow/foldflip/fit/prepare.py", "# edited\n")
    assert due_fits(study, CONFIG, root=checkout) == fits()


@pytest.mark.parametrize("file", ["mine.py", "helper.py"])
def test_an_edit_to_the_users_estimator_refits_that_model(study, file):
    append(study / file, "# edited\n")
    assert due_fits(study, CONFIG) == fits(models=["own"])


def test_new_data_under_an_older_time_refits_that_dataset(study):
    write_table(study / "other.csv", seed=2)
    os.utime(study / "other.csv", (0, 0))
    assert due_fits(study, CONFIG) == fits(datasets="e")


def test_another_version_of_a_models_library_refits_that_model(study, tmp_path):
    (record := tmp_path / "site" / "lightgbm-99.dist-info").mkdir(parents=True)
    (record / "METADATA").write_text("Name: lightgbm\nVersion: 99\n")
    assert due_fits(study, CONFIG, env=os.environ | {"PYTHONPATH": str(record.parent)}) == fits(
        models=["boost"]
    )


def test_a_change_is_seen_even_after_snakemakes_records_are_lost(study):
    shutil.rmtree(study / ".snakemake")
    assert due_fits(study, CONFIG) == set()
    assert due_fits(study, changed("models.tree.params.max_depth", 4)) == fits(models=["tree"])


def test_what_the_config_dropped_is_in_no_table_figure_or_report(study):
    config = changed("datasets", {"d": TABLE}) | {
        "metrics": ["kappa"],
        "splits": {"cv": {"folds": 2, "seeds": 1}},
    }
    del config["models"]["boost"]
    assert "Fits ahead: 0" in snakemake(study, config).stderr
    results = study / "results/study"
    for file in [*results.glob("tables/*.csv"), *results.glob("figures/**/*.svg"), results / "summary.txt"]:
        assert "boost" not in file.read_text() and "\ne,cv," not in file.read_text(), file
    assert ">boost<" not in (results / "report.html").read_text()
    scores = pd.read_csv(study / SCORES)
    assert (set(scores.metric), set(scores.seed)) == ({"kappa"}, {0})


def test_a_damaged_fold_is_named_and_refitted_once_deleted(study):
    before, fold = (study / SCORES).read_bytes(), "results/study/folds/d/cv/tree/seed1/fold0.parquet"
    (study / fold).write_bytes((study / fold).read_bytes()[:-20])
    done = snakemake(study, CONFIG, SCORES, check=False)
    assert done.returncode and f"{fold} is damaged" in done.stderr
    (study / fold).unlink()
    snakemake(study, CONFIG, SCORES)
    assert (study / SCORES).read_bytes() == before
