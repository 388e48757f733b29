"""Exact sums of squares. Clarabel finds Gram matrices in floats, and FLINT makes them exact.

Where equality is attained the matrices are singular, and rounding would make them indefinite. So
the squares are confined to the face that the floats show, until the matrices are definite there.
See Peyrl and Parrilo, Computing sum of squares decompositions with rational coefficients (2008).
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from flint import fmpq, fmpq_mat, fmpq_mpoly

from kronproof.logic.interruption import checkpoint
from kronproof.search.floats import Floats

_MAX_ITERATIONS = 60  # a count, so that the load of the machine changes no answer
_MAX_PROGRAMS = 8
_MAX_DENOMINATOR = 3000
_TOLERANCES = (1e-5, 1e-2, 1e-4, 1e-3)  # in reading a face, the likeliest last
_DEFINITE = 1e-6  # the least eigenvalue that survives rounding

_Entry = TypeVar("_Entry")


class Block(NamedTuple):
    """A polynomial that is not negative, times squares from the span of a basis."""

    factor: fmpq_mpoly
    basis: list[fmpq_mpoly]

    @property
    def entries(self) -> list[tuple[int, int]]:
        """Those of the Gram matrix's upper triangle, in Clarabel's order."""
        return [(i, j) for j in range(len(self.basis)) for i in range(j + 1)]

    def within(self, rows: Sequence[Sequence[fmpq | int]]) -> "Block":
        return Block(self.factor, [_combined(row, self.basis) for row in rows])


Squares = list[tuple[fmpq, fmpq_mpoly]]  # positive weights, and what is squared
Reduction = Callable[[fmpq_mpoly], fmpq_mpoly]


def sums_of_squares(
    target: fmpq_mpoly, blocks: Sequence[Block], reduced: Reduction
) -> list[Squares] | None:
    """Squares for each block whose total is the target, once both are reduced."""
    pending = [blocks]
    for _ in range(_MAX_PROGRAMS):
        if not pending:
            break
        system = _System(target, pending.pop(), reduced)
        if solution := system.solve():
            least, grams = solution
            if least <= _DEFINITE:
                pending += _faces(system.blocks, grams)
            elif squares := system.rounded(grams, least):
                return squares
    return None


class _System:
    """The linear equations on the entries of the Gram matrices, one for each monomial."""

    def __init__(self, target: fmpq_mpoly, blocks: Sequence[Block], reduced: Reduction) -> None:
        self.blocks, self.target = blocks, reduced(target)
        self.scale = max(map(abs, self.target.coeffs()), default=fmpq(1))
        self.columns = [
            reduced(block.factor * block.basis[i] * block.basis[j] * (1 if i == j else 2))
            for block in blocks
            for i, j in block.entries
        ]
        monomials = (powers for poly in (self.target, *self.columns) for powers in poly.monoms())
        self.rows = {powers: row for row, powers in enumerate(dict.fromkeys(monomials))}

    def solve(self) -> tuple[float, list[Floats]] | None:
        """The largest least eigenvalue, and matrices of the largest rank that have it."""
        import clarabel
        from scipy import linalg, sparse

        matrix = np.zeros((len(self.rows), len(self.columns) + 1))
        for position, poly in enumerate([*self.columns, self.target / self.scale]):
            for powers, coefficient in poly.terms():
                matrix[self.rows[powers], position] = float(coefficient)
        # On a face many equations repeat others, which would cost the solver its accuracy.
        triangle, order = linalg.qr(matrix.T, mode="r", pivoting=True)
        pivots = np.abs(np.diag(triangle))
        matrix = matrix[order[: np.sum(pivots > 1e-10 * pivots[0])]]
        is_diagonal = np.array([i == j for block in self.blocks for i, j in block.entries])
        stretch, count = np.where(is_diagonal, 1, math.sqrt(2)), len(self.columns)
        constraints = sparse.bmat(
            [
                [sparse.csc_matrix(matrix[:, :-1]), None],
                [None, np.ones((1, 1))],
                [sparse.diags(-stretch), is_diagonal[:, None].astype(float)],
            ],
            format="csc",
        )
        cones = [clarabel.ZeroConeT(len(matrix)), clarabel.NonnegativeConeT(1)]
        cones += [clarabel.PSDTriangleConeT(len(x.basis)) for x in self.blocks if x.basis]
        settings = clarabel.DefaultSettings()
        settings.verbose, settings.max_iter, settings.max_threads = False, _MAX_ITERATIONS, 1
        settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-12
        cost, bounds = np.r_[np.zeros(count), -1], np.r_[matrix[:, -1], 1, np.zeros(count)]
        quadratic = sparse.csc_matrix((count + 1, count + 1))
        solver = clarabel.DefaultSolver(quadratic, cost, constraints, bounds, cones, settings)
        try:
            *entries, least = solver.solve().x
        except BaseException as error:
            # When a factorisation fails Clarabel panics, with a class that cannot be imported.
            if type(error).__name__ != "PanicException":
                raise
            return None
        if not least > -_DEFINITE or not np.allclose(matrix @ np.r_[entries, -1], 0, atol=1e-6):
            return None
        return least, [np.array(gram, dtype=float) for gram in self._matrices(entries)]

    def _matrices(self, entries: Sequence[_Entry]) -> Iterator[list[list[_Entry]]]:
        remaining = iter(entries)
        for block in self.blocks:
            gram = [[entries[0]] * len(block.basis) for _ in block.basis]
            for i, j in block.entries:
                gram[i][j] = gram[j][i] = next(remaining)
            yield gram

    def rounded(self, grams: list[Floats], least: float) -> list[Squares] | None:
        floats = [
            gram[x] for block, gram in zip(self.blocks, grams, strict=True) for x in block.entries
        ]
        for spare_bits in (4, 12, 24):
            unit = 2 ** (spare_bits - math.floor(math.log2(least)))
            entries = [self.scale * fmpq(round(x * unit), unit) for x in floats]
            if not self._correct(entries):
                return None
            found = [*map(_squares, self._matrices(entries), self.blocks)]
            if None not in found:
                return [squares or [] for squares in found]
        return None

    def _correct(self, entries: list[fmpq]) -> bool:
        """Change some entries a little so that the equations hold exactly, if they can."""
        residual = self.target - _combined(entries, self.columns)
        matrix, last = fmpq_mat(len(self.rows), len(entries) + 1), len(entries)
        for position, poly in enumerate([*self.columns, residual]):
            for powers, coefficient in poly.terms():
                matrix[self.rows[powers], position] = coefficient
        echelon, rank = matrix.rref()
        pivot = 0
        for row in range(rank):
            pivot = next(n for n in range(pivot, last + 1) if echelon[row, n] != 0)
            if pivot == last:
                return False
            entries[pivot] += echelon[row, last]
        return True


def _squares(gram: list[list[fmpq]], block: Block) -> Squares | None:
    """By completing squares, if the matrix is positive definite."""
    squares: Squares = []
    matrix = fmpq_mat(gram)
    for n in range(len(gram)):
        if (pivot := matrix[n, n]) <= 0:
            return None
        row = fmpq_mat([[matrix[n, j] / pivot for j in range(len(gram))]])
        squares.append((pivot, _combined(row.entries(), block.basis)))
        matrix -= row.transpose() * row * pivot
    return squares


def _faces(blocks: Sequence[Block], grams: list[Floats]) -> list[list[Block]]:
    """The blocks, confined to rational spans of the eigenvectors that are not nearly null."""
    spectra = [np.linalg.eigh(gram.reshape(len(gram), len(gram))) for gram in grams]
    values = np.sort(np.maximum(np.concatenate([values for values, _ in spectra]), 1e-11))
    gaps = np.where(values[:-1] < 1e-4, values[1:] / values[:-1], 0)
    if not gaps.size or gaps.max() < 30:
        return []
    spans = [vectors[:, own > values[gaps.argmax()]].T for own, vectors in spectra]
    readings = [[_rational_span(span, tolerance) for span in spans] for tolerance in _TOLERANCES]
    distinct = (x for n, x in enumerate(readings) if x not in readings[n + 1 :])
    return [list(map(Block.within, blocks, reading)) for reading in distinct]


def _rational_span(rows: Floats, tolerance: float) -> list[list[fmpq]]:
    from scipy import linalg

    if not rows.size:
        return []
    pivots = linalg.qr(rows, mode="r", pivoting=True)[1][: len(rows)]
    echelon = np.linalg.solve(rows[:, pivots], rows)
    # One denominator for all the entries is far less often a coincidence than one for each.
    denominators = np.arange(1, _MAX_DENOMINATOR)
    multiples = np.outer(denominators, echelon)
    errors = np.abs(multiples - np.round(multiples)).max(axis=1)
    best = int(denominators[np.argmax(errors <= np.minimum(denominators * tolerance, 0.2))])
    return [[fmpq(round(x * best), best) for x in row] for row in echelon]


def _combined(weights: Sequence[fmpq | int], polys: Sequence[fmpq_mpoly]) -> fmpq_mpoly:
    checkpoint()
    terms = (poly * weight for weight, poly in zip(weights, polys, strict=True) if weight)
    return sum(terms, polys[0] * 0)
