"""Lemma 3, (26) to (29): the rank of [B_i ⊗ A_i, B_j ⊗ A_j] for almost every pair."""

from itertools import combinations

from sympy import And, Eq, Not, Or

from kronproof import use
from kronproof.formulas import classification_diversity as formulas
from kronproof.formulas.classification_symbols import N, m1, m2, n1, n2, positive_part, tall, x, y
from kronproof.matrices import hstack, meet, rank
from kronproof_checks.classification.lemma4 import A_ij, B_ij
from kronproof_checks.classification.model import D_i, D_j, full_rank, general_position
from kronproof_checks.classification.setting import EEG, ours, paper, reconstructed, shape_of

joint = rank(hstack(D_i, D_j))
common = rank(A_ij) * rank(B_ij)

reconstructed.claim("27", Eq(joint, rank(D_i) + rank(D_j) - rank(meet(D_i, D_j))))
reconstructed.claim(
    "28",
    Eq(joint, rank(D_i) + rank(D_j) - common),
    uses=["27", use("lemma4", {x: rank(A_ij), y: rank(B_ij)})],
)
paper.cited(
    "lemma3.generic",
    "Almost every matrix has full rank",
    note="A nonzero polynomial vanishes only on a null set. We read the hypotheses on ranks below "
    "as 'almost every' for that reason.",
)
paper.claim("lemma3.full_rank", And(Eq(rank(D_i), N), Eq(rank(D_j), N)), given=full_rank)
reconstructed.claim(
    "29", Eq(joint, 2 * N - common), given=full_rank, uses=["28", "lemma3.full_rank"]
)
reconstructed.claim(
    "lemma3.factors",
    And(Eq(rank(A_ij), positive_part(2 * n1 - m1)), Eq(rank(B_ij), positive_part(2 * n2 - m2))),
    given=general_position,
    uses=["lemma3.generic"],
)

# The conditions of the three cases are printed; what is concluded in each is lost.
A_overlaps, B_overlaps = And(n1 < m1, m1 < 2 * n1), And(n2 < m2, m2 < 2 * n2)
cases = [And(B_overlaps, n1 <= m1 / 2), And(n2 <= m2 / 2, A_overlaps), And(B_overlaps, A_overlaps)]
values = [2 * N, 2 * N, 2 * N - (2 * n1 - m1) * (2 * n2 - m2)]
for number, (case, value) in enumerate(zip(cases, values, strict=True), start=1):
    reconstructed.claim(
        f"lemma3.case{number}",
        Eq(joint, value),
        given=[case, *general_position],
        uses=["29", "lemma3.factors"],
    )

missed = Or(And(2 * n1 <= m1, 2 * n2 <= m2), Eq(m1, n1), Eq(m2, n2))
ours.claim("lemma3.disjoint", Not(Or(*(And(*two) for two in combinations(cases, 2)))))
paper.erratum(
    paper.claim("lemma3.exhaustive", Or(*cases), given=[n1 < m1, n2 < m2]),
    "The three cases leave out the easy one, n₁ ≤ m₁/2 and n₂ ≤ m₂/2. The formula holds there "
    "too, and also for square factors, which the paper does not consider.",
    witness=shape_of(2, 2, 1, 1),
    at_scale=EEG,
    repair=Or(*cases, missed),
    given=tall,
)
ours.claim(
    "lemma3.missed",
    Not(And(missed, Or(*cases))),
    note="So the shapes that the repair adds are exactly those that the cases miss.",
)

PARTS = ("case1", "case2", "case3", "exhaustive")
reconstructed.claim(
    "lemma3",
    Eq(joint, formulas.lemma3.expression),
    given=[*formulas.lemma3.given, *general_position],
    uses=["29", "lemma3.factors", *(use(f"lemma3.{part}", logical=False) for part in PARTS)],
    headline="Lemma 3",
    note="The display (26) is lost, but the proof of Theorem 3 quotes its right side.",
)
