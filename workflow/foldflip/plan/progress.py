"""Say how much work lies ahead: to the user, and to the command's progress bar."""

import json
import os
import sys
from pathlib import Path

from foldflip.errors import PREFIX
from foldflip.plan.blocks import seconds_per_file
from foldflip.plan.fits import Series

PROGRESS_FILE = "FOLDFLIP_PROGRESS_FILE"  # the variable by which the command asks for the work ahead
OTHER_FILE_SECONDS = 0.2


def announce(due: set[str], fitting: list[Series]) -> None:
    from foldflip.store import atomic

    fits: dict[str, float] = {}
    for series in fitting:
        fits |= dict.fromkeys(due.intersection(series.step.outputs), seconds_per_file(series))
    print(f"{PREFIX}Fits ahead: {len(fits):,}", file=sys.stderr, flush=True)
    if PROGRESS_FILE in os.environ:
        with atomic(Path(os.environ[PROGRESS_FILE])) as partial:
            partial.write_text(
                json.dumps({str(Path(file).absolute()): fits.get(file, OTHER_FILE_SECONDS) for file in due})
            )
