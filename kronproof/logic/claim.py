"""A claim: for all values that meet the hypotheses, the conclusion is defined and true."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from kronproof.logic.declaration import Declaration, lambda_of
from kronproof.logic.errors import ClaimError
from kronproof.logic.operators import QUANTIFIERS
from kronproof.logic.printing import leading_number, to_text
from kronproof.logic.randomness import OUTCOME, as_written, existence, is_random, is_random_name
from kronproof.logic.shorthands import is_set
from kronproof.logic.sorts import BOOLEAN, MATRIX, SET_NAME, FunctionSort, Kind, admits
from kronproof.logic.substitution import substitute, subterms, symbols
from kronproof.logic.term import Term, apply, family, require_small, shape, variable

Point = Mapping[str, Term]  # a closed term for each variable, and a list for each family


@dataclass(frozen=True, kw_only=True, eq=False)
class Claim:
    """A statement to check.

    Attributes:
        variables: What the claim holds for; a family comes after the variables in its ranges.
        given: The hypotheses, each guarded by those before it.
        show: The conclusion.
        lets: Names for terms, each of which may use those before it.
        premises: Instances of other steps, taken as true here.
        opaque: The variables that stand for a quantity of which only the premises are known.
            Values that break such a claim show a gap, and do not refute it.
    """

    variables: tuple[Declaration, ...]
    given: tuple[Term, ...] = ()
    show: Term
    lets: tuple[tuple[Term, Term], ...] = ()
    premises: tuple[Term, ...] = ()
    opaque: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        known: dict[str, Term] = {}
        definitions = [(d.symbol, d.parts) for d in self.variables]
        for symbol, parts in (*definitions, *((name, (term,)) for name, term in self.lets)):
            _require_declared(parts, known)
            if symbol.name in known:
                raise ClaimError(f"{symbol.name} is declared twice")
            known[symbol.name] = symbol
        for name, term in self.lets:
            if not admits(name.sort, term):
                raise ClaimError(f"{name} is declared {name.result}, and {term} is not")
        _require_declared(self.conditions, known)
        for condition in self.conditions:
            if condition.sort != BOOLEAN:
                raise ClaimError(f'"{condition}" is not a condition: it needs a sign such as <=')
        written_out = self._written_out(self.conditions)
        require_small(*written_out)
        terms = (*self.conditions, *(term for _, term in self.lets))
        used = subterms(*terms, under_binders=True)
        _require_unshadowed(used, known)
        self._check_lets([part for part in used if part.binds])
        declared = {d.symbol: d for d in self.variables}
        for term in dict.fromkeys((*written_out, *terms)):
            _check_types_once(term, *(declared[x] for x in symbols(term) if x in declared))

    def __eq__(self, other: object) -> bool:
        """The order of the variables and of the lets means nothing, and JSON does not keep it."""
        return isinstance(other, Claim) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)

    @property
    def _content(self) -> tuple[object, ...]:
        names = map(frozenset, (self.variables, self.lets, self.opaque))
        return (*names, self.given, self.premises, self.show)

    def _check_lets(self, binders: Sequence[Term]) -> None:
        """A let has one value, so it must not seem to change with a variable bound around it."""
        mentions: dict[Term, set[str]] = {}
        for name, term in self.lets:
            mentions[name] = {x.name for x in term.free}.union(
                *(mentions.get(x, ()) for x in term.free)
            )
        for binder in binders if self.lets else ():
            body, index = binder.args[:2]
            for name in symbols(body):
                if index.name in mentions.get(name, ()) and name is not index:
                    problem = (
                        f"{name} is defined by {index}, which {binder.operator.spelling} binds"
                    )
                    raise ClaimError(f"{problem}: write {name} out there, or rename one {index}")

    @property
    def names(self) -> set[str]:
        """The names of its variables, free or bound."""
        parts = subterms(*self.conditions, *(term for _, term in self.lets), under_binders=True)
        return {d.name for d in self.variables} | {x.args[1].name for x in parts if x.binds}

    def text(self, term: Term) -> str:
        """The term as text that has the same meaning among the claim's names."""
        declared = [d.name for d in self.variables] + [name.name for name, _ in self.lets]
        return to_text(as_written(term), declared)

    @property
    def conditions(self) -> tuple[Term, ...]:
        return (*self.given, *self.premises, self.show)

    @property
    def scope(self) -> list[Declaration | Term]:
        """The names that the claim's terms may use."""
        return [*self.variables, *(let_term(*let) for let in self.lets)]

    def _written_out(self, terms: Iterable[Term]) -> tuple[Term, ...]:
        values: dict[Term, Term] = {}

        def written_out(term: Term) -> Term:
            named = tuple((x, values[x]) for x in term.free if x in values)
            return _with_values(term, named) if named else term

        for name, term in self.lets:
            values[name] = written_out(term)
            require_small(values[name])
        return tuple(map(written_out, terms))

    def without_lets(self) -> "Claim":
        """The same claim with each `let` written out."""
        return self._without_lets if self.lets else self

    @cached_property
    def _without_lets(self) -> "Claim":
        given, premises = self._written_out(self.given), self._written_out(self.premises)
        (show,) = self._written_out([self.show])
        return replace(self, given=given, show=show, premises=premises, lets=())

    def with_existence(self) -> "Claim":
        """The claim with, before each condition, the hypotheses that its means exist."""
        *given, show = written_out = self._written_out((*self.given, self.show))
        if not any(term.contains("across", "Integral") for term in written_out):
            return self
        if any(term.contains("Table", "Draw") for term in written_out):
            raise ClaimError("Table and Draw are values in a witness: write X ~ law in a claim")
        hypotheses: list[Term] = []
        for position, condition in enumerate((*given, show)):
            implied = existence(condition, given)
            hypotheses += [x for x in implied if x not in (*hypotheses, *given[:position])]
            hypotheses += self.given[position : position + 1]
        return self if tuple(hypotheses) == self.given else replace(self, given=tuple(hypotheses))

    def __str__(self) -> str:
        names: dict[str, list[str]] = {}
        for declaration in self.variables:
            names.setdefault(declaration.type, []).append(declaration.name)
        types = " and ".join(f"{type} {', '.join(group)}" for type, group in names.items())
        parts = [
            types and f"for {types}",
            self.lets and "where " + ", ".join(f"{x} = {self.text(term)}" for x, term in self.lets),
            self.given and "given " + ", ".join(map(self.text, self.given)),
        ]
        preamble = ", ".join(str(part) for part in parts if part)
        return f"{preamble}: {self.text(self.show)}" if preamble else str(as_written(self.show))

    def to_json(self) -> dict[str, Any]:
        """The claim as text, under the keys of a claim file."""
        optional = {
            "let": {name.name: self.text(term) for name, term in self.lets},
            "premises": [self.text(premise) for premise in self.premises],
            "opaque": list(self.opaque),
        }
        return {
            "vars": {declaration.name: declaration.type for declaration in self.variables},
            "given": [self.text(hypothesis) for hypothesis in self.given],
            "show": self.text(self.show),
        } | {key: value for key, value in optional.items() if value}


@lru_cache(maxsize=4096)
def _with_values(term: Term, values: tuple[tuple[Term, Term], ...]) -> Term:
    """Step after step of a paper writes out the same definitions."""
    return substitute(term, dict(values))


def let_value(term: Term) -> Term:
    """What a let holds: a random term as a function of the outcome."""
    return lambda_of([OUTCOME], term) if is_random(term) else term


def let_symbol(name: str, value: Term) -> Term:
    """The symbol that names a value."""
    if is_set(value):
        return variable(name, SET_NAME)
    if value.op == "Lambda" and value.args[1] is OUTCOME:
        return variable(name, value.sort)
    return family(name, MATRIX, 0) if value.is_matrix else variable(name, value.sort)


def let_term(symbol: Term, value: Term) -> Term:
    """What the name of a value stands for in text."""
    if is_random_name(symbol):
        sizes = shape(value.args[0]) if symbol.result is MATRIX else ()
        return apply("matrix" if sizes else "at", symbol, *sizes, OUTCOME)
    return apply("matrix", symbol, *shape(value)) if value.is_matrix else symbol


def with_implied(
    variables: Iterable[Declaration], given: Sequence[Term], others: Iterable[Term] = ()
) -> tuple[Term, ...]:
    """The hypotheses, after those that the types imply and that are not among them.

    The types are those of the variables, and of what the hypotheses and the other terms bind.
    """
    implied = [term for declaration in variables for term in declaration.hypotheses]
    implied += [term for part in (*given, *others) for term in _implied_within(part)]
    return (*(term for term in dict.fromkeys(implied) if term not in given), *given)


def _implied_within(term: Term) -> list[Term]:
    """What the types of its bound variables imply of its free ones."""
    if not term.contains(*QUANTIFIERS, "subject_to"):
        return []
    require_small(term)
    is_quantified = term.op in QUANTIFIERS or term.operator.has_condition
    found = [*Declaration.bound_by(term).hypotheses] if is_quantified else []
    for position, arg in enumerate(term.args):
        is_body = term.binds and position == 0
        found += [x for x in _implied_within(arg) if not (is_body and term.args[1] in x.free)]
    return found


@lru_cache(maxsize=8192)
def _check_types_once(term: Term, *declarations: Declaration) -> None:
    """Step after step of a paper has the same hypotheses and premises."""
    _check_types(term, {d.symbol: d for d in declarations})


def _check_types(term: Term, declared: Mapping[Term, Declaration]) -> None:
    """Each matrix has the shape of its declaration, and no binder seems to change a type."""
    if term.op == "matrix" and (declaration := declared.get(term.args[0])):
        indices = dict(zip(declaration.indices, term.args[3:], strict=False))
        sizes = (substitute(size, indices) if indices else size for size in declaration.shape)
        if [*shape(term)] != [*sizes]:
            raise ClaimError(f"{term} does not have the shape that it was declared with")
    args = term.args
    if term.binds:
        body, bound, args = args[0], args[1], args[2:]
        for name in (name for name in symbols(body) if name is not bound):
            if name.name == bound.name:
                raise ClaimError(f"{name} has two types")
            if name in declared and bound.name in _sizes(declared[name], term):
                raise ClaimError(f"{bound} is a size of {name}: give the index another name")
        _check_types(body, {**declared, bound: Declaration.bound_by(term)})
    for arg in args:
        if arg.args:
            _check_types(arg, declared)


def _sizes(declaration: Declaration, binder: Term) -> set[str]:
    """The names in a type that the binder must not take. An index may share one with a range."""
    if not binder.is_ranged:
        return {symbol.name for symbol in symbols(*declaration.parts)}
    sizes = (size for d in (declaration, *declaration.parameters) for size in d.shape)
    return {symbol.name for symbol in symbols(*sizes) if symbol not in declaration.indices}


def _require_unshadowed(parts: Sequence[Term], known: Mapping[str, Term]) -> None:
    """A declared name wins, so the constant or function of that name could not be printed."""
    named = [*known.values(), *(part for part in parts if part.name)]
    names = {symbol.name for symbol in named}
    functions = {symbol.name for symbol in named if takes_arguments(symbol)}
    for operator in dict.fromkeys(part.operator for part in parts if _is_spelt_out(part)):
        name = operator.spelling
        # A name on matrices, such as `rank`, can be both: its brackets tell them apart.
        is_both = operator.may_be_a_variable and name == operator.name
        is_both = is_both or Kind.RANDOM in (operator.takes or ())
        if name in (functions if is_both else names):
            raise ClaimError(f"{name} is a variable here and also has its usual meaning: rename it")


def _is_spelt_out(term: Term) -> bool:
    if term.op == "times":
        return bool(leading_number(term.args))
    return bool(term.operator.notation.text) and term.op != "transpose"


def takes_arguments(symbol: Term) -> bool:
    """Whether it names an unknown function, or a family of them."""
    sort = symbol.sort
    if is_random_name(symbol):
        return False
    return isinstance(sort, FunctionSort) and len(sort.parameters) > sort.indices


def _require_declared(terms: Iterable[Term], known: Mapping[str, Term]) -> None:
    for symbol in symbols(*terms):
        if symbol.kind is Kind.OUTCOME:
            raise ClaimError("a size, a range or a hypothesis as a whole must not be random")
        if known.get(symbol.name) is not symbol:
            problem = "has two types" if symbol.name in known else "is not declared"
            raise ClaimError(f"{symbol.name} {problem}")
