"""The proof of Theorem 4, (137) to (140): the error of one column, and the share of the noise."""

import numpy as np
from sympy import Eq, Max, Sum, Symbol, exp, pi, sqrt

from kronproof import chain, grid, simulated, take_means, use
from kronproof.formulas.minimax_converse import gaussian_tail, p1, p2, quiet
from kronproof.formulas.minimax_symbols import N, s, sigma
from kronproof.matrices import MatrixSum, inner, matrix, norm, vector
from kronproof_checks.minimax.setting import paper

from .construction import noise_in_a_column, truncated_noise
from .model import (
    gain,
    i,
    j,
    kept,
    margin,
    mean,
    miss,
    n,
    printed_tail,
    repaired_tail,
    single,
    sparse,
)
from .observations import a, a_hat, at_most_four
from .recovery import at_p

error = mean("column_error", "E‖â_l − a_l‖²")
on_C = mean("column_error_on_C", "E{‖â_l − a_l‖² | C}")
off_C = mean("column_error_off_C", "E{‖â_l − a_l‖² | C^c}")

paper.cited(
    "137.1",
    "The law of total expectation",
    states=Eq(error, on_C * (1 - miss) + off_C * miss),
    uses=[use("132.probability", logical=False)],
)
take_means(paper, "131.mean", at_most_four, {norm(a_hat - a) ** 2: off_C}, over=[a, a_hat])
probability = paper.claim("137.probability", chain(0).le(miss).le(1), provenance="ours")
split = on_C * (1 - miss) + off_C * miss
paper.claim(
    "137.c",
    split <= on_C + 4 * printed_tail,
    given=[quiet],
    uses=["131.mean", probability, use("136", at_p)],
)
paper.claim("137", error <= on_C + 4 * printed_tail, given=[quiet], uses=["137.1", "137.c"])
paper.repair("137.c", split <= on_C + 4 * repaired_tail)
paper.repair("137", error <= on_C + 4 * repaired_tail)

# (138), for one outcome in C. The N p₂ pieces are the columns of these matrices, so that a sum
# over n and j is a product with the vector of the x′_(n,j),l.
pieces = N * p2
A = matrix("A", p1, p1)
Xs, leaks, noises = (matrix(name, p1, pieces) for name in ("Xs", "leaks", "noises"))
Ys = A * Xs + leaks + noises  # (126)
x_l, x_hat_l = vector("x_l", pieces), vector("x_hat_l", pieces)
a_tilde = vector("a_tilde", p1)
projected = a_tilde / Max(1, norm(a_tilde))  # (2)

u, v, w = (vector(name, p1) for name in "uvw")
three_squares = paper.claim(
    "138.squares",
    chain(norm(u - v + w) ** 2)
    .le(2 * norm(u) ** 2 + 2 * norm(w - v) ** 2)
    .le(2 * norm(u) ** 2 + 4 * norm(v) ** 2 + 4 * norm(w) ** 2),
    provenance="ours",
)
closer = paper.claim(
    "138.projection",
    norm(u / Max(1, norm(u)) - a) ** 2 <= norm(u - a) ** 2,
    given=[Eq(norm(a), 1)],
    provenance="ours",
)

from_noise = gain * noises * x_l
from_crosstalk = a - gain * A * Xs * x_l
from_leak = gain * leaks * x_l
three_terms = paper.claim(
    "138",
    chain(norm(a_hat - a) ** 2)
    .eq(norm(projected - a) ** 2)
    .le(norm(a_tilde - a) ** 2, "d", uses=[use(closer, {u: a_tilde})])
    .eq(norm(gain * Ys * x_hat_l - a) ** 2, "e", uses=[use("57", logical=False)])
    .eq(norm(gain * Ys * x_l - a) ** 2, "f", uses=[use("135", logical=False)])
    .eq(
        norm(from_noise - from_crosstalk + from_leak) ** 2,
        "g",
        uses=[use("126.repaired", logical=False)],
    )
    .le(
        2 * norm(from_noise) ** 2 + 4 * norm(from_crosstalk) ** 2 + 4 * norm(from_leak) ** 2,
        "h",
        uses=[use(three_squares, {u: from_noise, v: from_crosstalk, w: from_leak})],
    ),
    given=[
        Eq(norm(a), 1),
        Eq(x_hat_l, x_l),
        Eq(a_tilde, gain * Ys * x_hat_l),
        Eq(a_hat, projected),
    ],
)

noise_term = mean("noise_term", "the first expectation in (138)")
crosstalk_term = mean("crosstalk_term", "the second expectation in (138)")
leak_term = mean("leak_term", "the third expectation in (138)")
take_means(
    paper,
    "138.mean",
    three_terms,
    {
        norm(a_hat - a) ** 2: on_C,
        norm(from_noise) ** 2: noise_term,
        norm(from_crosstalk) ** 2: crosstalk_term,
        norm(from_leak) ** 2: leak_term,
    },
    over=[a, a_hat, a_tilde, A, Xs, leaks, noises, x_l, x_hat_l],
)

z = margin / sigma
paper.claim("139.nu", Eq(gaussian_tail(-z) - gaussian_tail(z), kept), note="This is ν.")
truncated_variance = sigma**2 * (1 - 2 * z * exp(-(z**2) / 2) / (sqrt(2 * pi) * kept))
variance = mean("variance_on_C", "the variance of an entry of the noise, given C")


@simulated(
    paper,
    "139.truncated",
    Eq(variance, truncated_variance),
    cases=grid(sigma=[0.4, 0.15]),
    draws=10_000,
    within=(0, 0.17),
    provenance="ours",
)
def truncated(rng: np.random.Generator, sigma: float) -> np.ndarray:
    """The variance of a Gaussian variable that is conditioned to lie within ±0.4."""
    return truncated_noise(rng, sigma, (10_000,)) ** 2


paper.claim("139", truncated_variance <= sigma**2 / kept, uses=[use(truncated, logical=False)])

weights, piece = vector("x_l", pieces), vector("noise_piece", p1, (i, 1, pieces))
paper.claim(
    "140.1",
    Eq(
        norm(gain * MatrixSum(weights[i, 1] * piece[i], (i, 1, pieces))) ** 2,
        gain**2
        * Sum(
            weights[i, 1] * weights[j, 1] * inner(piece[j], piece[i]),
            (i, 1, pieces),
            (j, 1, pieces),
        ),
    ),
    note="One index runs over the pairs (n, j).",
)


t = Symbol("t", integer=True)
diagonal = gain**2 * Sum(single * truncated_variance, (t, 1, p1), (j, 1, p2), (n, 1, N))


@simulated(
    paper,
    "140.2",
    Eq(noise_term, diagonal),
    cases=[{"p1": 3, "p2": 2, "s": 4, "N": 2, "sigma": 0.4}],
    draws=10_000,
    within=(0, 1.1),
    given=[sparse],
    uses=["140.1", "128"],
)
def noise_share(
    rng: np.random.Generator, p1: int, p2: int, s: int, N: int, sigma: float
) -> np.ndarray:
    """Given C, the entries of the noise are still independent, of each other and of X."""
    return noise_in_a_column(rng, p1, p2, s, N, lambda shape: truncated_noise(rng, sigma, shape))


one_entry = gain**2 * N * p2 * single * truncated_variance
bounded = gain**2 * N * p2 * single * (p1 * sigma**2 / kept)
first_bound = 2 * p1**2 * sigma**2 / (N * s)
paper.claim("140.nu", 2 * kept >= 1, given=[quiet])
links = [
    noise_share,
    paper.claim("140.i", Eq(diagonal, one_entry)),
    paper.claim("140.j", one_entry <= bounded, uses=["139"]),
    paper.claim("140.k", bounded <= first_bound, given=[quiet], uses=["140.nu"]),
]
paper.claim("140", noise_term <= first_bound, given=[sparse, quiet], uses=links)
paper.erratum(
    "140.i",
    "The sum over the m₁ entries is dropped. The factor m₁ comes back in step (j).",
    kind="typo",
    witness={p1: 2, p2: 1, s: 1, N: 1, sigma: "0.4"},
    at_scale={p1: 8, p2: 16, s: 5, N: 100, sigma: "0.1"},
    repair=Eq(diagonal, p1 * one_entry),
)
paper.repair("140.j", p1 * one_entry <= bounded)
