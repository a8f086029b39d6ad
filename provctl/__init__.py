"""Check platform workspaces against Nickel contracts, and render them.

The names in `__all__` are the whole public API; docs/python.md describes them. Each is imported
on first use, so that the command line starts without the rest.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from provctl.core.version import __version__

if TYPE_CHECKING:
    from provctl.api.evaluate import evaluate
    from provctl.api.load import Workspace, load
    from provctl.api.render import render
    from provctl.api.validate import validate
    from provctl.core.diagnostics import Diagnostic, ProvctlError
    from provctl.review.explanation import Explanation, Origin

__all__ = [
    "Diagnostic",
    "Explanation",
    "Origin",
    "ProvctlError",
    "Workspace",
    "__version__",
    "evaluate",
    "load",
    "render",
    "validate",
]

_HOMES = {
    "Diagnostic": "core.diagnostics",
    "Explanation": "review.explanation",
    "Origin": "review.explanation",
    "ProvctlError": "core.diagnostics",
    "Workspace": "api.load",
    "evaluate": "api.evaluate",
    "load": "api.load",
    "render": "api.render",
    "validate": "api.validate",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'provctl' has no attribute {name!r}")
        return getattr(import_module(f"provctl.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
