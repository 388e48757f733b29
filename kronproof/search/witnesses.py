"""From a row of floats to exact values, and from those to ones a person can check by hand."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import chain

from kronproof.kernel import Rejected
from kronproof.kernel.algebra import normalizer
from kronproof.logic import INTEGER, Term, number, substitute
from kronproof.search.floats import Table
from kronproof.search.sampling import Turn

Values = dict[Term, Term]

_SIMPLEST = {Fraction(n, 4) for n in (0, 1, 2, 3, 4, 6, 8, 12, 16, 20, 40, -2, -4, -8)}
_SIMPLEST |= {Fraction(1, 3), Fraction(1, 10)}


def simple_near(value: float, tolerance: float) -> Fraction:
    """A short fraction or decimal within this relative distance of the value."""
    decimals = (Fraction(f"{value:.{digits}e}") for digits in range(17))
    candidates = chain([Fraction(value).limit_denominator(12)], decimals)
    return next(c for c in candidates if abs(float(c) - value) <= tolerance * abs(value))


def simple_between(a: float, b: float) -> Fraction:
    """A short number strictly between two others."""
    low, high = sorted((a, b))
    if low < 0 < high:
        return Fraction(0)
    middle = (low + high) / 2
    return simple_near(middle, 0.9 * (high - low) / 2 / abs(middle))


def exact_row(order: list[Turn], table: Table, row: int, tolerance: float = 1e-14) -> Values:
    """Exact values near a row. One that lies on a hypothesis's boundary stays exactly on it."""
    values: Values = {}
    for x, _, edges in order:
        value = float(table.columns[x][row])
        near = simple_near(value, tolerance)
        touched = (
            e for e in edges if math.isclose(table.of(e).value[row], value, rel_tol=tolerance)
        )
        if x.sort == INTEGER:
            values[x] = number(round(near))
        else:
            edge = next(touched, None)
            values[x] = closed_value(edge, values) if edge else number(near)
    return values


def closed_value(edge: Term, values: Values) -> Term:
    """The term at these values, in its shorter form."""
    closed = substitute(edge, values)
    with suppress(Rejected):
        return min(normalizer(()).of(closed).term, closed, key=_length)
    return closed


@lru_cache(maxsize=4096)
def _length(value: Term) -> tuple[float, Fraction]:
    """How hard the value is to work with: its symbols, and how far it is from 1."""
    decades = math.log10(abs(value.value.numerator) or 1) - math.log10(value.value.denominator)
    return len(str(value).replace("0.", ".")) + round(abs(decades)), abs(value.value)


def shrink(values: Values, order: list[Turn], still_breaks: Callable[[Values], bool]) -> Values:
    """Simpler values that break the claim as these do."""
    for _ in range(5):
        before = values
        for position, turn in enumerate(order):
            options = _simpler(values, turn.variable, order[position + 1 :])
            values = next(filter(still_breaks, options), values)
        if values is before:
            break
    return values


def _simpler(values: Values, x: Term, later: list[Turn]) -> Iterator[Values]:
    """The values with a shorter one for x, and then with those on a boundary kept on it."""
    tied = {y: e for y, _, edges in later for e in edges if closed_value(e, values) is values[y]}
    for candidate in _shorter(values[x]):
        if candidate.sort in (INTEGER, x.sort):
            yield (changed := values | {x: candidate})
            moved = dict(changed)
            for y, edge in tied.items():
                moved[y] = closed_value(edge, moved)
            if moved != changed and _total_length(moved) <= _total_length(values):
                yield moved


def _shorter(present: Term) -> list[Term]:
    """Simple numbers, roundings and powers of ten that are shorter than this value."""
    candidates = set(_SIMPLEST)
    if 1e-300 < abs(present.value) < 1e300:
        value = float(present.value)
        candidates |= {simple_near(value, 10.0**-digits) for digits in (0.3, 1, 2, 3, 5, 7, 10)}
        decade, sign = round(math.log10(abs(value))), 1 if value > 0 else -1
        candidates |= {sign * Fraction(10) ** (decade * eighths // 8) for eighths in range(1, 9)}
    numbers = sorted(map(number, sorted(candidates, reverse=True)), key=_length)
    return [candidate for candidate in numbers if _length(candidate) < _length(present)]


def _total_length(values: Values) -> float:
    return sum(_length(value)[0] for value in values.values())
