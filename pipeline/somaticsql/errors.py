"""The error that users can mend, and wording shared by its messages."""

from collections.abc import Iterable


class InputError(Exception):
    """A fault in the user's files, settings or SQL. The message gives place, cause and remedy."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """Name the nearest known spelling, or else all of them."""
    from difflib import get_close_matches

    spellings = {spelling.lower(): spelling for spelling in known}
    if nearest := get_close_matches(name.lower(), spellings, n=1):
        return f"Did you mean '{spellings[nearest[0]]}'?"
    return f"Known: {listing(spellings.values())}."


def listing(names: Iterable[str], most: int = 30) -> str:
    names = list(names)
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return (", ".join(names[:most]) or "none") + rest
