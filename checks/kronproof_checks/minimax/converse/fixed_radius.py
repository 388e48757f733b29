"""Theorem 4 at a radius that does not shrink with N.

The mean of ã_l is not a_l but β a_l, where β is the mean of B's diagonal. The paper shrinks the
radius until that bias is small. Scaling each estimated column to unit norm removes it.

The proof follows an oracle, which uses X in (57) and (61), and so needs no conditioning. On the
event C the estimator is the oracle.
"""

from fractions import Fraction
from math import inf
from typing import Any

import numpy as np
from sympy import Eq, Rational, Symbol, symbols

from kronproof import chain, enumerated, simulated, take_means, use
from kronproof.formulas import minimax_converse as formulas
from kronproof.formulas.minimax_converse import near_identity, p, p1, p2, r1, r2, symmetric
from kronproof.formulas.minimax_symbols import N, s, sigma
from kronproof.matrices import kron, matrix, norm, spectral_norm, trace, vector
from kronproof_checks.minimax.setting import paper

from .construction import (
    coefficients,
    mean_square,
    noise_in_a_column,
    rational_factor,
    sum_of_fibres,
)
from .model import (
    A,
    A_hat,
    B,
    B_hat,
    Delta1,
    Delta2,
    X,
    exchanged,
    gain,
    margin,
    mean,
    miss,
    radii,
    repaired_tail,
    sparse,
)
from .moments import sizes
from .observations import a, a_hat, of_factors
from .recovery import at_p, union

conditions = [sparse, near_identity, symmetric]
least = Rational("0.995")


def label(name: str) -> str:
    return f"theorem4.sharpened.{name}"


def rests_on(*steps: Any) -> list[Any]:
    """Steps that show the hypotheses of another to hold in the model."""
    return [use(step, logical=False) for step in steps]


# 1. The bias is a known direction and a factor near 1.
small = paper.claim(label("radius"), r2 <= Rational("0.1"), given=[near_identity])
near_one = paper.claim(
    label("beta"),
    chain(trace(B) / p2).eq(1 - norm(Delta2) ** 2 / (2 * p2)).ge(least, uses=[small]),
    given=[Eq(norm(B) ** 2, p2), norm(Delta2) <= r2, near_identity],
)

# 2. So scaling ã_l = length·â_l to unit norm costs a constant. If ã_l is 0, any â_l will do.
length, beta = Symbol("length", nonnegative=True), Symbol("beta", positive=True)
signal, noise = vector("signal", p1), vector("noise", p1)  # the two parts of ã_l − β a_l
scaled = paper.claim(
    label("scaling"),
    chain(norm(a_hat - a) ** 2)
    .le(4 / beta**2 * norm(length * a_hat - beta * a) ** 2)
    .le(Rational("4.05") * norm(length * a_hat - beta * a) ** 2, uses=rests_on(near_one)),
    given=[Eq(norm(a), 1), Eq(norm(a_hat), 1), beta >= least],
)
oracle = mean("oracle_column_error", "E‖â_l − a_l‖² for the oracle")
spread = mean("oracle_spread", "E‖ã_l − β a_l‖² for the oracle")
scaling = take_means(
    paper,
    label("scaling.mean"),
    scaled,
    {norm(a_hat - a) ** 2: oracle, norm(length * a_hat - beta * a) ** 2: spread},
    over=[a, a_hat, length, beta],
)

# 3. The spread has a share from the noise and one from the coefficients.
of_noise = mean("oracle_noise_spread", "E‖(p₁/Ns) Σ_n W_n x_(n,l)‖², where x_(n,l) is row l of X_n")
of_signal = mean("oracle_signal_spread", "the spread without noise")
energy = mean("sample_energy", "E‖A X Bᵀ x_l‖²")
row_size = mean("row_size", "E‖x_l‖²")
shares = paper.cited(
    label("shares"),
    "Mean squares add when one term has mean zero given the other, as the noise has given X",
    states=Eq(spread, of_signal + of_noise),
)


@simulated(
    paper,
    label("noise"),
    of_noise <= p1**2 * sigma**2 / (N * s),
    cases=[{"p1": 3, "p2": 2, "s": 4, "N": 2, "sigma": 0.7}],
    draws=10_000,
    within=(0, inf),
    given=[sparse],
)
def noise_share(
    rng: np.random.Generator, p1: int, p2: int, s: int, N: int, sigma: float
) -> np.ndarray:
    """The share of the noise, as in (140) but with no conditioning."""
    return noise_in_a_column(rng, p1, p2, s, N, lambda shape: rng.normal(0, sigma, shape))


@enumerated(
    paper,
    label("signal"),
    of_signal <= gain**2 * N * energy,
    cases=sizes,
    given=[sparse, symmetric],
)
def signal_share(p1: int, p2: int, s: int, N: int) -> dict[Any, Fraction]:
    """Without noise, ã_l is a sum of N independent terms, and its mean is β a_l."""
    A, B = rational_factor(p1), rational_factor(p2)
    centre = np.trace(B) / p2 * A[:, 0]
    return {
        of_signal: mean_square(sum_of_fibres(B, p1, s, N), Fraction(p1, N * s) * A, centre),
        energy: mean_square(sum_of_fibres(B, p1, s, 1), A),
    }


@enumerated(paper, label("row"), Eq(row_size, s / p1), cases=sizes, given=[sparse], uses=["128"])
def row(p1: int, p2: int, s: int) -> Fraction:
    """A row of X has p₂ entries, each of mean square s/p."""
    return coefficients(p1, p2, s).mean(lambda x: sum(entry**2 for entry in x[0]))


x_l = vector("x_l", p2)
stretch = paper.claim(
    label("stretch"), (1 + r1) * (1 + r2) <= Rational("1.1"), given=[near_identity]
)
one_term = paper.claim(
    label("energy"),
    chain(norm(A * X * B.T * x_l) ** 2)
    .le((spectral_norm(A) * spectral_norm(B)) ** 2 * norm(X) ** 2 * norm(x_l) ** 2)
    .le(((1 + r1) * (1 + r2)) ** 2 * s * norm(x_l) ** 2)
    .le(Rational("1.21") * s * norm(x_l) ** 2, uses=[stretch]),
    given=[*radii, Eq(norm(X) ** 2, s), near_identity],
)
bounded = take_means(
    paper,
    label("energy.mean"),
    one_term,
    {norm(A * X * B.T * x_l) ** 2: energy, norm(x_l) ** 2: row_size},
    over=[Delta1, Delta2, X, x_l],
)


def column_bound(p_k: Any) -> Any:
    return Rational("4.05") * p_k / N * (p_k * sigma**2 / s + Rational("1.21"))


one_column = paper.claim(
    label("column"),
    oracle <= column_bound(p1),
    given=conditions,
    uses=[scaling, shares, noise_share, signal_share, bounded, row],
)

# 4. From columns to factors.
oracle_A, oracle_B, adding = of_factors(label("columns"), oracle, "oracle_error", "the oracle")
first = paper.claim(
    label("first"),
    oracle_A <= p1 * column_bound(p1),
    given=conditions,
    uses=adding(one_column, column_bound(p1)),
)
second = paper.claim(
    label("second"),
    oracle_B <= p2 * column_bound(p2),
    given=conditions,
    uses=[use(first, {**exchanged, oracle_A: oracle_B}), *rests_on("127.repaired")],
)

# 5. With unit columns, the errors of the factors add without the factor 2 of (149).
to_A, to_B = norm(A_hat - A) ** 2, norm(B_hat - B) ** 2
distance = norm(kron(A_hat, B_hat) - kron(A, B)) ** 2
product = paper.claim(
    label("product"),
    chain(distance).eq(p2 * to_A + p1 * to_B - to_A * to_B / 2).le(p2 * to_A + p1 * to_B),
    given=[Eq(norm(M) ** 2, size) for M, size in ((A, p1), (A_hat, p1), (B, p2), (B_hat, p2))],
)
oracle_D = mean("oracle_error", "E‖D̂ − D‖_F² for the oracle")
both = take_means(
    paper,
    label("product.mean"),
    product,
    {distance: oracle_D, to_A: oracle_A, to_B: oracle_B},
    over=[A_hat, B_hat, Delta1, Delta2],
)

# 6. Off C, two dictionaries with unit columns are at most 4p apart.
D, D_hat = matrix("D", p, p), matrix("D_hat", p, p)
apart = paper.claim(
    label("diameter"),
    norm(D_hat - D) ** 2 <= 4 * p,
    given=[Eq(norm(M) ** 2, p) for M in (D, D_hat)],
)
error, its_error, failed = symbols("error its_error failed", nonnegative=True)
either_way = paper.claim(
    label("recovery"),
    error <= its_error + 4 * p * failed,
    given=[(Eq(failed, 0) & Eq(error, its_error)) | (Eq(failed, 1) & (error <= 4 * p))],
    uses=rests_on("135", apart),
    note="The squared errors of the estimator and of its oracle. `failed` is 0 on C and 1 off it.",
)
sharpened = formulas.theorem4_sharpened
mse = paper.opaque(sharpened.quantity, "E‖D̂ − D‖_F² when the estimated columns are scaled")
recovery = take_means(
    paper,
    label("recovery.mean"),
    either_way,
    {error: mse, its_error: oracle_D, failed: miss},
    over=[error, its_error, failed],
)

paper.sharpen(
    "theorem4",
    sharpened.statement,
    given=sharpened.given,
    uses=[recovery, both, first, second, use(union, at_p)],
    note="The signs are independent and symmetric, and the estimated columns are scaled to norm 1.",
)
tail = formulas.gaussian_tail(margin / sigma)
rest = sharpened.expression - 8 * p**2 * N * tail
paper.claim(
    label("stronger"),
    chain(sharpened.expression)
    .le(rest + 16 * p * repaired_tail)
    .le(formulas.theorem4_repaired.expression),
    note="It implies the repaired bound, for the estimator that scales its columns.",
)
