"""Beyond the paper: the rank, the diversity order and the gap for any number K of factors."""

from sympy import Eq, Min, Product, Sum

from kronproof import All, use
from kronproof.formulas import classification_diversity as formulas
from kronproof.formulas.classification_diversity import K, all_tall, columns, m, n, rows, shared
from kronproof.formulas.classification_symbols import k, positive_part
from kronproof.matrices import Kron, hstack, matrix, meet, rank
from kronproof_checks.classification.setting import HEAVY, paper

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
