"""What the kernel accepts should not turn on earlier work, or on z3's luck within its budget."""

import pytest

from kronproof.kernel import (
    Certificate,
    Checker,
    Goal,
    Proof,
    Rejected,
    check_proof,
    replay,
    solver,
)
from kronproof.kernel.algebra.normal import normalizer
from kronproof.kernel.arithmetic import Facts, facts_of
from kronproof.kernel.proof import check
from kronproof.kernel.verdict import goals
from kronproof.logic import ZERO, variable
from kronproof.search.decide import decide
from kronproof.syntax.claims import parse_claim
from kronproof.syntax.parse import parse


def test_a_replay_ignores_the_normal_forms_of_earlier_claims():
    claim = parse_claim(
        "Product(1 - x[k], (k, 1, K)) >= 1 - Sum(x[k], (k, 1, K))",
        vars={"K": "integer", "x": "real[1..K]"},
        given=["K > 0", "All(x[k] >= 0, (k, 1, K))", "All(x[k] <= 1, (k, 1, K))"],
    )
    evidence = decide(claim, seconds=60).to_json()
    product = claim.show.args[0]
    with Checker():
        earlier = normalizer(claim.given)
        earlier.known[product] = earlier.ring.power(product)  # as a product of roots leaves it
        assert replay(evidence).kind == "proved"


def test_one_normal_form_is_not_taken_from_another():
    names = {"K": "integer", "s": "real"}
    claim = parse_claim("Sum(sqrt(s)^(K - k), (k, 0, K)) > 0", vars=names, given=["K > 0", "s > 0"])

    def signs_behind(term, earlier):
        with Checker() as checker:
            normal = normalizer(claim.given)
            for each in (*earlier, term):
                normal.of(each)
            return set(checker.found_signs)

    whole = claim.show.args[0]
    with Checker():
        tidied = normalizer(claim.given).tidy(whole)
    assert signs_behind(tidied, []) <= signs_behind(tidied, [whole])


def poison_a_normal_form(goal):
    left, right = goal.show.args
    normalizer(goal.given).of(left - right).terms.clear()
    return Proof("identity")


def poison_what_arithmetic_knows(goal):
    facts_of(goal.given).enough[goal.show] = 0
    return Proof("arithmetic")


@pytest.mark.parametrize("poison", [poison_a_normal_form, poison_what_arithmetic_knows])
def test_nothing_that_the_search_does_to_its_caches_reaches_a_verdict(poison):
    claim = parse_claim("x >= exp(x)", vars={"x": "real"})
    [goal] = goals(claim)
    with Checker():
        proof = poison(goal)
        check(goal, proof)  # the search itself is fooled
        with pytest.raises(Rejected):
            check_proof(claim, Certificate({goal: proof}), {"x": ZERO})
    with pytest.raises(Rejected):
        check(goal, proof)


def by_identity(given, signs):
    claim = parse_claim("Abs(x) == x", vars={"x": "real"}, given=[given])
    listed = [Goal(claim.given, parse(sign, claim.scope)) for sign in signs]
    certificate = Certificate(dict.fromkeys(goals(claim), Proof("identity")), listed)
    return check_proof(claim, certificate, {"x": ZERO})


def test_wrong_signs_in_a_certificate_prove_nothing():
    signs = [str(sign.show) for sign in by_identity("x^3 >= 0", []).certificate.signs]
    assert signs
    with pytest.raises(Rejected):
        by_identity("x^3 >= -1", signs)


def test_a_verdict_keeps_only_the_signs_that_hold():
    found = by_identity("x^3 >= 0", []).certificate.signs
    padded = by_identity("x^3 >= 0", ["-x >= x", "x < 0", *(str(sign.show) for sign in found)])
    assert padded.certificate.signs == found


@pytest.mark.parametrize(
    ("fact", "stated"),
    [
        ("a < b", {"a < b", "b > a", "a <= b", "b >= a"}),
        ("a >= b", {"a >= b", "b <= a"}),
        ("a != b", set()),
    ],
)
def test_a_hypothesis_restated_needs_no_solver(fact, stated):
    names = [variable("a"), variable("b")]
    facts = Facts((parse(fact, names),))
    forms = [f"{x} {op} {y}" for x, y in ("ab", "ba") for op in ("<", "<=", ">", ">=")]
    assert {form for form in forms if facts.is_stated(parse(form, names))} == stated


def test_a_replay_asks_the_solver_only_what_it_can_prove(monkeypatch):
    claim = parse_claim(
        "Sum(a[k]^2 - 2*a[k] + 1, (k, 1, n)) + Sum(a[k], (k, 1, n))^2 + x^2 + 1 >= 2*x",
        vars={"n": "integer", "a": "real[1..n]", "x": "real"},
        given=["n >= 1"],
    )
    evidence, replies, reply = decide(claim, seconds=60).to_json(), [], solver._reply
    monkeypatch.setattr(solver, "_reply", lambda *x: replies.append(reply(*x)) or replies[-1])
    assert replay(evidence).kind == "proved"
    assert set(replies) == {"unsat"}
