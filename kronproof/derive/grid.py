"""Short decimals."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction

DIGITS = 5


def neighbours(value: float, digits: int = DIGITS) -> tuple[Fraction, Fraction]:
    """The nearest decimals with this many significant digits, below and above."""
    below, above = (
        Fraction(Context(digits, rounding).create_decimal(Decimal(value)))
        for rounding in (ROUND_FLOOR, ROUND_CEILING)
    )
    return below, above


def written(value: Fraction) -> str:
    """A finite decimal in full, without an exponent."""
    exact = Context(60).divide(Decimal(value.numerator), Decimal(value.denominator))
    return format(exact, "f")
