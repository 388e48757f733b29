"""Our bound on the divergence of two sparse Gaussian laws, by Frobenius norms and without RIP.

It repairs Lemma 5, and it is the step from the sharpened Theorem 1 to Theorems 2 and 3.
"""

from sympy import Ne, sqrt

from kronproof import chain, use
from kronproof.formulas.minimax_symbols import s, sigma, sigma_a
from kronproof.matrices import det, matrix, norm, spectral_norm, trace, unit_columns
from kronproof_checks.minimax.setting import paper
from kronproof_checks.minimax.sparse.covariance import (
    F,
    G,
    M,
    above_the_noise,
    covariance,
    definite,
    difference,
    twice_jeffreys,
)  # fmt: skip

A, B = matrix("A", M, M), matrix("B", M, M)
first, second = A.inv(), B.inv()
resolvent = paper.claim(
    "49.repaired.resolvent",
    chain(trace((second - first) * (A - B)))
    .eq(trace(second * (A - B) * first * (A - B)))
    .le(norm(second * (A - B)) * norm(first * (A - B)))
    .le(spectral_norm(second) * spectral_norm(first) * norm(A - B) ** 2),
    given=[Ne(det(A), 0), Ne(det(B), 0)],
)

apart, inverse_norms = difference(F, G), [spectral_norm(covariance(D).inv()) for D in (F, G)]
by_dictionaries = paper.claim(
    "49.repaired.covariances",
    chain(norm(apart))
    .eq(sigma_a**2 * norm((F - G) * F.T + G * (F - G).T))
    .le(sigma_a**2 * (norm(F) + norm(G)) * norm(F - G))
    .eq(2 * sigma_a**2 * sqrt(s) * norm(F - G)),
    given=[unit_columns(F), unit_columns(G)],
)
at_the_covariances = use(resolvent, {A: covariance(F), B: covariance(G)})
by_frobenius = paper.claim(
    "49.repaired.divergence",
    chain(twice_jeffreys(F, G))
    .le(
        inverse_norms[0] * inverse_norms[1] * norm(apart) ** 2,
        uses=[at_the_covariances, definite, use(definite, {F: G})],
    )
    .le(norm(apart) ** 2 / sigma**4, uses=[above_the_noise, use(above_the_noise, {F: G})])
    .le(4 * (sigma_a / sigma) ** 4 * s * norm(F - G) ** 2, uses=[by_dictionaries]),
    given=[unit_columns(F), unit_columns(G)],
)
