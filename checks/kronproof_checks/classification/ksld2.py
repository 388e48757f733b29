"""Section V: K-SLD2's updates, its convergence, the coding of a test signal, and the cost."""

from collections.abc import Callable

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sympy import Abs, Eq, Expr, IndexedBase, Sum, Symbol, symbols

from kronproof import All, chain, use
from kronproof.constructions import gaussian_pair, kron
from kronproof.formulas.classification_symbols import M, N, k, m1, m2, n1, n2
from kronproof.matrices import matrix, norm
from kronproof.numeric import ksld2_steps
from kronproof_checks.classification.model import X
from kronproof_checks.classification.setting import (
    YALE,
    A_i,
    A_j,
    B_i,
    B_j,
    L,
    orthonormal_factors,
    paper,
    sizes,
)
from kronproof_checks.classification.shapes import Shape, seeds, shapes

paper.definition(
    "50",
    "With P_l = A_l X^l B_lᵀ, a signal Y of class i costs "
    "‖Y − Σ P_l‖² + ‖Y − P_i‖² + μ Σ_{l≠i} ‖P_l‖².",
    provenance="reconstructed",
)
paper.missing("51", "The printed closed forms of the updates, (51) to (54), are lost.")

# One class's part P of a signal Y, where the other classes leave R. It faces a least-squares fit.
Y, R, P, H = (matrix(name, m1, m2) for name in "YRPH")
mu = Symbol("mu", nonnegative=True)
paper.claim(
    "ksld2.own_signal",
    Eq(norm(R - P) ** 2 + norm(Y - P) ** 2, 2 * norm((R + Y) / 2 - P) ** 2 + norm(R - Y) ** 2 / 2),
    uses=["50"],
    provenance="reconstructed",
)
paper.claim(
    "ksld2.other_signal",
    Eq(
        norm(R - P) ** 2 + mu * norm(P) ** 2,
        (1 + mu) * norm(R / (1 + mu) - P) ** 2 + mu / (1 + mu) * norm(R) ** 2,
    ),
    uses=["50"],
    provenance="reconstructed",
)
least_squares = [use(f"ksld2.{whose}_signal", logical=False) for whose in ("own", "other")]

best_X = matrix("best_X", n1, n2)
best_fit = norm(H - A_i * best_X * B_i.T) ** 2
paper.claim(
    "ksld2.codes",
    chain(norm(H - A_i * X * B_i.T) ** 2)
    .eq(best_fit + norm(A_i * (X - best_X) * B_i.T) ** 2, "square")
    .ge(best_fit, "least"),
    given=[Eq(A_i.T * A_i * best_X * B_i.T * B_i, A_i.T * H * B_i)],
    uses=least_squares,
    provenance="reconstructed",
)

# For A, the signals' targets stand side by side in T, and their X Bᵀ in C, each scaled by the root
# of its weight. For B, the same holds of the transposes.
width = Symbol("width", integer=True, positive=True)
T, C, best_A = matrix("T", m1, width), matrix("C", n1, width), matrix("best_A", m1, n1)
normal_equations = [Eq(best_A * C * C.T, T * C.T)]


def misfit(A: Expr) -> Expr:
    return norm(T - A * C) ** 2


paper.claim(
    "ksld2.factor",
    chain(misfit(A_i))
    .eq(misfit(best_A) + norm((A_i - best_A) * C) ** 2, "square")
    .ge(misfit(best_A), "least"),
    given=normal_equations,
    uses=least_squares,
    provenance="reconstructed",
)
mean_misfit = (misfit(A_i) + misfit(A_j)) / 2
paper.claim(
    "ksld2.convex",
    chain(misfit((A_i + A_j) / 2))
    .eq(mean_misfit - norm((A_i - A_j) * C) ** 2 / 4, "square")
    .le(mean_misfit, "midpoint"),
    uses=least_squares,
    provenance="reconstructed",
)
paper.claim(
    "ksld2.not_convex",
    "(1 - (a + b)/2 * (1/a + 1/b)/2)**2 > 0",
    given=["0 < a < b"],
    vars={"a": "real", "b": "real"},
    provenance="reconstructed",
    note="For the signal 1, a factor a with the code 1/a fits exactly. The mean of two does not.",
)


def dense_minimum(residual: Callable[[np.ndarray], np.ndarray], start: np.ndarray) -> float:
    """The least squared norm of an affine function, by least squares on its dense matrix."""
    offset = residual(np.zeros_like(start))
    steps = np.eye(start.size).reshape(-1, *start.shape)
    slopes = np.column_stack([residual(step) - offset for step in steps])
    return float(np.sum((offset - slopes @ np.linalg.lstsq(slopes, offset)[0]) ** 2))


@paper.property(
    "ksld2.updates", cases=15, provenance="reconstructed", uses=["ksld2.codes", "ksld2.factor"]
)
@given(shapes(4), st.integers(2, 3), st.sampled_from([0.0, 0.9, 5.0]), seeds)
def each_update_is_the_minimiser(shape: Shape, classes: int, weight: float, seed: int) -> None:
    """Each update of A, B and the codes reaches the minimum that dense least squares finds."""
    rng = np.random.default_rng(seed)
    labels = np.repeat(np.arange(classes), 3)
    signals = rng.normal(size=(len(labels), *shape.sizes))
    dictionaries = [gaussian_pair(shape.sizes, shape.ranks, rng)[0] for _ in range(classes)]
    codes = [rng.normal(size=(len(labels), *shape.ranks)) for _ in range(classes)]

    def residual(A: np.ndarray, B: np.ndarray, cores: np.ndarray) -> np.ndarray:
        """The terms of (50), with these in place of the first class's."""
        blocks = zip([(A, B), *dictionaries[1:]], [cores, *codes[1:]], strict=True)
        parts = [left @ core @ right.T for (left, right), core in blocks]
        own = [(signals - part)[labels == label] for label, part in enumerate(parts)]
        others = [weight**0.5 * part[labels != label] for label, part in enumerate(parts)]
        return np.concatenate([signals - sum(parts), *own, *others], axis=None)

    (A, B), cores = dictionaries[0], codes[0]
    objective = ksld2_steps.objective(signals, labels, dictionaries, codes, weight)
    assert np.isclose(objective, np.sum(residual(A, B, cores) ** 2), rtol=1e-9)

    problem = ksld2_steps.block(signals, labels, dictionaries, codes, weight, 0)
    for function, update in (
        (lambda new: residual(new, B, cores), ksld2_steps.best_factor(problem, (A, B), cores, 0)),
        (lambda new: residual(A, new, cores), ksld2_steps.best_factor(problem, (A, B), cores, 1)),
        (lambda new: residual(A, B, new), ksld2_steps.best_codes(problem, (A, B))),
    ):
        assert np.isclose(np.sum(function(update) ** 2), dense_minimum(function, update), rtol=1e-8)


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


@paper.property("ksld2.descent", cases=15, provenance="reconstructed", uses=["ksld2.converges"])
@given(shapes(6), seeds)
def objective_never_rises(shape: Shape, seed: int) -> None:
    """The objective of the whole algorithm never rises."""
    labels = np.repeat(np.arange(3), 4)
    signals = np.random.default_rng(seed).normal(size=(len(labels), *shape.sizes))
    history = ksld2_steps.train(signals, labels, shape.ranks, mu=0.9, max_iter=10, tol=0).history
    assert np.diff(history).max() <= 1e-12 * np.sum(signals**2)


# The codes of a test signal are unique if moving them by X and W always changes the objective.
W, ridge = matrix("W", n1, n2), Symbol("ridge", positive=True)
curvature = norm(A_i * X * B_i.T + A_j * W * B_j.T) ** 2
_first, _second = [[1, 0], [0, 1], [0, 0]], [[1, 0], [0, 0], [0, 1]]
paper.erratum(
    paper.claim(
        "ksld2.unique",
        curvature > 0,
        given=[*orthonormal_factors, norm(X) > 0],
        provenance="reconstructed",
    ),
    "The display that codes a test signal is lost from our copy. If it is least squares over all "
    "classes at once, the codes are not unique when the subspaces overlap or have more dimensions "
    "in all than the signal. The predicted class can then depend on the choice, unless there is "
    "a ridge.",
    witness={m1: 3, m2: 3, n1: 2, n2: 2, A_i: _first, B_i: _first, A_j: _second, B_j: _second}
    | {X: [[1, 0], [0, 0]], W: [[-1, 0], [0, 0]]},
    repair=curvature + ridge * (norm(X) ** 2 + norm(W) ** 2) > 0,
)
paper.claim(
    "ksld2.overcomplete",
    L * N > M,
    given=[L >= 5, *sizes(YALE)],
    provenance="ours",
    note="On the faces, five classes already have more codes than a signal has entries.",
)


@paper.property("ksld2.ambiguous", cases=10, provenance="ours", uses=["ksld2.overcomplete"])
@given(seeds)
def equally_good_codes_disagree(seed: int) -> None:
    """With more codes than entries, each class is the prediction of some exact minimiser."""
    rng = np.random.default_rng(seed)
    bases = [kron(gaussian_pair((4, 4), (2, 3), rng)[0]) for _ in range(6)]
    signal = rng.normal(size=16)
    for wanted, basis in enumerate(bases):
        # This class takes its best fit. The others code the rest, with large codes that cancel.
        own = basis @ np.linalg.lstsq(basis, signal)[0]
        others = bases[:wanted] + bases[wanted + 1 :]
        joint, far = np.hstack(others), rng.normal(0, 1000, 30)
        codes = far + np.linalg.lstsq(joint, signal - own - joint @ far)[0]
        parts = [other @ code for other, code in zip(others, codes.reshape(5, 6), strict=True)]
        parts.insert(wanted, own)
        assert np.allclose(sum(parts), signal)
        assert np.argmin([np.linalg.norm(signal - part) for part in parts]) == wanted


paper.missing("ksld2.complexity", "Both printed orders of the cost are lost.")
m, n = symbols("m n", integer=True, positive=True)  # the paper's √m and √n
paper.claim(
    "ksld2.cheaper",
    m * n * n + m * n * m <= m**2 * n**2,
    given=[n >= 2, m >= n],
    provenance="reconstructed",
    note="Forming A X Bᵀ from square factors costs no more than a dense dictionary does.",
)
