"""Reads the keywords that hold no schema of their own: types, values, bounds and formats."""

from collections.abc import Iterator
from fractions import Fraction

from provctl.core.spelling import did_you_mean
from provctl.formats.named_strings import FORMATS
from provctl.schema.importing import constraints
from provctl.schema.importing.constraints import Constraint, Kinds, Number
from provctl.schema.importing.regex import PatternError, to_backtracking, to_nickel
from provctl.schema.importing.schema_node import SchemaNode
from provctl.schema.importing.string_formats import format_pattern

# The tools that generate CRDs give every quantity this pattern.
_DECIMAL = r"(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))"
_KNOWN_PATTERNS = {
    f"^{_DECIMAL}(([KMGTPE]i)|[numkMGTPE]|([eE]{_DECIMAL}))?$": (
        'a quantity such as `500m`, `512Mi` or `"0.5"`'
    )
}
_TYPES = {
    "null": constraints.NULL,
    "boolean": constraints.BOOLEAN,
    "integer": constraints.INTEGER,
    "number": constraints.NUMBER,
    "string": constraints.STRING,
    "array": constraints.ARRAY,
    "object": constraints.OBJECT,
}
_LENGTHS = {
    "Length": constraints.StringLength,
    "Items": constraints.ItemCount,
    "Properties": constraints.FieldCount,
}


def kinds(schema: SchemaNode) -> Kinds:
    if schema.flag("x-kubernetes-int-or-string") or schema.setting("format") == "int-or-string":
        return constraints.INTEGER | constraints.STRING
    declared = schema.keyword("type")
    if declared is None:
        return constraints.EVERY_KIND
    names = declared.items() if isinstance(declared.data, list) else [declared]
    return frozenset().union(*[_kinds_named(name) for name in names])


def _kinds_named(name: SchemaNode) -> Kinds:
    if isinstance(name.data, str) and name.data in _TYPES:
        return _TYPES[name.data]
    hint = 'quote it: "null"' if name.data is None else did_you_mean(str(name.data), _TYPES)
    raise name.malformed("one of " + ", ".join(f"`{known}`" for known in _TYPES), hint)


def values(schema: SchemaNode) -> Iterator[Constraint]:
    if listed := schema.keyword("enum"):
        yield constraints.AllowedValues([item.data for item in listed.items()])
    if constant := schema.keyword("const"):
        yield constraints.AllowedValues([constant.data])


def numbers(schema: SchemaNode) -> Iterator[Constraint]:
    for word, inclusive, exclusive in (("minimum", "min", "above"), ("maximum", "max", "below")):
        strict = schema.keyword("exclusive" + word.capitalize())
        # In draft 4 and OpenAPI 3.0, the exclusive keyword is a flag on the plain one.
        if bound := schema.keyword(word):
            is_strict = strict is not None and strict.data is True
            yield constraints.Bounds({exclusive if is_strict else inclusive: _number(bound)})
        if strict and not isinstance(strict.data, bool):
            yield constraints.Bounds({exclusive: _number(strict)})
    if step := schema.keyword("multipleOf"):
        if _number(step) <= 0:
            raise step.malformed("a number above 0")
        yield constraints.MultipleOf(_number(step))


def _number(node: SchemaNode) -> Number:
    if isinstance(node.data, bool) or not isinstance(node.data, int | Fraction):
        raise node.malformed("a number")
    return node.data


def lengths(schema: SchemaNode) -> Iterator[Constraint]:
    for suffix, rule in _LENGTHS.items():
        least, most = schema.count("min" + suffix), schema.count("max" + suffix)
        if least or most is not None:
            yield rule(least or 0, most)


def pattern(schema: SchemaNode) -> Iterator[Constraint]:
    if written := schema.keyword("pattern"):
        yield matching(written.text(), written, "pattern")


def formatted(schema: SchemaNode) -> Iterator[Constraint]:
    format = schema.setting("format")
    if format == "password":
        yield constraints.Secret()
    if schema.dialect.kubernetes and isinstance(format, str) and (known := format_pattern(format)):
        yield known
    if schema.for_checking and isinstance(format, str) and format in FORMATS:
        yield constraints.Format(format)


def matching(written: str, place: SchemaNode, keyword: str) -> constraints.Pattern:
    try:
        try:
            regex = to_nickel(written, go=place.dialect.kubernetes)
            return constraints.Pattern(regex, _KNOWN_PATTERNS.get(written, ""))
        except PatternError:
            if not place.for_checking:
                raise
        return constraints.Pattern(to_backtracking(written), f"a string that matches `{written}`")
    except PatternError as error:
        message = f"`{keyword}` cannot be imported: the pattern {error}"
        raise place.fault("import.unsupported-pattern", message) from None


def uniqueness(schema: SchemaNode) -> Iterator[Constraint]:
    list_type = schema.setting("x-kubernetes-list-type")
    if schema.flag("uniqueItems") or list_type == "set":
        yield constraints.Unique()
    if list_type == "map" and (keys := schema.keyword("x-kubernetes-list-map-keys")):
        yield constraints.Unique(keys.texts())
