"""No claim keeps the search busy far past its limit. The clock here counts calls, not time."""

import sys
from contextlib import suppress

import pytest

from kronproof.kernel.arithmetic import Facts
from kronproof.logic import interruption
from kronproof.logic.interruption import OutOfTime, interrupted_when
from kronproof.runtime import limits
from kronproof.search import decide, suggestions
from kronproof.syntax.claims import parse_claim

CALLS_A_SECOND = 100_000


def _joined(pattern, count, joint=" + "):
    return joint.join(pattern.format(i=i, j=i + 1) for i in range(count))


def _nested(pattern, depth):
    return pattern.format(_nested(pattern, depth - 1)) if depth else "x0"


LARGE = {
    "congruences": (_joined("f(x0 + {i})^2", 200) + " >= f(x0)*f(x0 + 1)", []),
    "nested absolute values": (_nested("Abs({} - 1)", 30) + " <= Abs(x0) + 30", []),
    "nested sines": (_nested("sin({} + x0)", 40) + " <= 41*x0", ["x0 > 0"]),
    "fractions": (
        _joined("x{i}/(x{i} + x{j})", 150) + " >= 1",
        _joined("x{i} > 0", 151).split("+"),
    ),
    "hypotheses": ("x0 <= x600^2 + 1", _joined("x{i} <= x{j}", 600).split("+")),
    "a maximum": (f"300*Max({_joined('x{i}', 300, ', ')}) >= {_joined('x{i}', 300)}", []),
    "sums of squares": (
        _joined("x{i}^24", 6) + " >= x5^13*x0^11 + " + _joined("x{i}^13*x{j}^11", 5),
        _joined("x{i} > 0", 6).split("+"),
    ),
    "integrals": (_joined("Integral(cos({j}*t^{j}), (t, 0, x0))", 40) + " <= 40*x0", ["x0 > 0"]),
}


def _claim(show, given=()):
    types = {f"x{i}": "real" for i in range(601) if f"x{i}" in show + "".join(given)}
    functions = {"f": "function(real) -> real"} if "f(" in show else {}
    return parse_claim(show, given=given, vars=types | functions)


@pytest.mark.parametrize("name", LARGE)
def test_the_search_ends_soon_after_its_limit(name, monkeypatch):
    decide(_claim("exp(x0) > x0"), seconds=10)  # loads the theories
    claim, calls = _claim(*LARGE[name]), 0

    def count(*_):
        nonlocal calls
        calls += 1
        assert calls < 6 * CALLS_A_SECOND

    monkeypatch.setattr(limits, "_clock", lambda: calls / CALLS_A_SECOND)
    monkeypatch.setattr(interruption, "monotonic", lambda: calls / CALLS_A_SECOND)
    sys.setprofile(count)
    try:
        verdict = decide(claim, seconds=1)
    finally:
        sys.setprofile(None)
    assert verdict.kind == "proved" or verdict.out_of_time


@pytest.mark.parametrize("pattern", ["Abs({} - 1)", "({} + 1)^8", "If(x0 != {}, 1, x0)"])
def test_the_text_for_the_solver_does_not_grow_exponentially(pattern):
    condition = _claim(_nested(pattern, 20) + " >= x0").show
    assert len(Facts(()).problem_for(condition).script(integers=False)) < 200_000


def test_a_term_too_long_for_the_solver_may_have_any_value():
    for depth in range(5, 12):
        assert not Facts(()).holds(_claim(f"x1/({_nested('Abs({} - 1)', depth)}) >= 0").show)


def test_a_limit_ends_with_its_block():
    with suppress(OutOfTime), interrupted_when(lambda: True):
        _claim("x0 + 987654321 > x0")
        pytest.fail("it was not interrupted")
    assert decide(_claim("x0 + 987654321 > x0"), seconds=10).kind == "proved"


def test_a_question_to_sympy_is_interrupted_and_can_be_asked_again():
    body = _claim("x0^3*exp(7*x0) > 0").show.args[0]
    with pytest.raises(OutOfTime), interrupted_when(lambda: True):
        suggestions.antiderivative(body, *body.free)
    assert suggestions.antiderivative(body, *body.free) is not None
