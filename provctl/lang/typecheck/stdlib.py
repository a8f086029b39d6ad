"""The type of `std`, which std.types spells out."""

import functools
import os

from provctl.core.source import Source
from provctl.lang.syntax import cache, nodes


@functools.cache
def signature() -> nodes.Type:
    with open(os.path.join(os.path.dirname(__file__), "std.types"), encoding="utf-8") as file:
        text = file.read()
    tree = cache.load(text)
    if tree is None:
        from provctl.lang.syntax.parser import parse

        tree = parse(Source("std.types", text, shipped=True))
        cache.store(text, tree)
    assert isinstance(tree, nodes.TypeValue)
    return tree.type
