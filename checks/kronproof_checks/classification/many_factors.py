"""Beyond the paper: the rank, the diversity order and the gap for any number K of factors."""

from math import prod

from hypothesis import given
from hypothesis import strategies as st
from sympy import Eq, Min, Product, Sum

from kronproof import All, use
from kronproof.constructions import dense_joint_rank, generic_pair, planted_pair
from kronproof.formulas import classification_diversity as formulas
from kronproof.formulas.classification_diversity import K, all_tall, columns, m, n, rows, shared
from kronproof.formulas.classification_symbols import k, positive_part
from kronproof.matrices import Kron, hstack, matrix, meet, rank
from kronproof.numeric import measured_diversity
from kronproof_checks.classification.setting import HEAVY, paper
from kronproof_checks.classification.shapes import Shape, seeds, shapes

each = (k, 1, K)
F, G = matrix("F", m[k], n[k], each), matrix("G", m[k], n[k], each)
first, second = Kron(F[k], each), Kron(G[k], each)
joint = rank(hstack(first, second))
general_position = [
    All(Eq(rank(F[k]), n[k]), each),
    All(Eq(rank(G[k]), n[k]), each),
    All(Eq(rank(hstack(F[k], G[k])), Min(m[k], 2 * n[k])), each),
]

common = Product(rank(meet(F[k], G[k])), each)
paper.claim("lemma4.sharpened", Eq(rank(meet(first, second)), common))
paper.claim(
    "lemma3.sharpened.factors",
    All(Eq(rank(meet(F[k], G[k])), positive_part(2 * n[k] - m[k])), each),
    given=general_position,
    uses=["lemma3.generic"],
)
paper.claim(
    "lemma3.sharpened",
    Eq(joint, formulas.rank_of_k_factors.expression),
    given=[*all_tall, *general_position],
    uses=["lemma4.sharpened", "lemma3.sharpened.factors"],
)
paper.claim(
    "corollary1.sharpened",
    Eq(joint - columns, formulas.diversity_of_k_factors.expression),
    given=[*all_tall, *general_position],
    uses=["lemma3.sharpened", use("theorem1", logical=False)],
    note="Theorem 1 holds for any subspaces of one dimension: take B = 1 and A for the product.",
)

standard = columns - positive_part(2 * columns - rows)
paper.claim(
    "gap.sharpened",
    Eq(standard - formulas.diversity_of_k_factors.expression, formulas.gap_of_k_factors.expression),
    given=all_tall,
    uses=["gap.standard", use("corollary1.sharpened", logical=False)],
)

# The gap is never negative, by Weierstrass's two product inequalities.
slack, ratio = Sum(m[k] / n[k] - 1, each), Product(m[k] / n[k], each)
paper.claim("gap.sharpened.ratio", ratio >= 1 + slack, given=all_tall)
paper.claim("gap.sharpened.shared", shared >= columns * (1 - slack), given=all_tall, seconds=HEAVY)
paper.claim(
    "gap.sharpened.sign",
    formulas.gap_of_k_factors.expression >= 0,
    given=all_tall,
    uses=["gap.sharpened.ratio", "gap.sharpened.shared"],
)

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
def planted_intersections(shape: Shape, seed: int) -> None:
    """For K = 3 and 4, the dimensions of planted intersections multiply."""
    found = dense_joint_rank(*planted_pair(*shape, seed))
    assert 2 * prod(shape.ranks) - found == prod(shape.shared)
