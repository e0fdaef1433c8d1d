"""Lists and counts in sentences."""

from collections.abc import Iterable

MAX_LISTED = 8


def listing(items: Iterable[str]) -> str:
    items = list(items)
    more = len(items) - MAX_LISTED
    return ", ".join(items[:MAX_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def quoted(items: Iterable[object]) -> str:
    return listing(f"'{item}'" for item in items)


def counted(count: int, noun: str = "row") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def joined(names: Iterable[str], word: str = "and") -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} {word} {last}" if most else last
