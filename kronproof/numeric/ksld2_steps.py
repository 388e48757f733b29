"""The steps of K-SLD2 (Jindal and Nokleby, Section V), as plain functions.

The objective is reconstructed from the paper's prose. With P_l = A_l X^l B_lᵀ, a signal Y of
class i costs

    ‖Y − Σ_l P_l‖² + ‖Y − P_i‖² + μ Σ_{l≠i} ‖P_l‖².

Throughout, `signals` is (n, m₁, …, m_K), `labels` holds class indices, `dictionaries` holds a tuple
of factors (m_k, n_k) for each class, and `codes` an array (n, n₁, …, n_K) for each class.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kronproof.constructions import apply_factors, mode_product
from kronproof.constructions.factors import Factors
from kronproof.constructions.kronecker import as_rows, fibre_products


class Block(NamedTuple):
    """The objective as one class sees it: Σ_s weights_s ‖P_s − targets_s‖², plus a constant."""

    targets: np.ndarray
    weights: np.ndarray


class Training(NamedTuple):
    """Each class's orthonormal factors and codes, and the objective at first and at each sweep."""

    dictionaries: list[Factors]
    codes: list[np.ndarray]
    history: list[float]


def objective(
    signals: np.ndarray,
    labels: np.ndarray,
    dictionaries: Sequence[Factors],
    codes: Sequence[np.ndarray],
    mu: float,
) -> float:
    """The objective, summed over the signals."""
    residual, total = signals.astype(float), 0.0
    for label, (factors, cores) in enumerate(zip(dictionaries, codes, strict=True)):
        part = apply_factors(factors, cores)
        residual -= part
        total += _class_cost(signals, labels == label, part, mu)
    return total + float(np.vdot(residual, residual))


def block(
    signals: np.ndarray,
    labels: np.ndarray,
    dictionaries: Sequence[Factors],
    codes: Sequence[np.ndarray],
    mu: float,
    label: int,
) -> Block:
    """The least-squares problem that class `label` faces while the other classes stay fixed."""
    others = (apply_factors(dictionaries[k], codes[k]) for k in range(len(codes)) if k != label)
    return _block(signals, labels == label, signals - sum(others), mu)


def best_codes(problem: Block, factors: Factors) -> np.ndarray:
    """The codes that minimise the block for these factors, which need not be orthonormal."""
    return apply_factors([np.linalg.pinv(factor) for factor in factors], problem.targets)


def best_factor(problem: Block, factors: Factors, cores: np.ndarray, axis: int) -> np.ndarray:
    """The factor along `axis` that minimises the block, for the other factors and these codes."""
    projected, stretched = problem.targets, cores
    for k, factor in enumerate(factors):
        if k != axis:
            projected = mode_product(projected, factor.T, k + 1)
            stretched = mode_product(stretched, factor.T @ factor, k + 1)
    weighted = _times(problem.weights, cores)
    gram = fibre_products(weighted, stretched, axis + 1)
    return np.linalg.lstsq(gram, fibre_products(weighted, projected, axis + 1))[0].T


def improve(problem: Block, factors: Factors) -> tuple[Factors, np.ndarray]:
    """From orthonormal factors: `best_codes` and `best_factor` along each axis, then `best_codes`.

    Only a factor's span matters, so each is made orthonormal at once. That spares every solve.
    """
    improved = list(factors)
    for axis, factor in enumerate(factors):
        projected = problem.targets
        for k in range(len(factors)):
            if k != axis:
                projected = mode_product(projected, improved[k].T, k + 1)
        weighted = _times(problem.weights, mode_product(projected, factor.T, axis + 1))
        improved[axis] = np.linalg.qr(fibre_products(projected, weighted, axis + 1)).Q
    return tuple(improved), mode_product(projected, improved[-1].T, -1)


def hosvd(signals: np.ndarray, ranks: Sequence[int]) -> Factors:
    """Along each axis, the leading `ranks[k]` eigenvectors of the fibres' second moment."""
    moments = (fibre_products(signals, signals, axis) for axis in range(1, signals.ndim))
    return tuple(
        np.linalg.eigh(moment).eigenvectors[:, ::-1][:, :rank].copy()
        for moment, rank in zip(moments, ranks, strict=True)
    )


def train(
    signals: np.ndarray,
    labels: np.ndarray,
    ranks: Sequence[int],
    *,
    mu: float,
    max_iter: int,
    tol: float,
) -> Training:
    """Start from each class's HOSVD, then `improve` the classes in turn.

    Stop after `max_iter` sweeps, or one that lowers the objective by at most the share `tol`.
    """
    members = [labels == label for label in range(labels.max() + 1)]
    dictionaries = [hosvd(signals[own], ranks) for own in members]
    codes = [np.zeros((len(signals), *ranks)) for _ in members]
    residual = signals.copy()
    for own, factors, cores in zip(members, dictionaries, codes, strict=True):
        cores[own] = apply_factors([factor.T for factor in factors], signals[own])
        residual[own] -= apply_factors(factors, cores[own])
    history = [2 * float(np.vdot(residual, residual))]
    for _ in range(max_iter):
        total = 0.0
        for label, own in enumerate(members):
            residual += apply_factors(dictionaries[label], codes[label])
            problem = _block(signals, own, residual, mu)
            dictionaries[label], codes[label] = improve(problem, dictionaries[label])
            part = apply_factors(dictionaries[label], codes[label])
            residual -= part
            total += _class_cost(signals, own, part, mu)
        history.append(total + float(np.vdot(residual, residual)))
        if history[-2] - history[-1] <= tol * history[-2]:
            break
    return Training(dictionaries, codes, history)


def _block(signals: np.ndarray, own: np.ndarray, left_by_others: np.ndarray, mu: float) -> Block:
    targets = left_by_others * (1 / (1 + mu))
    targets[own] = (left_by_others[own] + signals[own]) / 2
    return Block(targets, np.where(own, 2, 1 + mu))


def _class_cost(signals: np.ndarray, own: np.ndarray, part: np.ndarray, mu: float) -> float:
    miss, rows = signals[own] - part[own], as_rows(part)
    return float(np.vdot(miss, miss) + mu * np.vecdot(rows, rows)[~own].sum())


def _times(weights: np.ndarray, tensors: np.ndarray) -> np.ndarray:
    return weights.reshape(-1, *[1] * (tensors.ndim - 1)) * tensors
