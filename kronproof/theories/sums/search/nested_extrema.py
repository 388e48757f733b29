"""Extrema inside extrema, or of norms and integrals: compare them member by member.

A maximum that is to be small is taken where it is attained. One that is to be large is at least
its member at each such place. Minima go the other way.
"""

from collections.abc import Iterator

from kronproof.kernel import Goal
from kronproof.kernel.algebra import normalizer
from kronproof.logic import INTEGER, Term, arguments_of, body_at, fresh, subterms
from kronproof.search.matching import over
from kronproof.search.moves import lemma, restated
from kronproof.search.plan import Plan, expand, in_turn, on_inequalities
from kronproof.search.state import GoalState
from kronproof.theories.sums.search.extrema import EXTREMA, naming

_MAX_STEPS = 24
_RISING = ("add", "Max", "Min", "exp", "sqrt", "log", *EXTREMA)
_SIDES = {"<=": (-1, 1), "<": (-1, 1), ">=": (1, -1), ">": (1, -1)}

Leaning = tuple[Term, int]  # 1 if a larger value helps the goal, -1 if it harms it, or else 0


def has_compound_members(goal: Goal) -> bool:
    extrema = (x for x in subterms(goal.show) if x.op in EXTREMA)
    return any(x.has_matrices or x.args[0].contains(*EXTREMA, "Integral") for x in extrema)


def _leanings(state: GoalState, term: Term, sign: int) -> Iterator[Leaning]:
    """The outermost extrema that no binder changes. A wrong sign costs only the proof."""
    op, args = term.op, term.args
    if op in EXTREMA:
        yield term, sign
    elif term.contains(*EXTREMA) and not term.binds:
        signs = _SIDES.get(op) or [_slope(state, term, place) for place in range(len(args))]
        for arg, own in zip(args, signs, strict=True):
            yield from _leanings(state, arg, sign * own)


def _slope(state: GoalState, term: Term, place: int) -> int:
    """1 if the term seems to rise with this argument, and -1 if to fall."""
    if term.op in ("mul", "div"):
        others = (x for n, x in enumerate(term.args) if n != place and not x.contains(*EXTREMA))
        turns = sum(not state.holds(x >= 0) and state.holds(x <= 0) for x in others)
        return -1 if (turns + (term.op == "div" and place == 1)) % 2 else 1
    if term.op == "pow":
        return 0 if place else -1 if state.holds(term.args[1] < 0) else 1
    return -1 if term.op == "neg" else int(term.op in _RISING)


class _Comparison:
    """The steps so far, and the extrema that are to be bounds of their members."""

    def __init__(self, state: GoalState) -> None:
        self.state, self.goal, self.steps = state, state.goal, list[Plan]()
        self.places = [x for x in state.variables if x.sort == INTEGER and _is_an_index(x, state)]
        self.bounds: dict[Term, int] = {}
        self.attained: dict[Term, None] = {}

    def _do(self, *steps: Plan) -> None:
        for step in steps:
            if not (parts := expand(self.goal, step.rule, step.parameters)):
                raise ArithmeticError(f"{step.rule} leaves nothing to go on with")
            self.goal = parts[-1]
            self.steps.append(step)

    def enter(self, term: Term, sign: int) -> None:
        for extremum, leaning in _leanings(self.state, term, sign):
            use = leaning if extremum.op == EXTREMA[0] else -leaning
            if use >= 0:
                self.bounds.setdefault(extremum, leaning)
            if use <= 0 and extremum not in self.attained:
                self._attain(extremum, leaning)

    def _attain(self, extremum: Term, leaning: int) -> None:
        found = over(f"a {extremum.op.lower()} is attained", extremum)
        place = fresh("j", INTEGER, *self.goal.terms)
        self._do(lemma(found), Plan("obtain", (found.statement.show, place)))
        self.places.append(place)
        self.attained[extremum] = None
        self.enter(body_at(extremum, place), leaning)

    def use_bounds(self) -> None:
        """Each at every place in its range. A member may bring more of both."""
        done, general = set[tuple[Term, Term]](), set[Term]()
        while len(done) < _MAX_STEPS and (pair := next(self._open(done), None)):
            done.add(pair)
            extremum, place = pair
            found = over(f"a {extremum.op.lower()} is a bound", extremum)
            general.add(found.fact)
            self._do(lemma(found), Plan("instantiate", (found.fact, place)))
            self.enter(body_at(extremum, place), self.bounds[extremum])
        if self.bounds.keys() - {extremum for extremum, _ in done}:
            raise ArithmeticError("a bound has no place to be used at")
        self._do(restated(x for x in self.goal.given if x not in general))

    def _open(self, done: set[tuple[Term, Term]]) -> Iterator[tuple[Term, Term]]:
        normal = normalizer(tuple(filter(_is_on_indices, self.goal.given)))
        for extremum in self.bounds:
            lower, upper = extremum.args[2:]
            for place in (x for x in self.places if (extremum, x) not in done):
                if normal.holds(lower <= place) and normal.holds(place <= upper):
                    yield extremum, place

    def forget(self) -> None:
        """Name each extremum, in all its spellings, and put in the members that attain them."""
        while found := [x for x in subterms(*self.goal.terms) if x.op in EXTREMA]:
            extremum = found[-1]
            name = fresh(extremum.op.lower(), extremum.sort, *self.goal.terms)
            self._do(*naming(extremum, name, *self.goal.terms))
            values = (x.args[0] for x in self.goal.given if x.op == "==" and x.args[1] is name)
            if value := next((x for x in values if x is not name), None):
                self._do(Plan("replace", (((name, value),),)))


def _is_on_indices(fact: Term) -> bool:
    return fact.op in (*_SIDES, "==") and all(side.sort == INTEGER for side in fact.args)


def _is_an_index(x: Term, state: GoalState) -> bool:
    members = (term for term in subterms(state.show) if term.op in ("at", "matrix"))
    return any(x in arguments_of(member) for member in members)


@on_inequalities
def member_by_member(state: GoalState) -> Iterator[Plan]:
    comparison = _Comparison(state)
    comparison.enter(state.show, 1)
    for fact in state.given:
        comparison.enter(fact, -1)
    comparison.use_bounds()
    comparison.forget()
    yield in_turn(*comparison.steps)
