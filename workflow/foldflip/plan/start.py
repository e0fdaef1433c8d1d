"""What the Snakefile does before and after its jobs. A user's fault ends it with a message alone."""

import gc
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from foldflip.config.base import slug
from foldflip.config.load import load_study, refuse_repeated_keys
from foldflip.errors import PREFIX, faults_as_messages
from foldflip.fit.estimators import RECIPES
from foldflip.plan.bundle import DEFAULT_CONFIG, export_locations
from foldflip.plan.fits import Series
from foldflip.plan.plan import Plan
from foldflip.plan.progress import announce
from foldflip.warm import server


def plan_study(config: Mapping[str, Any], workflow: Any) -> Plan:
    """The default study stands in only when the user gave none, so that it never mixes with theirs."""
    files = [Path(file).absolute() for file in workflow.configfiles]
    use_conda = any(method.name == "CONDA" for method in workflow.deployment_settings.deployment_method)
    on_cluster = workflow.remote_exec or workflow.resource_settings.nodes is not None
    cores = None if on_cluster else workflow.resource_settings.cores or 1
    with faults_as_messages():
        for file in files:
            refuse_repeated_keys(file)
        if files:
            config = {"name": slug(files[0].stem), **config}
        elif not {"datasets", "imports"} & config.keys():
            config = yaml.safe_load(DEFAULT_CONFIG.read_text(encoding="utf-8")) | dict(config)
        export_locations(use_conda)
        return Plan(load_study(config), [file.parent for file in files], use_conda, cores)


def before_jobs(plan: Plan, workflow: Any) -> None:
    """Check the study, and say how much work lies ahead."""
    due = {str(file) for job in workflow.dag.needrun_jobs() for file in job.output}
    fitting = [series for series in plan.series if not due.isdisjoint(series.step.outputs)]
    if workflow.local_exec:
        # The limit on submissions protects clusters. Its timers slow a local run, and delay its end.
        workflow.scheduler.job_rate_limiter = None
        if sys.platform == "linux" and not workflow.deployment_settings.deployment_method:
            server.start(_shared_modules(fitting))

    from foldflip.preflight import check_study

    with faults_as_messages():
        warnings = check_study(plan)
    gc.freeze()  # or Snakemake would keep searching the libraries that the check has loaded
    for warning in warnings:
        print(f"{PREFIX}Warning: {warning}", file=sys.stderr)
    announce(due, fitting)


def _shared_modules(fitting: list[Series]) -> list[str]:
    """What several jobs would each import. The user's own modules may not be safe to fork."""
    recipes = [RECIPES[name] for series in fitting if (name := series.settings.estimator) in RECIPES]
    for_fits = ["foldflip.fit.job", *(recipe.classifier.rpartition(".")[0] for recipe in recipes)]
    return ["foldflip.job", "foldflip.stats.job", *dict.fromkeys(for_fits if fitting else ())]


def after_jobs(plan: Plan, workflow: Any) -> None:
    """Show the verdict, but only if this run built the report or found it current."""
    if workflow.scheduler is None or workflow.dryrun:
        return
    for job in workflow.dag.jobs:
        if str(plan.paths.summary) in job.output and (
            workflow.dag.finished(job) or not workflow.dag.needrun(job)
        ):
            text = (plan.directory / plan.paths.summary).read_text(encoding="utf-8").strip()
            print(f"\n{text}\n\nReport: {os.path.relpath(plan.directory / plan.paths.report)}")
