"""A premise must be a true instance of the step that is used."""

import pytest
from sympy import IndexedBase, Sum, Symbol

from kronproof import All, ClaimError, Paper, use
from kronproof.audit.plan import Plan
from kronproof.matrices import matrix, norm

K, N, k = (Symbol(name, integer=True) for name in "KNk")
t, u = Symbol("t", real=True), Symbol("u", positive=True)
a, b = (IndexedBase(name, shape=(K,), real=True) for name in "ab")


@pytest.fixture
def paper():
    paper = Paper("test", symbols=[K, N, k, t, u, a, b])
    paper.opaque("risk", free_of=[t])
    paper.opaque("other")
    paper.cited("source", "A book", states="risk >= t/N", given=["N >= 1", "0 < t < 1"])
    paper.claim("lemma", "risk >= t/N", given=["N >= 1", "0 < t < 1"], uses=["source"])
    return paper


def verdict(paper, statement, *uses, given=("N >= 1",)):
    label = str(len(paper.steps))
    paper.claim(label, statement, given=list(given), uses=list(uses))
    return paper.verify([label])[label].verdict


def premises(paper, statement, *uses):
    paper.claim("user", statement, uses=list(uses))
    return [str(premise) for premise in Plan(paper, ["user"]).nodes[-1].claim.premises]


def test_a_step_gives_only_what_its_hypotheses_allow(paper):
    assert verdict(paper, "risk >= 1/(2*N)", use("lemma", {t: "1/2"})) == "proved"
    assert verdict(paper, "risk >= 2/N", use("lemma", {t: 2})) == "gap"
    assert verdict(paper, "risk >= 1/(2*N)") == "gap"
    assert verdict(paper, "risk >= 1/(2*N)", use("lemma", {t: "1/2"}, logical=False)) == "gap"


def test_a_quantity_is_not_reused_at_other_arguments(paper):
    with pytest.raises(ClaimError, match="risk may depend on N, which is 1 here"):
        verdict(paper, "risk >= 1/2", use("lemma", {t: "1/2", N: 1}))


def test_an_index_is_another_argument(paper):
    with pytest.raises(ClaimError, match="risk may depend on N"):
        verdict(paper, "risk >= 0", use("lemma", for_all=(N, 1, 2)))


def test_what_is_assumed_of_one_quantity_does_not_pass_to_another(paper):
    with pytest.raises(ClaimError, match="it is about risk"):
        verdict(paper, "other >= 0", use("lemma", {"risk": "other"}))


def test_an_instance_stands_for_its_quantity_at_its_own_arguments(paper):
    paper.opaque("doubled", instance_of="risk", at={N: 2 * N})
    at = {t: "1/2", "risk": "doubled"}
    assert verdict(paper, "doubled >= 1/(4*N)", use("lemma", at | {N: 2 * N})) == "proved"
    for wrong in ({}, {N: 3 * N}):
        with pytest.raises(ClaimError, match="risk may depend on N"):
            verdict(paper, "doubled >= 0", use("lemma", at | wrong))


def test_an_instance_moves_every_quantity_of_the_step(paper):
    paper.opaque("doubled", instance_of="risk", at={N: 2 * N})
    paper.definition("both", "They are equal.", states="risk == other")
    with pytest.raises(ClaimError, match="other may depend on N"):
        verdict(paper, "doubled == other", use("both", {"risk": "doubled"}))


def test_a_family_of_instances(paper):
    risks = paper.opaque("risks", shape=(K,), instance_of="risk", at=lambda k: {N: k})
    each = use("lemma", {t: "1/2", N: k, "risk": risks[k]}, for_all=(k, 1, K))
    assert verdict(paper, All(risks[k] > 0, (k, 1, K)), each, given=["K >= 1"]) == "proved"
    with pytest.raises(ClaimError, match="risk may depend on N"):
        verdict(paper, "K > 0", use("lemma", {N: k, "risk": risks[1]}, for_all=(k, 1, K)))


def test_an_index_does_not_capture_the_arguments_of_an_instance(paper):
    paper.opaque("doubled", instance_of="risk", at={N: 2 * N})
    each = use("lemma", {t: "1/2", N: 2 * N, "risk": "doubled"}, for_all=(N, 1, 1))
    with pytest.raises(ClaimError, match="doubled is taken at one value of N"):
        verdict(paper, "doubled >= 1/4", each)


@pytest.mark.parametrize(
    ("states", "name"), [("w[K] == 1/K", "K"), ("All(w[N] > 0, (N, 1, K)) and w[1] == 1/N", "N")]
)
def test_a_family_depends_on_its_length_and_on_a_namesake_of_a_bound_index(paper, states, name):
    w = paper.opaque("w", shape=(K,))
    paper.definition("weights", "Equal weights.", states=states, given=["K >= 1", "N >= 1"])
    at = {name: 1, w: lambda i: w[i]}
    with pytest.raises(ClaimError, match=f"w may depend on {name}"):
        verdict(paper, "w[1] == 1", use("weights", at), given=["K >= 2", "N >= 2"])


def test_a_family_may_depend_on_a_variable_that_serves_as_its_index(paper):
    paper.opaque("w", shape=(K,), free_of=[k])
    paper.opaque("errors", "of a method that is tuned to the horizon k", shape=(K,))
    paper.definition("weights", "Falling weights.", states="w[k] == 1/k", given=["1 <= k <= K"])
    paper.cited("last", "A book", states="errors[k] <= 1/k", given=["1 <= k <= K"])
    assert verdict(paper, "w[1] == 1", use("weights", {k: 1}), given=["K >= 2"]) == "proved"
    with pytest.raises(ClaimError, match="errors may depend on k"):
        verdict(paper, "errors[1] <= 1", use("last", {k: 1}), given=["K >= 2"])


def test_an_instance_is_free_only_of_what_its_arguments_leave_out(paper):
    paper.opaque("first", instance_of="risk", at={N: 1}, free_of=[N, t])
    paper.opaque("doubled", instance_of="risk", at={N: 2 * N}, free_of=[N])
    at = {t: "1/2", N: 1, "risk": "first"}
    assert verdict(paper, "first >= 1/2", use("lemma", at)) == "proved"
    with pytest.raises(ClaimError, match="take N out of its free_of"):
        verdict(paper, "doubled >= 0")


def test_a_quantity_among_the_arguments_of_an_instance_keeps_its_own(paper):
    paper.opaque("best", integer=True)
    paper.opaque("at_best", instance_of="risk", at={N: "best"})
    paper.definition("small", "It is small.", states="at_best <= t")
    with pytest.raises(ClaimError, match="best, which may depend on t"):
        verdict(paper, "at_best <= 0", use("small", {t: 0}))


def test_a_sign_that_only_a_premise_mentions_binds_later_steps():
    n = Symbol("n", integer=True, positive=True)
    paper = Paper("test")
    risk = paper.opaque("risk")
    paper.cited("source", "A book", states=risk >= 1 / n)
    paper.claim("positive", risk > 0, uses=["source"])
    paper.claim("again", risk >= 0, uses=["positive"])
    paper.claim("outside", "risk >= 0", given=["n < 0"], vars={"n": "integer"}, uses=["again"])
    report = paper.verify()
    assert (report["again"].standing, report["outside"].verdict) == ("established", "gap")


def test_an_unknown_function_takes_another_or_a_lambda(paper):
    paper.declare(f="function(real)", g="function(real)")
    paper.claim("shift", "f(t) <= f(t + 1)")
    uses = [use("shift", {"f": "g"}), use("shift", {"f": "Lambda(2*x, x)", t: 0})]
    assert premises(paper, "t > 0", *uses) == ["g(t) <= g(t + 1)", "2*0 <= 2*(0 + 1)"]


def test_a_let_in_a_value_is_not_captured_by_the_used_steps_index(paper):
    shifted = paper.let("shifted", k + 1)
    paper.claim("sum", Sum(a[k] * t, (k, 1, K)) <= 1)
    (premise,) = premises(paper, "t > 0", use("sum", {t: shifted}))
    assert premise == "Sum((k + 1)*a[k1], (k1, 1, K)) <= 1"


def test_an_instance_needs_the_sign_of_a_variable_that_the_step_does_not_mention():
    n = Symbol("n", integer=True, positive=True)
    paper = Paper("test", symbols=[n])
    paper.opaque("risk")
    paper.opaque("before", instance_of="risk", at={n: n - 1})
    paper.cited("source", "A book", states="risk >= 1/n")
    paper.claim("positive", "risk > 0", uses=["source"])
    earlier = use("positive", {"risk": "before"})
    assert verdict(paper, "before > 0", earlier, given=["n >= 2"]) == "proved"
    assert verdict(paper, "before > 0", earlier, given=["n == 1"]) == "gap"


def test_a_slot_of_a_cited_result_takes_one_opaque_term_for_each_argument(paper):
    at = {t: "1/2", "risk": "other"}
    assert verdict(paper, "other > 0", use("source", at)) == "proved"
    with pytest.raises(ClaimError, match="must be opaque too"):
        verdict(paper, "N < 0", use("source", at | {"risk": -1}))
    with pytest.raises(ClaimError, match="at different arguments"):
        verdict(paper, "other > 0", use("source", at), use("source", at | {N: 1}))
    with pytest.raises(ClaimError, match="at different arguments"):
        verdict(paper, "other > 0", use("source", at | {N: k}, for_all=(k, 1, K)))


def test_a_namesake_in_another_paper_is_another_quantity(paper):
    second = Paper("second", symbols=[N])
    second.opaque("risk")
    with pytest.raises(ClaimError, match="say which opaque quantity"):
        verdict(second, "risk > 0", use(paper["lemma"], {t: "1/2"}))


def test_a_step_that_assumes_nothing_holds_of_anything(paper):
    paper.claim("square", "risk^2 >= 0")
    assert premises(paper, "t > 0", use("square", {"risk": t})) == ["t^2 >= 0"]


def test_a_definition_says_nothing_of_a_free_variable(paper):
    paper.definition("wish", "Let t be 1.", states="t == 1")
    assert premises(paper, "t > 0", "wish") == []


@pytest.mark.parametrize(
    ("at", "message"),
    [
        ({K: t}, "K is integer, and t is real"),
        ({"z": 1}, "has no variable 'z'"),
        ({K: K + 1, a: b}, "needs other indices"),
        ({a: t}, "different numbers of indices"),
        ({t: a}, "a is a family"),
    ],
)
def test_types_and_ranges_must_agree(paper, at, message):
    paper.claim("sum", Sum(a[k], (k, 1, K)) <= t)
    with pytest.raises(ClaimError, match=f"step user: its use of sum: .*{message}"):
        premises(paper, "t > 0", use("sum", at))


def test_an_index_captures_nothing(paper):
    paper.claim("sum", Sum(a[k] * t, (k, 1, K)) <= 1)
    found = premises(paper, "t > 0", use("sum", {a: lambda i: b[i] + k, t: k}))
    assert found == ["Sum(k*(k + b[k1]), (k1, 1, K)) <= 1"]


def test_a_sign_is_never_assumed_of_the_steps_own_variable():
    paper = Paper("test")
    paper.claim("any", "v <= v", vars={"v": "real"})
    paper.claim("user", "u > 0", vars={"u": "real"}, uses=[use("any", {"v": u})])
    assert [str(premise) for premise in Plan(paper).nodes[-1].claim.premises] == ["u <= u"]


def test_a_size_is_inferred_or_else_guarded(paper):
    A, B = matrix("A", K, K), matrix("B", N, 2)
    paper.claim("square", norm(A) <= K)
    (premise,) = premises(paper, norm(B) <= t, use("square", {A: B}))
    assert premise == "N != 2 or N < 1 or norm(B) <= N"


def test_the_size_of_a_premises_matrix_narrows_the_step_for_its_users_too(paper):
    paper.claim("matrix", norm(matrix("A", K, 1)) <= t)
    paper.claim("narrowed", "K > 0", uses=["matrix"])
    assert premises(paper, "K > -1", "narrowed") == ["K < 1 or K > 0"]


def test_a_citation_that_rests_on_the_papers_own_steps_has_no_slots(paper):
    paper.cited("derived", "A rule", states="risk > 0", uses=["lemma"])
    with pytest.raises(ClaimError, match="it is about risk"):
        premises(paper, "other > 0", use("derived", {"risk": "other"}))


def test_for_any_gives_an_instance_at_every_value(paper):
    paper.claim("square", "t^2 <= N*t", given=["N >= 1", "0 <= t <= 1"])
    everywhere = use("square", {t: "t/2"}, for_any=[t])
    assert premises(paper, "N >= 0", everywhere) == [
        "N < 1 or ForAll(0 > t/2 or t/2 > 1 or (t/2)^2 <= N*(t/2), t)"
    ]


def test_for_any_keeps_the_hypotheses_on_its_variable(paper):
    paper.declare(f="function(real)")
    paper.cited("some", "A book", states="f(t) >= 0", given=["t >= 1"])
    everywhere = use("some", for_any=[t])
    assert verdict(paper, "f(2) >= 0 and f(3) >= 0", everywhere) == "proved"
    assert verdict(paper, "f(0) >= 0", everywhere) != "proved"


@pytest.mark.parametrize(
    ("statement", "name", "problem"),
    [
        ("risk >= t", "t", "about opaque quantities"),
        ("norm(A) >= 0", "t", "no variable of this instance"),
        ("norm(A) >= 0", "N", "no family and no size"),
        ("Sum(a[k]^2, (k, 1, K)) >= 0", "a", "no family and no size"),
        ("Prob(X > t) >= 0", "X", "plain variables"),
    ],
)
def test_for_any_takes_only_a_plain_variable(paper, statement, name, problem):
    paper.declare(A="matrix(N, N)", X="random real")
    paper.cited("general", "A book", states=statement)
    with pytest.raises(ClaimError, match=problem):
        premises(paper, "N >= 0", use("general", for_any=[name]))


def test_an_opaque_function_of_several_arguments_stands_only_for_itself(paper):
    paper.opaque("gain", type="function(integer, integer)", free_of=[k])
    paper.cited("rising", "A book", states="gain(k, 1) < gain(k, 2)")
    assert premises(paper, "N >= 0", use("rising", {k: 3})) == ["gain(3, 1) < gain(3, 2)"]
    paper.claim("lower", "gain(k, 1) <= gain(k, 2)", uses=["rising"])
    turned = use("lower", {"gain": "Lambda(gain(j, i), (i, integer), (j, integer))"})
    paper.claim("turned", "gain(1, k) <= gain(2, k)", uses=[turned])
    with pytest.raises(ClaimError, match="it is about gain"):
        Plan(paper, ["turned"])


def test_a_lambda_that_binds_one_name_twice_is_not_the_function_itself():
    paper = Paper("twice")
    paper.declare(h="function(real, real)")
    paper.opaque("risk")
    paper.opaque("gain", type="function(real, real)")
    paper.cited("rising", "A book", states="gain(0, 1) < gain(0, 2)")
    paper.cited("named", "A book", states="risk == h(0, 1)")
    diagonal = use("rising", {"gain": "Lambda(gain(y, y), y, y)"})
    paper.claim("gains", "gain(1, 1) < gain(2, 2)", uses=[diagonal])
    paper.claim("risks", "risk == h(1, 1)", uses=[use("named", {"h": "Lambda(h(y, y), y, y)"})])
    for label in ("gains", "risks"):
        with pytest.raises(ClaimError):
            Plan(paper, [label])
