"""A base for syntax nodes and shapes, which is cheaper than `dataclasses` and checks nothing.

Generating the methods of forty classes would take longer than a whole validation.
"""

from typing import Any, ClassVar, Self, dataclass_transform


@dataclass_transform(eq_default=False)
class Struct:
    """Takes its annotated fields by position or by name. Class attributes are the defaults."""

    _fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls._fields = (*cls._fields, *cls.__annotations__)

    def __init__(self, *values: Any, **named: Any) -> None:
        self.__dict__.update(zip(self._fields, values, strict=False), **named)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return type(self)(**self.__dict__ | changes)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._fields)
        return f"{type(self).__name__}({fields})"
