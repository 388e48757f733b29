"""Section IV, Theorem 3: the capacity, as a multiple of log₂(1/σ²)/(2M)."""

from sympy import Abs, And, Eq, Min, Not, Product, Symbol, log

from kronproof import use
from kronproof.formulas import classification_capacity as formulas
from kronproof.formulas.classification_capacity import bounds_cross, m, n
from kronproof.formulas.classification_error import lambda_i, volume
from kronproof.formulas.classification_symbols import M, N, l, m1, m2, n1, n2, sigma, tall
from kronproof.formulas.classification_symbols import joint_rank as r
from kronproof.matrices import rank
from kronproof_checks.classification.model import A_i, B_i, X
from kronproof_checks.classification.setting import L, ours, paper, reconstructed, shape_of
from kronproof_checks.classification.theorem1_upper import bound, least, log_upper

upper = paper.let("upper", formulas.upper.expression)
lower = paper.let("lower", formulas.lower.expression)

paper.erratum(
    paper.claim(
        "theorem3.regime",
        Abs(log(1 + 1 / sigma**2, 2) - log(1 / sigma**2, 2)) <= 1,
        given=[sigma >= 1],
        note='Only the words "for large σ²" are printed. The inequality is our test of a '
        "high-SNR approximation, which takes log(1/σ²) for log(1 + 1/σ²).",
    ),
    'Section IV says that its bounds hold "for large σ²". They are high-SNR approximations, so '
    "small σ² is meant.",
    kind="typo",
    witness={sigma: 2},
    given=[sigma <= 1],
)

# The upper bound: I(y; A, B) = h(y) − h(y | A, B).
reconstructed.claim(
    "39",
    volume(lambda_i[l], N) >= Product(lambda_i[l], (l, 1, N)),
    uses=[use("theorem1.determinant", logical=False)],
    note="This product is |Σ| / σ^(2(M − N)), so h(y | A, B) = ½ E log |2πeΣ| "
    "is at least (M − N) log σ + O(1).",
)
reconstructed.claim(
    "theorem3.naive",
    upper <= M - N,
    given=tall,
    note="The bound that follows is at least as tight as the Gaussian one, whose prelog is M − N.",
)
reconstructed.claim("theorem3.signal", rank(A_i * X * B_i.T) <= Min(n1, n2))

# Some columns of the signal are free, and each other one is a combination of them. So with rows.
supposed = [n1 < m1, n2 < m2, n1 < m2]
by_columns, by_rows = m1 * n1 + n1 * (m2 - n1), n2 * m2 + (m1 - n2) * n2
paper.claim(
    "theorem3.columns",
    Eq(m1 * n1 + m1 * (m2 - n1), M),
    given=supposed,
    note="The first n₁ columns and the m₁ × (m₂ − n₁) rest hold every entry.",
)
paper.erratum(
    paper.claim("theorem3.rows", Eq(n2 * m2 + (m2 - n2) * m2, M), given=supposed),
    'The second split takes "the first n₂ columns" and calls the rest (m₂ − n₂) × m₂. It must take '
    "the first n₂ rows, and the rest, y′_q for its y′_p, is (m₁ − n₂) × m₂.",
    kind="typo",
    witness=shape_of(3, 2, 1, 1),
    repair=Eq(n2 * m2 + (m1 - n2) * m2, M),
)
ours.claim(
    "theorem3.room",
    Min(n1, n2) < Min(m1, m2),
    given=[n1 < m1, n2 < m2],
    note="Only the split by the smaller of n₁ and n₂ is needed, and for tall factors it exists.",
)
reconstructed.claim(
    "47",
    Eq(Min(by_columns, by_rows) - N, upper),
    given=tall,
    uses=["theorem3.signal"],
    note="(43) and (45) count the signal's degrees of freedom by columns and by rows.",
)
paper.missing(
    "theorem3.entropy",
    "The bounds (40) to (46) on h(y) are lost, with their terms that do not grow as σ → 0.",
    uses=["theorem3.columns", "theorem3.rows.repaired", "theorem3.room"],
)
paper.missing(
    "theorem3.upper",
    "The display is lost. Its prelog is reconstructed as min(n₁, n₂)(m₁ − n₁ + m₂ − n₂).",
    uses=["lemma1", "39", "theorem3.entropy", "47"],
    headline="Theorem 3 (upper bound)",
)

# The lower bound: a union over L classes of the pairwise bound (22).
margin = Symbol("margin", positive=True)
reconstructed.claim(
    "theorem3.rate",
    log(L) + log(bound) <= -margin,
    given=[
        log(bound) <= log_upper(r),
        log(L) <= (r - N) * (log(least) / 2 - log(sigma)) - N * log(2) / 2 - margin,
    ],
    uses=[use("22", logical=False)],
    note="By Lemma 3, r − N is the lower prelog.",
)
paper.missing(
    "theorem3.eigenvalue",
    "The proof bounds the least eigenvalue away from zero as m → ∞, and leaves the argument to the "
    "paper's long version, which we have not read.",
)
paper.missing(
    "theorem3.lower",
    "The display is lost. Its prelog is reconstructed as n₁n₂ − [2n₁ − m₁]⁺[2n₂ − m₂]⁺, which for "
    "some shapes exceeds the reconstructed upper one.",
    uses=["theorem3.rate", "theorem3.eigenvalue", "lemma3.repaired"],
    headline="Theorem 3 (lower bound)",
)

paper.erratum(
    reconstructed.claim("theorem3", lower <= upper, given=tall),
    "The reconstructed lower bound exceeds the reconstructed upper bound when n₁ < m₁ and "
    "2n₂ − m₂ > max(n₁, m₁ − n₁), or the same with the axes exchanged.",
    witness=shape_of(2, 4, 1, 3),
    at_scale=shape_of(32, 32, 16, 28),
    given=[*tall, Not(bounds_cross)],
)
ours.claim(
    "theorem3.crossing",
    lower > upper,
    given=[*tall, bounds_cross],
    note="With the repair, this shows that the region is exact.",
)

square = [Eq(m1, m), Eq(m2, m), Eq(n1, n), Eq(n2, n), *formulas.symmetric_gap.given]
paper.erratum(
    reconstructed.claim(
        "theorem3.gap",
        Eq(upper - lower, formulas.symmetric_gap.expression),
        given=square,
        note="The gap (m − n)² is printed; the two prelogs are not.",
    ),
    "The reconstructed bounds have the printed gap (m − n)² only for m ≤ 2n. Beyond that it is "
    "smaller by (m − 2n)².",
    witness=shape_of(3, 3, 1, 1) | {"m": 3, "n": 1},
    repair=Eq(upper - lower, formulas.symmetric_gap_repaired.expression),
)
reconstructed.claim(
    "theorem3.gap.overlapping",
    And(Eq(upper - lower, formulas.symmetric_gap.expression), Not(bounds_cross)),
    given=[*square, m <= 2 * n],
    note="This agreement with the prose is the evidence for the reconstruction.",
)
