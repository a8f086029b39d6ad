"""The changes of `validate --diff`, as a unified diff."""

import os
import re
from itertools import groupby

from provctl.core.source import Source
from provctl.files.rewrite import ChangedFile
from provctl.masking import MASK, MaskedSource

_CONTEXT = 3


def unified_diff(change: ChangedFile) -> str:
    """`git apply` takes it, unless a secret had to be masked in it or the file is not UTF-8."""
    old, new = change.before.text.split("\n"), change.after.split("\n")
    changed = {index for index, line in enumerate(old) if line != new[index]}
    texts, _ = change.as_saved(*_masked(change.before, Source(change.before.name, change.after)))
    before, after = (_with_ends(text) for text in texts)
    name = os.path.relpath(os.path.realpath(change.before.name)).replace(os.sep, "/")
    rows = [f"--- a/{name}\n", f"+++ b/{name}\n"]
    for hunk in _hunks(changed, len(before)):
        stretch = f"{hunk[0] + 1},{len(hunk)}"
        rows.append(f"@@ -{stretch} +{stretch} @@\n")
        for is_changed, group in groupby(hunk, changed.__contains__):
            run = list(group)
            rows += [("-" if is_changed else " ") + before[index] for index in run]
            rows += ["+" + after[index] for index in run if is_changed]
    return "".join(rows)


def _masked(*sources: Source) -> list[str]:
    """Each text without the secrets of either: a mended key may be what gives one away."""
    masks = [MaskedSource(source) for source in sources]
    texts: list[list[str]] = [[] for _ in sources]
    for number in range(1, sources[0].text.count("\n") + 2):
        lines = [source.line_bounds(number) for source in sources]
        secrets = {
            source.text[max(first, start) : min(last, end)].strip(" \"'")
            for source, mask, (start, end) in zip(sources, masks, lines, strict=True)
            for first, last in mask.hidden(start, end)
        }
        for text, mask, line in zip(texts, masks, lines, strict=True):
            text.append(mask.show(*line))
            for secret in sorted(secrets - {""}, key=len, reverse=True):
                text[-1] = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", MASK, text[-1])
    return ["\n".join(text) for text in texts]


def _with_ends(text: str) -> list[str]:
    *lines, last = text.split("\n")
    unended = [f"{last}\n\\ No newline at end of file\n"] if last else []
    return [f"{line}\n" for line in lines] + unended


def _hunks(changed: set[int], count: int) -> list[list[int]]:
    """The runs of lines that are near a change."""
    near = {index + step for index in changed for step in range(-_CONTEXT, _CONTEXT + 1)}
    runs = groupby(range(count), near.__contains__)
    return [list(run) for is_near, run in runs if is_near]
