"""The proof of Theorem 4, (123) to (136): the model, and the recovery of the coefficients."""

from fractions import Fraction
from typing import Any

import numpy as np
from sympy import Abs, And, Eq, Rational, Sum, Symbol, binomial, exp, floor, sqrt

from kronproof import chain, enumerated, grid, simulated, use
from kronproof.formulas.minimax_converse import (
    gaussian_tail,
    inside,
    near_identity,
    p,
    p1,
    p2,
    quiet,
    r1,
    r2,
)
from kronproof.formulas.minimax_symbols import N, r, s, sigma
from kronproof.matrices import (
    Identity,
    basis,
    column,
    inner,
    kron,
    matrix,
    norm,
    spectral_norm,
    vec,
    vector,
)
from kronproof_checks.minimax.setting import paper

from .construction import coefficients
from .model import (
    A,
    A_hat,
    B,
    Delta1,
    Delta2,
    W,
    X,
    ell,
    i,
    j,
    kept,
    margin,
    mean,
    n,
    radii,
    single,
    sparse,
    within,
)

I1, I2 = Identity(p1), Identity(p2)
first, second = matrix("A", p1, p1), matrix("B", p2, p2)
paper.claim(
    "123",
    Eq(kron(first, second), kron(I1 + (first - I1), I2 + (second - I2))),
    note="Δ₁ is A − I, and Δ₂ is B − I.",
)

perturbation = kron(I1, Delta2) + kron(Delta1, I2) + kron(Delta1, Delta2)
radius = norm(kron(A, B) - Identity(p))
farthest = r2 * sqrt(p1) + r1 * sqrt(p2) + r1 * r2
near = paper.claim(
    "124.norm",
    chain(radius)
    .eq(norm(perturbation))
    .le(norm(kron(I1, Delta2)) + norm(kron(Delta1, I2)) + norm(kron(Delta1, Delta2)))
    .eq(norm(I1) * norm(Delta2) + norm(Delta1) * norm(I2) + norm(Delta1) * norm(Delta2))
    .le(farthest),
    given=radii,
)
paper.claim("124.a", farthest <= r, given=[inside])
in_the_ball = paper.claim(
    "124",
    radius <= r,
    given=[*radii, inside],
    uses=[near, "124.a"],
    note="(18) has a strict inequality, but Theorem 4 assumes (18) as well.",
)
paper.definition(
    "125",
    "The class of Theorem 4: the dictionaries (50) with unit columns, at radii that meet (51).",
    uses=[in_the_ball],
    note="(124) puts this class inside the ball. It does not put the ball inside this class.",
)

Y, x = A * X * B.T + W, vec(X.T)
leak = A * X * Delta2.T  # its column j is A_p x_n
paper.claim("126", Eq(column(Y, j), A * column(X, j) + column(leak, j)), given=within(j, p2))
paper.erratum(
    "126",
    "The noise η′_(n,j) is left out. Step (g) of (138) has it.",
    kind="typo",
    witness={p1: 1, p2: 1, j: 1, Delta1: [[0]], Delta2: [[0]], X: [[1]], W: [["1/10"]]},
    repair=Eq(column(Y, j), A * column(X, j) + column(leak, j) + column(W, j)),
)


def rows(piece: Any) -> Any:
    """The rows i p₂ + piece of A ⊗ Δ₂, times x_n."""
    return kron(I1, basis(p2, piece).T) * kron(A, Delta2) * x


paper.claim(
    "126.rows",
    Eq(rows(n - p2 * floor((n - 1) / p2)), column(leak, j)),
    given=[n >= 1, *within(j, p2)],
)
paper.erratum(
    "126.rows",
    "The rows of A_p are set by the piece j, and not by the sample n. So A_p changes with j.",
    kind="typo",
    witness={
        p1: 1,
        p2: 2,
        n: 1,
        j: 2,
        Delta1: [[0]],
        X: [[0, 1]],
        Delta2: [[0, "40/401"], [0, "-2/401"]],
    },
    repair=Eq(rows(j), column(leak, j)),
    given=within(j, p2),
)

other_leak = B * X.T * Delta1.T  # its column j is B_p x_n
without_noise = B * column(X.T, j) + column(other_leak, j)
paper.claim("127", Eq(column(Y.T, j), without_noise), given=within(j, p1))
paper.erratum(
    "127",
    "The noise η″_(n,j) is left out.",
    kind="typo",
    witness={p1: 1, p2: 1, j: 1, Delta1: [[0]], Delta2: [[0]], X: [[1]], W: [["1/10"]]},
    repair=Eq(column(Y.T, j), without_noise + column(W.T, j)),
)
row = (n - 1 - p1 * floor((n - 1) / p1)) * p2 + i
paper.claim("127.rows", And(row >= 1, row <= p), given=[n >= 1, *within(i, p2 - 1, 0)])
paper.erratum(
    "127.rows",
    "The rows of B_p start at 0 and are set by n. They should be (j − 1)p₂ + i, for i in 1..p₂.",
    kind="typo",
    witness={p1: 2, p2: 2, n: 1, i: 0},
    repair=Eq(kron(basis(p1, j).T, I2) * kron(Delta1, B) * x, column(other_leak, j)),
    given=within(j, p1),
)

square = mean("mean_square", "E x_a², for any one entry of x, x′ or x″")


@enumerated(
    paper,
    "128.count",
    Eq(square, binomial(p - 1, s - 1) / binomial(p, s)),
    cases=grid(p1=[2, 3], p2=[2], s=[1, 2, 3, 4], row=[0, 1], place=[0, 1]),
    given=[sparse],
    provenance="ours",
)
def supports_through_an_entry(p1: int, p2: int, s: int, row: int, place: int) -> Fraction:
    """An entry is ±1 on those supports of (23) that hold it, and 0 on the rest."""
    return coefficients(p1, p2, s).mean(lambda x: x[row][place] ** 2)


paper.claim("128", Eq(square, single), given=[sparse], uses=[supports_through_an_entry])
paper.claim(
    "129",
    Eq(Sum(square, (i, 1, p)) / Sum(sigma**2, (i, 1, p)), s / (p * sigma**2)),
    given=[sparse],
    uses=["128"],
    note="Here m = p.",
)

by_columns = paper.claim(
    "130",
    Eq(norm(A_hat - A) ** 2, Sum(norm(column(A_hat - A, ell)) ** 2, (ell, 1, p1))),
    note="It holds for every outcome, and so for the means.",
)

a, a_hat = vector("a", p1), vector("a_hat", p1)
at_most_four = paper.claim(
    "131",
    chain(norm(a_hat - a) ** 2).le(2 * (norm(a_hat) ** 2 + norm(a) ** 2)).le(4, "b"),
    given=[Eq(norm(a), 1), norm(a_hat) <= 1],
)

paper.definition("132", "C is the event that every entry of the noise has |η_(n,l)| ≤ 0.4.")

flat, noise = vector("x", p), Symbol("noise", real=True)  # x_n and η_(n,l)
entry = basis(p, ell)
its_row = perturbation.T * entry
paper.claim(
    "133",
    Eq(inner(entry, kron(A, B) * flat) + noise - inner(entry, flat), inner(its_row, flat) + noise),
    given=within(ell, p),
)

reach = (r1 + r2 + r1 * r2) * sqrt(s)
spread = norm(Delta1) + norm(Delta2) + norm(Delta1) * norm(Delta2)
parts = (kron(I1, Delta2), kron(Delta1, I2), kron(Delta1, Delta2))
short_rows = paper.claim(
    "134.row",
    chain(norm(its_row))
    .le(spectral_norm(perturbation))
    .le(sum(map(spectral_norm, parts)))
    .le(spread),
    given=within(ell, p),
    provenance="ours",
)
paper.claim(
    "134",
    chain(Abs(inner(its_row, flat) + noise))
    .le(norm(its_row) * norm(flat) + Abs(noise))
    .le(spread * norm(flat) + Abs(noise), uses=[short_rows])
    .le(reach + Abs(noise)),
    given=[*within(ell, p), *radii, Eq(norm(flat) ** 2, s)],
)

deviation = paper.opaque("deviation", "y_(n,l) − x_(n,l), of which (134) is all that is known")
half, bounded = Rational(1, 2), Abs(deviation) <= reach + Abs(noise)
paper.claim(
    "135",
    And(1 + deviation > half, -half < deviation, deviation < half, -1 + deviation < -half),
    given=[bounded, near_identity, Abs(noise) <= margin],
    uses=[use("133", logical=False), use("134", logical=False)],
)
paper.erratum(
    "135",
    "(134) gives only |y − x| ≤ 0.5, and the thresholds are strict. It is enough to define C with "
    "|η| < 0.4, which changes no probability.",
    kind="gap",
    witness={deviation: "1/2", noise: "0.4", r1: "0.1", r2: 0, s: 1},
    given=[bounded, near_identity, Abs(noise) < margin],
)

# In (136) only the product p matters.
entries = Symbol("p", integer=True, positive=True)
miss = 1 - kept ** (entries * N)
rate = Rational("0.08") / sigma**2
outside = mean("P_outside", "the probability of the complement of C")


@simulated(
    paper,
    "132.probability",
    Eq(outside, miss),
    cases=[
        {"sigma": 0.4, "p": 4, "N": 2},
        {"sigma": 0.1, "p": 16, "N": 8},
        {"sigma": 0.2, "p": 4, "N": 3},
    ],
    draws=20_000,
    within=(0, 1),
    provenance="ours",
)
def leaves_the_margin(rng: np.random.Generator, sigma: float, p: int, N: int) -> Any:
    """The pN entries of the noise are independent, and each is within 0.4 with probability ν."""
    return (abs(rng.normal(0, sigma, (5000, p * N))) > 0.4).any(axis=1)


paper.claim(
    "136",
    miss <= exp(-rate * entries * N),
    given=[quiet],
    uses=[use(leaves_the_margin, logical=False)],
)
paper.erratum(
    "136",
    "A union bound multiplies the tail by pN; it does not put pN in the exponent.",
    witness={sigma: "0.4", entries: 4, N: 2},
    at_scale={sigma: "0.1", entries: 128, N: 1000},
)
union = paper.claim(
    "136.sharpened",
    miss <= 2 * entries * N * gaussian_tail(margin / sigma),
    uses=[use(leaves_the_margin, logical=False)],
)
paper.repair("136", miss <= entries * N * exp(-rate), given=[], uses=[union])
at_p = {entries: p}
