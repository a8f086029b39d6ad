"""The config as rules are given it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from provctl.check.checker import with_faulty
from provctl.core.data import part_of, with_values
from provctl.workspace.services import each_service

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree
    from provctl.workspace.platform import Platform

_SHARED = {"k8s_config": ("image", "resources"), "local_config": ("image",)}


def for_built_in_rules(tree: Tree, platform: Platform) -> Tree:
    """Without the platform, its settings read as faulty, which silences the rules on them."""
    if part_of(tree, "platform") is not False:
        return tree
    unread = platform.no_platform.unread
    return with_faulty(tree, [path for path in unread if len(path) == 1 or part_of(tree, path[0])])


def for_policies(tree: Tree) -> Any:
    """A block also has the shared settings that it leaves alone, so a policy on it misses none."""
    shared: dict[FieldPath, Any] = {
        (*path, block, name): service[name]
        for path, service in each_service(tree)
        for block, names in _SHARED.items()
        for name in names
        if name in service and isinstance(service.get(block), dict) and name not in service[block]
    }
    return with_values(tree, shared)
