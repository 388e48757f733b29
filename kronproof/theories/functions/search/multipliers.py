"""Multipliers as rational functions of the parameters, and the squares that they leave.

Floats choose a few facts. What must cancel then fixes most of their multipliers. Each one that
is still free is put where an entry or a minor of the quadratic form vanishes or is largest, which
is where a tight bound has it.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice
from typing import NamedTuple

import numpy as np

from kronproof.logic.interruption import checkpoint
from kronproof.search.floats import Floats
from kronproof.theories.functions.search.gram import Form, added, scaled
from kronproof.theories.functions.search.rational import MAX_MULTIPLIERS, NOTHING, UNIT, Ratio
from kronproof.theories.functions.search.semidefinite import Layout, Program

_SAMPLES = 5  # at which programs are solved
_MAX_PROGRAMS = 80  # choices that one search may test
_MAX_CHOICES = 14  # for one multiplier, from one kind of minor

Matrix = list[list[Ratio]]


class Solution(NamedTuple):
    """The target is the facts times their weights, and the squares of vectors times theirs."""

    weights: dict[int, Ratio]
    squares: list[tuple[Ratio, Form]]

    @property
    def signs(self) -> list[Ratio]:
        """What must not be negative."""
        return [*self.weights.values(), *(weight for weight, _ in self.squares)]


def solve(target: Form, facts: Sequence[Form], samples: Floats) -> Solution | None:
    """A solution at all the samples if one is found, and else one at the first of them."""
    # A parameter at a round value, or at the end of its range, hides what the others need.
    roundness = (samples * 12 == np.round(samples * 12)).sum(axis=1)
    ties = (samples[:, :, None] == samples[:, None, :]).sum(axis=(1, 2))
    mildest = np.argsort(
        (roundness + 4 * ties + 4 * (samples == 0).sum(axis=1))[:100], kind="stable"
    )
    chosen = samples[[*mildest[: _SAMPLES - 1], *mildest[_SAMPLES - 1 :][-1:]]]
    program = Program([target, *facts], chosen)
    for count in dict.fromkeys([len(chosen), 1] if len(chosen) else []):
        if (support := program.support(range(count))) is None:
            return None
        if len(support) <= MAX_MULTIPLIERS:
            search = _Search(target, [facts[j] for j in support], chosen[:count])
            for weights, squares in search.solutions():
                used = {j: x for j, x in zip(support, weights, strict=True) if x}
                found = Solution(used, squares)
                where = samples if count > 1 else chosen[:1]
                if count > 1 and not search.fallback:
                    search.fallback = found
                if not any((x.at(where) < 0).any() for x in found.signs):
                    return found
            if search.fallback:
                return search.fallback
    return None


class _Search:
    def __init__(self, target: Form, facts: Sequence[Form], samples: Floats) -> None:
        self.samples, self.count = samples, len(facts)
        self.program, self.room = Program([target, *facts], samples), _MAX_PROGRAMS
        self.weights = [Ratio.multiplier(j) for j in range(self.count)]
        self.rest = added([target, *map(scaled, (-x for x in self.weights), facts)])
        self.fallback: Solution | None = None  # right at these samples, if not at all others

    def solutions(self) -> Iterator[tuple[list[Ratio], list[tuple[Ratio, Form]]]]:
        layout = self.program.layout
        matrix = [[NOTHING] * len(layout.basis) for _ in layout.basis]
        for key, (i, j) in layout.cells.items():
            entry = self.rest.get(key, NOTHING)
            matrix[i][j] = matrix[j][i] = entry if i == j else entry / Ratio.constant(2)
        rows = [*matrix, self.weights, [self.rest.get(key, NOTHING) for key in layout.linear]]
        for *square, weights, _ in self._completed(rows, []):
            if (squares := _squares(square, layout, self.samples)) is not None:
                signs = [*weights, *(weight for weight, _ in squares)]
                if not any((x.at(self.samples) < 0).any() for x in signs):
                    yield weights, squares

    def _completed(self, rows: Matrix, chosen: list[Ratio]) -> Iterator[Matrix]:
        """The rows are the matrix, the weights and what must cancel. `chosen` is set to 0."""
        while forced := next(_forced(rows), None):
            checkpoint()
            if not forced.multipliers:
                return
            rows = _imposed(rows, forced)
        *matrix, weights, _ = rows
        if not any(weight.multipliers for weight in weights):
            yield rows
            return
        if (near := self._solved(chosen, 0)) is None:
            return
        seen: set[str] = set()
        for minors in _minors(matrix, weights):
            options = {str(x.top): x for x in _affine_factors(minors) if str(x.top) not in seen}
            seen |= options.keys()
            nearest = sorted(options.values(), key=lambda x: self._distance(x, near))
            for option in islice(nearest, _MAX_CHOICES):
                if self._admits([*chosen, option]):
                    yield from self._completed(_imposed(rows, option), [*chosen, option])

    def _row(self, equation: Ratio, sample: int) -> Floats:
        parts = [equation, *map(equation.slope, range(self.count))]
        return np.array([part.at(self.samples[sample : sample + 1])[0] for part in parts])

    def _distance(self, equation: Ratio, weights: Floats) -> tuple[float, int]:
        parts = self._row(equation, 0) * np.array([1, *weights])
        return round(abs(parts.sum()) / (np.abs(parts).sum() + 1e-12), 2), equation.size

    def _solved(self, chosen: list[Ratio], sample: int) -> Floats | None:
        rows = [row for x in chosen if (row := self._row(x, sample)).any()]
        return self.program.solve(sample, range(self.count), np.array(rows) if rows else None)

    def _admits(self, chosen: list[Ratio]) -> bool:
        self.room -= 1
        solved = (self._solved(chosen, sample) for sample in range(len(self.samples)))
        return self.room >= 0 and all(weights is not None for weights in solved)


def _forced(rows: Matrix) -> Iterator[Ratio]:
    """What must be 0: a semidefinite matrix has only zeros in the row of a zero on its diagonal."""
    *matrix, _, cancelling = rows
    beside_zeros = (x for i, row in enumerate(matrix) if not row[i] for x in row)
    return (Ratio.of(x.top) for x in chain(cancelling, beside_zeros) if x)


def _imposed(rows: Matrix, equation: Ratio) -> Matrix:
    """The rows where an affine equation holds, with one multiplier solved for."""
    j = min(equation.multipliers, key=lambda j: equation.slope(j).size)
    step = equation / equation.slope(j)
    return [[x - x.slope(j) * step if j in x.multipliers else x for x in row] for row in rows]


def _minors(matrix: Matrix, weights: list[Ratio]) -> Iterator[list[Ratio]]:
    """Groups of polynomials in the multipliers, the simplest first."""
    pairs = list(combinations(range(len(matrix)), 2))
    diagonal = [row[i] for i, row in enumerate(matrix)]
    yield [*weights, *diagonal, *(matrix[i][j] for i, j in pairs)]
    yield [diagonal[i] * diagonal[j] - matrix[i][j] ** 2 for i, j in pairs if matrix[i][j]]
    minors, minor = [], UNIT
    while live := [i for i, row in enumerate(matrix) if row[i]]:
        checkpoint()
        i = min(live, key=lambda i: (len(matrix[i][i].multipliers), matrix[i][i].size))
        minor = minor * matrix[i][i]
        minors += [minor, matrix[i][i]]
        matrix = _eliminated(matrix, i)
        minors += [x for row in matrix for x in row]
        yield minors
        minors = []
    yield [weight - UNIT for weight in weights]


def _affine_factors(minors: list[Ratio]) -> Iterator[Ratio]:
    for minor in {str(x.top): x for x in minors if x.multipliers}.values():
        slopes = [] if minor.is_affine else [minor.slope(j) for j in minor.multipliers]
        for part in filter(None, (minor, *slopes)):
            yield from (factor for factor, _ in Ratio.of(part.top).factors() if factor.is_affine)


def _eliminated(matrix: Matrix, i: int) -> Matrix:
    """What is left after the square with the pivot at i."""
    ratios = [x / matrix[i][i] for x in matrix[i]]
    return [
        [x - row[i] * r if row[i] else x for x, r in zip(row, ratios, strict=True)]
        for row in matrix
    ]


def _squares(matrix: Matrix, layout: Layout, samples: Floats) -> list[tuple[Ratio, Form]] | None:
    """Complete the squares. A pivot with few factors seldom vanishes, so it comes first."""
    squares = []
    while live := [i for i, row in enumerate(matrix) if row[i]]:
        checkpoint()
        i = min(live, key=lambda i: ((matrix[i][i].at(samples) == 0).sum(), len(matrix[i][i].top)))
        pivot = matrix[i][i]
        vector = {key: x / pivot for key, x in zip(layout.basis, matrix[i], strict=True) if x}
        squares.append((pivot, vector))
        matrix = _eliminated(matrix, i)
    return None if any(map(any, matrix)) else squares
