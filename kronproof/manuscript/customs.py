"""What an author takes for granted in writing a link, though no words say it."""

import re
from collections.abc import Iterator, Sequence

from kronproof.manuscript.links import Fact, Standing
from kronproof.manuscript.meanings import meanings
from kronproof.syntax.tex.expression import (
    ZERO,
    ZERO_VECTOR,
    Expression,
    Op,
    atoms,
    compare,
    free_symbols,
    function,
    rewritten,
    unknown,
    walk,
)
from kronproof.syntax.tex.quantities import located

_STARRED = re.compile(r"[_^]\{\*\}$")


def customary(link: Expression, facts: Sequence[Fact]) -> Iterator[Fact]:
    found = (*_below_suprema(link), *_at_minimisers(link, facts), *_signs_of_factors(link))
    found += tuple(map(Fact, meanings(link)))
    return (fact._replace(standing=Standing.ASSUMED) for fact in dict.fromkeys(found))


def _below_suprema(link: Expression) -> Iterator[Fact]:
    """A point at which the link has the term of a supremum lies in its set."""
    for extremum in (x for x in walk(link) if x.op in (Op.OVER, Op.RANGE)):
        if extremum.text not in ("Max", "Min"):
            continue
        term, index, *_ = extremum.args
        side = next(side for side in link.args if extremum in walk(side))
        opposite = link.args[link.args[0] == side]
        varying = {x.text for x in atoms(term) if index in free_symbols(x) and x != index}
        is_met = varying <= {x.text for x in atoms(opposite)}
        if is_met and extremum not in walk(opposite):
            yield Fact(
                compare(term, r"\le" if extremum.text == "Max" else r"\ge", extremum), (index,)
            )


def _at_minimisers(link: Expression, facts: Sequence[Fact]) -> Iterator[Fact]:
    """A star marks the point at which a convex or smooth function is least."""
    slopes = {x.text for fact in facts if fact.parameters for x in atoms(fact.statement)}
    for call in (x for x in walk(link) if x.function and _STARRED.search(x.args[0].text)):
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
    denominators = (x.args[1] for x in walk(link) if x.op is Op.DIV)
    below = {x for whole in denominators for x in (whole.args if whole.op is Op.MUL else [whole])}
    for found in located(link):
        factor = found.part
        is_usual = factor.op is Op.ADD and len(factor.args) == 2 and factor.args[0].op is Op.NUMBER
        is_free = not {x.args[1] for x in found.binders} & {*free_symbols(factor)}
        if is_usual and is_free and factor in (left & right) | bases | below and atoms(factor):
            yield Fact(compare(factor, ">", ZERO))


def in_base(link: Expression, name: str) -> Expression:
    """With each logarithm whose base is not written as the function of this name."""

    def rule(part: Expression) -> Expression | None:
        is_logarithm = part.op is Op.FUNCTION and part.text in ("log", "log2")
        return function(name, in_base(part.args[0], name)) if is_logarithm else None

    return rewritten(link, rule)
