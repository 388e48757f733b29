"""The mild assumptions under which a link may be proved. The verdict lists each that it made."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache

from kronproof.manuscript.links import Fact, Standing
from kronproof.manuscript.premises import is_bound
from kronproof.manuscript.trials import Trial
from kronproof.syntax.tex.conventions import Shape, bare_letter
from kronproof.syntax.tex.expression import (
    EVENT,
    ONE,
    ZERO,
    Expression,
    Op,
    atoms,
    compare,
    function,
    number,
    rewritten,
    walk,
)
from kronproof.syntax.tex.quantities import domain, located
from kronproof.syntax.tex.shapes import Shapes
from kronproof.syntax.tex.vocabulary import GREEK, MATRIX_ORDERS

Floors = Mapping[str, int]  # the atoms, by their text, that are positive (0) or at least 1 (1)

_COUNTS = ("n", "m", "d", "k", "N", "T", "K")
_RATES = (r"\lambda", r"\theta", r"\eta", "s", "t", "n")  # parameters, even under a mean
_SIGNED = ("x", "y", "z", "u", "v", "w")


class StatedBounds:
    """No assumption is made against these."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        stated = (x.statement for x in facts if x.standing is not Standing.ASSUMED)
        self._bounds = [x for x in stated if x.op is Op.COMPARE and is_bound(x)]
        self._atoms = {atom.text: atom for atom in atoms(*self._bounds)}
        self.admit = cache(self._admit)

    def _admit(self, condition: Expression) -> bool:
        own = {*atoms(condition)}
        bounds = [x for x in self._bounds if not own.isdisjoint(atoms(x))]
        margins = list(Trial(condition, bounds).margins({}, 40)) if bounds else []
        return not margins or max(margins) > 0

    def lowered(self, floors: Floors) -> dict[str, int]:
        admitted = dict(floors)
        for text in floors.keys() & self._atoms.keys():
            del admitted[text]
            for floor in range(floors[text] + 1):
                if self.admit(compare(self._atoms[text], ">", number(floor))):
                    admitted[text] = floor
        return {text: admitted[text] for text in floors if text in admitted}


def mild_floors(trial: Trial, unsigned: Collection[str], counts: Collection[str]) -> dict[str, int]:
    """A parameter is positive, as is a factor that both sides have. A count is at least 1."""
    left, right = ({x.text for x in atoms(side)} for side in trial.link.args)
    products = (x for x in walk(trial.link) if x.op is Op.MUL and len(atoms(x)) > 1)
    factors = left & right & {x.text for x in atoms(*products)}
    guarded = {
        atom.text
        for found in located(trial.link)
        if (condition := domain(found.part, trial.integers))
        for atom in atoms(rewritten(condition, lambda x: ONE if x.text == "exp" else None))
    }
    floors = {}
    for atom in atoms(*trial.conditions):
        is_signed = bare_letter(atom.head) in _SIGNED and "(" not in atom.text
        is_a_rate = atom.op is Op.RANDOM and atom.text.partition("{}_{")[0] in _RATES
        is_usual = not is_signed and (_is_parameter(atom) or is_a_rate or atom.text in factors)
        is_usual &= atom.text.partition("{}_{")[0] not in unsigned
        if (is_usual or atom.text in guarded) and not atom.text.startswith(EVENT):
            floors[atom.text] = int(atom.text in (*_COUNTS, *counts, *trial.integers))
    return floors


def possible_floors(trial: Trial) -> dict[str, int]:
    """What both sides have, or has a word for its name, may be positive. No proof assumes it."""
    left, right = ({*atoms(side)} for side in trial.link.args)
    named = (x for x in atoms(*trial.conditions) if x.text.startswith(r"\operatorname"))
    return {x.text: 0 for x in (*named, *left & right) if "(" in x.text}


def _is_parameter(atom: Expression) -> bool:
    """A letter, perhaps with scripts, that takes no arguments and is not random."""
    is_letter = (len(atom.head) == 1 or atom.head in GREEK) and not {*"(["} & {*atom.text}
    return (atom.op is Op.SYMBOL and (is_letter or " " not in atom.text)) or (
        atom.op is Op.UNKNOWN and is_letter
    )


def fewest(trial: Trial, floors: Floors) -> dict[str, int]:
    """Those of the floors without which the link seems to fail."""
    if trial.holds({}):
        return {}
    kept = dict(floors)
    for text, floor in floors.items():
        without = {other: x for other, x in kept.items() if other != text}
        if trial.holds(without):
            kept = without
        elif floor and trial.holds(kept | {text: 0}):
            kept[text] = 0
    return kept


def side_conditions(
    conditions: Sequence[Expression], floors: Floors, integers: set[str], shapes: Shapes
) -> Iterator[tuple[Expression, bool]]:
    """Each floor and each condition of definedness, and whether it is worth telling the reader."""
    places = [found for condition in conditions for found in located(condition)]
    for found in places:
        part, indices = found.part, [binder.args[1] for binder in found.binders]
        if part.text in floors and part not in indices and shapes.of(part) is Shape.NUMBER:
            floor = compare(part, r"\ge", ONE) if floors[part.text] else compare(part, ">", ZERO)
            yield from ((x, True) for x in [found.everywhere(floor)] if x)
    for found in places:
        condition = domain(found.part, integers)
        if not (condition and atoms(condition)):
            continue
        shape = shapes.of(condition.args[0])
        if shape is Shape.MATRIX and found.part.op is Op.POW:
            condition = compare(function("det", condition.args[0]), r"\ne", ZERO)
        elif shape is not Shape.NUMBER and condition.text not in MATRIX_ORDERS:
            continue
        if everywhere := found.everywhere(condition):
            yield everywhere, not found.part.is_atom
