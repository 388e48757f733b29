"""Immutable terms. Equal terms are one object, so comparing and hashing them costs nothing.

Building a term never changes where it is defined: `x/x` stays `x/x`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeAlias, cast
from weakref import WeakValueDictionary

from kronproof.logic.errors import ClaimError
from kronproof.logic.interruption import checkpoint
from kronproof.logic.operators import (
    CONNECTIVES,
    EVERYWHERE,
    OVERLOADS,
    Arguments,
    Binding,
    Notation,
    Operator,
    operator_named,
)
from kronproof.logic.printing import to_text
from kronproof.logic.sorts import (
    BOOLEAN,
    FUNCTION,
    INFINITY,
    INTEGER,
    MATRIX,
    REAL,
    FunctionSort,
    Kind,
    MatrixSort,
    Sort,
    kind_of,
)

# Of a claim, with every `let` written out.
MAX_SIZE = 20_000  # operators and operands
MAX_DEPTH = 100

Operand: TypeAlias = "Term | int | Fraction"


class _Fields:
    __slots__ = (
        *("__weakref__", "args", "depth", "free", "has_matrices", "kind", "name", "op"),
        *("operator", "operator_bits", "size", "sort", "value"),
    )

    operator: Operator
    op: str  # the operator's name
    args: tuple[Term, ...]
    sort: Sort
    kind: Kind
    name: str  # of a variable or a function
    value: Fraction  # of a number
    free: frozenset[Term]  # the variables and functions that are not bound
    size: int
    depth: int
    operator_bits: int  # of every operator in it
    has_matrices: bool


class Term(_Fields):
    """An operator applied to terms. Build one with `number`, `symbol`, `apply` or arithmetic.

    `==` asks whether two terms are the same; the equation is `apply("==", a, b)`.
    """

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("terms are immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        if self.op == "number":
            return number, (self.value,)
        return (symbol, (self.name, self.sort)) if self.name else (_rebuilt, (self.op, self.args))

    def __repr__(self) -> str:
        return _text(self)

    @property
    def is_number(self) -> bool:
        """Whether it stands for a real or an integer."""
        return self.kind is REAL or self.kind is INTEGER

    @property
    def is_matrix(self) -> bool:
        return self.kind is MATRIX

    @property
    def result(self) -> Kind:
        """The kind of its values: a function's result, and any other term's own kind."""
        return self.sort.result if isinstance(self.sort, FunctionSort) else self.kind

    @property
    def binds(self) -> bool:
        """Whether its arguments are a body, a variable that is bound there, and any others."""
        return self.operator.binding is not None

    @property
    def is_ranged(self) -> bool:
        """Whether its arguments are a body, an index, and the index's lower and upper limit."""
        return self.operator.binding is Binding.RANGE

    def contains(self, *ops: str) -> bool:
        """Whether any of the operators occurs in it."""
        return bool(self.operator_bits & _bits(ops))

    def __add__(self, other: Operand) -> Term:
        return apply("add", self, other)

    def __radd__(self, other: Operand) -> Term:
        return apply("add", other, self)

    def __sub__(self, other: Operand) -> Term:
        return apply("add", self, apply("neg", other))

    def __rsub__(self, other: Operand) -> Term:
        return apply("add", other, -self)

    def __mul__(self, other: Operand) -> Term:
        return apply("mul", self, other)

    def __rmul__(self, other: Operand) -> Term:
        return apply("mul", other, self)

    def __truediv__(self, other: Operand) -> Term:
        return apply("div", self, other)

    def __rtruediv__(self, other: Operand) -> Term:
        return apply("div", other, self)

    def __pow__(self, other: Operand) -> Term:
        return apply("pow", self, other)

    def __rpow__(self, other: Operand) -> Term:
        return apply("pow", other, self)

    def __neg__(self) -> Term:
        return apply("neg", self)

    def __lt__(self, other: Operand) -> Term:
        return apply("<", self, other)

    def __le__(self, other: Operand) -> Term:
        return apply("<=", self, other)

    def __gt__(self, other: Operand) -> Term:
        return apply(">", self, other)

    def __ge__(self, other: Operand) -> Term:
        return apply(">=", self, other)


_NO_VALUE = Fraction(0)
_NO_NAMES: frozenset[Term] = frozenset()
_TERMS: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()


@lru_cache(maxsize=20_000)
def _text(term: Term) -> str:
    """Normal forms sort terms by their text, again and again."""
    return to_text(term)


@cache
def _bits(ops: tuple[str, ...]) -> int:
    return sum(operator_named(op).bit for op in set(ops))


def _not_applied(args: Arguments) -> Sort:
    raise ClaimError("a number or a name takes no arguments")


_NUMBER, _VARIABLE, _FUNCTION = (
    Operator(name, None, _not_applied, domain=EVERYWHERE)
    for name in ("number", "variable", "function")
)


def _create(
    operator: Operator, args: Arguments, sort: Sort, name: str = "", value: Fraction = _NO_VALUE
) -> Term:
    fields = _Fields()
    fields.operator, fields.op, fields.args = operator, operator.name, args
    fields.sort, fields.kind, fields.name, fields.value = sort, kind_of(sort), name, value
    free, size, depth, bits = _NO_NAMES, 1, 0, operator.bit
    has_matrices = operator.fit is not None
    for arg in args:
        # A set is shared where it can be.
        free = arg.free if free <= arg.free else free if arg.free <= free else free | arg.free
        size, depth, bits = size + arg.size, max(depth, arg.depth), bits | arg.operator_bits
        has_matrices |= arg.has_matrices
    if operator.binding:
        free = (args[0].free - {args[1]}).union(*(arg.free for arg in args[2:]))
    term = cast(Term, fields)
    fields.free = frozenset([term]) if name else free
    fields.size, fields.depth, fields.operator_bits = size, depth + 1, bits
    fields.has_matrices = has_matrices
    fields.__class__ = Term  # from here on it cannot change
    return term


def intern(operator: Operator, args: Arguments) -> Term:
    """The one term with these parts, unchecked. Only an operator's `build` needs it."""
    if (term := _TERMS.get(key := (operator, args))) is None:
        sort = operator.gives if isinstance(operator.gives, Kind) else operator.gives(args)
        term = _TERMS.setdefault(key, _create(operator, args, sort))
    return term


def _rebuilt(op: str, args: Arguments) -> Term:
    return intern(operator_named(op), args)


@lru_cache(maxsize=50_000, typed=True)
def number(value: int | Fraction) -> Term:
    """An exact rational."""
    value = Fraction(value)
    term = _create(_NUMBER, (), INTEGER if value.denominator == 1 else REAL, value=value)
    return _TERMS.setdefault(value.as_integer_ratio(), term)


@lru_cache(maxsize=50_000)
def symbol(name: str, sort: Sort) -> Term:
    """A variable, or the name of a function, a family or a matrix."""
    if not name.isidentifier() or name in CONNECTIVES:
        raise ClaimError(f"{name!r} is not a name: use letters, digits and _, a letter first")
    if isinstance(sort, FunctionSort):
        # A function of functions could be applied to itself, which gives Russell's paradox.
        is_first_order = {*sort.parameters, sort.result} <= {REAL, INTEGER, MATRIX, Kind.OUTCOME}
        if not (is_first_order and (sort.parameters or sort.result is MATRIX)):
            raise ClaimError(f"{name} must take numbers or matrices, and give one")
        return _TERMS.setdefault((name, sort), _create(_FUNCTION, (), sort, name))
    if sort not in (REAL, INTEGER, Kind.OUTCOME):
        raise ClaimError(f'the type of {name} is "{sort}"; it must be "real" or "integer"')
    return _TERMS.setdefault((name, sort), _create(_VARIABLE, (), Kind(str(sort)), name))


def variable(name: str, sort: Sort = REAL) -> Term:
    """A real or an integer variable."""
    return symbol(name, sort)


def family(name: str, result: Kind = REAL, indices: int = 1) -> Term:
    """The name of numbers or matrices that have so many integer indices."""
    return symbol(name, FunctionSort((INTEGER,) * indices, Kind(result), indices))


@lru_cache(maxsize=50_000, typed=True)
def apply(op: str, *operands: Operand) -> Term:
    """The operator applied to its arguments, with nested sums flat and minus signs in front."""
    checkpoint()
    operator = operator_named(op)
    args = tuple(arg if isinstance(arg, Term) else number(arg) for arg in operands)
    if not operator.accepts(args):
        for overload in OVERLOADS.table.values():
            if (term := overload(operator, args)) is not None:
                return term
        raise operator.misuse(args)
    if operator.binding:
        _check_bound_variable(operator, args)
    if operator.build and (term := operator.build(args)) is not None:
        return term
    if operator.associative:
        args = tuple(part for arg in args for part in (arg.args if arg.op == op else (arg,)))
    return intern(operator, args)


def _check_bound_variable(operator: Operator, args: Arguments) -> None:
    if operator.binding is Binding.RANGE and args[1].op != "variable":
        raise ClaimError(f"the index of {operator.spelling} must be an integer variable")
    if operator.binding is not Binding.TYPE and args[1].op != "variable":
        raise ClaimError(f"{operator.spelling} binds a real or an integer variable")
    if operator.binding is Binding.TYPE and not (
        args[1:] and args[1].name and len(args) == (3 if args[1].kind is FUNCTION else 2)
    ):
        raise ClaimError(f"write {operator.spelling}(..., x), with a variable for x")


def shape(term: Term) -> MatrixSort:
    """The rows and columns of a matrix term, if its parts fit together."""
    if not isinstance(term.sort, MatrixSort):
        raise ClaimError(f"{term} is not a matrix")
    return term.sort


def has_matrices(term: Term) -> bool:
    return term.has_matrices


def require_small(*terms: Term) -> None:
    """Refuse terms that are together too long, or too deep, for one claim."""
    if sum(term.size for term in terms) > MAX_SIZE:
        raise ClaimError(f"the claim has more than {MAX_SIZE:,} symbols: split it into steps")
    if any(term.depth > MAX_DEPTH for term in terms):
        raise ClaimError(f"the claim is nested more than {MAX_DEPTH} deep: split it into steps")


def is_negated(term: Term) -> bool:
    """Whether the term is written with a minus sign in front."""
    return term.op == "neg" or (term.op == "number" and term.value < 0)


ZERO, ONE = number(0), number(1)
TRUE, FALSE = (
    intern(Operator(name, (), BOOLEAN, domain=EVERYWHERE, notation=Notation(text, latex)), ())
    for name, text, latex in [
        ("true", ("True",), r"\mathrm{true}"),
        ("false", ("False",), r"\mathrm{false}"),
    ]
)
OO, MINUS_OO = (
    intern(Operator(name, (), INFINITY, domain=EVERYWHERE, notation=Notation((name,), latex)), ())
    for name, latex in [("oo", r"\infty"), ("-oo", r"-\infty")]
)


def _joined(op: str, parts: Iterable[Term], unit: Term) -> Term:
    kept = [part for part in parts if part is not unit]
    return apply(op, *kept) if len(kept) > 1 else kept[0] if kept else unit


def total(parts: Iterable[Term]) -> Term:
    """The sum of any number of terms."""
    return _joined("add", parts, ZERO)


def product(parts: Iterable[Term]) -> Term:
    """The product of any number of terms."""
    return _joined("mul", parts, ONE)


def conjunction(parts: Iterable[Term]) -> Term:
    """All of the conditions, left to right."""
    return _joined("and", parts, TRUE)


def disjunction(parts: Iterable[Term]) -> Term:
    """Any of the conditions, left to right."""
    return _joined("or", parts, FALSE)


_OPPOSITE = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}


def negation(condition: Term) -> Term:
    """The opposite condition, with `not` pushed inwards."""
    match condition.op:
        case "true" | "false":
            return FALSE if condition is TRUE else TRUE
        case "not":
            return condition.args[0]
        case "and" | "or":
            join = disjunction if condition.op == "and" else conjunction
            return join(map(negation, condition.args))
        case "ForAll" | "Exists":
            body, *variable = condition.args
            return apply(
                "Exists" if condition.op == "ForAll" else "ForAll", negation(body), *variable
            )
        case op if op in _OPPOSITE:
            return apply(_OPPOSITE[op], *condition.args)
    return apply("not", condition)


def implication(premises: Iterable[Term], conclusion: Term) -> Term:
    """The conclusion, guarded by the premises."""
    return disjunction([*map(negation, premises), conclusion])


def equation(left: Operand, right: Operand) -> Term:
    """The condition `left == right`."""
    return apply("==", left, right)


def stacked(rows: Sequence[Sequence[Term]]) -> Term:
    """The matrix with these blocks or entries."""

    def line(row: Sequence[Term]) -> Term:
        if len(row) != 1:
            return apply("hstack", *row)
        return row[0] if row[0].is_matrix else apply("scale", row[0], apply("Identity", 1))

    return apply("vstack", *map(line, rows)) if len(rows) != 1 else line(rows[0])
