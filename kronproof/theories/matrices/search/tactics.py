"""Reduce a goal on matrices to numbers: add lemmas, normalise, and name each norm and trace."""

from collections.abc import Iterable, Iterator
from functools import partial

from kronproof.kernel import Goal
from kronproof.kernel.algebra import normalizer
from kronproof.kernel.arithmetic import QUICK, facts_of
from kronproof.kernel.axioms import Instance
from kronproof.kernel.shapes import without_matrices
from kronproof.logic import (
    INTEGER,
    ONE,
    TRUE,
    ZERO,
    Term,
    apply,
    body_at,
    conjuncts,
    fresh,
    has_matrices,
    implication,
    negation,
    product,
    substitute,
    subterms,
)
from kronproof.search.models import counter_model
from kronproof.search.moves import changed, infer, lemma, restated
from kronproof.search.plan import Plan, expand, in_turn
from kronproof.search.state import GoalState, hard_terms, is_plausible
from kronproof.theories.matrices.search.collector import instance, is_invertibility
from kronproof.theories.matrices.search.instances import consequences, instances
from kronproof.theories.matrices.search.norms import KINDS
from kronproof.theories.matrices.search.places import placed
from kronproof.theories.matrices.trusted.laws import times
from kronproof.theories.matrices.trusted.normal import MatrixNormalizer
from kronproof.theories.sums.search import sequences

_SIZE_IS_A_NUMBER = [("variable", INTEGER), ("number", INTEGER)]


def take_apart(state: GoalState) -> Iterator[Plan]:
    show = state.show
    if not has_matrices(show):
        scalars = without_matrices(state.given)
        own = tuple(fact for fact in scalars if fact.free <= show.free)
        yield from (Plan("restate", (given,)) for given in dict.fromkeys([own, scalars]))
    elif show.op == "!=" and show.args[0].op == "det":
        # Whether a matrix is invertible seldom rests on what is known of inverses.
        yield Plan("restate", (tuple(fact for fact in state.given if not _inverts(fact)),))
    elif show.op == "and":
        yield Plan("each", final=True)
    elif show.op == "All":
        yield Plan("introduce", (fresh(show.args[1].name, INTEGER, *state.goal.terms),), final=True)
    elif show.op == "unit_columns" and show.args[0].op not in ("kron", "Kron"):
        yield Plan("use_axiom", (Instance("unit columns", show.args),))
    elif show.op == "or":
        yield from (Plan("otherwise", (part,)) for part in sorted(show.args, key=has_matrices))


def _inverts(term: Term) -> bool:
    return any(part.op == "inverse" for part, _ in placed(term))


def fix_size(state: GoalState) -> Iterator[Plan]:
    """Put in a size that a hypothesis states."""
    for fact in state.given:
        if fact.op == "==" and [(x.op, x.sort) for x in fact.args] == _SIZE_IS_A_NUMBER:
            yield Plan("replace", ((fact.args,),), final=True)


def last_term(state: GoalState) -> Iterator[Plan]:
    """With sums up to n - 1 and up to n, write n as m + 1: the normal form then relates them."""
    sums = (x for x in subterms(*state.goal.terms) if x.op == "MatrixSum")
    ends = {state.normal.tidy(x.args[3]) for x in sums}
    for n in sorted(ends, key=str):
        if (n.op, n.sort) == ("variable", INTEGER) and state.normal.tidy(n - 1) in ends:
            m = fresh("m", INTEGER, *state.goal.terms)
            yield changed(n, m, n - 1, m + 1)


def discharge(state: GoalState) -> Iterator[Plan]:
    """Drop from each implication among the hypotheses the conditions that plainly hold."""
    facts = facts_of(tuple(fact for fact in state.given if fact.op != "or"))
    parts = dict.fromkeys(part for fact in state.given if fact.op == "or" for part in fact.args)
    if failing := tuple(part for part in parts if facts.holds(negation(part))):
        yield Plan("rule_out", (failing,), final=True)


def side_by_side(relation: str, state: GoalState) -> Iterator[Plan]:
    """Drop the factors that the sides share, and compare two sums term by term."""
    if state.relation != relation:
        return
    small, large = state.show.args[:: 1 if state.show.op == "<=" else -1]
    low, high = (side.args if side.op == "mul" else (side,) for side in (small, large))
    if shared := [x for x in low if low.count(x) == high.count(x) and x.is_number]:
        a, b = (product(x for x in side if x not in shared) for side in (low, high))
        facts = ["R == c*a", "L == c*b", *["c >= 0"] * (relation == ">="), f"b {relation} a"]
        yield infer(state.show, facts, a=a, b=b, c=product(shared))
    else:
        yield Plan("term_by_term")


def through_a_sum(state: GoalState) -> Iterator[Plan]:
    """Bound the norm of a sum by the sum of the norms, and compare that term by term."""
    small, large = state.show.args[:: 1 if state.show.op == "<=" else -1]
    whole = small.args[0] if small.op in KINDS else small
    if whole is not small and whole.op == "MatrixSum" and large.op == "Sum":
        found = instance(f"triangle over k, {KINDS[small.op]}", (whole,))
        if whole.args[2:] == large.args[2:]:
            step = infer(state.show, ["R <= s", "s <= L"], s=found.statement.show.args[1])
            rest = restated(state.given)._replace(then=Plan("term_by_term"))
            yield in_turn(lemma(found), step, rest)


def is_equation(fact: Term) -> bool:
    if fact.op == "All":
        return any(map(is_equation, conjuncts(fact.args[:1])))
    return fact.op in ("same", "==") and has_matrices(fact)


def indices_of(goal: Goal) -> tuple[Term, ...]:
    """The indices at which the goal names a member of a family, or a column."""
    first = {"matrix": 3, "basis": 1, "column": 1, "entry": 1}
    free = goal.free
    return tuple(
        dict.fromkeys(
            index
            for term, ranges in placed(*goal.terms)
            for index in term.args[first.get(term.op, len(term.args)) :]
            if index.sort == INTEGER and index.free <= free - {limits[0] for limits in ranges}
        )
    )


def reduce_at_first(effort: int, state: GoalState) -> Iterator[Plan]:
    """`reduce`, if the conclusion has matrices. Any other seldom needs those in the hypotheses."""
    yield from reduce(effort, state) if has_matrices(state.show) else ()


def reduce(effort: int, state: GoalState) -> Iterator[Plan]:
    """Draw the equations that hypotheses such as `psd` imply, and go on with them."""
    goal, drawn = state.goal, []
    for found in dict.fromkeys(consequences(goal, effort)):
        if (parts := expand(goal, "use_axiom", (found,))) is not None:
            drawn.append(lemma(found))
            if not parts or parts[-1].show is not goal.show:  # the lemma's conclusion is the goal
                yield in_turn(*drawn)
                return
            goal = parts[-1]
    for plan in _finish(effort, goal):
        yield in_turn(*drawn, plan)


def _ways_with_bits(goal: Goal) -> list[str]:
    """An inequality at one point of {0,1}^K is best read factor by factor, as it is written."""
    digits = [(term, ranges) for term, ranges in placed(*goal.terms) if term.op == "bit"]
    is_at_a_point = any(term.args[0].free & goal.show.free for term, ranges in digits if ranges)
    if is_at_a_point and goal.show.op != "==":
        return ["kept"]
    return ["closed", "kept"] if digits else ["closed"]


def _finish(effort: int, goal: Goal) -> Iterator[Plan]:
    equations, indices = tuple(filter(is_equation, goal.given)), indices_of(goal)
    normal = MatrixNormalizer(normalizer(without_matrices(goal.given)), equations, indices)
    chosen = instances(goal, normal, effort)
    lemmas = [Plan("assume_axioms", (chosen,))] if chosen else []
    for bit_sums in _ways_with_bits(goal):
        algebra = Plan("matrix_algebra", (equations, indices, bit_sums), then=name_measures)
        if goal.show.op in ("psd", "rip", "selection", "unit_columns"):
            yield from _at_once(goal, *lemmas, algebra)
        elif _left_by(goal, [*lemmas, algebra]):
            yield in_turn(*lemmas, algebra)


def turn_equations(state: GoalState) -> Iterator[Plan]:
    """Equations rewrite from left to right, and A*x == y may serve better as y == A*x."""
    turned = [apply("same", *x.args[::-1]) if x.op == "same" else x for x in state.given]
    if tuple(turned) != state.given and state.show.contains("inverse"):
        yield Plan("restate", (tuple(turned),), then=_reduce_plainly)


def solve_equations(state: GoalState) -> Iterator[Plan]:
    """Multiply an equation by the inverse of the matrix that leads its left side."""
    invertible = [x.args[0].args[0] for x in state.given if is_invertibility(x)]
    for fact in (x for x in state.given if x.op == "same"):
        left = fact.args[0].args[0] if fact.args[0].op == "plus" else fact.args[0]
        if left.op == "times" and (factor := left.args[0]) in invertible:
            known = Instance("inverse", (factor,))
            solved = apply("same", *(times(apply("inverse", factor), x) for x in fact.args))
            others = (x for x in state.given if x is not fact)
            rest = restated([*conjuncts([known.statement.show]), *others, solved])
            cut = Plan("cut", (solved,), first=Plan("matrix_algebra", ((fact,), (), "kept")))
            yield in_turn(cut, lemma(known), rest, then=_reduce_plainly)


_reduce_plainly = partial(reduce, 0)


def as_written(state: GoalState) -> Iterator[Plan]:
    """An inequality on large matrices may follow from lemmas without multiplying them out."""
    if state.is_inequality and has_matrices(state.show):
        normal = MatrixNormalizer(normalizer(without_matrices(state.given)))
        bare = Goal(without_matrices(state.given), state.show)
        if chosen := instances(bare, normal, 1):
            yield from _at_once(state.goal, Plan("assume_axioms", (chosen,)))


def as_numbers(state: GoalState) -> Iterator[Plan]:
    """A step may hold whatever its norms and traces are, as a sum that telescopes does."""
    if state.is_relation and any(map(has_matrices, state.given)) and has_matrices(state.show):
        yield Plan("name_measures")


def as_sequences(state: GoalState) -> Iterator[Plan]:
    """Rewriting by a recurrence would hide that a sum telescopes, so try without it first."""
    if state.is_relation and sequences.has_recurrence(state):
        yield Plan("name_measures")


def name_measures(state: GoalState) -> Iterator[Plan]:
    if any(map(has_matrices, state.goal.terms)):
        yield Plan("name_measures")


def _left_by(goal: Goal, plans: Iterable[Plan]) -> Goal | None:
    """The goal on numbers that the plans leave, unless it is plainly false."""
    for plan in (*plans, Plan("name_measures")):
        if (parts := expand(goal, plan.rule, plan.parameters)) is None:
            return None
        goal = parts[-1] if parts else Goal((), TRUE)
    if hard_terms(*goal.terms):
        return goal if is_plausible(goal) else None
    return None if counter_model(goal, 5 * QUICK) else goal


def _at_once(goal: Goal, *plans: Plan) -> Iterator[Plan]:
    """Chain the plans into a whole proof, if arithmetic alone closes the goal that they leave."""
    if (left := _left_by(goal, plans)) and facts_of(left.given).holds(left.show, 5 * QUICK):
        yield in_turn(*plans, Plan("name_measures"), Plan("arithmetic"))


def unroll(state: GoalState) -> Iterator[Plan]:
    """A recurrence's closed form follows from the case before and the last step alone."""
    rules = [x for x in state.given if x.op == "All" and is_equation(x)]
    if state.show.op != "same" or not sequences.has_recurrence(state):
        return
    for n in (x for x in state.variables if any(x in rule.args[3].free for rule in rules)):
        if start := next((x for x in (ONE, ZERO) if state.holds(n >= x)), None):
            later = [substitute(fact, {n: n + 1}) for fact in state.given]
            ends = [(x, state.normal.tidy(x.args[3])) for x in later if x.op == "All"]
            kept = [x for x in later if x.op != "All"] + [body_at(*pair) for pair in ends]
            step = in_turn(
                Plan("rule_out", (implication(*state.goal).args[:-1],)),
                *(Plan("instantiate", pair) for pair in ends),
                restated([n >= start, *kept, state.show]),
            )
            yield Plan("induction", (n, start, ((),)), then=step)


def induct(state: GoalState) -> Iterator[Plan]:
    """On an index of a family, for a claim about a recurrence."""
    if any(fact.op == "All" and is_equation(fact) for fact in state.given):
        for n in (index for index in indices_of(state.goal) if index.op == "variable"):
            start = next((start for start in (ONE, ZERO) if state.holds(n >= start)), None)
            yield from [Plan("induction", (n, start, ((),)))] if start else ()
