"""Section V-A: the setting of Theorem 4 and the estimator, (50) to (62), with Remark 3.

A sample is kept as a p₁ × p₂ matrix, Y = A X Bᵀ + W, and the paper's vectors are its rows laid end
to end. So y′_(n,j) is column j of Y, and y″_(n,j) is its row j. The factors are square: m_k = p_k.
The nonzero coefficients are independent signs, whose mean is `mean_sign`.
"""

from sympy import Symbol, symbols

from kronproof import chain
from kronproof_checks.minimax.setting import beside, ours, paper

paper.declare(*symbols("r1 r2", nonnegative=True), Symbol("mean_sign", real=True))
paper.declare(Delta1="matrix(p1, p1)", Delta2="matrix(p2, p2)")
paper.declare({"i2 j2 n2 t1 t2": "integer"})  # i′, j′, n′, t and t′
paper.let("atoms", "p1*p2")  # the paper's p
paper.let("gain", "p1/(N*s)")  # the factor in (57)
paper.let("single", "s/atoms")  # E x_a²
paper.let("double", "s*(s - 1)/(atoms*Max(1, atoms - 1))")  # E x_a² x_b² for a ≠ b

A, B = "(I(p1) + Delta1)", "(I(p2) + Delta2)"
RADII = ["norm(Delta1) <= r1", "norm(Delta2) <= r2"]  # (50)
SPARSE, SYMMETRIC, UNCORRELATED = "s <= atoms", "mean_sign == 0", "mean_sign^2*double == 0"
# The four lines of (51).
FARTHEST = "(r1*sqrt(p2) + r2*sqrt(p1) + r1*r2)"
INSIDE = f"{FARTHEST} <= r"
NEAR_IDENTITY = "(r1 + r2 + r1*r2)*sqrt(s) <= 0.1"
SHRINKING = "Max(r1^2/p2, r2^2/p1) <= 1/(3*N)"
QUIET = "sigma <= 0.4"

claim = paper.section(vars={"X W": "matrix(p1, p2)"}).claim

paper.definition(
    "50",
    "D = (I + Δ₁) ⊗ (I + Δ₂), with ‖Δ_k‖_F ≤ r_k.",
    note="D is then square, and not overcomplete as (12) has it. The proof does not need that.",
)
paper.definition("51", "The four conditions on r₁, r₂, s, N and σ.")
paper.definition("53", "x̂ is the sign of each entry of y that is beyond ±0.5, and 0 elsewhere.")


def divides(position: str, entries: str, pieces: str) -> dict:
    """Entry i of piece j is at `position`: the pieces lie in 1..p and do not overlap."""
    here, there = position.format(i="i", j="j"), position.format(i="i2", j="j2")
    given = [*(entries.format(i=i) for i in ("i", "i2")), f"1 <= j2 <= j <= {pieces}"]
    return {"statement": f"1 <= {here} <= atoms and (j == j2 or {here} != {there})", "given": given}


FROM_0, FROM_1 = "0 <= {i} <= p1 - 1", "1 <= {i} <= p2"
claim("54", **divides("p2*{i} + {j}", FROM_0, "p2"), note="The p₂ pieces y′_(n,j) divide y_n.")
paper.definition("55", "x′_(n,j) and x̂′_(n,j) divide x_n and x̂_n as in (54).", uses=["54"])
paper.definition("56", "η′_(n,j) divides η_n as in (54).", uses=["54"])

claim(
    "57.uncorrelated",
    UNCORRELATED,
    given=[SPARSE],
    uses=beside("57.correlation"),
    note="The left side is E x_l x_i for l ≠ i.",
)
ours.definition("footnote8", 'We read "i.i.d." as (25) has it, of the nonzero entries.')
paper.definition("57", "ã_l = (p₁/Ns) Σ_n Σ_j x′_(k,j),l y′_(n,j).")
AS_PRINTED = divides("{i} + p1*({j} - 1)", FROM_1, "p1")
claim("58", **AS_PRINTED, note="The p₁ pieces y″_(n,j) divide y_n.")
claim("59", **divides("{i} + p1*({j} - 1)", FROM_0, "p1"))
claim("60", **AS_PRINTED, note="The p₁ pieces η″_(n,j) divide η_n.")
paper.definition("61", "b̃_l = (p₂/Ns) Σ_n Σ_j x″_(n,j),l y″_(n,j).")
paper.definition("62", "D̂ = Â ⊗ B̂, whose columns are ã_l and b̃_l projected on the unit ball.")

claim(
    "remark3",
    chain(f"kron({A}, {B})*vec(X.T)")
    .eq(f"kron({A}, I(p2))*vec(X.T) + kron({A}, Delta2)*vec(X.T)")
    .eq(f"vec(({A}*X).T) + vec(({A}*X*Delta2.T).T)"),
    note="Column j of A X is A x′_(n,j), and the other term is the perturbation.",
)
claim(
    "remark3.second",
    f"kron({A}, {B})*vec(X.T) == vec({B}*X.T) + kron(Delta1, {B})*vec(X.T)",
    note="Column j of B Xᵀ is B x″_(n,j).",
)

# Errata and repairs.
paper.erratum(
    "57.uncorrelated",
    "Theorem 4 lets the signs have any probabilities, and the paper's model, (15) and (25), gives "
    "them the mean 0. Without that, E x_l x_i = 0 fails for s ≥ 2, and (141) and (144) with it.",
    witness={"p1": 2, "p2": 1, "s": 2, "mean_sign": 1},
    at_scale={"p1": 8, "p2": 16, "s": 5, "mean_sign": "1/2"},
    given=[SPARSE, SYMMETRIC],
)
paper.erratum(
    "57",
    "The coefficient should be the estimate x̂′_(n,j),l, as in step (e) of (138): x is not "
    "observed, and k is not an index here.",
    kind="typo",
)
paper.erratum("61", "The coefficient should be the estimate x̂″, as x is not observed.", kind="typo")
for label in ("58", "60"):
    paper.erratum(
        label,
        "The stride should be p₂. With p₁, the pieces overlap or run past the end unless p₁ = p₂.",
        kind="typo",
        witness={"p1": 2, "p2": 1, "i": 1, "j": 2, "i2": 1, "j2": 2},
        at_scale={"p1": 8, "p2": 16, "i": 1, "j": 2, "i2": 9, "j2": 1},
    )
paper.erratum(
    "59",
    "The pieces should have p₂ entries, counted from 1, at a stride of p₂. The k should be n.",
    kind="typo",
    witness={"p1": 2, "p2": 2, "i": 0, "j": 1, "i2": 0, "j2": 1},
    at_scale={"p1": 16, "p2": 8, "i": 1, "j": 9, "i2": 1, "j2": 9},
)
for label in ("58", "59", "60"):
    paper.repair(label, **divides("{i} + p2*({j} - 1)", FROM_1, "p1"))
