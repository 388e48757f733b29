"""Choosing the facts that a link is given, and the arguments at which it is given them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from kronproof.manuscript.differences import at_issue
from kronproof.manuscript.facts import features
from kronproof.manuscript.links import Fact, Standing
from kronproof.manuscript.matching import best_bindings, instance
from kronproof.manuscript.premises import Setting, indices_in, is_bound, is_quantity, quantities_in
from kronproof.manuscript.recurrences import repeated
from kronproof.syntax.tex.expression import ZERO, Expression, compare, free_symbols, rewritten, walk
from kronproof.syntax.tex.quantities import Located, located
from kronproof.syntax.tex.vocabulary import CURVATURES

Numbered = tuple[int, Expression]  # a hypothesis, with the number of its fact

_MAX_INSTANCES, _MAX_RANGES, _MAX_HYPOTHESES = 6, 3, 12
_MAX_CHOICES, _FEW_CHOICES = 30, 10  # a link whose sides have the same quantities seldom needs any


class Hypotheses:
    """Each fact that is not written out, at the arguments and over the ranges that a link has.

    Attributes:
        bounds: The inequalities on at most two of its own quantities, such as `0 < a <= 1/L`.
        signs: Those that are only assumed, such as `1 - a > 0`.
    """

    def __init__(self, setting: Setting, facts: Sequence[Fact]) -> None:
        self.setting, self.own = setting, features(setting.link)
        self.bounds: list[Numbered] = []
        self.signs: list[Numbered] = []
        self._others: list[Numbered] = []
        places = [x for x in located(setting.link) if is_quantity(x.part)]
        found: dict[Expression, int] = {}
        for number, fact in enumerate(facts):
            for hypothesis in self._of(fact, places) if number not in setting.used else ():
                found.setdefault(hypothesis, number)
        for hypothesis, number in found.items():
            if is_a_sign(facts[number], hypothesis):
                self.signs.append((number, hypothesis))
            elif not is_bound(hypothesis):
                self._others.append((number, hypothesis))
            elif features(hypothesis) <= self.own:
                self.bounds.append((number, hypothesis))

    def choices(self) -> Iterator[list[Numbered]]:
        """Sets that speak of every unmatched quantity, and bring in few of their own."""
        unmatched = self.setting.unmatched
        issue = {*filter(is_quantity, at_issue(self.setting.link))}
        touching = {x for x in self._others if _touches(x[1], issue)}
        ranked = sorted(self._others, key=lambda x: x not in touching)[:_MAX_HYPOTHESES]
        texts = {x: features(x[1]) for x in ranked}
        foreign = {x: quantities_in(x[1]) - quantities_in(self.setting.link) for x in ranked}

        def fits(chosen: Sequence[Numbered]) -> bool:
            uncovered = unmatched.difference(*(texts[x] for x in chosen))
            if len(uncovered) > (len(chosen) == 1) or touching.isdisjoint(chosen):
                return False
            strays = Counter(quantity for x in chosen for quantity in foreign[x])
            is_the_likeliest = chosen == (ranked[0],) and not uncovered  # a term may be dropped
            return is_the_likeliest or sum(count == 1 for count in strays.values()) <= 1

        sets = (x for size in (1, 2, 3) for x in combinations(ranked, size) if fits(x))
        return map(list, islice(sets, _MAX_CHOICES if self.setting.loose else _FEW_CHOICES))

    def _of(self, fact: Fact, places: Sequence[Located]) -> Iterator[Expression]:
        link = self.setting.link
        hidden = indices_in(link).difference(free_symbols(link))
        for statement in map(self.setting.applied, _instances(fact, link, places)):
            shared = {*walk(statement)}
            inside = (x for x in places if x.binders and x.part in shared and x.part.args)
            ranged = dict.fromkeys(place.everywhere(statement) for place in inside)
            for hypothesis in (*islice(ranged, _MAX_RANGES), statement):
                is_closed = hypothesis and hidden.isdisjoint(free_symbols(hypothesis))
                if hypothesis and is_closed and len({*statement.args}) > 1:
                    yield hypothesis


def is_a_sign(fact: Fact, hypothesis: Expression) -> bool:
    return fact.standing is Standing.ASSUMED and hypothesis.args[1] == ZERO


def _touches(hypothesis: Expression, issue: set[Expression]) -> bool:
    """Whether it has one of these quantities, perhaps at an index that runs over a range."""
    if not issue.isdisjoint(walk(hypothesis)):
        return True
    return bool(indices_in(hypothesis)) and any(x.text in features(hypothesis) for x in issue)


def _instances(fact: Fact, link: Expression, places: Sequence[Located]) -> list[Expression]:
    """The fact as it stands or, if it is general, where most of its quantities are the link's."""
    if fact.statement.text in CURVATURES:
        return list(_at_averages(fact.statement, link))
    parameters = frozenset(fact.parameters)
    parts = dict.fromkeys(x.part for x in located(fact.statement) if is_quantity(x.part))
    patterns = [x for x in parts if x.args and _varies(x, parameters)]
    bindings = best_bindings(patterns, [*dict.fromkeys(x.part for x in places)], parameters)
    found = [*dict.fromkeys(instance(fact.statement, x) for x in bindings)][:_MAX_INSTANCES]
    return [*repeated(fact.statement, link), *found]


def _varies(part: Expression, parameters: frozenset[Expression]) -> bool:
    return part.function in parameters or not parameters.isdisjoint(free_symbols(part))


def _at_averages(curvature: Expression, link: Expression) -> Iterator[Expression]:
    """Jensen's inequality, where one argument holds others, as in `f(a x + b y)`.

    Only floats try it. The kernel is told that the function is convex, and checks the weights.
    """
    calls = {x.args[0]: x for x in walk(link) if x[:2] == curvature.args[0][:2]}
    for point, call in calls.items():
        values = rewritten(point, {x: y for x, y in calls.items() if x != point}.get)
        if values != point:
            yield compare(call, r"\le" if curvature.text == "convex" else r"\ge", values)
