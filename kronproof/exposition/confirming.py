"""Putting a line to the kernel before it is shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from kronproof.kernel import Goal, Rejected
from kronproof.kernel.algebra import normalizer
from kronproof.kernel.arithmetic import facts_of
from kronproof.kernel.checker import cached
from kronproof.kernel.linear import follows_linearly
from kronproof.kernel.signs import sign_analysis
from kronproof.logic import TRUE, ClaimError, Term, equation, subterms
from kronproof.logic.randomness import has_randomness
from kronproof.search.deadline import Deadline, OutOfTime
from kronproof.search.plan import expand
from kronproof.search.prover import Effort, Prover

Given = tuple[Term, ...]

# What a term beyond the reach of a method raises.
BEYOND_REACH = (Rejected, ClaimError, ArithmeticError)

NEVER_NEGATIVE = ("norm", "spectral_norm", "max_norm", "rank", "nonzeros", "Prob")
_ROUNDS = [(Effort(0, 4), 8), (Effort(1, 6), 16)]
_CHECK_TIME: ContextVar[Callable[[], None]] = ContextVar("check_time", default=lambda: None)


@contextmanager
def until(deadline: Deadline) -> Iterator[None]:
    """Past the deadline, only arithmetic confirms a line."""
    token = _CHECK_TIME.set(deadline.check)
    try:
        yield
    finally:
        _CHECK_TIME.reset(token)


def with_signs(given: Given, *terms: Term) -> Given:
    """The hypotheses, and that each norm or the like in the terms is not negative."""
    measures = (x for x in subterms(*terms) if x.op in NEVER_NEGATIVE)
    return tuple(dict.fromkeys([*given, *(measure >= 0 for measure in measures)]))


@cached(8192)
def holds(given: Given, condition: Term) -> bool:
    """Whether quick arithmetic proves the condition."""
    return facts_of(with_signs(given, condition)).holds(condition)


def has_evident_sign(given: Given, condition: Term) -> bool:
    """Whether the rule of signs proves the condition, which a reader then sees at a glance."""
    return sign_analysis(with_signs(given, condition)).shows(condition)


@cached(4096)
def is_rearrangement(given: Given, left: Term, right: Term) -> bool:
    """Whether two numbers have one normal form, whatever their norms and means are."""
    with suppress(*BEYOND_REACH):
        return left is right or (left.is_number and normalizer(given).vanishes(left - right))
    return False


@cached(4096)
def is_identity(given: Given, left: Term, right: Term) -> bool:
    """Whether two terms are equal by the laws of numbers, of matrices and of means."""
    if is_rearrangement(given, left, right):
        return True
    with suppress(*BEYOND_REACH):
        goal = Goal(given, equation(left, right))
        if has_randomness(goal.show):
            return expand(goal, "by_means", (given,)) is not None
        if goal.show.has_matrices:
            rest = expand(goal, "matrix_algebra", ((), (), "closed"))
            show = rest[-1].show if rest else TRUE
            is_equation = show.op == "==" and is_rearrangement(given, *show.args)
            return rest == [] or is_equation
    return False


def with_normal_matrices(given: Given, number: Term) -> Term:
    """An equal number in which all matrices are in normal form."""
    rest = expand(Goal(given, number >= 0), "matrix_algebra", ((), (), "closed"))
    return rest[-1].show.args[0] if rest and rest[-1].show.op == ">=" else number


def expanded(given: Given, number: Term) -> Term:
    """An equal number, in the kernel's normal form."""
    plain = with_normal_matrices(given, number) if number.has_matrices else number
    return normalizer(given).of(plain).term


@cached(4096)
def follows(given: Given, condition: Term) -> bool:
    """Whether the kernel accepts a short proof of the condition."""
    with suppress(OutOfTime, *BEYOND_REACH):
        known = with_signs(given, condition, *given)
        if holds(known, condition) or follows_linearly(known, condition):
            return True
        prover = Prover(_CHECK_TIME.get())
        return any(prover.attempt(Goal(given, condition), *round) for round in _ROUNDS)
    return False
