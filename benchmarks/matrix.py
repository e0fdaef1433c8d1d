"""Each feature, through each interface, on a small and a large input, beside the plain way of peers.py.

uv run python benchmarks/matrix.py [feature ...]
"""

import shutil
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import pandas as pd
import peers
from timing import CORES, REFERENCE, run, scratch, show, show_header, snakemake, timed

from foldflip.api import compare


class Case(NamedTuple):
    plain: Callable[[str], None]
    tables: list[str]
    models: dict[str, Any]
    split: dict[str, Any]
    dataset: dict[str, Any] | None = None


def models(*estimators: str, **settings: object) -> dict[str, Any]:
    return {name: {"estimator": name, **settings} for name in estimators}


ONCE, REPEATED = {"seeds": 1}, {"seeds": peers.SEEDS}
CASES = [
    Case(peers.folds, ["scores"], models("random_forest", "xgboost"), REPEATED),
    Case(peers.scaffolds, ["scores"], models("lightgbm"), REPEATED | {"kind": "scaffold"}),
    Case(peers.descriptors, ["scores"], models("linear", features="descriptors"), REPEATED),
    Case(peers.tuning, ["scores"], models("xgboost", tune={"space": peers.SPACE}), ONCE),
    Case(peers.verdict, ["verdicts"], models("xgboost", "lightgbm"), ONCE),
    Case(peers.bagging, ["uncertainty"], models("xgboost"), ONCE),
    Case(
        peers.leakage, ["leakage"], models("random_forest", features="maccs"), ONCE, {"confounds": ["MolWt"]}
    ),
    Case(peers.statistics, ["verdicts", "flip_rates"], {}, {}),
]


def molecules() -> list[pd.DataFrame]:
    """A quarter of ESOL, and one target of Tox21."""
    esol = pd.read_csv(REFERENCE / "data" / "messy" / "ESOL_delaney-processed.csv")[::4]
    tox21 = pd.read_csv(REFERENCE / "data" / "messy" / "tox21.csv").dropna(subset="SR-MMP")
    is_soluble = esol["measured log solubility in mols per litre"] > -3
    return [
        table[["smiles"]].assign(y=y.astype(int))
        for table, y in ((esol, is_soluble), (tox21, tox21["SR-MMP"]))
    ]


def scores() -> list[pd.DataFrame]:
    every = pd.read_csv(REFERENCE / "data" / "scores" / "baycomp_accuracies_long.csv")
    every = every.rename(columns={"repeat": "seed"})
    return [every[every["dataset"] == "anneal"], every]


def config_of(case: Case, file: str) -> dict[str, Any]:
    if not case.models:
        return {"imports": {"theirs": {"scores": file}}}
    dataset = {"path": file, "smiles": "smiles", "target": "y", "task": "classification"}
    return {
        "datasets": {"data": dataset | (case.dataset or {})},
        "models": case.models,
        "splits": {"cv": case.split},
        "verdict": {"repeats": peers.REPEATS},
        "uncertainty": {"bags": peers.BAGS},
    }


def measure(case: Case, table: pd.DataFrame, file: str) -> None:
    table.to_csv(file, index=False)
    targets = [f"results/study/tables/{name}.csv" for name in case.tables]
    theirs = timed(case.plain, file)[0]
    ours = [snakemake(config_of(case, file), *targets)[0]]
    for folder in ("results", ".snakemake"):
        shutil.rmtree(folder)
    ours.append(timed(run, "foldflip.cli", "run", "study.yaml", f"-c{CORES}", *targets)[0])
    if not case.models:  # The API has the statistics alone.
        ours.append(timed(lambda: compare(pd.read_csv(file), metric="accuracy"))[0])
    cells = [f"{seconds:.2f} = {theirs / seconds:.2f}x" for seconds in ours]
    show(case.plain.__name__, f"{len(table):,}", f"{theirs:.2f}", *cells, *[""] * (3 - len(cells)))


def main(names: list[str]) -> None:
    show_header("Feature", "Rows", "Plain way (s)", "`snakemake`", "`foldflip`", "Python API")
    for case in CASES:
        if case.plain.__name__ in names or not names:
            for table in molecules() if case.models else scores():
                with scratch():
                    measure(case, table, "input.csv")


if __name__ == "__main__":
    main(sys.argv[1:])
