"""The minimax paper's upper bound, Theorem 4: as printed, repaired, and at a fixed radius.

Here K = 2 and the reference is the identity, so each factor is square: m_k = p_k. By (129),
m·SNR is s/σ², and the bounds are written with that.
"""

from dataclasses import replace

from sympy import Eq, Expr, Max, Rational, Symbol, erfc, exp, sqrt, symbols

from kronproof.formulas.formula import Formula
from kronproof.formulas.minimax_symbols import N, r, s, sigma

p1, p2 = symbols("p1 p2", integer=True, positive=True)
r1, r2 = symbols("r1 r2", nonnegative=True)  # ‖Δ_k‖_F ≤ r_k in (50)
p = p1 * p2

mse = Symbol("mse", nonnegative=True)  # E‖D̂ − D‖_F² for the estimator of Section V-A
mse_normalised = Symbol("mse_normalised", nonnegative=True)  # the same with unit columns

# The four lines of (51).
inside = r1 * sqrt(p2) + r2 * sqrt(p1) + r1 * r2 <= r
near_identity = (r1 + r2 + r1 * r2) * sqrt(s) <= Rational("0.1")
shrinking = Max(r1**2 / p2, r2**2 / p1) <= 1 / (3 * N)
quiet = sigma <= Rational("0.4")

# The nonzero coefficients are independent signs. Theorem 4 lets their mean be anything.
mean_sign = Symbol("mean_sign", real=True)
symmetric = Eq(mean_sign, 0)


def gaussian_tail(x: Expr) -> Expr:
    """Q(x), the probability that a standard normal variable exceeds x."""
    return erfc(x / sqrt(2)) / 2


_noise = sigma**2 * (p1**2 + p2**2) / s
_leading = 8 * p / N * (_noise + 3 * (p1 + p2))
_rate = Rational("0.08") / sigma**2
_coefficients = "D = (I + Δ₁) ⊗ (I + Δ₂), and s coefficients ±1 on a uniform support"

theorem4 = Formula(
    name="minimax:theorem4",
    source="Theorem 4, (52)",
    quantity=mse,
    direction="<=",
    expression=_leading + 8 * p * exp(-_rate * p * N),
    given=(s <= p, inside, near_identity, shrinking, quiet),
    known=(mse <= 4 * p,),
    setting=f"{_coefficients}, with any law of the signs",
)
theorem4_repaired = replace(
    theorem4,
    version="repaired",
    source="Theorem 4, with symmetric signs, the union bound in (136) and both tails in (149)",
    expression=_leading + 16 * p**2 * N * exp(-_rate),
    given=(*theorem4.given, symmetric),
    setting=f"{_coefficients}, with independent symmetric signs",
)
theorem4_sharpened = replace(
    theorem4_repaired,
    version="sharpened",
    source="Theorem 4 at a radius that does not shrink with N",
    quantity=mse_normalised,
    expression=Rational("4.05") * p / N * (_noise + Rational("1.21") * (p1 + p2))
    + 8 * p**2 * N * gaussian_tail(Rational("0.4") / sigma),
    given=(s <= p, near_identity, symmetric),
    known=(mse_normalised <= 4 * p,),
    setting=f"{theorem4_repaired.setting}; the estimated columns are scaled to unit norm",
)
