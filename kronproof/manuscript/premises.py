"""A link in a setting: with equations written out in it, and with hypotheses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kronproof.manuscript.differences import cores
from kronproof.manuscript.facts import features
from kronproof.manuscript.links import Fact, Standing
from kronproof.manuscript.matching import instance, matched
from kronproof.manuscript.slips import is_arithmetic
from kronproof.syntax.tex.expression import (
    BINDERS,
    ZERO,
    Expression,
    Op,
    atoms,
    free_symbols,
    node,
    rewritten,
    walk,
)
from kronproof.syntax.tex.quantities import THROUGHOUT, located, sealed

_DEPTH, _WIDTH = 4, 3  # of the search for equations to write out
_MAX_NODES = 600

# What stands for one quantity, though it has an inner structure.
_COMPOUNDS = (Op.MEAN, Op.MEASURE, Op.RANGE, Op.OVER, Op.LIMIT, Op.DERIVATIVE, Op.ENTROPY, Op.NORM)

_QUANTIFIERS = ("All", THROUGHOUT)
_PLAIN = (Op.SYMBOL, Op.NUMBER, Op.ADD, Op.NEG)


class Equation(NamedTuple):
    """A fact with a lone quantity on one side, which can be replaced by the other side."""

    number: int
    quantity: Expression
    value: Expression
    parameters: frozenset[Expression]

    def written_out(self, expression: Expression, bound: frozenset[Expression]) -> Expression:
        """A value is not put where a sum would capture one of its symbols."""
        own = {*free_symbols(self.quantity)}

        def rule(part: Expression) -> Expression | None:
            if part.op is not self.quantity.op or part in bound:
                return None
            binding = matched(self.quantity, part, self.parameters, {})
            if binding is None or bound.intersection(free_symbols(self.value)) - own:
                return None
            return instance(self.value, binding)

        return rewritten(expression, rule)

    def instances(self, link: Expression) -> list["Equation"]:
        """A recurrence is written out for one term at a time, and any other for all at once."""
        if not self.parameters or all(x[:2] != self.quantity[:2] for x in walk(self.value)):
            return [self]
        terms = dict.fromkeys(x for x in walk(link) if x[:2] == self.quantity[:2])
        found = ((x, matched(self.quantity, x, self.parameters, {})) for x in terms)
        return [
            Equation(self.number, term, instance(self.value, binding), frozenset())
            for term, binding in found
            if binding is not None
        ]


class Setting(NamedTuple):
    """A link with some equations written out in it, and the hypotheses that it is given.

    Attributes:
        used: The numbers of the facts that went into it.
        whole: The link of which this one is the core, and which shows its shapes.
    """

    link: Expression
    equations: tuple[Equation, ...] = ()
    hypotheses: tuple[Expression, ...] = ()
    used: tuple[int, ...] = ()
    whole: Expression | None = None

    def applied(self, expression: Expression) -> Expression:
        for equation in self.equations:
            expression = equation.written_out(expression, indices_in(expression))
        return expression

    def given(self, chosen: Sequence[tuple[int, Expression]]) -> "Setting":
        hypotheses = (*self.hypotheses, *(x for _, x in chosen))
        return self._replace(hypotheses=hypotheses, used=(*self.used, *(n for n, _ in chosen)))

    def without(self, position: int) -> "Setting":
        """With one hypothesis fewer."""
        place = len(self.equations) + position
        return self._replace(
            hypotheses=self.hypotheses[:position] + self.hypotheses[position + 1 :],
            used=self.used[:place] + self.used[place + 1 :],
        )

    @property
    def loose(self) -> set[Expression]:
        """The quantities that occur in just one side or premise."""
        pieces = (*self.link.args, *(x for x in self.hypotheses if not is_bound(x)))
        counts = Counter(x for piece in pieces for x in quantities_in(piece))
        return {quantity for quantity, count in counts.items() if count == 1}

    @property
    def unmatched(self) -> frozenset[str]:
        """The quantities that only one side has."""
        left, right = map(features, self.link.args)
        return left ^ right

    def cores(self) -> Iterator["Setting"]:
        """With what both sides of an equation have around their difference left out."""
        letters = {x for hypothesis in self.hypotheses for x in free_symbols(hypothesis)}
        for core, indices in cores(self.link) if self.link.text == "=" else ():
            if letters.isdisjoint(indices):
                yield self._replace(link=core, whole=self.link)

    @property
    def sources(self) -> list[tuple[int, Expression]]:
        """Each hypothesis, with the number of its fact."""
        return list(zip(self.used[len(self.equations) :], self.hypotheses, strict=False))

    def coarsened(self) -> "Setting":
        """With an atom for each compound that is only carried along, which claims less."""
        pieces = (*self.link.args, *self.hypotheses)
        counts = Counter(x for piece in pieces for x in {*filter(_is_compound, walk(piece))})
        shared = {part: sealed(part) for part, count in counts.items() if count > 1}
        link, *hypotheses = (rewritten(x, shared.get) for x in (self.link, *self.hypotheses))
        return self._replace(link=link, hypotheses=tuple(hypotheses))


@lru_cache(maxsize=1024)
def quantities_in(expression: Expression) -> set[Expression]:
    """Its atoms, without the arguments that may change from line to line."""
    indices = indices_in(expression)

    def blurred(argument: Expression) -> Expression:
        is_an_index = all(x.op in _PLAIN for x in walk(argument)) and indices & {*walk(argument)}
        return ZERO if is_an_index or is_arithmetic(argument) else argument

    parts = [x.part for x in located(expression)]
    found = [x for x in parts if x.is_atom and x not in indices]
    found += (x for entropy in parts if entropy.op is Op.ENTROPY for x in atoms(entropy))
    found += (x.args[1] for x in parts if x.op in (Op.MEAN, Op.MEASURE))
    return {x.with_args(map(blurred, x.args)) for x in found}


def _is_compound(part: Expression) -> bool:
    if part.text in (*_QUANTIFIERS, "Any"):
        return False
    return part.op in _COMPOUNDS or (part.op is Op.FUNCTION and part.text in ("trace", "det"))


def is_quantity(part: Expression) -> bool:
    return (
        part.is_atom
        or _is_compound(part)
        or (part.op is Op.FUNCTION and part.text in ("Abs", "inner"))
    )


@lru_cache(maxsize=1024)
def indices_in(expression: Expression) -> frozenset[Expression]:
    return frozenset(part.args[1] for part in walk(expression) if part.op in BINDERS)


def _equations(facts: Sequence[Fact]) -> Iterator[Equation]:
    for number, fact in enumerate(facts):
        sides = fact.statement.args
        ways = (sides,) if fact.standing is Standing.ASSUMED else (sides, sides[::-1])
        for quantity, value in ways if fact.statement.text == "=" else ():
            if quantity.op is Op.NEG:
                quantity, value = quantity.args[0], node(Op.NEG, value)
            parameters = frozenset(fact.parameters)
            is_determined = parameters & {*free_symbols(value)} <= {*free_symbols(quantity)}
            if (
                (is_quantity(quantity) or fact.standing is Standing.ASSUMED)
                and not any(x == quantity or x.op is Op.ORDER for x in walk(value))
                and quantity not in parameters
            ):
                yield Equation(
                    number, quantity, value, parameters if is_determined else frozenset()
                )


def unfoldings(link: Expression, facts: Sequence[Fact]) -> Iterator[Setting]:
    """The link, and then the link with equations written out so that its sides grow alike."""
    equations = list(_equations(facts))
    level, seen = [Setting(link)], {link}
    yield from level
    for _ in range(_DEPTH):
        following = []
        for setting in level:
            bound, present = indices_in(setting.link), {x[:2] for x in walk(setting.link)}
            usable = (x for x in equations if x.quantity[:2] in present)
            for equation in (x for general in usable for x in general.instances(setting.link)):
                if equation.number in setting.used:
                    continue
                new = equation.written_out(setting.link, bound)
                if new not in seen and sum(1 for _ in walk(new)) < _MAX_NODES:
                    seen.add(new)
                    used = (*setting.used, equation.number)
                    following.append(Setting(new, (*setting.equations, equation), (), used))
        following.sort(key=lambda setting: len(setting.unmatched))
        yield from following[: 2 * _WIDTH]
        level = following[:_WIDTH]


def is_bound(hypothesis: Expression) -> bool:
    while hypothesis.text in _QUANTIFIERS:
        hypothesis = hypothesis.args[0]
    letters = [x for x in walk(hypothesis, into_atoms=False) if x.is_atom]
    has_number = any(side.op is Op.NUMBER for side in hypothesis.args)
    is_small = (
        len(letters) <= 1
        if has_number
        else len(letters) <= 2 and all(x.op is Op.SYMBOL for x in letters)
    )
    return hypothesis.text != "=" and is_small
