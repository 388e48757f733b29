"""One refuter finds witnesses of every sort, alone and mixed, and says what it tried."""

import numpy as np
import pytest

from kronproof.kernel import Checker, check_cases
from kronproof.kernel.evaluate import TooLarge
from kronproof.search import decide
from kronproof.search.coverage import coverage
from kronproof.search.points import nested
from kronproof.search.refuter import Refuter
from kronproof.syntax.claims import parse_declarations
from kronproof.syntax.parse import parse
from tests.search.claims import CONVEX, K, claim_of, verdict_of


@pytest.mark.parametrize(
    "line",
    [
        "f(x) <= f(y); x <= y",
        f"f(2) <= 2*f(1); f(0) == 0; {CONVEX}",
        "f(p) >= 1; ForAll(f(x) == exp(x) + c, x); c >= 0",
        "f(p) >= 1; ForAll(f(x) >= exp(x), x)",
        "f(4) > 0; f(1) == 1; f(2) == 0; f(3) == 5; f(5) == 0",
        f"Sum(h(k), {K}) <= n*h(n); n >= 1",
        "w(x, n) <= w(x, n + 1)",
        "F(u + v) <= F(u) + F(v)",
        "norm(G(u)) <= norm(u)",
        f"f(norm(u)) <= f(Sum(a[k], {K}))",
    ],
)
def test_an_unknown_function_gets_an_explicit_witness(line):
    verdict = verdict_of(line)
    assert verdict.kind == "refuted"
    assert any(value.op == "Lambda" for value in verdict.witness.values())


@pytest.mark.parametrize(
    ("line", "least"),
    [
        (f"Sum(Abs(a[k])/sqrt(k), {K}) <= 2*sqrt(Sum(a[k]^2, {K})); n >= 1", 31),
        (f"Sum(a[k], {K})^2 <= (n - 1)*Sum(a[k]^2, {K}); n >= 40", 40),
        (f"-Sum(a[k]*log(a[k]), {K}) <= 5; All(a[k] > 0, {K}); Sum(a[k], {K}) == 1", 149),
        (f"Sum(a[k], {K}) <= 8; Sum(a[k]^2, {K}) == 1", 65),
        ("a[n] <= 4; n >= 1; a[1] == 0; All(a[k + 1] == a[k] + 1/k, (k, 1, n - 1))", 32),
        (f"Sum(Sum(M[j, k], (j, 1, n)), {K}) <= 500; All(All(M[j, k] <= 1, (j, 1, n)), {K})", 23),
    ],
)
def test_a_claim_that_fails_only_for_long_families_is_refuted_at_the_least_length(line, least):
    verdict = verdict_of(line)
    assert verdict.kind == "refuted"
    assert verdict.witness["n"].value == least


@pytest.mark.parametrize(
    "line",
    [
        "trace(A) <= 10*spectral_norm(A)",
        "x*y*z >= 1/100; x > 0; y > 0; z > 0; x + y + z == 2; x^2 + y^2 + z^2 == 2",
        "x^2 != 3 or m/n != 2; n != 0",
    ],
)
def test_large_matrices_and_points_on_equations_are_found(line):
    assert verdict_of(line).kind == "refuted"


def cases_of(line):
    """What testing alone shows of a claim, and the points that it used."""
    claim = claim_of(line)
    with np.errstate(all="ignore"), Checker():
        refuter = Refuter(claim, lambda: None)
        assert refuter.search_quickly() is None
        points = list(refuter.cases(40))
        return check_cases(claim, points, certificate=refuter.judge.certificate), points


def test_points_are_found_on_a_simplex_of_many_variables():
    names = [f"x{k}" for k in range(10)]
    given = [*(f"{x} > 0" for x in names), " + ".join(names) + " == 1"]
    assert cases_of(";".join(["x0 < 1", *given]))[0].cases >= 30


def test_cases_come_with_the_proofs_of_a_quantified_hypothesis():
    verdict, points = cases_of("f(p) > -1; ForAll(f(x) >= 0, x)")
    assert verdict.kind == "tested"
    assert verdict.cases == len(points) >= 10


def test_the_sizes_and_ranges_of_the_cases_are_stated():
    texts = [{"n": "1", "a": "[1/2]", "x": "7"}, {"n": "3", "a": "[-2, 0, sqrt(2)]", "x": "7"}]
    points = [{name: parse(text) for name, text in point.items()} for point in texts]
    assert coverage(claim_of(f"Sum(a[k], {K}) <= x"), points) == (
        "The cases had n from 1 to 3; a with up to 3 entries, from -2 to 1.414; x equal to 7."
    )


def test_a_value_that_only_a_proof_finds_is_left_out_of_the_ranges():
    limit = parse("Limit(t, t, 0, t > 0)", declare=True)
    claim, points = claim_of("x >= 0"), [{"x": limit}, {"x": parse("2")}]
    assert coverage(claim, points) == "The cases had x equal to 2."
    assert coverage(claim, points[:1]) == "The cases had values for x."


def test_a_huge_family_of_functions_is_not_written_out():
    _, family = parse_declarations({"n": "integer", "f": "function(real)[1..n]"})
    with pytest.raises(TooLarge):
        nested(family, lambda limit: 10**9 if limit.free else 1, pytest.fail)


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("x^2 >= 0", "undecided"),
        ("(x - 12345/677)^2 > 0", "refuted"),
        ("log(x) <= x", "ill-posed"),
    ],
)
def test_a_search_for_a_witness_alone_proves_nothing(line, kind):
    assert decide(claim_of(line), seconds=60, witness_only=True).kind == kind
