from fractions import Fraction

import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose

from kronproof.constructions import (
    apply_factors,
    khatri_rao,
    kron,
    mode_product,
    squared_distance,
    unfold,
    vec,
)


def draw(*shapes):
    rng = np.random.default_rng(0)
    return [rng.standard_normal(shape) for shape in shapes]


def test_factors_act_like_their_product_in_both_layouts():
    *factors, core = draw((4, 2), (3, 5), (2, 3), (2, 5, 3))
    signal = apply_factors(factors, core)
    assert_allclose(signal.ravel(), kron(factors) @ core.ravel())
    assert_allclose(vec(signal), kron(factors[::-1]) @ vec(core))
    a, b, c = factors
    assert_allclose(unfold(signal, 1), b @ unfold(core, 1) @ kron((c, a)).T)


def test_leading_axes_are_a_batch():
    a, b, cores = draw((4, 2), (3, 5), (6, 7, 2, 5))
    assert_allclose(apply_factors((a, b), cores), a @ cores @ b.T)


def test_khatri_rao_matches_scipy():
    a, b = draw((4, 3), (2, 3))
    assert_allclose(khatri_rao((a, b)), scipy.linalg.khatri_rao(a, b))


def test_integer_products_never_wrap_around():
    assert kron([[[10**7]]] * 3)[0, 0] == 10**21
    assert kron([np.array([[100]], np.int8)] * 2)[0, 0] == 10_000
    assert kron(([[2**63 + 1, -1]], [[1]]))[0, 0] == 2**63 + 1
    assert kron(([[Fraction(1, 3)]], [[2]]))[0, 0] == Fraction(2, 3)


def test_pixels_do_not_wrap_around_in_a_mode_product():
    pixels = np.full((2, 2), 200, np.uint8)
    assert (mode_product(pixels, pixels, 0) == 80_000).all()


def test_squared_distance_keeps_its_digits_when_tiny():
    a, b, c, d = draw((4, 2), (3, 5), (4, 2), (3, 5))
    assert squared_distance((a, b), (c, d)) == pytest.approx(
        ((kron((a, b)) - kron((c, d))) ** 2).sum()
    )
    near = a + 1e-12
    exact = ((near - a) ** 2).sum() * (b**2).sum()
    assert squared_distance((a, b), (near, b)) == pytest.approx(exact, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: kron(np.eye(2)), "tuple of matrices"),
        (lambda: kron(([[np.nan]],)), "NaN"),
        (lambda: kron(([[1j]],)), "real entries"),
        (lambda: khatri_rao((np.eye(2), np.eye(3))), "equally many columns"),
        (lambda: mode_product(np.eye(2), np.eye(3), 0), "cannot act on axis 0"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
