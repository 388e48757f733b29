"""Random points that are moved until they meet hypotheses."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from kronproof.manuscript.floats import (
    FINE,
    OUTCOME,
    RISING,
    UNDEFINED,
    WEIGHTS,
    Indices,
    Point,
    TooMuchWork,
    compiled,
    nodes_of,
)
from kronproof.syntax.tex.expression import Expression, Op, atoms
from kronproof.syntax.tex.randomness import is_random

_SECANT_STEPS, _MAX_MOVES = 10, 6


class Condition:
    """A comparison, perhaps for each value of some indices, ready to be evaluated."""

    def __init__(self, condition: Expression) -> None:
        self.ranges = []
        while condition.op is Op.RANGE:
            self.ranges.append((condition.args[1].text, nodes_of(condition)))
            condition = condition.args[0]
        self.sign, self.movable = condition.text, {*atoms(condition)}
        self.left, self.right = map(compiled, condition.args)
        self.outcomes = range(len(WEIGHTS)) if is_random(condition) else ()

    def places(self, point: Point, at: Indices, depth: int = 0) -> Iterator[Indices]:
        if depth == len(self.ranges):
            yield from ({**at, OUTCOME: n} for n in self.outcomes) if self.outcomes else (at,)
            return
        index, nodes = self.ranges[depth]
        for value, _ in nodes(point, at):
            yield from self.places(point, {**at, index: value}, depth + 1)

    def gap(self, point: Point, at: Indices) -> float:
        point.spend(2)
        return self.left(point, at) - self.right(point, at)

    def margin(self, point: Point, at: Indices) -> float:
        point.spend(2)
        point.scale, point.read = 0.0, {}
        return point.margin(self.sign, self.left(point, at), self.right(point, at))


prepared = lru_cache(maxsize=1 << 10)(Condition)


@lru_cache(maxsize=1 << 9)
def sample(
    seed: int,
    floors: frozenset[tuple[str, int]],
    integers: frozenset[str],
    small: Callable[[str], bool] | None,
    hypotheses: tuple[Condition, ...],
) -> tuple[Point, bool]:
    """A point, and whether it meets the hypotheses. It serves each link that has them."""
    point = Point(seed, dict(floors), integers, small)
    with suppress(TooMuchWork, *UNDEFINED):
        return point, meet(point, hypotheses)
    return point, False


def meet(point: Point, hypotheses: Sequence[Condition]) -> bool:
    """Move values until the hypotheses hold, often with equality, and say whether they do."""
    pinned: set[object] = set()  # what a hypothesis that is met depends on
    has_moved = False
    for is_tight, is_last in ((False, False), (True, False), (True, True)):
        is_met = True
        for hypothesis in hypotheses:
            for at in hypothesis.places(point, {}):
                is_broken, read = hypothesis.margin(point, at) < 0, point.read
                if is_broken and is_last:
                    return False
                if is_broken or (not has_moved and point.random.random() < 0.3):
                    is_met, has_moved = False, True
                    _solve(point, hypothesis, at, pinned, is_tight)
                pinned.update(read)
        if is_met:
            break
    return True


def _solve(
    point: Point, hypothesis: Condition, at: Indices, pinned: set[object], is_tight: bool
) -> None:
    """Move one atom. Unless it is to be tight, only one in which the comparison is linear."""
    movable = [(key, atom) for key, atom in point.read.items() if atom in hypothesis.movable]
    point.random.shuffle(movable)
    movable.sort(key=lambda found: found[0] in pinned)
    slack = 0 if is_tight or hypothesis.sign == "=" else point.random.choice((1e-3, 0.1, 1))
    aim = slack * point.random.uniform(0.5, 1) * (-1 if hypothesis.sign in RISING else 1)

    def gap(key: object, value: float) -> float:
        point.values[key] = value
        return hypothesis.gap(point, at)

    for key, atom in movable[:_MAX_MOVES]:
        old, floor = point.values[key], point.floor(atom)
        with suppress(*UNDEFINED):
            new = _root(partial(gap, key), aim, old, _SECANT_STEPS if is_tight else 1)
            if atom.text in point.integers:
                new = math.ceil(new - FINE) if new > old else math.floor(new + FINE)
            point.values[key] = new
            if (floor is None or new >= floor) and hypothesis.margin(point, at) >= 0:
                return
        point.values[key] = old


def _root(function: Callable[[float], float], aim: float, start: float, steps: int) -> float:
    """Where the function has this value, by the secant method."""
    last, before, x = start + 1, function(start + 1), start
    for _ in range(steps):
        if abs((here := function(x)) - aim) < 1e-13:
            break
        last, before, x = x, here, x + (aim - here) * (x - last) / (here - before)
    return x
