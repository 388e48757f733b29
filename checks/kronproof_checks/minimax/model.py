"""Section II: the model and the coefficients, (12) to (19) and (23) to (26)."""

from kronproof import chain
from kronproof_checks.minimax.setting import beside, each_mode, paper

paper.definition("12", "y_n = D x_n + η_n, with D of unit columns.")
paper.definition("13", "y_n = (D_1 ⊗ … ⊗ D_K) x_n + η_n.")
paper.definition("14", "m = ∏m_k and p = ∏p_k.")
paper.definition("15", "Y = DX + N, with white Gaussian noise of variance σ².")
paper.definition("16", "The reference is D₀ = ⊗D_(0,k).")
paper.definition("17", "𝒟 holds the Kronecker products of factors with unit columns.")
paper.definition("18", "𝒳(D₀, r) holds the members of 𝒟 with ‖D − D₀‖_F < r.")
paper.definition("19", "ε* is the least, over estimators, of the worst error in 𝒳(D₀, r).")

paper.claim(
    "footnote5",
    "gamma == 1",
    given=["unit_columns(A)", "unit_columns(gamma*A)"],
    vars={"gamma": "real", "A": "matrix(m_k, p_k)"},
    note="Unit columns are said to stop the factors from exchanging a scalar γ.",
    provenance="reconstructed",
)
paper.erratum(
    "footnote5",
    "Unit columns fix the factors only up to sign: (−A) ⊗ (−B) is A ⊗ B. No proof relies on it.",
    witness={"gamma": -1, "m_k": 1, "p_k": 1, "A": [[1]]},
    at_scale={"gamma": -1, "m_k": 2, "p_k": 3, "A": [[1, 0, "3/5"], [0, 1, "4/5"]]},
    repair="Abs(gamma) == 1",
)

paper.definition("23", "Random sparsity: the support is uniform over the s-subsets of [p].")
paper.definition("24", "Separable sparsity: it is a product of uniform s_k-subsets of [p_k].")
paper.definition("25", "Given the support, the nonzero coefficients have second moment σ_a² I.")

paper.claim(
    "26.random",
    "Prob(j in S) == s/width",
    given=["s <= width", "S ~ Subsets(width, s)", "1 <= j <= width"],
    vars={"S": "random set(width)"},
)
paper.claim(
    "26.separable",
    chain("Mean(Product(chosen[k], (k, 1, K)))")
    .eq("Product(s_[k]/p[k], (k, 1, K))")
    .eq("Product(s_[k], (k, 1, K))/P"),
    given=[
        "independent(chosen[k], (k, 1, K))",
        each_mode("0 <= chosen[k] <= 1"),
        each_mode("Mean(chosen[k]) == s_[k]/p[k]"),
    ],
    vars={"chosen": "random real[1..K]", "s_": "integer[1..K]"},
    uses=beside("26.random"),
    note="chosen[k] is 1 if an atom's column of factor k is in 𝒮_k, and 0 if not.",
)
paper.claim(
    "26",
    "Mean(here*a^2) == s/width*sigma_a^2 and Mean(both*a*b) == 0",
    given=[
        "Mean(here) == s/width and Mean(a^2) == sigma_a^2 and Mean(a*b) == 0",
        "integrable(both) and independent(here, a) and independent(both, a*b)",
    ],
    vars={"here both a b": "random real"},
    uses=beside("26.random", "26.separable"),
    case={"here both a s width sigma_a": 1, "b": 0},
    note="a and b are the values of two entries. `here` is 1 if the support holds the first, and "
    "`both` is 1 if it holds both.",
)
paper.claim(
    "26.norm",
    "spectral_norm(s/width*sigma_a^2*Identity(width)) == s*sigma_a^2/width",
    uses=beside("26"),
)
