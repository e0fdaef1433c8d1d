"""The workflow's own files, and the command that runs its scripts."""

import os
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# A wheel carries the checkout's other folders inside the package.
ROOT = PACKAGE / "_bundle" if (PACKAGE / "_bundle").is_dir() else PACKAGE.parents[1]
SCRIPTS = ROOT / "scripts"
DEFAULT_CONFIG = ROOT / "config" / "config.yaml"


def environment(name: str) -> str:
    return str(ROOT / "envs" / f"{name}.yaml")


def command(script: str, *options: str) -> str:
    """Snakemake reruns a job whose command changes, so this names no path: see `export_locations`."""
    python = 'PYTHONPATH="$FOLDFLIP_PYTHONPATH" "$FOLDFLIP_PYTHON" -P $FOLDFLIP_LAUNCHER'
    arguments = ["{params.job:q}", "--log {log:q}", "--threads {threads}", *options]
    return f'{python} "$FOLDFLIP_SCRIPTS/{script}.py" {" ".join(arguments)}'


def export_locations(use_conda: bool) -> None:
    # In an install the package lies among its dependencies, which must stay out of a conda environment.
    library = _link_to_package() if use_conda else PACKAGE.parent
    os.environ.update(
        FOLDFLIP_PYTHON="python" if use_conda else sys.executable,
        FOLDFLIP_PYTHONPATH=os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(library)])),
        FOLDFLIP_SCRIPTS=str(SCRIPTS),
        FOLDFLIP_LAUNCHER="",  # until there is a warm process
    )


def _link_to_package() -> Path:
    link = Path(".snakemake", "library", PACKAGE.name).absolute()
    if link.resolve() != PACKAGE.resolve():
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(PACKAGE)
    return link.parent
