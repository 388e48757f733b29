"""What an author takes for granted in writing a link, though no words say it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from kronproof.manuscript.chances import by_independence, given_events, of_densities
from kronproof.manuscript.derivatives import fundamental_theorem
from kronproof.manuscript.links import Fact, Standing
from kronproof.manuscript.meanings import meanings
from kronproof.manuscript.optima import is_starred, projections
from kronproof.manuscript.spectra import spectral_bounds
from kronproof.manuscript.subsets import sizes
from kronproof.syntax.tex.conventions import Conventions, Topic
from kronproof.syntax.tex.expression import (
    ONE,
    ZERO,
    ZERO_VECTOR,
    Expression,
    Op,
    atoms,
    compare,
    difference,
    free_symbols,
    function,
    rewritten,
    total,
    unknown,
    walk,
)
from kronproof.syntax.tex.quantities import located

_TOLERANCES = (r"\epsilon", r"\varepsilon", r"\delta")
_DISTANCE = re.compile(r"(d|\\rho|W|\\operatorname\{(dist|TV)\})(_\{.*\})?\(□, □\)")


def customary(link: Expression, facts: Sequence[Fact], conventions: Conventions) -> Iterator[Fact]:
    """None overrides what the facts define."""
    defined = {fact.statement.args[0] for fact in facts if fact.statement.text == "="}
    rules = [meanings, given_events, sizes, spectral_bounds, _within_norms, fundamental_theorem]
    plain = [*_small_tolerances(link, facts, defined), *(x for rule in rules for x in rule(link))]
    for topic in (x for x in _BY_TOPIC if x in conventions.topics):
        plain += (x for x in _BY_TOPIC[topic](link) if defined.isdisjoint(atoms(x.args[0])))
    found = (
        *(*_below_suprema(link), *_at_minimisers(link, facts), *_signs_of_factors(link)),
        *projections(link, facts),
        *(Fact(x) for x in plain if not (x.args[0].is_atom and x.args[0] in defined)),
    )
    return (fact._replace(standing=Standing.ASSUMED) for fact in dict.fromkeys(found))


def _below_suprema(link: Expression) -> Iterator[Fact]:
    """A point at which the link has the term of a supremum lies in its set."""
    for extremum in (x for x in walk(link) if x.op in (Op.OVER, Op.RANGE)):
        if extremum.text not in ("Max", "Min"):
            continue
        (term, index), extent = extremum.args[:2], extremum.args[2:]
        side = next(side for side in link.args if extremum in walk(side))
        opposite = link.args[link.args[0] == side]
        varying = {x.text for x in atoms(term) if index in free_symbols(x) and x != index}
        is_met = varying <= {x.text for x in atoms(opposite)} and extremum not in walk(opposite)
        # Which of two sets is the larger is the very thing that a link on both would say.
        others = (x for x in walk(opposite) if x[:2] == extremum[:2] and x.args[2:] != extent)
        if is_met and varying.isdisjoint(x.text for x in atoms(*others)):
            yield Fact(
                compare(term, r"\le" if extremum.text == "Max" else r"\ge", extremum), (index,)
            )


def _at_minimisers(link: Expression, facts: Sequence[Fact]) -> Iterator[Fact]:
    """A star marks the point at which a convex or smooth function is least."""
    slopes = {x.text for fact in facts if fact.parameters for x in atoms(fact.statement)}
    for call in (x for x in walk(link) if x.function and is_starred(x.args[0])):
        if rf"\nabla {call.text}" in slopes:
            yield Fact(compare(unknown(rf"\nabla {call.text}", *call.args), "=", ZERO_VECTOR))
            for other in (x for x in walk(link) if x[:2] == call[:2] and x != call):
                yield Fact(compare(call, r"\le", other))


def _signs_of_factors(link: Expression) -> Iterator[Fact]:
    """Such as 1 - ηL, if both sides have it or if it is a base or a denominator."""
    left, right = (
        {x for part in walk(side) if part.op in (Op.MUL, Op.DIV) for x in part.args}
        for side in link.args
    )
    bases = {x.args[0] for x in walk(link) if x.op is Op.POW and x.args[1].op is not Op.NUMBER}
    factors = {x.args[0] for x in walk(link) if x.text == "Product"}
    denominators = (x.args[1] for x in walk(link) if x.op is Op.DIV)
    below = {x for whole in denominators for x in (whole.args if whole.op is Op.MUL else [whole])}
    for found in located(link):
        factor = found.part
        is_usual = factor.op is Op.ADD and len(factor.args) == 2 and factor.args[0].op is Op.NUMBER
        is_free = not {x.args[1] for x in found.binders} & {*free_symbols(factor)}
        is_shared = is_free and factor in (left & right) | bases | below
        if is_usual and (is_shared or factor in factors) and atoms(factor):
            yield Fact(compare(factor, ">", ZERO))


def _within_norms(link: Expression) -> Iterator[Expression]:
    """An entry of a vector, or a value of a function, is at most its largest."""
    for norm in (x for x in walk(link) if x.op is Op.NORM and x.args[0].op is Op.SYMBOL):
        name = norm.args[0].text
        forms = {f"{name}_{{□}}": ("", "1", "2", r"\infty"), f"{name}(□)": (r"\infty",)}
        entries = (x for x in atoms(link) if norm.text in forms.get(x.text, ()))
        outside = atoms(rewritten(link, lambda x: ZERO if x.op is Op.NORM else None))
        for entry in (x for x in entries if x in outside):
            if norm.text == r"\infty" or entry.args[0].text in ("i", "j"):
                yield compare(function("Abs", entry), r"\le", norm)


def _triangles(link: Expression) -> Iterator[Expression]:
    """For the distances between each three of its points."""
    distances = dict.fromkeys(x for x in walk(link) if _DISTANCE.fullmatch(x.text))
    for sides in combinations(distances, 3):
        corners = Counter(point for side in sides for point in side.args[-2:])
        if len({(x.text, x.args[:-2]) for x in sides}) == 1 and [*corners.values()] == [2] * 3:
            for side in sides:
                yield compare(side, r"\le", total(x for x in sides if x != side))


def _small_tolerances(
    link: Expression, facts: Sequence[Fact], defined: Collection[Expression]
) -> Iterator[Expression]:
    """An ε or a δ is below 1, if the text takes some of it from 1."""
    said = walk(link, *(fact.statement for fact in facts))
    taken = [x.args[-1] for x in said if x.op is Op.ADD and x.args[0] == ONE]
    for letter in free_symbols(link) if link.text != "=" else ():
        is_taken = any(x.op is Op.NEG and atoms(x) == [letter] for x in taken)
        if letter.text in _TOLERANCES and is_taken and letter not in defined:
            yield compare(difference(ONE, letter), ">", ZERO)


_BY_TOPIC = {
    Topic.INDEPENDENCE: by_independence,
    Topic.METRIC: _triangles,
    Topic.LAW: of_densities,
}


def in_base(link: Expression, name: str) -> Expression:
    """With each logarithm whose base is not written as the function of this name."""

    def rule(part: Expression) -> Expression | None:
        is_logarithm = part.op is Op.FUNCTION and part.text in ("log", "log2")
        return function(name, in_base(part.args[0], name)) if is_logarithm else None

    return rewritten(link, rule)
