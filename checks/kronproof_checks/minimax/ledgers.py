"""Where each theorem's constant comes from. Only the constant's place is written here: its values
are computed from the audit's own steps, as in `kronproof ledger minimax:theorem2`.
"""

from sympy import Symbol, exp

from kronproof import Ledger
from kronproof.formulas import minimax_general as general
from kronproof.formulas.minimax_converse import p1, p2
from kronproof.formulas.minimax_symbols import N, Sigma_x, bits, eps, r, s, sigma, sigma_a, t
from kronproof_checks.minimax.setting import P, paper, risk
from kronproof_checks.minimax.sparse.expansion import y

# Two 8×16 factors. The sizes matter only to the floor in (36); the rest keep the work quick.
EXAMPLE = {"K": 2, "m": 8, "p": 16, "t": "1/2", "c1": "0.04", "r": 32, "N": 1000, "sigma": 1}
GENERAL = EXAMPLE | {"Sigma_x": 1, "alpha": 1, "entries": 1}
# This c₁ makes log₂ L a whole number, and `a` is the norm that RIP allows.
SPARSE = EXAMPLE | {"s": 4, "sigma_a": 1, "c1": "5/112", "a": "sqrt(3/2)", "ell": 1, "eta0": 1}

c = Symbol("c", real=True)
x = eps / r**2
rho2 = (sigma_a / sigma) ** 4

first = Ledger(paper, "theorem1", at=GENERAL)
first.add(
    "67",
    2 * exp(-c * general.beta**2 / (general.alpha**4 * general.entries)),
    "Lemma 1's exponent, for which Hoeffding's inequality needs half the variables",
    best="67.1.repaired",
)
first.add(
    "99.1", c * P * x, "the radius of the class", exact=general.lemma2_radius_sharpened.expression
)
first.add("102.9", c * P * (1 - t) * x, "the least squared distance")
first.add("103.s", c * P * x, "the largest squared distance")
first.add("35.2", c * N * Sigma_x * risk / ((1 - t) * sigma**2), "nats are taken for bits")
from_samples = c * (1 - t) * sigma**2 * (bits - 2) / (N * Sigma_x)
first.add(
    "36", from_samples, "the floor of log₂ L is dropped; the best is in nats", best="36.repaired"
)

information = c * rho2 * N * s**2 * x
from_samples = c * (1 - t) * P * (bits - 2) / (rho2 * N * s**2)
solved = ("45", from_samples, "the theorem's constant")
by_frobenius = ["45.repaired", "36.repaired.information"]

second = Ledger(paper, "theorem2", at=SPARSE)
second.add("116.e", c * y, "‖Σ − Σ′‖₂/σ_a² by the triangle inequality and RIP")
second.add("116.f", c * y, "every power of √(sε′)/r is taken as 1")
second.add("116.7", c * y, "√(3/2) + 1 is rounded up to 3")
second.add("116.8", c * y, "the rest is rounded up to a power of 3")
second.add(
    "43",
    information,
    "that power, squared, times 4; at best by Frobenius norms",
    best="49.repaired",
)
second.add(*solved, best=by_frobenius)

third = Ledger(paper, "theorem3", at=SPARSE)
third.add("122.b", c * y, "‖Σ − Σ′‖₂/σ_a² by the triangle inequality and RIP")
third.add("122.c", c * y, "it is rounded up to a power of 3")
third.add("49.repaired", information, "Frobenius norms need no power of 3", best="49.repaired")
third.add(*solved, best=by_frobenius)

fourth = Ledger(paper, "theorem4", at={"p1": 8, "p2": 16, "s": 5})
fourth.add("140.k", c * p1**2 * sigma**2 / (N * s), "the noise")
fourth.add("142.4", c * p1 / N, "the other coefficients")
fourth.add("145.n", c * p1 / N, "the distance from the identity")
leading = 8 * p1 * p2 / N * (sigma**2 / s * (p1**2 + p2**2) + 3 * (p1 + p2))
tail = exp(-2 * p1 * p2 * N / (25 * sigma**2))
fourth.add("149.6", leading + c * p1 * p2 * tail, "the tails of both factors")
