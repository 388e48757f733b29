"""Section III-A and Appendix A: the gap to the diversity order of standard subspaces."""

from itertools import combinations

from sympy import And, Eq, Not, Or

from kronproof.formulas import classification_diversity as formulas
from kronproof.formulas.classification_diversity import both_overlap
from kronproof.formulas.classification_symbols import M, N, m1, m2, n1, n2, positive_part, tall
from kronproof_checks.classification.setting import ours, paper, reconstructed, shape_of

paper.cited(
    "gap.standard",
    "Almost every pair of N-dimensional subspaces of ℝ^M has the diversity order N − [2N − M]⁺: "
    "the paper's [32]",
)
d_standard = paper.let("d_STD", formulas.standard_diversity.expression)
d_kronecker = paper.let("d_KS", formulas.corollary1.expression)
gap = d_standard - d_kronecker
paper.definition(
    "gap.definition", "The gap γ is d_STD − d_K-S.", uses=["gap.standard", "corollary1.repaired"]
)
defined = ["gap.definition"]

paper.claim(
    "gap.never_greater",
    d_kronecker <= d_standard,
    given=tall,
    uses=defined,
    note="That n_i ≤ m_i is understood.",
)
for label, formula in (("room", formulas.gap_with_room), ("crowded", formulas.gap_when_crowded)):
    reconstructed.claim(
        f"gap.{label}", Eq(gap, formula.expression), given=formula.given, uses=defined
    )
    paper.claim(f"gap.{label}.strict", gap > 0, given=formula.given, uses=[f"gap.{label}"])

listed = Or(And(*formulas.gap_with_room.given), And(*formulas.gap_when_crowded.given))
paper.erratum(
    reconstructed.claim("gap.elsewhere", Eq(gap, 0), given=[*tall, Not(listed)], uses=defined),
    '"Any other region" is to be read as any but Region 4 of Appendix A. Between its two cases, '
    "at m₁m₂ = 2n₁n₂, there is a gap too, of (2n₁ − m₁)(2n₂ − m₂).",
    witness=shape_of(3, 4, 2, 3),
    at_scale=shape_of(32, 36, 24, 24),
    given=[*tall, Not(And(*both_overlap))],
)

# Appendix A.
regions = {
    "1": And(m1 > 2 * n1, m2 > 2 * n2),
    "2": And(n1 < m1, m1 < 2 * n1, m2 > 2 * n2),
    "3": And(n2 < m2, m2 < 2 * n2, m1 > 2 * n1),
    "4a": And(*formulas.gap_with_room.given),
    "4b": And(*formulas.gap_when_crowded.given),
}
x, y, excess = (positive_part(z) for z in (2 * n1 - m1, 2 * n2 - m2, 2 * N - M))
arguments = {
    "1": And(Eq(x, 0), Eq(y, 0), M > 4 * N),
    "2": And(Eq(y, 0), M > 2 * N),
    "3": And(Eq(x, 0), M > 2 * N),
}
for name, argument in arguments.items():
    paper.claim(
        f"appendixA.region{name}",
        And(argument, Eq(excess, 0), Eq(gap, 0)),
        given=[regions[name]],
        uses=defined,
    )
paper.claim("appendixA.region4", And(M > N, M < 4 * N), given=both_overlap)

boundary = Or(
    *(Eq(m, multiple * n) for m, n in ((m1, n1), (m2, n2)) for multiple in (1, 2)),
    And(*both_overlap, Eq(M, 2 * N)),
)
ours.claim("appendixA.disjoint", Not(Or(*(And(*two) for two in combinations(regions.values(), 2)))))
paper.erratum(
    reconstructed.claim("appendixA.exhaustive", Or(*regions.values()), given=[n1 < m1, n2 < m2]),
    "The inequalities of Appendix A are strict, so it does not treat the boundaries m_i = 2n_i "
    "and m₁m₂ = 2n₁n₂. Our repair adds these, and square factors.",
    witness=shape_of(2, 2, 1, 1),
    at_scale=shape_of(32, 32, 16, 17),
    repair=Or(*regions.values(), boundary),
    given=tall,
)
ours.claim(
    "appendixA.missed",
    Not(And(boundary, Or(*regions.values()))),
    note="So the shapes that the repair adds are exactly those that the regions miss.",
)

ours.claim(
    "gap.everywhere",
    Eq(gap, formulas.gap_everywhere.expression),
    given=formulas.gap_everywhere.given,
    uses=defined,
    note="One formula for all regions and their boundaries.",
)
