"""A unit's variables and command lines."""

import re

from provctl.exporters.systemd.quoting import argument, bare_path, literal
from provctl.plan import secret_references
from provctl.plan.model import Container, Home, Probe, Service, Text
from provctl.plan.paths import with_home

# systemd reads a first word as a path or a bare name, after prefixes of its own such as `-`.
_PLAIN_PROGRAM = re.compile(
    r"""(?:/[^"'\\\x00-\x1f\x7f]*[^"'\\\x00-\x1f\x7f/]|\w[^"'\\\x00-\x1f\x7f/]*)"""
)


def can_run(step: Container) -> bool:
    """A step with an image of its own has no program on the host."""
    return step.role == "init" and step.image is None and bool(step.command)


def needs_root(step: Container, service: Service) -> bool:
    """Root is the only other user that one step of a unit can have."""
    return step.security.user == 0 != service.main.security.user and not service.is_personal


def loses_its_security(step: Container, service: Service) -> bool:
    own, usual = step.security, service.main.security
    is_same = (own.user, own.group) == (usual.user, usual.group)
    is_kept = is_same and own.capabilities == usual.capabilities
    return can_run(step) and not (is_kept or needs_root(step, service))


class Commands:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._main = main = service.main
        self._is_personal = service.is_personal
        self._steps = [each for each in service.containers if can_run(each)]
        # One file has the secrets of the whole unit.
        texts = [
            text
            for step in self._steps
            for text in (*step.command, *step.args, *self._own_env(step).values())
        ]
        whole = main.model_copy(update={"args": (*main.args, *texts)})
        self._carriers = secret_references.carriers(whole)
        self.secrets = secret_references.secret_variables(whole)
        # Environment= expands nothing. A command line does, and `env` turns that into variables.
        self._composed = {
            name: text
            for name, text in main.env.items()
            if name not in self.secrets and secret_references.secrets_in([text])
        }

    def variables(self, secrets_file: str) -> list[str]:
        lines = [
            f"Environment={literal((f'{name}=', *text))}"
            for name, text in self._main.env.items()
            if name not in self.secrets and name not in self._composed
        ]
        return lines + [f"EnvironmentFile={bare_path(secrets_file)}"] * bool(self.secrets)

    def start(self) -> str:
        return f"ExecStart={self._line(self._main)}"

    def steps(self) -> list[str]:
        return [
            f"ExecStartPre={'+' * needs_root(step, self._service)}{self._line(step)}"
            for step in self._steps
        ]

    def until_healthy(self, probe: Probe) -> list[str]:
        """Whatever comes `After=` a unit waits for this too."""
        program, *rest = probe.command or ("sh", "-c", probe.script or "")
        loop = f'until timeout {probe.timeout} "$@"; do sleep 1; done'
        check = self._main.model_copy(
            update={
                "command": tuple((word,) for word in ("/bin/sh", "-c", loop, "check")),
                "args": (
                    with_home(program) if self._is_personal else (program,),
                    *((word,) for word in rest),
                ),
            }
        )
        line = self._line(check)
        return [f"ExecStartPost={line}", f"TimeoutStartSec={probe.start_period or 300}"]

    def _own_env(self, step: Container) -> dict[str, Text]:
        return {name: text for name, text in step.env.items() if self._main.env.get(name) != text}

    def _line(self, container: Container) -> str:
        program, *rest = (*container.command, *container.args)
        variables = self._composed | self._own_env(container)
        before = [(f"{name}=", *text) for name, text in variables.items()]
        if container.working_dir != self._main.working_dir and container.working_dir:
            before.insert(0, (f"--chdir={container.working_dir}",))
        words = [argument(text, self._carriers) for text in rest]
        if before or not _is_plain(program):
            words[:0] = [
                "/usr/bin/env",
                *(argument(text, self._carriers) for text in (*before, program)),
            ]
        else:
            words.insert(0, literal(program))
        return " ".join(words)


def _is_plain(program: Text) -> bool:
    text = "".join(
        "/home" if isinstance(part, Home) else part if isinstance(part, str) else "\0"
        for part in program
    )
    return _PLAIN_PROGRAM.fullmatch(text) is not None
