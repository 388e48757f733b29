"""The proof of Theorem 4, (141) and (142): the crosstalk between the columns of A."""

from fractions import Fraction
from functools import partial
from math import prod
from typing import Any

import numpy as np
from sympy import And, Eq, Ne, Piecewise, symbols

from kronproof import enumerated, grid, use
from kronproof.formulas.minimax_converse import p, p1, p2, symmetric
from kronproof.formulas.minimax_symbols import N, s
from kronproof_checks.minimax.setting import paper

from .column import crosstalk_term
from .construction import Signs, coefficients, mean_square, rational_factor, sum_of_fibres
from .model import double, ell, gain, j, mean, n, single, sparse, uncorrelated

n_, j_, t, t_ = symbols("n_ j_ t t_", integer=True)  # n′, j′, t and t′
INDICES = ("n", "n_", "j", "j_", "l", "t", "t_")
same_piece = And(Eq(n, n_), Eq(j, j_))

_SIZES = [(1, 1, 1, 3), (2, 2, 2, 3), (2, 2, 4, 2), (3, 2, 3, 2), (2, 3, 2, 2), (3, 3, 2, 1)]
sizes = [{"p1": p1, "p2": p2, "s": s, "N": N, "mean_sign": 0} for p1, p2, s, N in _SIZES]
pair = mean("pair_moment", "E x_a² x_b² for a ≠ b")


@enumerated(
    paper,
    "141.pairs",
    Eq(pair, double),
    cases=grid(p1=[2, 3], p2=[1, 2], s=range(1, 7)),
    given=[sparse],
    provenance="ours",
)
def pairs(p1: int, p2: int, s: int) -> Fraction:
    """The chance that a support of (23) holds two given entries."""
    return coefficients(p1, p2, s).probability(lambda x: x[0][0] and x[1][0])


at_most_independent = paper.claim(
    "141.bound", double <= single**2, given=[sparse], provenance="ours"
)


def product_at(entries: list[tuple[int, int]], x: Signs) -> int:
    return prod(x[row][place] for row, place in entries)


def fourth_moment(p1: int, p2: int, s: int, *entries: tuple[int, int, int]) -> Fraction:
    """E of a product of entries (sample, row, column) of independent samples, counted from 1."""
    moment = Fraction(1)
    for sample in {entry[0] for entry in entries}:
        own = [(row - 1, place - 1) for at, row, place in entries if at == sample]
        moment *= coefficients(p1, p2, s).mean(partial(product_at, own))
    return moment


moment = paper.opaque("fourth_moment", "the left side of (141)")
indices = {"n": [1], "n_": [1, 2], "j": [1], "j_": [1, 2], "l": [1], "mean_sign": [0]}
cases = grid(p1=[3], p2=[2], s=[4, 1], t=[1, 2], t_=[1, 2, 3], **indices)


def of_two_pieces(p1: int, p2: int, s: int, **at: int) -> Fraction:
    """E x′_(n,j),l x′_(n,j),t x′_(n′,j′),l x′_(n′,j′),t′."""
    n, n_, j, j_, row, t, t_ = (at[index] for index in INDICES)
    return fourth_moment(p1, p2, s, (n, row, j), (n, t, j), (n_, row, j_), (n_, t_, j_))


def table(in_one_sample: Any) -> Any:
    """The right side of (141), given the moment of two entries of one sample."""
    at_l = And(Eq(t, ell), Eq(t_, ell))
    return Piecewise(
        (in_one_sample, And(same_piece, Eq(t, t_), Ne(t, ell))),
        (in_one_sample, And(Eq(n, n_), Ne(j, j_), at_l)),
        (single**2, And(Ne(n, n_), at_l)),
        (single, And(same_piece, at_l)),
        (0, True),
    )


enumerated(paper, "141", Eq(moment, table(single**2)), cases=cases)(of_two_pieces)
enumerated(paper, "141.repaired", Eq(moment, table(double)), cases=cases, given=[symmetric])(
    of_two_pieces
)
paper.erratum(
    "141",
    "Two entries of one sample are both nonzero with probability s(s − 1)/(p(p − 1)), which is "
    "less than (s/p)² unless s = p. With symmetric signs the table holds as an upper bound.",
)


def expansion(in_one_sample: Any) -> Any:
    """The sums in (142), given the moment of two entries of one sample."""
    squares = single + (p1 - 1 + p2 - 1) * in_one_sample + (p2 * N - p2) * single**2
    return 1 - 2 * gain * (p2 * N) * single + gain**2 * (p2 * N) * squares


@enumerated(paper, "142.1", crosstalk_term <= expansion(double), cases=sizes, given=[uncorrelated])
def crosstalk(p1: int, p2: int, s: int, N: int) -> Fraction:
    """The second expectation in (138), expanded into the moments that (23) gives."""
    A, law = rational_factor(p1), sum_of_fibres(np.eye(p2, dtype=object), p1, s, N)
    return mean_square(law, Fraction(p1, N * s) * A, A[:, 0])


squares = single + (p1 - 1) * single**2 + (p2 * N - 1) * single**2
as_printed = 1 - 2 * gain * (p2 * N) * single + gain**2 * (p2 * N) * squares
simplified = p1 / N * (1 / s + 1 / p2 - 2 / p)
links = [
    crosstalk,
    paper.claim(
        "142.2", Eq(expansion(double), as_printed), given=[sparse], uses=[use("141", logical=False)]
    ),
    paper.claim("142.3", Eq(as_printed, simplified)),
    paper.claim("142.4", simplified <= 2 * p1 / N),
]
paper.claim("142", crosstalk_term <= 2 * p1 / N, given=[sparse], uses=[*links, "57.uncorrelated"])
paper.repair("142", given=[sparse, symmetric])
paper.erratum(
    "142.2",
    "With the true moments in place of (141), this equality is an upper bound.",
    witness={p1: 2, p2: 1, s: 1, N: 1},
    at_scale={p1: 8, p2: 16, s: 5, N: 1000},
    repair=expansion(double) <= as_printed,
    uses=[at_most_independent],
)
