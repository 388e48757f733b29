"""Kronecker and tensor algebra.

Factors come in axis order, which matches NumPy's row-major layout:
``kron((A, B)) @ X.ravel() == (A @ X @ B.T).ravel()``. With the column-major `vec` of the
papers the order reverses: ``kron((B, A)) @ vec(X) == vec(A @ X @ B.T)``.
"""

from functools import reduce
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from kronproof.constructions.factors import Factors, FactorsLike, as_factors, as_pair, core_shape


def kron(factors: FactorsLike) -> np.ndarray:
    """The dense product A₁ ⊗ … ⊗ A_K, exact for integer or rational entries."""
    return reduce(np.kron, _safe_to_multiply(as_factors(factors)))


def khatri_rao(factors: FactorsLike) -> np.ndarray:
    """The column-wise Kronecker product of matrices (m_k, n), of shape (∏m_k, n)."""
    matrices = _safe_to_multiply(as_factors(factors))
    if len(set(core_shape(matrices))) > 1:
        raise ValueError(f"the factors need equally many columns, not {core_shape(matrices)}")
    return reduce(lambda a, b: (a[:, None] * b).reshape(-1, a.shape[1]), matrices)


def _safe_to_multiply(factors: Factors) -> Factors:
    """Widen integer factors so that a product of one entry from each cannot wrap around."""
    if any(factor.dtype.kind == "f" for factor in factors):
        return tuple(factor.astype(float) for factor in factors)
    exact = tuple(factor.astype(object) for factor in factors)
    machine_sized = all(factor.dtype.kind in "iu" for factor in factors)
    if machine_sized and prod(max(1, abs(factor).max()) for factor in exact) < 2**63:
        return tuple(factor.astype(np.int64) for factor in factors)
    return exact


def vec(tensor: ArrayLike) -> np.ndarray:
    """The entries with the first index running fastest: a matrix's columns, stacked."""
    return np.ravel(tensor, order="F")


def unfold(tensor: ArrayLike, axis: int) -> np.ndarray:
    """The matrix whose columns are the fibres along `axis`, in Kolda and Bader's order."""
    moved = np.moveaxis(np.asarray(tensor), axis, 0)
    return moved.reshape(len(moved), -1, order="F")


def as_rows(tensors: ArrayLike) -> np.ndarray:
    """Each tensor along the first axis, flattened to a row."""
    array = np.asarray(tensors)
    return array.reshape(len(array), -1)


def mode_product(tensor: ArrayLike, matrix: ArrayLike, axis: int) -> np.ndarray:
    """Multiply each fibre along `axis`, of length n, by a matrix (m, n)."""
    tensor, matrix = np.asarray(tensor), np.asarray(matrix)
    if matrix.ndim != 2 or matrix.shape[1] != tensor.shape[axis]:
        raise ValueError(
            f"a matrix of shape {matrix.shape} cannot act on axis {axis} of shape {tensor.shape}"
        )
    if tensor.dtype.kind in "biu" and matrix.dtype.kind in "biu":
        tensor = tensor.astype(object)  # exact, where machine integers could wrap around
    axis %= tensor.ndim
    before, size, after = tensor.shape[:axis], tensor.shape[axis], tensor.shape[axis + 1 :]
    if after:
        product = matrix @ tensor.reshape(prod(before), size, prod(after))
    else:
        product = tensor.reshape(-1, size) @ matrix.T
    return product.reshape(*before, len(matrix), *after)


def apply_factors(factors: FactorsLike, cores: ArrayLike) -> np.ndarray:
    """Multiply cores (…, n₁, …, n_K) by one factor (m_k, n_k) along each of the last K axes."""
    result = np.asarray(cores)
    if result.ndim < len(factors):
        raise ValueError(f"{len(factors)} factors cannot act on an array of shape {result.shape}")
    for axis, factor in enumerate(factors, start=-len(factors)):
        result = mode_product(result, factor, axis)
    return result


def fibre_products(left: np.ndarray, right: np.ndarray, axis: int) -> np.ndarray:
    """Σ l rᵀ over the matching fibres l and r of two tensors along `axis`."""
    rows = _fibres(left, axis)
    return rows.T @ (rows if right is left else _fibres(right, axis))  # BLAS halves a square's work


def _fibres(tensor: np.ndarray, axis: int) -> np.ndarray:
    """The fibres as rows, with a copy that keeps the last axis contiguous if one is needed."""
    if axis == tensor.ndim - 1:
        return tensor.reshape(-1, tensor.shape[axis])
    return tensor.swapaxes(0, axis).reshape(tensor.shape[axis], -1).T


def squared_distance(first: FactorsLike, second: FactorsLike) -> float:
    """‖⊗first − ⊗second‖_F², without forming either product.

    The difference is telescoped into one term for each factor, so nearby factors lose no digits.
    """
    ours, theirs = (tuple(f.astype(float) for f in factors) for factors in as_pair(first, second))
    if core_shape(ours) != core_shape(theirs):
        raise ValueError(f"the column counts differ: {core_shape(ours)} and {core_shape(theirs)}")
    terms = [(*ours[:k], ours[k] - theirs[k], *theirs[k + 1 :]) for k in range(len(ours))]
    return max(0.0, float(sum(prod(map(np.vdot, s, t)) for s in terms for t in terms)))
