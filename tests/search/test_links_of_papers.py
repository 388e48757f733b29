"""Links of published proofs are proved, and the same methods do not prove a slip in them."""
# ruff: noqa: E501

import re

import pytest

from kronproof.kernel import Checker, replay
from kronproof.kernel.verdict import goals
from kronproof.search import decide
from kronproof.search.prover import Effort, Prover
from kronproof.syntax.claims import parse_claim
from kronproof.theories.probability.operators import body
from kronproof.theories.probability.trusted.knowledge import knowledge_of
from kronproof.theories.probability.trusted.moments import is_integrable

TYPES = {
    **dict.fromkeys("nmN", "integer"),
    **dict.fromkeys("xy", "vector(n)"),
    **dict.fromkeys("AB", "matrix(n, n)"),
    **dict.fromkeys("pu", "function(integer)"),
    **dict.fromkeys("gh", "function(integer, integer)"),
    **dict.fromkeys("UV", "function(integer, integer) -> vector(n)"),
    **dict.fromkeys("YZ", "random real"),
    "f": "function(real)",
    "F": "function(vector(n))",
    "G": "function(real) -> vector(n)",
    "q": "function(integer, real)",
    "z": "function(integer) -> vector(n)",
    "M": "random matrix(n, n)",
    "W": "random vector(n)",
    "X": "random real[1..N]",
}
ROWS, COLUMNS, LINE = "(i, 1, N)", "(j, 1, m)", "(t, 0, 1)"


def largest(term):
    return f"Max(Max({term}, {COLUMNS}), {ROWS})"


# Each has `[right|wrong]` in one place or more.
LINKS = {
    "an update of a determinant": "det(A) != 0; 1 + c*inner([x - y|x], A^(-1)*[(x - y)|x]) == det(A + [c*(x - y)*(x - y).T|2*c*x*x.T])/det(A)",
    "the spectral norm of a mean": "Y >= 0; spectral_norm(Mean(Y*Z*M)) <= Mean(Y*[Abs(Z)|Z]*spectral_norm(M))",
    "a norm of a mean among other terms": "c [>=|<=] 0; b + c*norm(Mean(Z*W), 1) <= b + c*Mean(Abs(Z)*norm(W, 1))",
    "the trace of a mean": "Mean(trace(W*W.T)) == trace([Mean(W*W.T)|Mean(W)*Mean(W).T])",
    "a mean square as a form": "Mean(inner(W, x)^2) == trace(x.T*Mean(W*W.T)*[x|y])",
    "a double maximum": f"N >= 1; m >= 1; {largest('g(i, j) [+|-] h(i, j)')} <= {largest('g(i, j)')} + {largest('h(i, j)')}",
    "a double maximum of norms": f"N >= 1; m >= 1; {largest('norm(U(i, j) + V(i, j))')} [<=|>=] {largest('norm(U(i, j))')} + {largest('norm(V(i, j))')}",
    "a least integral": f"N >= 1; Min(Integral(q(i, t), {LINE}), {ROWS}) >= Integral([Min|Max](q(i, t), {ROWS}), {LINE})",
    "the root of a mean": f"N >= 1; Mean(Max(Abs(X[i]), {ROWS})) <= sqrt(Mean([Max|Min](X[i]^2, {ROWS})))",
    "a shifted recurrence": "N >= 1; c >= [1|1/2]; All(a - u(i + 1) <= (1 - 1/c)*(a - u(i)), (i, 0, N - 1)); a - u(N) <= (1 - 1/c)^N*(a - u(0))",
    "rising weights": f"convex(F); N >= 1; F(Sum([2|3]*i/(N*(N + 1))*z(i), {ROWS})) <= Sum([2|3]*i/(N*(N + 1))*F(z(i)), {ROWS})",
    "weights without the last": f"convex(f); N >= 2; All(p(i) >= 0, {ROWS}); p(N) < 1; Sum(p(i), {ROWS}) [==|<=] 1; f(Sum(p(i)/(1 - p(N))*u(i), (i, 1, N - 1))) <= Sum(p(i)/(1 - p(N))*f(u(i)), (i, 1, N - 1))",
    "a sum as a point": f"convex(f); 0 <= c <= [1|2]; c*f(a) + (1 - c)*f(Sum(u(i), {ROWS})) >= f(c*a + (1 - c)*Sum(u(i), {ROWS}))",
    "the size of an integral": f"b - Abs(Integral(trace(y.T*(G(t) - x)), {LINE})) >= b - Integral(norm(y)*norm(G(t) [-|+] x), {LINE})",
    "a sum of powers": f"norm(Sum(c*A^i*z(i), {ROWS})) <= Sum([Abs(c)|c]*spectral_norm(A)^i*norm(z(i)), {ROWS})",
    "a difference of products": "spectral_norm(A.T*A - B.T*B) <= (spectral_norm(A) [+|-] spectral_norm(B))*spectral_norm(A - B)",
    "the square of a random sum": f"Mean(Sum(X[i], {ROWS})^2) == Sum(Sum(Mean(X[i]*[1|2]*X[j]), (j, 1, N)), {ROWS})",
    "exponential weights": f"a > 0; All(p(i) > 0 and u(i) >= 0, {ROWS}); Sum(p(i), {ROWS}) == 1; log(Sum(p(i)*exp(-a*u(i)), {ROWS})) <= -a*Sum(p(i)*u(i), {ROWS}) + a^2/[2|3]*Sum(p(i)*u(i)^2, {ROWS})",
}


def claim(link, choice):
    *given, show = re.sub(r"\[([^][|]+)\|([^][|]+)\]", choice, link).split("; ")
    used = {"n", *re.findall(r"\w+", " ".join([*given, show]))}
    return parse_claim(
        show, given=given, vars={x: TYPES[x] for x in TYPES if x in used}, declare=True
    )


@pytest.mark.parametrize("link", LINKS.values(), ids=LINKS)
def test_it_is_proved(link):
    assert replay(decide(claim(link, r"\1"), seconds=60).to_json()).kind == "proved"


@pytest.mark.parametrize("link", LINKS.values(), ids=LINKS)
def test_a_slip_is_not_proved(link):
    with Checker():
        goal = goals(claim(link, r"\2"))[-1]
        assert Prover(lambda: None).attempt(goal, Effort(0, 0), 5) is None


@pytest.mark.parametrize(("given", "expected"), [("X[i]*X[j]", True), ("X[i]", False)])
def test_the_square_of_a_sum_has_a_mean_if_the_products_do(given, expected):
    means = f"Sum(Sum(Mean({given}), (j, 1, N)), {ROWS}) == 0"
    with Checker():
        known = knowledge_of(goals(claim(means, ""))[-1].given)
        square = body(*claim(f"Mean(Sum(X[i], {ROWS})^2) == 0", "").show.args[0].args)
        assert is_integrable(known, square) is expected
