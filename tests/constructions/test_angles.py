import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import subspace_angles

from kronproof.constructions import (
    factor_angles,
    kron,
    pair_at_angles,
    planted_pair,
    principal_angles,
    principal_vectors,
)

AWKWARD = [0, 1e-13, 1e-10, 2e-10, np.pi / 4, 1.2, np.pi / 2 - 1e-9, np.pi / 2]


@pytest.mark.parametrize("seed", range(20))
def test_angles_match_scipy_for_any_ranks(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(2, 6, rng.integers(1, 4))
    pair = [[rng.standard_normal((m, rng.integers(1, m + 1))) for m in sizes] for _ in range(2)]
    assert_allclose(principal_angles(*pair), np.sort(subspace_angles(*map(kron, pair))), atol=1e-7)


def test_tiny_and_nearly_right_angles_survive():
    pair = pair_at_angles((16, 3), (AWKWARD, [0]), 0)
    assert_allclose(principal_angles(*pair), AWKWARD, rtol=0, atol=1e-14)
    both = pair_at_angles((2, 2), ([3e-10], [4e-10]), 0)
    assert_allclose(principal_angles(*both), [5e-10], rtol=0, atol=1e-14)


def test_an_exact_intersection_gives_exact_zeros():
    angles = principal_angles(*planted_pair((8, 7), (3, 3), (2, 1), 0))
    assert np.count_nonzero(angles == 0) == 2


@pytest.mark.parametrize("columns", [8, 5])
@pytest.mark.parametrize("order", [1, -1])
def test_principal_vectors_diagonalise_the_overlap(columns, order):
    (a,), (b,) = pair_at_angles((16,), (AWKWARD,), 0)
    mixing = np.linalg.qr(np.random.default_rng(0).standard_normal((columns, columns))).Q
    a, b = (a, b[:, :columns] @ mixing)[::order]
    u, v, (sines, cosines) = principal_vectors(a, b)
    assert_allclose(
        u.T @ v, np.eye(u.shape[1], columns) * cosines @ np.eye(columns, v.shape[1]), atol=1e-14
    )
    assert_allclose(np.hstack([u @ u.T @ a, v @ v.T @ b]), np.hstack([a, b]), atol=1e-14)
    assert_allclose((sines, cosines), factor_angles(a, b), atol=1e-14)


@pytest.mark.parametrize(
    ("factor", "cause"),
    [
        ([[1, 2], [2, 4], [3, 6]], "rank-deficient: its rank is 1"),
        (np.ones((3, 4)), "rank-deficient"),
        (np.zeros((3, 1)), "its rank is 0"),
        ([[10**20, 10**20 + 1], [10**20, 10**20], [0, 0]], "too nearly rank-deficient"),
    ],
)
def test_dependent_columns_are_refused(factor, cause):
    with pytest.raises(ValueError, match=cause):
        principal_angles((factor,), (np.eye(3, 2),))
