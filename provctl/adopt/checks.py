"""A health check reads no references, so a shell takes its secrets from the service's variables."""

import re
import shlex

from provctl.adopt.draft import Draft, Record, part
from provctl.masking.stated_patterns import stated
from provctl.plan.secret_references import double_dollars, join, parse, variable_name
from provctl.workspace.services import CUSTOM

_SHELLS = ("sh", "bash", "ash", "dash")


def take_secrets_from_variables(draft: Draft, key: str, *, is_compose: bool) -> None:
    """Until now, a check's words were written as if references were read in them."""
    reference = re.compile(r"(?<!\$)" + stated("reference")["whole"])
    service = draft.services[key]
    check = service.get("health_check", {})
    for one in (check, check.get("liveness", {})):
        words = one.get("command", [])
        if any(map(reference.search, words)):
            stated_words, names = [*words], {*service.get("env", ())}
            shell = words[0].rpartition("/")[2] in _SHELLS and words[1:-1] == ["-c"]
            words = words if shell else ["/bin/sh", "-c", shlex.join(words)]
            words[2] = _with_variables(words[2], reference, part(service, "env"))
            if is_compose:
                _keep_for_compose(service, stated_words, service["env"].keys() - names)
                draft.comments[*CUSTOM, key, "health_check"] = "Compose runs the patch's `test`."
        if words:
            one["command"] = [re.sub(r"\$(?=\$\{(?:secret|service):)", "", word) for word in words]


def _keep_for_compose(service: Record, words: list[str], added: set[str]) -> None:
    """Compose fills a secret in itself, so there the check and the variables stay as they were."""
    test = ["CMD-SHELL", words[2]] if words[:-1] == ["/bin/sh", "-c"] else ["CMD", *words]
    patch = part(service, "local_config", "patch")
    part(patch, "healthcheck")["test"] = [
        join(parse(word, ""), double_dollars, lambda secret: f"${{{secret.key}:?}}")
        for word in test
    ]
    if added:
        patch.setdefault("environment", dict.fromkeys(sorted(added)))


def _with_variables(script: str, reference: re.Pattern[str], env: Record) -> str:
    carriers = {text: name for name, text in env.items() if name.isidentifier()}

    def variable(found: re.Match[str]) -> str:
        name = carriers.get(found[0]) or variable_name("secret", found[2])
        env[name] = found[0]
        quote = _open_quote(script[: found.start()])
        return f"${{{name}}}" if quote == '"' else f'{quote}"${name}"{quote}'

    return re.sub(r"""''("\$\w+")''""", r"\1", reference.sub(variable, script))


def _open_quote(script: str) -> str:
    """The quote that is open at the end of a shell script, if any."""
    rest = re.sub(r"""(?s)\\.|'[^']*'|"(?:\\.|[^"\\])*"|(["']).*|[^"'\\]+""", r"\1", script)
    return rest[-1:].strip("\\")
