"""The one fit step: a block of folds in, a file of predictions out for each."""

import random
import sys
import time
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from foldflip import store
from foldflip.config.models import Learner
from foldflip.config.splits import Partition
from foldflip.errors import FoldflipError
from foldflip.fit.choose import choose_params, choose_threshold, outcome_of
from foldflip.fit.problem import Problem, load_problem
from foldflip.fit.train import train_model
from foldflip.metrics import Outcome, decide
from foldflip.paths import seed_and_fold
from foldflip.splits.draw import Fold, derived_seed, draw_inner_folds
from foldflip.splits.schemes import load_grouping


def fit_block(
    scheme: str,
    learner: Learner,
    partition: Partition,
    groups: Path,
    features: list[Path],
    outputs: list[Path],
    key: str,
    threads: int,
    confounds: Path | None = None,
    source: tuple[Path, Path] | None = None,
    first_seed: int = 0,
    import_from: Path | None = None,
) -> None:
    """Train and predict each fold that is named in `outputs`."""
    if import_from:
        sys.path.insert(0, str(import_from))
    grouping = load_grouping(groups)
    problem = load_problem(grouping, features, confounds)
    if source:
        from foldflip.fit.graphs import Graphs

        problem = replace(problem, graphs=Graphs.load(*source, grouping, learner.multitask, partition))

    @lru_cache(maxsize=1)
    def prepare(seed: int) -> tuple[Problem, list[list[Fold]]]:
        return problem.arm(scheme, seed), grouping.folds_by_file(scheme, partition, seed, first_seed)

    for output in outputs:
        seed, fold = seed_and_fold(output)
        arm, files = prepare(seed)
        try:
            positions, predictions, notes = _fit_file(
                learner, partition, arm, files[fold], (seed, fold), threads
            )
        except Exception as error:
            model = output.parents[1].name
            raise FoldflipError(
                f"model '{model}' failed on seed {seed}, fold {fold} ({output}): {error}"
            ) from error
        columns = {
            "row": grouping.row[positions],
            "observed": grouping.target[positions],
            **predictions,
        }
        store.save(output, pa.table(columns), notes | {"key": key, "classes": grouping.classes})


def _fit_file(
    learner: Learner,
    partition: Partition,
    problem: Problem,
    folds: list[Fold],
    place: tuple[int, int],
    threads: int,
) -> tuple[np.ndarray, dict[str, np.ndarray], dict[str, Any]]:
    """A file holds one fold, or all folds under leave-one-out, or none if the data cannot be halved."""
    seed = derived_seed(*place)
    # For estimators with no `random_state`, whose results would depend on the fits before them in the job.
    random.seed(seed)
    np.random.seed(seed)
    notes: dict[str, Any] = {"fit_seconds": 0.0, "predict_seconds": 0.0, "chosen": []}
    output = np.empty((0, problem.class_count) if problem.class_count else 0)
    outputs, decisions = [output], [decide(output)]
    for train, test in folds:
        if learner.estimator == "baseline" and partition.kind == "leave_one_out":
            # A prior that left each row out in turn would rank the rows exactly backwards.
            train = np.arange(len(problem.target))
        started = time.perf_counter()
        chosen, threshold = _choose(learner, partition, problem, train, seed, threads)
        picked = {"decision threshold": threshold} if _picks_threshold(learner, problem) else {}
        notes["chosen"].append(chosen | picked)
        predict = train_model(learner.estimator, learner.params | chosen, problem, train, seed, threads)
        fitted = time.perf_counter()
        outputs.append(predict(test))
        notes["fit_seconds"] += fitted - started
        notes["predict_seconds"] += time.perf_counter() - fitted
        decisions.append(decide(outputs[-1], threshold))

    output = np.concatenate(outputs)
    if not np.isfinite(output).all():
        raise FoldflipError("it predicted NaN or infinity.")
    probabilities = {f"probability_{code}": output[:, code] for code in range(problem.class_count)}
    notes["n_train"] = round(np.mean([len(fold.train) for fold in folds])) if folds else 0
    positions = np.concatenate([np.empty(0, dtype=int), *(fold.test for fold in folds)])
    return positions, {"predicted": np.concatenate(decisions), **probabilities}, notes


def _picks_threshold(learner: Learner, problem: Problem) -> bool:
    return isinstance(learner.threshold, str) and problem.class_count == 2


def _choose(
    learner: Learner, partition: Partition, problem: Problem, train: np.ndarray, seed: int, threads: int
) -> tuple[dict[str, Any], float]:
    """The tuned parameters, and the decision threshold."""
    picks_threshold = _picks_threshold(learner, problem)
    cut = 0.5 if isinstance(learner.threshold, str) else learner.threshold
    if not (learner.tune or picks_threshold):
        return {}, cut
    inner_folds = draw_inner_folds(partition, problem.rows.take(train), learner.inner_folds, seed)
    if not inner_folds:
        raise FoldflipError("its training rows cannot be split again, to tune or to choose a threshold.")

    def trial(params: dict[str, Any]) -> list[Outcome]:
        outcomes = []
        for inner in inner_folds:
            known, held_out = train[inner.train], train[inner.test]
            predict = train_model(learner.estimator, learner.params | params, problem, known, seed, threads)
            outcomes.append(outcome_of(problem.target[held_out], predict(held_out), cut))
        return outcomes

    chosen = choose_params(learner.tune, problem.class_count > 0, trial, seed) if learner.tune else {}
    return chosen, choose_threshold(str(learner.threshold), trial(chosen)) if picks_threshold else cut
