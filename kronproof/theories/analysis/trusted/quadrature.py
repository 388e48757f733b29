"""Balls that hold an integral, a series or a product without variables."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, reduce

from flint import acb, arb, ctx

from kronproof.kernel.checker import cached
from kronproof.kernel.evaluate import Evaluator, TooLarge
from kronproof.kernel.goal import Rejected
from kronproof.logic import (
    INFINITY,
    INTEGER,
    MINUS_OO,
    OO,
    Term,
    apply,
    number,
    substitute,
    subterms,
)
from kronproof.logic.interruption import OutOfTime, checkpoint
from kronproof.theories.analysis.trusted.tails import joined, tail_integral, tail_product, tail_sum

_PRECISION, _TOLERANCE, _EVALUATIONS = 128, 2.0**-40, 20_000
_FAR = (16, 256, 2**40)  # an improper integral is computed so far, or so near to its end
_TERMS = (64, 1024)  # of a series

_NAN = acb(math.nan, math.nan)


class _Integrand:
    """A term on complex balls. It is nan if it may be undefined, or not analytic when asked."""

    def __init__(self, body: Term, x: Term) -> None:
        self.body, self.x = body, x
        self.moving = [part for part in subterms(body) if x in part.free and part is not x]
        if any(part.binds or not part.is_number for part in self.moving):
            raise TooLarge(f"{body} has no quadrature")
        parts = (body, *(arg for part in self.moving for arg in part.args))
        self.constants = {part: acb(Evaluator().value(part)) for part in parts if not part.free}

    def __call__(self, z: acb, analytic: bool) -> acb:
        try:
            checkpoint()
        except OutOfTime:  # no exception may pass through Arb
            return _NAN
        values = self.constants | {self.x: z}
        for part in self.moving:
            values[part] = _applied(part, [values[arg] for arg in part.args], analytic)
            if not values[part].is_finite():
                return _NAN
        return values[self.body]

    def between(self, lower: arb, upper: arb) -> arb:
        if not all(self(acb(end), False).is_finite() for end in (lower, upper)):
            raise TooLarge(f"{self.body} has no value at an end")
        found = acb.integral(
            self, lower, upper, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE, eval_limit=_EVALUATIONS
        )
        checkpoint()
        if not found.is_finite():
            raise TooLarge(f"the quadrature of {self.body} fails")
        return found.real


def _applied(term: Term, args: list[acb], analytic: bool) -> acb:
    op, z = term.op, args[0]
    match op:
        case "add" | "mul":
            return reduce(acb.__add__ if op == "add" else acb.__mul__, args)
        case "neg":
            return -z
        case "div":
            return z / args[1]
        case "pow" if term.args[1].op == "number" and term.args[1].sort is INTEGER:
            return z ** int(term.args[1].value)
        case "pow" | "sqrt":
            return (z.sqrt() if op == "sqrt" else z ** args[1]) if z.real > 0 else _NAN
        case "Abs":
            return z.real_abs(analytic)
        case "Min" | "Max":
            pick = acb.real_min if op == "Min" else acb.real_max
            return reduce(lambda a, b: pick(a, b, analytic), args)
        case "floor":
            return z.real_floor(analytic)
    ball, is_analytic = term.operator.ball, term.operator.analytic
    if ball is None or is_analytic is None:
        raise TooLarge(f"{op} has no quadrature")
    return ball(z) if is_analytic(z) else _NAN


@cached(256)
def proper_integral(integral: Term) -> arb | None:
    """The value, if the integrand is shown to be defined and bounded up to finite ends."""
    body, x, *ends = integral.args
    if any(end.kind is INFINITY for end in ends):
        return None
    try:
        with ctx.workprec(_PRECISION):
            return _Integrand(body, x).between(*(arb(Evaluator().value(end)) for end in ends))
    except ArithmeticError:
        return None


@cached(256)
def enclosure(binder: Term) -> arb | None:
    """The value that it has inside a goal. If there is an enclosure, it converges."""
    try:
        with ctx.workprec(_PRECISION):
            if binder.op != "Integral":
                return _series(binder)
            return proper if (proper := proper_integral(binder)) is not None else _improper(binder)
    except (ArithmeticError, Rejected):
        return None


def _improper(integral: Term) -> arb:
    """From a point inside to each end, in a variable whose exponential w grows without bound."""
    body, x, lower, upper = integral.args
    is_finite = lower.is_number and upper.is_number
    if lower is OO or upper is MINUS_OO or (is_finite and not Evaluator().holds(lower < upper)):
        raise TooLarge("the ends are not in order")
    value = arb(0)
    for end, other, side in ((lower, upper, 1), (upper, lower, -1)):
        if end.is_number:
            reach = (upper - lower) / 2 if is_finite else number(1)
            term = substitute(body, {x: end + side * reach / x}) * reach / x**2
        else:
            term = substitute(body, {x: other - side * x if other.is_number else side * (1 - x)})
        far, tail = _cut(partial(tail_integral, term, x), _FAR)
        stretched = substitute(joined(term, x, 1) * x, {apply("log", x): x, x: apply("exp", x)})
        value += tail + _Integrand(stretched, x).between(arb(0), arb(far).log())
    return value


def _series(series: Term) -> arb:
    body, k, lower, _ = series.args
    at, is_sum = Evaluator(), series.op == "Series"
    first = at.integer(lower)
    rest = partial(tail_sum if is_sum else tail_product, body, k)
    last, tail = _cut(rest, [max(first, 0) + count for count in _TERMS])
    head = arb(at.value(apply("Sum" if is_sum else "Product", body, k, first, last)))
    return head + tail if is_sum else head * tail


def _cut(tail_from: Callable[[int], arb], starts: Sequence[int]) -> tuple[int, arb]:
    """The first start whose tail is narrow, or else the last, and that tail."""
    for start in starts[:-1]:
        with suppress(TooLarge):
            if (tail := tail_from(start)).rad() < _TOLERANCE:
                return start, tail
    return starts[-1], tail_from(starts[-1])
