"""The names at which the services of a Compose file find each other."""

from collections import ChainMap, Counter

from provctl.adopt.compose.node import Node


class HostNames:
    """`keys` has each service's key in the workspace, by its name in the file."""

    def __init__(self, services: dict[str, Node], keys: dict[str, str]) -> None:
        # By a service's name. Each says whether it is an alias, which is there to be called.
        self.others = {name: _other_names(node) for name, node in services.items()}
        self._links: dict[str, dict[str, str]] = {name: {} for name in services}
        for caller, node in services.items():
            for link in node["links"].items():
                callee, _, alias = link.text().partition(":")
                if alias and callee in services:
                    self.others[callee][alias] = True
                    self._links[caller][alias] = keys[callee]
        pairs = [(one, keys[name]) for name, names in self.others.items() for one in names]
        counts = Counter(name for name, _ in pairs)
        self.owners = dict(pairs) | keys
        # A name with a dot may be the one in a certificate or a virtual host.
        self._certain = {one: key for one, key in pairs if counts[one] == 1 and "." not in one}
        self._certain |= keys

    def seen_by(self, caller: str) -> ChainMap[str, str]:
        """The names that surely mean one service, each with its key."""
        return ChainMap(self._links[caller], self._certain)


def _other_names(service: Node) -> dict[str, bool]:
    node = service["networks"]
    networks = () if node.is_list else node.fields().values()
    names = {service[key].text(): False for key in ("container_name", "hostname")}
    return names | {one.text(): True for each in networks for one in each["aliases"].items()}
