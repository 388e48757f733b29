"""The minimax paper's results for sparse Gaussian coefficients: Lemmas 4, 5, Theorems 2, 3."""

from dataclasses import replace

from sympy import Expr, Min, floor, log

from kronproof.formulas import minimax_general as general
from kronproof.formulas.formula import Formula
from kronproof.formulas.minimax_symbols import (
    K,
    N,
    atoms,
    bits,
    c1,
    eps,
    freedom,
    information,
    r,
    risk,
    s,
    sigma,
    sigma_a,
    t,
)

# Lemma 4 and both theorems print 1/2 where Lemmas 2 and 5 have K/2.
_bits_with_half = c1 * freedom - log(2 * K, 2) / 2
_information_unit = 3 ** (4 * K) * (sigma_a / sigma) ** 4 * N * s**2 * eps / r**2
_RANDOM = "Gaussian coefficients on a random support, (23); reference factors with RIP(s, 1/2)"
_SEPARABLE = "Gaussian coefficients on a separable support, (24); reference factors with RIP"

lemma4_size = replace(
    general.lemma2_size,
    name="minimax:lemma4.size",
    source="Lemma 4",
    expression=2 ** floor(_bits_with_half),
)
lemma4_size_repaired = replace(
    general.lemma2_size_repaired,
    name=lemma4_size.name,
    source="Lemma 4, with the class of the repaired Lemma 2",
)
lemma5_size = replace(general.lemma2_size, name="minimax:lemma5.size", source="Lemma 5")
lemma5_size_repaired = replace(
    general.lemma2_size_repaired,
    name=lemma5_size.name,
    source="Lemma 5, with the class of the repaired Lemma 2",
)

_reach4 = r**2 * Min(1 / s, r**2 / (2 * K * atoms))  # (41)
_reach5 = r**2 * Min(1, r**2 / (2 * K * atoms))  # (47)

lemma4_information = Formula(
    name="minimax:lemma4.information",
    source="Lemma 4, (43)",
    quantity=information,
    direction="<=",
    expression=36 * _information_unit,
    given=(eps <= _reach4,),
    setting=f"{_RANDOM}; the side information is the support",
)
lemma4_information_repaired = replace(
    lemma4_information,
    version="repaired",
    source="Lemma 4, in nats, with the sign and the factor 1/4 of the divergence in (110)",
    expression=9 * _information_unit,
    given=(eps < _reach4,),
)
lemma5_information = replace(
    lemma4_information,
    name="minimax:lemma5.information",
    source="Lemma 5, (49)",
    given=(eps <= _reach5,),
    setting=f"{_SEPARABLE}; the side information is the support",
)
lemma5_information_repaired = replace(
    lemma5_information,
    version="repaired",
    source="Lemma 5, in nats, through Frobenius norms in place of (122)",
    expression=9 * _information_unit,
    given=(eps < _reach5,),
)


def _risk_bound(ceiling: Expr, log2_size: Expr) -> Expr:
    """(40) and (46), which differ in the first term of the minimum."""
    scale = sigma**4 * atoms / (36 * 3 ** (4 * K) * N * s**2 * sigma_a**4)
    return t / 4 * Min(ceiling, r**2 / (2 * K), scale * (log2_size - 2), evaluate=False)


theorem2 = Formula(
    name="minimax:theorem2",
    source="Theorem 2, (40)",
    quantity=risk,
    direction=">=",
    expression=_risk_bound(atoms / s, _bits_with_half),
    given=general.corollary1.given,
    setting=_RANDOM,
)
theorem2_repaired = replace(
    theorem2,
    version="repaired",
    source="Theorem 2, with the K/2 of (45) and the range of c₁ that Lemma 4 gives",
    expression=_risk_bound(atoms / s, bits),
    given=general.corollary1_repaired.given,
)
theorem3 = replace(
    theorem2,
    name="minimax:theorem3",
    source="Theorem 3, (46)",
    expression=_risk_bound(atoms, _bits_with_half),
    setting=_SEPARABLE,
)
theorem3_repaired = replace(
    theorem3,
    version="repaired",
    source="Theorem 3, with the K/2 of (45) and the range of c₁ that Lemma 5 gives",
    expression=_risk_bound(atoms, bits),
    given=general.corollary1_repaired.given,
)
