"""Terms as quotients of polynomials, in coordinates that are not negative and in roots."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from flint import fmpz, fmpz_mpoly, fmpz_mpoly_ctx

from kronproof.kernel.goal import Rejected, require
from kronproof.logic import Term, apply
from kronproof.logic.interruption import checkpoint

MAX_ROOTS = 6
_MAX_EXPONENT = 64
_PRODUCTS_PER_STEP = 50


class Budget:
    """Counts work, in steps of about a microsecond, so that load changes no answer."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        checkpoint()
        self.steps -= steps
        require(self.steps >= 0, "the polynomials grow too large")

    def times(self, left: fmpz_mpoly, right: fmpz_mpoly) -> fmpz_mpoly:
        words = 1 + (left.leading_coefficient() * right.leading_coefficient()).bit_length() // 64
        self.spend(words * len(left) * len(right) // _PRODUCTS_PER_STEP)
        product = left * right
        self.spend(len(product))
        return product


class Root(NamedTuple):
    """An unknown that is not negative, and whose square or cube is the radicand."""

    unknown: fmpz_mpoly
    degree: int
    radicand: fmpz_mpoly  # in the coordinates and the earlier roots


class Quotient(NamedTuple):
    """Its denominator is not 0 wherever the `conditions` of its reader hold."""

    numerator: fmpz_mpoly
    denominator: fmpz_mpoly


def reduced(poly: fmpz_mpoly, roots: Sequence[Root], budget: Budget) -> fmpz_mpoly:
    """The same value, with each root's powers below its degree."""
    for unknown, degree, radicand in reversed(roots):
        while not (multiple := poly // unknown**degree).is_zero():
            poly = poly % unknown**degree + budget.times(multiple, radicand)
    return poly


class QuotientReader:
    """Reads terms. A quotient is the term's value if the conditions hold and no radicand is < 0."""

    def __init__(self, coordinates: int, budget: Budget) -> None:
        self.ring = fmpz_mpoly_ctx.get(("x", MAX_ROOTS + coordinates), "lex")
        self.coordinates = self.ring.gens()[MAX_ROOTS:]
        self.one, self.budget = self.ring.constant(1), budget
        self.known: dict[Term, Quotient] = {}
        self.roots: list[Root] = []
        self.conditions: list[Term] = []

    def of(self, term: Term) -> Quotient:
        if term not in self.known:
            self.known[term] = self._compute(term)
        return self.known[term]

    def _compute(self, term: Term) -> Quotient:
        args = term.args
        match term.op:
            case "number":
                return Quotient(*map(self.ring.constant, term.value.as_integer_ratio()))
            case "add" | "mul":
                return reduce(self._plus if term.op == "add" else self._times, map(self.of, args))
            case "neg":
                return Quotient(-self.of(args[0]).numerator, self.of(args[0]).denominator)
            case "div":
                return self._times(self.of(args[0]), self._power(args[1], Fraction(-1)))
            case "sqrt":
                return self._power(args[0], Fraction(1, 2))
            case "pow" if args[1].op == "number":
                return self._power(args[0], args[1].value)
            case "Abs":
                return Quotient(*map(self._magnitude, self.of(args[0])))
        raise Rejected(f"{term} is not algebraic in the coordinates")

    def _reduced(self, poly: fmpz_mpoly) -> fmpz_mpoly:
        return reduced(poly, self.roots, self.budget)

    def _lowest(self, numerator: fmpz_mpoly, denominator: fmpz_mpoly) -> Quotient:
        numerator, denominator = self._reduced(numerator), self._reduced(denominator)
        require(not denominator.is_zero(), "a denominator is 0")
        common = numerator.gcd(denominator)
        return Quotient(numerator / common, denominator / common)

    def _plus(self, left: Quotient, right: Quotient) -> Quotient:
        times, common = self.budget.times, left.denominator.gcd(right.denominator)
        for_left, for_right = right.denominator / common, left.denominator / common
        numerator = times(left.numerator, for_left) + times(right.numerator, for_right)
        return self._lowest(numerator, times(left.denominator, for_left))

    def _times(self, left: Quotient, right: Quotient) -> Quotient:
        return self._lowest(*map(self.budget.times, left, right))

    def _power(self, base: Term, exponent: Fraction) -> Quotient:
        count, degree = abs(exponent.numerator), exponent.denominator
        require(count <= _MAX_EXPONENT, "the power is too high")
        value = self.of(base)
        if exponent < 0:
            self.conditions.append(apply("!=", base, 0))
            require(not value.numerator.is_zero(), "a denominator is 0")
            value = Quotient(value.denominator, value.numerator)
        if degree > 1:
            self.conditions.append(base >= 0)
        for prime in (2, 3):
            while degree % prime == 0:
                value, degree = self._root(value, prime), degree // prime
        require(degree == 1, "the root is not made of square and cube roots")
        return reduce(self._times, [value] * count) if count else Quotient(self.one, self.one)

    def _root(self, value: Quotient, degree: int) -> Quotient:
        """Of a value that is not negative. Whole powers are taken out of the radicand."""
        numerator, denominator = value
        content, factors = reduce(
            self.budget.times, [denominator] * (degree - 1), numerator
        ).factor_squarefree()
        outside = self.one * _whole_root(content, degree)
        inside = self.one * content / outside**degree
        for factor, power in factors:
            outside *= factor ** (power // degree)
            inside *= factor ** (power % degree)
        root = self._named(self._reduced(inside), degree)
        scale = map(self._magnitude, self._lowest(outside, denominator))
        return self._times(Quotient(*scale), Quotient(root, self.one))

    def _magnitude(self, poly: fmpz_mpoly) -> fmpz_mpoly:
        for signed in (poly, -poly):
            if all(coefficient > 0 for coefficient in signed.coeffs()):
                return signed
        return self._named(self._reduced(self.budget.times(poly, poly)), 2)

    def _named(self, radicand: fmpz_mpoly, degree: int) -> fmpz_mpoly:
        if radicand.is_zero() or radicand.is_one():
            return radicand
        for root in self.roots:
            if (root.degree, root.radicand) == (degree, radicand):
                return root.unknown
        require(len(self.roots) < MAX_ROOTS, "there are too many roots")
        self.roots.append(Root(self.ring.gen(len(self.roots)), degree, radicand))
        return self.roots[-1].unknown


def _whole_root(content: fmpz, degree: int) -> int:
    """A positive integer whose power divides the content: the largest, if that is short."""
    primes = content.factor() if 0 < content.bit_length() <= 64 else []
    return math.prod(int(prime) ** (power // degree) for prime, power in primes)
