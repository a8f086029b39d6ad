"""The error of a broken contract, which says by whom it was broken."""

from provctl.core.diagnostics import Related
from provctl.core.spelling import did_you_mean
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.labels import BlameLabel
from provctl.lang.runtime.values import Rejection


class BlameError(EvalError):
    """A broken contract. It has no rejection when the contract called `std.contract.blame`."""

    def __init__(self, label: BlameLabel, rejection: Rejection | None = None) -> None:
        self.label = label
        self.rejection = rejection
        messages = (label.message, rejection.message if rejection else None)
        self.reason = ": ".join(filter(None, messages))
        notes = (rejection.notes if rejection else ()) or label.notes
        headline = f"contract broken by {_culprit(label)}"
        super().__init__(
            "contract.broken",
            f"{headline}: {self.reason}" if self.reason else headline,
            label.value_span if label.value_span and not label.in_function else label.span,
            help="\n".join(notes) or (_spelling(rejection) if rejection else None),
            related=(Related("the contract is applied here", label.span),) if label.span else (),
        )


def _spelling(rejection: Rejection) -> str | None:
    declared = getattr(rejection.contract, "fields", ())
    return did_you_mean(rejection.extra[0], declared) if rejection.extra else None


def _culprit(label: BlameLabel) -> str:
    name = f"`{label.field}`" if label.field else None
    if not label.in_function:
        return f"the value of {name}" if name else "a value"
    if label.positive:
        return f"the function {name}" if name else "a function"
    return f"the caller of {name}" if name else "the caller"
