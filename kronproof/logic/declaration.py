"""The type of a variable, such as `integer[1..K]` or `function(vector(n))`, and binding by type."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kronproof.logic.errors import ClaimError
from kronproof.logic.operators import Binding
from kronproof.logic.printing import type_text
from kronproof.logic.randomness import OUTCOME, is_random_name
from kronproof.logic.sorts import (
    FUNCTION,
    INTEGER,
    MATRIX,
    MATRIX_NAME,
    SET_NAME,
    FunctionSort,
    Kind,
)
from kronproof.logic.substitution import applied, fresh, substitute
from kronproof.logic.term import Term, apply, family, symbol


@dataclass(frozen=True)
class Declaration:
    """A symbol, with what its sort leaves out.

    Attributes:
        ranges: The lowest and the highest value of each index of a family.
        shape: The rows and columns of each value, if that is a matrix.
        indices: The names that the shape and the later upper limits use for the indices.
        parameters: Stand-ins for the arguments of an unknown function.
    """

    symbol: Term
    ranges: tuple[tuple[Term, Term], ...] = ()
    shape: tuple[Term, ...] = ()
    indices: tuple[Term, ...] = ()
    parameters: tuple[Declaration, ...] = ()

    @property
    def name(self) -> str:
        return self.symbol.name

    @property
    def is_random(self) -> bool:
        """Whether its one parameter is the outcome."""
        return is_random_name(self.symbol)

    @property
    def _is_set(self) -> bool:
        return isinstance(self.symbol.sort, FunctionSort) and self.symbol.sort.is_set

    @cached_property
    def parts(self) -> tuple[Term, ...]:
        """Terms whose free names are those that the type uses."""
        own = tuple(self.for_all(size >= 1) for size in self.shape) or sum(self.ranges, ())
        return (*own, *(part for parameter in self.parameters for part in parameter.parts))

    @property
    def hypotheses(self) -> Iterator[Term]:
        """What the type implies: a matrix has at least one row and one column."""
        for size in dict.fromkeys(self.shape):
            if size.op != "number":
                yield self.for_all(size >= 1) if size.free & set(self.indices) else size >= 1
        for parameter in self.parameters:
            yield from parameter.hypotheses

    @property
    def term(self) -> Term:
        """What the name stands for in text: the symbol, or its value at its own parameters."""
        if not (self.shape or self.parameters):
            return self.symbol
        arguments = (*self.indices, *(parameter.term for parameter in self.parameters))
        return apply("matrix" if self.shape else "at", self.symbol, *self.shape, *arguments)

    def at(self, indices: Sequence[Term]) -> Term:
        """The member at these indices: a number, a matrix, or a function as a `Lambda`."""
        if len(indices) != len(self.ranges):
            raise ClaimError(f"{self.name} takes {len(self.ranges)} indices, not {len(indices)}")
        if not (self.shape or self.parameters):
            return apply("at", self.symbol, *indices) if indices else self.symbol
        parameters = () if self.is_random else self.parameters
        return applied(lambda_of((*self.indices, *parameters), self.term), indices)

    def randomized(self) -> Declaration:
        """A random variable of this type."""
        if self.parameters:
            raise ClaimError(f"{self.name} cannot be a random function")
        indices = list(self.indices)
        while len(indices) < len(self.ranges):
            indices.append(fresh("k", INTEGER, self.symbol, *self.parts, *indices))
        kinds = (*(INTEGER for _ in indices), Kind.OUTCOME)
        name = symbol(
            self.name, FunctionSort(kinds, self.symbol.result, len(indices), self._is_set)
        )
        return replace(
            self, symbol=name, indices=tuple(indices), parameters=(Declaration(OUTCOME),)
        )

    def at_one_outcome(self) -> Declaration:
        """The type of a random variable's values."""
        kind, count = self.symbol.result, len(self.ranges)
        sort = FunctionSort((INTEGER,) * count, kind, count, self._is_set)
        name = symbol(self.name, sort if count or self.shape else kind)
        return Declaration(name, self.ranges, self.shape, self.indices if self.shape else ())

    def ranges_at(self, indices: Sequence[Term]) -> list[tuple[Term, Term]]:
        """The ranges in which these indices must lie."""
        values = dict(zip(self.indices, indices, strict=False))
        return [(substitute(low, values), substitute(high, values)) for low, high in self.ranges]

    def for_all(self, condition: Term) -> Term:
        """The condition for each member of a family that names its indices."""
        for index, limits in reversed(list(zip(self.indices, self.ranges, strict=True))):
            condition = apply("All", condition, index, *limits)
        return condition

    @property
    def template(self) -> tuple[Term, ...]:
        """All but the symbol as one term, which a binder carries. A number needs none."""
        if self.symbol.kind is not FUNCTION:
            return ()
        details = apply("list", *(apply("list", *part) for part in (self.shape, *self.ranges)))
        indices = self.indices or [fresh("k", INTEGER, details)] * len(self.ranges)
        return (lambda_of((*indices, *self.parameters), details),)

    @property
    def type(self) -> str:
        """The type as a claim file writes it."""
        if self.is_random:
            return f"random {self.at_one_outcome().type}"
        return type_text(self.symbol, *self.template)

    @classmethod
    def bound_by(cls, binder: Term) -> Declaration:
        """The declaration of a binder's variable."""
        if binder.operator.binding is not Binding.TYPE or len(binder.args) == 2:
            return cls(binder.args[1])
        _, name, template = binder.args
        parameters = []
        while template.op == "Lambda":
            parameters.append(cls.bound_by(template))
            template = template.args[0]
        shape, *ends = (part.args for part in template.args)
        ranges = tuple((lower, upper) for lower, upper in ends)
        indices = tuple(index.symbol for index in parameters[: len(ranges)])
        arguments = tuple(parameters[len(ranges) :])
        return cls(name, ranges, shape, indices if shape or arguments else (), arguments)

    @classmethod
    def of_matrix(
        cls, name: str, shape: Sequence[Term], limits: Sequence[Sequence[Term]] = ()
    ) -> Declaration:
        """A matrix, or a family of them with `(index, lower, upper)` for each index."""
        if any(part.sort != INTEGER for part in (*shape, *(x for xs in limits for x in xs))):
            raise ClaimError(f"the sizes and ranges of {name} must be integers")
        if any(size.op == "number" and size.value < 1 for size in shape):
            raise ClaimError(f"{name} needs at least one row and one column")
        indices = tuple(index for index, _, _ in limits)
        for position, (_, lower, upper) in enumerate(limits):
            if (upper.free | set(indices[:position])) & set(indices[position:]):
                raise ClaimError(f"each index of {name} needs a name of its own")
            if lower.free & set(indices):
                raise ClaimError(f"no index of {name} may start at a value that depends on another")
        ranges = tuple((lower, upper) for _, lower, upper in limits)
        return cls(family(name, MATRIX, len(indices)), ranges, tuple(shape), indices)

    @classmethod
    def of_function(
        cls,
        name: str,
        arguments: Sequence[Declaration],
        result: Declaration,
        ranges: Sequence[tuple[Term, Term]] = (),
    ) -> Declaration:
        """An unknown function, or a family of them. Only the types of the others count."""
        if not arguments or any(d.ranges or d.parameters for d in (*arguments, result)):
            raise ClaimError(f"{name} must take numbers or matrices, and give one")
        taken = [*(part for d in (*arguments, result) for part in d.parts), *sum(ranges, ())]
        taken.append(symbol(name, INTEGER))
        indices: list[Term] = []
        parameters = []
        for _ in ranges:
            indices.append(fresh("k", INTEGER, *taken, *indices))
        for argument in arguments:
            taken.append(fresh("x", argument.symbol.sort, *taken))
            parameters.append(cls(taken[-1], shape=argument.shape))
        kinds = tuple(map(parameter_kind, (*indices, *(d.symbol for d in parameters))))
        function = symbol(name, FunctionSort(kinds, result.symbol.result, len(indices)))
        return cls(function, tuple(ranges), result.shape, tuple(indices), tuple(parameters))


def parameter_kind(variable: Term) -> Kind:
    """The kind of argument that a bound variable stands for."""
    return MATRIX if variable.sort in (MATRIX_NAME, SET_NAME) else variable.kind


def _bind(op: str, variables: Iterable[Term | Declaration], body: Term) -> Term:
    for variable in reversed(list(variables)):
        declared = variable if isinstance(variable, Declaration) else Declaration(variable)
        body = apply(op, body, declared.symbol, *declared.template)
    return body


def lambda_of(variables: Iterable[Term | Declaration], body: Term) -> Term:
    """The function that takes the variables to the body. Any but a number needs its declaration."""
    return _bind("Lambda", variables, body)


def for_all(variables: Iterable[Term | Declaration], condition: Term) -> Term:
    """The condition for all values of the variables. Any but a number needs its declaration."""
    return _bind("ForAll", variables, condition)


def exists(variables: Iterable[Term | Declaration], condition: Term) -> Term:
    """The condition for some values of the variables. Any but a number needs its declaration."""
    return _bind("Exists", variables, condition)
