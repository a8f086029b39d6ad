"""Words that the targets' notes share."""

from collections.abc import Callable, Iterable, Sequence

from provctl.plan.addresses import is_own_machine
from provctl.plan.model import OptionalSecret, Plan, Service

_MOST_NAMES = 8


def about(names: Iterable[str], note: str) -> list[str]:
    """One note for all the services that it concerns, if there are any."""
    found = list(dict.fromkeys(names))
    more = f" and {len(found) - _MOST_NAMES} more" * (len(found) > _MOST_NAMES)
    return [f"{note}: {', '.join(found[:_MOST_NAMES])}{more}"] if found else []


def on_optional_secrets(
    services: Sequence[Service], step: Callable[[Service, OptionalSecret], str]
) -> list[str]:
    """`step` says how a target is given the secret."""
    return [
        f"before {one.name} first starts, {step(one, wanted)}: without that {wanted.reason}"
        for one in services
        if (wanted := one.main.optional_secret)
    ]


def on_calls_to_itself(plan: Plan) -> list[str]:
    """With a sidecar, that may well be meant."""
    near = {one.name for one in plan.destinations if one.name and is_own_machine(one.host)}
    callers = [
        service.name
        for service in plan.services
        if any(one.callee in near and one.origin != service.origin for one in service.connections)
        if not any(one.role == "sidecar" for one in service.containers)
    ]
    return about(callers, "a remote endpoint on localhost is the container itself, in")


def on_unused_fields(services: Sequence[Service], target: str, block: str) -> list[str]:
    fields = dict.fromkeys(field for service in services for field in service.unused)
    return [
        note
        for field in fields
        for note in about(
            (service.name for service in services if field in service.unused),
            f"{target} leaves out `{block}.{field}`, with all that it sets",
        )
    ]
