"""A rational inequality as a sum of squares times products of its hypotheses."""

import math
from collections.abc import Iterator
from itertools import combinations
from itertools import product as choices

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from kronproof.kernel.numbers import fraction
from kronproof.logic import Term, equation, number, product
from kronproof.logic.interruption import checkpoint
from kronproof.search.plan import Plan
from kronproof.search.state import GoalState
from kronproof.theories.polynomials.search.cones import kernel
from kronproof.theories.polynomials.search.problem import as_quotient, constraints_of, polynomial
from kronproof.theories.polynomials.search.semidefinite import Block, Squares, sums_of_squares

_MAX_BASIS = 28
_MAX_FACTS = 3  # in one product
_ROOM = fmpq(1, 2**14)  # by which a strict inequality must hold, beside its largest coefficient
_GRID = (0, 1, -1, 2, -2, 3, 4)  # where points of equality are sought


def as_squares(state: GoalState, entries: int) -> Iterator[Plan]:
    """With at most this many entries in all the Gram matrices."""
    variables = state.variables
    if quotient := as_quotient(state.margin, variables):
        problem = _Problem(state, variables, entries)
        numerator, denominator = map(problem.ring.from_dict, quotient)
        if sign := problem.sign_of(denominator):
            yield from problem.plans(sign * numerator, sign * denominator)


class _Problem:
    def __init__(self, state: GoalState, variables: tuple[Term, ...], entries: int) -> None:
        self.state, self.variables, self.entries = state, variables, entries
        self.ring = fmpq_mpoly_ctx.get(("x", len(variables)), "degrevlex")
        self.inequalities: list[fmpq_mpoly] = []
        self.equations: list[fmpq_mpoly] = []
        for constraint in constraints_of(state.given, variables):
            poly = self.ring.from_dict(constraint.numerator)
            if constraint.relation == "==":
                self.equations.append(poly)
            elif sign := self.sign_of(self.ring.from_dict(constraint.denominator)):
                self.inequalities.append(sign * poly)
        # A single equation such as a + b + c == 3 is better spent on making all else homogeneous.
        self.unit, self.moduli = None, self.equations
        if len(self.equations) == 1 and self.equations[0].total_degree() == 1:
            (line,) = self.equations
            if constant := line(*[0] * len(variables)):
                self.unit, self.moduli = 1 - line / constant, []
                self.inequalities = list(map(self.homogeneous, self.inequalities))

    def homogeneous(self, poly: fmpq_mpoly) -> fmpq_mpoly:
        if self.unit is None:
            return poly
        parts = (
            self.ring.term(x, powers) * self.unit ** (poly.total_degree() - sum(powers))
            for powers, x in poly.terms()
        )
        return sum(parts, poly * 0)

    def term(self, poly: fmpq_mpoly) -> Term:
        terms = {tuple(map(int, powers)): fraction(x) for powers, x in poly.terms()}
        return polynomial(terms, self.variables)

    def factored(self, poly: fmpq_mpoly) -> Term:
        content, factors = poly.factor()
        powers = (self.term(x) if n == 1 else self.term(x) ** int(n) for x, n in factors)
        return product([number(fraction(content)), *powers])

    def sign_of(self, poly: fmpq_mpoly) -> int | None:
        return {">": 1, "<": -1}.get((self.state.sign(self.factored(poly)) or " ")[0])

    def reduced(self, poly: fmpq_mpoly) -> fmpq_mpoly:
        checkpoint()
        for modulus in self.moduli:
            poly %= modulus
        return poly

    def plans(self, target: fmpq_mpoly, denominator: fmpq_mpoly) -> Iterator[Plan]:
        """At the least degree first. A form is then multiplied, and anything else lifted."""
        one, is_strict = self.ring.constant(1), self.state.relation == ">"
        room = _ROOM * max(map(abs, target.coeffs()), default=1) * is_strict
        spent = self.homogeneous(target - room)
        degree = int(spent.total_degree())
        is_form = all(map(_is_form, [spent, *self.inequalities, *self.moduli]))
        attempts = [(one, degree), (one, degree + 1), (one, degree + 2)]
        if is_form:
            linear = [poly for poly in self.inequalities if poly.total_degree() == 1]
            lifts = [sum(linear, one * 0)] if len(linear) >= len(self.variables) else []
            lifts.append(sum((x * x for x in self.ring.gens()), one * 0))
            attempts = [(lift, degree + int(lift.total_degree())) for lift in (one, *lifts)]
        zeros = self._zeros(spent)
        for lift, top in attempts[:1] if is_form and is_strict else attempts:
            products = dict(self._products(top, is_form))
            blocks = [
                self._block(facts, bound, is_form, zeros) for facts, bound in products.items()
            ]
            sizes = [len(block.basis) for block in blocks]
            if (
                not 0 < sum(n * (n + 1) // 2 for n in sizes) <= self.entries
                or max(sizes) > _MAX_BASIS
            ):
                continue
            if found := sums_of_squares(spent * lift, blocks, self.reduced):
                summands = dict(zip(products, found, strict=True))
                summands[()] = summands.get((), []) + ([(room, one)] if room else [])
                yield self._plan(target * lift, denominator, lift, summands)
                return

    def _products(self, degree: int, is_form: bool) -> Iterator[tuple[tuple[int, ...], int]]:
        """Positions of hypotheses, and the degree that their product leaves for a square's root."""
        for size in range(_MAX_FACTS + 1):
            for facts in combinations(range(len(self.inequalities)), size):
                spare = degree - sum(int(self.inequalities[n].total_degree()) for n in facts)
                if spare >= 0 and not (is_form and spare % 2):
                    yield facts, spare // 2

    def _factor(self, facts: tuple[int, ...]) -> fmpq_mpoly:
        return math.prod((self.inequalities[n] for n in facts), start=self.ring.constant(1))

    def _block(
        self, facts: tuple[int, ...], degree: int, is_form: bool, zeros: list[tuple[int, ...]]
    ) -> Block:
        """Its squares vanish at the points of equality where its factor does not."""
        basis = [self.ring.constant(1)]
        for _ in range(degree):
            letters = [*self.ring.gens(), *([] if is_form else [self.ring.constant(1)])]
            basis = [
                *{str(x * y): x * y for x in basis[: 4 * _MAX_BASIS] for y in letters}.values()
            ]
        block = Block(self._factor(facts), [x for x in basis if self.reduced(x) == x])
        values = [tuple(int(x(*at)) for x in block.basis) for at in zeros if block.factor(*at)]
        return block.within(kernel(values, len(block.basis))) if values and block.basis else block

    def _zeros(self, target: fmpq_mpoly) -> list[tuple[int, ...]]:
        grid = _GRID if len(self.variables) <= 4 else _GRID[:3]
        return [
            point
            for point in choices(grid, repeat=len(self.variables))
            if all(poly(*point) >= 0 for poly in self.inequalities)
            and not any(poly(*point) for poly in (*self.moduli, target))
        ]

    def _plan(
        self,
        target: fmpq_mpoly,
        denominator: fmpq_mpoly,
        lift: fmpq_mpoly,
        found: dict[tuple[int, ...], Squares],
    ) -> Plan:
        summands, equations, rest = [], [], target
        for facts, squares in found.items():
            conditions = [self.term(self.inequalities[n]) >= 0 for n in facts]
            for weight, root in squares:
                summands.append((number(fraction(weight)), self.term(root), *conditions))
                rest = rest - weight * root**2 * self._factor(facts)
        for modulus in self.equations:
            multiple, rest = divmod(rest, modulus)
            equations.append((self.term(multiple), equation(self.term(modulus), 0)))
        multiplier = product([self.factored(denominator), self.term(lift)])
        plan = Plan("combination", (multiplier, tuple(summands), tuple(equations)))
        if lift.is_one() or self.state.holds(self.term(lift) > 0):
            return plan
        return Plan("cases", (self.term(lift) > 0,), first=plan)


def _is_form(poly: fmpq_mpoly) -> bool:
    return len({sum(powers) for powers in poly.monoms()}) <= 1
