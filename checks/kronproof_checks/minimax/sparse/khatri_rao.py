"""The proof of Lemma 4: a subdictionary on a random support, (111) to (115).

T[k] lists the columns of factor k that the s atoms are made from, repeats included.
"""

from typing import Any

import numpy as np
from sympy import Eq, Rational, Symbol, sqrt, symbols

from kronproof import All, chain, use
from kronproof.formulas.minimax_symbols import K, eps, k, m, r, rows, s, sigma, sigma_a
from kronproof.matrices import (
    Identity,
    KhatriRao,
    Kron,
    MatrixSum,
    khatri_rao,
    kron,
    matrix,
    norm,
    orthonormal,
    rip,
    selection,
    spectral_norm,
    unit_columns,
)  # fmt: skip
from kronproof_checks.minimax.directions import modes
from kronproof_checks.minimax.radius import every, i, nonzero
from kronproof_checks.minimax.setting import m_k, p_k, paper
from kronproof_checks.minimax.sparse.covariance import (
    WRONG_IDENTITY,
    covariance,
    gaussian_sum,
)  # fmt: skip
from kronproof_checks.minimax.sparse.expansion import (  # fmt: skip
    E2,
    E,
    R,
    amplitude,
    b,
    ell,
    eta,
    factor,
    gram_difference,
    n,
    nu,
    part,
    weight,
)

T = matrix("T", n[k], s, modes)


def repeated(body: Any) -> Any:
    return KhatriRao(body * T[k], modes)


small = eps <= r**2 / s  # from (41)
picks = KhatriRao(T[k], modes)  # the columns of the Kronecker product that the support picks
a_support = [All(n[k] <= s, modes), All(selection(T[k]), modes), orthonormal(picks)]

columnwise = paper.claim("111", Eq(Kron(R[k], modes) * picks, repeated(R[k])))

first, second = repeated(factor(E)), repeated(factor(E2))
subdictionary = Kron(factor(E), modes) * picks
law = paper.claim(
    "112",
    Eq(gaussian_sum(subdictionary, rows), covariance(first, s)),
    uses=[use(columnwise, logical=False)],
)
paper.erratum(
    law,
    WRONG_IDENTITY,
    kind="typo",
    witness={
        K: 2,
        m: [2, 2],
        n: [1, 1],
        s: 1,
        eta: "4/5",
        nu: "3/5",
        sigma: 1,
        sigma_a: 1,
        R: [[[1], [0]]] * 2,
        E: [[[0], [1]]] * 2,
        T: [[[1]]] * 2,
    },
    repair=Eq(gaussian_sum(subdictionary, rows), covariance(first, rows)),
)

i2 = Symbol("i2", integer=True)


def term(directions: Any, index: Any = i) -> Any:
    return (weight * repeated(part(directions))).xreplace({i: index})


def expanded(directions: Any) -> Any:
    return MatrixSum(term(directions), every)


def pairs(directions: Any) -> Any:
    others = MatrixSum(term(directions) * term(directions, i2).T, (i2, 0, 2**K - 1), nonzero)
    return others + MatrixSum(eta**K * repeated(R[k]) * term(directions).T, nonzero)


expansion = paper.claim(
    "113",
    chain((covariance(first, rows) - covariance(second, rows)) / sigma_a**2)
    .eq(gram_difference(first, second))
    .eq(gram_difference(expanded(E), expanded(E2)))
    .eq(pairs(E) - pairs(E2)),
    uses=[use("112.repaired", logical=False)],
)

m1, m2 = symbols("m1 m2", integer=True, positive=True)
A1, A2, diagonal = matrix("A1", m1, s), matrix("A2", m2, s), khatri_rao(Identity(s), Identity(s))
different = paper.claim("114.selection", orthonormal(diagonal))
khatri_rao_norm = paper.claim(
    "114",
    chain(spectral_norm(khatri_rao(A1, A2)))
    .eq(spectral_norm(kron(A1, A2) * diagonal))
    .le(spectral_norm(kron(A1, A2)) * spectral_norm(diagonal))
    .eq(spectral_norm(A1) * spectral_norm(A2), "a", uses=[different]),
    note="The selection matrix is written out. It has s² rows, where the text says p.",
)
paper.claim("114.amplitude", amplitude <= 1, given=[small])

chosen = Symbol("chosen", integer=True, positive=True)
reference, listed = matrix("reference", m_k, p_k), matrix("listed", p_k, chosen)
by_rip = [
    chosen <= s,
    unit_columns(reference),
    rip(reference, s, Rational(1, 2)),
    selection(listed),
]
reference_norm = paper.claim(
    "115.reference", spectral_norm(reference * listed) <= sqrt(Rational(3, 2)), given=by_rip
)
paper.erratum(
    reference_norm,
    "RIP bounds a set of different columns, and here they may repeat. The bound holds for the "
    "different ones, and they are enough for (116).",
    witness={
        m_k: 2,
        p_k: 2,
        s: 2,
        chosen: 2,
        reference: [[1, 0], [0, 1]],
        listed: [[1, 1], [0, 0]],
    },
    at_scale={
        m_k: 8,
        p_k: 8,
        s: 5,
        chosen: 5,
        reference: np.eye(8, dtype=int),
        listed: np.eye(8, dtype=int)[:, [0, 0, 1, 4, 6]],
    },
    given=[*by_rip, orthonormal(listed)],
)
directions = matrix("directions", m_k, chosen)
direction_norm = paper.claim(
    "115.directions",
    spectral_norm(directions) <= b,
    given=[chosen <= s, Eq(norm(directions) ** 2, chosen * ell**2)],
)
