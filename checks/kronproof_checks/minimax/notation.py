"""Section I: notation, and the facts about Kronecker products and tensors, (1) to (11)."""

from functools import reduce

import numpy as np
from hypothesis import given
from sympy import Eq, symbols

from kronproof import All, constructions
from kronproof.constructions import apply_factors, unfold
from kronproof.formulas.minimax_symbols import K, k, m, p, rows
from kronproof.matrices import kron, matrix, norm, vec
from kronproof_checks.minimax.cases import Tucker, tucker_models
from kronproof_checks.minimax.setting import P, paper

a, b, c, d, e, f = symbols("a b c d e f", integer=True, positive=True)
X1, Y1 = matrix("X1", a, b), matrix("Y1", b, c)
X2, Y2 = matrix("X2", d, e), matrix("Y2", e, f)

paper.definition("1", "Dictionary learning minimises ‖Y − DX‖_F over s-sparse columns of X.")
paper.claim(
    "footnote2",
    rows >= P,
    given=[All(p[k] <= m[k], (k, 1, K))],
    note="If no factor is overcomplete, nor is their product.",
)
paper.definition("2", "The projection on the unit ball is u/max(1, ‖u‖).")
paper.definition("3", "X ⊗ Y is the block matrix [x_ij Y].")
paper.claim("3.norm", Eq(norm(kron(X1, X2)), norm(X1) * norm(X2)))
paper.claim("4", Eq(kron(X1, X2) * kron(Y1, Y2), kron(X1 * Y1, X2 * Y2)))
paper.definition("5", "X ∗ Y is the Kronecker product, column by column.")
paper.definition("6", "The mode-k product sums index k of a tensor against a matrix's columns.")


@paper.property("7", "The mode-k product multiplies the mode-k unfolding.", cases=25)
@given(tucker_models())
def mode_product_unfolds(model: Tucker) -> None:
    core, factors = model
    for axis, factor in enumerate(factors):
        product = constructions.mode_product(core, factor, axis)
        assert np.array_equal(unfold(product, axis), factor @ unfold(core, axis))


paper.cited("8", "The Tucker decomposition: Kolda and Bader, SIAM Review 51 (2009), Section 4")


@paper.property(
    "9", "A Tucker tensor is a sum of outer products of the factors' columns.", cases=25
)
@given(tucker_models())
def sum_of_outer_products(model: Tucker) -> None:
    core, factors = model
    total = sum(
        entry * reduce(np.multiply.outer, [f[:, i] for f, i in zip(factors, index, strict=True)])
        for index, entry in np.ndenumerate(core)
    )
    assert np.array_equal(apply_factors(factors, core), total)


@paper.property("10", "Y_(k) = D_k X_(k) (D_K ⊗ … ⊗ D_1, without D_k)ᵀ.", cases=25)
@given(tucker_models())
def unfolding(model: Tucker) -> None:
    core, factors = model
    for axis, factor in enumerate(factors):
        others = constructions.kron([*factors[:axis], *factors[axis + 1 :]][::-1])
        expected = factor @ unfold(core, axis) @ others.T
        assert np.array_equal(unfold(apply_factors(factors, core), axis), expected)


A = matrix("A", d, c)
paper.claim("11.matrix", Eq(vec(X1 * Y1 * A.T), kron(A, X1) * vec(Y1)))


@paper.property("11", "vec Y = (D_K ⊗ … ⊗ D_1) vec X.", cases=25, uses=["10", "11.matrix"])
@given(tucker_models())
def vectorised(model: Tucker) -> None:
    core, factors = model
    expected = constructions.kron(factors[::-1]) @ constructions.vec(unfold(core, 0))
    assert np.array_equal(constructions.vec(unfold(apply_factors(factors, core), 0)), expected)
