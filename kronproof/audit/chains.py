"""Calculations: `chain(a).le(b).eq(c)` reads as the page does, one link a line."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, Protocol, runtime_checkable

from kronproof.logic import INTEGER, ClaimError, Term, apply, conjunction
from kronproof.syntax.scope import Scope, Source

Range = tuple[Any, Source, Source]  # an index, and its first and last value


@runtime_checkable
class Composite(Protocol):
    """A statement that is put together after its parts are read, such as a chain."""

    @property
    def parts(self) -> tuple[Source, ...]: ...

    def build(self, *terms: Any) -> Term:
        """The statement, from the term of each part."""


def assembled(statement: Source, scope: Scope) -> Source:
    """A composite statement as a term, and any other as it is."""
    if isinstance(statement, Composite):
        return statement.build(*map(scope.term, statement.parts))
    return statement


class Relation(NamedTuple):
    """Two sides and a sign, kept apart so that SymPy cannot evaluate the comparison."""

    left: Source
    op: str
    right: Source

    @property
    def parts(self) -> tuple[Source, ...]:
        return self.left, self.right

    def build(self, *terms: Term) -> Term:
        return apply(self.op, *terms)


class Throughout(NamedTuple):
    """A statement at every index of a range."""

    statement: Source
    range: Range

    @property
    def parts(self) -> tuple[Source, ...]:
        inside = self.statement.parts if isinstance(self.statement, Composite) else [self.statement]
        return *inside, *self.range

    def build(self, *terms: Term) -> Term:
        *inside, index, lower, upper = terms
        if (index.op, index.sort) != ("variable", INTEGER):
            raise ClaimError(f"the index {index} must be an integer variable")
        body = self.statement.build(*inside) if isinstance(self.statement, Composite) else inside[0]
        return apply("All", body, index, lower, upper)


def limits_of(range: Range) -> list[Source]:
    """The hypotheses that the index is in its range."""
    index, lower, upper = range
    if any(isinstance(part, str) for part in range):
        return [f"{lower} <= {index} <= {upper}"]
    return [index >= lower, index <= upper]


class Link(NamedTuple):
    """One line of a chain, with the options of the step that it becomes."""

    name: str
    relation: Relation
    options: dict[str, Any]


@dataclass(frozen=True)
class Chain:
    """A calculation. Each method adds a link from the last expression to a new one.

    A link is named by its second argument, or else by its position. It takes the keyword options
    of `Paper.claim`, such as `uses=`, `note=` and `expect=`.
    """

    last: Source
    links: tuple[Link, ...] = ()

    def le(self, right: Source, name: str = "", **options: Any) -> Chain:
        return self._then("<=", right, name, options)

    def lt(self, right: Source, name: str = "", **options: Any) -> Chain:
        return self._then("<", right, name, options)

    def eq(self, right: Source, name: str = "", **options: Any) -> Chain:
        return self._then("==", right, name, options)

    def ge(self, right: Source, name: str = "", **options: Any) -> Chain:
        return self._then(">=", right, name, options)

    def gt(self, right: Source, name: str = "", **options: Any) -> Chain:
        return self._then(">", right, name, options)

    def _then(self, op: str, right: Source, name: str, options: dict[str, Any]) -> Chain:
        link = Link(name or str(len(self.links) + 1), Relation(self.last, op, right), options)
        return replace(self, last=right, links=(*self.links, link))

    @property
    def parts(self) -> tuple[Source, ...]:
        return self.ends.left, *(link.relation.right for link in self.links)

    def build(self, *terms: Term) -> Term:
        """All the links as one condition."""
        links = zip(self.links, pairwise(terms), strict=True)
        return conjunction(link.relation.build(*sides) for link, sides in links)

    @property
    def ends(self) -> Relation:
        """What the links say of the first expression and the last."""
        if not self.links:
            raise ClaimError("a chain needs a link, such as .le(...)")
        op = _combined(link.relation.op for link in self.links)
        return Relation(self.links[0].relation.left, op, self.last)


def chain(first: Source) -> Chain:
    """Start a calculation. `Paper.claim` makes a step of each link, and one of the whole."""
    return Chain(first)


def _combined(ops: Iterable[str]) -> str:
    inequalities = set(ops) - {"=="}
    if len({op[0] for op in inequalities}) > 1:
        raise ClaimError("the chain goes both up and down, so it says nothing of its ends")
    return min(inequalities, key=len, default="==")
