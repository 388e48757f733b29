"""The range of a term over a box. Arb bounds each end, and an end may be infinite."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import NamedTuple

from flint import arb, fmpq

from kronproof.kernel import numbers
from kronproof.kernel.evaluate import SIGNS, Evaluator
from kronproof.kernel.records import domain, formula
from kronproof.logic import INTEGER, ONE, ZERO, Term, conjuncts
from kronproof.logic.interruption import checkpoint
from kronproof.logic.operators import Monotone, Operator

INFINITY = arb("inf")


class Interval(NamedTuple):
    """The reals from `low` to `high`, which are exact."""

    low: arb
    high: arb

    @classmethod
    def around(cls, low: numbers.Value, high: numbers.Value) -> "Interval":
        """From below one ball to above another."""
        low, high = arb(low).lower(), arb(high).upper()
        return cls(low if low < INFINITY else -INFINITY, high if high > -INFINITY else INFINITY)

    @property
    def signs(self) -> set[int]:
        """The signs that its points have."""
        present = (self.low < 0, self.low <= 0 <= self.high, self.high > 0)
        return {sign for sign, is_present in zip((-1, 0, 1), present, strict=True) if is_present}

    def plus(self, other: "Interval") -> "Interval":
        return Interval.around(self.low + other.low, self.high + other.high)

    def times(self, other: "Interval") -> "Interval":
        lows, highs = zip(*(_corner(a, b) for a in self for b in other), strict=True)
        return Interval(min(lows), max(highs))

    def negated(self) -> "Interval":
        return Interval.around(-self.high, -self.low)

    def magnitude(self) -> "Interval":
        opposite = self.negated()
        return Interval(max(self.low, opposite.low, arb(0)), max(self.high, opposite.high))

    def image(self, rising: Callable[[arb], numbers.Value], limits: "Interval") -> "Interval":
        """Under a rising function, given bounds on all of its values."""
        low = rising(self.low) if self.low.is_finite() else limits.low
        high = rising(self.high) if self.high.is_finite() else limits.high
        found = Interval.around(low, high)
        return Interval(max(found.low, limits.low), min(found.high, limits.high))


REALS, NONNEGATIVE = Interval(-INFINITY, INFINITY), Interval(arb(0), INFINITY)

Box = Mapping[Term, Interval]


class Enclosure:
    """Encloses terms over one box. What may be undefined there gets all the reals."""

    def __init__(self, box: Box) -> None:
        self.known = dict(box)

    def truth(self, condition: Term) -> bool | None:
        """Whether the condition holds everywhere or nowhere on the box; None if unknown."""
        if condition.op in ("and", "or"):
            parts = {self.truth(part) for part in condition.args}
            decisive = condition.op == "or"
            return decisive if decisive in parts else None if None in parts else not decisive
        if condition.op not in SIGNS:
            return None
        signs = self.of(condition.args[0] - condition.args[1]).signs
        allowed = SIGNS[condition.op]
        return True if signs <= allowed else None if signs & allowed else False

    def of(self, term: Term) -> Interval:
        if term not in self.known:
            self.known[term] = self._compute(term) if term.free else _constant(term)
        return self.known[term]

    def _compute(self, term: Term) -> Interval:
        checkpoint()
        op, args = term.op, term.args
        match op:
            case "add" | "mul":
                return reduce(Interval.plus if op == "add" else Interval.times, map(self.of, args))
            case "neg":
                return self.of(args[0]).negated()
            case "div":
                return self.of(args[0]).times(_reciprocal(self.of(args[1])))
            case "pow" | "sqrt":
                return self._power(args[0], args[1] if op == "pow" else ONE / 2)
            case "Abs":
                return self.of(args[0]).magnitude()
            case "Min" | "Max":
                pick = min if op == "Min" else max
                return Interval(*map(pick, zip(*map(self.of, args), strict=True)))
        return self._by_record(term) if term.operator.ball else REALS

    def _by_record(self, term: Term) -> Interval:
        """A function of one real: by its ends if it is monotone, and else on one ball."""
        operator, values = term.operator, self.of(term.args[0])
        assert operator.ball
        if not all(map(self.truth, domain(term))):
            return REALS
        ball, image = operator.ball, _image(operator)
        match operator.monotone:
            case Monotone.RISING | Monotone.NEVER_FALLING:
                return values.image(ball, image)
            case Monotone.FALLING:
                return values.negated().image(lambda x: ball(x.neg(exact=True)), image)
            case Monotone.RISING_WITH_SIZE:
                return values.magnitude().image(ball, image)
        whole = ball(values.low.union(values.high))
        return Interval.around(whole, whole).image(lambda x: x, image)

    def _power(self, base: Term, exponent: Term) -> Interval:
        values = self.of(base)
        if exponent.op == "number" and exponent.sort == INTEGER and exponent is not ZERO:
            n = abs(int(exponent.value))
            values, limits = (values, REALS) if n % 2 else (values.magnitude(), NONNEGATIVE)
            values = values.image(lambda x: numbers.whole_power(x, n), limits)
            return values if exponent.value > 0 else _reciprocal(values)
        powers = self.of(exponent)
        if values.low > 0 or (values.low == 0 and powers.low > 0):
            return values.image(arb.log, REALS).times(powers).image(arb.exp, NONNEGATIVE)
        return REALS


def _corner(a: arb, b: arb) -> Interval:
    """The product of two ends. An infinite one has a sign, and so widens one side only."""
    if a.is_zero() or b.is_zero():
        return Interval(arb(0), arb(0))
    if a.is_finite() and b.is_finite():
        return Interval.around(a * b, a * b)
    end = INFINITY if (a > 0) == (b > 0) else -INFINITY
    return Interval(end, end)


def _image(operator: Operator) -> Interval:
    """Bounds on all of a function's values, from the relations in its record's `image`."""
    low, high = REALS
    for relation in conjuncts([formula(operator.image.replace("y", "u"))]):
        smaller, larger = relation.args[:: 1 if relation.op[0] == "<" else -1]
        if larger.free:
            low = _constant(smaller).low
        else:
            high = _constant(larger).high
    return Interval(low, high)


def _reciprocal(values: Interval) -> Interval:
    if 0 in values.signs:
        return REALS
    return Interval.around(*(1 / end if end.is_finite() else fmpq(0) for end in reversed(values)))


def _constant(term: Term) -> Interval:
    try:
        value = Evaluator().value(term)
    except ArithmeticError:
        return REALS
    return Interval.around(value, value)
