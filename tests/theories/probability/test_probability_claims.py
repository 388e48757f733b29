"""Claims on random variables: their verdicts, the traps of existence, and misuse of each rule."""

import pytest
import sympy

from kronproof import probability
from kronproof.kernel import Goal, Rejected
from kronproof.kernel.points import point_from_json
from kronproof.kernel.rules import subgoals
from kronproof.kernel.rules.rule import RULES
from kronproof.kernel.verdict import goals, replay
from kronproof.kernel.witness import Status, read_at
from kronproof.logic import ClaimError, variable
from kronproof.logic.randomness import as_written
from kronproof.report.proof import proof_lines
from kronproof.search import decide
from kronproof.search.prover import Effort, Prover
from kronproof.syntax.claims import parse_claim
from kronproof.syntax.latex import to_latex
from kronproof.syntax.scope import build_claim
from kronproof.theories.probability.trusted.events import indicator
from kronproof.theories.probability.trusted.knowledge import knowledge_of
from kronproof.theories.probability.trusted.rewriting import without
from tests.theories.probability.language import TYPES, claim, status

INDEPENDENT, SUM = "independent(D[k], (k, 1, n))", "Sum(D[k], (k, 1, n))"
VERDICTS = {
    "t > 0 => Prob(Abs(X - Mean(X)) >= t) <= Var(X)/t^2": "proved",
    "=> Mean(X | Y)^2 <= Mean(X^2 | Y)": "proved",
    "P(Y > 0) > 0 => P(X > 0 | Y > 0) <= P(X > 0)/P(Y > 0)": "proved",
    "n >= 1 => Prob(Max(D[k], (k, 1, n)) >= t) <= Sum(Prob(D[k] >= t), (k, 1, n))": "proved",
    f"n >= 1; {INDEPENDENT} => Var({SUM}) == Sum(Var(D[k]), (k, 1, n))": "proved",
    "a <= X <= b; E[X] == 0 => E[exp(s*X)] <= exp(s^2*(b - a)^2/8)": "proved",
    "independent(X, vstack(V, A*V)) => independent(X, norm(V))": "proved",
    "1 <= m <= n; independent(X, column(V*V.T, k), (k, 1, n))"
    " => independent(X, column(V*V.T, m))": "proved",
    "1 <= N <= n; All(integrable(D[k]), (k, 1, n)) => integrable(D[N])": "proved",
    "Mean(f(X)) >= 1 => Exists(f(y) >= 1, y)": "proved",
    "V ~ Normal(0, Identity(n)) => Mean(norm(A*V)^2) == norm(A)^2": "proved",
    "t > 0 => Abs(Mean(X*Indicator(Abs(X) > t))) <= Mean(X^2)/t": "proved",
    "1 <= X <= 2 => Mean(X)*Mean(1/X) <= 9/8": "proved",
    "=> Mean((X - Mean(X | Y))^2) <= Mean((X - a*Y - b)^2)": "proved",
    "V ~ Normal(0, Identity(n)); X == inner(x, V) => Mean(X) == 0": "proved",
    "a <= X <= b; E[X] == 0 => E[exp(s*X)] <= exp(s^2*(b - a)^2/9)": "refuted",
    "X ~ Normal(0, 1); Y ~ Normal(0, 1) => X + Y ~ Normal(0, 2)": "refuted",
    "X*Y == 0 => AlmostSurely(X == 0) or AlmostSurely(Y == 0)": "refuted",
    "X ~ Bernoulli(p) => Mean(X) == p": "ill-posed",
    "X ~ Normal(0, 1) => Mean(1/X^2) >= 0": "ill-posed",
    "X ~ Normal(0, 1) => Mean(exp(X^2)) >= 0": "ill-posed",
}


@pytest.mark.parametrize("text", VERDICTS)
def test_a_claim_reads_back_and_gets_its_verdict(text):
    stated = claim(text)
    assert parse_claim(**stated.to_json()) == stated and "outcome" not in to_latex(stated.show)
    step = decide(stated, seconds=20).to_json()
    assert replay(step).kind == VERDICTS[text]
    assert step["verdict"] != "proved" or proof_lines(step, seconds=0)


@pytest.mark.parametrize(
    "text",
    [
        # Each holds on every finite space, and fails for a heavy tail or a continuous law.
        "integrable(X) => integrable(X^2)",
        "integrable(X); integrable(Y) => integrable(X*Y)",
        "integrable(X + Y) => integrable(X)",
        "integrable(a*X) => integrable(X)",
        "integrable(exp(X)) => integrable(X)",
        "X > 0; integrable(X) => integrable(log(X))",
        "X <= 1 => integrable(X)",
        "N >= 1 => integrable(f(N))",
        "1 <= N <= n; integrable(D[1]) => integrable(D[N])",
        "integrable(X*Y); independent(X, Y) => integrable(X)",
        "X ~ Exponential(1) => integrable(exp(X))",
        "X ~ Normal(0, 1); Y ~ Normal(0, 1) => integrable(exp(X*Y))",
        "ForAll(AlmostSurely(X != t), t) => ForAll(X != t, t)",
        # These fail on small spaces.
        f"n >= 2; {INDEPENDENT} => independent(D[1], {SUM})",
        f"n >= 2; {INDEPENDENT} => independent(D[1]*D[k], (k, 1, n))",
        f"1 <= m <= n; {INDEPENDENT} => independent(D[1], D[m])",
        f"1 <= N <= n; {INDEPENDENT}; n >= 2 => independent(D[1], D[N])",
        "1 <= m <= n; independent(column(V*V.T, k), (k, 1, n))"
        " => independent(column(V*V.T, 1), column(V*V.T, m))",
        "independent(X, Y); independent(X, Z) => independent(X, Y + Z)",
        "independent(X, hstack(V, Y*V)) => independent(V, Y*V)",
        "independent(X, vstack(A*V, Y*V)) => independent(X, V)",
        "independent(X, Y) => independent(X, Mean(Y | Z))",
        "X ~ Normal(0, 1) => a*X ~ Normal(0, 1)",
        "X ~ Normal(0, 1) => Mean(Abs(If(X == Y, 1, 0))) == 0",
        "X ~ Normal(0, 1) => Mean(Abs(If(X > Y, 1, 0))) == Phi(-Y)",
    ],
)
def test_a_trap_has_no_proof(text):
    prover = Prover(lambda: None)
    assert not all(prover.attempt(goal, Effort(1, 4), 8) for goal in reversed(goals(claim(text))))


def test_a_mean_that_does_not_exist_is_not_taken_apart():
    stated = claim("=> Mean(X + Y) == Mean(X) + Mean(Y)")
    assert subgoals(goals(stated)[-1], "by_means", stated.given) == []
    with pytest.raises(Rejected):
        subgoals(Goal(stated.given[:1], stated.show), "by_means", stated.given[:1])


@pytest.mark.parametrize(
    "text",
    [
        "X ~ Poisson(1); p > 0 => Mean(X^p*X^(-p)) == 1",
        "N >= 1 => integrable(rank(Identity(N)))",
        f"n >= 2; {INDEPENDENT}; All(D[k] ~ Normal(0, 1), (k, 1, n))"
        " => Sum(D[k], (k, 1, n/2)) ~ Normal(0, n/2)",
    ],
)
def test_what_fails_at_a_degenerate_value_does_not_follow(text):
    stated = claim(text)
    given = tuple(fact for fact in stated.given if fact.op != "integrable")
    with pytest.raises(Rejected):
        subgoals(Goal(given, stated.show), "by_means", given)


def test_a_hypothesis_on_one_outcome_is_not_expanded():
    stated = claim("independent(X, Y); Mean(X | Y) == 1 => Mean(X) == 1")
    basis = tuple(fact for fact in stated.given if fact.op != "AlmostSurely")
    goal = Goal((*basis, as_written(stated.given[-1])), stated.show)
    (remaining,) = subgoals(goal, "expand_means", basis)
    assert remaining.show is stated.show


def test_a_repeated_factor_is_taken_out_once():
    x = variable("x")
    assert without(((x, 1), (x, 1)), x) is x


def test_each_rule_rejects_misuse():
    stated = claim("X >= 0 => X >= 1")
    goal, foreign, x = goals(stated)[-1], (stated.show,), variable("x")
    (at_an_outcome,) = subgoals(goal, "at_an_outcome")
    misuses = {
        "by_means": (goal, foreign),
        "expand_means": (goal, foreign),
        "partition": (goal, (), foreign),
        "conditional_monotonicity": (goal, x),
        "at_an_outcome": (at_an_outcome,),
        "pick_an_outcome": (goal, x),
        "bound_means": (at_an_outcome,),
        "discharge": (goal, stated.show, ()),
        "bounded_differences": (goal, x, x, x),
        "special_case": (at_an_outcome, (x >= 1,), x >= 1, ((x, at_an_outcome.show.args[0]),)),
    }
    for rule, (target, *parameters) in misuses.items():
        with pytest.raises(Rejected):
            subgoals(target, rule, *parameters)
    assert misuses.keys() == {x for x in RULES.table if "probability" in RULES.table[x].__module__}


@pytest.mark.parametrize(
    ("text", "point", "expected"),
    [
        ("=> Mean(X) == 1", {"X": "Table([1/2, 1/2], [0, 2])"}, "HOLDS"),
        ("=> Mean(X) == 1", {"X": "Table([1/2, 1], [0, 2])"}, "UNSETTLED"),
        ("=> Mean(X) >= 0", {"X": "Table([2, -1], [0, 2])"}, "UNSETTLED"),
        ("=> Mean(1/X) > 0", {"X": "Draw(Bernoulli(1), 1)"}, "HOLDS"),
        ("=> Mean(log(X)) > 0", {"X": "Draw(Normal(0, 1), 1)"}, "UNDEFINED"),
        ("=> X ~ Normal(log(a), 1)", {"X": "0", "a": "0"}, "UNDEFINED"),
        ("=> X ~ Normal(log(a), 1)", {"X": "0", "a": "3"}, "FAILS"),
        (
            "=> V ~ Normal(x/a, Identity(n))",
            {"V": "[[0]]", "x": "[[1]]", "a": "0", "n": "1"},
            "UNDEFINED",
        ),
        (
            "X ~ Bernoulli(1/2) => X == 0 or Mean(1/X | X) == 5",
            {"X": "Draw(Bernoulli(1/2), 1)"},
            "UNDEFINED",
        ),
        ("=> Mean(exp(X^2)) < 0", {"X": "Draw(Normal(0, 1), 1)"}, "OUTSIDE"),
        ("=> Mean(N) < 0", {"N": "Draw(Normal(0, 1), 1)"}, "OUTSIDE"),
        (
            "=> Mean(If(a > 0, X*log(a), 0)) == 0",
            {"X": "Draw(Normal(0, 1), 1)", "a": "0"},
            "UNSETTLED",
        ),
        (
            "independent(X, Y) => X == Y",
            {"X": "Draw(Rademacher(), 1)", "Y": "Draw(Bernoulli(1/2), 1)"},
            "UNSETTLED",
        ),
    ],
)
def test_a_point_is_read_on_its_own_space(text, point, expected):
    assert status(text, **point) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Y ~ Normal(0, 1) => Mean(exp(Y^2)) > 0", "UNDEFINED"),
        ("Z ~ Normal(0, 1); Y == Z => Mean(exp(Y^2)) > 0", "UNDEFINED"),
        ("All(D[k] ~ Normal(0, 1), (k, 1, n)) => Mean(exp(D[2]^2)) > 0", "UNDEFINED"),
        ("D[1] ~ Normal(0, 1) => Mean(exp(D[2]^2)) > 0", "UNSETTLED"),
        ("X + Y ~ Normal(0, 1) => Mean(exp(Y^2)) > 0", "UNSETTLED"),
        ("Z ~ Normal(0, 1); Prob(Z == Y) > 0 => Mean(exp(Y^2)) > 0", "UNSETTLED"),
        ("Mean(exp(Y^2)) > 0; Y ~ Uniform(0, 1) => Y > 0", "UNSETTLED"),
    ],
)
def test_a_missing_mean_is_a_fault_only_under_a_stated_law(text, expected):
    draw = "Draw(Normal(0, 1), 1)"
    assert status(text, X="0", Y=draw, Z=draw, n="2", D=f"[{draw}, {draw}]") == expected


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [("X*A", "FAILS"), ("A/X - A/X", "UNDEFINED"), ("If(X > 0, A/X, A)", "UNSETTLED")],
)
def test_a_random_matrix_keeps_its_domain_and_its_guards(matrix, expected):
    text = f"X ~ Poisson(1) => Mean(trace({matrix})) > 5"
    assert status(text, X="Draw(Poisson(1), 1)", n="1", A="[[1]]") == expected


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("f(X)", "FAILS"),
        ("f(1/X)", "UNDEFINED"),
        ("If(X > 0, f(1/X), 0)", "UNSETTLED"),
        ("c[1 + 0*floor(1/X)]", "UNDEFINED"),
    ],
)
def test_an_argument_must_be_defined_even_if_it_is_ignored(term, expected):
    point = {"X": "Draw(Poisson(1), 1)", "f": "Lambda(0, x)", "n": "1", "c": "[0]"}
    assert status(f"X ~ Poisson(1) => Mean({term}) == 1", **point) == expected


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        ("X ~ Exponential(1) => Mean(exp(X - Mean(Y))) > 0", ["integrable(Y)"]),
        ("X ~ Exponential(1); Z == X - Mean(Y) => Mean(exp(Z)) > 0", ["integrable(Y)"]),
        ("X ~ Exponential(Mean(Y)) => Mean(X) > 0", ["integrable(Y)"]),
        ("X ~ Exponential(1) => Mean(Mean(X | Y)) > 0", ["integrable(Mean(X | Y))"]),
    ],
)
def test_a_mean_within_a_term_leaves_its_law_fixed(text, assumed):
    assert [str(fact) for fact in claim(text).given if fact.op == "integrable"] == assumed


@pytest.mark.parametrize(("term", "expected"), [("exp(X)", "HOLDS"), ("log(X)", "UNDEFINED")])
def test_a_variable_must_be_defined_even_beside_a_constant(term, expected):
    stated = build_claim(f"MI({term}; 1) == 0", vars=TYPES)
    assert read_at(stated, point_from_json({"X": "Draw(Normal(0, 1), 1)"})).status.name == expected


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        ("Sum(Mean(D[1]), (k, 1, n)) == 0", "1 > n or integrable(D[1])"),
        ("Sum(Mean(X), (k, 1, n)) == 0", "integrable(X)"),
        ("Integral(t*Mean(X/a), (t, 0, a)) == 0", "0 == a or integrable(X/a)"),
        ("If(X > 0 and a > 0, Mean(X/a), 0) == 0", "a <= 0 or integrable(X/a)"),
    ],
)
def test_a_mean_that_is_never_read_need_not_be_defined(text, assumed):
    assert [*map(str, claim(text).given)] == [assumed]


def test_the_size_of_a_discrete_family_is_not_its_index():
    stated = build_claim("U[1] <= k", vars={"U": "discrete(k)[1..2]"})
    assert str(stated.given[0]) == "All(AlmostSurely(1 <= U[k1] <= k), (k1, 1, 2))"


def test_a_random_real_is_no_integer_to_sympy():
    with pytest.raises(ClaimError, match="X has two types"):
        build_claim(probability.Var(sympy.Symbol("X", integer=True)) >= 0, vars=TYPES)


def test_a_member_that_a_random_index_never_picks_need_not_exist():
    types = {"X": "random real", "N": "random integer", "F": "matrix(1, 1, (k, 1, 2), (j, 1, k))"}
    point = {"X": "Draw(Normal(0, 1), 1)", "N": "2", "F": "[[[[1]]], [[[1]], [[2]]]]"}
    stated = build_claim("Mean(X*trace(F[N, 2])) == 0", vars=types)
    assert read_at(stated, point_from_json(point)).status is Status.UNSETTLED


def test_a_range_between_reals_may_be_empty():
    stated = claim("a <= b => Prob(Max(D[k], (k, a, b)) > -1) >= 0")
    event = stated.show.args[0].args[0].args[0]
    assert not indicator(knowledge_of(stated.given), event).contains("All")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Mean(X > 0) >= 0", "write Prob"),
        ("Prob(X) >= 0", "takes a condition"),
        ("Mean(X | Y > 0) >= 0", "Indicator"),
        ("X ~ Normal(Y, 1)", "must not be random"),
        ("Mean(N | ones(N)) == N", "shape of a matrix must not be random"),
        ("independent(Zero(N, 3 - N), N)", "shape of a matrix must not be random"),
        ("KL(ones(N), ones(N)) == 0", "shape of a matrix must not be random"),
        ("ForAll(X > 0, X)", "cannot be bound"),
        ("|X| >= 0", "write Abs"),
        ("Table([1], [0]) == 0", "witness"),
    ],
)
def test_misuse_names_the_fix(text, advice):
    with pytest.raises(ClaimError, match=advice):
        claim(text)


def test_a_let_may_be_random():
    stated = build_claim("Var(S) >= 0", lets={"S": "X + Y"}, vars=TYPES)
    assert parse_claim(**stated.to_json()) == stated
    assert stated.without_lets().show is claim("Var(X + Y) >= 0").show


def test_sympy_says_the_same():
    (X, Y), (n, k) = sympy.symbols("X Y", real=True), sympy.symbols("n k", integer=True)
    D = sympy.IndexedBase("D", shape=(n,), real=True)
    given = [probability.distributed(X, probability.Normal(0, 1))]
    given.append(probability.independent(D[k], (k, 1, n)))
    stated = build_claim(probability.Mean(X, Y) <= probability.Prob(Y > 0), given=given, vars=TYPES)
    assert stated == claim(f"X ~ Normal(0, 1); {INDEPENDENT} => Mean(X | Y) <= Prob(Y > 0)")
