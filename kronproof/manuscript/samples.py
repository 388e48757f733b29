"""A link at random points, in floats. This only chooses what the kernel is asked.

Vectors and matrices have one entry here, so what fails is false, but what holds need not be true.
"""

import math
import operator
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any

from kronproof.manuscript.entropies import Form, form, sample_entropy
from kronproof.syntax.tex.expression import (
    ATOMS,
    INFINITY,
    Expression,
    Op,
    atoms,
    free_symbols,
    is_a_condition,
)
from kronproof.syntax.tex.finite import LAST_TERM
from kronproof.syntax.tex.quantities import THROUGHOUT
from kronproof.syntax.tex.randomness import is_random
from kronproof.syntax.tex.shapes import STANDARD_NORMS
from kronproof.syntax.tex.vocabulary import FUNCTIONS

Indices = Mapping[object, float]  # the value of each bound symbol, and the outcome

_OUTCOME = "outcome"
_WEIGHTS = (0.2, 0.3, 0.5)
_MAX_TERMS, _SERIES_TERMS, _NODES, _FEW_NODES = 40, 60, 48, 3
_MAX_WORK = 20_000  # nodes evaluated for one sample
_SECANT_STEPS, _MAX_MOVES = 12, 10
_FAR = 1e7  # where a limit is read off
_NEAR = 1e-4  # the relative step of a difference quotient
_FINE, _ROUGH = 1e-9, 2e-3  # relative tolerances, without and with an approximation
UNDEFINED = (ArithmeticError, ValueError, LookupError, TypeError)

_CONSTANTS = {"E": math.e, "pi": math.pi, "Zero": 0.0, "Identity": 1.0}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{x: getattr(math, x) for x in (*FUNCTIONS.values(), "log2", "sqrt") if hasattr(math, x)},
    "ln": math.log,
    "sqrtm": math.sqrt,
    "Gamma": math.gamma,
    "or": max,
    "not": operator.not_,
    "Abs": abs,
    "Max": max,
    "Min": min,
    "inner": operator.mul,
    **dict.fromkeys(("trace", "det", "Indicator"), float),
    "floor": lambda x: math.floor(x + _FINE),
    "ceiling": lambda x: math.ceil(x - _FINE),
    "sign": lambda x: (x > 0) - (x < 0),
    "factorial": lambda n: math.gamma(n + 1),
    "binomial": lambda n, k: math.comb(round(min(n, 500)), round(k)),
    "If": lambda condition, a, b: a if condition else b,
    **dict.fromkeys((Op.MUL, Op.AND, Op.TRANSPOSE), lambda *factors: math.prod(factors)),
    Op.NEG: operator.neg,
    Op.DIV: operator.truediv,
    Op.POW: math.pow,
}
_FOLDS: dict[str, Callable[..., Any]] = {"Sum": sum, "Product": math.prod, "Max": max, "Min": min}
_FOLDS |= {"Any": any, "All": all}
_RISING = ("<", r"\le", r"\prec", r"\preceq")


class TooMuchWork(Exception):
    """Sums or integrals are nested too deep to be worth working out."""


class Sample:
    """One value for each atom at each of its arguments, drawn when it is first needed.

    Attributes:
        floors: The atoms, by their text, that lie above 0 or above 1.
        small: If given, whether each atom is to be small and positive, or large.
    """

    def __init__(
        self,
        seed: int,
        floors: Mapping[str, int],
        integers: set[str],
        small: Callable[[str], bool] | None = None,
    ) -> None:
        self.random, self.spread = random.Random(seed), (1.0, 0.3, 2.0)[seed % 3]
        self.seed, self.floors, self.integers, self.small = seed, floors, integers, small
        self.values: dict[object, float] = {}
        self.read: dict[object, Expression] = {}  # the atoms of the last comparison
        self.scale, self.tolerance, self.work = 0.0, _FINE, 0

    def value(self, expression: Expression, at: Indices) -> float:
        self.work += 1
        if self.work > _MAX_WORK:
            raise TooMuchWork
        op, text, args = expression
        if method := _METHODS.get(op):
            return method(self, expression, at)
        return _FUNCTIONS[text or op](*[self.value(arg, at) for arg in args])

    def _atom(self, atom: Expression, at: Indices) -> float:
        if at and not atom.args and atom in at:
            return at[atom]
        if (key := self.key(atom, at)) not in self.values:
            self.values[key] = self._draw(atom)
        self.read[key] = atom
        return self.values[key]

    def _total(self, total: Expression, at: Indices) -> float:
        terms = [self.value(arg, at) for arg in total.args]
        self.scale = max(self.scale, *map(abs, terms))
        return math.fsum(terms)

    def _norm(self, norm: Expression, at: Indices) -> float:
        """On a line, any norm is a multiple of the absolute value."""
        size = abs(self.value(norm.args[0], at))
        if norm.text in STANDARD_NORMS:
            return size
        return size * self.values.setdefault(norm[:2], self.random.lognormvariate(0, 1))

    def _limit(self, limit: Expression, at: Indices) -> float:
        term, variable, end = limit.args
        self.tolerance = _ROUGH
        near = _FAR if end == INFINITY else self.value(end, at) + 1 / _FAR
        return self.value(term, {**at, variable: near})

    def _derivative(self, derivative: Expression, at: Indices) -> float:
        term, variable, point = derivative.args
        self.tolerance, x = _ROUGH, self.value(point, at)
        step = _NEAR * min(abs(x) or 1, 1)
        above, below = (self.value(term, {**at, variable: y}) for y in (x + step, x - step))
        return (above - below) / (2 * step)

    def _mean(self, mean: Expression, at: Indices) -> float:
        return sum(
            p * self.value(mean.args[0], {**at, _OUTCOME: n}) for n, p in enumerate(_WEIGHTS)
        )

    def _conditional_mean(self, mean: Expression, at: Indices) -> float:
        """What is given tells whether the first outcome occurred."""
        alike = [n for n in range(len(_WEIGHTS)) if bool(n) == bool(at[_OUTCOME])]
        terms = (_WEIGHTS[n] * self.value(mean.args[0], {**at, _OUTCOME: n}) for n in alike)
        return sum(terms) / sum(_WEIGHTS[n] for n in alike)

    def key(self, atom: Expression, at: Indices) -> object:
        """Equal arguments give equal values, however they are written."""
        if not atom.args:
            return atom.text
        outcome = at.get(_OUTCOME) if atom.op is Op.RANDOM else None
        return atom.text, outcome, *[self.argument(arg, at) for arg in atom.args]

    def argument(self, expression: Expression, at: Indices) -> object:
        try:
            if not is_a_condition(expression):
                value = at.get(expression) if not expression.args else None
                return round(self.value(expression, at) if value is None else value, 8)
        except UNDEFINED:
            pass
        return expression, *(at.get(x) for x in free_symbols(expression))

    def _draw(self, atom: Expression) -> float:
        floor = self.floors.get(atom.text, 0 if atom.is_nonnegative else None)
        if atom.text in self.integers:
            is_large = atom == LAST_TERM or (self.small and not self.small(atom.text))
            return self.random.randint(6, 9) if is_large else self.random.randint(1, 5)
        size = math.exp(self.random.gauss(0, self.spread))
        if self.small and floor is not None:
            size = self.random.uniform(1, 2) * (0.02 if self.small(atom.text) and not floor else 30)
        return size * self.random.choice((1, -1)) if floor is None else floor + size

    def _range(self, binder: Expression, at: Indices) -> float:
        term, index, lower, upper = binder.args
        if binder.text == "Integral":
            self.tolerance = _ROUGH
            ends = (math.inf if x == INFINITY else None for x in (lower, upper))
            a, b = (end or self._end(x, at) for x, end in zip((lower, upper), ends, strict=True))
            points = _quadrature(a, b, _NODES if _is_explicit(binder) else _FEW_NODES)
            return sum(w * self.value(term, {**at, index: x}) for x, w in points)
        values = [self.value(term, {**at, index: k}) for k in self.steps(binder, at)]
        if upper == INFINITY:
            self.tolerance = _ROUGH
        return _FOLDS[binder.text](values)

    def _end(self, end: Expression, at: Indices) -> float:
        return -math.inf if end.args == (INFINITY,) else self.value(end, at)

    def steps(self, binder: Expression, at: Indices) -> range:
        lower = math.ceil(self.value(binder.args[2], at) - _FINE)
        if binder.args[3] == INFINITY:
            return range(lower, _SERIES_TERMS)
        upper = math.floor(self.value(binder.args[3], at) + _FINE)
        if not (-1 if at else 0) <= upper - lower < _MAX_TERMS:
            raise ArithmeticError
        return range(lower, upper + 1)

    def _information(self, measure: Expression, at: Indices) -> float:
        groups: list[set[Form]] = [set()]
        variables = iter(measure.args)
        for character in measure.text:
            if character in ";|":
                groups.append(set())
            elif character == "□":
                parts = form(next(variables)).items()
                groups[-1].add(frozenset(((x, *map(at.get, free_symbols(x))), n) for x, n in parts))
        known = groups.pop() if "|" in measure.text else set()
        first, second = groups[0] | known, groups[-1] | known
        a, b, both, neither = (
            sample_entropy(self.seed, frozenset(x)) for x in (first, second, first | second, known)
        )
        self.scale = max(self.scale, both)
        return a + b - both - neither

    def margin(self, comparison: Expression, at: Indices) -> float:
        """By what part of its size it holds: 0 within rounding, and at most 0 for an equation."""
        self.scale, self.read = 0.0, {}
        left, right = (self.value(side, at) for side in comparison.args)
        if not math.isfinite(gap := left - right):
            raise ArithmeticError
        gap /= max(abs(left), abs(right), self.scale) or 1
        if abs(gap) <= self.tolerance:
            return -1.0 if comparison.text == r"\ne" else 0.0
        if comparison.text in ("=", r"\ne"):
            return -abs(gap) if comparison.text == "=" else abs(gap)
        return -gap if comparison.text in _RISING else gap

    def instances(self, condition: Expression, at: Indices) -> Iterator[tuple[Expression, Indices]]:
        if condition.op is Op.COMPARE and _is_random(condition):
            yield from ((condition, {**at, _OUTCOME: n}) for n in range(len(_WEIGHTS)))
        elif condition.op is Op.COMPARE:
            yield condition, at
        elif condition.text == THROUGHOUT:
            ends = (self.value(end, at) for end in condition.args[2:])
            for x, _ in _quadrature(next(ends), next(ends), _FEW_NODES):
                yield from self.instances(condition.args[0], {**at, condition.args[1]: x})
        elif condition.op is Op.RANGE:
            for k in self.steps(condition, at):
                yield from self.instances(condition.args[0], {**at, condition.args[1]: k})

    def meet(self, hypotheses: Sequence[Expression]) -> bool:
        """Move values until the hypotheses hold, often with equality, and say whether they do."""
        pinned: set[object] = set()  # what a hypothesis that is met depends on
        has_moved = False
        for is_tight, is_last in ((False, False), (True, False), (True, True)):
            is_met = True
            for hypothesis in hypotheses:
                for comparison, at in self.instances(hypothesis, {}):
                    is_broken, read = self.margin(comparison, at) < 0, self.read
                    if is_broken and is_last:
                        return False
                    if is_broken or (not has_moved and self.random.random() < 0.3):
                        is_met, has_moved = False, True
                        self._solve(comparison, at, pinned, is_tight)
                    pinned.update(read)
            if is_met:
                break
        return True

    def _solve(
        self, comparison: Expression, at: Indices, pinned: set[object], is_tight: bool
    ) -> None:
        """Move one atom. Unless it is to be tight, only one in which the comparison is linear."""
        seen = _atoms(comparison)
        movable = [(key, atom) for key, atom in self.read.items() if atom in seen]
        self.random.shuffle(movable)
        movable.sort(key=lambda found: found[0] in pinned)
        sign = -1 if comparison.text in _RISING else 1
        slack = (
            0 if is_tight or comparison.text == "=" else sign * self.random.choice((1e-3, 0.1, 1))
        )

        def gap(key: object, value: float) -> float:
            self.values[key] = value
            return self.value(comparison.args[0], at) - self.value(comparison.args[1], at)

        for key, atom in movable[:_MAX_MOVES]:
            old = self.values[key]
            with suppress(*UNDEFINED):
                aim, steps = slack * self.random.uniform(0.5, 1), _SECANT_STEPS if is_tight else 1
                new = _root(partial(gap, key), aim, old, steps)
                if atom.text in self.integers:
                    new = math.ceil(new - _FINE) if new > old else math.floor(new + _FINE)
                self.values[key] = new
                floor = self.floors.get(atom.text, 0 if atom.is_nonnegative else -math.inf)
                if new >= floor and self.margin(comparison, at) >= 0:
                    return
            self.values[key] = old


_METHODS: dict[Op, Callable[[Sample, Expression, Indices], float]] = {
    **dict.fromkeys(ATOMS, Sample._atom),
    Op.NUMBER: lambda sample, number, at: float(number.text),
    Op.CONSTANT: lambda sample, constant, at: _CONSTANTS[constant.text],
    Op.NORM: Sample._norm,
    Op.COMPARE: lambda sample, comparison, at: sample.margin(comparison, at) >= 0,
    Op.ADD: Sample._total,
    Op.RANGE: Sample._range,
    Op.LIMIT: Sample._limit,
    Op.DERIVATIVE: Sample._derivative,
    Op.MEAN: Sample._mean,
    Op.GIVEN: Sample._conditional_mean,
    Op.ENTROPY: Sample._information,
}


_is_random = lru_cache(maxsize=256)(is_random)


@lru_cache(maxsize=256)
def _atoms(comparison: Expression) -> set[Expression]:
    return {*atoms(comparison)}


def _root(function: Callable[[float], float], aim: float, start: float, steps: int) -> float:
    """Where the function has this value, by the secant method."""
    last, before, x = start + 1, function(start + 1), start
    for _ in range(steps):
        if abs((here := function(x)) - aim) < 1e-13:
            break
        last, before, x = x, here, x + (aim - here) * (x - last) / (here - before)
    return x


@lru_cache(maxsize=256)
def _is_explicit(binder: Expression) -> bool:
    """An integral of unknown terms has no value to come near, so a few points do."""
    return all(binder.args[1] not in free_symbols(atom) for atom in atoms(binder))


@cache
def _gauss(count: int) -> list[tuple[float, float]]:
    from numpy.polynomial.legendre import leggauss

    return [(float(x), float(w)) for x, w in zip(*leggauss(count), strict=True)]


def _quadrature(a: float, b: float, count: int) -> Iterator[tuple[float, float]]:
    """Points and weights, by way of the tangent where an end is infinite."""
    is_finite = math.isfinite(a - b)
    low, high = (a, b) if is_finite else (math.atan(a), math.atan(b))
    for node, weight in _gauss(count):
        x, w = low + (high - low) * (node + 1) / 2, weight * (high - low) / 2
        yield (x, w) if is_finite else (math.tan(x), w / math.cos(x) ** 2)
