"""Section V-A: the setting of Theorem 4 and the estimator, (50) to (62), with Remark 3."""

from collections.abc import Callable
from fractions import Fraction
from math import prod
from operator import itemgetter
from typing import Any

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sympy import And, Eq, Ne, Or, symbols

from kronproof import chain, enumerated, grid, numeric, use
from kronproof.formulas.minimax_converse import mean_sign, p, p1, p2, symmetric
from kronproof.formulas.minimax_symbols import s
from kronproof.matrices import Identity, kron, vec
from kronproof_checks.minimax.setting import paper

from .construction import coefficients, rational_factor, signs
from .model import A, B, Delta1, Delta2, X, correlation, i, j, mean, sparse, uncorrelated, within

paper.definition(
    "50",
    "D = (I + Δ₁) ⊗ (I + Δ₂), with ‖Δ_k‖_F ≤ r_k.",
    note="D is then square, and not overcomplete as (12) has it. The proof does not need that.",
)
paper.definition("51", "The four conditions on r₁, r₂, s, N and σ.")
paper.definition("53", "x̂ is the sign of each entry of y that is beyond ±0.5, and 0 elsewhere.")

i_, j_ = symbols("i_ j_", integer=True)


def divides(position: Callable[..., Any], first: Any, last: Any, pieces: Any) -> dict[str, Any]:
    """Entry i of piece j is at `position(i, j)`: the pieces lie in 1..p and do not overlap."""
    here, there = position(i, j), position(i_, j_)
    return {
        "statement": And(here >= 1, here <= p, Or(j <= j_, Ne(here, there))),
        "given": [
            *(bound for entry in (i, i_) for bound in within(entry, last, first)),
            *(bound for piece in (j, j_) for bound in within(piece, pieces)),
        ],
    }


by_columns = divides(lambda i, j: p2 * i + j, 0, p1 - 1, p2)
paper.claim("54", **by_columns, note="The p₂ pieces y′_(n,j) divide the observation.")
paper.definition("55", "x′_(n,j) and x̂′_(n,j) divide x_n and x̂_n as in (54).", uses=["54"])
paper.definition("56", "η′_(n,j) divides η_n as in (54).", uses=["54"])

# The heuristic before (57).
product_of_two = paper.opaque("product_of_two", "E x_a x_b for a ≠ b, whatever the signs' law")
small = [
    case
    for case in grid(p1=[2], p2=[1, 2, 3], s=[1, 2, 3, 4], mean_sign=[0, Fraction(1, 2), -1])
    if case["s"] <= 2 * case["p2"]
]


@enumerated(
    paper,
    "57.correlation",
    Eq(product_of_two, correlation),
    cases=small,
    given=[sparse],
    provenance="ours",
)
def of_two_entries(p1: int, p2: int, s: int, mean_sign: Fraction) -> Fraction:
    """The correlation of two coefficients under (23), with independent signs of any mean."""
    return coefficients(p1, p2, s, mean_sign).mean(lambda x: x[0][0] * x[1][0])


paper.claim(
    "57.uncorrelated", uncorrelated, given=[sparse], uses=[use(of_two_entries, logical=False)]
)
paper.erratum(
    "57.uncorrelated",
    "Theorem 4 lets the signs have any probabilities, but for s ≥ 2, E x_l x_i = 0, and (141) and "
    "(144) after it, need independent symmetric signs, as (25) has them.",
    witness={p1: 2, p2: 1, s: 2, mean_sign: 1},
    at_scale={p1: 8, p2: 16, s: 5, mean_sign: "1/2"},
    given=[sparse, symmetric],
)

bias = mean("heuristic_bias", "‖(p/s) E x_l y − d_l‖²")


@enumerated(paper, "57.heuristic", Eq(bias, 0), cases=small, given=[uncorrelated])
def heuristic(p1: int, p2: int, s: int, mean_sign: Fraction) -> Fraction:
    """The mean of (p/s) x_l y is d_l. The noise has mean zero and is independent of x."""
    dictionary = np.kron(rational_factor(p1), rational_factor(p2))
    law = coefficients(p1, p2, s, mean_sign).map(lambda x: sum(x, ()))
    moments = np.array([law.map(itemgetter(0, a)).mean(prod) for a in range(p1 * p2)])
    return ((Fraction(p1 * p2, s) * dictionary @ moments - dictionary[:, 0]) ** 2).sum()


paper.claim(
    "footnote8",
    Eq(bias, 0),
    given=[symmetric],
    uses=[heuristic],
    note='We read "i.i.d." as (25) has it, of the nonzero entries. All p entries of a sample are '
    "not independent, since exactly s are nonzero, and the approximation does not need that.",
)

paper.definition("57", "ã_l = (p₁/Ns) Σ_n Σ_j x′_(k,j),l y′_(n,j).")
paper.erratum(
    "57",
    "The coefficient should be the estimate x̂′_(n,j),l, as in step (e) of (138): x is not "
    "observed, and k is not an index here.",
    kind="typo",
)

by_rows = divides(lambda i, j: i + p2 * (j - 1), 1, p2, p1)
as_printed = divides(lambda i, j: i + p1 * (j - 1), 1, p2, p1)
for label, vector in (("58", "y"), ("60", "η")):
    paper.claim(label, **as_printed, note=f"The p₁ pieces {vector}″_(n,j) divide {vector}_n.")
    paper.erratum(
        label,
        "The stride should be p₂. With p₁, the pieces overlap or run past the end unless p₁ = p₂.",
        kind="typo",
        witness={p1: 2, p2: 1, i: 1, j: 2, i_: 1, j_: 2},
        at_scale={p1: 8, p2: 16, i: 1, j: 2, i_: 9, j_: 1},
    )
    paper.repair(label, **by_rows)

paper.claim("59", **divides(lambda i, j: i + p1 * (j - 1), 0, p1 - 1, p1))
paper.erratum(
    "59",
    "The pieces should have p₂ entries, counted from 1, at a stride of p₂. The k should be n.",
    kind="typo",
    witness={p1: 2, p2: 2, i: 0, j: 1, i_: 0, j_: 1},
    at_scale={p1: 16, p2: 8, i: 1, j: 9, i_: 1, j_: 9},
)
paper.repair("59", **by_rows)

paper.definition("61", "b̃_l = (p₂/Ns) Σ_n Σ_j x″_(n,j),l y″_(n,j).")
paper.erratum("61", "The coefficient should be the estimate x̂″, as x is not observed.", kind="typo")
paper.definition("62", "D̂ = Â ⊗ B̂, whose columns are ã_l and b̃_l projected on the unit ball.")


def agrees_with_the_library(axis: int, p1: int, p2: int, seed: int) -> None:
    """Follow the paper's indices one by one, from flat observations to a factor of (62)."""
    rng, s, N = np.random.default_rng(seed), min(2, p1 * p2), 6
    samples = signs(rng, N, p1, p2, s) + rng.normal(0, 0.4, (N, p1, p2))
    pieces = (
        [[p2 * i + j for i in range(p1)] for j in range(1, p2 + 1)],  # (54)
        [[i + p2 * (j - 1) for i in range(1, p2 + 1)] for j in range(1, p1 + 1)],  # (58)
    )[axis]
    y = np.array(
        [[flat[k - 1] for k in piece] for flat in samples.reshape(N, -1) for piece in pieces]
    )
    x_hat = np.select([y > 0.5, y < -0.5], [1, -1])  # (53)
    tilde = (p1, p2)[axis] / (N * s) * y.T @ x_hat
    factor = np.transpose([u if u @ u <= 1 else u / np.sqrt(u @ u) for u in tilde.T])  # (2)
    assert np.allclose(factor, numeric.kronecker_estimate(samples, s)[axis])


shapes_and_seed = given(st.integers(1, 4), st.integers(1, 4), st.integers(0, 2**32 - 1))


@paper.property("57.repaired", cases=20, uses=["53", "54", "55", "62"])
@shapes_and_seed
def first_factor(p1: int, p2: int, seed: int) -> None:
    """With x̂′_(n,j),l, (57) gives the Â whose error is measured in (52)."""
    agrees_with_the_library(0, p1, p2, seed)


@paper.property("61.repaired", cases=20, uses=["53", "58", "59", "62"])
@shapes_and_seed
def second_factor(p1: int, p2: int, seed: int) -> None:
    """With x̂″_(n,j),l, (61) gives the B̂ whose error is measured in (52)."""
    agrees_with_the_library(1, p1, p2, seed)


x = vec(X.T)
paper.claim(
    "remark3",
    chain(kron(A, B) * x)
    .eq(kron(A, Identity(p2)) * x + kron(A, Delta2) * x)
    .eq(vec((A * X).T) + vec((A * X * Delta2.T).T)),
    note="Column j of A X is A x′_(n,j), and the other term is the perturbation.",
)
paper.claim(
    "remark3.second",
    Eq(kron(A, B) * x, vec(B * X.T) + kron(Delta1, B) * x),
    note="Column j of B Xᵀ is B x″_(n,j).",
)
