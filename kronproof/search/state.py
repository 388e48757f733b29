"""What tactics know of a goal: its normal form, and how it behaves on sample points."""

from functools import cached_property
from itertools import islice

import numpy as np

from kronproof.kernel import Goal
from kronproof.kernel.algebra import Normalizer, Poly, normalizer
from kronproof.kernel.checker import cached
from kronproof.kernel.evaluate import SETTLED_BY_PROOF
from kronproof.kernel.rules.leaves import oriented
from kronproof.kernel.signs import sign_analysis
from kronproof.logic import (
    FALSE,
    QUANTIFIERS,
    RELATIONS,
    Term,
    apply,
    conjunction,
    negation,
    subterms,
)
from kronproof.logic.randomness import has_randomness
from kronproof.search import unroll
from kronproof.search.floats import Table
from kronproof.search.sampling import draw, select, variables_of, with_solving_errors

_ROWS = 400
_QUANTIFYING = (*QUANTIFIERS, "Lambda", "subject_to")
_RATIONAL = ("number", "variable", "add", "mul", "neg", "div", "Abs", "Min", "Max", "If")
_LOGICAL = ("true", "false", "and", "or", "not", *RELATIONS)


class GoalState:
    """A goal, with what is worked out about it once for all tactics."""

    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self.given, self.show = goal
        self.is_relation = goal.show.op in RELATIONS
        # A relation is read as `margin relation 0`, with the relation not < or <=.
        self.relation, self.margin = oriented(goal.show) if self.is_relation else ("", goal.show)
        self.is_inequality = self.relation in (">", ">=")
        self.variables = variables_of(goal.show)

    @property
    def normal(self) -> Normalizer:
        return normalizer(self.given)

    @property
    def poly(self) -> Poly:
        return self.normal.of(self.margin)

    @cached_property
    def is_tidy(self) -> bool:
        """Whether the goal is an inequality with one irreducible polynomial on the left."""
        if not self.is_inequality or self.show is not apply(self.relation, self.poly.term, 0):
            return False
        scale, powers = self.poly.factored
        return abs(scale) == 1 and list(powers.values()) == [1]

    @cached_property
    def samples(self) -> Table:
        """Admissible points. There are none if floats cannot read a hypothesis."""
        given = (FALSE,) if any(map(is_beyond_floats, self.given)) else self.given
        return _samples(given, variables_of(*self.goal.terms))

    @cached_property
    def plain_samples(self) -> Table:
        """Points that meet the hypotheses which floats can read, and perhaps not the others."""
        given = tuple(fact for fact in self.given if not is_beyond_floats(fact))
        return self.samples if given == self.given else _samples(given, variables_of(*given))

    def holds(self, condition: Term) -> bool:
        """Whether quick arithmetic proves the condition."""
        return condition in self.given or (
            not self._is_denied(condition) and self.normal.holds(condition)
        )

    def is_open(self, condition: Term) -> bool:
        """Whether quick arithmetic proves neither the condition nor its opposite."""
        return not self.holds(condition) and not self.holds(negation(condition))

    def _is_denied(self, condition: Term) -> bool:
        return bool(self.samples.rows and self.samples.truth(condition).fails.any())

    def unsure_factor(self, term: Term) -> Term | None:
        """The simplest factor of the term that seems to take both signs."""
        powers = self.normal.of(term).factored[1]
        odd = sorted((base for base in powers if powers[base] % 2 == 1), key=lambda base: base.size)
        return next((base for base in odd if self.sign(base) is None), None)

    def seems(self, condition: Term) -> bool:
        """Whether no sample is against the condition."""
        if any(map(is_beyond_floats, (*self.given, condition))):
            return is_plausible(self.goal.showing(condition))
        return not self._is_denied(condition)

    def sign(self, term: Term) -> str | None:
        """The strongest of >, <, >=, <= in which the term seems to stand to 0."""
        weak = [op for op in "><" if self.seems(apply(op + "=", term, 0))]
        if len(weak) == 2:
            proved = (op for op in (">", "<", ">=", "<=") if self.holds(apply(op, term, 0)))
            return next(proved, ">=")
        return next((op if self.seems(apply(op, term, 0)) else op + "=" for op in weak), None)

    def last_failure(self, condition: Term, x: Term) -> int | None:
        """A small integer that x does not exceed on any sample against the condition."""
        fails = self.samples.truth(condition).fails
        if not fails.any() or not (last := int(self.samples.columns[x][fails].max() // 1)) < 40:
            return None
        # Overflow or thin samples also end the failures, so look again just beyond them.
        beyond = GoalState(self.goal.assuming(x > last, x <= 2 * abs(last) + 8)).samples
        holds, fails, _ = beyond.truth(condition)
        return last if holds.sum() > 0.8 * beyond.rows and not fails.any() else None


def is_beyond_floats(term: Term) -> bool:
    """Whether it holds a family, an unknown function, a matrix or a quantifier."""
    return unroll.has_family(term) or term.has_matrices or term.contains(*_QUANTIFYING)


@cached(512)
def _samples(given: tuple[Term, ...], variables: tuple[Term, ...]) -> Table:
    if any(fact.contains(*SETTLED_BY_PROOF) for fact in given):  # too slow to solve for
        given = (FALSE,)
    table = draw(given, variables, _ROWS)
    # Beside a boundary, rounding can hide that a point with extreme values lies outside.
    sizes = [np.abs(column) for column in table.columns.values()]
    is_moderate = np.all(
        [np.ones(table.rows)] + [(size == 0) | ((size > 1e-4) & (size < 1e4)) for size in sizes],
        axis=0,
    )
    table = select(table, table.truth(conjunction(given)).holds | is_moderate)
    return with_solving_errors(table, given) if any(x.op == "==" for x in given) else table


@cached(8192)
def is_plausible(goal: Goal) -> bool:
    """False if floats find a point against the goal: then no proof of it is worth seeking."""
    if any(map(has_randomness, goal.terms)) or sign_analysis(goal.given).shows(goal.show):
        return True
    if any(term.has_matrices or term.contains(*_QUANTIFYING) for term in goal.terms):
        return True
    if any(map(unroll.has_family, goal.terms)):
        # At distinct integers a function's values are unrelated, and elsewhere it is not read.
        return all(is_plausible(small) for _, small in islice(unroll.at_small_sizes(goal), 2))
    return not np.any(_samples(goal.given, variables_of(*goal.terms)).truth(goal.show).fails)


def is_algebraic(term: Term) -> bool:
    """Whether the term's own operator is one that polynomial arithmetic knows all about."""
    if term.op == "pow":
        return term.args[1].op == "number" and term.args[1].value.denominator <= 4
    return term.op in (*_RATIONAL, *_LOGICAL, "sqrt")


def hard_terms(*terms: Term) -> list[Term]:
    """The subterms with variables that polynomial arithmetic cannot see into."""
    parts = subterms(*terms)
    return [
        part for part in parts if part.free and not is_algebraic(part) and part.op != "function"
    ]


def binders(*terms: Term) -> list[Term]:
    return [part for part in subterms(*terms) if part.op in ("Sum", "Product")]
