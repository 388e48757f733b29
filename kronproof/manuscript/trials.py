"""Whether a link seems to follow from hypotheses, by its samples."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

from kronproof.manuscript.samples import UNDEFINED, Sample, TooMuchWork
from kronproof.syntax.tex.expression import Expression, atoms, walk
from kronproof.syntax.tex.finite import with_finite_ranges
from kronproof.syntax.tex.quantities import whole_atoms
from kronproof.syntax.tex.randomness import with_random_atoms

_WORK_PER_POINT = 600  # nodes evaluated, on average


class Trial:
    """A link under hypotheses, ready to be sampled."""

    def __init__(self, link: Expression, hypotheses: Sequence[Expression] = ()) -> None:
        self.conditions = with_random_atoms(with_finite_ranges([link, *hypotheses]))
        self.link, *self.hypotheses = self.conditions
        self._to_meet = sorted(self.hypotheses, key=lambda x: len(atoms(x)))  # bounds first
        self.integers = whole_atoms(self.conditions)
        self._drawn = 0  # samples, for the last margins
        self._answers: dict[object, bool | None] = {}

    def margins(
        self, floors: Mapping[str, int], count: int, small: Callable[[str], bool] | None = None
    ) -> Iterator[float]:
        """At up to this many points that meet the hypotheses, and at which all is defined."""
        found = work = 0
        for seed in range(4 * count):
            sample, self._drawn = Sample(seed, floors, self.integers, small), seed + 1
            try:
                if sample.meet(self._to_meet):
                    yield sample.margin(self.link, {})
                    found += 1
            except TooMuchWork:
                return
            except UNDEFINED:
                pass
            work += sample.work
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
        sample = Sample(0, floors, set())
        groups: dict[object, set[Expression]] = defaultdict(set)
        with suppress(TooMuchWork, *UNDEFINED):
            sample.meet(self._to_meet)
            for atom in (x for x in walk(*self.conditions) if x.is_atom):
                for position, arg in enumerate(atom.args):
                    groups[atom.text, position, sample.argument(arg, {})].add(arg)
        return {arg for group in groups.values() if len(group) > 1 for arg in group}
