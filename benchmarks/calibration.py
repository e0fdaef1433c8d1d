"""How often does the verdict name a winner, when the truth is known?

    uv run python benchmarks/calibration.py

Prints the table of docs/statistics.md, and exits with 1 if a scenario fails.
"""

import argparse
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
from simulation import Model, Scenario, neighbours, ridge, simulate, tree
from timing import show, show_header

from foldflip.stats.comparison import Comparison
from foldflip.stats.evidence import corrected_t, holm
from foldflip.stats.flips import wilson
from foldflip.stats.verdict import verdict_rows

ALPHA = 0.05
MIN_SHARE_OF_POWER = 0.85

SCENARIOS = [
    Scenario("equal, no signal, ridge", (Model(ridge),) * 2),
    Scenario("equal, ridge", (Model(ridge, 1.2),) * 2),
    Scenario("equal, 5 nearest neighbours", (Model(neighbours, 1.2),) * 2),
    Scenario("equal, rows in groups of 10", (Model(ridge, 1.2),) * 2, rows=400, group_size=10),
    Scenario("equal at full size only", (Model(ridge, 1.25, features=2), Model(ridge, 1.62, features=40))),
    Scenario("equal, regression", (Model(ridge, 1.2),) * 2, positives=None),
    Scenario("equal, 10% positives", (Model(ridge, 1.2),) * 2, positives=0.1),
    Scenario("equal, four models", (Model(ridge, 1.2),) * 4),
    Scenario("equal, decision trees", (Model(tree, 1.2),) * 2, datasets=200, seeds=(5,)),
    Scenario(
        "equal, fingerprints with permuted labels",
        (Model(ridge), Model(neighbours)),
        on_fingerprints=True,
        datasets=200,
        seeds=(5,),
    ),
    Scenario("A better, ridge", (Model(ridge, 1.6), Model(ridge, 1.0)), is_null=False),
    Scenario("A better, neighbours", (Model(neighbours, 1.7), Model(neighbours, 1.0)), is_null=False),
    Scenario(
        "A better, grouped", (Model(ridge, 1.7), Model(ridge, 1.0)), is_null=False, rows=400, group_size=10
    ),
]


def first_seeds(comparison: Comparison, seeds: int) -> Comparison:
    return replace(comparison, schemes={**comparison.schemes, "folds": comparison.folds.loc[: seeds - 1]})


def winners(comparison: Comparison, is_null: bool) -> dict[str, bool]:
    """Whether each test names a winner: any winner among equal models, and otherwise the right one."""
    rows = list(verdict_rows(comparison, ALPHA, margin=None))
    paired = [corrected_t(comparison.differences(*pair).to_numpy(), ratio=0).p for pair in comparison.pairs]

    def names(p_values: list[float], difference: str) -> bool:
        is_right = np.array([is_null or comparison.sign * row[difference] > 0 for row in rows])
        return bool((is_right & (holm(p_values) < ALPHA)).any())

    counted = ("a_better", "b_better") if is_null else ("a_better",)
    return {
        "paired t": names(paired, "difference"),
        "corrected t": names([row["p_corrected_t"] for row in rows], "difference"),
        "SHARP": names([row["p_split_half"] for row in rows], "half_difference"),
        "verdict": any(row["verdict"] in counted for row in rows),
    }


def false_equivalents(studies: list[Comparison], margin: float) -> int:
    return sum(next(verdict_rows(study, ALPHA, margin))["verdict"] == "equivalent" for study in studies)


def measure(scenario: Scenario, datasets: int) -> list[dict[str, str]]:
    """The scenario's lines of the table."""
    simulated = list(simulate(scenario, datasets))
    true_difference = abs(np.mean([study.differences("a", "b").mean() for study in simulated]))
    lines = []
    for seeds in scenario.seeds:
        studies = [first_seeds(study, seeds) for study in simulated]
        counts = pd.DataFrame([winners(study, scenario.is_null) for study in studies]).sum()
        line = {"Truth": scenario.name, "Datasets": str(datasets), "Seeds": str(seeds)}
        line |= {test: f"{count / datasets:.1%}" for test, count in counts.items()}
        low, high = wilson(counts["verdict"], datasets)
        line["verdict"] = f"**{line['verdict']}** ({low:.1%} to {high:.1%})"
        if scenario.is_null:
            line |= {"Power against SHARP": "", "False `equivalent`": ""}
            passes = low <= ALPHA
        else:
            power = counts["verdict"] / max(counts["SHARP"], 1)
            equivalent = false_equivalents(studies, true_difference) / datasets
            line |= {"Power against SHARP": f"{power:.1%}", "False `equivalent`": f"{equivalent:.1%}"}
            passes = power >= MIN_SHARE_OF_POWER and equivalent < ALPHA
        lines.append(line | {"Passes": "yes" if passes else "NO"})
    return lines


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--datasets", type=int, help="datasets per scenario, for a quicker and rougher run")
    parser.add_argument("--only", default="", help="run the scenarios whose names contain this text")
    options = parser.parse_args()
    lines: list[dict[str, str]] = []
    for scenario in SCENARIOS:
        if options.only in scenario.name:
            for line in measure(scenario, options.datasets or scenario.datasets):
                if not lines:
                    show_header(*line)
                show(*line.values())
                lines.append(line)
    return int(any(line["Passes"] != "yes" for line in lines))


if __name__ == "__main__":
    sys.exit(main())
