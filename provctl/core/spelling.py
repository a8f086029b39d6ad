"""Finds what a misspelt name was meant to be."""

from collections.abc import Iterable


def closest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `word` most likely means, ignoring case and `-` or `_`."""
    from difflib import get_close_matches

    folded = {_fold(candidate): candidate for candidate in candidates}
    matches = get_close_matches(_fold(word[:200]), folded, n=1, cutoff=0.72)
    return folded[matches[0]] if matches else None


def did_you_mean(word: str, candidates: Iterable[str]) -> str | None:
    match = closest(word, candidates)
    return None if match is None else f"did you mean `{match}`?"


def _fold(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")
