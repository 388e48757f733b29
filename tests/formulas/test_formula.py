import math
from fractions import Fraction

import numpy as np
import pytest
from sympy import Rational

from kronproof import formulas
from kronproof.formulas.minimax_general import theorem1
from kronproof.formulas.minimax_symbols import K, N, r

GENERAL = {"m": (40, 30), "p": (80, 60), "N": 10**4, "r": 1, "sigma": 2, "Sigma_x": 3}
GENERAL |= {"t": 0.5, "c1": 0.04}
THIRD_BRANCH = 4 / (4 * 10**4 * 2 * 3) * (0.04 * (39 * 80 + 29 * 60) - 2 - 2)


@pytest.mark.parametrize(("version", "unit"), [("", 1), (".repaired", math.log(2))])
def test_theorem1_has_the_value_worked_by_hand(version, unit):
    value = formulas.find(f"minimax:theorem1{version}").at(GENERAL)
    assert float(value) == pytest.approx(unit * THIRD_BRANCH / 8)


def test_a_formula_is_specialised_in_stages():
    two_factors = theorem1.specialise({K: 2})
    assert "K" not in two_factors.symbols
    assert two_factors.at(GENERAL) == theorem1.at(GENERAL)


def test_open_hypotheses_are_kept():
    assert len(theorem1.specialise(t=0.5).given) == 1


def test_a_value_may_be_an_expression():
    assert theorem1.at(N=r**2).has(r**-2)
    assert not theorem1.at(N=r**2).has(N)


@pytest.mark.parametrize("tenth", [0.1, np.float64(0.1), "0.1", "1/10", Fraction(1, 10)])
def test_decimals_are_exact(tenth):
    radius = formulas.find("minimax:lemma2.radius")
    assert radius.at(p=np.array([2, 3]), r=2, epsilon=tenth) == Rational(3, 5)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"c1": 0.09}, "needs c1 <"),
        ({"m": (1, 30)}, r"needs All\(m\[k\] >= 2"),
        ({"N": 2.5}, "N must be a positive integer"),
        ({"p": (0, 2)}, r"p\[1\] must be a positive integer"),
        ({"p": (2, 2, 2)}, "K cannot be both 2 and 3"),
        ({"m": 8}, "m is a family"),
        ({"n": 8}, "there is no n here"),
        ({"r": "big"}, "r must be a number"),
        ({"r": float("inf")}, "r must be a number"),
    ],
)
def test_bad_values_are_named(change, message):
    with pytest.raises(ValueError, match=message):
        formulas.find("minimax:theorem1.repaired").at(GENERAL | change)


def test_a_near_miss_gets_a_suggestion():
    with pytest.raises(LookupError, match="did you mean minimax:theorem1"):
        formulas.find("minmax:theorem1")


def test_every_formula_is_found_by_its_key():
    for key, formula in formulas.catalogue().items():
        assert formulas.find(key) is formula
