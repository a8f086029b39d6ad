"""Secret references, and the environment variables that carry their values to a service."""

import re
from collections.abc import Callable, Collection, Iterable

from provctl.masking.stated_patterns import stated
from provctl.plan.model import Container, SecretKey, Text


def parse(text: str, service: str) -> Text:
    """Split a string into plain text and references."""
    if "$" not in text:
        return (text,) if text else ()
    grammar = stated("reference")
    parts: list[str | SecretKey] = []
    position = 0
    for token in re.finditer(f"({re.escape(grammar['escaped'])})|{grammar['whole']}", text):
        escaped, secret, key = token.groups()
        parts.append(text[position : token.start()])
        if escaped:
            parts.append(grammar["opening"])
        else:
            parts.append(SecretKey(secret=secret or own_secret(service), key=key))
        position = token.end()
    return tuple(part for part in [*parts, text[position:]] if part != "")


def own_secret(service: str) -> str:
    """Where a reference that names only a key is looked up."""
    return f"{service}-secrets"


def secrets_in(texts: Iterable[Text]) -> list[SecretKey]:
    """Each reference once, in order."""
    found = [part for text in texts for part in text if isinstance(part, SecretKey)]
    return list(dict.fromkeys(found))


def secrets_of(container: Container) -> list[SecretKey]:
    """The references in a service's environment and arguments."""
    return secrets_in([*container.env.values(), *container.command, *container.args])


def only_secret(text: Text) -> SecretKey | None:
    """The reference, if that is all there is."""
    return text[0] if len(text) == 1 and isinstance(text[0], SecretKey) else None


def join(text: Text, escape: Callable[[str], str], hole: Callable[[SecretKey], str]) -> str:
    """Write a string for a target. Only systemd has a home folder to stand for, and calls it %h."""
    pieces = []
    for part in text:
        if isinstance(part, SecretKey):
            pieces.append(hole(part))
        else:
            pieces.append(escape(part) if isinstance(part, str) else "%h")
    return "".join(pieces)


def double_dollars(text: str) -> str:
    return text.replace("$", "$$")


def variable_name(*words: str) -> str:
    name = re.sub(r"[^A-Za-z0-9_]", "_", "_".join(words)).upper()
    return f"_{name}" if name[0].isdigit() else name


def unused(name: str, taken: set[str]) -> str:
    """`name`, numbered if need be. It is then taken."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    taken.add(candidate)
    return candidate


def carriers(container: Container, patched: Collection[str] = ()) -> dict[SecretKey, str]:
    """A variable for each reference in an argument or inside a longer string.

    `patched` are the variables that something else sets afterwards.
    """
    # A variable of the user's own serves, if every target can expand its name.
    usable = {name for name in container.env if name.isidentifier() and name not in patched}
    whole = {only_secret(text): name for name, text in container.env.items() if name in usable}
    inside = [text for text in container.env.values() if not only_secret(text)]
    taken = {*container.env, *patched}
    return {
        secret: whole.get(secret) or unused(variable_name("SECRET", secret.key), taken)
        for secret in secrets_in([*inside, *container.command, *container.args])
    }


def secret_variables(container: Container, patched: Collection[str] = ()) -> dict[str, SecretKey]:
    """Every variable that holds one secret and nothing else, the carriers included."""
    own = {name: secret for name, text in container.env.items() if (secret := only_secret(text))}
    return own | {name: secret for secret, name in carriers(container, patched).items()}
