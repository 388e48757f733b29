"""Terms at a point, with a check of the domain at every operator."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from functools import cache

from flint import arb, fmpq

from kronproof.kernel import numbers
from kronproof.kernel.goal import Goal
from kronproof.kernel.numbers import Value
from kronproof.kernel.records import domain, formula
from kronproof.logic import INTEGER, Declaration, Term, apply, number
from kronproof.logic.interruption import checkpoint
from kronproof.logic.operators import Operator
from kronproof.logic.registry import Registry

MAX_TERMS = 300_000  # in a sum or product, with those nested in it

SIGNS = {"<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}

# For each operator that needs more than its record: its value, its truth, and a term without
# variables that has its value.
VALUES: Registry[Callable[[Evaluator, Term], Value]] = Registry("trusted")
TRUTHS: Registry[Callable[[Evaluator, Term], bool]] = Registry("trusted")
CLOSED_FORMS: Registry[Callable[[Evaluator, Term], Term]] = Registry("trusted")
# Where numbers do not settle a relation with one of these, a proof does, as for a quantifier.
SETTLED_BY_PROOF = ("Integral", "Series", "InfiniteProduct", "Limit", "Derivative")


class Undefined(ArithmeticError):
    """The term certainly has no value here."""


class Unsettled(ArithmeticError):
    """The working precision does not settle a comparison."""


class TooLarge(Unsettled):
    """No precision would help."""


class Evaluator:
    """Evaluates terms at one point, at FLINT's working precision.

    Args:
        point: A closed term for each variable, a nested list for each family or matrix, and a
            `Lambda` for each unknown function.
        starts: The first value of each index of each family.
        vanishes: Proves a closed term to be 0, where a ball cannot.
        declared: The type of each symbol, which a quantified condition needs.
        proves: Proves a goal without variables, which is how such a condition is settled.
    """

    def __init__(
        self,
        point: Mapping[Term, Term] = {},
        starts: Mapping[Term, tuple[int, ...]] = {},
        vanishes: Callable[[Term], bool] = lambda _: False,
        *,
        declared: Mapping[Term, Declaration] = {},
        proves: Callable[[Goal], bool] = lambda _: False,
    ) -> None:
        self.point, self.starts, self.declared = point, starts, declared
        self.vanishes, self.proves = vanishes, proves
        self.given: tuple[Term, ...] = ()  # the hypotheses that were found to hold here
        self.indices: dict[Term, fmpq] = {}
        self.known: dict[Term, Value] = {}
        self.room = MAX_TERMS

    def holds(self, condition: Term) -> bool:
        """The truth of a condition, read left to right."""
        if condition.op in SIGNS and condition.contains("subject_to"):
            return TRUTHS.table["ForAll"](self, condition)  # only a proof finds a supremum
        if condition.op in SIGNS:
            try:
                return self.compare(*condition.args) in SIGNS[condition.op]
            except Unsettled:
                if not condition.contains(*SETTLED_BY_PROOF):
                    raise
                return TRUTHS.table["ForAll"](self, condition)
        return TRUTHS.table[condition.op](self, condition)

    def compare(self, left: Term, right: Term) -> int:
        found = numbers.sign(self.value(left) - self.value(right))
        if found is None and not self.vanishes(self.closed(left - right)):
            raise Unsettled(f"cannot tell {left} from {right}")
        return found or 0

    def require(self, *conditions: Term) -> None:
        for condition in conditions:
            if not self.holds(condition):
                raise Undefined(f"it needs {condition}")

    def floor(self, term: Term) -> int:
        value = self.value(term)
        if isinstance(value, fmpq):
            return int(value.floor())
        if not abs(value) < arb(2) ** numbers.MAX_BITS:
            raise TooLarge(f"{term} is too large")
        if not value.rad() < 0.25:
            raise Unsettled(f"cannot find the floor of {term}")
        # Rounded exactly: in a ball, the half can shift a long number by more than 1.
        nearest = 0 if abs(value) < 0.5 else int((value.mid().fmpq() + fmpq(1, 2)).floor())
        return nearest if self.compare(term, number(nearest)) >= 0 else nearest - 1

    def integer(self, term: Term) -> int:
        whole = self.floor(term)
        if term.sort != INTEGER and self.compare(term, number(whole)):
            raise Undefined(f"{term} is not an integer")
        return whole

    def steps(self, binder: Term) -> Iterator[Evaluator]:
        """An evaluator for each value of the binder's index."""
        lower, upper = map(self.integer, binder.args[2:])
        if upper - lower >= self.room:
            raise TooLarge(f"more than {MAX_TERMS:,} terms")
        for position in range(lower, upper + 1):
            step = copy(self)
            step.indices = self.indices | {binder.args[1]: fmpq(position)}
            step.room = self.room // (upper - lower + 1)
            yield step

    def __copy__(self) -> Evaluator:
        twin = object.__new__(Evaluator)  # the usual way costs more than a term of a long sum
        vars(twin).update(vars(self))
        return twin

    def value(self, term: Term) -> Value:
        if not term.free.isdisjoint(self.indices):
            return self.indices[term] if term in self.indices else self._compute(term)
        if term not in self.known:
            self.known[term] = self._compute(term)
        return self.known[term]

    def _compute(self, term: Term) -> Value:
        checkpoint()
        if term.op == "number":
            return numbers.rational(term.value)
        if term.op == "variable":
            return self.value(self.point[term])
        return VALUES.table.get(term.op, Evaluator.by_record)(self, term)

    def by_record(self, term: Term) -> Value:
        """The value of a function of one real, from its record alone."""
        operator = term.operator
        if operator.ball is None:
            raise TooLarge(f"{term.op} cannot be evaluated")
        (argument,) = map(self.value, term.args)
        self.require(*domain(term))
        if isinstance(argument, fmpq) and argument in (exact := _rational_values(operator)):
            return exact[argument]
        value: Value = operator.ball(arb(argument))
        return value

    def closed(self, term: Term) -> Term:
        """A term without variables that has the same value."""
        if isinstance(value := self.value(term), fmpq):
            return number(numbers.fraction(value))
        if term.op == "variable":
            return self.point[term]
        if closed_form := CLOSED_FORMS.table.get(term.op):
            return closed_form(self, term)
        return apply(term.op, *map(self.closed, term.args))


@cache
def _rational_values(operator: Operator) -> dict[fmpq, fmpq]:
    pairs = ((formula(point), formula(value)) for point, value in operator.exact.items())
    return {
        numbers.rational(x.value): numbers.rational(y.value) for x, y in pairs if y.op == "number"
    }
