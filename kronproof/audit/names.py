"""The names that a paper's steps share, and statements that are read against them."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, runtime_checkable

from kronproof.audit.chains import Composite, assembled
from kronproof.logic import Claim, ClaimError, Term, apply, equation, number, symbols
from kronproof.logic.claim import let_symbol, let_term
from kronproof.syntax.names import canonical_name
from kronproof.syntax.scope import Scope, Source

Arguments = Mapping[Any, Source] | Callable[..., Mapping[Any, Source]]


@dataclass(frozen=True, eq=False)
class Opaque:
    """The author's words on something known only through what is said of it.

    It is a function of every variable that is not in `free_of`. An instance of another quantity
    is that quantity with the arguments `at`; for a family, `at` is a function of the indices.
    """

    name: str
    meaning: str
    free_of: frozenset[str]
    instance_of: Opaque | None
    at: Arguments


@dataclass(frozen=True, eq=False)
class Statement:
    """A claim without premises, and where its variables came from.

    Attributes:
        origins: The SymPy symbol, which carries the assumptions, or the declaration of each.
        quantities: The opaque ones.
        growth: For an order of growth, claims of which one must show that its variables can grow.
    """

    claim: Claim
    origins: Mapping[str, Any]
    quantities: Mapping[str, Opaque]
    growth: tuple[Claim, ...] | None = None


class Members(NamedTuple):
    """A family that is given by one member, such as "m[k]*p[k]" with the index k."""

    indices: tuple[str, ...]
    member: Source


def with_members(values: Mapping[Any, Any]) -> dict[Any, Any]:
    """The values by variable, where a key such as "a[k]" gives the members of the family a."""
    found = {}
    for key, value in values.items():
        if isinstance(key, str) and key.endswith("]"):
            key, _, indices = key.removesuffix("]").partition("[")
            value = Members(tuple(index.strip() for index in indices.split(",")), value)
        found[key] = value
    return found


@runtime_checkable
class Asymptotic(Protocol):
    """A statement that says something only if its hypotheses let some variables grow."""

    def growth(
        self, claim: Claim, scope: Scope, quantities: Mapping[str, Opaque]
    ) -> tuple[Claim, ...] | None:
        """Claims, any of which shows that they do. None if that is plain."""


@dataclass
class Names:
    """A paper's symbols, types, definitions and opaque quantities.

    Attributes:
        met: The origin of each variable that a statement has mentioned.
        in_lets: The SymPy symbols that the definitions mention.
    """

    symbols: dict[str, Any] = field(default_factory=dict)
    types: dict[str, str] = field(default_factory=dict)
    lets: dict[Any, Source] = field(default_factory=dict)
    quantities: dict[str, Opaque] = field(default_factory=dict)
    met: dict[str, Any] = field(default_factory=dict)
    in_lets: dict[str, Any] = field(default_factory=dict)

    def require_new(self, name: str) -> None:
        if name in (*self.symbols, *self.types, *map(name_of, self.lets)):
            raise ClaimError(f"the paper already has a name {name}")

    def require_unmet(self, name: str, call: str) -> None:
        """A statement that took the name for a variable would claim something of all its values."""
        self.require_new(name)
        if name in self.met:
            problem = f"an earlier step takes {name} for a variable"
            raise ClaimError(f"{problem}: call {call} before that step, or choose another name")

    def scope(self, own: Mapping[str, Any] = {}) -> Scope:
        """For what is written outside a statement, which may name the variables of any."""
        return self._scope(self.in_lets | self.met | dict(own), {})

    def define(self, name: str, definition: Source) -> Any:
        """Add a `let`, and return the SymPy symbol that stands for it."""
        from kronproof.syntax.to_sympy import to_sympy

        own = sympy_symbols([definition])
        scope = self._scope(own, {})
        term = scope.term(definition)
        if term.is_matrix:  # its sizes are the author's own symbols, with their assumptions
            met = (self.in_lets | own | self.symbols).values()
            plain = to_sympy(
                let_term(let_symbol(name, term), term), scope.claim(equation(term, term)).variables
            )
            originals = {name_of(x): x for x in [*met, *self.lets]}
            symbol = plain.xreplace(
                {x: originals.get(name, x) for name, x in sympy_symbols(plain.args).items()}
            )
        else:
            symbol = to_sympy(let_symbol(name, term))
        self.lets[symbol] = definition
        self.in_lets |= own
        return symbol

    def _scope(self, own: Mapping[str, Any], vars: Mapping[str, str]) -> Scope:
        known = [*own.values(), *self.symbols.values()]
        return Scope(lets=self.lets, vars=self.types | dict(vars), known=known, declare=False)

    def state(
        self, show: Source, given: Iterable[Source] = (), vars: Mapping[str, str] = {}
    ) -> Statement:
        """Read a conclusion and its hypotheses. A ready `Claim` is taken as it is."""
        if isinstance(show, Statement):
            return show
        if isinstance(show, Claim):
            if given or vars or show.premises or show.opaque:
                raise ClaimError("a ready Claim takes no given, vars, premises or opaque names")
            opaque = tuple(d.name for d in show.variables if d.name in self.quantities)
            claim = replace(show, opaque=opaque) if opaque else show
            return self._statement(claim, {d.name: d for d in show.variables})
        own = sympy_symbols(sources_of(show, given))
        scope = self._scope(own, vars)
        claim = scope.claim(assembled(show, scope), given=given, opaque=self.quantities)
        met, types = self.in_lets | own | self.symbols, {*self.types, *vars}
        origins = {d.name: d if d.name in types else met.get(d.name, d) for d in claim.variables}
        growth = (
            show.growth(claim, scope, self.quantities) if isinstance(show, Asymptotic) else None
        )
        return self._statement(claim, origins, growth)

    def _statement(
        self, claim: Claim, origins: dict[str, Any], growth: tuple[Claim, ...] | None = None
    ) -> Statement:
        self.met.update({name: origins[name] for name in origins if name not in self.met})
        return Statement(claim, origins, {x: self.quantities[x] for x in claim.opaque}, growth)


def name_of(symbol: Any) -> str:
    """The name of a symbol that is given as text or as a SymPy object."""
    name = symbol if isinstance(symbol, str) else getattr(symbol, "name", None)
    if not isinstance(name, str):
        raise ClaimError(f"expected a variable, and found {symbol}")
    return canonical_name(name)


def sympy_symbols(sources: Iterable[Source]) -> dict[str, Any]:
    """The symbols, families and matrices in those of the sources that are SymPy's."""
    sympy = sys.modules.get("sympy")
    expressions = [source for source in sources if sympy and isinstance(source, sympy.Basic)]
    if not (sympy and expressions):
        return {}
    from kronproof.syntax.symbolic import MatrixName

    kinds = (sympy.Symbol, sympy.IndexedBase, sympy.MatrixSymbol, MatrixName)
    atoms = set().union(*(expression.atoms(*kinds) for expression in expressions))
    # A family holds a plain symbol of its own name, so it goes in last.
    ordered = sorted(atoms, key=lambda atom: not isinstance(atom, sympy.Symbol))
    return {canonical_name(atom.name): atom for atom in ordered}


def sources_of(show: Source, given: Iterable[Source]) -> list[Source]:
    """The hypotheses and the parts of the conclusion, as the author wrote them."""
    return [*given, *(show.parts if isinstance(show, Composite) else [show])]


def read_value(value: Any) -> Term:
    """A witness's value: a number as text or SymPy, or nested lists of numbers."""
    if type(value) is int:  # a case can hold thousands
        return number(value)
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return apply("list", *map(read_value, value))
    return Scope(declare=False).term(value)


def without_premises(claim: Claim) -> Claim:
    """The claim without its premises, and without the names that only they mention."""
    if not claim.premises:
        return claim
    needed = set(symbols(*claim.given, claim.show))
    for name, term in reversed(claim.lets):
        needed |= term.free if name in needed else set()
    for declaration in reversed(claim.variables):
        needed.update(symbols(*declaration.parts) if declaration.symbol in needed else ())
    variables = tuple(d for d in claim.variables if d.symbol in needed)
    lets = tuple((name, term) for name, term in claim.lets if name in needed)
    return replace(claim, variables=variables, lets=lets, premises=())


def statement_of(claim: Claim) -> str:
    """The claim in one line, which owns up to its premises."""
    return str(without_premises(claim)) + " (assuming the steps that it uses)" * bool(
        claim.premises
    )
