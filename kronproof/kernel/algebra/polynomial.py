"""Polynomials over terms, with rational exponents.

Whoever gives a base an exponent answers for its sign: a negative exponent needs a base that is
not 0, and a fractional one a base that is not negative. Exponents then add as they should.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache

from flint import fmpq, fmpq_mpoly_ctx

from kronproof.kernel.goal import Rejected
from kronproof.kernel.numbers import fraction, rational
from kronproof.logic import INTEGER, ONE, Term, apply, number, product, total
from kronproof.logic.interruption import checkpoint

Exponent = int | Fraction
Monomial = tuple[tuple[Term, Exponent], ...]

MAX_EXPANDED_POWER = 24
MAX_PRODUCT = 40_000  # pairs of monomials in one multiplication
_MAX_FACTORED = (300, 120)  # monomials, and degree in one base


class TooLong(Rejected):
    """The expanded form would be too long."""


@lru_cache(maxsize=50_000)
def _order(base: Term) -> tuple[int, str]:
    return base.size, str(base)


def _plain(exponent: Exponent) -> Exponent:
    return exponent.numerator if exponent.denominator == 1 else exponent


class Ring:
    """Remembers the bases that stand for a polynomial, so that whole powers of them expand."""

    def __init__(self) -> None:
        self.expansions: dict[Term, Poly] = {}

    def constant(self, value: Exponent | fmpq) -> Poly:
        return Poly(self, {(): value if isinstance(value, fmpq) else rational(value)})

    def base(self, poly: Poly) -> Term:
        """A base that stands for the polynomial."""
        if poly.terms != {((poly.term, 1),): 1}:
            self.expansions[poly.term] = poly
        return poly.term

    def power(self, base: Term, exponent: Exponent = 1) -> Poly:
        return self.monomial({base: exponent})

    def monomial(self, powers: Mapping[Term, Exponent], coefficient: fmpq | None = None) -> Poly:
        """A product of powers. The whole part of a number's or a polynomial's is multiplied out."""
        checkpoint()
        coefficient = fmpq(1) if coefficient is None else coefficient
        kept, expanded = [], []
        for base, exponent in sorted(powers.items(), key=lambda item: _order(item[0])):
            whole = math.floor(exponent)
            if base.op == "number" and abs(whole) * base.value.numerator.bit_length() <= 4000:
                coefficient *= rational(base.value) ** whole
                exponent -= whole
            elif base in self.expansions and 1 <= whole <= MAX_EXPANDED_POWER:
                expanded.append(self.expansions[base] ** whole)
                exponent -= whole
            elif is_alternating(base):
                exponent %= 2
            if exponent:
                kept.append((base, _plain(exponent)))
        return math.prod(expanded, start=Poly(self, {tuple(kept): coefficient}))

    def total(self, polys: Iterable[Poly]) -> Poly:
        terms: dict[Monomial, fmpq] = {}
        for poly in polys:
            for monomial, coefficient in poly.terms.items():
                terms[monomial] = terms.get(monomial, 0) + coefficient
        return Poly(self, terms)


def is_alternating(base: Term) -> bool:
    """Whether the base is a whole power of -1."""
    return base.op == "pow" and base.args[0] is _MINUS_ONE and base.args[1].sort == INTEGER


_MINUS_ONE = number(-1)


class Poly:
    """A sum of monomials with rational coefficients."""

    def __init__(self, ring: Ring, terms: Mapping[Monomial, fmpq]) -> None:
        self.ring = ring
        self.terms = {monomial: value for monomial, value in terms.items() if value != 0}

    def _lift(self, other: Poly | Exponent) -> Poly:
        return other if isinstance(other, Poly) else self.ring.constant(other)

    def __add__(self, other: Poly | Exponent) -> Poly:
        return self.ring.total((self, self._lift(other)))

    def __neg__(self) -> Poly:
        return Poly(self.ring, {monomial: -value for monomial, value in self.terms.items()})

    def __sub__(self, other: Poly | Exponent) -> Poly:
        return self + -other

    def __mul__(self, other: Poly | Exponent) -> Poly:
        pairs = self._lift(other).terms
        if len(self.terms) * len(pairs) > MAX_PRODUCT:
            raise TooLong("the expanded form is too long")
        return self.ring.total(
            self.ring.monomial(_merged(left, right), a * b)
            if left and right
            else Poly(self.ring, {left or right: a * b})
            for left, a in self.terms.items()
            for right, b in pairs.items()
        )

    def __pow__(self, times: int) -> Poly:
        if times and len(self.terms) == 1:
            [(monomial, value)] = self.terms.items()
            if abs(value) == 1 or value.height_bits() * times <= 4000:
                sign = value ** (times if abs(value) != 1 else times % 2)
                return self.ring.monomial({base: power * times for base, power in monomial}, sign)
        if times > MAX_EXPANDED_POWER:
            return self.ring.power(self.ring.base(self), times) if self.terms else self
        return math.prod([self] * times, start=self.ring.constant(1))

    @property
    def constant(self) -> Fraction | None:
        """The value, if the polynomial is a rational number."""
        return None if self.terms.keys() - {()} else self.offset

    @property
    def offset(self) -> Fraction:
        """The rational term."""
        return fraction(self.terms.get((), fmpq(0)))

    @cached_property
    def items(self) -> list[tuple[Monomial, Fraction]]:
        """The monomials and their coefficients in a fixed order, the rational term last."""
        ordered = sorted(self.terms, key=lambda m: [(_order(b), e) for b, e in m[::-1]])
        return [(monomial, fraction(self.terms[monomial])) for monomial in reversed(ordered)]

    @cached_property
    def bases(self) -> list[Term]:
        return sorted({base for monomial in self.terms for base, _ in monomial}, key=_order)

    @cached_property
    def term(self) -> Term:
        positive_first = sorted(self.items, key=lambda item: item[1] < 0)
        return total(monomial_term(*item) for item in positive_first)

    def cleared(self) -> tuple[dict[Term, Exponent], Poly]:
        """The common monomial, denominators included, and the polynomial that it multiplies."""
        common: dict[Term, Exponent] = {}
        rest = self
        while True:
            rows = [dict(monomial) for monomial in rest.terms]
            lowest = {base: min(row.get(base, 0) for row in rows) for base in rest.bases}
            lowest = {base: power for base, power in lowest.items() if power}
            if not lowest:
                return common, rest
            common = _merged(common.items(), lowest.items())
            inverse = [(base, -power) for base, power in lowest.items()]
            rest = self.ring.total(
                self.ring.monomial(_merged(monomial, inverse), value)
                for monomial, value in rest.terms.items()
            )

    @cached_property
    def factored(self) -> tuple[Fraction, dict[Term, Exponent]]:
        """A rational, and powers of irreducible bases, whose product is the polynomial."""
        powers, rest = self.cleared()
        if rest.constant is not None:
            return rest.constant, powers
        scale, factors = rest._irreducible()
        for factor, times in factors:
            coefficients = [value for _, value in factor.items]
            content = Fraction(
                math.gcd(*(value.numerator for value in coefficients)),
                math.lcm(*(value.denominator for value in coefficients)),
            )
            content = content if coefficients and coefficients[0] > 0 else -content
            scale *= content**times
            if content and (primitive := factor * (1 / content)).constant is None:
                powers = _merged(powers.items(), [(self.ring.base(primitive), times)])
        return scale, {base: power for base, power in powers.items() if power}

    def _irreducible(self) -> tuple[Fraction, list[tuple[Poly, int]]]:
        rows = [dict(monomial) for monomial in self.terms]
        roots = {b: math.lcm(*(row.get(b, 0).denominator for row in rows)) for b in self.bases}
        degrees = [tuple(int(row.get(b, 0) * root) for b, root in roots.items()) for row in rows]
        if len(rows) > _MAX_FACTORED[0] or max(map(max, degrees)) > _MAX_FACTORED[1]:
            return Fraction(1), [(self, 1)]
        context = fmpq_mpoly_ctx.get(("x", len(roots)))
        coefficients = dict(zip(degrees, self.terms.values(), strict=True))
        scale, factors = context.from_dict(coefficients).factor()

        def monomial(degree: tuple[int, ...], value: fmpq) -> Poly:
            pairs = zip(roots.items(), degree, strict=True)
            return self.ring.monomial({b: Fraction(int(n), root) for (b, root), n in pairs}, value)

        return fraction(scale), [
            (self.ring.total(monomial(*term) for term in factor.terms()), int(times))
            for factor, times in factors
        ]


def _merged(
    left: Iterable[tuple[Term, Exponent]], right: Iterable[tuple[Term, Exponent]]
) -> dict[Term, Exponent]:
    powers = dict(left)
    for base, exponent in right:
        powers[base] = powers.get(base, 0) + exponent
    return powers


def monomial_term(powers: Iterable[tuple[Term, Exponent]], scale: Exponent = 1) -> Term:
    """A product of powers as a person would write it."""
    above, below = [number(abs(scale.numerator))], [number(scale.denominator)]
    for base, exponent in powers:
        size = max(exponent, -exponent)
        power = base if size == 1 else apply("sqrt", base) if 2 * size == 1 else base**size
        (above if exponent > 0 else below).append(power)
    divisor = product(below)
    quotient = product(above) if divisor is ONE else product(above) / divisor
    return quotient if scale > 0 else -quotient
