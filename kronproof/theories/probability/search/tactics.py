"""Goals on random variables: add the theorems that apply, expand the means, and name them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import filterfalse

from kronproof.kernel import Goal, Rejected
from kronproof.kernel.algebra import normalizer
from kronproof.kernel.arithmetic import QUICK, facts_of
from kronproof.kernel.rules import subgoals
from kronproof.kernel.shapes import without_matrices
from kronproof.logic import (
    ONE,
    RELATIONS,
    TRUE,
    ClaimError,
    Term,
    apply,
    conjuncts,
    substitute,
    subterms,
)
from kronproof.logic.claim import takes_arguments
from kronproof.logic.randomness import almost_surely, has_randomness, is_random
from kronproof.search.moves import lemma, restated
from kronproof.search.plan import Plan, in_turn
from kronproof.search.state import GoalState, is_beyond_floats, is_plausible
from kronproof.theories.matrices.trusted.normal import MatrixNormalizer
from kronproof.theories.probability.operators import body, mean
from kronproof.theories.probability.search import convexity, matrix_means, pointwise, shapes, tails
from kronproof.theories.probability.search.generalising import generalised, with_bounds
from kronproof.theories.probability.search.lemmas import Lemmas, conclusions, function_of, theorem
from kronproof.theories.probability.trusted.evident import means_in
from kronproof.theories.probability.trusted.knowledge import (
    ON_THE_WHOLE_SPACE,
    Knowledge,
    knowledge_of,
)
from kronproof.theories.probability.trusted.normal import expanded
from kronproof.theories.probability.trusted.rules import MAX_EVENTS, follows
from kronproof.theories.quantifiers.search import connectives
from kronproof.theories.quantifiers.search import tactics as quantifiers

_BUDGET = 5 * QUICK
_MONOTONICITY = "monotonicity of the mean"


def at_once(state: GoalState) -> Iterator[Plan]:
    """Close the goal, take it apart, or leave the outcome behind."""
    if any(map(is_random, state.goal.terms)):
        yield generalised(state.goal)[0]._replace(final=True)
    elif follows(knowledge_of(state.given), state.show):
        yield Plan("by_means", (state.given,))
    else:
        yield from quantifiers.take_apart(state)
        if state.show.op in ("and", "All") or state.show.contains(*ON_THE_WHOLE_SPACE):
            yield from connectives.take_apart(state)


def _finished(goal: Goal, lemmas: Lemmas) -> tuple[Plan, Goal | None]:
    """The lemmas and then the normal form, and the plain goal that is left, if one is."""
    steps = [*lemmas.steps, Plan("expand_means", (lemmas.known.given,))]
    steps += [Plan("at_an_outcome")] if goal.show.op in ("AlmostSurely", "false") else []
    last, forms = goal, dict[Term, Term]()
    for count, step in enumerate(steps, 1):
        if step.rule == "expand_means":
            forms = {x: expanded(lemmas.known, x) for x in last.given}
        parts = subgoals(last, step.rule, *step.parameters)
        # A step that has proved the goal leaves only its side conditions.
        if not parts or (count <= len(lemmas.steps) and parts[-1].show is not goal.show):
            return in_turn(*steps[:count]), None
        last = parts[-1]
    stated = {*conjuncts(forms.values()), *knowledge_of(tuple(forms.values())).at_outcome}
    unwanted = [fact for fact, form in forms.items() if form is not fact]
    plan, plain = generalised(last, unwanted, [x for x in last.given if x not in stated])
    if has_randomness(plain.show):
        raise Rejected("the goal is still on random variables")
    return in_turn(*steps, plan), plain


def by_theorems(state: GoalState) -> Iterator[Plan]:
    """Each set of theorems in turn. Those that leave a goal which floats cannot judge come last."""
    if any(map(is_random, state.goal.terms)) or state.show.op in ("and", "All", "ForAll"):
        return
    doubtful: list[tuple[bool, Plan]] = []
    seen = set()
    for lemmas in _options(state.goal):
        with suppress(Rejected, ClaimError, ArithmeticError):
            plan, plain = _finished(state.goal, lemmas)
            if _is_a_gamble(lemmas):
                doubtful.append((not _holds_of_constants(lemmas), plan))
            elif plain is None or _is_settled(plain, lemmas):
                yield plan
            elif plain not in seen and is_plausible(plain):
                seen.add(plain)
                if bounded := next(filter(is_plausible, with_bounds(plain)), None):
                    plan, plain = in_turn(plan, _by_way_of(bounded)), bounded
                is_idle = not lemmas.theorems and _is_about_means(state.goal, plain)
                is_judged = GoalState(plain).samples.rows or plain.show.contains("Sum", "Product")
                if state.show.contains("MatrixMean") and plain.show.has_matrices:
                    doubtful.append((False, plan))
                elif is_judged or not (is_idle or lemmas.theorems):
                    yield plan
                else:
                    doubtful.append((is_idle, plan))
    yield from (plan for _, plan in sorted(doubtful, key=lambda option: option[0]))


def _is_settled(plain: Goal, lemmas: Lemmas) -> bool:
    """Whether arithmetic proves it, with a theorem's traces written as the goal's are."""
    if facts_of(plain.given).holds(plain.show, _BUDGET):
        return True
    if not any(x.fact.contains("MatrixMean") for x in lemmas.theorems):
        return False
    normal = MatrixNormalizer(normalizer(without_matrices(plain.given)))
    *given, show = map(normal.number, plain.terms)
    return facts_of(tuple(given)).holds(show, _BUDGET)


def _is_about_means(goal: Goal, plain: Goal) -> bool:
    """Whether an inequality still has means that no hypothesis of the goal speaks of."""
    named = plain.show.free.difference(*(term.free for term in goal.terms))
    is_bare = not any(x.op in RELATIONS and has_randomness(x) for x in goal.given)
    return goal.show.op in ("<", "<=", ">=", ">") and bool(named) and is_bare


def _by_way_of(bounded: Goal) -> Plan:
    return Plan("cut", (bounded.show,), first=restated(bounded.given))


def _is_a_gamble(lemmas: Lemmas) -> bool:
    """Whether a pointwise inequality is left to prove, of which floats could say nothing."""
    facts = (x.fact for x in lemmas.theorems if x.axiom == _MONOTONICITY)
    return any(fact.has_matrices or any(map(takes_arguments, fact.free)) for fact in facts)


def _holds_of_constants(lemmas: Lemmas) -> bool:
    """Whether it seems to hold where each function is 1, which most hypotheses allow."""
    *_, last = (x for x in lemmas.theorems if x.axiom == _MONOTONICITY)
    _, plain = _finished(Goal(lemmas.known.given, *last.statement.given), Lemmas(lemmas.known))
    values = subterms(*plain.terms) if plain else ()
    ones = {x: ONE for x in values if x.op == "at" and takes_arguments(x.args[0])}
    *given, show = (substitute(term, ones) for term in plain.terms) if plain else (TRUE,)
    return is_plausible(Goal.of(filterfalse(is_beyond_floats, given), show))


def _options(goal: Goal) -> Iterator[Lemmas]:
    plain = _prepared(goal)
    known = plain.known
    if goal.show.op in ("integrable", "subgaussian", "~", "independent"):
        return
    yield plain
    if goal.show.op == "AlmostSurely":
        yield from _for_an_event(plain, goal)
        return
    if base := plain.using_any([x] for x in shapes.structural(known, goal)):
        yield base
    base = base or plain
    added = [x for instance in base.theorems for x in conclusions(instance)]
    yield from _of_matrix_means(base, goal)
    yield from _by_partition(base, goal, added)
    yield from _pointwise(base, pointwise.margins(known, goal))
    yield from _under_roots(base, goal)
    yield from _by_tails(base, goal, tails.tails(known, goal.show, *added))
    if found := base.using_any(convexity.of_subgaussians(known, goal)):
        yield found
    own, relevant = _atoms(known, *goal.terms), []
    for chain in convexity.classical(known, goal):
        if _atoms(known, *conclusions(chain[-1])) <= own and (found := base.using(*chain)):
            relevant.append(chain)
            yield found
    if relevant[1:] and (found := base.using_any(relevant)):
        yield found
    yield from (base.then(lemma(x)) for x in shapes.long_shots(known, goal))
    yield from _pointwise(base, pointwise.tangents(known, goal))
    yield from _pointwise(base, pointwise.chords(known, goal))
    yield from _by_tails(base, goal, tails.tails(known, *goal.given))


def _of_matrix_means(lemmas: Lemmas, goal: Goal) -> Iterator[Lemmas]:
    if goal.show.contains("MatrixMean"):
        for find in (matrix_means.by_own_norms, matrix_means.of_traces):
            yield from filter(None, [lemmas.using_any([x] for x in find(lemmas.known, goal))])
        yield from (lemmas.then(lemma(x)) for x in matrix_means.by_bounds(lemmas.known, goal))


def _under_roots(lemmas: Lemmas, goal: Goal) -> Iterator[Lemmas]:
    """The root of a mean is at least the mean of the root, which may then be compared."""
    state = GoalState(goal)
    roots = [x for x in subterms(goal.show) if x.op == "sqrt" and x.args[0].op == "Mean"]
    for root in roots if state.is_inequality else ():
        inside = apply("sqrt", body(*root.args[0].args))
        if found := lemmas.using(theorem("Cauchy-Schwarz for means", X=inside, Y=1)):
            margin = substitute(state.margin, {root: mean(inside)})
            yield from _pointwise(found, [pointwise.lifted(margin)])


def _by_tails(lemmas: Lemmas, goal: Goal, events: list[tails.Tail]) -> Iterator[Lemmas]:
    methods = [*tails.EXPONENTIAL, *tails.BY_MOMENTS]
    if not any(x.contains("exp", "log") for x in goal.terms):
        methods = [*tails.BY_MOMENTS, *tails.EXPONENTIAL]
    for method in methods:
        if found := lemmas.using_any(x for tail in events for x in method(tail, goal)):
            yield found


def _prepared(goal: Goal) -> Lemmas:
    """With the signs of means, which side conditions and the normal form may need."""
    if not any(x.contains("Mean", "Var", "Cov") for x in goal.terms):
        return Lemmas(knowledge_of(goal.given))
    parts = subgoals(goal, "bound_means")
    facts = parts[-1].given if parts and parts[-1].show is goal.show else ()
    signs = [x for x in facts if x.op in ("<", "<=", ">=", ">") and not x.contains("Prob")]
    if not (new := [x for x in signs if x not in goal.given and not x.has_matrices]):
        return Lemmas(knowledge_of(goal.given))
    return Lemmas(knowledge_of((*goal.given, *new)), (Plan("bound_means"),))


def _atoms(known: Knowledge, *terms: Term) -> set[Term]:
    found = (x for term in terms for x in means_in(known, expanded(known, term), "Mean", "Prob"))
    return {atom for _, atom, _ in found}


def _by_partition(lemmas: Lemmas, goal: Goal, added: list[Term]) -> Iterator[Lemmas]:
    known = lemmas.known
    terms = [expanded(known, term) for term in (*goal.terms, *added)]
    found = (x for term in terms for _, x, ranges in means_in(known, term, "Prob") if not ranges)
    events = tuple(dict.fromkeys(atom.args[0] for atom in found))
    if 2 <= len(events) <= MAX_EVENTS:
        yield lemmas.then(Plan("partition", (events, known.given)))


def _seems_sure(lemmas: Lemmas, event: Term) -> bool:
    with suppress(Rejected, ClaimError, ArithmeticError):
        _, plain = _finished(Goal(lemmas.known.given, almost_surely(event)), Lemmas(lemmas.known))
        return plain is None or is_plausible(plain)
    return False


def _pointwise(lemmas: Lemmas, terms: Iterable[Term]) -> Iterator[Lemmas]:
    """Take the mean of each term that seems never to be negative."""
    seen = set()
    for term in terms:
        if term not in seen and _seems_sure(lemmas, term >= 0):
            yield lemmas.then(lemma(theorem(_MONOTONICITY, X=term)))
        seen.add(term)


def _for_an_event(lemmas: Lemmas, goal: Goal) -> Iterator[Lemmas]:
    """Monotonicity of a conditional mean, and Jensen's inequality for it."""
    state = GoalState(Goal((), event := body(goal.show.args[0])))
    means = [x for x in subterms(event) if x.op == "ConditionalMean"]
    values = [body(found.args[1]) for found in means]
    for found, inside in zip(means, values, strict=True) if state.is_inequality else ():
        given = found.args[3:]
        if inside.op == "at" and given[0].op == "across" and not given[1:]:
            x, y = inside.args[-1], body(given[0])
            if x.is_number and y.is_number and (h := function_of(inside, x)):
                yield lemmas.then(lemma(theorem("Jensen's conditional inequality", X=x, Y=y, h=h)))
        options = [pointwise.lifted(state.margin, given), (inside - found) ** 2]
        options += [x - y for x in values for y in (inside, -inside) if x is not inside]
        for term in (*options, *pointwise.gaps_to_tangents(values, *given)):
            if _seems_sure(lemmas, term >= 0):
                yield lemmas.then(Plan("conditional_monotonicity", (mean(term, *given),)))
