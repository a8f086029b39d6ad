"""The imports and helpers that a module of pydantic models may need, by name."""

IMPORTS = {
    "typing": ("TYPE_CHECKING", "Annotated", "Any", "Literal", "TypeAlias", "TypeVar"),
    "pydantic": (
        "AfterValidator",
        "BaseModel",
        "BeforeValidator",
        "ConfigDict",
        "Field",
        "RootModel",
        "TypeAdapter",
        "ValidationError",
    ),
    "typing_extensions": ("TypeAliasType",),
}

# A helper may use only those before it.
HELPERS = {
    "_STRICT": """\
_STRICT = ConfigDict(
    strict=True,
    frozen=True,
    allow_inf_nan=False,
    hide_input_in_errors=True,
    protected_namespaces=(),
)""",
    "_Closed": """\
class _Closed(BaseModel):
    model_config = _STRICT | ConfigDict(extra="forbid")""",
    "_Open": """\
class _Open(BaseModel):
    model_config = _STRICT | ConfigDict(extra="allow")""",
    "Omissible": '''\
def _refuse_null(value: object) -> object:
    if value is None:
        raise ValueError("the field may be left out, but may not be null")
    return value


_T = TypeVar("_T")
Omissible: TypeAlias = Annotated[_T | None, BeforeValidator(_refuse_null)]
"""A field that is None when it is left out."""''',
    "Whole": '''\
def _as_int(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


Whole: TypeAlias = Annotated[int, BeforeValidator(_as_int)]
"""A whole number, which data may also write as `1.0`."""''',
    "_one_of": """\
def _one_of(*allowed: object) -> AfterValidator:
    def check(value: object) -> object:
        if value not in allowed:
            raise ValueError(f"expected one of {list(allowed)}")
        return value

    return AfterValidator(check)""",
    "_also": """\
def _also(other: Any) -> BeforeValidator:
    adapter = TypeAdapter[object](other)

    def check(value: object) -> object:
        if not isinstance(value, BaseModel):
            adapter.validate_python(value, strict=True)
        return value

    return BeforeValidator(check)""",
    "_unless": """\
def _unless(earlier: Any) -> BeforeValidator:
    adapter = TypeAdapter[object](earlier)

    def check(value: object) -> object:
        try:
            adapter.validate_python(value)
        except ValidationError:
            return value
        raise ValueError("an earlier alternative applies to this value")

    return BeforeValidator(check)""",
}
