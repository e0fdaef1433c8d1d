"""The one error that a user can fix, and help with misspelt names."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

PREFIX = "foldflip: "  # marks our own lines among Snakemake's


class FoldflipError(ValueError):
    """A fault in the config or the data. It is shown as a message, with no traceback."""


@contextmanager
def faults_as_messages() -> Iterator[None]:
    try:
        yield
    except FoldflipError as error:
        sys.exit(f"{PREFIX}{error}")


def suggestion(name: object, valid: Iterable[object]) -> str:
    """A sentence that offers the nearest valid name, or lists them when none is near."""
    names = {str(option).casefold(): str(option) for option in valid}
    if nearest := get_close_matches(str(name).casefold(), names, n=1):
        return f"Did you mean '{names[nearest[0]]}'?"
    shown = ", ".join(f"'{option}'" for option in list(names.values())[:20])
    return f"Choose from {shown}{', ...' if len(names) > 20 else '.'}" if names else "There are none."
