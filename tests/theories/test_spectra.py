"""Spectra: values and normal forms against the oracle, the spectral theorem, and whole claims."""

from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from flint import arb, ctx

from kronproof.kernel import Goal, Rejected
from kronproof.kernel.algebra import normalizer
from kronproof.kernel.evaluate import Evaluator, Undefined, Unsettled
from kronproof.kernel.points import point_from_json
from kronproof.kernel.rules import subgoals
from kronproof.logic import family
from kronproof.syntax.claims import parse_claim, parse_declarations
from kronproof.syntax.parse import parse
from kronproof.theories.matrices.trusted.normal import MatrixNormalizer
from tests import oracle_matrices as matrices
from tests.oracle import NoValue, Oracle, Unclear, mp
from tests.random_values import random_values
from tests.verdicts import has_verdict

TYPES = {
    **dict.fromkeys("mnijk", "integer"),
    **dict.fromkeys(("c", "mu", "L"), "real"),
    **dict.fromkeys("AB", "matrix(n, n)"),
    **dict.fromkeys("XY", "matrix(m, n)"),
    **dict.fromkeys("xy", "vector(n)"),
}
SCOPE = parse_declarations(TYPES)
NAMES = {d.name: d.symbol for d in SCOPE}
SIZES = parse("m >= 1 and n >= 1", SCOPE).args


def read(text):
    return parse(text, SCOPE)


def oracles(seed, count):
    random = Random(seed)
    return (Oracle(random_values(random, SCOPE)) for _ in range(count))


@pytest.mark.parametrize(
    "text",
    [
        "eigenvalue(A, i)",
        "lambda_min(A + A.T) + 2*lambda_max(A.T*A)",
        "singular_value(A - B, i) + nuclear_norm(hadamard(A, B))",
        "sqrtm(A)[1, n]",
        "sqrtm(A.T*A)[1, n]",
        "trace(sqrtm(sqrtm(A.T*A + I(n)) + pi*B*B.T))",
        "eigenvalue(sqrtm(A.T*A)*(B + B.T)*sqrtm(A.T*A), i)",
        "(A^i)[1, n] + ones(n).T*diag(column(A, 1))*column(B, n)",
        "If(pd(A.T*A), 1, 0) + If(pd(A), 2, 0)",
    ],
)
def test_values_and_closed_forms_agree_with_the_oracle(text):
    term, random, compared = read(text), Random(text), 0
    for _ in range(25):
        n, i = random.randint(1, 3), random.choice([-1, 0, 1, 1, 2, 2, 3])
        rows = {
            name: [[random.choice([0, 0, 1, 1, 2, -1]) for _ in range(n)] for _ in range(n)]
            for name in "AB"
        }
        point = point_from_json({name: str(x) for name, x in {**rows, "n": n, "i": i}.items()})
        at = Evaluator({NAMES[name]: value for name, value in point.items()})
        grids = {NAMES[name]: lambda x=x: x for name, x in rows.items()}
        oracle = Oracle({**grids, NAMES["n"]: n, NAMES["i"]: i}, strict=True)
        with ctx.workprec(200), suppress(Unsettled):
            try:
                expected = oracle.value(term)
            except NoValue:
                with pytest.raises(Undefined):
                    at.value(term)
                continue
            ball = arb(at.value(term))
            assert ball.overlaps(arb(mp.nstr(expected, 90), 1e-60)) and ball.rad() < 1e-10
            compared += 1
            assert Evaluator().value(at.closed(term)) - ball < 1e-10
            assert ball - Evaluator().value(at.closed(term)) < 1e-10
    assert compared >= 3


@pytest.mark.parametrize(
    "text",
    [
        "eigenvalue(-2*A, i) + lambda_max(c*A) + lambda_min(c^2*(B - A))",
        "eigenvalue(c*I(n), i) + lambda_max(c*I(n)) + lambda_min(A - A)",
        "singular_value(c*X.T, i) + nuclear_norm(Y - X) + nuclear_norm(c*I(n))",
        "(A^(k + 1))[i, j] + ((A^k).T)[1, n] + (A^(k - k))[i, j] + (A^(k*k + 2))[1, 1]",
        "hadamard(A + c*B, A.T)[i, j] + hadamard(x, ones(n))[i] + ones(n).T*basis(n, j)",
        "(diag(x + y)*diag(y))[i, j] + ones(n).T*diag(x)*ones(n) + trace(diag(ones(n)))",
        "(sqrtm(A).T*diag(x).T)[i, j] + ones(n).T*ones(n) + trace(hadamard(I(n), I(n)))",
    ],
)
def test_the_normal_form_keeps_the_value_also_where_a_term_is_undefined(text):
    term = read(text)
    normal = MatrixNormalizer(normalizer(SIZES)).number(term)
    assert normal is not term
    for oracle in oracles(text, 25):
        with suppress(Unclear):
            assert abs(oracle.value(term) - oracle.value(normal)) < 1e-60


def spectral_facts(base, way, measure, name="j", given=SIZES):
    parameters = read(base), way, (read(measure),), (read(name),)
    (left,) = subgoals(Goal(given, read("False")), "spectral_theorem", *parameters)
    return left.given[len(given) :]


def with_weights(oracle):
    """The squares of x's entries in an eigenbasis of A."""
    a, x = (oracle.value(read(name)) for name in "Ax")
    _, vectors = mp.eigsy(mp.matrix(a))
    weights = [row[0] ** 2 for row in matrices.times(vectors.T.tolist(), x)][::-1]
    return oracle.at(family("w"), lambda k: weights[k - 1])


@pytest.mark.parametrize(
    ("base", "way", "measure"),
    [
        *(
            ("A", "eigenvalues", form.format(matrix))
            for form, matrix in product(
                ["trace({})", "det({})", "spectral_norm({})", "lambda_min({})", "pd({})"],
                ["inverse(A + c*I(n))*A.T", "sqrtm(A) - A^i"],
            )
        ),
        ("A", "eigenvalues", "A*A == A"),
        ("A", "eigenvalues", "trace(x.T*A*inverse(A - I(n))*x)"),
        ("A + B", "eigenvalues", "nuclear_norm(I(n) - 2*(A + B))"),
        ("X.T*X", "eigenvalues", "psd(c*I(n) - X.T*X*X.T*X)"),
        ("X", "singular values", "norm(inverse(X.T*X + c*I(n)))"),
        ("X", "singular values", "lambda_max(I(n) - X.T*X)"),
    ],
)
def test_the_spectral_theorem_states_what_is_true(base, way, measure):
    facts = spectral_facts(base, way, measure)
    for oracle in oracles(measure, 8):
        with suppress(Unclear):
            choices = (with_weights(oracle).at(NAMES["j"], Fraction(j)) for j in (1, 2, 3))
            assert any(all(map(choice.holds, facts)) for choice in choices)


@pytest.mark.parametrize(
    ("measure", "name"),
    [
        ("trace(A*B)", "j"),
        ("trace(x.T*A*y)", "j"),
        ("rank(A)", "j"),
        ("trace(I(m))", "j"),
        ("lambda_max(A^j)", "j"),
        ("lambda_max(A)", "n"),
        ("lambda_max(A)", "c"),
        ("lambda_max(A)", "1"),
    ],
)
def test_the_spectral_theorem_rejects_misuse(measure, name):
    with pytest.raises(Rejected):
        spectral_facts("A", "eigenvalues", measure, name)


CLAIMS = {
    "proved": [
        "symmetric(A); psd(B - A); 1 <= i <= n; eigenvalue(A, i) <= eigenvalue(B, i)",
        "pd(A); psd(B - A); psd(inverse(A) - inverse(B))",
        "pd(A); psd(B - A); log(det(A)) <= log(det(B))",
        "pd(A); trace(A)*trace(inverse(A)) >= n^2",
        "pd(A); x.T*inverse(A + x*x.T)*x == x.T*inverse(A)*x/(1 + x.T*inverse(A)*x)",
        "nuclear_norm(X) <= sqrt(rank(X))*norm(X)",
        "nuclear_norm(X) <= 1; trace(Y.T*X) <= spectral_norm(Y)",
        "symmetric(A); lambda_max(A + x*x.T) <= lambda_max(A) + norm(x)^2",
        "selection(X); X*X.T == diag(X*ones(n))",
        "k >= 0; (I(n) - A)*Sum(A^j, (j, 0, k)) == I(n) - A^(k + 1)",
    ],
    "refuted": [
        "symmetric(A); spectral_norm(A) == lambda_max(A)",
        "symmetric(A); lambda_max(c*A) == c*lambda_max(A)",
        "symmetric(A); sqrtm(A*A) == A",
        "psd(A); pd(A*A + A)",
        "psd(A); psd(B - A); k >= 0; psd(B^k - A^k)",
        "psd(A); psd(B); sqrtm(A + B) == sqrtm(A) + sqrtm(B)",
    ],
    "ill-posed": [
        "lambda_max(A) <= spectral_norm(A)",
        "singular_value(X, n) >= 0",
        "symmetric(A); psd(sqrtm(A))",
        "A^k == A^k",
    ],
}


@pytest.mark.parametrize(
    ("kind", "text"), [(kind, text) for kind, texts in CLAIMS.items() for text in texts]
)
def test_a_claim_gets_its_verdict(kind, text):
    *given, show = text.split("; ")
    used = {x.name for part in (*given, show) for x in read(part).free}
    types = {name: TYPES[name] for name in TYPES if name in used}
    claim = parse_claim(show, given=given, vars=types)
    assert has_verdict(claim, kind)
