"""Whether a link seems to follow from hypotheses, by its samples."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

from kronproof.manuscript.floats import UNDEFINED, Point, TooMuchWork, identity
from kronproof.manuscript.samples import meet, prepared, sample
from kronproof.syntax.tex.expression import Expression, Op, walk
from kronproof.syntax.tex.finite import with_finite_ranges
from kronproof.syntax.tex.quantities import whole_atoms
from kronproof.syntax.tex.randomness import with_random_atoms

_WORK_PER_POINT = 100  # on average


class Trial:
    """A link under hypotheses, ready to be sampled."""

    def __init__(self, link: Expression, hypotheses: Sequence[Expression] = ()) -> None:
        self.conditions = with_random_atoms(with_finite_ranges([link, *hypotheses]))
        self.link, *self.hypotheses = self.conditions
        comparisons = (prepared(x) for x in self.hypotheses if x.op is not Op.FUNCTION)
        self._to_meet = tuple(sorted(comparisons, key=lambda x: len(x.movable)))  # bounds first
        self.integers = whole_atoms(self.conditions)
        self._drawn = 0  # samples, for the last margins
        self._answers: dict[object, bool | None] = {}

    def margins(
        self, floors: Mapping[str, int], count: int, small: Callable[[str], bool] | None = None
    ) -> Iterator[float]:
        """At up to this many points that meet the hypotheses, and at which all is defined."""
        found, work, link = 0, 0, prepared(self.link)
        conditions = frozenset(floors.items()), frozenset(self.integers), small, self._to_meet
        for seed in range(4 * count):
            self._drawn = seed + 1
            point, is_met = sample(seed, *conditions)
            point = point.copy()
            try:
                point.spend(0)
                if is_met:
                    yield link.margin(point, {})
                    found += 1
            except TooMuchWork:
                return
            except UNDEFINED:
                pass
            work += point.work
            if found == count or seed > 10 + 4 * found or work > _WORK_PER_POINT * max(count, 40):
                return

    def holds(self, floors: Mapping[str, int]) -> bool | None:
        """None if too few points could be tried."""
        if (key := frozenset(floors.items())) not in self._answers:
            self._answers[key] = self._holds(floors)
        return self._answers[key]

    def _holds(self, floors: Mapping[str, int]) -> bool | None:
        count, found = 6 if self.link.text == "=" else 40, 0
        for margin in self.margins(floors, count):
            if margin < 0:
                return False
            found += 1
        return True if 4 * found >= min(count, 2 * self._drawn) else None

    def congruent(self, floors: Mapping[str, int]) -> set[Expression]:
        """The arguments of like atoms that are written differently, and seem to be equal."""
        point = Point(0, floors, set())
        groups: dict[object, set[Expression]] = defaultdict(set)
        with suppress(TooMuchWork, *UNDEFINED):
            meet(point, self._to_meet)
            for atom in (x for x in walk(*self.conditions) if x.is_atom):
                for position, arg in enumerate(atom.args):
                    groups[atom.text, position, identity(arg)(point, {})].add(arg)
        return {arg for group in groups.values() if len(group) > 1 for arg in group}
