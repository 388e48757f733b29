from fractions import Fraction
from itertools import count

import numpy as np
import pytest

from kronproof import Law

die = Law.uniform(range(1, 7))


def test_means_and_probabilities_are_exact():
    assert die.mean() == Fraction(7, 2)
    assert die.repeat(2).mean(max) == Fraction(161, 36)
    assert die.repeat(3).map(sum).probability(lambda total: total == 10) == Fraction(27, 216)
    assert die.repeat(0).mean(len) == 0


def test_weights_are_in_proportion():
    coin = Law({1: Fraction(1, 3), 0: 1, 7: 0})
    assert (len(coin), coin.mean()) == (2, Fraction(1, 4))
    assert Law.uniform([0, 0, 3]).mean() == 1
    assert Law.independent(coin, die).mean(lambda x: x[0] * x[1]) == Fraction(7, 8)


def test_conditioning():
    assert die.given(lambda face: face % 2).mean() == 3
    with pytest.raises(ValueError, match="probability 0"):
        die.given(lambda face: face > 6)


def test_numpy_integers_do_not_overflow():
    assert die.mean(lambda _: np.int64(2**62)) == 2**62


def test_floats_are_refused():
    with pytest.raises(TypeError, match="to stay exact"):
        die.mean(lambda face: face / 2)
    with pytest.raises(TypeError, match="to stay exact"):
        Law({0: 0.1, 1: 0.9})


@pytest.mark.parametrize("weights", [{}, {0: 0}, {0: -1, 1: 2}])
def test_weights_that_make_no_law_are_refused(weights):
    with pytest.raises(ValueError, match="positive weight"):
        Law(weights)


@pytest.mark.parametrize("build", [lambda: die.repeat(10**12), lambda: Law.uniform(count())])
def test_too_many_outcomes_are_refused(build):
    with pytest.raises(ValueError, match="smaller sizes"):
        build()
