"""The upper and lower bounds against the measured error of real estimators."""

from math import inf
from typing import Any

import numpy as np

from kronproof import numeric, simulated
from kronproof.constructions import squared_distance
from kronproof.formulas import Formula, find
from kronproof.formulas.minimax_converse import theorem4, theorem4_repaired, theorem4_sharpened
from kronproof_checks.minimax.setting import paper

from . import fixed_radius
from .model import mean


def case(p1: int, p2: int, *, s: int, sigma: float, N: int, radius: float = 0) -> dict[str, Any]:
    """A setting of Theorem 4, with each ‖Δ_k‖_F at `radius`."""
    return {"p1": p1, "p2": p2, "s": s, "sigma": sigma, "N": N, "r1": radius, "r2": radius, "r": 1}


def lies_over(label: str, bound: Formula, *cases: dict[str, Any], values: Any = "signs") -> None:
    """Hold an upper bound against the estimator that it is about."""
    normalize = bound.quantity == fixed_radius.mse

    def section_v(rng: np.random.Generator, p1: int, p2: int, s: int, N: int, **at: float) -> float:
        """The bound against the measured error of the estimator of Section V-A."""
        identities = [np.eye(p1), np.eye(p2)]
        dictionary = numeric.perturbed_dictionary(identities, (at["r1"], at["r2"]), rng)
        x = numeric.sparse_coefficients(N, (p1, p2), s, rng, values=values)
        y = numeric.observe(dictionary, x, at["sigma"], rng)
        return squared_distance(numeric.kronecker_estimate(y, s, normalize=normalize), dictionary)

    simulated(
        paper,
        label,
        bound.statement,
        cases=cases,
        draws=14,
        within=(0, inf),
        given=bound.given,
        note="Every sign is +1." if values == "ones" else "The signs are symmetric.",
    )(section_v)


lies_over("52", theorem4, case(2, 2, s=4, sigma=0.4, N=200_000))
paper.erratum(
    "52",
    "At σ = 0.4 the threshold (53) misreads a fixed share of the coefficients, so the error of the "
    "estimator does not fall to 0 as N grows. The bound does, through (136).",
)
of_figure_1 = case(8, 16, s=5, sigma=0.05, N=1000, radius=0.02)
lies_over(
    "52.repaired", theorem4_repaired, of_figure_1, case(2, 2, s=1, sigma=0.05, N=2000, radius=0.01)
)

clean = case(2, 2, s=2, sigma=0.01, N=10_000)
lies_over("52.signs", theorem4, clean, values="ones")
paper.erratum(
    "52.signs", "With signs that are not symmetric, the estimator is biased, and (52) fails."
)
lies_over("52.signs.repaired", theorem4_repaired, clean)

lies_over(
    "theorem4.sharpened.measured",
    theorem4_sharpened,
    of_figure_1,
    case(2, 2, s=2, sigma=0.05, N=20_000, radius=0.034),  # six times the radius that (51) allows
    case(2, 3, s=6, sigma=0.06, N=500, radius=0.02),
)

risk = mean("least_squares_risk", "E‖D̂ − D‖_F² for least squares with X known, at a random D")
setting = {"K": 2, "m": (8, 8), "p": (16, 16), "N": 150, "s": 16, "sigma": 0.1, "r": 1}
setting |= {"sigma_a": 1, "Sigma_x": 1, "t": 0.25, "c1": 0.1}


def lies_under(bound: Formula, coefficients: Any, **more: Any) -> None:
    """Show that an estimator which is told X, and is near the best, still errs by the bound."""

    def least_squares(
        rng: np.random.Generator, m: Any, p: Any, N: int, s: int, sigma: float
    ) -> float:
        """The lower bound lies under the measured risk of least squares with X known."""
        dictionary, x = numeric.random_dictionary(m, p, rng), coefficients(N, p, s, rng)
        y = numeric.observe(dictionary, x, sigma, rng)
        return squared_distance(numeric.least_squares_estimate(y, x, start=dictionary), dictionary)

    simulated(
        paper,
        f"{bound.key.removeprefix('minimax:')}.measured",
        risk >= bound.expression,
        cases=[setting | more],
        draws=30 if more else 6,
        within=(0, inf),
        given=bound.given,
        provenance="ours",
    )(least_squares)


def dense(N: int, shape: Any, s: int, rng: np.random.Generator) -> np.ndarray:
    return numeric.general_coefficients(N, shape, rng)


# For many samples the sharpened bounds are best near u = V.
lies_under(find("minimax:theorem1"), dense)
lies_under(find("minimax:theorem1.sharpened"), dense, u=0.015)
lies_under(find("minimax:corollary1"), numeric.sparse_coefficients)
lies_under(find("minimax:corollary1.sharpened"), numeric.sparse_coefficients, u=0.24)
