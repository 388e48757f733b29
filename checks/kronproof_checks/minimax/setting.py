"""The paper, and the names that its proofs share.

The paper writes m and p both for the factors' sizes and for their products. Here m[k] and p[k] are
the factors', and `rows` and P the products. Where a step needs no factors, D is M × width.
"""

import re
from functools import partial
from typing import Any

from sympy import symbols

from kronproof import Paper, Use, use
from kronproof.formulas.minimax_symbols import m, p

paper = Paper(
    "minimax",
    title="Minimax Lower Bounds on Dictionary Learning for Tensor Data",
    source="Shakeri, Bajwa and Sarwate, IEEE Trans. Inf. Theory 64 (2018). We read the authors' "
    "accepted manuscript, and not the typeset article.",
    symbols=[
        *symbols("K N s m_k p_k M width p1 p2", integer=True, positive=True),
        # epsilon is ε′, the scale of the class, and target is ε, an error that is achieved.
        *symbols("r sigma sigma_a Sigma_x SNR t c1 epsilon target u", positive=True),
    ],
)
paper.declare(m, p, {"i j k l n n2 axes": "integer"})

ROWS, ATOMS = "Product(m[k], (k, 1, K))", "Product(p[k], (k, 1, K))"  # (14)
paper.let("P", ATOMS)
paper.let("rows", ROWS)
paper.let("freedom", "Sum((m[k] - 1)*p[k], (k, 1, K))")
paper.let("bits", "c1*freedom - K/2*log2(2*K)")  # the exponent of L in Lemma 2
paper.let("eta", "sqrt(1 - epsilon/r^2)")  # (89)
paper.let("nu", "sqrt(r^(2/K)*epsilon/r^2)")
paper.let("length2", "1/r^(2/K)")  # of a column of a generating matrix, by (71)

RANGE_30 = "epsilon < r^2*Min(1, r^2/(2*K*P))"
RATE_77 = ["t < 1", "c1 < t^2/(8*log(2))"]
TWO_ROWS = "All(m[k] >= 2, (k, 1, K))"  # unsaid in the paper, which divides by m_k − 1
ours = paper.section(provenance="ours")

# A result's setting is among its hypotheses. `told` chooses the side information T(X).
paper.declare(told="integer", gaussian="integer", delta="real")
TOLD_X, TOLD_SUPPORT = "told == 1", "told == 2"
SPARSE_GAUSSIAN = "gaussian == 1"  # the coefficients follow (38), on the supports of (23) or (24)
RIP = "delta <= 1/2"  # δ is the RIP constant of the reference's factors

EACH_MODE = ("k", 1, "K")
UNRELATED = [*"ijkln", "n2", "told"]  # to the dictionaries, the data and the risk
INDEPENDENT_VARIABLES = (
    "There are independent random variables with any given laws: Durrett, Probability: Theory and "
    "Examples, Section 2.1"
)


def each_mode(condition: str) -> str:
    return f"All({condition}, (k, 1, K))"


def renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(r"(?<!\.)\b\w+", lambda word: names.get(word[0], word[0]), text)


def at(label: str, names: dict[str, str], **more: Any) -> Use:
    """A use of the step, with those of these names that it has variables for."""
    statement = paper[label].statement
    variables = statement.origins if statement else {}
    return use(label, {x: names[x] for x in names if x.partition("[")[0] in variables}, **more)


def beside(*labels: str) -> list[Use]:
    """Steps that the paper appeals to, and that our proof needs for no premise."""
    return [use(label, logical=False) for label in labels]


def quantity(symbol: Any, meaning: str, *free_of: str, **options: Any) -> Any:
    """An opaque quantity. None depends on an index, or on ε."""
    names = [*UNRELATED, "target", *free_of]
    return paper.opaque(symbol, meaning, free_of=names, **options)


# These choose a class, or stand for one in a general step. The model does not depend on them.
CLASS = ["t", "c1", "epsilon", "u", "D", "Dk", "count", "Ds", "Fs"]
CLASS += ["axes", "Q", "signs", "flip", "c", "wide2"]  # of the cube in `sharper`
quantity("risk", "the minimax risk ε*, (19)", *CLASS, nonnegative=True)
quantity("L", "the number of dictionaries in the class D_L", integer=True, positive=True)
quantity("radius2", "the largest ‖D_l − D₀‖², or r² if some D_l is not in 𝒟", nonnegative=True)
quantity("closest2", "the least ‖D_l − D_l′‖², or 4p if L is 1", nonnegative=True)
quantity("distance2", "the largest ‖D_l − D_l′‖², or 0 if L is 1", nonnegative=True)
of_the_side = partial(paper.opaque, free_of=[*"ijkln", "target"])
of_the_side("information", "I(Y; l | T(X)), in nats, which 20.drawn defines", nonnegative=True)
