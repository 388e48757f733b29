"""Corollary 1, (30): the diversity order of almost every problem."""

from sympy import Eq

from kronproof.constructions import gaussian_pair
from kronproof.formulas import classification_diversity as formulas
from kronproof.matrices import rank
from kronproof.numeric import measured_diversity
from kronproof_checks.classification.setting import general_position, paper, side_by_side
from kronproof_checks.classification.shapes import every_shape
from kronproof_checks.classification.theorem1_converse import has_diversity
from kronproof_checks.classification.theorem1_upper import r_star, small_noise

paper.claim(
    "corollary1",
    has_diversity(formulas.corollary1.expression),
    given=[
        *formulas.corollary1.given,
        *small_noise,
        *general_position,
        Eq(r_star, rank(side_by_side)),
    ],
    uses=["theorem1", "lemma3"],
    provenance="reconstructed",
    headline="Corollary 1",
    note="Classes i and j are a pair of least rank.",
)

# Up to 5 rows, each axis has m = n, n < m < 2n, m = 2n and m > 2n, and where both overlap, M is
# below, at and above 2N. The two axes play the same part, so one order of them is enough.
EVERY_REGION = [shape for shape in every_shape(5) if shape.sizes[0] <= shape.sizes[1]]


@paper.check("corollary1.slope", provenance="reconstructed", uses=["corollary1.repaired"])
def slope_in_every_region() -> int:
    """The slope of the exact error, in every region of the gap and on each boundary."""
    for seed, shape in enumerate(EVERY_REGION):
        slope = measured_diversity(*gaussian_pair(shape.sizes, shape.ranks, seed))
        assert abs(slope - formulas.corollary1.at(shape.values)) < 1e-4, f"at {shape.values}"
    return len(EVERY_REGION)
