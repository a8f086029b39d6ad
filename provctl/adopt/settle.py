"""Has a draft judged, and gives it the least relaxation under which it validates."""

import os
from collections.abc import Sequence

from provctl.adopt.draft import Draft, Judge
from provctl.adopt.text import workspace_text
from provctl.core.data import format_path, text_at
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.workspace.services import CUSTOM

LEVELS = ("restricted", "baseline", "privileged")
_OF_LEVEL = ("pod-security", "resource-security")
# The rules that an app may break and still run, each with the reason for its waiver.
_EXCUSES = {
    "one-replica-per-volume": "the app came in with replicas that share this claim",
    "patch-scope": "the app came in with this value, for which there is no field",
    "pinned-image": "the app came in with this image",
    "restricted-pods": "the app came in with pods that need more",
    "transit-tls": "the app came in with a host that has no certificate",
    "unique-name": "the app's own object takes the place of the generated one",
    "unique-port": "the app came in with services that share a port of the host",
}


def settle(draft: Draft, judge: Judge) -> list[Diagnostic]:
    """Gives the warnings. Raises ProvctlError, at the app's own lines, for all else."""
    while True:
        found = judge(workspace_text(draft))[0].diagnostics
        errors = [one for one in found if one.severity == "error"]
        if looser := next_level(draft, found):
            draft.relax(*looser)
        elif not _waive(draft, errors):
            break
    if errors:
        raise ProvctlError(*(_at_its_origin(draft, one) for one in errors))
    return list(found)


def next_level(draft: Draft, found: Sequence[Diagnostic]) -> tuple[str, str] | None:
    """The next looser standard for pods, with the reason, if this one refuses any."""
    level = LEVELS.index(draft.data["security"].get("pod_security", LEVELS[0]))
    refused = [one for one in found if one.code.removeprefix("rule.") in _OF_LEVEL]
    if not refused or level == len(LEVELS) - 1:
        return None
    steps = refused[0].steps
    culprit = (
        steps[2] if steps[:2] == CUSTOM else text_at(draft.data, *steps[:2], "metadata", "name")
    )
    return LEVELS[level + 1], " ".join(f"For {culprit}: {refused[0].message}.".split())


def _waive(draft: Draft, errors: list[Diagnostic]) -> bool:
    waivers, count = draft.data["waive"], len(draft.data["waive"])
    for one in errors:
        rule = one.code.removeprefix("rule.")
        scope = one.steps[: 3 if one.steps[:2] == CUSTOM else 2]
        waiver = {"rule": rule, "path": format_path(scope), "reason": _EXCUSES.get(rule)}
        if rule in _EXCUSES and scope and waiver not in waivers:
            waivers.append(waiver)
            draft.note("waived", rule)
    return len(waivers) > count


def _at_its_origin(draft: Draft, fault: Diagnostic) -> Diagnostic:
    """The workspace is not written, so no place in it is of any use."""
    origin = draft.origin_of(fault.steps) if fault.steps else None
    if origin is None:
        is_elsewhere = fault.file and os.path.basename(fault.file) != "workspace.yaml"
        return fault if is_elsewhere else fault.replace(span=None, related=(), repairs=())
    message = fault.message.replace(format_path(fault.steps), format_path(origin.path))
    return Diagnostic(fault.code, message, origin.span, origin.path, fault.help)
