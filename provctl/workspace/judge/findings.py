"""Shows a rule's findings at the user's own lines."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.check.inputs import focus
from provctl.core.data import format_path
from provctl.core.diagnostics import Diagnostic, Related
from provctl.core.source import Span
from provctl.formats.repairs import aimed
from provctl.lang.convert import name_of

if TYPE_CHECKING:
    from provctl.check.rules import Finding, Rule
    from provctl.core.data import FieldPath
    from provctl.lang.runtime.errors import EvalError
    from provctl.workspace.layer.stack import Stack


def as_diagnostic(finding: Finding, stack: Stack) -> Diagnostic:
    """A finding at whichever of its paths the highest layer set, with the others as related."""
    if finding.span:
        return at_own_span(finding)
    rank = {id(layer): index for index, layer in enumerate(stack.layers)}
    winners = [(path, stack.winner(path)) for path in finding.paths]
    written = [(path, winner) for path, winner in winners if winner]
    written.sort(key=lambda entry: -rank.get(id(entry[1].layer), 0))
    places = [(path, focus(winner.place)) for path, winner in written]
    own = [(path, span) for path, span in places if not span.source.shipped]
    path, span = own[0] if own else _nearest(finding, stack, places)
    related = [Related(f"{format_path(other)} is set here", at) for other, at in own if at != span]
    code = f"rule.{finding.rule.id}"
    # A replacement is for the first path, wherever the finding is shown.
    can_be_mended = finding.repairs and finding.paths
    repairs = aimed(finding.repairs, stack.locate(finding.paths[0])) if can_be_mended else ()
    return Diagnostic(
        code, finding.message, span, path, finding.help, (*related,), finding.severity, repairs
    )


def at_own_span(finding: Finding) -> Diagnostic:
    """A finding about a policy, and not about what the policy judges."""
    rule, paths, message, severity, hint, _, span = finding
    path = paths[0] if paths else ()
    return Diagnostic(f"rule.{rule.id}", message, span, path, hint, (), severity)


def _nearest(
    finding: Finding, stack: Stack, places: list[tuple[FieldPath, Span]]
) -> tuple[FieldPath, Span]:
    """With none of its fields written by the user: the record of one, or the choice of mode."""
    first = finding.paths[0] if finding.paths else ()
    if places and all(layer.file is None for layer in stack.layers):
        return places[0]
    for path in finding.paths:
        place = stack.locate(path)
        is_from_mode = stack.winner(path) is not None
        if place.key and not is_from_mode:
            return path, place.key
    return first, _choice_of_mode(stack)


def _choice_of_mode(stack: Stack) -> Span:
    """The line that names the mode in use or, if none does, the workspace's file as a whole."""
    preset, named = stack.layers[0], stack.winner(("mode_name",))
    files = [layer for layer in stack.layers if layer.kind == "file"]
    in_use = name_of(stack.data.get("team_mode") or preset.data["mode_name"])
    if named and named.layer is not preset and name_of(named.value) == in_use:
        return focus(named.place)
    if not files:
        return focus(preset.locate(("mode_name",)))
    return Span(files[-1].locate(()).value.source, 0, 0)


def rule_error(rule: Rule, error: EvalError) -> Diagnostic:
    """A mistake in a policy is shown in the policy."""
    diagnostic = error.at(rule.span).diagnostic()
    if error.code == "contract.policy":
        return diagnostic
    return diagnostic.replace(message=f"the rule `{rule.id}` failed: {diagnostic.message}")
