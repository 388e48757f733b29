"""The best bound that some conditions give, over the constants that can be tuned."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from kronproof.logic import Term
from kronproof.search.floats import Floats, Mask

Trial = Mapping[Term, float]  # a level of the quantity, and a value for each constant
RulesOut = Callable[[Mapping[Term, Floats]], Mask]

_TRIALS, _LADDER, _KEPT, _GENERATIONS = 1200, 60, 40, 120
_FIRST = 300  # trials: most steps lose nothing, and a small generation shows it
_PATIENCE = 3  # generations without a gain, after one with a gain
_PRECISION = 1e-5  # relative
_STRIDE = 1  # the longest step along a ridge, in the logarithm
_DECADES = 30  # within which a bound is sought


class Climber:
    """Seeks the most extreme level that is ruled out. It works on the logarithms of all values.

    Args:
        names: The level first, and then the constants.
        way: 1 for a lower bound, and -1 for an upper one.
    """

    def __init__(self, rules_out: RulesOut, names: Sequence[Term], way: int) -> None:
        self.rules_out, self.names, self.way = rules_out, names, way
        self.random = np.random.default_rng(0)

    def start(self) -> Trial | None:
        """A first trial that is ruled out, from values of all sizes."""
        for decades in (1, 3, 9):
            points = self.random.normal(size=(4 * _TRIALS, len(self.names))) * decades
            points[:, 0] = self.random.uniform(-1, 1, len(points)) * _DECADES * np.log(10)
            if len(found := self._best(points)):
                return self._trial(found[0])
        return None

    def climb(self, start: Trial, *, is_hopeful: bool = False) -> Trial | None:
        """The best trial from this one on; None if every level is ruled out."""
        best = first = np.log([[start[name] for name in self.names]])
        patience = _PATIENCE * (2 if is_hopeful else 1)
        idle = 0 if is_hopeful else patience - 1  # most starts cost one generation
        for trials in (_FIRST, *[_TRIALS] * _GENERATIONS):
            before = best[0, 0]
            best = self._best(self._around(best, trials), best)
            if abs(best[0, 0]) > 2 * _DECADES * np.log(10):
                return None
            idle = idle + 1 if abs(best[0, 0] - before) < _PRECISION else 0
            if idle == patience:
                break
        return {**start, **self._trial(self._settled(best[0], first[0]))}

    def _settled(self, point: Floats, start: Floats) -> Floats:
        """The point, with those constants back at the start whose moves gained nothing."""
        moved = 1 + np.flatnonzero(point[1:] != start[1:])
        if not len(moved):
            return point
        singly = np.tile(point, (len(moved), 1))
        singly[np.arange(len(moved)), moved] = start[moved]
        idle = moved[self._allows(singly)]
        jointly = np.tile(point, (len(idle) + 1, 1))
        for count, position in enumerate(idle, 1):
            jointly[count:, position] = start[position]
        return np.asarray([point, *jointly[self._allows(jointly)]][-1])

    def _allows(self, points: Floats) -> Mask:
        return self.rules_out(dict(zip(self.names, np.exp(points).T, strict=True)))

    def _trial(self, point: Floats) -> Trial:
        return dict(zip(self.names, map(float, np.exp(point)), strict=True))

    def _best(self, points: Floats, earlier: Floats | None = None) -> Floats:
        found = points[self._allows(points)]
        found = found if earlier is None else np.vstack([earlier, found])
        return found[np.argsort(-self.way * found[:, 0], kind="stable")[:_KEPT]]

    def _around(self, best: Floats, trials: int) -> Floats:
        """Steps of all sizes in a few constants, and steps along the ridge that the best lie on."""
        random, shape = self.random, (trials, len(self.names))
        sizes = 10 ** random.uniform(-4, 0.3, (trials, 1))
        steps = random.normal(size=shape) * sizes * (random.random(shape) < 2 / shape[1])
        steps[:, 0] = self.way * sizes[:, 0] * 10 ** random.uniform(-2, 0.3, trials)
        if len(best) > 2:
            first, second = best[random.integers(len(best), size=(2, trials // 2))]
            along = (first - second) * 10 ** random.uniform(-0.5, 1.5, (trials // 2, 1))
            # A constant that nothing holds in place must not run away.
            steps[::2] = np.clip(along * np.sign(self.way * along[:, :1]), -_STRIDE, _STRIDE)
        ladder = np.zeros((_LADDER, shape[1]))
        ladder[:, 0] = self.way * np.geomspace(_PRECISION / 10, 5, _LADDER)
        return np.asarray(best[0] + np.vstack([steps, ladder]))
