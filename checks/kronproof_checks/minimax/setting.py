"""The paper, and the quantities that several of its proofs share."""

from typing import Any

from sympy import Min, Symbol, log, sqrt, symbols

from kronproof import Paper
from kronproof.formulas import minimax_symbols as shared
from kronproof.formulas.minimax_symbols import K, atoms, c1, eps, r, t

paper = Paper(
    "minimax",
    title="Minimax Lower Bounds on Dictionary Learning for Tensor Data",
    source="Shakeri, Bajwa and Sarwate, IEEE Trans. Inf. Theory 64 (2018)",
)

m_k, p_k = symbols("m_k p_k", integer=True, positive=True)  # the shape of one factor
target = Symbol("target", positive=True)  # ε, an error that some estimator achieves

P = paper.let("P", atoms)  # the paper's p, (14)
eta = paper.let("eta", sqrt(1 - eps / r**2))  # (89)
nu = paper.let("nu", sqrt(r ** (2 / K) * eps / r**2))

small_scale = eps < r**2 * Min(1, r**2 / (2 * K * P))  # (30)
small_rate = c1 < t**2 / (8 * log(2))  # (77)

risk = paper.opaque(shared.risk, "the minimax risk ε*", free_of=[t, c1, eps, target, "u"])


def of_the_class(symbol: Any, meaning: str, **assumptions: Any) -> Any:
    """A quantity of the class D_L, which is built from t, c₁ and ε′."""
    return paper.opaque(symbol, meaning, free_of=[target], **assumptions)


L = of_the_class(shared.L, "the number of dictionaries in the class")
radius2 = of_the_class(shared.radius2, "the largest ‖D_l − D₀‖² in the class")
closest2 = of_the_class("closest2", "the least ‖D_l − D_l′‖² in the class", nonnegative=True)
distance2 = of_the_class(shared.distance2, "the largest ‖D_l − D_l′‖² in the class")
information = of_the_class(shared.information, "I(Y; l | T(X)), in nats")
