"""What conditioning and densities mean, and what independence gives."""

import re
from collections.abc import Iterator

from kronproof.manuscript.subsets import is_over_all
from kronproof.syntax.tex.expression import (
    HOLE,
    ONE,
    TWO,
    Expression,
    Op,
    atoms,
    compare,
    free_symbols,
    function,
    is_a_condition,
    node,
    product,
    symbol,
    unknown,
    walk,
)
from kronproof.syntax.tex.randomness import TOTAL, centred

Variables = tuple[Expression, ...]

_DENSITY = re.compile(r"[pPq](_\{[□, ]+(\\mid[□, ]+)?\})?\((?P<inside>[□, ]+(\\mid[□, ]+)?)\)")


def given_events(link: Expression) -> Iterator[Expression]:
    """A mean given an event is a ratio of plain means, if the link has its chance too."""
    means = [x for x in walk(link, into_atoms=False) if x.op is Op.MEAN]
    plain = walk(*(x.args[0] for x in means if x.args[1] == TOTAL), into_atoms=False)
    weighed = {*atoms(*(x for x in plain if x.text == "Indicator"))}
    for mean in means:
        term, law = mean.args
        if law.args and is_a_condition(event := law.args[-1]) and {*atoms(event)} <= weighed:
            weight = function("Indicator", event)
            part, whole = (node(Op.MEAN, x, TOTAL) for x in (product([term, weight]), weight))
            yield compare(mean, "=", node(Op.DIV, part, whole))


def of_densities(link: Expression) -> Iterator[Expression]:
    """A conditional density is a ratio of joint ones, and the values of a law add up to 1."""
    densities = {x: found for x in atoms(link) if (found := _variables(x))}

    def joint(letter: str, variables: Variables) -> Expression:
        plain = ((x, own) for x, (own, given) in densities.items() if not given)
        written = (x for x, own in plain if x.head == letter and {*own} == {*variables})
        made_up = unknown(f"{letter}({', '.join(HOLE * len(variables))})", *sorted(variables))
        return next(written, made_up)

    for density, (own, given) in densities.items():
        if given and sum(x.head == density.head for x in densities) > 2:
            ratio = node(Op.DIV, joint(density.head, own + given), joint(density.head, given))
            yield compare(density, "=", ratio)
    for whole in (x for x in walk(link, into_atoms=False) if x.text == "Sum" and is_over_all(x)):
        for weight in atoms(whole.args[0]) if whole.op is Op.OVER else ():
            if weight in densities and densities[weight][0] == whole.args[1:2]:
                yield compare(whole.with_args((weight, *whole.args[1:])), "=", ONE)


def _variables(atom: Expression) -> tuple[Variables, Variables] | None:
    """Those of a density such as p(x | y), before and after its bar."""
    if not (match := _DENSITY.fullmatch(atom.text)):
        return None
    own, given = (part.count(HOLE) for part in match["inside"].partition(r"\mid")[::2])
    names, values = atom.args[: -own - given], atom.args[-own - given :]
    are_named = [x.text for x in names] in ([], [x.text.upper() for x in values])
    is_plain = are_named and all(x.op is Op.SYMBOL for x in values)
    return (values[:own], values[own:]) if is_plain else None


def by_independence(link: Expression) -> Iterator[Expression]:
    """The means of different quantities multiply, and their variances add up."""
    for part in walk(link, into_atoms=False):
        if part.op in (Op.RANGE, Op.OVER) and part.args[0].op is Op.MEAN:
            (term, law), (_, index, *extent) = part.args[0].args, part.args
            if index in law.args or not all(_goes_with(x, index) for x in atoms(term)):
                continue
            if part.text == "Product":
                yield compare(part, "=", node(Op.MEAN, _joint(part, term), law))
            elif part.text == "Sum" and (varied := _varied(term, law)):
                spread = centred(part.with_args((varied, index, *extent)), law)
                yield compare(part, "=", node(Op.MEAN, node(Op.POW, spread, TWO), law))
        elif part.op is Op.MUL:
            means = [x for x in part.args if x.op is Op.MEAN]
            if len(means) == 2 and means[0].args[1] == means[1].args[1] and _are_apart(means):
                both = _both(*(mean.args[0] for mean in means))
                yield compare(product(means), "=", node(Op.MEAN, both, means[0].args[1]))


def _joint(whole: Expression, term: Expression) -> Expression:
    """The product of the terms. That of indicators is the indicator of all their events."""
    if term.text != "Indicator":
        return whole.with_args((term, *whole.args[1:]))
    return function("Indicator", Expression(whole.op, "All", (term.args[0], *whole.args[1:])))


def _both(first: Expression, second: Expression) -> Expression:
    if first.text == second.text == "Indicator":
        return function("Indicator", node(Op.AND, *first.args, *second.args))
    return product([first, second])


def _varied(term: Expression, law: Expression) -> Expression | None:
    """The X of a variance's term."""
    is_a_square = term.op is Op.POW and term.args[1] == TWO and term.args[0].op is Op.ADD
    varied = term.args[0].args[0] if is_a_square else None
    return varied if varied and term.args[0] == centred(varied, law) else None


def _goes_with(atom: Expression, index: Expression) -> bool:
    """Whether it belongs to this index alone, or is a small letter and so seems constant."""
    if index in free_symbols(atom):
        return all(x == index for x in atom.args if index in free_symbols(x) and not x.is_atom)
    return atom.op is Op.SYMBOL and re.fullmatch(r"\\?[a-z]+", atom.text) is not None


def _are_apart(means: list[Expression]) -> bool:
    """Whether each has quantities of its own, and they share none but a λ."""
    first, second = ({*atoms(mean.args[0])} - {symbol(r"\lambda")} for mean in means)
    return bool(first and second) and first.isdisjoint(second)
