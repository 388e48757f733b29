"""Whether conditions on unknown numbers contradict each other, in many trials at once.

Each unknown has an interval, which every condition narrows in turn until one is empty.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from kronproof.logic import RELATIONS, Term, negation
from kronproof.search.floats import Floats, Mask, Table

_TIE = 1e-11  # relative; numbers that are as near as this count as equal
_HUGE = 1e300  # a product that overflows is at least this, and still finite
_ROUNDS = 30
_WAYS = {"<": [1], "<=": [1], "==": [1, -1], ">=": [-1], ">": [-1], "!=": []}  # the smaller first


class Interval(NamedTuple):
    low: Floats
    high: Floats


class _Monotone(NamedTuple):
    """A rising function, and the least and the greatest argument for a value."""

    function: Callable[[Floats], Floats]
    least: Callable[[Floats], Floats]
    greatest: Callable[[Floats], Floats]


def _log(x: Floats) -> Floats:
    return np.log(np.maximum(x, 0))


def _square(x: Floats) -> Floats:
    return x * np.abs(x)


_RISING = {
    "exp": _Monotone(np.exp, _log, _log),
    "log": _Monotone(_log, np.exp, np.exp),
    "log2": _Monotone(lambda x: _log(x) / np.log(2), np.exp2, np.exp2),
    "sqrt": _Monotone(lambda x: np.sqrt(np.maximum(x, 0)), _square, _square),
    "floor": _Monotone(np.floor, np.ceil, lambda y: np.floor(y) + 1),
    "ceiling": _Monotone(np.ceil, lambda y: np.ceil(y) - 1, np.floor),
}
_ANYTHING = Interval(np.array(-np.inf), np.array(np.inf))


def _plus(a: Interval, b: Interval) -> Interval:
    return Interval(a.low + b.low, a.high + b.high)


def _opposite(a: Interval) -> Interval:
    return Interval(-a.high, -a.low)


def _times(a: Interval, b: Interval) -> Interval:
    # 0 times an infinite end is nan, which fmin and fmax pass over.
    corners = [x * y for x in a for y in b]
    low, high = reduce(np.fmin, corners), reduce(np.fmax, corners)
    return Interval(np.minimum(low, _HUGE), np.maximum(high, -_HUGE))


def _inverse(a: Interval) -> Interval:
    has_sign = (a.low >= 0) | (a.high < 0)
    low, high = 1 / a.high, 1 / (a.low + 0.0)
    return Interval(np.where(has_sign, low, -np.inf), np.where(has_sign, high, np.inf))


def _size(a: Interval) -> Interval:
    return Interval(np.maximum(np.maximum(a.low, -a.high), 0), np.maximum(-a.low, a.high))


def _power(a: Interval, exponent: Interval) -> Interval:
    """Of a base that is not negative."""
    return Interval(*map(np.exp, _times(Interval(*map(_log, a)), exponent)))


def _exceeds(a: Floats, b: Floats) -> Mask:
    return a - b > _TIE * np.minimum(np.abs(a), np.abs(b))


class Box:
    """An interval for each unknown in each trial.

    Attributes:
        is_empty: The trials in which the conditions have been found to contradict each other.
    """

    def __init__(self, trials: Table, nonnegative: Collection[Term]) -> None:
        self.trials = trials
        self.ranges = {x: Interval(np.array(0.0), np.array(np.inf)) for x in nonnegative}
        self.is_empty = np.zeros(trials.rows, dtype=bool)
        self._asserted: dict[Term, Mask] = {}
        self._values: dict[Term, Interval] = {}
        self._truths: dict[Term, Mask] = {}  # of the conditions without unknowns
        self._known = frozenset(trials.columns)
        self._changed: set[Term] = set()

    def assume(self, conditions: Sequence[Term]) -> None:
        """Narrow the intervals, until no condition narrows them further."""
        pending: Iterable[Term] = conditions
        for _ in range(_ROUNDS):
            self._changed = set()
            for condition in pending:
                self._enforce(condition, ~self.is_empty)
            if not self._changed:
                return
            pending = [c for c in conditions if not c.free.isdisjoint(self._changed)]

    def _is_known(self, term: Term) -> bool:
        return term.free <= self._known

    def _holds(self, condition: Term) -> Mask:
        """Where the condition is certain."""
        if not self._is_known(condition):
            return self._evaluated(condition)
        if condition not in self._truths:
            self._truths[condition] = self._evaluated(condition)
        return self._truths[condition]

    def _evaluated(self, condition: Term) -> Mask:
        op = condition.op
        if op in ("and", "or"):
            join = np.logical_and if op == "and" else np.logical_or
            return reduce(join, map(self._holds, condition.args))
        if op not in RELATIONS:
            return np.array(op == "true")
        a, b = map(self.value, condition.args[:: -1 if op[0] == ">" else 1])
        if op in ("<", ">", "!="):
            sure = _exceeds(b.low, a.high) | (_exceeds(a.low, b.high) & (op == "!="))
        else:
            sure = _is_at_most(a, b) & (_is_at_most(b, a) | (op != "=="))
        return sure | self._asserted.get(condition, False)

    def _enforce(self, condition: Term, where: Mask) -> None:
        if not where.any():
            return
        if condition.op == "and":
            for part in condition.args:
                self._enforce(part, where)
        elif condition.op == "or":
            self._enforce_the_last(condition.args, where)
        elif self._is_known(condition):
            self.is_empty |= where & self._holds(negation(condition))
        else:
            self._enforce_relation(condition, where)

    def _enforce_the_last(self, options: Sequence[Term], where: Mask) -> None:
        """Where all options but one certainly fail, that one holds."""
        for known in filter(self._is_known, options):
            where = where & self._holds(negation(known))
        options = [option for option in options if not self._is_known(option)]
        if len(options) == 1:
            self._enforce(options[0], where)
        elif where.any():
            open = [~self._holds(negation(option)) for option in options]
            count = sum(mask.astype(int) for mask in open)
            self.is_empty |= where & (count == 0)
            for option, is_open in zip(options, open, strict=True):
                self._enforce(option, where & is_open & (count == 1))

    def _enforce_relation(self, relation: Term, where: Mask) -> None:
        if (where & ~(before := self._asserted.get(relation, np.array(False)))).any():
            self._asserted[relation] = before | where
            self._changed |= relation.free - self._known
        for way in _WAYS[relation.op]:
            small, large = relation.args[::way]
            self._narrow(small, _ANYTHING._replace(high=self.value(large).high), where)
            self._narrow(large, _ANYTHING._replace(low=self.value(small).low), where)

    def value(self, term: Term) -> Interval:
        if self._is_known(term):
            value = self.trials.of(term).value
            return Interval(value, value)
        if term.op == "variable":
            return self.ranges.get(term, _ANYTHING)
        if term not in self._values:
            found = self._forward(term.op, term.args)
            if kept := self.ranges.get(term):
                found = Interval(np.fmax(found.low, kept.low), np.fmin(found.high, kept.high))
            self._values[term] = found
        return self._values[term]

    def _forward(self, op: str, args: Sequence[Term]) -> Interval:
        parts = list(map(self.value, args))
        match op:
            case "add" | "mul":
                return reduce(_plus if op == "add" else _times, parts)
            case "neg":
                return _opposite(parts[0])
            case "div":
                return _times(parts[0], _inverse(parts[1]))
            case "Abs":
                return _size(parts[0])
            case "Min" | "Max":
                choose = np.minimum if op == "Min" else np.maximum
                return Interval(*(reduce(choose, ends) for ends in zip(*parts, strict=True)))
            case "pow":
                low, high = _power(_size(parts[0]), parts[1])
                is_positive = (parts[0].low >= 0) | (parts[1].low % 2 == 0)
                return Interval(np.where(is_positive, low, -high), high)
        return Interval(*map(_RISING[op].function, parts[0]))

    def _narrow(self, term: Term, allowed: Interval, where: Mask) -> None:
        """Where the mask is set, the term lies in the interval. An end that is nan says nothing."""
        if self._is_known(term):
            return
        old = self.value(term)
        rises, falls = _exceeds(allowed.low, old.low), _exceeds(old.high, allowed.high)
        if not (where & (rises | falls)).any():
            return
        low = np.where(where & rises, allowed.low, old.low)
        new = Interval(low, np.where(where & falls, allowed.high, old.high))
        self.is_empty |= _exceeds(new.low, new.high)
        # A bound on a sum of several unknowns may bound none of them, so the sum keeps it.
        unknowns = term.free - self._known
        if term.op == "variable" or (term.op == "add" and len(unknowns) > 1):
            self.ranges[term] = new
            self._changed |= unknowns
            self._values = {t: v for t, v in self._values.items() if not unknowns <= t.free}
        for position, arg in enumerate(term.args):
            if not self._is_known(arg):
                self._narrow(arg, self._backward(term, position, new), where & ~self.is_empty)

    def _backward(self, term: Term, position: int, value: Interval) -> Interval:
        """The interval of one argument, from the term's and from those of the others."""
        op, own = term.op, self.value(term.args[position])
        others = [self.value(arg) for k, arg in enumerate(term.args) if k != position]
        match op:
            case "add":
                return _plus(value, _opposite(reduce(_plus, others)))
            case "mul":
                return _times(value, _inverse(reduce(_times, others)))
            case "neg":
                return _opposite(value)
            case "div":
                return _times(others[0], _inverse(value) if position else value)
            case "Min":
                is_least = reduce(np.minimum, (other.low for other in others)) > value.high
                return Interval(value.low, np.where(is_least, value.high, np.inf))
            case "Max":
                is_greatest = reduce(np.maximum, (other.high for other in others)) < value.low
                return Interval(np.where(is_greatest, value.low, -np.inf), value.high)
            case "pow" if position:
                logs = (Interval(*map(_log, each)) for each in (value, others[0]))
                return _times(next(logs), _inverse(next(logs)))
            case "pow" | "Abs":
                low, high = _power(_size(value), _inverse(others[0])) if others else value
                return Interval(np.where(own.low >= 0, low, -high), high)
        return Interval(_RISING[op].least(value.low), _RISING[op].greatest(value.high))


def _is_at_most(a: Interval, b: Interval) -> Mask:
    return (a.high <= b.low + _TIE * np.abs(b.low)) & np.isfinite(a.high)
