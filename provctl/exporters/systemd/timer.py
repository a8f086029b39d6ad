"""A schedule as a timer's calendar."""

from provctl.plan.model import Schedule

_WEEKDAYS = ("Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat")


def calendar(schedule: Schedule) -> list[str]:
    """Cron runs on a day or a weekday, and a calendar only where both hold. So that takes two."""
    minutes, hours, days, months, weekdays = schedule.fields
    time = f"{_listed(hours)}:{_listed(minutes)}:00"
    lines = [f"*-{_listed(months)}-{_listed(days)} {time}"] if days or not weekdays else []
    if weekdays:
        names = ",".join(_WEEKDAYS[day] for day in weekdays)
        lines.append(f"{names} *-{_listed(months)}-* {time}")
    return [f"OnCalendar={line}" for line in lines]


def _listed(values: tuple[int, ...] | None) -> str:
    return "*" if values is None else ",".join(f"{value:02}" for value in values)
