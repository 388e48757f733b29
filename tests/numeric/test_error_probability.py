import json
from math import exp, log
from pathlib import Path

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import binomtest, chi2

from kronproof.constructions import (
    dense_joint_rank,
    gaussian_pair,
    generic_pair,
    kron,
    pair_at_angles,
    planted_pair,
)
from kronproof.numeric import (
    log_bhattacharyya_bound,
    log_bhattacharyya_constant,
    log_error_probability,
    log_quadratic_form_cdf,
    measured_diversity,
    simulate_error,
)

KNOWN = json.loads(Path(__file__).with_name("error_probability.json").read_text())
RULES = ["ml", "mahalanobis"]
LINE, TILTED = ([[1], [0]],), ([[1], [1]],)


def uneven_pair(seed):
    """Small integer classes of any order, whose ranks may differ."""
    rng = np.random.default_rng(seed)
    sizes = [(6,), (4, 3), (2, 3, 2)][seed % 3]
    return [tuple(rng.integers(-99, 99, (m, rng.integers(1, m + 1))) for m in sizes) for _ in "ab"]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["name"])
def test_known_values_and_slopes(case, rule):
    pair = (case["A1"], case["B1"]), (case["A2"], case["B2"])
    ours = log_error_probability(*pair, float(case["sigma2"]), rule=rule)
    assert ours == pytest.approx(log(float(case[rule])), abs=1e-10, rel=0)
    assert measured_diversity(*pair, rule=rule) == pytest.approx(case["diversity"], abs=1e-6)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(6))
def test_simulation_agrees_when_ranks_differ(seed, rule):
    pair = [[factor / 60 for factor in side] for side in uneven_pair(seed)]
    errors = round(simulate_error(pair, 0.5, 20_000, seed, rule=rule) * 40_000)
    assert (
        binomtest(errors, 40_000, exp(log_error_probability(*pair, 0.5, rule=rule))).pvalue > 1e-4
    )


@pytest.mark.parametrize("sigma2", [1e8, 1, 1e-18, 1e-150])
@pytest.mark.parametrize("seed", range(9))
def test_the_bound_matches_dense_determinants(seed, sigma2):
    pair = uneven_pair(seed) if seed < 7 else planted_pair((4, 3), (2, 2), (1, seed - 6), seed)
    with mpmath.workdps(200):
        dense = [mpmath.matrix(kron(side).tolist()) for side in pair]
        a, b = (d * d.T + mpmath.eye(d.rows) * sigma2 for d in dense)
        ratio = mpmath.det((a + b) / 2) / mpmath.sqrt(mpmath.det(a) * mpmath.det(b))
        exact = float(mpmath.log(1 / mpmath.sqrt(ratio) / 2))
    assert log_bhattacharyya_bound(*pair, sigma2) == pytest.approx(exact, abs=1e-10, rel=0)
    assert log_error_probability(*pair, sigma2) <= exact + 1e-10


@pytest.mark.parametrize("seed", range(9))
def test_the_constant_is_the_limit_of_the_bound(seed):
    pair = uneven_pair(seed)
    order = dense_joint_rank(*pair) - sum(kron(side).shape[1] for side in pair) / 2
    limit = log_bhattacharyya_bound(*pair, 1e-20) - order * log(1e-10)
    assert log_bhattacharyya_constant(*pair) == pytest.approx(limit, abs=1e-9)


def test_the_slope_holds_at_the_papers_size():
    # A bidiagonal SVD after a pivoted QR gives 220.8 here.
    assert measured_diversity(*gaussian_pair((32, 32), (13, 17), 0)) == pytest.approx(221, abs=1e-6)


def test_an_intersection_is_found_in_floats_too():
    pair = planted_pair((6, 5), (3, 2), (2, 1), 0)
    rounded = [[factor / 7 for factor in side] for side in pair]
    exact = log_error_probability(*pair, 1e-40 * 7**4)
    assert log_error_probability(*rounded, 1e-40) == pytest.approx(exact, abs=1e-9, rel=0)


def test_orthonormal_factors_match_the_integral_over_angles():
    along = [1e-3, 0.4], [0, 1.1]
    g = (1 - np.outer(*np.cos(along)).ravel() ** 2) / (1e-4 * (1 + 1e-4))
    phi = (np.arange(4000) + 0.5) * np.pi / 8000
    exact = np.mean(np.prod(1 + np.outer(1 / (4 * np.cos(phi) ** 2), g), axis=1) ** -0.5) / 2
    ours = log_error_probability(*pair_at_angles((4, 3), along, 0), 1e-4)
    assert ours == pytest.approx(log(exact), abs=1e-6)


def test_orthonormal_factors_may_be_large():
    pair = [[np.linalg.qr(f).Q for f in side] for side in gaussian_pair((130, 130), (60, 60), 0)]
    assert measured_diversity(*pair) == pytest.approx(3600, abs=1e-4)


@pytest.mark.parametrize("rule", RULES)
def test_classes_that_cannot_be_told_apart(rule):
    first, _ = generic_pair((3, 3), (2, 2), 0)
    same = first[0][:, ::-1], -first[1]
    assert log_error_probability(first, same, 1e-9, rule=rule) == pytest.approx(-log(2))
    assert log_error_probability(LINE, TILTED, 1e30, rule=rule) == pytest.approx(-log(2))


def test_quadratic_forms_against_closed_forms():
    for count, limit in [(1, 1e-30), (1, 3), (2, 900), (7, 0.5), (500, 450)]:
        lower, upper = (log_quadratic_form_cdf([s] * count, s * limit) for s in (1, -1))
        assert_allclose(
            [lower, upper], [chi2.logcdf(limit, count), chi2.logsf(limit, count)], atol=1e-11
        )
    for ratio in (1e-150, 1e-9, 1, 1e9, 1e150):
        exact = log(2 / np.pi * np.arctan(ratio**-0.5))
        assert log_quadratic_form_cdf([ratio, -1]) == pytest.approx(exact, abs=1e-11)
    assert log_quadratic_form_cdf([-1, -1], -2e12) == pytest.approx(-1e12, rel=1e-14)


@pytest.mark.parametrize("seed", range(40))
def test_both_tails_of_a_wild_quadratic_form_sum_to_one(seed):
    rng = np.random.default_rng(seed)
    scales = rng.choice([-1, 1], 3) * 10 ** rng.normal(0, rng.choice([0.3, 3, 20]), 3)
    weights = np.repeat(scales, rng.choice([1, 2, 200], 3))
    limit = rng.choice([0, weights.sum(), 10 ** rng.normal(0, 5) * scales[0]])
    tails = [log_quadratic_form_cdf(s * weights, s * limit) for s in (1, -1)]
    assert np.logaddexp(*tails) == pytest.approx(0, abs=1e-10)


@pytest.mark.parametrize(
    ("pair", "sigma2", "cause"),
    [
        ((LINE, TILTED), -1, "sigma2 must be positive"),
        ((LINE, TILTED), 1e-250, "above 1e.200"),
        ((LINE, ([[1, 1], [1, 1]],)), 1, "rank-deficient"),
        ((LINE, ([[np.nan], [1]],)), 1, "factor 0 of the second class contains NaN"),
        ((([[10**20], [10**20 + 1]],), TILTED), 1e-30, "angle is below"),
        ((LINE, ([[1, 1e-20], [1, -1e-20]],)), 1e-60, "condition number"),
        (gaussian_pair((130, 130), (60, 60), 0), 1, "joint rank is 7200"),
    ],
)
def test_what_cannot_be_answered_is_refused(pair, sigma2, cause):
    with pytest.raises(ValueError, match=cause):
        log_error_probability(*pair, sigma2)
