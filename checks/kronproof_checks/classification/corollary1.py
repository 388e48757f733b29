"""Corollary 1, (30): the diversity order of almost every problem."""

from kronproof import use
from kronproof.constructions import gaussian_pair
from kronproof.formulas import classification_diversity as formulas
from kronproof.formulas.classification_symbols import N
from kronproof.numeric import measured_diversity
from kronproof_checks.classification.setting import paper
from kronproof_checks.classification.shapes import every_shape
from kronproof_checks.classification.theorem1_limit import (
    ERROR,
    KRONECKER,
    LEAST_RANK,
    PROBLEM,
    claim,
    has_order,
)

GENERAL = ["rank(hstack(A[a], A[b])) == Min(m1, 2*n1)", "rank(hstack(B[a], B[b])) == Min(m2, 2*n2)"]
CLOSEST = {"A_i": "A[a]", "A_j": "A[b]", "B_i": "B[a]", "B_j": "B[b]"}
claim(
    "corollary1.rank",
    f"r_star == {formulas.corollary1.expression + N}",
    given=[*formulas.corollary1.given, *KRONECKER, *LEAST_RANK, *GENERAL],
    uses=[use("lemma3", CLOSEST)],
    provenance="reconstructed",
)
claim(
    "corollary1",
    has_order(ERROR, formulas.corollary1.expression),
    given=[*formulas.corollary1.given, *PROBLEM, *GENERAL],
    uses=["theorem1", "corollary1.rank"],
    provenance="reconstructed",
    headline="Corollary 1",
    note="Classes a and b are a pair of least rank, and almost every pair is in general position.",
)

# Up to 5 rows, each axis has m = n, n < m < 2n, m = 2n and m > 2n, and where both overlap, M is
# below, at and above 2N. The two axes play the same part, so one order of them is enough.
EVERY_REGION = [shape for shape in every_shape(5) if shape.sizes[0] <= shape.sizes[1]]


@paper.check("corollary1.slope", provenance="ours", uses=["corollary1.repaired"])
def slope_in_every_region() -> int:
    """The slope of the exact error, in every region of the gap and on each boundary."""
    for seed, shape in enumerate(EVERY_REGION):
        slope = measured_diversity(*gaussian_pair(shape.sizes, shape.ranks, seed))
        assert abs(slope - formulas.corollary1.at(shape.values)) < 1e-4, f"at {shape.values}"
    return len(EVERY_REGION)
