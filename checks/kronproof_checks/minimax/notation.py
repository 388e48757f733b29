"""Section I: notation, and the facts about Kronecker products and tensors, (1) to (11).

The language has no tensors, so (7) and (9) to (11) are tested, in `crosschecks.tensors`.
"""

from kronproof_checks.minimax.setting import each_mode, paper

SHAPES = {"a b c d e f": "integer", "A": "matrix(d, c)"}
SHAPES |= {"X1": "matrix(a, b)", "Y1": "matrix(b, c)", "X2": "matrix(d, e)", "Y2": "matrix(e, f)"}

paper.definition("1", "Dictionary learning minimises ‖Y − DX‖_F over s-sparse columns of X.")
paper.claim(
    "footnote2",
    "rows >= P",
    given=[each_mode("p[k] <= m[k]")],
    note="If no factor is overcomplete, nor is their product.",
)
paper.definition("2", "The projection on the unit ball is u/max(1, ‖u‖).")
paper.definition("3", "X ⊗ Y is the block matrix [x_ij Y].")
paper.claim("3.norm", "norm(kron(X1, X2)) == norm(X1)*norm(X2)", vars=SHAPES)
paper.claim("4", "kron(X1, X2)*kron(Y1, Y2) == kron(X1*Y1, X2*Y2)", vars=SHAPES)
paper.definition("5", "X ∗ Y is the Kronecker product, column by column.")
paper.definition("6", "The mode-k product sums index k of a tensor against a matrix's columns.")
paper.cited("8", "The Tucker decomposition: Kolda and Bader, SIAM Review 51 (2009), Section 4")
paper.claim("11.matrix", "vec(X1*Y1*A.T) == kron(A, X1)*vec(Y1)", vars=SHAPES)
