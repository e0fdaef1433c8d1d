"""Is model A really better than model B on your data, or was the split lucky?"""

import argparse
import sys
from pathlib import Path
from typing import Any

import yaml

from foldflip.cli.launch import run_workflow
from foldflip.config.base import slug
from foldflip.config.load import load_study, refuse_repeated_keys
from foldflip.errors import FoldflipError, faults_as_messages
from foldflip.plan.bundle import ROOT
from foldflip.plan.code import version

CONFIG_SUFFIXES = (".yaml", ".yml", ".json")
DATA_OPTIONS = ("target", "smiles", "task", "positive", "name")


def main(argv: list[str] | None = None) -> None:
    given, for_snakemake = _parser().parse_known_args(argv)
    with faults_as_messages():
        if given.command == "init":
            _write_new(given.file, (ROOT / "config" / "template.yaml").read_text(encoding="utf-8"))
            print(f"Wrote {given.file}. Edit it, then: foldflip run {given.file}")
            return
        if not given.file.is_file():
            raise FoldflipError(f"there is no file '{given.file}'.")
        config = _compare_config(given) if given.command == "compare" else _run_config(given)
        sys.exit(run_workflow(config, for_snakemake))


def _run_config(given: argparse.Namespace) -> Path:
    if given.file.suffix.lower() in CONFIG_SUFFIXES:
        if used := [option for option in DATA_OPTIONS if getattr(given, option)]:
            raise FoldflipError(f"--{used[0]} is for a data file. Set it in {given.file}.")
        refuse_repeated_keys(given.file)  # and bad YAML, for which Snakemake gives no line
        return given.file
    from foldflip.cli.infer import infer_dataset

    dataset = infer_dataset(given.file, given.target, given.smiles, given.task, given.positive)
    stem = slug(given.file.name.partition(".")[0])
    return _saved(
        {
            "name": given.name or f"{stem}-{slug(dataset['target'])}"[:80],
            "datasets": {slug(dataset["target"]): dataset},
        }
    )


def _compare_config(given: argparse.Namespace) -> Path:
    settings = {
        key: getattr(given, key) for key in ("metric", "models", "n_train", "n_test") if getattr(given, key)
    }
    if given.better:
        if not given.metric:
            raise FoldflipError("--better needs --metric.")
        settings["higher_is_better"] = {given.metric: given.better == "higher"}
    if given.column:
        settings["columns"] = dict(given.column)
    stem = slug(given.file.stem)
    return _saved({"name": given.name or stem, "imports": {stem: {"scores": str(given.file), **settings}}})


def _saved(config: dict[str, Any]) -> Path:
    file = Path(f"{load_study(config).name}.yaml")
    text = yaml.safe_dump(config, sort_keys=False, allow_unicode=True)
    if not file.exists() or file.read_text(encoding="utf-8") != text:
        _write_new(
            file, text, f"To use it: foldflip run {file}. For a new study, delete it or give a --name."
        )
    print(f"The config is {file}:\n\n{text}", file=sys.stderr)
    return file


def _write_new(file: Path, text: str, advice: str = "Give another name.") -> None:
    if file.exists():
        raise FoldflipError(f"{file} exists already, with other settings. {advice}")
    file.write_text(text, encoding="utf-8")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("foldflip", description=__doc__, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"foldflip {version('foldflip')}")
    commands = parser.add_subparsers(dest="command", required=True)

    def add(name: str, summary: str, file: str) -> argparse.ArgumentParser:
        rest = (
            "Other options, such as --cores 4 or --profile slurm, go to Snakemake. Put them after the file."
        )
        command = commands.add_parser(
            name, help=summary, description=summary, epilog=rest, allow_abbrev=False
        )
        command.add_argument("file", type=Path, help=file)
        command.add_argument("--name", help="names the config and the folder in results/")
        return command

    run = add(
        "run", "compare models on a data file, or run a study's config", "a table, an SDF or a YAML config"
    )
    run.add_argument("--target", help="the column to predict")
    run.add_argument("--smiles", help="the column of structures, if there are several")
    run.add_argument(
        "--task", choices=["classification", "regression"], help="if the target leaves it in doubt"
    )
    run.add_argument("--positive", help="the positive label, or a cut such as '> 6'")

    compare = add(
        "compare", "judge scores that were computed elsewhere", "a table with a score per fold and model"
    )
    compare.add_argument("--metric", help="what the scores measure, if no column says")
    compare.add_argument(
        "--better", choices=["higher", "lower"], help="for a metric that foldflip does not know"
    )
    compare.add_argument("--models", nargs="+", metavar="COLUMN", help="for a file with one column per model")
    compare.add_argument(
        "--column", nargs=2, action="append", metavar=("NAME", "YOURS"), help="as in: seed repeat"
    )
    compare.add_argument("--n-train", type=int, help="training rows per fold")
    compare.add_argument("--n-test", type=int, help="test rows per fold")

    init = commands.add_parser("init", help="write a config to start from")
    init.add_argument("file", type=Path, nargs="?", default=Path("study.yaml"))
    return parser
