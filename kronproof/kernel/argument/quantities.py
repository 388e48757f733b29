"""Opaque quantities: unknown functions of the variables that they depend on.

A claim writes a quantity as a plain name. The name abbreviates an `Application`: the function at
every variable as it stands, or for an instance at some other arguments.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kronproof.kernel.argument.signs import Signs, constants_with
from kronproof.logic import (
    INTEGER,
    ClaimError,
    Declaration,
    Term,
    applied,
    arguments_of,
    fresh,
    lambda_of,
    substitute,
    subterms,
    symbols,
    variable,
    with_standard_indices,
)

Moves = Mapping[str, Term]  # a new value for each of some variables, by name


def places(count: int) -> list[Term]:
    """Stand-ins for a family's indices. Like all that the kernel binds, they start with `_`."""
    return [variable(f"_{position}", INTEGER) for position in range(count)]


def moved(term: Term, moves: Moves) -> Term:
    return substitute(term, {x: moves[x.name] for x in term.free if x.name in moves})


def with_named_places(terms: Sequence[Term], count: int) -> tuple[list[Term], list[Term]]:
    """Indices with names that occur nowhere in the terms, and the terms at those indices."""
    names: dict[str, Term] = {}
    for place in places(count):
        taken = (*subterms(*terms, under_binders=True), *names.values())
        names[place.name] = fresh("k", INTEGER, *taken)
    return [*names.values()], [moved(term, names) for term in terms]


def _member(value: Term) -> tuple[int, Term]:
    """How many indices a value takes, and its member at their places."""
    count, body = 0, value
    while body.op == "Lambda" and body.args[1].sort == INTEGER:
        count, body = count + 1, body.args[0]
    return count, applied(value, places(count))


def over_places(value: Term) -> Term:
    """One spelling of a family's value, whatever names its author gave to the indices."""
    count, member = _member(value)
    return lambda_of(places(count), member)


def as_text(name: str, value: Term) -> tuple[str, str]:
    """A variable and its value as text: for a family, as in `a[k]` and `m[k]*p[k]`."""
    count, member = _member(value)
    indices, (member,) = with_named_places([member], count)
    return f"{name}{indices or ''}", str(member)


def is_itself(name: str, value: Term) -> bool:
    """Whether the value is just that variable: its name, or its members in their order."""
    bound = []
    while value.op == "Lambda":
        bound.append(value.args[1])
        value = value.args[0]
    taken_at = [x if x.name else head_of(x) for x in arguments_of(value)]
    are_distinct = len({head_of(value), *bound}) == len(bound) + 1  # else one hides another
    return head_of(value).name == name and taken_at == bound and are_distinct


def head_of(term: Term) -> Term:
    """The name of a matrix, or of the family that a member is of. Any other term is itself."""
    return term.args[0] if term.op in ("at", "matrix") else term


class Application(NamedTuple):
    """An unknown function, and those of its arguments that are not simply their own variables.

    The index of a family is one more argument, under the name of its place.
    """

    function: Quantity
    arguments: Moves

    def depends_on(self, name: str) -> bool:
        if any(x.name == name for value in self.arguments.values() for x in value.free):
            return True
        is_own = name in self.arguments or name.startswith("_")
        return not is_own and name not in self.function.free_of

    def after(self, moves: Moves) -> Application:
        """The same function, once the variables have these values."""
        outer = {x: moves[x] for x in moves if x not in self.arguments and self.depends_on(x)}
        return self._with(outer | {x: moved(value, moves) for x, value in self.arguments.items()})

    def of_member(self, indices: Sequence[Term]) -> Application:
        """That of a family, at these indices."""
        values = {place.name: x for place, x in zip(places(len(indices)), indices, strict=True)}
        own = values if self.function.declaration.ranges else {}
        return self._with({x: moved(value, values) for x, value in self.arguments.items()} | own)

    def _with(self, arguments: Moves) -> Application:
        kept = {x: value for x, value in arguments.items() if not is_itself(x, value)}
        return Application(self.function, {x: with_standard_indices(kept[x]) for x in sorted(kept)})


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Quantity:
    """The signature of something known only through what is said of it, such as a minimax risk.

    Attributes:
        id: Its name, after that of its paper if that is another.
        free_of: The variables that it does not depend on.
        original: The quantity of which it is an instance, if it is one.
        at: The arguments of that instance. A family of instances has `places` in them.
        variables: The types of the names that its own type and its arguments mention.
        inner: The opaque quantities in its arguments.
    """

    id: str
    declaration: Declaration
    signs: Signs = ()
    free_of: frozenset[str] = frozenset()
    original: Quantity | None = None
    at: Moves = field(default_factory=dict)
    variables: tuple[Declaration, ...] = ()
    inner: tuple[Quantity, ...] = ()
    application: Application = field(init=False)

    def __post_init__(self) -> None:
        if not constants_with(self.signs):
            raise ClaimError(f"no value of {self.name} is {' and '.join(self.signs)}")
        object.__setattr__(self, "application", self._unfolded())
        sizes = {x.name for x in symbols(*self.declaration.shape)}
        for name in sorted(self.free_of):
            if name in sizes - {index.name for index in self.declaration.indices}:
                raise ClaimError(f"{name} is a size of {self.name}: take it out of its free_of")
            if self.depends_on(name):
                problem = (
                    f"{self.name} is {self.function.name} at arguments that change with {name}"
                )
                raise ClaimError(f"{problem}: take {name} out of its free_of")

    def _unfolded(self) -> Application:
        if self.original is None:
            return Application(self, {})
        own, other = self.declaration, self.original.declaration
        if other.ranges and len(own.ranges) != len(other.ranges):
            raise ClaimError(f"{self.name} and {other.name} must have the same indices")
        if bool(own.shape) != bool(other.shape):
            raise ClaimError(f"only one of {self.name} and {other.name} is a matrix")
        # No condition says that all values of a function or a random variable are integers.
        if own.parameters and not own.symbol.result.includes(other.symbol.result):
            raise ClaimError(f"{self.name} has integer values, and {other.name} need not have")
        self.original.require_inner_unmoved(self.at)
        return self.original.application.after(self.at)

    @property
    def name(self) -> str:
        return self.declaration.name

    @property
    def function(self) -> Quantity:
        """The quantity of which this is an instance in the end, or else itself."""
        return self.application.function

    @property
    def lineage(self) -> Iterator[Quantity]:
        """Itself, the quantity of which it is an instance, and so on."""
        quantity: Quantity | None = self
        while quantity:
            yield quantity
            quantity = quantity.original

    def value_from(self, value: Term) -> Term:
        """Its own value, if its function has this one."""
        value = moved(value, self.application.arguments)
        is_spread = not self.function.declaration.ranges
        return lambda_of(places(len(self.declaration.ranges)), value) if is_spread else value

    def named_arguments(self) -> tuple[list[Term], Moves]:
        """The indices of a family of instances and its arguments at them, for a reader."""
        indices, values = with_named_places([*self.at.values()], len(self.declaration.ranges))
        return indices, dict(zip(self.at, values, strict=True))

    def depends_on(self, name: str) -> bool:
        return self.application.depends_on(name) or self._inner_that_needs(name) is not None

    def require_inner_unmoved(self, moves: Moves) -> None:
        """A quantity among the arguments has no name at other values, so it must keep its own."""
        for name in moves:
            if inner := self._inner_that_needs(name):
                problem = f"{self.name} is taken at {inner.name}, which may depend on {name}"
                raise ClaimError(f"{problem}: put {name} in the free_of of {inner.name}")

    def _inner_that_needs(self, name: str) -> Quantity | None:
        inner = (quantity for each in self.lineage for quantity in each.inner)
        return next((quantity for quantity in inner if quantity.depends_on(name)), None)

    def __repr__(self) -> str:
        return f"<opaque {self.id}>"


def occurrences(term: Term, quantities: Mapping[str, Quantity]) -> list[tuple[Term, Quantity]]:
    """Each quantity in the term, as a number, a matrix or a member of a family."""
    return [
        (part, quantities[head_of(part).name])
        for part in subterms(term, under_binders=True)
        if part.op != "function" and head_of(part) in term.free and head_of(part).name in quantities
    ]
