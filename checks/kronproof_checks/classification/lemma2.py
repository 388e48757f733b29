"""Lemma 2, (12) and (13): the Bhattacharyya bound."""

from hypothesis import given
from hypothesis import strategies as st
from sympy import Ne, Rational, log

from kronproof import use
from kronproof.constructions import planted_pair
from kronproof.formulas import classification_error as formulas
from kronproof.formulas.classification_symbols import M
from kronproof.matrices import det, matrix, psd, trace, vector
from kronproof.numeric import log_bhattacharyya_bound, log_error_probability
from kronproof_checks.classification.dense import covariance_determinants
from kronproof_checks.classification.setting import paper
from kronproof_checks.classification.shapes import Shape, seeds, shapes

shift, average = vector("shift", M), matrix("average", M, M)  # μ₁ − μ₂ and (Σ₁ + Σ₂)/2
paper.erratum(
    paper.claim(
        "12",
        trace(shift * average.inv() * shift) >= 0,
        given=[psd(average), Ne(det(average), 0)],
        note="The term of the means. The paper's classes have mean zero, so nothing rests on it.",
    ),
    "The first factor μ₁ − μ₂ in (12) lacks its transpose.",
    kind="typo",
    repair=trace(shift.T * average.inv() * shift) >= 0,
)

paper.cited(
    "lemma2",
    "The Bhattacharyya bound for two Gaussians, the paper's [36]",
    states=formulas.lemma2.statement,
)


@paper.property("lemma2.dense", cases=20, provenance="ours", uses=[use("lemma2", logical=False)])
@given(shapes(4, planted=True), seeds, st.sampled_from([1, 10**3, 10**6]))
def bound_against_the_exact_error(shape: Shape, seed: int, noise: int) -> None:
    """The bound, from exact dense determinants, lies above the exact error."""
    pair = planted_pair(*shape, seed)
    determinants = covariance_determinants(*pair, Rational(noise))
    values = {name: value.evalf(30) for name, value in determinants.items()}
    bound = float(log(formulas.lemma2.at(values, separation=0)).evalf(30))
    assert abs(bound - log_bhattacharyya_bound(*pair, noise**2)) < 1e-8
    assert log_error_probability(*pair, noise**2) <= bound + 1e-8
