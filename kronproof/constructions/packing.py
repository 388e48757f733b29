"""The packing class D_L of Shakeri, Bajwa and Sarwate (2018), (69) to (89), at 50 digits.

Matrices are NumPy arrays of mpmath numbers. A member of the class is named by a tuple
(l₁, …, l_K), counted from 0. Distances come from the factors, so no product is formed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from math import prod
from typing import Any

import mpmath
import numpy as np
from numpy.typing import ArrayLike

from kronproof.constructions.factors import Seed

mp = mpmath.mp.clone()  # a context of our own, so that the caller's precision stays as it is
mp.dps = 50

Real = Any  # an mpmath number, or what converts to one: an integer, a fraction, decimal text
Member = tuple[int, ...]
MAX_DRAWS = 10_000


def precise(entries: ArrayLike) -> np.ndarray:
    """The array with its entries at 50 digits."""
    return np.vectorize(mp.convert, otypes=[object])(np.asarray(entries).astype(object))


def inner(first: np.ndarray, second: np.ndarray) -> Real:
    """⟨A, B⟩ = Tr(AᵀB)."""
    return mp.fdot(first.flat, second.flat)


def unit_columns(entries: ArrayLike) -> np.ndarray:
    """The matrix with each column scaled to norm 1."""
    return np.column_stack([v / mp.sqrt(inner(v, v)) for v in precise(entries).T])


def unitary_onto(column: np.ndarray) -> np.ndarray:
    """(69): an orthogonal matrix whose first column is this unit vector, by a reflection."""
    sign = 1 if column[0] >= 0 else -1  # adding like signs loses no digits
    identity = precise(np.eye(len(column), dtype=int))
    normal = column + sign * identity[0]
    return sign * (np.outer(normal, normal * (2 / inner(normal, normal))) - identity)


def mode_size(rows: int, columns: int, *, order: int, c1: Real, round_up: bool = False) -> Real:
    """L_k of (70), which may be a fraction; or the power of two, unfloored, and rounded up."""
    exponent = mp.convert(c1) * (rows - 1) * columns - mp.log(2 * order, 2) / 2
    exponent = mp.nint(exponent) if mp.almosteq(exponent, mp.nint(exponent)) else exponent
    return mp.ceil(2**exponent) if round_up else 2 ** mp.floor(exponent)


def separated_signs(
    count: int, shape: tuple[int, int], *, t: Real, seed: Seed = None
) -> list[np.ndarray]:
    """(76): random matrices of ±1, no two of which have a correlation above t in size."""
    rng = np.random.default_rng(seed)
    limit = mp.convert(t) * prod(shape)
    kept: list[np.ndarray] = []
    for _ in range(MAX_DRAWS):
        signs = rng.choice((-1, 1), shape)
        if all(abs(int(np.vdot(signs, other))) <= limit for other in kept):
            kept.append(signs)
        if len(kept) == count:
            return kept
    raise ValueError(f"found only {len(kept)} of {count} sign matrices: raise t or lower c1")


@dataclass(frozen=True)
class Mode:
    """All that the construction makes for one k. Each list but `unitaries` is indexed by l_k."""

    reference: np.ndarray  # D_(k,0), of shape (m_k, p_k)
    unitaries: list[np.ndarray]  # U_(k,j), (69), for each column j
    generators: list[np.ndarray]  # G_(k,l), (71)
    directions: list[np.ndarray]  # D_(k,1,l), (78)
    factors: list[np.ndarray]  # D_(k,l), (88)
    eta: Real  # (89)
    nu: Real

    @classmethod
    def build(
        cls, reference: ArrayLike, signs: Sequence[ArrayLike], *, amplitude: Real, scale: Real = 1
    ) -> "Mode":
        """Turn the reference's columns, normalised, towards each matrix (m_k − 1, p_k) of signs.

        The paper takes ε′/r² for the `amplitude`, and r^(1/K) for the `scale`.
        """
        centre, amplitude, scale = unit_columns(reference), mp.convert(amplitude), mp.convert(scale)
        rows, columns = centre.shape
        if rows < 2 or any(np.shape(matrix) != (rows - 1, columns) for matrix in signs):
            raise ValueError("a factor needs two rows or more, and its signs one row fewer")
        if not 0 <= amplitude <= 1:
            raise ValueError(f"the amplitude must lie between 0 and 1, not {mp.nstr(amplitude)}")
        unitaries = [unitary_onto(column) for column in centre.T]
        generators = [precise(matrix) / (scale * mp.sqrt(rows - 1)) for matrix in signs]
        directions = [
            np.column_stack([u[:, 1:] @ g for u, g in zip(unitaries, generator.T, strict=True)])
            for generator in generators
        ]
        eta, nu = mp.sqrt(1 - amplitude), scale * mp.sqrt(amplitude)
        factors = [centre * eta + direction * nu for direction in directions]
        return cls(centre, unitaries, generators, directions, factors, eta, nu)


@dataclass(frozen=True)
class PackingClass:
    """D_L of (86): the Kronecker products of one factor from each mode."""

    modes: tuple[Mode, ...]

    @classmethod
    def build(
        cls,
        shapes: Sequence[tuple[int, int]],
        *,
        r: Real,
        eps: Real,
        t: Real,
        c1: Real,
        round_up: bool = False,
        seed: Seed = None,
    ) -> "PackingClass":
        """The class around a random reference whose factors have these shapes (m_k, p_k)."""
        rng = np.random.default_rng(seed)
        order, r = len(shapes), mp.convert(r)
        amplitude, scale = mp.convert(eps) / r**2, mp.root(r, order)
        modes = []
        for rows, columns in shapes:
            size = mode_size(rows, columns, order=order, c1=c1, round_up=round_up)
            if not 1 <= size <= MAX_DRAWS:
                raise ValueError(f"(70) gives {mp.nstr(size)} factors of shape {rows, columns}")
            signs = separated_signs(int(size), (rows - 1, columns), t=t, seed=rng)
            reference = rng.standard_normal((rows, columns))
            modes.append(Mode.build(reference, signs, amplitude=amplitude, scale=scale))
        return cls(tuple(modes))

    @property
    def size(self) -> int:
        """L, (81)."""
        return prod(len(mode.factors) for mode in self.modes)

    @property
    def members(self) -> list[Member]:
        """The tuples of (80), in lexicographic order, which the tables below follow."""
        return list(product(*(range(len(mode.factors)) for mode in self.modes)))

    def dense(self, member: Member | None = None) -> np.ndarray:
        """D_l of (87), of shape (m, p); or D₀, for no member."""
        if member is None:
            return dense_product([mode.reference for mode in self.modes])
        return dense_product([mode.factors[i] for mode, i in zip(self.modes, member, strict=True)])

    def squared_radii(self) -> np.ndarray:
        """‖D_l − D₀‖_F², of shape (L,)."""
        gram = _gram([[mode.reference, *mode.factors] for mode in self.modes])
        lengths = dense_product([table.diagonal()[1:] for table in gram])
        overlaps = dense_product([table[0, 1:] for table in gram])
        return lengths + prod(table[0, 0] for table in gram) - 2 * overlaps

    def squared_distances(self, roots: Sequence[ArrayLike] | None = None) -> np.ndarray:
        """‖(D_l − D_l′)R‖_F², of shape (L, L); R is the Kronecker product of `roots`, or I."""
        factors = [mode.factors for mode in self.modes]
        if roots is not None:
            weights = map(precise, roots)
            factors = [[_times(f, w) for f in fs] for fs, w in zip(factors, weights, strict=True)]
        gram = dense_product(_gram(factors))
        return np.add.outer(gram.diagonal(), gram.diagonal()) - 2 * gram

    def divergences(self, roots: Sequence[ArrayLike], *, samples: int, sigma: Real) -> np.ndarray:
        """(105) in the mean over coefficients of covariance RRᵀ: nats, of shape (L, L)."""
        return self.squared_distances(roots) * (samples / (2 * mp.convert(sigma) ** 2))


def dense_product(factors: Sequence[np.ndarray]) -> np.ndarray:
    """The Kronecker product at 50 digits, which `kron` would round to floats."""
    return reduce(np.kron, factors)


def _times(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The matrix product. Each entry is rounded once, which is also far faster than `@`."""
    return np.array([[inner(row, column) for column in right.T] for row in left])


def _gram(factors: Sequence[Sequence[np.ndarray]]) -> list[np.ndarray]:
    """For each mode, the inner products of its matrices."""
    return [np.array([[inner(a, b) for b in mode] for a in mode]) for mode in factors]
