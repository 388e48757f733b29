"""Section II: the model, the minimax risk and the coefficients, (12) to (19), (23) to (26)."""

from itertools import combinations, product
from math import prod

import numpy as np
from hypothesis import given
from sympy import Abs, Eq, IndexedBase, Product, Symbol, binomial

from kronproof.constructions import apply_factors, unfold
from kronproof.formulas.minimax_symbols import K, k, p, s, sigma_a
from kronproof.matrices import Identity, matrix, spectral_norm, unit_columns
from kronproof_checks.minimax.cases import Tucker, tucker_models
from kronproof_checks.minimax.setting import P, m_k, p_k, paper

paper.definition("12", "y_n = D x_n + η_n, with D of unit columns.")
paper.definition("13", "y_n = (D_1 ⊗ … ⊗ D_K) x_n + η_n.")
paper.definition("14", "m = ∏m_k and p = ∏p_k.")
paper.definition("15", "Y = DX + N, with white Gaussian noise of variance σ².")
paper.definition("16", "The reference is D₀ = ⊗D_(0,k).")
paper.definition("17", "𝒟 holds the Kronecker products of factors with unit columns.")
paper.definition("18", "𝒳(D₀, r) holds the members of 𝒟 with ‖D − D₀‖_F < r.")

gamma = Symbol("gamma", real=True)
A = matrix("A", m_k, p_k)
uniqueness = paper.claim(
    "footnote5",
    Eq(gamma, 1),
    given=[unit_columns(A), unit_columns(gamma * A)],
    note="Unit columns are said to stop the factors from exchanging a scalar γ.",
)
paper.erratum(
    uniqueness,
    "Unit columns fix the factors only up to sign: (−A) ⊗ (−B) is A ⊗ B. No proof relies on it.",
    witness={gamma: -1, m_k: 1, p_k: 1, A: [[1]]},
    at_scale={gamma: -1, m_k: 2, p_k: 3, A: [[1, 0, "3/5"], [0, 1, "4/5"]]},
    repair=Eq(Abs(gamma), 1),
)

# (19) to (22) are with Lemma 3, which they prove.

paper.definition("23", "Random sparsity: the support is uniform over the s-subsets of [p].")
paper.definition("24", "Separable sparsity: it is a product of uniform s_k-subsets of [p_k].")


@paper.property(
    "remark1",
    "Under separable sparsity, the noiseless Y_(k) is made of s_k columns of D_k.",
    cases=25,
    uses=["10"],
)
@given(tucker_models())
def fibres_are_sparse(model: Tucker) -> None:
    core, factors = model
    supports = [np.flatnonzero(factor[0] % 2) for factor in factors]
    sparse = np.zeros_like(core)
    sparse[np.ix_(*supports)] = core[np.ix_(*supports)]
    for axis, (factor, support) in enumerate(zip(factors, supports, strict=True)):
        others = [*factors[:axis], np.eye(core.shape[axis], dtype=int), *factors[axis + 1 :]]
        code = unfold(apply_factors(others, sparse), axis)
        expected = factor[:, support] @ code[support]
        assert np.array_equal(unfold(apply_factors(factors, sparse), axis), expected)


paper.definition("25", "Given the support, the nonzero coefficients have second moment σ_a² I.")

n = Symbol("n", integer=True, positive=True)
s_ = IndexedBase("s_", shape=(K,), integer=True, positive=True)
random_share = paper.claim(
    "26.random",
    Eq(binomial(n - 1, s - 1) / binomial(n, s), s / n),
    given=[s <= n],
    note="The share of the supports of (23) that hold a given index, among n = p.",
)
separable_share = paper.claim(
    "26.separable",
    Eq(Product(s_[k] / p[k], (k, 1, K)), Product(s_[k], (k, 1, K)) / P),
    note="Under (24) the modes are independent, and each has the share of (23).",
)


@paper.check("26", "Σ_x = (s/p) σ_a² I, over every support.", uses=[random_share, separable_share])
def covariance() -> int:
    shapes = [(6,), (7,), (2, 3), (4, 4), (2, 3, 3)]  # one mode is random sparsity
    cases = [
        (shape, sizes) for shape in shapes for sizes in product(*(range(1, n + 1) for n in shape))
    ]
    for shape, sizes in cases:
        # By (25) the covariance is diagonal, and counts how often each index is in the support.
        counts = np.zeros(shape, dtype=int)
        supports = list(product(*map(combinations, map(range, shape), sizes)))
        for support in supports:
            counts[np.ix_(*support)] += 1
        assert (counts * prod(shape) == len(supports) * prod(sizes)).all()
    return len(cases)


sparse_norm = paper.claim(
    "26.norm",
    Eq(spectral_norm(s / n * sigma_a**2 * Identity(n)), s * sigma_a**2 / n),
    uses=["26"],
)
