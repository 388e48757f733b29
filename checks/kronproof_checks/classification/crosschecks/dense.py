"""Dense linear algebra, exact or at 80 digits, that assumes nothing about Kronecker structure."""

from typing import Any

import flint
import mpmath
import numpy as np
import sympy

from kronproof.constructions import kron

Matrix = Any  # of mpmath
Real = Any

mp = mpmath.mp.clone()
mp.dps = 80
FIFTY_DIGITS = mp.mpf("1e-50")


def to_sympy(value: Real) -> sympy.Float:
    return sympy.Float(str(value), mp.dps)


def from_sympy(value: sympy.Expr) -> Real:
    return mp.mpf(str(value.evalf(mp.dps)))


def to_numpy(matrix: Matrix) -> np.ndarray:
    return np.array(matrix.tolist(), dtype=object)


def product(first: Matrix, second: Matrix) -> Matrix:
    """The Kronecker product, entry by entry."""
    return mp.matrix(np.kron(to_numpy(first), to_numpy(second)).tolist())


def orthonormalised(matrix: Matrix) -> Matrix:
    """An orthonormal basis of the columns, which must be independent."""
    return mp.svd_r(matrix)[0]


def covariance_determinants(
    first: tuple[np.ndarray, ...], second: tuple[np.ndarray, ...], sigma: sympy.Rational
) -> dict[str, sympy.Rational]:
    """|Σ_i|, |Σ_j| and |(Σ_i + Σ_j)/2| for two classes with integer factors, exactly."""
    ours, theirs = (flint.fmpq_mat(kron(side).tolist()) for side in (first, second))
    identity = flint.fmpq_mat(np.eye(ours.nrows(), dtype=int).tolist())
    noise = identity * flint.fmpq(sigma.p, sigma.q) ** 2
    one, other = (D * D.transpose() + noise for D in (ours, theirs))
    values = {"det_i": one.det(), "det_j": other.det(), "det_mean": ((one + other) / 2).det()}
    return {name: sympy.Rational(int(value.p), int(value.q)) for name, value in values.items()}
