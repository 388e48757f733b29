from fractions import Fraction

import numpy as np
import pytest
import sympy

from kronproof.constructions import dense_joint_rank, gaussian_pair, joint_rank, planted_pair, rank


@pytest.mark.parametrize("seed", range(60))
def test_joint_rank_matches_elimination_on_degenerate_factors(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, 5, rng.integers(1, 4))
    pair = [[rng.integers(-1, 2, (m, rng.integers(1, 5))) for m in sizes] for _ in range(2)]
    assert joint_rank(*pair) == dense_joint_rank(*pair)


def test_exact_entries_are_never_rounded():
    hilbert = [[Fraction(1, i + j + 1) for j in range(20)] for i in range(20)]
    assert rank(hilbert) == rank(sympy.Matrix(hilbert)) == 20
    assert rank([[10**30, 10**30 + 1], [1, 1]]) == 2
    assert rank(np.array([[2.0**52, 2.0**52 + 1], [1, 1]])) == 2
    assert joint_rank(([[10**20], [1]], [[1]]), ([[10**20 + 1], [1]], [[1]])) == 2


def test_floats_are_ranked_to_rounding_error_whatever_their_scale():
    first, second = planted_pair((6, 5), (3, 2), (2, 1), 0)
    assert joint_rank([f / 7e30 for f in first], [f / 3e-30 for f in second]) == 10
    assert joint_rank(*gaussian_pair((3, 4), (2, 3), 0)) == 10


def test_classes_of_different_shapes_are_refused():
    with pytest.raises(ValueError, match=r"differ in shape: \(2,\) and \(3,\)"):
        joint_rank((np.eye(2),), (np.eye(3),))
