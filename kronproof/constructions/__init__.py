"""Kronecker algebra, exact ranks and principal angles, all computed from the factors.

A class is a tuple of factors in axis order: ``(A, B)`` for ``Y = A X Bᵀ``.
"""

from kronproof.constructions.angles import (
    FactorAngles,
    factor_angles,
    principal_angles,
    principal_vectors,
)
from kronproof.constructions.kronecker import (
    apply_factors,
    khatri_rao,
    kron,
    mode_product,
    squared_distance,
    unfold,
    vec,
)
from kronproof.constructions.pairs import gaussian_pair, generic_pair, pair_at_angles, planted_pair
from kronproof.constructions.ranks import (
    dense_joint_rank,
    intersection_dimensions,
    joint_rank,
    rank,
)

__all__ = [
    "FactorAngles",
    "apply_factors",
    "dense_joint_rank",
    "factor_angles",
    "gaussian_pair",
    "generic_pair",
    "intersection_dimensions",
    "joint_rank",
    "khatri_rao",
    "kron",
    "mode_product",
    "pair_at_angles",
    "planted_pair",
    "principal_angles",
    "principal_vectors",
    "rank",
    "squared_distance",
    "unfold",
    "vec",
]
