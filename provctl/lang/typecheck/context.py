"""The state that the checking of one module shares, and the types that can be read off a term."""

from collections.abc import Callable

from provctl.lang.syntax import nodes
from provctl.lang.typecheck import errors, stdlib
from provctl.lang.typecheck.annotations import Annotations, declared, wildcards_in
from provctl.lang.typecheck.identity import Identities, LetValue
from provctl.lang.typecheck.timed_bindings import Scope
from provctl.lang.typecheck.types import BOOL, DYN, NUMBER, STRING, CollectionType, Type, lower
from provctl.lang.typecheck.unify import ClashError, Unifier

Imported = Callable[[nodes.Import], nodes.Expr | None]
Mark = tuple[int, int, int]

# Before any definition: where the contracts of other files are looked up.
_OUTSIDE = 0


class Context:
    """What the names in scope are, and what is known of their types."""

    def __init__(self, imported: Imported) -> None:
        identities = Identities()
        self.unifier = Unifier(identities)
        self.annotations = Annotations()
        self._definitions = identities.definitions
        self._types: Scope[Type] = Scope()
        self._imported = imported

    def mark(self) -> Mark:
        return self._types.mark(), self._definitions.mark(), self.unifier.level

    def restore(self, mark: Mark) -> None:
        """Leave the scopes and the `forall`s entered since `mark`."""
        types, definitions, self.unifier.level = mark
        self._types.restore(types)
        self._definitions.restore(definitions)

    def bind(self, names: dict[str, Type]) -> None:
        for name, type_ in names.items():
            self._types.bind(name, type_)

    def define(self, values: dict[str, nodes.Expr]) -> None:
        """Note the values of a `let`, which do not see each other, for comparing contracts."""
        moment = self._definitions.now
        for name, value in values.items():
            self._definitions.bind(name, LetValue(_without_binding_annotation(value), moment))

    def type_of(self, name: str) -> Type | None:
        """None for a field or recursive binding that is about to come into scope."""
        type_ = self._types.get(name)
        if type_ is None and name == "std":
            return self.annotations.convert(stdlib.signature(), _OUTSIDE)
        return type_

    def convert(self, written: nodes.Type) -> Type:
        return self.annotations.convert(written, self._definitions.now)

    def unify(self, place: nodes.Node, expected: Type, found: Type) -> None:
        try:
            self.unifier.unify(expected, found)
        except ClashError as clash:
            self.unifier.forget()
            raise errors.mismatch(place, expected, found, clash) from None

    def subsume(self, place: nodes.Node, expected: Type, found: Type) -> None:
        try:
            self.unifier.subsume(expected, found)
        except ClashError as clash:
            self.unifier.forget()
            raise errors.mismatch(place, expected, found, clash) from None

    def typed_binding(
        self, value: nodes.Expr | None, annotation: nodes.Annotation | None
    ) -> Type | None:
        """The type of a name in typed code, if it is plain before its value is checked."""
        if written := _written(value, annotation):
            type_ = self.convert(written)
            lower(type_, self.unifier.level)
            return type_
        return self._evident(value)

    def untyped_binding(
        self, value: nodes.Expr | None, annotation: nodes.Annotation | None
    ) -> Type:
        """The apparent type of a name in untyped code, where nothing is inferred."""
        if written := _written(value, annotation):
            return DYN if wildcards_in(written) else self.convert(written)
        if isinstance(value, nodes.Import):
            return self.type_of_import(value)
        return self._evident(value) or _approximate(value)

    def type_of_import(self, term: nodes.Import) -> Type:
        """The apparent type of another file's value."""
        tree = self._imported(term)
        if written := _written(tree, None):
            return DYN if wildcards_in(written) else self.annotations.convert(written, _OUTSIDE)
        return literal_type(tree) or _approximate(tree)

    def _evident(self, value: nodes.Expr | None) -> Type | None:
        if isinstance(value, nodes.Variable):
            return self.type_of(value.name)
        return literal_type(value)


def literal_type(term: nodes.Node | None) -> Type | None:
    """The type of a boolean, number or string, as a term or as a pattern."""
    if isinstance(term, nodes.Interpolation):
        return STRING
    if not isinstance(term, nodes.Constant | nodes.ConstantPattern) or term.value is None:
        return None
    if isinstance(term.value, bool):
        return BOOL
    return STRING if isinstance(term.value, str) else NUMBER


def _written(value: nodes.Expr | None, annotation: nodes.Annotation | None) -> nodes.Type | None:
    written = declared(annotation)
    while written is None and isinstance(value, nodes.Annotated):
        written, value = declared(value.annotation), value.value
    return written


def _without_binding_annotation(value: nodes.Expr) -> nodes.Expr:
    """The `C` of `let name | T = C`. Only a binding's annotation comes before its value."""
    if not isinstance(value, nodes.Annotated):
        return value
    written = declared(value.annotation)
    return value if written and written.start > value.value.start else value.value


def _approximate(value: nodes.Expr | None) -> Type:
    return CollectionType("array", DYN) if isinstance(value, nodes.Array) else DYN
