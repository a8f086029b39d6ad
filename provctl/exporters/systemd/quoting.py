"""Users' text in a unit file, where `%`, `$`, quotes and line breaks all mean something."""

import re
from collections.abc import Mapping

from provctl.plan import secret_references
from provctl.plan.model import SecretKey, Text
from provctl.plan.paths import with_home


def argument(text: Text, carriers: Mapping[SecretKey, str]) -> str:
    """A word of a command line, where variables are expanded."""
    escaped = secret_references.join(
        text,
        lambda plain: secret_references.double_dollars(_escape(plain)),
        lambda secret: f"${{{carriers[secret]}}}",
    )
    return _quoted(escaped)


def literal(text: Text) -> str:
    """A word where no variable is expanded."""
    return _quoted(secret_references.join(text, _escape, str))


def path_word(path: str) -> str:
    """A path among other words, or in a pair with `:` between."""
    word = literal(with_home(path))
    return f'"{word}"' if ":" in word and not word.startswith('"') else word


def optional_path(path: str) -> str:
    """The same, for one that need not exist."""
    return literal(("-", *with_home(path)))


def bare_path(path: str) -> str:
    """A path that is a whole value. It takes no quotes, so it must not end in `\\` or a space."""
    text = secret_references.join(with_home(path), lambda plain: plain.replace("%", "%%"), str)
    return f"{text}/" if text.endswith(("\\", " ")) else text


def _escape(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%").replace("\n", "\\n")
    return re.sub(r"[\x00-\x1f\x7f]", lambda control: f"\\x{ord(control[0]):02x}", text)


def _quoted(escaped: str) -> str:
    return escaped if re.fullmatch(r"[\w%./:=@,+-]+", escaped, re.ASCII) else f'"{escaped}"'
