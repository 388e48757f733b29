"""The minimax paper's results for general coefficients: Lemmas 1 to 3, Theorem 1, Corollary 1."""

from dataclasses import replace

from sympy import Expr, Min, Symbol, exp, floor, log, sqrt, symbols

from kronproof.formulas.formula import Formula
from kronproof.formulas.minimax_symbols import (
    K,
    L,
    N,
    Sigma_x,
    atoms,
    bits,
    c1,
    distance2,
    eps,
    information,
    r,
    radius2,
    risk,
    s,
    sigma,
    sigma_a,
    t,
    two_rows,
)  # fmt: skip

alpha, beta = symbols("alpha beta", positive=True)
count = Symbol("count", integer=True, positive=True)  # the lemma's L
entries = Symbol("entries", integer=True, positive=True)  # mp, the size of one sign matrix
some_pair_is_close = Symbol("P_close", nonnegative=True)

lemma1 = Formula(
    name="minimax:lemma1",
    source="Lemma 1, (29)",
    quantity=some_pair_is_close,
    direction="<=",
    expression=2 * count**2 * exp(-(beta**2) / (4 * alpha**4 * entries)),
    known=(some_pair_is_close <= 1,),
    setting="`count` matrices of independent signs ±alpha; some two have |⟨A, A′⟩| ≥ beta",
)
lemma1_sharpened = replace(
    lemma1,
    version="sharpened",
    source="Lemma 1, by Hoeffding's inequality and a union over unordered pairs",
    expression=count * (count - 1) * exp(-(beta**2) / (2 * alpha**4 * entries)),
)

_packing = (t < 1, c1 < t**2 / (8 * log(2)))
_scale = eps < r**2 * Min(1, r**2 / (2 * K * atoms))  # (30)

lemma2_size = Formula(
    name="minimax:lemma2.size",
    source="Lemma 2",
    quantity=L,
    direction="==",
    expression=2 ** floor(bits),
    given=_packing,
)
lemma2_size_repaired = replace(
    lemma2_size,
    version="repaired",
    source="Lemma 2, with each L_k of (70) rounded up",
    direction=">=",
    expression=2**bits,
    given=(*_packing, two_rows),
)
lemma2_radius = Formula(
    name="minimax:lemma2.radius",
    source="Lemma 2, (99)",
    quantity=radius2,
    direction="<=",
    expression=2 * K * atoms * eps / r**2,
    given=(_scale,),
)
lemma2_radius_sharpened = replace(
    lemma2_radius,
    version="sharpened",
    source="Lemma 2, with (94) summed exactly",
    direction="==",
    expression=2 * atoms * (1 - sqrt(1 - eps / r**2) ** K),
)
lemma2_separation = Formula(
    name="minimax:lemma2.separation",
    source="Lemma 2, (31)",
    quantity=distance2,
    direction=">=",
    expression=2 * atoms * (1 - t) * eps / r**2,
    given=(t < 1, _scale),
)
lemma2_diameter = Formula(
    name="minimax:lemma2.diameter",
    source="Lemma 2, (31)",
    quantity=distance2,
    direction="<=",
    expression=4 * K * atoms * eps / r**2,
    given=(_scale,),
)
lemma2_information = Formula(
    name="minimax:lemma2.information",
    source="Lemma 2, (32)",
    quantity=information,
    direction="<=",
    expression=2 * N * K * atoms * Sigma_x * eps / (r**2 * sigma**2),
    given=(_scale,),
    setting="the side information is the coefficients",
)

lemma3 = Formula(
    name="minimax:lemma3",
    source="Lemma 3, (34)",
    quantity=information / log(2),
    direction=">=",
    expression=log(L, 2) / 2 - 1,
    setting="the minimax risk is at most ε, and L dictionaries lie 8ε apart in squared norm",
)
lemma3_repaired = replace(
    lemma3,
    version="repaired",
    source="Lemma 3, in nats",
    quantity=information,
    expression=log(L) / 2 - log(2),
    setting=f"{lemma3.setting}, inside the neighbourhood of D₀",
)


def _risk_bound(covariance_norm: Expr, unit: Expr = 1) -> Expr:
    """(27), where a bit of information counts as `unit`."""
    from_samples = unit * sigma**2 / (4 * N * K * covariance_norm) * (bits - 2)
    return t / 4 * Min(atoms, r**2 / (2 * K), from_samples, evaluate=False)


_sparse_norm = s * sigma_a**2 / atoms  # (26)
_printed_constants = (t < 1, c1 < (1 - t) / (8 * log(2)))
_repaired_constants = (t < 1, c1 < (1 - t) ** 2 / (8 * log(2)), two_rows)

theorem1 = Formula(
    name="minimax:theorem1",
    source="Theorem 1, (27)",
    quantity=risk,
    direction=">=",
    expression=_risk_bound(Sigma_x),
    given=_printed_constants,
    setting="coefficients of mean zero, whose covariance has spectral norm Sigma_x",
)
theorem1_repaired = replace(
    theorem1,
    version="repaired",
    source="Theorem 1, with information in nats and the range of c₁ that Lemma 2 gives",
    expression=_risk_bound(Sigma_x, log(2)),
    given=_repaired_constants,
)

corollary1 = replace(
    theorem1,
    name="minimax:corollary1",
    source="Corollary 1, (37)",
    expression=_risk_bound(_sparse_norm),
    given=(*_printed_constants, s <= atoms),
    setting="s-sparse coefficients, (23) or (24), whose nonzero entries have variance sigma_a²",
)
corollary1_repaired = replace(
    corollary1,
    version="repaired",
    source="Corollary 1, from the repaired Theorem 1",
    expression=_risk_bound(_sparse_norm, log(2)),
    given=(*_repaired_constants, s <= atoms),
)
