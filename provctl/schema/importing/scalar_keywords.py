"""Reads the keywords that hold no schema of their own: types, values, bounds and formats."""

from collections.abc import Iterator
from fractions import Fraction

from provctl.core.spelling import did_you_mean
from provctl.schema.importing import constraints
from provctl.schema.importing.constraints import Constraint, Kinds, Number
from provctl.schema.importing.references import SchemaNode
from provctl.schema.importing.regex import PatternError, to_nickel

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

_DATE = "[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
_TIME = r"([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]+)?([Zz]|[+-][0-9]{2}:[0-9]{2})"
_BASE64 = "([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=|[A-Za-z0-9+/]{4})"
_UUID = "[0-9a-fA-F]{8}(-?[0-9a-fA-F]{4}){3}-?[0-9a-fA-F]{12}"
_OCTET = "0*(25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])"
# To JSON Schema a format is an annotation, but an API server checks it.
_KUBERNETES_FORMATS: dict[str, Constraint] = {
    "byte": constraints.Pattern(f"^{_BASE64}$", "base64 text"),
    "date": constraints.Pattern(f"^{_DATE}$", "a date such as 2030-01-31"),
    "date-time": constraints.Pattern(
        f"^{_DATE}[Tt]{_TIME}$", "a time such as 2030-01-31T12:00:00Z"
    ),
    "ipv4": constraints.Pattern(rf"^({_OCTET}\.){{3}}{_OCTET}$", "an IPv4 address"),
    "uuid": constraints.Pattern(f"^{_UUID}$", "a UUID"),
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
        yield constraints.Pattern(regex(written.text(), written, "pattern"))


def formatted(schema: SchemaNode) -> Iterator[Constraint]:
    format = schema.setting("format")
    if format == "password":
        yield constraints.Secret()
    if schema.dialect.kubernetes and isinstance(format, str) and format in _KUBERNETES_FORMATS:
        yield _KUBERNETES_FORMATS[format]


def regex(written: str, place: SchemaNode, keyword: str) -> str:
    try:
        return to_nickel(written, go=place.dialect.kubernetes)
    except PatternError as error:
        message = f"`{keyword}` cannot be imported: the pattern {error}"
        raise place.fault("import.unsupported-pattern", message) from None


def uniqueness(schema: SchemaNode) -> Iterator[Constraint]:
    list_type = schema.setting("x-kubernetes-list-type")
    if schema.flag("uniqueItems") or list_type == "set":
        yield constraints.Unique()
    if list_type == "map" and (keys := schema.keyword("x-kubernetes-list-map-keys")):
        yield constraints.Unique(keys.texts())
