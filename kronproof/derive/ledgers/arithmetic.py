"""Conditions at a point, as arithmetic on the numbers that stay unknown there.

A norm, a mean or an opaque quantity is one unknown, which two steps share if they write it alike.
A family too long to write out is known by one member, which stands for all of them.
"""

from collections.abc import Collection, Hashable
from contextlib import suppress
from fractions import Fraction

from flint import arb

from kronproof.derive.algebra.monomials import Algebra
from kronproof.derive.ledgers.means import chance, mean, union_bound
from kronproof.derive.ledgers.point import Point
from kronproof.kernel.signs import NOT_NEGATIVE, sign_analysis
from kronproof.logic import (
    BOOLEAN,
    FALSE,
    INTEGER,
    ONE,
    RELATIONS,
    TRUE,
    Term,
    apply,
    body_at,
    conjunction,
    disjunction,
    fresh,
    negation,
    number,
    variable,
    with_standard_indices,
)
from kronproof.logic.randomness import OUTCOME
from kronproof.search.unroll import JOINS

_ARITHMETIC = ("add", "neg", "mul", "div", "pow", "sqrt", "exp", "log", "log2", "Abs", "Min", "Max")
_SIZES = ("norm", "spectral_norm", "nuclear_norm", "rank", "Prob")
MEMBER = variable("member_", INTEGER)
_LONGEST = 8  # of a range that is written out


class Arithmetic:
    """Reads terms at a point.

    Attributes:
        tuned: The variables that a search chooses, which are known in each of its trials.
        terms: The term that each unknown names.
        nonnegative: Those of the names whose terms are never negative.
        laws: The union bound, for each probability that has one.
    """

    def __init__(self, point: Point, tuned: Collection[Term]) -> None:
        self.point, self.tuned = point, set(tuned)
        self.terms: dict[Term, Term] = {}
        self.nonnegative: set[Term] = set()
        self.laws: list[Term] = []
        self._names: dict[Hashable, Term] = {}  # an unknown, or the number that it was set to
        self._read: dict[Term, Term] = {}
        self._has_pins = False

    def pin(self, term: Term, value: Term) -> None:
        """Give a value to a term that the point leaves unknown."""
        self._names[self._key(with_standard_indices(term))] = self.of(value)
        self._read, self._has_pins = {}, True

    def is_known(self, term: Term) -> bool:
        if all(x in self.tuned or x in self.point.values for x in term.free):
            return True
        is_readable = self._has_pins and (term.is_number or term.sort == BOOLEAN)
        return is_readable and not self.unknowns_in(self.of(term))

    def unknowns_in(self, term: Term) -> frozenset[Term]:
        """Those of a term that has been read."""
        return term.free - self.tuned

    def of(self, term: Term) -> Term:
        if term not in self._read:
            self._read[term] = self._condition(term) if term.sort == BOOLEAN else self._number(term)
        return self._read[term]

    def _condition(self, condition: Term) -> Term:
        op, args = condition.op, condition.args
        if condition.free <= self.point.values.keys():
            with suppress(ArithmeticError):
                return TRUE if self.point.evaluator.holds(condition) else FALSE
        if op in ("and", "or"):
            return (conjunction if op == "and" else disjunction)(map(self.of, args))
        if op == "not":
            return negation(self.of(args[0]))
        if op in ("<", ">") and all(arg.sort == INTEGER for arg in args):
            return apply(f"{op}=", self.of(args[0]), self.of(args[1] + (1 if op == ">" else -1)))
        if op in RELATIONS and all(arg.is_number for arg in args):
            return apply(op, *map(self.of, args))
        if op == "All":
            return conjunction(map(self.of, self._members(condition) or [_any_member(condition)]))
        event = _at_an_outcome(condition) if op == "AlmostSurely" else condition
        if event.op in RELATIONS and event.op != "!=" and all(x.is_number for x in event.args):
            means = apply(event.op, *map(mean, event.args))
            return conjunction([self._unknown(condition) > 0, self.of(means)])
        return self._unknown(condition) > 0

    def _number(self, term: Term) -> Term:
        if term in self.tuned or term.op == "number":
            return term
        if term.free <= self.point.values.keys():
            with suppress(ArithmeticError, ValueError):
                return number(Fraction(float(arb(self.point.evaluator.value(term)))))
        if term.op == "at" and len(alike := self._entries(term.args[0])) == 1:
            return self.of(alike.pop())
        if term.op in JOINS and (members := self._members(term)):
            return self.of(JOINS[term.op](members))
        if term.op == "Sum":
            lower, upper = term.args[2:]
            return self.of((upper if lower is ONE else upper - lower + 1) * _any_member(term))
        if term.op in ("Maximum", "Minimum"):
            return self.of(_any_member(term))
        if term.op in ("Mean", "Prob") and term.args[0].op == "across" and len(term.args) == 1:
            plain = (mean if term.op == "Mean" else chance)(_at_an_outcome(term))
            is_plain = with_standard_indices(plain) is with_standard_indices(term)
            return self._unknown(term) if is_plain else self.of(plain)
        is_function = (term.operator.floats or term.op == "If") and all(
            map(self.is_known, term.args)
        )
        if term.op in _ARITHMETIC or is_function or term.op in ("floor", "ceiling"):
            return self._cancelled(apply(term.op, *map(self.of, term.args)))
        return self._unknown(term)

    def _entries(self, family: Term) -> set[Term]:
        return set(self.point.values[family].args) if family in self.point.values else set()

    def _cancelled(self, term: Term) -> Term:
        """Intervals know nothing of x/x, so an unknown should stand in a quotient only once."""
        if term.op == "div" and self.unknowns_in(term.args[0]) & self.unknowns_in(term.args[1]):
            return Algebra(lambda _: 1).tidy(term)
        return term

    def indices(self, lower: Term, upper: Term) -> list[Term]:
        """Those of a range, if it is short."""
        lower, upper = self.of(lower), self.of(upper)
        if lower.op == upper.op == "number" and upper.value - lower.value < _LONGEST:
            return [number(k) for k in range(int(lower.value), int(upper.value) + 1)]
        return []

    def _members(self, binder: Term) -> list[Term]:
        return [body_at(binder, k) for k in self.indices(*binder.args[2:])]

    def _unknown(self, term: Term) -> Term:
        term = with_standard_indices(term)
        if (key := self._key(term)) not in self._names:
            name = self._names[key] = variable(f"unknown_{len(self.terms)}_")
            self.terms[name] = term
            if term.op in _SIZES or (term.is_number and sign_analysis(()).of(term) <= NOT_NEGATIVE):
                self.nonnegative.add(name)
            if term.op == "Prob" and term.args[0].op == "across":
                union = union_bound(_at_an_outcome(term))
                self.laws += [name <= self.of(union)] if union else []
        return self._names[key]

    def _key(self, term: Term, bound: frozenset[Term] = frozenset()) -> Hashable:
        """What two spellings of a term share, such as x[T] and x[1 + 1] where T is 2."""
        if term.op == "resized":
            return self._key(term.args[0], bound)
        is_fixed = term.free <= self.point.values.keys() and term.free.isdisjoint(bound)
        if term.sort == INTEGER and is_fixed:
            with suppress(ArithmeticError):
                return self.point.evaluator.integer(term)
        bound = bound | {term.args[1]} if term.binds else bound
        return (term.op, *(self._key(arg, bound) for arg in term.args)) if term.args else term


def _at_an_outcome(term: Term) -> Term:
    """The random term of which this one takes the mean, the probability or the like."""
    return body_at(term.args[0], OUTCOME)


def _any_member(binder: Term) -> Term:
    return body_at(binder, fresh(MEMBER.name, INTEGER, binder))
