"""The PodDisruptionBudgets in `resources`. No pod that has two can be evicted."""

from collections.abc import Iterable

from provctl.core.data import Fields, part_of, records_at, text_at, value_at
from provctl.exporters.kubernetes.metadata import identity
from provctl.exporters.kubernetes.usage import pod_path


class Budgets:
    def __init__(self, given: Iterable[Fields]) -> None:
        self._selectors: dict[str, list[Fields]] = {}
        for each in given:
            selector = value_at(each, ("spec", "selector"))
            if each.get("kind") == "PodDisruptionBudget" and isinstance(selector, dict):
                self._selectors.setdefault(identity(each).namespace, []).append(selector)

    def guard(self, workload: Fields) -> bool:
        labels = value_at(workload, (*pod_path(workload)[:-1], "metadata", "labels"))
        selectors = self._selectors.get(identity(workload).namespace, ())
        return isinstance(labels, dict) and any(_selects(one, labels) for one in selectors)


def _selects(selector: Fields, labels: Fields) -> bool:
    wanted = selector.get("matchLabels") or {}
    has_labels = isinstance(wanted, dict) and wanted.items() <= labels.items()
    expressions = records_at(selector, "matchExpressions")
    return has_labels and all(_meets(one, labels) for one in expressions)


def _meets(expression: Fields, labels: Fields) -> bool:
    value, values = labels.get(text_at(expression, "key")), part_of(expression, "values")
    is_listed = isinstance(values, list) and value in values
    answers = {"In": is_listed, "NotIn": not is_listed, "Exists": value is not None}
    return answers.get(text_at(expression, "operator"), value is None)
