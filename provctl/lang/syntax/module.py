"""A parsed file with its names resolved, taken from the cache when its text was seen before."""

from __future__ import annotations

import os

from provctl.core import shipped
from provctl.core.source import Source
from provctl.lang.syntax import cache
from provctl.lang.syntax.nodes import Module

# Pickling recurses on the C stack, so a deeper tree is parsed each time.
_CACHED_DEPTH = 1_500


def parse_module(source: Source, *, use_cache: bool = True) -> Module:
    """Raises ProvctlError for faults in syntax and for unbound names."""
    is_ours = source.shipped and source.name.startswith(shipped.IMPORT_PREFIX)
    file = None if is_ours else os.path.abspath(source.name)
    cached = cache.load(source.text, file) if use_cache else None
    if isinstance(cached, Module):
        return cached
    from provctl.lang.syntax.parser import parse
    from provctl.lang.syntax.scope import resolve

    module = resolve(parse(source), source)
    if use_cache and module.depth <= _CACHED_DEPTH:
        cache.store(source.text, module, file)
    return module
