"""What keeps a plan from working. Unlike a rule's finding, it cannot be waived."""

from collections.abc import Collection
from typing import NamedTuple

from provctl.check.inputs import focus, placed
from provctl.core.data import FieldPath
from provctl.core.diagnostics import Diagnostic, Related
from provctl.core.fixes import Repair
from provctl.formats.repairs import NO_HINT, Hint
from provctl.workspace.layer.stack import Stack


class PlanFault(NamedTuple):
    """`reads` is a field elsewhere on which it rests."""

    code: str
    message: str
    path: FieldPath
    help: str
    reads: FieldPath = ()
    repairs: tuple[Repair, ...] = ()


class PlanFaults:
    """Keeps each once, though a service is planned for several runtimes."""

    def __init__(self) -> None:
        self._found: dict[PlanFault, None] = {}

    def add(
        self,
        code: str,
        message: str,
        path: FieldPath,
        help: str,
        reads: FieldPath = (),
        meant: Hint = NO_HINT,
    ) -> None:
        """`meant`, if it has a suggestion, takes the place of `help`."""
        self._found[PlanFault(code, message, path, meant.text or help, reads, meant.repairs)] = None

    def diagnostics(self, doubtful: Collection[FieldPath], stack: Stack) -> list[Diagnostic]:
        """All but those that may only follow from a field which has a fault of its own."""
        exact = set(doubtful)
        holders = {path[:length] for path in exact for length in range(1, len(path) + 1)}

        def is_doubtful(path: FieldPath) -> bool:
            return path in holders or any(path[:length] in exact for length in range(1, len(path)))

        return [
            _in_workspace(one, stack)
            for one in self._found
            if not (is_doubtful(one.path) or is_doubtful(one.reads))
        ]


def _in_workspace(fault: PlanFault, stack: Stack) -> Diagnostic:
    found = Diagnostic(
        fault.code, fault.message, None, fault.path, fault.help, repairs=fault.repairs
    )
    winner = stack.winner(fault.reads) if fault.reads else None
    if winner and winner.exact and winner.value is None:
        related = Related(f"`{fault.reads[-1]}` is removed here", focus(winner.place))
        found = found.replace(related=(related,), help="keep it, or remove this too", repairs=())
    return placed([found], stack)[0]
