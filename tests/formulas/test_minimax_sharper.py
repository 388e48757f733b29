"""The three versions of each lower bound, at numbers."""

from fractions import Fraction

import pytest
from sympy import E

from kronproof import formulas

VALUES = {
    "m": (8, 8),
    "p": (16, 16),
    "s": 4,
    "r": 10,
    "sigma": 1,
    "sigma_a": 1,
    "Sigma_x": 1,
    "t": Fraction(1, 4),
    "c1": Fraction(1, 10),
}


def value(key, **more):
    formula = formulas.find(f"minimax:{key}")
    return formula.at({name: x for name, x in (VALUES | more).items() if name in formula.symbols})


@pytest.mark.parametrize("name", ["theorem1", "corollary1", "theorem2", "theorem3"])
@pytest.mark.parametrize("samples", [1, 10**3, 10**9])
def test_sharpened_is_above_printed_which_is_above_repaired(name, samples):
    printed = value(name, N=samples)
    half_of_the_minimum = 2 * printed / VALUES["t"]
    sharpened = value(f"{name}.sharpened", N=samples, u=half_of_the_minimum)
    assert sharpened > printed >= value(f"{name}.repaired", N=samples) > 0


def test_theorem2_as_printed():
    # 224 degrees of freedom, p = 256, and ½ log₂ 2K = 1.
    third = Fraction(256, 36 * 3**8 * 1000 * 16) * (Fraction(224, 10) - 1 - 2)
    assert value("theorem2", N=1000).simplify() == third / 16


def test_the_sharper_bound_is_near_v_over_e():
    V = Fraction(224 * 256, 2 * 10**9 * 16)
    assert value("theorem2.sharpened", N=10**9, u=V) == V * (1 - V / 256) / E


def test_u_must_fit_in_the_neighbourhood():
    with pytest.raises(ValueError, match="needs"):
        value("theorem1.sharpened", N=1, u=100)
