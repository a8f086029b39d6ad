"""What follows for pods from the volumes that they have in common."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from provctl.exporters.kubernetes.volumes import single_node_claims
from provctl.plan.model import Service, Volume
from provctl.plan.stock import stock


def nodes(services: Sequence[Service]) -> dict[str, str]:
    """For each service whose pods must join others on one node, a name for that company.

    It has one name, and not one for each claim: the scheduler wants a pod that meets all terms.
    """
    return {
        service.name: company[0].workload_name
        for company in _companies(services, single_node_claims)
        for service in company
        if company[1:] or (service.scaling and single_node_claims(service))
    }


def file_groups(services: Sequence[Service]) -> dict[str, int | None]:
    """The group that a pod's volumes are given to. With two, each pod would lock the other out."""
    groups: dict[str, int | None] = {}
    for company in _companies(services, _claims):
        stated = [group for one in company if (group := one.main.security.group) is not None]
        # An image's own user is unknown here, but is made a member of any group that is named.
        usual = stock().profiles["stated"].user if _needs_a_group(company[0]) else None
        groups |= {one.name: stated[0] if stated else usual for one in company}
    return groups


def _claims(service: Service) -> list[Volume]:
    return [one for one in service.volumes if one.type == "persistent"]


def _needs_a_group(service: Service) -> bool:
    is_private = any(one.mode is not None and not one.mode & 0o004 for one in service.files)
    return is_private or bool(_claims(service))


def _companies(
    services: Sequence[Service], volumes_of: Callable[[Service], list[Volume]]
) -> list[list[Service]]:
    """The services that such volumes link, however indirectly. One that lends comes first."""
    by_name = {service.name: service for service in services}
    links: dict[str, list[str]] = defaultdict(list)
    borrowers = set()
    for service in services:
        for lender in [one.owner for one in volumes_of(service)]:
            if lender != service.name and lender in by_name:
                links[lender].append(service.name)
                links[service.name].append(lender)
                borrowers.add(service.name)
    companies = []
    for first in sorted(by_name, key=borrowers.__contains__):
        company = [by_name.pop(first)] if first in by_name else []
        for member in company:
            company += [by_name.pop(name) for name in links[member.name] if name in by_name]
        companies += [company] if company else []
    return companies
