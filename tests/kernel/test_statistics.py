from fractions import Fraction
from math import comb, inf, nan

import pytest
from flint import arb, fmpq

from kronproof.kernel.statistics import refutation


def coins(heads, size):
    return [1.0] * heads + [0.0] * (size - heads)


def exact(ball):
    value = ball.fmpq()
    return Fraction(int(value.p), int(value.q))


@pytest.mark.parametrize("chance", [Fraction(1, 2), Fraction(1, 100), Fraction(9, 10)])
def test_the_stated_error_is_at_least_the_exact_binomial_tail(chance):
    size, tail, refuted = 300, 0, 0
    mean = arb(fmpq(chance.numerator, chance.denominator))
    for heads in range(size, -1, -1):
        tail += comb(size, heads) * chance**heads * (1 - chance) ** (size - heads)
        stated = refutation(coins(heads, size), mean=mean, limit=0, above=True)
        if stated is not None:
            refuted += 1
            assert tail <= exact(stated) <= Fraction(1, 10**9)
    assert refuted


def test_it_needs_little_more_evidence_than_the_exact_test():
    # The exact binomial test at 1e-9 needs 596 heads of 1000.
    assert refutation(coins(612, 1000), mean=arb(0.5), limit=0, above=True) is not None
    assert refutation(coins(595, 1000), mean=arb(0.5), limit=0, above=True) is None


def test_the_two_sides_mirror_each_other():
    above = refutation(coins(90, 100), mean=arb(0.25), limit=0, above=True)
    below = refutation(coins(10, 100), mean=arb(0.75), limit=1, above=False)
    assert float(above) == pytest.approx(float(below))
    assert refutation(coins(90, 100), mean=arb(0.25), limit=1, above=False) is None


def test_a_heavy_tail_cannot_fool_it():
    # One draw in a million may be a million times the mean.
    assert refutation([1e6, 0, 0], mean=arb(1), limit=0, above=True) is None
    assert refutation([10.0] * 11, mean=arb(1), limit=0, above=True) is not None


def test_several_tests_share_the_level():
    one = refutation([10.0] * 11, mean=arb(1), limit=0, above=True)
    three = refutation([10.0] * 11, mean=arb(1), limit=0, above=True, tests=3)
    assert float(three) == pytest.approx(3 * float(one))
    assert refutation([10.0] * 11, mean=arb(1), limit=0, above=True, tests=1000) is None


def test_an_uncertain_mean_is_read_in_the_claims_favour():
    assert refutation([10.0] * 50, mean=arb(1, 9), limit=0, above=True) is None
    assert refutation([10.0] * 50, mean=arb("nan"), limit=0, above=True) is None


def test_a_mean_at_or_past_the_limit():
    assert refutation([0.0], mean=arb(0), limit=0, above=True) is None
    assert refutation([0.0, 1e-300], mean=arb(0), limit=0, above=True) == 0
    assert refutation([0.0], mean=arb(-1), limit=0, above=True) == 0


@pytest.mark.parametrize("draw", [-1e-300, inf, nan])
def test_a_draw_past_the_limit_is_refused(draw):
    with pytest.raises(ValueError, match="past the limit"):
        refutation([1.0, draw], mean=arb(1), limit=0, above=True)
