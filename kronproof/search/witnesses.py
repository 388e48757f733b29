"""From a row of floats to exact values, and from those to ones a person can check by hand."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from kronproof.kernel import Rejected
from kronproof.kernel.algebra import normalizer
from kronproof.search.floats import Table
from kronproof.search.sampling import Turn
from kronproof.terms import Term, number, substitute

Values = dict[Term, Term]

_SIMPLEST = [
    Fraction(text)
    for text in [
        "0",
        "1",
        "2",
        "1/2",
        "-1",
        "3",
        "4",
        "1/4",
        "3/4",
        "3/2",
        "1/3",
        "-2",
        "-1/2",
        "5",
        "10",
        "1/10",
    ]
]


def simple_near(value: float, tolerance: float) -> Fraction:
    """A short fraction or decimal within this relative distance of the value."""
    candidates = (
        Fraction(value).limit_denominator(12),
        *map(Fraction, (f"{value:.{n}e}" for n in range(17))),
    )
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
        values[x] = number(
            round(simple_near(value, tolerance))
            if x.sort == "integer"
            else simple_near(value, tolerance)
        )
        for edge in edges if x.sort == "real" else ():
            if math.isclose(table.of(edge).value[row], value, rel_tol=max(tolerance, 1e-15)):
                values[x] = closed_value(edge, values)
                break
    return values


def closed_value(edge: Term, values: Values) -> Term:
    closed = substitute(edge, values)
    with suppress(Rejected):
        return min(normalizer(()).of(closed).term, closed, key=_length)
    return closed


def _length(value: Term) -> tuple[float, Fraction]:
    """How hard the value is to work with: its symbols, and how far it is from 1."""
    decades = math.log10(abs(value.value.numerator) or 1) - math.log10(value.value.denominator)
    return len(str(value).replace("0.", ".")) + round(abs(decades)), abs(value.value)


def shrink(values: Values, order: list[Turn], still_breaks: Callable[[Values], bool]) -> Values:
    """Simpler values that break the claim as these do."""
    for _ in range(5):
        before = values
        for position, turn in enumerate(order):
            values = next(
                filter(still_breaks, _simpler(values, turn, order[position + 1 :])), values
            )
        if values is before:
            break
    return values


def _simpler(values: Values, turn: Turn, later: list[Turn]) -> Iterator[Values]:
    x, present = turn.variable, values[turn.variable]
    candidates = set(_SIMPLEST)
    if present.op == "number" and 1e-300 < abs(present.value) < 1e300:
        value = float(present.value)
        candidates |= {simple_near(value, 10.0**-digits) for digits in (0.3, 1, 2, 3, 5, 7, 10)}
        decade = round(math.log10(abs(value)))
        candidates |= {
            int(math.copysign(1, value)) * Fraction(10) ** (decade * n // 8) for n in range(1, 9)
        }
    tied = [
        (y, edge)
        for y, _, edges in later
        for edge in edges
        if closed_value(edge, values) is values[y]
    ]
    for candidate in sorted(map(number, sorted(candidates, reverse=True)), key=_length):
        if _length(candidate) < _length(present) and candidate.sort in ("integer", x.sort):
            changed = values | {x: candidate}
            yield changed
            moved = dict(changed)
            for y, edge in tied:
                moved[y] = closed_value(edge, moved)
            if moved != changed and sum(_length(v)[0] for v in moved.values()) <= sum(
                _length(v)[0] for v in values.values()
            ):
                yield moved
