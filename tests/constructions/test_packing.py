import mpmath
import numpy as np
import pytest

from kronproof.constructions.packing import (
    Mode,
    PackingClass,
    dense_product,
    inner,
    mode_size,
    precise,
    separated_signs,
    unit_columns,
    unitary_onto,
)

TINY = 1e-45


@pytest.mark.parametrize("column", [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [1, 1e-30, 0], [-2, 3, 6]])
def test_the_unitary_is_orthogonal_and_starts_with_the_column(column):
    unit = unit_columns(np.array([column]).T)[:, 0]
    unitary = unitary_onto(unit)
    assert abs(unitary[:, 0] - unit).max() < TINY
    assert abs(unitary.T @ unitary - np.eye(3)).max() < TINY


def test_mode_sizes_are_exact_at_a_whole_exponent():
    assert mode_size(11, 3, order=2, c1="0.1") == 4
    assert mode_size(11, 3, order=2, c1="0.1", round_up=True) == 4
    assert mode_size(9, 9, order=2, c1="0.04") == 2
    assert mode_size(9, 9, order=2, c1="0.04", round_up=True) == 4
    assert mode_size(2, 2, order=2, c1="0.04") == 0.5


def test_signs_are_separated():
    signs = np.array([s.ravel() for s in separated_signs(12, (5, 8), t="0.3", seed=0)])
    assert abs(signs @ signs.T - 40 * np.eye(12)).max() <= 12


def test_the_tables_agree_with_the_dense_matrices():
    packing = PackingClass.build([(3, 8), (4, 7)], r=2, eps="0.05", t="0.9", c1="0.145", seed=1)
    roots = [np.triu(np.ones((8, 2), int)), np.arange(7).reshape(7, 1)]
    root = dense_product([precise(r) for r in roots])
    dense = [packing.dense(member) for member in packing.members]
    radii, distances = packing.squared_radii(), packing.squared_distances()
    divergences = packing.divergences(roots, samples=6, sigma=3)
    assert len(dense) == packing.size == 8
    for i, member in enumerate(dense):
        away, apart = member - packing.dense(), member - dense[2]
        assert abs(radii[i] - inner(away, away)) < TINY
        assert abs(distances[i, 2] - inner(apart, apart)) < TINY
        assert abs(divergences[i, 2] - inner(apart @ root, apart @ root) / 3) < 1e-43


def test_the_callers_precision_is_left_alone():
    assert mpmath.mp.dps == 15


def test_impossible_classes_are_refused():
    with pytest.raises(ValueError, match=r"\(70\) gives 0.5 factors"):
        PackingClass.build([(2, 2), (2, 2)], r=1, eps="0.01", t="0.5", c1="0.04")
    with pytest.raises(ValueError, match="two rows"):
        Mode.build([[1]], [], amplitude="0.1")
    with pytest.raises(ValueError, match="amplitude"):
        Mode.build(np.eye(2), [[[1, 1]]], amplitude=2)
    with pytest.raises(ValueError, match="only 2 of 3"):
        separated_signs(3, (1, 2), t="0.1", seed=0)
