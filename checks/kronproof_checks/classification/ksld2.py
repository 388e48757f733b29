"""Section V: K-SLD2's updates, its convergence, the coding of a test signal, and the cost."""

from sympy import Abs, Eq, Expr, IndexedBase, Sum, Symbol, symbols

from kronproof import All, chain, use
from kronproof.formulas.classification_symbols import M, N, k, m1, m2, n1, n2
from kronproof.matrices import matrix, norm
from kronproof_checks.classification.model import A_i, A_j, B_i, B_j, X, orthonormal_factors
from kronproof_checks.classification.setting import YALE, L, ours, paper, reconstructed, sizes

reconstructed.definition(
    "50",
    "With P_l = A_l X^l B_lᵀ, a signal Y of class i costs "
    "‖Y − Σ P_l‖² + ‖Y − P_i‖² + μ Σ_{l≠i} ‖P_l‖².",
)
paper.missing("51", "The printed closed forms of the updates, (51) to (54), are lost.")

# One class's part P of a signal Y, where the other classes leave R. It faces a least-squares fit.
Y, R, P, H = (matrix(name, m1, m2) for name in "YRPH")
mu = Symbol("mu", nonnegative=True)
reconstructed.claim(
    "ksld2.own_signal",
    Eq(norm(R - P) ** 2 + norm(Y - P) ** 2, 2 * norm((R + Y) / 2 - P) ** 2 + norm(R - Y) ** 2 / 2),
    uses=["50"],
)
reconstructed.claim(
    "ksld2.other_signal",
    Eq(
        norm(R - P) ** 2 + mu * norm(P) ** 2,
        (1 + mu) * norm(R / (1 + mu) - P) ** 2 + mu / (1 + mu) * norm(R) ** 2,
    ),
    uses=["50"],
)
least_squares = [use(f"ksld2.{whose}_signal", logical=False) for whose in ("own", "other")]

best_X = matrix("best_X", n1, n2)
best_fit = norm(H - A_i * best_X * B_i.T) ** 2
reconstructed.claim(
    "ksld2.codes",
    chain(norm(H - A_i * X * B_i.T) ** 2)
    .eq(best_fit + norm(A_i * (X - best_X) * B_i.T) ** 2, "square")
    .ge(best_fit, "least"),
    given=[Eq(A_i.T * A_i * best_X * B_i.T * B_i, A_i.T * H * B_i)],
    uses=least_squares,
)

# For A, the signals' targets stand side by side in T, and their X Bᵀ in C, each scaled by the root
# of its weight. For B, the same holds of the transposes.
width = Symbol("width", integer=True, positive=True)
T, C, best_A = matrix("T", m1, width), matrix("C", n1, width), matrix("best_A", m1, n1)
normal_equations = [Eq(best_A * C * C.T, T * C.T)]


def misfit(A: Expr) -> Expr:
    return norm(T - A * C) ** 2


reconstructed.claim(
    "ksld2.factor",
    chain(misfit(A_i))
    .eq(misfit(best_A) + norm((A_i - best_A) * C) ** 2, "square")
    .ge(misfit(best_A), "least"),
    given=normal_equations,
    uses=least_squares,
)
mean_misfit = (misfit(A_i) + misfit(A_j)) / 2
reconstructed.claim(
    "ksld2.convex",
    chain(misfit((A_i + A_j) / 2))
    .eq(mean_misfit - norm((A_i - A_j) * C) ** 2 / 4, "square")
    .le(mean_misfit, "midpoint"),
    uses=least_squares,
)
reconstructed.claim(
    "ksld2.not_convex",
    "(1 - (a + b)/2 * (1/a + 1/b)/2)**2 > 0",
    given=["0 < a < b"],
    vars={"a": "real", "b": "real"},
    note="For the signal 1, a factor a with the code 1/a fits exactly. The mean of two does not.",
)

paper.erratum(
    paper.claim(
        "ksld2.monotone",
        misfit(best_A) >= misfit(A_i),
        given=normal_equations,
        note="The objective after one convex subproblem is solved, and before.",
    ),
    'The argument for convergence twice calls the objective "nondecreasing". It is nonincreasing.',
    kind="typo",
    witness={m1: 1, n1: 1, width: 1, T: [[1]], C: [[1]], best_A: [[1]], A_i: [[0]]},
    repair=misfit(best_A) <= misfit(A_i),
    uses=["ksld2.factor"],
)

steps = Symbol("steps", integer=True, positive=True)
value = IndexedBase("value", shape=(steps,), nonnegative=True)
paper.claim(
    "ksld2.converges",
    Sum(Abs(value[k + 1] - value[k]), (k, 1, steps - 1)) <= value[1],
    given=[All(value[k + 1] <= value[k], (k, 1, steps - 1))],
    uses=[use("ksld2.monotone.repaired", logical=False)],
    note="The changes of a nonincreasing objective that is bounded below by 0 have a finite sum.",
)

# The codes of a test signal are unique if moving them by X and W always changes the objective.
W, ridge = matrix("W", n1, n2), Symbol("ridge", positive=True)
curvature = norm(A_i * X * B_i.T + A_j * W * B_j.T) ** 2
_first, _second = [[1, 0], [0, 1], [0, 0]], [[1, 0], [0, 0], [0, 1]]
paper.erratum(
    reconstructed.claim("ksld2.unique", curvature > 0, given=[*orthonormal_factors, norm(X) > 0]),
    "The display that codes a test signal is lost from our copy. If it is least squares over all "
    "classes at once, the codes are not unique when the subspaces overlap or have more dimensions "
    "in all than the signal. The predicted class can then depend on the choice, unless there is "
    "a ridge.",
    witness={m1: 3, m2: 3, n1: 2, n2: 2, A_i: _first, B_i: _first, A_j: _second, B_j: _second}
    | {X: [[1, 0], [0, 0]], W: [[-1, 0], [0, 0]]},
    repair=curvature + ridge * (norm(X) ** 2 + norm(W) ** 2) > 0,
)
ours.claim(
    "ksld2.overcomplete",
    L * N > M,
    given=[L >= 5, *sizes(YALE)],
    note="On the faces, five classes already have more codes than a signal has entries.",
)

paper.missing("ksld2.complexity", "Both printed orders of the cost are lost.")
m, n = symbols("m n", integer=True, positive=True)  # the paper's √m and √n
reconstructed.claim(
    "ksld2.cheaper",
    m * n * n + m * n * m <= m**2 * n**2,
    given=[n >= 2, m >= n],
    note="Forming A X Bᵀ from square factors costs no more than a dense dictionary does.",
)
