import pytest
from sympy import Symbol, log, symbols

from kronproof import ClaimError, Paper, big_o, big_omega, big_theta, little_o, prove

n, K = symbols("n K", integer=True, positive=True)
c = Symbol("c", real=True)


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        (big_o(3 * n**2 + 10 * n, n**2, constant=4, beyond={n: 10}), "proved"),
        (big_o(3 * n**2 + 10 * n, n**2, constant=4, beyond={n: 9}), "refuted"),
        (big_o(-(n**2), n, constant=100, beyond={n: 1}), "refuted"),
        (big_o("log(x)", "x", constant=1, beyond={"x": 1}), "proved"),
        (big_o(K * n + 1, n, constant=K + 1, fixed=[K]), "proved"),
        (big_o(-n, -n, constant=-1), "refuted"),
        (big_omega(n - 5, n, constant="1/2", beyond={n: 10}), "proved"),
        (big_omega(log(n), n, constant="1/100", beyond={n: 10}), "refuted"),
        (big_omega(1, n, constant=0), "refuted"),
        (big_theta(n * (n + 1) / 2, n**2, lower="1/2", upper=1), "proved"),
        (big_theta(n * (n + 1) / 2, n**2, lower="0.6", upper=1), "refuted"),
        (big_theta(n * (n + 1) / 2, n**2, lower="1/2", upper="0.9"), "refuted"),
        (little_o(n, n**2, ratio=c, beyond={n: 2 / c}), "proved"),
        (little_o(n, 100 * n, ratio=c, beyond={n: 2 / c}), "refuted"),
    ],
)
def test_verdicts(statement, verdict):
    assert prove(statement).verdict == verdict


@pytest.mark.parametrize(
    "statement",
    [
        big_o(n**2, n, constant=n),
        big_o(n**2, n, constant=1, beyond={n: n + 1}),
        big_omega(1, K, constant=1 / K, beyond={n: 1}),
    ],
)
def test_a_constant_may_not_vary(statement):
    with pytest.raises(ClaimError, match="is not a constant"):
        prove(statement)


def test_a_let_cannot_hide_a_variable_in_the_constant():
    paper = Paper("test")
    hidden = paper.let("hidden", 2 * n)
    with pytest.raises(ClaimError, match="is not a constant"):
        paper.claim("order", big_o(n**2, n, constant=hidden))


def test_a_variable_cannot_be_fixed_and_grow():
    with pytest.raises(ClaimError, match="cannot be fixed and grow"):
        big_o(n**2, n, constant=n, beyond={n: 1}, fixed=[n])


def test_the_ratio_is_a_new_variable():
    with pytest.raises(ClaimError, match="occurs in f or g"):
        prove(little_o(c * n, 2 * n, ratio=c, beyond={n: 1}))
