"""Making plain which quantities of a link, and of its hypotheses, are random."""

import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse, product

from kronproof.syntax.tex.conventions import bare_letter
from kronproof.syntax.tex.expression import (
    POINT,
    ZERO,
    Expression,
    Op,
    atoms,
    difference,
    free_symbols,
    function,
    is_a_condition,
    node,
    rewritten,
    substitute,
    symbol,
    unknown,
    walk,
)
from kronproof.syntax.tex.quantities import MEANS, Located, located, sealed
from kronproof.syntax.tex.vocabulary import CURVATURES

_LAW_OR_EVENT = re.compile(r"[=<>]|\\(sim|le|ge|in)\b|^_\{[^ ]*\b([PQpq]|mu|nu|pi)\b")
_CONSTANTS = ("a", "b", "c", r"\lambda")
_THRESHOLDS = ("t", "u", r"\epsilon", r"\varepsilon", r"\delta", r"\tau")
TOTAL = symbol(r"\mathbb{E}")  # the law of a mean that has no subscript and no condition


def with_random_atoms(conditions: Sequence[Expression]) -> list[Expression]:
    """Under a mean, a quantity is random unless the link also has it outside every mean.

    The link comes first. A hypothesis on what is random there holds at each outcome.
    """
    if all(part.op not in MEANS for part in walk(*conditions)):
        return [*conditions]
    marker = _Marker(conditions)
    return [marker.outside(conditions[0]), *map(marker.hypothesis, conditions[1:])]


def centred(term: Expression, law: Expression) -> Expression:
    return difference(term, node(Op.MEAN, term, law))


def is_random(expression: Expression) -> bool:
    if expression.op in (Op.RANDOM, Op.GIVEN):
        return True
    return expression.op is not Op.MEAN and any(map(is_random, expression.args))


def held_constant(conditions: Sequence[Expression]) -> list[Expression]:
    """The quantities under a mean that are taken not to be random."""
    parts = list(walk(*conditions, into_atoms=False))
    indices = {x.args[1] for x in parts if x.op is Op.RANGE}
    inside = atoms(*(x for x in parts if x.op is Op.MEAN))
    return [x for x in inside if not is_random(x) and x not in indices]


def existing_means(conditions: Sequence[Expression]) -> Iterator[Expression]:
    """That each random term of a sum has a mean, as an author takes for granted."""
    events = {x for part in walk(*conditions) if part.text == "Indicator" for x in walk(part)}
    for found in (x for condition in conditions for x in located(condition)):
        if found.part.op in (Op.MEAN, Op.GIVEN, Op.COMPARE) and found.part not in events:
            sums = found.part.args[: 2 if found.part.op is Op.COMPARE else 1]
            for term in (x for whole in sums for x in _terms(whole, found.binders)):
                is_written = found.part.op is Op.MEAN and term.part == sums[0]
                if not is_written and (said := term.everywhere(function("integrable", term.part))):
                    yield said


def _terms(whole: Expression, binders: tuple[Expression, ...]) -> Iterator[Located]:
    random = [arg for arg in whole.args if is_random(arg)]
    if whole.op is Op.RANGE and whole.text == "Sum":
        yield from _terms(whole.args[0], (*binders, whole))
    elif (
        whole.op in (Op.ADD, Op.NEG)
        or (whole.op is Op.MUL and len(random) == 1)
        or (whole.op is Op.DIV and random == [whole.args[0]])
    ):
        yield from (term for arg in random for term in _terms(arg, binders))
    elif whole.op is Op.MUL and len(random) == 2 and any(x.op is Op.ADD for x in random):
        first, second = ([*_terms(x, binders)] for x in random)
        yield from (*first, *second)
        for one, other in product(first, second):
            if one.binders == other.binders:
                yield Located(node(Op.MUL, one.part, other.part), one.binders)
    elif is_random(whole) and whole.op is not Op.GIVEN and whole.text != "Indicator":
        yield Located(whole, binders)


class _Marker:
    def __init__(self, conditions: Sequence[Expression]) -> None:
        ranges = [part for part in walk(*conditions) if part.op is Op.RANGE]
        self.indices = dict.fromkeys((part.args[1] for part in ranges), ZERO)
        limits = [limit for part in ranges for limit in part.args[2:]]
        averaged = (x.args[0] for x in walk(conditions[0]) if x.op in MEANS and x.args[0].is_atom)
        self.certain = self._bare_atoms(conditions[0], *limits) - self._bare_atoms(*averaged)
        self.certain |= _customary_constants(conditions[0])
        curved = (x.args[0] for x in walk(*conditions) if x.text in CURVATURES)
        self.functions = {call.text for call in curved}  # it is their arguments that are random
        self.means = [x for x in walk(conditions[0], into_atoms=False) if x.op is Op.MEAN]

    def _bare_atoms(self, *expressions: Expression) -> set[Expression]:
        bare = (rewritten(x, lambda part: ZERO if part.op in MEANS else None) for x in expressions)
        return {substitute(atom, self.indices) for atom in atoms(*bare)}

    def outside(self, expression: Expression) -> Expression:
        return rewritten(expression, lambda x: self.mean(x) if x.op in MEANS else None)

    def hypothesis(self, hypothesis: Expression) -> Expression:
        if hypothesis.text in CURVATURES:
            return self.outside(hypothesis)
        laws = {x.args[1] for x in self.means}
        if len(laws) == 1 and TOTAL not in laws:  # authors often leave the subscript out
            hypothesis = substitute(hypothesis, {TOTAL: laws.pop()})
        own = {x.args[1] for x in walk(hypothesis, into_atoms=False) if x.op is Op.MEAN}
        uncertain = {x.text for x in self._bare_atoms(hypothesis) - self.certain}
        for term, law in (mean.args for mean in self.means):
            is_conditional = law == TOTAL and bool(own - laws)
            if is_conditional or any(atom.text in uncertain for atom in atoms(term)):
                return self.mean(node(Op.MEAN, hypothesis, law)).args[0]
        return self.outside(hypothesis)

    def mean(self, mean: Expression) -> Expression:
        """An integral over a measure is the mean of its term times a density."""
        term, law = mean.args
        conditional = law.text if law == TOTAL else rf"{law.text}{{}}_{{\mid"
        has_point = mean.op is Op.MEASURE and _has_point(term)

        def random(atom: Expression) -> Expression:
            args = map(self.outside, (*atom.args, *filterfalse(is_a_condition, law.args)))
            return Expression(Op.RANDOM, f"{atom.text}{{}}_{{{law.text}}}", tuple(args))

        def rule(part: Expression) -> Expression | None:
            if part.op is mean.op is Op.MEAN and part.args[1] == law:
                return self.mean(part)
            if part.op is mean.op is Op.MEAN and _is_a_part_of(part.args[1], conditional):
                inner = self.mean(node(Op.MEAN, part.args[0], law)).args[0]
                return node(Op.GIVEN, inner, random(part.args[1]))
            if part.op in (*MEANS, Op.ENTROPY):
                return random(sealed(part))
            if not part.is_atom or part in self.indices or part.text in self.functions:
                return None
            is_certain = substitute(part, self.indices) in self.certain
            varies = _has_point(part) if has_point else not is_certain
            return random(part) if varies else self.outside(part)

        term = rewritten(term, lambda part: part if part in self.indices else rule(part))
        if mean.op is Op.MEASURE:
            term = node(Op.MUL, random(unknown("density")), term)
        return node(Op.MEAN, term, law)


def _customary_constants(link: Expression) -> set[Expression]:
    """A threshold t, a letter such as a, and the μ of X - μ, where capitals are what is random."""
    means = [x for x in walk(link, into_atoms=False) if x.op is Op.MEAN]
    inside = atoms(*(mean.args[0] for mean in means))
    if not any(bare_letter(x.head) in ("S", "X", "Y", "Z") for x in inside):
        return set()
    sides = {side for x in walk(*means) if x.op is Op.COMPARE for side in x.args}
    bound = {x for mean in means for x in (mean.args[0], *mean.args[1].args)}
    found = {x for x in inside if x.text in _CONSTANTS or (x in sides and x.text in _THRESHOLDS)}
    centres = {x.args[0] for x in walk(*means) if x.op is Op.NEG and x.args[0].text == r"\mu"}
    return (found | centres) - bound


def _is_a_part_of(law: Expression, start: str) -> bool:
    """Whether it averages over some of the same randomness, and does not bring in a law."""
    return law.text.startswith(start) and not _LAW_OR_EVENT.search(law.text.removeprefix(start))


def _has_point(expression: Expression) -> bool:
    return any(x.text.startswith(POINT) for x in free_symbols(expression))
