"""The bounds on the error between two classes, against dense matrices and the exact error."""

from math import log, prod

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational

from kronproof import use
from kronproof.constructions import kron, planted_pair
from kronproof.formulas import classification_error as formulas
from kronproof.formulas.classification_error import det_i, det_j, det_mean
from kronproof.formulas.classification_symbols import sigma
from kronproof.numeric import log_bhattacharyya_bound, log_error_probability
from kronproof_checks.classification.crosschecks import dense
from kronproof_checks.classification.crosschecks.shapes import Shape, seeds, shapes
from kronproof_checks.classification.setting import paper
from kronproof_checks.classification.theorem1 import error_of_lines, lambda_i, lambda_ij, lambda_j
from kronproof_checks.classification.theorem1_converse import integral


@paper.property("lemma2.dense", cases=20, provenance="ours", uses=[use("lemma2", logical=False)])
@given(shapes(4, planted=True), seeds, st.sampled_from([1, 10**3, 10**6]))
def bound_against_the_exact_error(shape: Shape, seed: int, noise: int) -> None:
    """The bound, from exact dense determinants, lies above the exact error."""
    pair = planted_pair(*shape, seed)
    determinants = dense.covariance_determinants(*pair, Rational(noise))
    values = {name: value.evalf(30) for name, value in determinants.items()}
    bound = log(formulas.lemma2.at(values, separation=0).evalf(30))
    assert abs(bound - log_bhattacharyya_bound(*pair, noise**2)) < 1e-8
    assert log_error_probability(*pair, noise**2) <= bound + 1e-8


@paper.check("17.lines.error", provenance="ours")
def closed_form_for_orthogonal_lines() -> int:
    """Between two orthogonal lines, the error is (2/π) atan(σ/√(1 + σ²))."""
    lines, levels = (([[1], [0]],), ([[0], [1]],)), [10.0**-digits for digits in range(-1, 6)]
    for level in levels:
        closed = log(error_of_lines.subs(sigma, level))
        assert abs(log_error_probability(*lines, level**2) - closed) < 1e-9
    return len(levels)


@paper.property("17.dense", cases=20, provenance="ours", uses=["17.repaired"])
@given(shapes(4, planted=True), seeds)
def halved_eigenvalues_give_the_bound(shape: Shape, seed: int) -> None:
    """With the dense matrices' eigenvalues, the repaired (18) is the Bhattacharyya bound."""
    pair = planted_pair(*shape, seed)
    own, other = (kron(side).astype(float) for side in pair)
    joint = 2 * prod(shape.ranks) - prod(shape.shared)
    spectra = {
        lambda_i: np.linalg.svdvals(own) ** 2,
        lambda_j: np.linalg.svdvals(other) ** 2,
        lambda_ij: np.linalg.svdvals(np.hstack([own, other]))[:joint] ** 2,
    }
    bound = formulas.pairwise_repaired.at(spectra, n1=shape.ranks[0], n2=shape.ranks[1], sigma=1000)
    assert abs(log(bound) - log_bhattacharyya_bound(*pair, 1000**2)) < 1e-7


@paper.property("theorem1.integral.dense", cases=20, provenance="ours", uses=["theorem1.integral"])
@given(shapes(4, planted=True), seeds, st.sampled_from([1, 10**3, 10**9]))
def integral_lies_under_the_error(shape: Shape, seed: int, noise: int) -> None:
    """The lower bound, from exact dense determinants, lies under the exact error."""
    pair = planted_pair(*shape, seed)
    exact = dense.covariance_determinants(*pair, Rational(noise))
    values = {symbol: exact[symbol.name].evalf(30) for symbol in (det_i, det_j, det_mean)}
    bound = integral.xreplace(values | shape.values).evalf(30)
    assert bound <= log_error_probability(*pair, noise**2)
