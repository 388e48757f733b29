import subprocess
import sys

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

from kronproof.constructions import gaussian_pair, generic_pair, kron
from kronproof.numeric import classify, log_likelihood, sample


@pytest.mark.parametrize(
    ("sizes", "ranks"), [((5,), (2,)), ((3, 2), (3, 2)), ((3, 4, 2), (2, 3, 1))]
)
def test_likelihood_matches_scipy(sizes, ranks):
    factors, other = gaussian_pair(sizes, ranks, 0)
    signals, dense = sample(other, 0.3, 3000, 0), kron(factors)
    law = multivariate_normal(cov=dense @ dense.T + 0.3 * np.eye(len(dense)))
    assert_allclose(log_likelihood(signals, factors, 0.3), law.logpdf(signals.reshape(3000, -1)))
    assert log_likelihood(signals[0], factors, 0.3) == pytest.approx(law.logpdf(signals[0].ravel()))


def test_likelihood_keeps_its_digits_at_tiny_noise():
    factors = ([[1, 0], [1, 1], [0, 2], [1, 0]], [[2, 1], [0, 1], [1, 0]])
    (signal,) = sample(factors, 1e-12, 1, 0)
    with mpmath.workdps(50):
        dense, y = mpmath.matrix(kron(factors).tolist()), mpmath.matrix(signal.ravel().tolist())
        covariance = dense * dense.T + mpmath.eye(12) * 1e-12
        volume = mpmath.log(mpmath.det(covariance * 2 * mpmath.pi))
        exact = -((y.T * mpmath.lu_solve(covariance, y))[0] + volume) / 2
    assert log_likelihood(signal, factors, 1e-12) == pytest.approx(float(exact), abs=1e-8, rel=0)


def test_many_classes_are_told_apart():
    classes = [*generic_pair((5, 4), (2, 2), 0), *generic_pair((5, 4), (1, 3), 1)]
    signals = np.concatenate([sample(factors, 1, 5, 0) for factors in classes])
    for rule in ("ml", "mahalanobis"):
        assert (classify(signals, classes, 1, rule=rule) == np.arange(20) // 5).all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: log_likelihood(np.ones(3), [np.eye(2)], 1), r"shape \(2,\)"),
        (lambda: log_likelihood([np.nan, 0], [np.eye(2)], 1), "NaN"),
        (lambda: log_likelihood(np.ones(2), [np.ones((2, 2))], 1), "rank-deficient"),
        (lambda: log_likelihood(np.ones(2), [np.eye(2)], 0), "sigma2 must be positive"),
        (lambda: classify(np.ones(2), [[np.eye(2)]], 1), "at least two classes"),
        (lambda: classify(np.ones(2), [[np.eye(2)]] * 2, 1, rule="map"), "rule must be"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_importing_loads_no_heavy_library():
    code = "import sys, kronproof.numeric, kronproof.experiments; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sklearn", "matplotlib", "scipy", "sympy"} & set(loaded)
