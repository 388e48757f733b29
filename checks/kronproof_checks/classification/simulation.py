"""Section VI-A: the simulation that is set beside the diversity order and the bound."""

from hypothesis import given
from sympy import Symbol, log, pi

from kronproof import use
from kronproof.constructions import gaussian_pair
from kronproof.formulas import classification_diversity as formulas
from kronproof.numeric import log_bhattacharyya_bound, log_error_probability, measured_diversity
from kronproof.numeric.gaussian import Rule
from kronproof_checks.classification.crosschecks.shapes import Shape, seeds, shapes
from kronproof_checks.classification.setting import ours, paper


@paper.property("simulation.slope", cases=20, provenance="ours", uses=["corollary1.repaired"])
@given(shapes(8), seeds)
def slope_of_the_simulated_rule(shape: Shape, seed: int) -> None:
    """The simulation classifies by Mahalanobis distance, which has the same slope."""
    slope = measured_diversity(*gaussian_pair(shape.sizes, shape.ranks, seed), rule="mahalanobis")
    assert abs(slope - formulas.corollary1.at(shape.values)) < 1e-4


def assert_bounded(rule: Rule, shape: Shape, seed: int) -> None:
    pair, sigma2 = gaussian_pair(shape.sizes, shape.ranks, seed), 1e-4
    error = log_error_probability(*pair, sigma2, rule=rule)
    bound = log_bhattacharyya_bound(*pair, sigma2)
    assert error <= bound + 1e-9, f"the logarithms of error and bound are {error:.3f}, {bound:.3f}"


@paper.property("simulation.bound", uses=[use("lemma2", logical=False)], provenance="reconstructed")
@given(shapes(6), seeds)
def bound_on_the_simulated_rule(shape: Shape, seed: int) -> None:
    """The bound that is plotted, taken to be Bhattacharyya's, lies above the simulated error."""
    assert_bounded("mahalanobis", shape, seed)


paper.erratum(
    "simulation.bound",
    "The simulation classifies by Mahalanobis distance, and the bound is for maximum likelihood. "
    "The slopes agree. If the plotted bound is Bhattacharyya's, that rule's error can exceed it.",
    witness={"shape": Shape(sizes=(6, 6), ranks=(2, 2), shared=(0, 0)), "seed": 0},
)


@paper.property("simulation.bound.repaired", cases=20, uses=["lemma2"])
@given(shapes(6), seeds)
def bound_on_the_likelihood_rule(shape: Shape, seed: int) -> None:
    """The Bhattacharyya bound lies above the error of the maximum-likelihood rule."""
    assert_bounded("ml", shape, seed)


d, tolerance = Symbol("d", integer=True, positive=True), Symbol("tolerance", positive=True)
ours.claim(
    "simulation.offset",
    log(pi * d / 2) / (2 * d) <= tolerance,
    given=[d * tolerance**2 >= 1],
    uses=["theorem2.sharpened"],
    note="The offset between bound and error vanishes with size if it is read along the axis of "
    "SNR, for orthonormal factors: a ratio of about √(πd/2), over a slope of d. The ratio "
    "itself grows with d.",
)
