"""An expression in floats, at a random point. This only chooses what the kernel is asked.

Vectors and matrices have one entry here, so what fails is false, but what holds need not be true.
"""

import math
import operator
import random
from collections.abc import Callable, Collection, Iterator, Mapping
from copy import copy
from functools import cache, lru_cache
from typing import Any

from kronproof.manuscript.entropies import Form, form, sample_entropy
from kronproof.syntax.tex.expression import (
    ATOMS,
    INFINITY,
    WHOLE,
    Expression,
    Op,
    atoms,
    free_symbols,
    is_a_condition,
    node,
    product,
    walk,
)
from kronproof.syntax.tex.finite import LAST_TERM
from kronproof.syntax.tex.quantities import counts
from kronproof.syntax.tex.shapes import STANDARD_NORMS
from kronproof.syntax.tex.vocabulary import FUNCTIONS

Indices = Mapping[str, float]  # the value of each bound symbol, by its text, and the outcome

OUTCOME = "outcome"
WEIGHTS = (0.2, 0.3, 0.5)  # of the outcomes
FINE, _ROUGH = 1e-9, 2e-3  # relative tolerances, without and with an approximation
UNDEFINED = (ArithmeticError, ValueError, LookupError, TypeError)
RISING = ("<", r"\le", r"\prec", r"\preceq")

_MAX_TERMS, _SERIES_TERMS, _NODES = 40, 60, 48
_FEW_NODES = 3  # of an integral of unknown terms, which has no value to come near
_PEAK = 0.15  # the most that one node may carry of an integral to infinity
_MAX_WORK = 8_000  # terms and sides evaluated at one point
_ROUNDER = 1.5 * 2**26  # a sum with it keeps eight decimals, and is faster than round()
_SPREADS = (1.0, 0.3, 2.0, 1.0, 3.0)  # of the logarithms of the values
_LAST_SEED = 10**6
_FAR = 1e7  # where a limit is read off
_NEAR = 1e-4  # the relative step of a difference quotient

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
    **dict.fromkeys(("trace", "det", "Indicator", WHOLE), float),
    "floor": lambda x: math.floor(x + FINE),
    "ceiling": lambda x: math.ceil(x - FINE),
    "sign": lambda x: (x > 0) - (x < 0),
    "factorial": lambda n: math.gamma(n + 1),
    "binomial": lambda n, k: math.comb(round(min(n, 500)), round(k)),
    "If": lambda condition, a, b: a if condition else b,
    **dict.fromkeys((Op.AND, Op.TRANSPOSE), lambda *factors: math.prod(factors)),
    Op.NEG: operator.neg,
    Op.DIV: operator.truediv,
    Op.POW: math.pow,
}
_FOLDS: dict[str, Callable[..., Any]] = {
    "Sum": sum,
    "Integral": sum,
    "Product": math.prod,
    "Max": max,
    "Min": min,
}
_FOLDS |= {"Any": any, "All": all}


class TooMuchWork(Exception):
    """Sums or integrals are nested too deep to be worth working out."""


class Point:
    """One value for each atom at each of its arguments, drawn when it is first needed.

    Attributes:
        floors: The atoms, by their text, that lie above 0 or above 1.
        small: If given, whether each atom is to be small and positive, or large.
        read: The atoms whose values the last comparison took, by their keys.
        scale: The largest term in that comparison.
    """

    def __init__(
        self,
        seed: int,
        floors: Mapping[str, int],
        integers: Collection[str],
        small: Callable[[str], bool] | None = None,
    ) -> None:
        self.random, self.spread = random.Random(seed), _SPREADS[seed % len(_SPREADS)]
        self.seed, self.floors, self.integers, self.small = seed, floors, integers, small
        self.values: dict[object, float] = {}
        # At the other points each event is sure or impossible, which few bounds expect.
        self.varies = seed % 4 != 3
        self.read: dict[object, Expression] = {}
        self.scale, self.tolerance, self.work = 0.0, FINE, 0

    def copy(self) -> "Point":
        """One that draws its further values apart from this."""
        other = copy(self)
        other.values, other.random = dict(self.values), random.Random(self.seed + _LAST_SEED)
        return other

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > _MAX_WORK:
            raise TooMuchWork

    def floor(self, atom: Expression) -> int | None:
        return self.floors.get(atom.text, 0 if atom.is_nonnegative else None)

    def draw(self, atom: Expression) -> float:
        floor = self.floor(atom)
        if atom.text in self.integers:
            is_large = atom == LAST_TERM or (self.small and not self.small(atom.text))
            return self.random.randint(6, 9) if is_large else self.random.randint(1, 5)
        size = math.exp(self.random.gauss(0, self.spread))
        if self.small and floor is not None:
            size = self.random.uniform(1, 2) * (0.02 if self.small(atom.text) and not floor else 30)
        return size * self.random.choice((1, -1)) if floor is None else floor + size

    def margin(self, sign: str, left: float, right: float) -> float:
        """By what part of its size it holds: 0 within rounding, and at most 0 for an equation."""
        if not math.isfinite(gap := left - right):
            raise ArithmeticError
        gap /= max(abs(left), abs(right), self.scale) or 1
        if abs(gap) <= self.tolerance:
            return -1.0 if sign == r"\ne" else 0.0
        if sign in ("=", r"\ne"):
            return -abs(gap) if sign == "=" else abs(gap)
        return -gap if sign in RISING else gap


Evaluation = Callable[[Point, Indices], float]


@lru_cache(maxsize=1 << 14)
def compiled(expression: Expression) -> Evaluation:
    """Its value, as a function. Raises one of `UNDEFINED` there if it has none."""
    return _COMPILERS.get(expression.op, _call)(expression)


def _call(call: Expression) -> Evaluation:
    function, parts = _FUNCTIONS.get(call.text or call.op, _undefined), [*map(compiled, call.args)]
    match parts:  # most of the time of a trial is spent here
        case [only]:
            return lambda point, at: function(only(point, at))
        case [first, second]:
            return lambda point, at: function(first(point, at), second(point, at))
    return lambda point, at: function(*[part(point, at) for part in parts])


def _undefined(*arguments: float) -> float:
    raise LookupError


def _product(factors: Expression) -> Evaluation:
    middle = len(factors.args) // 2
    first, second = (compiled(product(x)) for x in (factors.args[:middle], factors.args[middle:]))
    return lambda point, at: first(point, at) * second(point, at)


def _constant(constant: Expression) -> Evaluation:
    if constant.op is Op.NUMBER:
        number = float(constant.text)
        return lambda point, at: number
    return lambda point, at: _CONSTANTS[constant.text]


def _atom(atom: Expression) -> Evaluation:
    """Equal arguments give equal values, however they are written."""
    text, is_random, arguments = atom.text, atom.op is Op.RANDOM, [*map(identity, atom.args)]

    def value(point: Point, at: Indices) -> float:
        key: object = text
        if arguments or is_random:
            key = (text, is_random and point.varies and at.get(OUTCOME))
            for argument in arguments:
                key = (key, argument(point, at))
        elif text in at:
            return at[text]
        if (found := point.values.get(key)) is None:
            found = point.values[key] = point.draw(atom)
        point.read[key] = atom
        return found

    return value


def identity(argument: Expression) -> Callable[[Point, Indices], object]:
    """What tells an argument from others: its value or, if it has none, its form."""
    value, letters = compiled(argument), [x.text for x in free_symbols(argument)]

    def by_form(point: Point, at: Indices) -> object:
        return argument, *map(at.get, letters)

    def by_value(point: Point, at: Indices) -> object:
        try:
            return value(point, at) + _ROUNDER
        except UNDEFINED:
            return by_form(point, at)

    return by_form if is_a_condition(argument) else by_value


def _total(total: Expression) -> Evaluation:
    parts = [*map(compiled, total.args)]

    def value(point: Point, at: Indices) -> float:
        terms = [part(point, at) for part in parts]
        point.scale = max(point.scale, max(terms), -min(terms))
        return math.fsum(terms)

    return value


def _comparison(comparison: Expression) -> Evaluation:
    sign, (left, right) = comparison.text, map(compiled, comparison.args)
    return lambda point, at: point.margin(sign, left(point, at), right(point, at)) >= 0


def _norm(norm: Expression) -> Evaluation:
    """On a line, any norm is a multiple of the absolute value."""
    inside, key = compiled(norm.args[0]), norm[:2]
    if norm.text in STANDARD_NORMS:
        return lambda point, at: abs(inside(point, at))
    return lambda point, at: (
        abs(inside(point, at)) * point.values.setdefault(key, point.random.lognormvariate(0, 1))
    )


def _limit(limit: Expression) -> Evaluation:
    (term, _, end), variable = map(compiled, limit.args), limit.args[1].text

    def value(point: Point, at: Indices) -> float:
        point.tolerance = _ROUGH
        near = _FAR if limit.args[2] == INFINITY else end(point, at) + 1 / _FAR
        return term(point, {**at, variable: near})

    return value


def _derivative(derivative: Expression) -> Evaluation:
    (term, _, place), variable = map(compiled, derivative.args), derivative.args[1].text

    def value(point: Point, at: Indices) -> float:
        point.tolerance, x = _ROUGH, place(point, at)
        step = _NEAR * min(abs(x) or 1, 1)
        above, below = (term(point, {**at, variable: y}) for y in (x + step, x - step))
        return (above - below) / (2 * step)

    return value


def _mean(mean: Expression) -> Evaluation:
    """What a conditional mean is given tells whether the first outcome occurred."""
    term, is_total = compiled(mean.args[0]), mean.op is Op.MEAN

    def value(point: Point, at: Indices) -> float:
        alike = [x for x in enumerate(WEIGHTS) if is_total or bool(x[0]) == bool(at[OUTCOME])]
        point.spend(len(alike))
        return sum(p * term(point, {**at, OUTCOME: n}) for n, p in alike) / sum(p for _, p in alike)

    return value


def _range(binder: Expression) -> Evaluation:
    term, index, nodes = compiled(binder.args[0]), binder.args[1].text, nodes_of(binder)
    is_endless = binder.text == "Sum" and binder.args[3] == INFINITY
    is_improper = binder.text == "Integral" and INFINITY in walk(*binder.args[2:])
    is_improper &= _is_explicit(binder)

    def value(point: Point, at: Indices) -> float:
        weighted = list(nodes(point, at))
        point.spend(len(weighted))
        if binder.text == "Integral" or binder.args[3] == INFINITY:
            point.tolerance = _ROUGH
        terms = [weight * term(point, {**at, index: x}) for x, weight in weighted]
        point.scale = max([point.scale, *map(abs, terms)]) if is_endless else point.scale
        if is_endless and _ROUGH * abs(sum(terms)) / len(terms) < abs(terms[-1]) < abs(terms[-2]):
            raise ArithmeticError  # it may converge, but what is cut off still counts
        if is_improper and max(map(abs, terms)) > _PEAK * sum(map(abs, terms)):
            raise ArithmeticError  # the nodes are too far apart for it
        return _FOLDS[binder.text](terms)

    return value


@lru_cache(maxsize=1 << 10)
def nodes_of(binder: Expression) -> Callable[[Point, Indices], Iterator[tuple[float, float]]]:
    """The values of its index, each with its weight."""
    lower, upper = (_INFINITE.get(end) or compiled(end) for end in binder.args[2:])
    if not counts(binder):
        count = _NODES if _is_explicit(binder) else _FEW_NODES
        return lambda point, at: _quadrature(lower(point, at), upper(point, at), count)

    def steps(point: Point, at: Indices) -> Iterator[tuple[float, float]]:
        first, end = math.ceil(lower(point, at) - FINE), upper(point, at)
        last = _SERIES_TERMS if end == math.inf else math.floor(end + FINE)
        if end != math.inf and not (-1 if at else 0) <= last - first < _MAX_TERMS:
            raise ArithmeticError
        return ((k, 1) for k in range(first, last + 1))

    return steps


def _is_explicit(binder: Expression) -> bool:
    return all(binder.args[1] not in free_symbols(atom) for atom in atoms(binder))


def _information(measure: Expression) -> Evaluation:
    def value(point: Point, at: Indices) -> float:
        groups: list[set[Form]] = [set()]
        variables = iter(measure.args)
        for character in measure.text:
            if character in ";|":
                groups.append(set())
            elif character == "□":
                parts = form(next(variables)).items()
                groups[-1].add(frozenset((_indexed(x, at), count) for x, count in parts))
        known = groups.pop() if "|" in measure.text else set()
        first, second = groups[0] | known, groups[-1] | known
        a, b, both, neither = (
            sample_entropy(point.seed, frozenset(x)) for x in (first, second, first | second, known)
        )
        point.scale = max(point.scale, both)
        return a + b - both - neither

    return value


def _indexed(variable: Expression, at: Indices) -> object:
    return variable, *(at.get(x.text) for x in free_symbols(variable))


_INFINITE: dict[Expression, Evaluation] = {
    INFINITY: lambda point, at: math.inf,
    node(Op.NEG, INFINITY): lambda point, at: -math.inf,
}
_COMPILERS: dict[Op, Callable[[Expression], Evaluation]] = {
    **dict.fromkeys(ATOMS, _atom),
    **dict.fromkeys((Op.NUMBER, Op.CONSTANT), _constant),
    **dict.fromkeys((Op.MEAN, Op.GIVEN), _mean),
    Op.NORM: _norm,
    Op.COMPARE: _comparison,
    Op.ADD: _total,
    Op.MUL: _product,
    Op.RANGE: _range,
    Op.LIMIT: _limit,
    Op.DERIVATIVE: _derivative,
    Op.ENTROPY: _information,
}


@cache
def _gauss(count: int) -> list[tuple[float, float]]:
    from numpy.polynomial.legendre import leggauss

    return [(float(x), float(w)) for x, w in zip(*leggauss(count), strict=True)]


def _quadrature(a: float, b: float, count: int) -> Iterator[tuple[float, float]]:
    """Points and weights, by way of the tangent where an end is infinite."""
    is_finite = math.isfinite(a - b)
    low, high = (a, b) if is_finite else (math.atan(a), math.atan(b))
    for place, weight in _gauss(count):
        x, w = low + (high - low) * (place + 1) / 2, weight * (high - low) / 2
        yield (x, w) if is_finite else (math.tan(x), w / math.cos(x) ** 2)
