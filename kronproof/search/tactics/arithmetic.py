"""Close a goal by z3, with lemma instances for the terms that it cannot see into."""

from collections.abc import Iterator
from itertools import combinations

from kronproof.kernel import Goal
from kronproof.kernel.arithmetic import QUICK, facts_of
from kronproof.kernel.lemmas import BOUNDS, COUNTING, LEMMAS, ORDER, Lemma
from kronproof.kernel.linear import follows_linearly
from kronproof.kernel.rules.leaves import Instance, lemma_facts
from kronproof.search.models import counter_model
from kronproof.search.plan import Plan
from kronproof.search.scene import Scene, hard_terms
from kronproof.search.witnesses import simple_near
from kronproof.terms import Term, number, substitute, subterms

_MAX_INSTANCES = 24
_MAX_VARIABLES = 7  # with more, a single step of z3 can take seconds
_REFINEMENTS = 6
_TANGENTS = {"exp": "a tangent of exp", "log": "a tangent of log"}


def _closing(scene: Scene, instances: list[Instance], budget: int) -> Iterator[Plan]:
    if facts_of(scene.given + lemma_facts(tuple(instances))).holds(scene.show, budget):
        yield Plan("arithmetic", (tuple(instances),) if instances else ())


def identity(scene: Scene) -> Iterator[Plan]:
    if scene.relation == "==" and scene.normal.vanishes(scene.margin):
        yield Plan("identity")


def quickly(scene: Scene) -> Iterator[Plan]:
    yield from _closing(scene, [], QUICK)


def linearly(scene: Scene) -> Iterator[Plan]:
    if any(fact.size > 7 for fact in scene.given) and follows_linearly(*scene.goal):
        yield Plan("linear")


def whole_powers(scene: Scene) -> Iterator[Plan]:
    """That a term is an integer, though it is written with a power such as 2^n."""
    if scene.relation == "==" and scene.show.args[0].op == "floor":
        powers = [term for term in subterms(scene.show) if term.op == "pow"]
        instances = tuple(filter(None, (_whole_power(term) for term in powers)))
        own = tuple(fact for fact in scene.given if fact.free <= scene.show.free)
        if instances and facts_of(own + lemma_facts(instances)).holds(scene.show, 2 * QUICK):
            yield Plan("restate", (own,), then=Plan("arithmetic", (instances,)), final=True)


def _whole_power(term: Term) -> Instance | None:
    lemma = LEMMAS["a whole power"]
    return matched(lemma, (lemma.statement.show.args[1], term))


def patiently(scene: Scene) -> Iterator[Plan]:
    has_floor = any(term.op in ("floor", "ceiling") for term in subterms(scene.show))
    if len(scene.variables) <= _MAX_VARIABLES and (
        scene.is_tidy or not scene.is_inequality or has_floor
    ):
        yield from _closing(scene, [], 5 * QUICK)


def at_length(scene: Scene) -> Iterator[Plan]:
    if all(term.op in ("floor", "ceiling", "at") for term in hard_terms(scene.show)):
        yield from _closing(scene, [], 60 * QUICK)


def matched(lemma: Lemma, *pairs: tuple[Term, Term], **values: Term) -> Instance | None:
    """The instance in which each pattern, whose arguments are parameters, is its term."""
    for pattern, term in pairs:
        values |= {name.name: arg for name, arg in zip(pattern.args, term.args, strict=True)}
    chosen = [values.get(parameter.name) for parameter in lemma.parameters]
    typed = (
        v is not None and v.sort in ("integer", p.sort)
        for p, v in zip(lemma.parameters, chosen, strict=True)
    )
    return (lemma.name, tuple(filter(None, chosen))) if all(typed) else None


def _patterns(lemma: Lemma, op: str) -> list[Term]:
    return [part for part in subterms(lemma.statement.show) if part.op == op]


def _comparisons(terms: list[Term]) -> list[Instance]:
    found = []
    for first, second in combinations(terms, 2):
        for lemma in ORDER.get(first.op, ()) if first.op == second.op else ():
            is_symmetric = first.op not in ("pow", "factorial")
            for pair in [(first, second)] if is_symmetric else [(first, second), (second, first)]:
                found.append(matched(lemma, *zip(_patterns(lemma, first.op), pair, strict=True)))
    for term in terms:
        for lemma in COUNTING[:2] if term.op == "pow" else ():
            found.append(matched(lemma, (_patterns(lemma, "pow")[0], term)))
    return [instance for instance in found if instance][:_MAX_INSTANCES]


def _terms(goal: Goal) -> list[Term]:
    """The terms that lemmas are about, constants included, the conclusion's first."""
    parts = subterms(goal.show, *goal.given)
    is_hard = set(hard_terms(*parts))
    return [part for part in parts if part in is_hard or (part.op in _TANGENTS and not part.free)]


def by_comparison(scene: Scene) -> Iterator[Plan]:
    """With the monotonicity of each function that occurs twice."""
    if scene.show.size < 120 and (instances := _comparisons(_terms(scene.goal))):
        yield from _closing(scene, instances, QUICK)


def by_tangents(scene: Scene) -> Iterator[Plan]:
    """With a first bound on each hard term, then tangents where z3's model is spurious."""
    terms = hard_terms(*scene.goal.terms)
    if not 0 < len(terms) <= 4:
        return
    firsts = (
        matched(lemma, (lemma.statement.show.args[0], term))
        for term in terms
        for lemma in BOUNDS.get(term.op, ())[:3]
    )
    instances = _comparisons(_terms(scene.goal)) + [instance for instance in firsts if instance]
    for _ in range(_REFINEMENTS if instances else 0):
        yield from _closing(scene, instances, 3 * QUICK)
        model = counter_model(scene.goal.assuming(*lemma_facts(tuple(instances))), 3 * QUICK)
        values = {unknown: number(value) for unknown, value in model.items()}
        known = len(instances)
        for term in (term for term in terms if term.op in _TANGENTS):
            place = scene.normal.of(substitute(term.args[0], values)).constant
            if place is not None and 1e-6 < abs(place) < 1e6:
                lemma, near = LEMMAS[_TANGENTS[term.op]], number(simple_near(float(place), 0.05))
                tangent = matched(lemma, (lemma.statement.show.args[0], term), a=near)
                instances += [tangent] if tangent and tangent not in instances else []
        if len(instances) == known:
            return
