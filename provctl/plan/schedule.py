"""A schedule as Kubernetes reads it, so that other targets can say the same."""

from functools import partial

from provctl.core.data import FieldPath
from provctl.lang.shipped_facts import call_shipped
from provctl.plan.model import Schedule
from provctl.plan.plan_faults import PlanFaults

_ask = partial(call_shipped, "contracts/schedules.ncl")
_STAND_IN = "@daily"
_LONGEST_MONTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def read_schedule(text: str, path: FieldPath, faults: PlanFaults) -> Schedule:
    for fault in _ask("faults", text):
        faults.add("service.schedule", fault["message"], path, fault["help"])
        text = _STAND_IN
    fields = [None if one is None else (*sorted(set(one)),) for one in _ask("fields", text)]
    days, months, weekdays = fields[2:]
    longest = max((_LONGEST_MONTHS[month - 1] for month in months or ()), default=31)
    if () in fields or (days and not weekdays and days[0] > longest):
        faults.add("service.schedule", "this time never comes", path, "choose one that does")
    return Schedule(origin=path, text=text, fields=(*fields,))
