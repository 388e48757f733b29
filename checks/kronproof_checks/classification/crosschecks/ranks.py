"""The ranks, the diversity orders and the gap, against exact ranks and the exact error's slope."""

from math import prod

from hypothesis import given
from hypothesis import strategies as st

from kronproof import constructions
from kronproof.constructions import dense_joint_rank, gaussian_pair, generic_pair, planted_pair
from kronproof.formulas import classification_diversity as formulas
from kronproof.numeric import measured_diversity
from kronproof_checks.classification.crosschecks.shapes import Shape, every_shape, seeds, shapes
from kronproof_checks.classification.setting import paper


@paper.property("lemma4.planted", cases=100, provenance="ours", uses=["lemma4"])
@given(shapes(8, planted=True), seeds)
def planted_intersections(shape: Shape, seed: int) -> None:
    """The exact rank of the dense matrix, for intersections of every size that a shape allows."""
    found = 2 * prod(shape.ranks) - dense_joint_rank(*planted_pair(*shape, seed))
    assert found == formulas.lemma4.at(x=shape.shared[0], y=shape.shared[1])


def assert_rank(shape: Shape, seed: int) -> None:
    pair = generic_pair(shape.sizes, shape.ranks, seed)
    expected = formulas.lemma3.at(shape.values)
    assert dense_joint_rank(*pair) == constructions.joint_rank(*pair) == expected, (
        f"at {shape.values}"
    )


@paper.check("lemma3.every_shape", provenance="ours", uses=["lemma3.repaired"], seconds=60)
def rank_of_every_small_shape() -> int:
    """The exact rank of the dense matrix, for every shape with m₁, m₂ ≤ 6."""
    small = list(every_shape(6))
    for seed, shape in enumerate(small):
        assert_rank(shape, seed)
    return len(small)


@paper.property("lemma3.larger", cases=12, provenance="ours", uses=["lemma3.repaired"])
@given(shapes(13, smallest=7), seeds)
def rank_of_larger_shapes(shape: Shape, seed: int) -> None:
    """The exact rank of the dense matrix, for random shapes with 7 ≤ m₁, m₂ ≤ 13."""
    assert_rank(shape, seed)


@paper.property("theorem1.slope", cases=30, provenance="ours", uses=["theorem1.repaired"])
@given(shapes(6, planted=True), seeds)
def slope_for_any_intersection(shape: Shape, seed: int) -> None:
    """The slope of the exact error is r* − N, for classes in any position."""
    pair = planted_pair(*shape, seed)
    n1, n2 = shape.ranks
    expected = formulas.theorem1.at(r_star=dense_joint_rank(*pair), n1=n1, n2=n2)
    assert abs(measured_diversity(*pair) - expected) < 1e-4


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


@paper.check("gap.dense", provenance="ours", uses=["gap.everywhere"])
def gap_between_exact_ranks() -> int:
    """The gap between the exact ranks of an unstructured and a Kronecker pair, in every region."""
    for seed, shape in enumerate(EVERY_REGION):
        rows, columns = prod(shape.sizes), prod(shape.ranks)
        standard = dense_joint_rank(*generic_pair([rows], [columns], seed))
        kronecker = dense_joint_rank(*generic_pair(shape.sizes, shape.ranks, seed))
        assert standard - columns == formulas.standard_diversity.at(shape.values)
        assert standard - kronecker == formulas.gap_everywhere.at(shape.values)
    return len(EVERY_REGION)


three_or_four = shapes(4, factors=3) | shapes(3, factors=4)


@paper.property("lemma3.sharpened.dense", cases=15, uses=["gap.sharpened"])
@given(three_or_four, seeds)
def three_and_four_factors(shape: Shape, seed: int) -> None:
    """For K = 3 and 4: the rank and the gap by exact dense ranks, and the exact error's slope."""
    values = {"m": shape.sizes, "n": shape.ranks}
    pair = generic_pair(shape.sizes, shape.ranks, seed)
    found = dense_joint_rank(*pair)
    unstructured = dense_joint_rank(*generic_pair([prod(shape.sizes)], [prod(shape.ranks)], seed))
    assert found == formulas.rank_of_k_factors.at(values)
    assert unstructured - found == formulas.gap_of_k_factors.at(values)
    assert abs(measured_diversity(*pair) - formulas.diversity_of_k_factors.at(values)) < 1e-4


@paper.property("lemma4.sharpened.planted", cases=40, uses=["lemma4.sharpened"])
@given(st.sampled_from([3, 4]).flatmap(lambda K: shapes(7 - K, factors=K, planted=True)), seeds)
def planted_in_three_and_four_factors(shape: Shape, seed: int) -> None:
    """For K = 3 and 4, the dimensions of planted intersections multiply."""
    found = dense_joint_rank(*planted_pair(*shape, seed))
    assert 2 * prod(shape.ranks) - found == prod(shape.shared)
