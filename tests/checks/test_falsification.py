"""A false constant in a lemma beneath a main result costs that result its standing."""

from dataclasses import replace

import pytest

from kronproof.audit.jobs import Decide
from kronproof.audit.plan import Plan
from kronproof.kernel.argument.standing import Standing
from kronproof.syntax.parse import parse
from kronproof_checks import classification, minimax

SHARP, CONVERSE = "theorem1.sharpened", "theorem4.sharpened"


@pytest.fixture(scope="module")
def nodes():
    plans = (Plan(audit.paper) for audit in (minimax, classification))
    return {(plan.paper.name, node.label): node for plan in plans for node in plan.nodes}


def premises_beneath(node, found):
    for used, premise in zip(node.uses, node.premises, strict=True):
        if premise and used not in found:
            found.add(used)
            premises_beneath(used, found)
    return found


def standing(node, verdicts, known):
    """With these verdicts, where every other claim is proved and every test passes."""
    if node not in known:
        usual = {"claim": "proved", "check": "tested"}.get(node.step.kind, node.step.kind)
        uses = tuple(standing(used, verdicts, known) for used in node.uses)
        verdict = verdicts.get(node, usual)
        known[node] = Standing(node.deduction, verdict, uses, False, True)
    return known[node]


@pytest.mark.parametrize(
    ("paper", "results", "lemma", "old", "new"),
    [
        ("minimax", "lemma1", "68.union.3", "/2", "/3"),
        ("minimax", "lemma3 theorem1 theorem2", "21.markov", "4*q", "q/4"),
        ("minimax", f"{SHARP} theorem3.sharpened", f"{SHARP}.square", "2*inner", "3*inner"),
        ("minimax", "lemma2 theorem1 corollary1", "31.lower.mode", "1 - t", "1"),
        ("minimax", f"{SHARP} theorem2.sharpened", f"{SHARP}.permuted.4", "j], (j", "j]^2, (j"),
        ("minimax", "lemma4 lemma5 theorem2 theorem3", "103.s", "4*K", "3*K"),
        ("minimax", "theorem2 theorem3", "49.repaired.power", "9", "1/99"),
        ("minimax", "theorem2 theorem2.sharpened", "26.random", "s/width", "1/width"),
        ("minimax", "theorem3 theorem3.sharpened", "26.separable.2", "/P", "/(2*P)"),
        ("minimax", "theorem4", f"{CONVERSE}.radii", "0.1", "0.09"),
        ("minimax", f"{SHARP} corollary1.sharpened", f"{SHARP}.flip.4", "4", "3"),
        ("minimax", "theorem2.sharpened theorem3.sharpened", f"{SHARP}.kept", "u/P", "u/(2*P)"),
        ("minimax", CONVERSE, f"{CONVERSE}.scaling.triangle", "norm(a_tilde - a)", "0"),
        (
            "classification",
            "theorem2",
            "theorem2.repaired.above",
            "variance*Identity(joint)",
            "2*variance*Identity(joint)",
        ),
        ("classification", "lemma1", "lemma1.bits", "- 1", "+ 1"),
        (
            "classification",
            "theorem1 corollary1",
            "theorem1.volume.i",
            "log(least)",
            "log(4*least)",
        ),
        ("classification", "theorem2.sharpened", "theorem2.sharpened.plane", "2*sigma/", "sigma/"),
        ("classification", "theorem3.sharpened", "gaussian.digamma", "+ 2", "+ 1"),
        (
            "classification",
            "theorem3.sharpened",
            "theorem3.sharpened.exponent",
            "<= -m1",
            "<= -9*m1",
        ),
    ],
)
def test_a_false_constant_costs_the_standing(nodes, paper, results, lemma, old, new):
    beneath = nodes[paper, lemma]
    claim = beneath.claim
    scope = [*claim.variables, *(name for name, _ in claim.lets)]
    changed = parse(str(claim.show).replace(old, new), scope)
    assert changed is not claim.show
    verdict = Decide(replace(claim, show=changed), 30, case=beneath.step.case)()["verdict"]
    assert verdict in ("refuted", "gap")
    for label in results.split():
        result = nodes.get((paper, f"{label}.repaired")) or nodes[paper, label]
        assert beneath in premises_beneath(result, set())
        assert standing(result, {}, {}).level == "established"
        assert standing(result, {beneath: verdict}, {}).level == "broken"


def test_no_main_result_of_ours_rests_on_a_test(nodes):
    headlines = [key for key, node in nodes.items() if node.step.headline]
    ours = [
        (paper, label + end) for paper, label in headlines for end in (".repaired", ".sharpened")
    ]
    levels = {key: standing(nodes[key], {}, {}).level for key in ours if key in nodes}
    assert len(levels) > 20 and set(levels.values()) == {"established"}, levels


def test_the_exact_prelog_has_its_net_and_its_checks_from_premises(nodes):
    beneath = premises_beneath(nodes["classification", "theorem3.sharpened"], set())
    assert {"textbook.net", "textbook.transfer", "textbook.product"} <= {x.label for x in beneath}
