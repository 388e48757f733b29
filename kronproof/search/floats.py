"""Terms at many points at once, in floats that carry an estimate of their own error.

Floats only guide the search. Where a term is undefined or out of range, its value is nan.
"""

import math
from collections.abc import Callable, Mapping
from functools import cache, reduce
from pkgutil import resolve_name
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kronproof.logic import RELATIONS, Term
from kronproof.logic.interruption import checkpoint
from kronproof.logic.operators import Operator
from kronproof.logic.registry import Registry

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Columns = Mapping[Term, Floats]

EPSILON = 2.0**-52
_SAFETY = 64  # a sign counts as certain this many estimated errors away from 0
_UNDERFLOW = 1e-300


class Estimate(NamedTuple):
    value: Floats
    error: Floats

    @property
    def positive(self) -> Mask:
        return self.value > _SAFETY * self.error

    @property
    def negative(self) -> Mask:
        return self.value < -_SAFETY * self.error

    @property
    def zero(self) -> Mask:
        return (self.value == 0) & (self.error == 0)


# For each operator that needs more than its record: its values on a table's points.
ESTIMATES: Registry[Callable[["Table", Term], Estimate]] = Registry("search")


class Family(NamedTuple):
    """The first value of each index, and the entries: an axis for each index, and last the rows."""

    starts: tuple[int, ...]
    values: Floats


class Truth(NamedTuple):
    """Where a condition certainly holds, where it certainly fails, and where it may hold."""

    holds: Mask
    fails: Mask
    allows: Mask


def _elementwise(function: Callable[[float], float]) -> Callable[[Floats], Floats]:
    def on_arrays(values: Floats) -> Floats:
        distinct, places = np.unique(values, return_inverse=True)  # whole numbers often repeat
        results = np.array([*map(function, distinct.tolist())], dtype=float)
        return results[places].reshape(np.shape(values))

    return on_arrays


_log_factorial = _elementwise(lambda n: math.lgamma(n + 1) if 0 <= n < 1e300 else math.nan)


@cache
def _on_floats(operator: Operator) -> Any:
    """The function, or the constant, that an operator's record names."""
    found = resolve_name(operator.floats)
    return _elementwise(found) if callable(found) and not isinstance(found, np.ufunc) else found


def _rounded(value: Floats, error: Floats, may_underflow: Mask | bool = False) -> Estimate:
    value = np.where(np.isfinite(value), value, np.nan)
    return Estimate(value, error + EPSILON * np.abs(value) + _UNDERFLOW * may_underflow)


def _given(value: Floats) -> Estimate:
    """A variable's value, which is exact if it is a short binary fraction."""
    return Estimate(value, EPSILON * np.abs(value) * (np.rint(value * 1024) != value * 1024))


def _plus(a: Estimate, b: Estimate) -> Estimate:
    value, error = a.value + b.value, a.error + b.error
    is_exact = (value - a.value == b.value) & (value - b.value == a.value)
    return Estimate(value, error + EPSILON * np.abs(value) * ~is_exact)


def _times(a: Estimate, b: Estimate) -> Estimate:
    error = np.abs(a.value) * b.error + (np.abs(b.value) + b.error) * a.error
    return _rounded(a.value * b.value, error, (a.value != 0) & (b.value != 0))


def _through(function: Callable[[Floats], Floats], a: Estimate) -> Estimate:
    value = function(a.value)
    # An error below the spacing of floats would not move the argument, and so would be lost.
    step = np.maximum(a.error, np.spacing(np.abs(a.value)) * (a.error > 0))
    spread = np.maximum(*(np.abs(function(a.value + e) - value) for e in (step, -step)))
    return _rounded(value, spread, (a.value != 0) & (a.value != 1))


def _count(log_value: Floats, log_size: Floats) -> Estimate:
    value = np.exp(log_value)
    is_small = value * (1 + log_size) < 1e12
    error = np.where(is_small, 0, value * np.expm1(8 * EPSILON * log_size))
    return _rounded(np.where(is_small, np.round(value), value), error)


class Table:
    """Evaluates terms on columns of points. Use it inside `np.errstate(all="ignore")`."""

    def __init__(
        self, columns: Columns, rows: int, max_terms: int = 64, families: Mapping[Term, Family] = {}
    ) -> None:
        self.columns, self.rows, self.max_terms, self.families = columns, rows, max_terms, families
        self.known: dict[Term, Estimate] = {}
        self.depth = 0  # of the binders around; each has an axis of its own

    def afresh(self, more: Mapping[Term, Floats] = {}) -> "Table":
        """The same points with any further columns, and with nothing worked out yet."""
        return Table({**self.columns, **more}, self.rows, self.max_terms, self.families)

    def truth(self, condition: Term) -> Truth:
        op, args = condition.op, condition.args
        if op in RELATIONS:
            gap = self.of(args[0] - args[1])
            above, below, equal = gap.positive, gap.negative, gap.zero
            if op == "!=":
                return Truth(above | below, equal, above | below)
            holds = above if op[0] == ">" else below if op[0] == "<" else equal
            holds = holds | equal if "=" in op else holds
            fails = (above | below | equal) & ~holds
            if "=" not in op:
                return Truth(holds, fails, holds)
            has_underflowed = (gap.error > 0) & (gap.error < _UNDERFLOW / EPSILON)
            is_tie = (np.abs(gap.value) <= 2 * gap.error) & ~has_underflowed
            return Truth(holds, fails, holds | is_tie)
        if op == "not":
            holds, fails, _ = self.truth(args[0])
            return Truth(fails, holds, fails)
        if op in ("and", "or"):
            join, dual = (np.logical_and, np.logical_or)[:: 1 if op == "and" else -1]
            holding, failing, allowing = zip(*map(self.truth, args), strict=True)
            return Truth(reduce(join, holding), reduce(dual, failing), reduce(join, allowing))
        if op == "All":
            inner, inside, fits = self.inside(condition)
            holds, fails, allows = inner.truth(args[0])
            holds, allows = ((part | ~inside).all(axis=0) & fits for part in (holds, allows))
            return Truth(holds, np.asarray((fails & inside).any(axis=0)), allows)
        return Truth(*(np.full(self.rows, x) for x in (op == "true", op == "false", op != "false")))

    def of(self, term: Term) -> Estimate:
        if term not in self.known:
            self.known[term] = self._compute(term)
        return self.known[term]

    def _constant(self, value: float, *, exact: bool) -> Estimate:
        return Estimate(
            np.full(self.rows, value), np.full(self.rows, 0.0 if exact else EPSILON * abs(value))
        )

    def _compute(self, term: Term) -> Estimate:
        checkpoint()
        op, args = term.op, term.args
        if estimate := ESTIMATES.table.get(op):
            return estimate(self, term)
        match op:
            case "variable" if (column := self.columns.get(term)) is not None:
                return _given(column)
            case "at" if args[0] in self.families:
                places, is_valid = self.places(term)
                return _given(np.where(is_valid, self.families[args[0]].values[places], np.nan))
            case "number" if not term.value or 1e-300 < abs(term.value) < 1e300:
                return self._constant(float(term.value), exact=float(term.value) == term.value)
            case _ if term.operator.floats and not args:
                return self._constant(_on_floats(term.operator), exact=False)
            case "add" | "mul":
                return reduce(_plus if op == "add" else _times, map(self.of, args))
            case "neg":
                return Estimate(-self.of(args[0]).value, self.of(args[0]).error)
            case "div":
                top, bottom = map(self.of, args)
                value = top.value / bottom.value
                room = np.maximum(np.abs(bottom.value) - bottom.error, 0)
                return _rounded(
                    value, (top.error + np.abs(value) * bottom.error) / room, top.value != 0
                )
            case "pow":
                base, exponent = map(self.of, args)
                value, error = _through(lambda x: x**exponent.value, base)
                drift = np.abs(value * np.log(np.abs(base.value) + _UNDERFLOW)) * exponent.error
                return Estimate(value, error + drift)
            case "Min" | "Max":
                values, errors = zip(*map(self.of, args), strict=True)
                value = reduce(np.minimum if op == "Min" else np.maximum, values)
                # An argument that is certainly not the extreme one adds no error.
                pairs = zip(values, errors, strict=True)
                errors = tuple(np.where(np.abs(x - value) > _SAFETY * e, 0, e) for x, e in pairs)
                return Estimate(value, reduce(np.maximum, errors))
            case "If":
                holds, fails, _ = self.truth(args[0])
                pairs = zip(self.of(args[1]), self.of(args[2]), strict=True)
                return Estimate(*(np.where(holds, a, np.where(fails, b, np.nan)) for a, b in pairs))
            case "factorial":
                size = _log_factorial(self.whole(args[0]))
                return _count(size, size)
            case "binomial":
                n, k = map(self.whole, args)
                size = _log_factorial(n)
                value = size - _log_factorial(k) - _log_factorial(n - k)
                return _count(np.where((n >= 0) & ((k < 0) | (k > n)), -np.inf, value), size)
            case "Sum" | "Product":
                return self._series(term)
            case "Maximum" | "Minimum":
                inner, inside, fits = self.inside(term)
                entries, slack = inner.of(args[0])
                turn = 1 if op == "Maximum" else -1
                value = turn * np.where(inside, turn * entries, -np.inf).max(axis=0)
                error = np.where(inside, slack, 0).max(axis=0)
                return Estimate(np.where(fits & np.isfinite(value), value, np.nan), error)
            case _ if term.operator.floats:
                return _through(_on_floats(term.operator), self.of(args[0]))
        return self._constant(math.nan, exact=False)

    def places(self, member: Term) -> tuple[tuple[NDArray[np.int_], ...], Mask]:
        """Where a family's member lies among its entries, and where its indices are in range."""
        starts, values = self.families[member.args[0]]
        places, is_valid = [], np.ones(self.rows, dtype=bool)
        for index, start, count in zip(member.args[1:], starts, values.shape, strict=False):
            place = self.whole(index) - start
            is_valid = is_valid & (place >= 0) & (place < count)
            places.append(np.where(is_valid, place, 0).astype(int))
        return (*places, np.arange(self.rows)), is_valid

    def whole(self, term: Term) -> Floats:
        """The term's values where they are integers, and nan elsewhere."""
        value, error = self.of(term)
        return np.where(
            (np.abs(value - np.round(value)) <= error) & (error < 0.1), np.round(value), np.nan
        )

    def inside(self, binder: Term) -> tuple["Table", Mask, Mask]:
        """A table with an axis for the index, which entries are in range, and which rows fit."""
        lower, upper = map(self.whole, binder.args[2:])
        fits = upper - lower < self.max_terms
        count = int(np.max(upper - lower + 1, where=fits, initial=1))
        index = lower + np.arange(count).reshape(-1, *[1] * (self.depth + 1))
        inner = self.afresh({binder.args[1]: index})
        inner.depth = self.depth + 1
        if not self.families:  # whoever gives families has chosen their lengths for the nesting
            inner.max_terms = min(self.max_terms, 16)
        return inner, index <= upper, fits

    def _series(self, term: Term) -> Estimate:
        inner, inside, fits = self.inside(term)
        values, errors = inner.of(term.args[0])
        values, errors = (
            np.where(inside, values, float(term.op != "Sum")),
            np.where(inside, errors, 0),
        )
        slack = EPSILON * inside.sum(axis=0)
        if term.op == "Sum":
            value, error = (
                values.sum(axis=0),
                errors.sum(axis=0) + slack * np.abs(values).sum(axis=0),
            )
        else:
            value = values.prod(axis=0)
            error = np.abs(value) * (slack + (errors / (np.abs(values) + _UNDERFLOW)).sum(axis=0))
        return _rounded(np.where(fits, value, np.nan), error, term.op != "Sum")
