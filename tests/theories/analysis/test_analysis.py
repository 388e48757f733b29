"""Claims on integrals, series, limits and derivatives, and attempts to misuse the rules."""

import pytest
import sympy

from kronproof.kernel import Goal, Rejected
from kronproof.kernel.evaluate import Evaluator, TooLarge
from kronproof.kernel.rules import subgoals
from kronproof.logic import FALSE, ONE, ZERO, ClaimError, apply
from kronproof.special import Phi
from kronproof.syntax.claims import parse_claim
from kronproof.syntax.latex import to_latex
from kronproof.syntax.parse import parse
from kronproof.syntax.scope import build_claim
from tests.search.claims import claim_of, verdict_of

VERDICTS = {
    "proved": [
        "Integral(t^n*exp(-t), (t, 0, oo)) == factorial(n); n >= 0",
        "Integral(Abs(t - x), (t, 0, 1)) >= 1/4",
        "Integral(sqrt(log(1/t)), (t, 0, 1)) == sqrt(pi)/2",
        "Integral(exp(sin(t)), (t, 0, x)) <= 3*x; x >= 0",
        "Integral(1/(1 + t + t^3), (t, 0, oo)) <= 1",
        "Integral(t^n/(1 + t), (t, 0, 1)) <= 1/(n + 1); n >= 0",
        "Sum(f(k), (k, 2, n + 1)) >= Integral(f(t), (t, 1, n + 1)); increasing(f); n >= 0",
        "Integral(f(t), (t, 0, 1))^2 <= Integral(f(t)^2, (t, 0, 1))",
        "Limit(Sum(k, (k, 1, n))/n^2, n, oo) == 1/2",
        "Sum(k*x^k, (k, 1, oo)) == x/(1 - x)^2; 0 < x < 1",
        "Sum(1/k^2, (k, n + 1, oo)) <= 1/n; n >= 1",
        "Product(1 - 1/k^2, (k, n, oo)) == 1 - 1/n; n >= 2",
        "Integral(1/((t^2 + x^2)*(t^2 + 1)), (t, 0, oo)) == pi/(2*x*(x + 1)); x > 0",
        "Limit((1 + x/n)^n, n, oo) == exp(x)",
        "Limit(x^(1/t), t, oo) == 1; x > 0",
        "Eventually(t <= 0 or f(t) > 0, t, 0); x > 0; ForAll(implies(0 < t < x, f(t) > t), t)",
        "Limit(t*acos(1 - 1/t)^2, t, oo) == 2",
        "Derivative(x*Abs(x), x) == 2*Abs(x)",
        "Derivative(Integral(exp(sin(t)), (t, 0, x)), x) == exp(sin(x))",
        "Derivative(Derivative(x^3, x), x) == 0; x == 0",
        "Integral(cos(m*t)*cos(n*t), (t, -pi, pi)) == 0; m > n >= 0",
        "Integral(1 - Phi(t), (t, 0, oo)) == 1/sqrt(2*pi)",
        "Integral(t^(x - 1)/(1 + t), (t, 0, oo)) == pi/sin(pi*x); 0 < x < 1",
        "Integral(f(t), (t, x, y))/(y - x) >= f((x + y)/2); convex(f); x < y",
        "Integral(grad(f, t), (t, x, y)) == f(y) - f(x); smooth(f, 1)",
        "Integral(inner(grad(F, u + t*v), v), (t, 0, 1)) == F(u + v) - F(u); differentiable(F)",
        "Integral(f(x*t), (t, 0, 1)) == Integral(f(t), (t, 0, x))/x; continuous(f); x > 0",
        "Integral(Abs(f(t)), (t, 0, 1)) <= sqrt(Integral(f(t)^2, (t, 0, 1)))",
        "Sum(f(j)/2^j, (j, 0, oo)) <= 2; ForAll(Abs(f(t)) <= 1, t)",
        "Sum(1/j^3, (j, n + 1, oo)) <= 1/(2*n^2); n >= 1",
    ],
    "refuted": [
        "Integral(1/(1 + t^2), (t, 1, 0)) >= 0",
        "Derivative(x^2 + x, x) == 0; x == 0",
        "Limit(x^(1/t), t, oo) == 1; x >= 0",
        "Sum(k*x^k, (k, 1, oo)) <= 1/(1 - x); 0 < x < 1",
    ],
    "ill-posed": [
        "Integral(1/t^2, (t, -1, 1)) == -2",
        "Integral(t/(1 + t^2), (t, -oo, oo)) == 0",
        "Integral(0*log(t), (t, -1, 1)) == 0",
        "Sum((-1)^k, (k, 0, oo)) == 1/2",
        "Sum(k/k/2^k, (k, 0, oo)) == 1",
        "Limit(Abs(t)/t, t, 0) == 1",
        "Limit(sqrt(t), t, 0) == 0",
        "Limit(1/n, n, 0) == 0",
        "Limit(t, t, 0, t > 1) == 0",
        "Limit(0^(-n), n, oo) == 0",
        "Derivative(Abs(t), t == 0) == 0",
        "Derivative(3, t == 1/0) == 1",
        "Integral(sin(t)/t, (t, 0, oo)) == pi/2",
        "Limit(sin(1/t), t, 0) == 0",
    ],
}


@pytest.mark.parametrize(("kind", "line"), [(k, x) for k in VERDICTS for x in VERDICTS[k]])
def test_verdict(kind, line):
    assert verdict_of(line, seconds=20).kind == kind


def test_the_integral_of_an_unknown_function_is_taken_to_exist():
    assert str(claim_of("Integral(f(t), (t, 0, 1)) >= 0").given) == "(Integrable(f(t), (t, 0, 1)),)"
    assert not claim_of("Integral(f(1)/t, (t, 0, 1)) >= 0").given


TAIL = "Integral(f(t), (t, x, oo))"
HAS_A_TAIL = "Integrable(f(t), (t, x, oo))"


@pytest.mark.parametrize(
    ("term", "first"),
    [
        (f"Integral({TAIL}, (x, 0, 1))", f"AlmostAll({HAS_A_TAIL}, (x, 0, 1))"),
        (f"Derivative({TAIL}, x == 0)", f"Eventually({HAS_A_TAIL}, x, 0)"),
        (f"Limit({TAIL}, x, 0, x > 0)", f"Eventually(x <= 0 or {HAS_A_TAIL}, x, 0)"),
        (f"Sup({TAIL}, x, x > 0)", f"ForAll(x <= 0 or {HAS_A_TAIL}, x)"),
        (f"grad(Lambda({TAIL}, x), 0)", f"ForAll({HAS_A_TAIL}, x)"),
        ("Sum(Integral(f(t), (t, k, oo)), (k, 1, oo))", "1 > k or Integrable(f(t), (t, k, oo))"),
    ],
)
def test_an_integral_is_taken_to_exist_wherever_a_binder_reads_it(term, first):
    claim = claim_of(f"{term} >= 0")
    assert first in str(claim.given[0])
    assert parse_claim(**claim.to_json()) == claim


@pytest.mark.parametrize(
    ("body", "is_unknown"),
    [
        ("Integral(f(y), (y, 0, t))", True),
        ("Derivative(f(y), y == 2*t)", True),
        ("Sup(f(y), y, 0 < y < t)", True),
        ("Integral(f(t), (t, 0, 1))", False),
        ("Sum(f(k)*t^k, (k, 1, 3))", False),
    ],
)
def test_a_binder_whose_ends_move_over_an_unknown_function_is_one(body, is_unknown):
    claim = claim_of(f"Integral({body}/t, (t, 0, 1)) >= 0")
    assert (apply("Integrable", *claim.show.args[0].args) in claim.given) == is_unknown


@pytest.mark.parametrize("body", ["a[ceiling(t)]", "grad(Lambda(a[1]*s, s), t)"])
def test_a_family_is_no_unknown_function(body):
    show = f"Integral({body}/t, (t, 0, 1)) >= 0"
    assert not build_claim(show, vars={"a": "real[1..2]"}).given


def test_a_rough_enclosure_is_not_printed_as_the_value():
    verdict = verdict_of("Integral(exp(-(t - 10^6)^2), (t, 0, oo)) <= 1/2")
    assert verdict.kind == "refuted" and "Integral" in verdict.detail


def test_an_evaluator_without_types_leaves_an_integral_unsettled():
    condition = claim_of("Integral(t^n/(t + n), (t, 0, 1)) <= 1").show
    with pytest.raises(TooLarge):
        Evaluator(dict.fromkeys(condition.free, ONE)).holds(condition)


def read(text):
    return parse(text, declare=True) if text not in ("<", ">", "<=", "lower", "upper") else text


@pytest.mark.parametrize(
    ("rule", "parameters", "need"),
    [
        (
            "antiderivative",
            ["Integral(-1/(1 + t^2), (t, -1, 1))", "Lambda(atan(1/t), t)"],
            "t != 0",
        ),
        ("antiderivative", ["Integral(1, (t, 0, 1))", "Lambda(t*s, s)"], "t == 1"),
        ("integrable", ["Integral(1/t^2, (t, -1, 1))"], "t^2 != 0"),
        ("split_integral", ["Integral(1/t, (t, 1, 2))", "-1"], "1 <= -1 <= 2"),
        (
            "change_variable",
            ["Integral(t, (t, 1, 4))", "Lambda(s^2, s)", "-1", "2", ">"],
            "2*t^1 > 0",
        ),
        ("fundamental_theorem", ["Integral(-1/t^2, (t, -1, 1))", "Lambda(1/t, t)"], "t != 0"),
        ("dominated", ["Sum(1/k, (k, 1, oo))", "Sum(2^-k, (k, 1, oo))"], "Abs(1/k) <= 2^(-k)"),
        ("equal_ends", ["Integral(t, (t, 0, 1))"], "0 == 1"),
        ("integral_test", ["Integral(t, (t, 0, 3))", "<="], "1 <= 0"),
        ("differentiate", ["Derivative(sqrt(t), t == 0)"], "0 > 0"),
        ("variable_ends", ["Derivative(Integral(1/s, (s, -1, t)), t == 1)"], "s != 0"),
        ("first_terms", ["Sum(1/k^2, (k, 2, oo))", "1"], "2 <= 1"),
    ],
)
def test_a_misused_rule_leaves_a_false_subgoal(rule, parameters, need):
    parts = subgoals(Goal((), FALSE), rule, *map(read, parameters))
    assert need in [str(part.show).replace("t1", "t").replace("1*", "") for part in parts]


@pytest.mark.parametrize(
    "term",
    ["Integral(norm(t*u), (t, 0, 1))", "Sum(norm(u/j), (j, 1, oo))", "Derivative(norm(t*u), t)"],
)
def test_a_norm_that_moves_with_a_bound_variable_is_not_named_as_a_constant(term):
    (named,) = subgoals(Goal((), claim_of(f"{term} == 0").show), "name_measures")
    assert named.show.args[0].op == "variable"


def test_linearity_needs_each_part_to_exist():
    whole, part = read("Integral(0, (t, 0, 1))"), read("Integral(1/t, (t, 0, 1))")
    parts = subgoals(Goal((), FALSE), "linearity", whole, ((ZERO, part),))
    assert read("Integrable(1/t, (t, 0, 1))") in [goal.show for goal in parts]


@pytest.mark.parametrize(
    ("rule", "parameters"),
    [
        ("expand_limit", ["Limit(sin(t), t, oo)"]),
        ("expand_limit", ["Limit(t^x, t, oo)"]),
        ("expand_limit", ["Limit(Abs(x)^t, t, 0, t > 0)"]),
        ("expand_limit", ["Limit((-1)^(n*(n + 1)/2), n, oo)"]),
        ("expand_limit", ["Limit((-2)^(1/t), t, oo)"]),
        ("expand_condition", ["Eventually(sin(t) > 0, t, oo)"]),
        ("summable", ["Sum(sin(k)/k, (k, 1, oo))"]),
        ("summable", ["Sum(1/k^2, (k, 1/2, oo))"]),
        ("multipliable", ["Product(1 + 1/k, (k, 1, oo))"]),
        ("integrable", ["Integral(floor(1/t), (t, 1, 2))"]),
        ("antiderivative", ["Integral(1/t, (t, 0, 1))", "Lambda(log(t), t)"]),
        ("variable_ends", ["Derivative(Integral(s*t, (s, 0, t)), t)"]),
        ("quadrature", ["Integral(1/t, (t, 0, 1))"]),
        ("oscillating_limit", ["Limit(t*sin(1/t), t, 0)", "Lambda(sin(1/t), t)"]),
        ("oscillating_limit", ["Limit(sin(t), t, 0)", "Lambda(sin(t), t)"]),
        ("oscillating_limit", ["Limit(sin(pi*n), (n, integer), oo)", "Lambda(sin(pi*t), t)"]),
        (
            "oscillating_integrand",
            ["Integral(sin(t)/t^2, (t, 1, oo))", "Lambda(sin(t), t)", "Lambda(1/t^2, t)", "upper"],
        ),
        (
            "oscillating_integrand",
            ["Integral(sin(t)/t, (t, 0, 1))", "Lambda(sin(t), t)", "Lambda(1/t, t)", "lower"],
        ),
        ("fundamental_theorem", ["Integral(0, (t, 0, oo))", "Lambda(1, t)"]),
        ("fundamental_theorem", ["Integral(0, (t, 0, 1))", "Lambda(floor(t), t)"]),
        ("dominated", ["Sum(1/k, (k, 1, oo))", "Sum(1/k^2, (k, 2, oo))"]),
    ],
)
def test_a_rule_is_rejected(rule, parameters):
    with pytest.raises(Rejected):
        subgoals(Goal((), FALSE), rule, *map(read, parameters))


@pytest.mark.parametrize("text", ["x < oo", "oo - 1 > 0", "Sum(1, (k, -oo, 0)) > 0"])
def test_infinity_is_no_value(text):
    with pytest.raises(ClaimError, match="finite"):
        claim_of(text)


def test_sympy_and_text_agree():
    x, t = sympy.symbols("x t", real=True)
    for expression, text in {
        sympy.Integral(Phi(t), (t, -sympy.oo, x)): "Integral(Phi(t), (t, -oo, x))",
        sympy.Limit(sympy.gamma(t), t, 1): "Limit(Gamma(t), t, 1, t > 1)",
        sympy.Derivative(sympy.LambertW(x), x, 2): "Derivative(Derivative(LambertW(x), x), x)",
    }.items():
        term = build_claim(sympy.Ge(expression, 0, evaluate=False)).show.args[0]
        assert term is read(text) and str(term) == text and "%" not in to_latex(term)
