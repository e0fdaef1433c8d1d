"""The 41,127 HIV molecules: from file to fingerprints and scaffold folds, and what larger jobs need.

uv run python benchmarks/hiv.py [files] [trees]
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from rdkit import Chem, rdBase
from rdkit.Chem import rdFingerprintGenerator
from rdkit.Chem.MolStandardize import rdMolStandardize
from rdkit.Chem.Scaffolds.MurckoScaffold import MurckoScaffoldSmiles
from sklearn.model_selection import GroupKFold
from timing import CORES, REFERENCE, SCORES, scratch, show, show_header, snakemake, timed

from foldflip.config.load import load_study
from foldflip.plan.inputs import source_name

FILE = REFERENCE / "data" / "messy" / "HIV_w_emptylines.csv"
TIMINGS = "results/study/tables/timings.csv"


def study(path: Path, kind: str = "scaffold", seeds: int = 5) -> dict[str, Any]:
    dataset = {"path": str(path), "smiles": "smiles", "target": "HIV_active", "task": "classification"}
    models = {name: {"estimator": name} for name in ("random_forest", "xgboost", "lightgbm")}
    return {"datasets": {"hiv": dataset}, "models": models, "splits": {"s": {"kind": kind, "seeds": seeds}}}


def prepare(path: Path) -> tuple[float, float]:
    source = source_name(load_study(study(path)), "hiv")
    return snakemake(
        study(path), f"results/study/features/{source}/morgan.npz", "results/study/splits/hiv/s.parquet"
    )


def plain_loop() -> None:
    chooser, uncharger = rdMolStandardize.LargestFragmentChooser(), rdMolStandardize.Uncharger()
    generator = rdFingerprintGenerator.GetMorganGenerator(radius=2, fpSize=2048)
    fingerprints, structures, scaffolds = [], [], []
    with rdBase.BlockLogs():
        for mol in filter(None, map(Chem.MolFromSmiles, pd.read_csv(FILE)["smiles"])):
            parent = uncharger.uncharge(chooser.choose(mol))
            structures.append(Chem.MolToSmiles(parent, isomericSmiles=False))
            scaffolds.append(MurckoScaffoldSmiles(mol=parent) or structures[-1])
            fingerprints.append(generator.GetFingerprintAsNumPy(parent))
    list(GroupKFold(5).split(np.array(fingerprints), groups=scaffolds))


def files() -> None:
    show_header("Case", "foldflip (s)", "Largest process (MB)", "Plain RDKit loop (s)", "Ratio")
    with scratch():
        (ours, memory), (theirs, _) = prepare(FILE), timed(plain_loop)
        show("file to fingerprints and scaffold folds", ours, round(memory), theirs, f"{theirs / ours:.2f}x")
    with scratch():
        pd.concat([pd.read_csv(FILE)] * 10).to_csv("tenfold.csv", index=False)
        ours, memory = prepare(Path("tenfold.csv"))
        show("the same, on ten copies of the rows", ours, round(memory), "", "")
    with scratch():
        ours, memory = snakemake(study(FILE, "cluster"), "results/study/tables/similarity.csv")
        show("file to cluster folds and similarity", ours, round(memory), "", "")


def trees() -> None:
    """Three tree models up to scores.csv, and what ten times the seeds or rows adds beyond their fits."""
    show_header("Rows", "Seeds", "foldflip (s)", "Inside the fits, per core (s)", "Largest process (MB)")
    for step, seeds in ((10, 5), (10, 50), (1, 5)):
        with scratch():
            (table := pd.read_csv(FILE)[::step]).to_csv("hiv.csv", index=False)
            config = study(Path("hiv.csv"), seeds=seeds)
            ours, memory = snakemake(config, SCORES)
            snakemake(config, TIMINGS)
            fits = pd.read_csv(TIMINGS).eval("fits * (fit_seconds + predict_seconds)").sum()
            show(f"{len(table):,}", seeds, ours, fits / CORES, round(memory))


if __name__ == "__main__":
    for part in (files, trees):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
