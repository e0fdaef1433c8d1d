"""The commands and configs that the manual shows."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import numpy as np
import pandas as pd
import pytest
import yaml

from foldflip.config.datasets import Source
from foldflip.config.load import load_study
from foldflip.data.source import read_source
from harness import ROOT, build

PAGES = [ROOT / "README.md", ROOT / "config" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DATASET = {
    "path": "data.csv",
    "smiles": "SMILES",
    "target": "pIC50",
    "task": "classification",
    "positive": "> 6",
}


def blocks(language):
    found = ((page, re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)) for page in PAGES)
    return [(f"{page.parent.name}/{page.name}", dedent(text)) for page, texts in found for text in texts]


def write_example_files():
    rng = np.random.default_rng(0)
    data = read_source(Source(example="chembl2321810")).sample(80, random_state=0)
    data = data.rename(columns={"smiles": "SMILES", "activity": "pIC50"})
    data.assign(
        emb_0=rng.random(80), year=rng.integers(2000, 2020, 80), site=rng.choice(["A", "B"], 80)
    ).to_csv("data.csv", index=False)
    wide = pd.DataFrame(
        {
            "repeat": np.arange(10) // 5,
            "fold": np.arange(10) % 5,
            "forest": rng.random(10),
            "network": rng.random(10),
        }
    )
    wide.to_csv("wide.csv", index=False)
    wide.rename(columns={"repeat": "seed"}).melt(
        ["seed", "fold"], var_name="model", value_name="roc_auc"
    ).to_csv("scores.csv", index=False)
    rows = pd.DataFrame({"Name": range(40), "active": np.arange(40) % 2})
    pd.concat(rows.assign(method=name, p=rng.random(40)) for name in "ab").to_csv(
        "predictions.csv", index=False
    )


@pytest.mark.parametrize(("page", "text"), blocks("yaml"), ids=[page for page, _ in blocks("yaml")])
def test_each_config_runs(here, page, text):
    config = yaml.safe_load(text)
    if "imports" not in config:
        config = {
            "datasets": {"series": DATASET},
            "models": {"m": {"estimator": "knn", "features": [*config.get("features", ["morgan"])]}},
            "splits": {"cv": {}},
        } | config
    study = load_study(config)
    if any(str(dataset.path) != "data.csv" for dataset in study.datasets.values()) or "chemprop" in text:
        # Other people's files, and a GPU, are not at hand: such a config is only held to the schema.
        return
    write_example_files()
    for name, split in study.splits.items():
        config["splits"] = config.get("splits", {}) | {
            name: split.model_dump(exclude_defaults=True) | {"seeds": 1}
        }
    assert pd.read_csv(build(config, "score_table", "uncertainty").paths.table("scores")).value.notna().any()


def test_every_link_leads_to_a_file_and_a_heading():
    links = [
        (page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text())
    ]
    assert len(links) > 20
    for file, anchor in links:
        assert file.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


@pytest.mark.slow
def test_each_foldflip_command_runs(here):
    write_example_files()
    commands = [line for _, text in blocks("sh") for line in text.splitlines() if line.startswith("foldflip")]
    smaller = ["--config", "splits={cv: {seeds: 1}}", "verdict={repeats: 0}"]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command in dict.fromkeys(commands):
        extra = smaller if command.startswith("foldflip run") else []
        if "study.yaml" in command:
            config = yaml.safe_load(Path("study.yaml").read_text())
            Path("study.yaml").write_text(yaml.safe_dump(config | {"splits": {"cv": {}}}))
        subprocess.run(
            [*shlex.split(command, comments=True), *extra], check=True, env=os.environ | {"PATH": path}
        )
    assert {report.parent.name for report in here.glob("results/*/report.html")} == {
        "data-pIC50",
        "study",
        "scores",
    }
    assert (here / "results/study/exports/mine/cv.csv").exists()
