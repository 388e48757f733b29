import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import chisquare

from kronproof.constructions import kron, squared_distance
from kronproof.numeric import (
    general_coefficients,
    kronecker_estimate,
    least_squares_estimate,
    observe,
    perturbed_dictionary,
    random_dictionary,
    sparse_coefficients,
    unstructured_estimate,
)


@pytest.mark.parametrize(("sparsity", "supports"), [(3, 84), ((2, 1), 9)])
def test_supports_are_uniform(sparsity, supports):
    cores = sparse_coefficients(9000, (3, 3), sparsity, 0)
    patterns, counts = np.unique(cores != 0, axis=0, return_counts=True)
    assert len(patterns) == supports
    assert (patterns.sum(axis=(1, 2)) == np.prod(sparsity)).all()
    assert chisquare(counts).pvalue > 1e-3


@pytest.mark.parametrize("values", ["gaussian", "signs"])
def test_sparse_covariance_is_26(values):
    rows = sparse_coefficients(40_000, (2, 3), 2, 0, values=values, sigma_a=3).reshape(-1, 6)
    assert_allclose(rows.T @ rows / len(rows), 2 / 6 * 9 * np.eye(6), atol=0.15)


def test_general_coefficients_have_their_covariance():
    rows = general_coefficients(40_000, (2,), 0, covariance=[[2, 1], [1, 1]])
    assert_allclose(np.cov(rows.T), [[2, 1], [1, 1]], atol=0.05)


def test_one_seed_gives_noise_independent_of_the_coefficients():
    cores = general_coefficients(10_000, (2,), 0)
    noise = observe([np.eye(2)], cores, 1, 0) - cores
    assert abs(np.mean(noise * cores)) < 0.05


def test_a_perturbed_dictionary_has_unit_columns_at_the_given_distance():
    reference = random_dictionary((3, 4), (5, 2), 0)
    for old, new, radius in zip(
        reference, perturbed_dictionary(reference, (0.1, 2), 0), (0.1, 2), strict=True
    ):
        assert_allclose(np.linalg.norm(new, axis=0), 1)
        assert np.linalg.norm(new - old) == pytest.approx(radius)


def test_the_estimator_is_57_61_and_62_term_by_term():
    rng, (p1, p2), s, count = np.random.default_rng(0), (2, 3), 2, 40
    dictionary = perturbed_dictionary((np.eye(p1), np.eye(p2)), (0.05, 0.05), rng)
    signals = observe(
        dictionary, sparse_coefficients(count, (p1, p2), s, rng, values="signs"), 0.3, rng
    )
    ys = signals.reshape(count, -1)
    xs = np.where(abs(ys) > 0.5, np.sign(ys), 0)
    a = sum(np.outer(y[j::p2], x[j::p2]) for y, x in zip(ys, xs, strict=True) for j in range(p2))
    b = sum(np.outer(y, x) for y, x in zip(ys.reshape(-1, p2), xs.reshape(-1, p2), strict=True))
    raw = [m * len(m) / (count * s) for m in (a, b, ys.T @ xs)]
    for normalize, floor in ((False, 1), (True, 0)):
        ours = [
            *kronecker_estimate(signals, s, normalize=normalize),
            *unstructured_estimate(signals, s, normalize=normalize),
        ]
        for estimate, tilde in zip(ours, raw, strict=True):
            assert_allclose(estimate, tilde / np.maximum(floor, np.linalg.norm(tilde, axis=0)))


@pytest.mark.parametrize(
    ("sizes", "atoms"), [((4,), (6,)), ((3, 4), (5, 6)), ((2, 3, 2), (3, 4, 3))]
)
def test_least_squares_recovers_a_noiseless_dictionary(sizes, atoms):
    dictionary, cores = random_dictionary(sizes, atoms, 0), sparse_coefficients(200, atoms, 3, 1)
    estimate = least_squares_estimate(observe(dictionary, cores, 0), cores)
    assert_allclose(kron(estimate), kron(dictionary), atol=1e-7)


def test_least_squares_has_risk_near_freedom_over_samples():
    rng, errors = np.random.default_rng(0), []
    for _ in range(20):
        dictionary, cores = (
            random_dictionary((4, 4), (6, 6), rng),
            general_coefficients(300, (6, 6), rng),
        )
        estimate = least_squares_estimate(observe(dictionary, cores, 1, rng), cores)
        errors.append(squared_distance(estimate, dictionary))
    assert np.mean(errors) == pytest.approx(36 / 300, rel=0.15)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sparse_coefficients(1, (2, 2), 5), "between 1 and 4"),
        (lambda: sparse_coefficients(1, (2, 2), (1,)), "each of 2 axes"),
        (lambda: kronecker_estimate(np.full((1, 2, 2), np.nan), 1), "NaN"),
        (lambda: least_squares_estimate(np.ones((3, 2)), np.ones((4, 2))), "do not match"),
        (lambda: perturbed_dictionary([2 * np.eye(2)], [0.1]), "unit norm"),
        (lambda: observe([np.eye(2)], np.ones((1, 2)), -1), "sigma"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
