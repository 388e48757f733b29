"""Looking through terms, and the one substitution."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count

from kronproof.logic.errors import ClaimError
from kronproof.logic.sorts import FUNCTION, Sort, admits
from kronproof.logic.term import Term, apply, shape, symbol

# Where the arguments start in an application of a function: after its name, and any shape.
_FIRST_ARGUMENT = {"at": 1, "matrix": 3}
_NO_SYMBOLS: frozenset[Term] = frozenset()


def subterms(*terms: Term, under_binders: bool = False) -> list[Term]:
    """Each distinct subterm once, arguments before what holds them, in a fixed order."""
    seen: dict[Term, None] = {}
    _collect(terms, under_binders, seen)
    return list(seen)


# Here and in `substitute`, a closure that called itself would leave a cycle for the collector.
def _collect(terms: Sequence[Term], under_binders: bool, seen: dict[Term, None]) -> None:
    for term in terms:
        if term not in seen:
            if args := term.args[2:] if term.operator.binding and not under_binders else term.args:
                _collect(args, under_binders, seen)
            seen[term] = None


def symbols(*terms: Term) -> list[Term]:
    """The free variables and functions, by name."""
    return list(_by_name(_NO_SYMBOLS.union(*[term.free for term in terms])))


@lru_cache(maxsize=4096)
def _by_name(free: frozenset[Term]) -> tuple[Term, ...]:
    return tuple(sorted(free, key=lambda symbol: (symbol.name, symbol.result, symbol.kind)))


def conjuncts(conditions: Iterable[Term]) -> Iterator[Term]:
    """The conditions, with each `and` taken apart."""
    for condition in conditions:
        if condition.op == "and":
            yield from condition.args
        elif condition.op != "true":
            yield condition


def arguments_of(term: Term) -> tuple[Term, ...]:
    """The indices and arguments at which a term takes a function, a family or a matrix's name."""
    return term.args[_FIRST_ARGUMENT.get(term.op, len(term.args)) :]


def fresh(stem: str, sort: Sort, *avoid: Term) -> Term:
    """A symbol named after `stem` whose name is not free in any of the terms."""
    taken = {other.name for other in _NO_SYMBOLS.union(*[term.free for term in avoid])}
    names = (f"{stem}{suffix or ''}" for suffix in count())
    return symbol(next(name for name in names if name not in taken), sort)


def substitute(term: Term, values: Mapping[Term, Term], *, shapes_agree: bool = False) -> Term:
    """Replace subterms, symbols most often, all at once. Bound variables capture nothing.

    A function or a family takes a name or a `Lambda`, and the name of a matrix takes a matrix.
    A matrix is `resized` to the shape that was written, unless the caller answers for that.
    """
    for old, new in values.items():
        _require_same_kind(old, new)
    return _Substitution(values, shapes_agree).of(term)


class _Substitution:
    __slots__ = ("done", "only_symbols", "replaced", "shapes_agree", "values")

    def __init__(self, values: Mapping[Term, Term], shapes_agree: bool) -> None:
        self.values, self.shapes_agree = values, shapes_agree
        self.done, self.replaced = dict(values), frozenset(values)
        self.only_symbols = all(old.name for old in values)

    def of(self, node: Term) -> Term:
        if node in self.done:
            return self.done[node]
        if not node.args or (self.only_symbols and node.free.isdisjoint(self.replaced)):
            return node
        if node.operator.binding:
            body, bound = _substitute_in_body(node, self.values, self.shapes_agree)
            value = apply(node.op, body, bound, *map(self.of, node.args[2:]))
        else:
            args = [*map(self.of, node.args)]
            is_plain = node.op not in _FIRST_ARGUMENT or args[0].name
            value = apply(node.op, *args) if is_plain else self._applied(node.op, args)
        self.done[node] = value
        return value

    def _applied(self, op: str, args: list[Term]) -> Term:
        value = applied(args[0], args[_FIRST_ARGUMENT[op] :])
        if op == "matrix" and not self.shapes_agree and [*shape(value)] != args[1:3]:
            return apply("resized", value, *args[1:3])
        return value


def applied(function: Term, arguments: Sequence[Term]) -> Term:
    """The body of a `Lambda` at these arguments."""
    for argument in arguments:
        if function.op != "Lambda" or not admits(function.args[1].sort, argument):
            raise ClaimError(f"{function} cannot take {argument}")
        function = body_at(function, argument)
    return function


@lru_cache(maxsize=4096)
def body_at(binder: Term, value: Term) -> Term:
    """A binder's body, with the value for its variable."""
    return substitute(binder.args[0], {binder.args[1]: value})


def renamed_apart(binder: Term, *avoid: Term, stem: str = "") -> Term:
    """The same binder, with a variable whose name is free neither in it nor in the terms."""
    bound = binder.args[1]
    return _renamed(binder, fresh(stem or bound.name, bound.sort, binder, *avoid))


@lru_cache(maxsize=4096)
def _renamed(binder: Term, new: Term) -> Term:
    return apply(binder.op, body_at(binder, new), new, *binder.args[2:])


@lru_cache(maxsize=4096)
def with_standard_indices(term: Term) -> Term:
    """One spelling for terms that differ only in the names of their bound variables."""
    if term.binds:
        term = renamed_apart(term, stem="k" if term.is_ranged else "x")
    return apply(term.op, *map(with_standard_indices, term.args)) if term.args else term


def _require_same_kind(old: Term, new: Term) -> None:
    """An operator can mean something else on another kind, as + does on matrices."""
    if old.kind is FUNCTION:
        fits = admits(old.sort, new)
    else:
        fits = old.kind is new.kind or (old.is_number and new.is_number)
    if not fits:
        raise ClaimError(f"{new} cannot stand for {old}: it has another type")


def _substitute_in_body(
    binder: Term, values: Mapping[Term, Term], shapes_agree: bool
) -> tuple[Term, Term]:
    body, bound = binder.args[:2]
    inner = {old: new for old, new in values.items() if old.free <= body.free - {bound}}
    # Compared by name, so that the printed term reads the same as the term.
    if any(other.name == bound.name for new in inner.values() for other in new.free):
        inner[bound] = fresh(bound.name, bound.sort, body, *inner.values())
    return substitute(body, inner, shapes_agree=shapes_agree), inner.get(bound, bound)
