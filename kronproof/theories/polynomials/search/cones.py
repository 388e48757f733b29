"""The cone that linear hypotheses describe, by its edges, in exact arithmetic."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from flint import fmpq_mat, fmpz_mat

from kronproof.kernel.numbers import fraction
from kronproof.logic.interruption import checkpoint

Vector = tuple[int, ...]

_MAX_SUBSETS = 1000


class Cone(NamedTuple):
    """The sums of any multiples of the lines, and of multiples of the rays that are >= 0."""

    rays: list[Vector]
    lines: list[Vector]
    normals: list[Vector]  # of the subspace that it lies in

    @property
    def is_simplicial(self) -> bool:
        return _rank([*self.rays, *self.lines]) == len(self.rays) + len(self.lines)

    def cuts(self) -> Iterator[Vector]:
        """Linear forms with rays on both sides: differences of two variables first."""
        size = len(self.rays[0])
        for i, j in combinations(range(size - 1), 2):
            form = tuple((n == i) - (n == j) for n in range(size))
            if self._is_cut_by(form):
                yield form
        for rays in combinations(self.rays, _rank(self.rays) - 1):
            forms = kernel([*rays, *self.lines, *self.normals], size)
            yield from (form for form in forms if len(forms) == 1 and self._is_cut_by(form))

    def _is_cut_by(self, form: Vector) -> bool:
        sides = [dot(form, ray) for ray in self.rays]
        return min(sides) < 0 < max(sides) and not any(dot(form, line) for line in self.lines)


@lru_cache(maxsize=256)
def cone_of(
    inequalities: tuple[Vector, ...], equations: tuple[Vector, ...], size: int
) -> Cone | None:
    """Where these forms are >= 0 and those are 0. None if there are too many."""
    lines = kernel([*inequalities, *equations], size)
    tight = size - 1 - _rank([*equations, *lines])
    if tight >= 0 and math.comb(len(inequalities), tight) > _MAX_SUBSETS:
        return None
    rays: dict[Vector, None] = {}
    for subset in combinations(inequalities, tight) if tight >= 0 else ():
        if len(found := kernel([*subset, *equations, *lines], size)) == 1:
            for ray in (found[0], tuple(-x for x in found[0])):
                if all(dot(form, ray) >= 0 for form in inequalities):
                    rays[ray] = None
    ordered = sorted(rays, reverse=True)
    return Cone(ordered, lines, kernel([*ordered, *lines], size))


def dual_basis(basis: Sequence[Vector], normals: Sequence[Vector]) -> list[list[Fraction]]:
    """For each vector of the basis, a linear form that gives its weight in any sum of them."""
    inverse = fmpq_mat(fmpz_mat([*basis, *normals])).inv().transpose()
    return [list(map(fraction, row)) for row in inverse.tolist()[: len(basis)]]


def kernel(rows: Sequence[Vector], size: int) -> list[Vector]:
    """A basis of the vectors that are orthogonal to the rows."""
    matrix, count = fmpz_mat(list(rows) or [(0,) * size]).nullspace()
    return [primitive(list(map(int, row))) for row in matrix.transpose().tolist()[:count]]


def primitive(entries: Sequence[Fraction | int]) -> Vector:
    """The positive multiple with the smallest whole entries."""
    checkpoint()
    scale = math.lcm(*(x.denominator for x in entries))
    whole = [int(x * scale) for x in entries]
    divisor = math.gcd(*whole) or 1
    return tuple(x // divisor for x in whole)


def dot(form: Vector, vector: Vector) -> int:
    return sum(a * b for a, b in zip(form, vector, strict=True))


def _rank(rows: Sequence[Vector]) -> int:
    return int(fmpz_mat(list(rows)).rank()) if rows else 0
