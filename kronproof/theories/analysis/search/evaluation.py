"""Working out integrals, series, limits and derivatives, one step of the kernel at a time."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from kronproof.kernel import Goal, Rejected
from kronproof.kernel.checker import cached
from kronproof.kernel.derivative import smoothness
from kronproof.kernel.rules import subgoals
from kronproof.logic import (
    ONE,
    REAL,
    TRUE,
    ClaimError,
    Term,
    apply,
    body_at,
    conjunction,
    conjuncts,
    equation,
    fresh,
    lambda_of,
    negation,
    renamed_apart,
    substitute,
    subterms,
)
from kronproof.search.plan import Plan, expand
from kronproof.search.state import GoalState
from kronproof.theories.analysis.operators import EXISTENCE, approach
from kronproof.theories.analysis.search import integrals
from kronproof.theories.analysis.search.antiderivatives import antiderivative
from kronproof.theories.analysis.search.basics import (
    BINDER_OF,
    OPERATORS,
    binders_in,
    by_sign,
    function,
    inside,
    is_known,
    summands,
)
from kronproof.theories.analysis.search.tables import tabulated
from kronproof.theories.analysis.trusted.approaches import admitted_paths
from kronproof.theories.analysis.trusted.binders import Opened
from kronproof.theories.analysis.trusted.chain_rule import applications, differentiated
from kronproof.theories.analysis.trusted.oscillation import WAVES
from kronproof.theories.calculus.trusted.limits import UnknownSign
from kronproof.theories.functions.operators import GRADIENTS
from kronproof.theories.functions.trusted.explicit import Explicit

_OVER_INTERVALS = ("Integral", "Series", "InfiniteProduct")
_FROM_ENDS = ("antiderivative", "integrable", "change_variable")
_SUBSTITUTIONS = 2  # in one line of attack
_MAX_STEPS = 30
_MAX_PARTS = 10


def evaluate(state: GoalState) -> Iterator[Plan]:
    """Take the first term of the conclusion one step towards its closed form."""
    return _first_step(state, state.show)


def evaluate_hypotheses(state: GoalState) -> Iterator[Plan]:
    """The same in the hypotheses, but for those that only say that something exists."""
    return _first_step(state, *(fact for fact in state.given if fact.op not in BINDER_OF))


def _first_step(state: GoalState, *terms: Term) -> Iterator[Plan]:
    parts = subterms(*terms)
    wanted = [(part, True) for part in parts if part.op in EXISTENCE]
    wanted += [(apply(BINDER_OF[x.op], *x.args), False) for x in parts if x.op in BINDER_OF]
    plans = (next_step(state.given, *target, _SUBSTITUTIONS) for target in wanted)
    if plan := next(filter(None, plans), None):
        yield plan


def _stating(given: tuple[Term, ...], term: Term) -> Goal:
    """A goal that rules can rewrite the term in."""
    return Goal(given, equation(term, fresh("value", REAL, term, *given)))


@cached(2048)
def next_step(
    given: tuple[Term, ...], binder: Term, needs_value: bool, substitutions: int
) -> Plan | None:
    """A plan towards the binder's value, or else towards whether it exists."""
    state = GoalState(_stating(given, binder))
    with suppress(ClaimError):
        return next(workable(state, _steps(state, binder, needs_value, substitutions)), None)
    return None


def workable(state: GoalState, plans: Iterable[Plan]) -> Iterator[Plan]:
    """The plans that the kernel accepts. Where one depends on an open sign, a split comes first."""
    try:
        for plan in plans:
            try:
                parts = subgoals(state.goal, plan.rule, *plan.parameters)
            except UnknownSign:
                raise
            except Rejected:
                continue
            # A limit at an end of an integral needs the ends to differ.
            order = parts[0].show if parts and plan.rule in _FROM_ENDS else TRUE
            is_open = (
                order.op == "<" and order.free <= state.show.free and not is_known(state, order)
            )
            yield integrals.split_on(order) if is_open and state.is_open(order) else plan
    except UnknownSign as doubt:
        yield from by_sign(state, doubt.term)
    except Rejected:
        return


def _steps(state: GoalState, binder: Term, needs_value: bool, depth: int) -> Iterator[Plan]:
    if binder.op == "Integral":
        yield from integrals.order_ends(state, binder, Opened.of(state.goal, binder, ("Integral",)))
    yield from _inner_first(state, binder)
    if binder.op == "Limit":
        yield Plan("expand_limit", (binder,), final=True)
        body, x, _ = binder.args
        yield from (Plan("oscillating_limit", (binder, lambda_of([x], y))) for y in _waves(body, x))
    elif binder.op == "Derivative":
        yield from _of_derivative(state, binder)
    else:
        span = Opened.of(state.goal, binder, _OVER_INTERVALS)
        if binder.op == "Integral":
            yield from _in_coordinates(state, binder, span)
            yield from integrals.smooth_pieces(state, binder, span)
        if not needs_value and binder.op != "Series":
            yield Plan("integrable" if binder.op == "Integral" else "multipliable", (binder,))
        if not needs_value and binder.op == "Integral":
            yield from _oscillating(binder, span)
        if binder.op != "InfiniteProduct" and not applications(span.body, span.x):
            yield from _of_functional(state, binder, span, needs_value, depth)


def _waves(term: Term, x: Term) -> list[Term]:
    return [part for part in subterms(term) if part.op in WAVES and x in part.free]


def _oscillating(integral: Term, span: Opened) -> Iterator[Plan]:
    for wave in _waves(span.body, span.x):
        parts = function(span, wave), function(span, substitute(span.body, {wave: ONE}))
        for end in ("upper", "lower"):
            yield Plan("oscillating_integrand", (integral, *parts, end))


def _in_coordinates(state: GoalState, integral: Term, span: Opened) -> Iterator[Plan]:
    """At a witness, the gradient of a function is that of an expression."""
    if not integral.free and (span.body.has_matrices or span.body.contains(*GRADIENTS)):
        written = Explicit(*state.goal.terms, span.x).of(span.body)
        yield Plan("same_body", (integral, function(span, written)))


def _of_derivative(state: GoalState, binder: Term) -> Iterator[Plan]:
    body, x, point = binder.args
    if body.op == "Integral":
        yield Plan("variable_ends", (binder,))
    with suppress(Rejected):
        smooth = conjuncts([substitute(differentiated(body, x)[1], {x: point})])
        needs = (need for need in smooth if need.op != "differentiable_at")
        if all(is_known(state, need) or (state.seems(need) and need.op == "All") for need in needs):
            yield Plan("differentiate", (binder,))
    yield Plan("difference_quotient", (binder,))


def _of_functional(
    state: GoalState, binder: Term, span: Opened, needs_value: bool, depth: int
) -> Iterator[Plan]:
    normal = inside(state, span).normal
    if normal.vanishes(span.body):
        yield Plan("linearity", (binder, ()))
    if span.op == "Integral" and needs_value and (f := antiderivative(normal, span.body, span.x)):
        yield Plan("antiderivative", (binder, function(span, f)))
    if span.op == "Series" and not needs_value and not _has_open_base(state, span):
        yield Plan("summable", (binder,))
    parts = summands(normal, span.body, span.x)
    linear = Plan("linearity", (binder, tuple((c, span.of_body(part)) for c, part in parts)))
    if span.op == "Series" and 1 < len(parts) <= _MAX_PARTS and _leads_on(state, linear, depth):
        yield linear
    yield from tabulated(state, binder, span)
    if span.op == "Integral" and 1 < len(parts) <= _MAX_PARTS and _leads_on(state, linear, depth):
        yield linear
    if span.op == "Series":
        if not needs_value:
            yield Plan("summable", (binder,))
        further = [Plan("first_terms", (binder, state.normal.tidy(span.lower + 1)))]
    else:
        further = [*integrals.substitutions(state, binder, span)] if depth else []
    yield from (plan for plan in further if depth and _leads_on(state, plan, depth - 1))


def _has_open_base(state: GoalState, span: Opened) -> bool:
    powers = (x.args for x in subterms(span.body) if x.op == "pow" and span.x in x.args[1].free)
    return any(span.x not in base.free and state.is_open(base > 0) for base, _ in powers)


def _leads_on(state: GoalState, plan: Plan, depth: int) -> bool:
    """Whether all that the plan leaves can be worked out, perhaps by cases."""
    try:
        left = subgoals(state.goal, plan.rule, *plan.parameters)[-1].show
    except Rejected:
        return False
    return closed_form(state.given, left.args[0], depth, True) is not None


@cached(1024)
def closed_form(
    given: tuple[Term, ...], term: Term, depth: int = _SUBSTITUTIONS, by_cases: bool = False
) -> Term | None:
    """What the steps make of the term, if they leave no binder. By cases, it is the first's."""
    for _ in range(_MAX_STEPS):
        if not (binders := binders_in(term)):
            return term
        plan = next_step(given, binders[0], True, depth)
        if plan is None or (plan.rule == "cases" and not by_cases):
            return None
        if plan.rule == "cases":
            (condition,) = plan.parameters
            assert isinstance(condition, Term)
            given = (*given, condition if condition.op != "==" else apply("!=", *condition.args))
            continue
        parts = expand(_stating(given, term), plan.rule, plan.parameters)
        if not parts or parts[-1].show.args[0] is term:
            return None
        term = parts[-1].show.args[0]
    return None


def _inner_first(state: GoalState, binder: Term) -> Iterator[Plan]:
    """Put the closed form of a body that holds another binder in its place."""
    if not binder.args[0].contains(*EXISTENCE):
        return
    if binder.op in _OVER_INTERVALS:
        span = Opened.of(state.goal, binder, _OVER_INTERVALS)
        body, x, near = span.body, span.x, span.inside
    else:
        body, x, point = renamed_apart(binder, *state.goal.terms).args
        body, admitted = body.args if binder.op == "Limit" else (body, TRUE)
        near = (
            admitted,
            guard(state, approach("Eventually", equation(body, 0), x, point, admitted)),
        )
    if binders_in(body) and (closed := closed_form(state.goal.assuming(*near).given, body)):
        yield Plan("same_body", (binder, lambda_of([x], closed)))


def guard(state: GoalState, condition: Term) -> Term:
    """What holds near the point of an `Eventually`, among what its inner terms may need."""
    both, x, point = condition.args
    wishes = [part for part in conjuncts(both.args[:1]) if part.op in ("<", ">", "!=")]
    if point.op == "variable":
        about_point = (fact for fact in state.given if point in fact.free and fact.op in ("<", ">"))
        wishes += [substitute(fact, {point: x}) for fact in about_point]
    for fact in state.given:  # the values for which a general hypothesis says something
        if fact.op == "ForAll" and fact.args[1].sort == x.sort and fact.args[0].op == "or":
            wishes += map(negation, body_at(fact, x).args[:-1])
    wishes += [x > 1, x > 0, x < 0]
    for part in subterms(both.args[0]):
        if part.op in ("Derivative", "Differentiable"):
            with suppress(Rejected):
                smooth = smoothness(*part.args[:2])
                wishes += conjuncts([substitute(smooth, {part.args[1]: part.args[2]})])
        elif part.op in ("Integral", "Integrable", "AlmostAll"):
            ends = part.args[2:]
            if all(end.is_number for end in ends):
                wishes += [ends[0] < ends[1], ends[0] > ends[1]]

    def holds_near(wish: Term) -> bool:
        with suppress(Rejected):
            return all(path.holds(wish) for path in admitted_paths(state.given, condition))
        return False

    plain = (wish for wish in dict.fromkeys(wishes) if not wish.contains(*OPERATORS))
    return conjunction(wish for wish in plain if x in wish.free and holds_near(wish))
