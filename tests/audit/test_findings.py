"""Findings, and what a report concludes of each main result."""

import json

import pytest

from kronproof import ClaimError, Paper
from kronproof.audit.replay import ConfirmPaper
from kronproof.report import html, latex, markdown
from kronproof.report.data import report_json
from kronproof.report.terminal import summary
from kronproof.report.wording import our_forms_text
from tests.report.reading import written


@pytest.fixture
def paper():
    paper = Paper("test")
    paper.declare(x="real", n="integer")
    paper.opaque("risk")
    paper.cited("source", "A book", states="risk <= x^2")
    paper.claim("1", "x^2 <= x", given=["x >= 0"])
    paper.claim("theorem", "risk <= x", given=["x >= 0"], uses=["source", "1"], headline="Theorem")
    return paper


def concluded(paper, label="theorem"):
    return next(x for x in paper.verify().conclusions if x.label == label)


def restate(paper):
    paper.erratum("1", "It needs x <= 1.", given=["0 <= x <= 1"])
    paper.repair("theorem", given=["0 <= x <= 1"])


def saved(paper):
    return json.loads("".join(report_json([paper.verify()])))["papers"][0]


def test_a_run_of_some_steps_does_not_judge_a_proof_whose_fault_it_left_out(paper):
    paper.erratum("1", "It needs x <= 1.", given=["0 <= x <= 1"])
    uses = ["source", "1.repaired"]
    paper.claim("other", "risk <= x", given=["0 <= x <= 1"], uses=uses, headline="Other")
    (conclusion,) = paper.verify(["other"]).conclusions
    assert (conclusion.truth, conclusion.proof) == ("true", "unknown")


def test_findings_are_grouped_and_sorted_and_know_what_they_affect(paper):
    restate(paper)
    for label in "234":
        paper.erratum(paper.claim(label, "x > 0"), f"Typo {label}.", kind="typo")
    paper.finding("remark", ["source"], "There is a newer edition.")
    paper.finding("argument", ["2", "1"], "One cause.")
    paper.finding("statement", ["3"])
    assert saved(paper)["findings"] == [
        {"weight": weight, "sentence": sentence, "labels": labels, "affects": affects}
        for weight, sentence, labels, affects in [
            ("statement", "Typo 3.", ["3"], []),
            ("argument", "One cause.", ["2", "1"], ["theorem"]),
            ("slip", "Typo 4.", ["4"], []),
            ("remark", "There is a newer edition.", ["source"], ["theorem"]),
        ]
    ]
    assert [finding.labels for finding in paper.verify(["2"]).findings] == [("2",)]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("grave", ["1"]), "unknown weight"),
        (("slip", "1"), "a list of steps"),
        (("slip", ["2"]), "has no step"),
        (("slip", ["source"]), "record one first"),
        (("remark", ["source"]), "needs a sentence"),
        (("slip", ["1"]), "another finding"),
    ],
)
def test_a_malformed_finding_is_refused(paper, arguments, words):
    restate(paper)
    paper.finding("slip", ["1"])
    with pytest.raises(ClaimError, match=words):
        paper.finding(*arguments)


def test_an_erratum_that_restates_a_result_weighs_as_a_statement(paper):
    restate(paper)
    assert [finding.weight for finding in paper.verify().findings] == ["statement"]
    sentence = "Unknown as printed, true as corrected; its proof stands once slips are corrected."
    assert concluded(paper).sentence == sentence


def test_a_fault_without_an_erratum_leaves_the_proof_in_need(paper):
    conclusion = concluded(paper)
    assert (conclusion.truth, conclusion.proof) == ("unknown", "new argument")


@pytest.mark.parametrize("used", ["2", "2.repaired"])
def test_a_typo_does_not_read_as_a_broken_theorem(paper, used):
    paper.erratum(paper.claim("2", "x^2 > 0"), "A typo.", kind="typo", repair="x^2 >= 0")
    paper.claim("lemma", "x^2 > -1", uses=[used], headline="Lemma")
    sentence = "True as printed; its proof stands once slips are corrected."
    assert concluded(paper, "lemma").sentence == sentence


def test_a_slip_is_not_called_corrected_until_its_repair_is_checked(paper):
    paper.erratum("1", "A typo.", kind="typo")
    assert concluded(paper).proof == "unknown"


@pytest.mark.parametrize(
    ("given", "is_reached"),
    [([], True), (["x >= 0"], True), (["x >= 1"], False), (["x >= 0", "n > 0"], False)],
)
def test_another_proof_must_need_no_further_hypothesis(paper, given, is_reached):
    paper.cited("better", "Another book", states="risk <= x")
    paper.claim("ours", "risk <= x", given=given, uses=["better"])
    conclusion = concluded(paper)
    assert conclusion.reached_by == ("ours" if is_reached else None)
    assert conclusion.truth == ("true" if is_reached else "unknown")


@pytest.mark.parametrize("provenance", ["printed", "reconstructed"])
def test_our_route_to_a_reconstruction_is_not_said_to_reach_what_is_printed(paper, provenance):
    paper.claim("lemma", "x^2 > -1", uses=["1"], headline="Lemma", provenance=provenance)
    paper.claim("ours", "x^2 > -1")
    assert our_forms_text(paper.verify(), "lemma") == f"as {provenance}: established (ours)"


def test_a_proof_for_integers_does_not_reach_a_statement_about_reals(paper):
    paper.claim("lemma", "y^2 >= y", vars={"y": "real"}, uses=["1"], headline="Lemma")
    paper.claim("whole", "y^2 >= y", vars={"y": "integer"})
    outline = paper.verify().outline
    assert not outline.steps["whole"].covers(outline.steps["lemma"])


def test_a_proof_that_rests_on_a_test_says_so(paper):
    paper.check("measured", states="risk <= x")(lambda: None)
    sentence = "True as printed (tested); its proof needs a new argument."
    assert concluded(paper).sentence == sentence


def test_only_its_own_witness_makes_a_result_false(paper):
    paper.claim("lemma", "x > 0", headline="Lemma")
    paper.claim("guess", "x > 0", headline="Guess", provenance="reconstructed")
    assert [x.truth for x in paper.verify().conclusions] == ["unknown", "false", "unknown"]


def test_a_fault_of_a_reconstruction_is_only_a_remark(paper):
    paper.erratum(paper.claim("2", "x > 0", provenance="reconstructed"), "It fails at 0.")
    paper.finding("statement", ["2"])
    assert [finding.weight for finding in paper.verify().findings] == ["remark"]


def test_a_lost_result_is_never_called_broken(paper):
    paper.missing("lost", "The display is lost.", uses=["1"], headline="Lemma")
    report = paper.verify(["lost"])
    assert report["lost"].standing == "broken"
    assert report.conclusions[0].sentence == "Unknown: it is lost from our copy."
    for text in (summary(report), markdown.render([report]), latex.render([report])):
        assert "broken" not in text


def test_the_share_is_that_of_the_papers_own_steps(paper):
    restate(paper)
    paper.check("ours", provenance="ours")(lambda: None)
    paper.check("theirs")(lambda: None)
    assert paper.verify().decided == (2, 3)


def test_reports_lead_with_grave_findings_and_are_brief_on_slips(paper):
    for number in range(2, 16):
        paper.erratum(paper.claim(str(number), "x > 0"), f"Detail {number}.", kind="typo")
        paper.finding("slip", [str(number)], f"Slip {number}.")
    restate(paper)
    report = paper.verify()
    screen = summary(report)
    assert "It needs x" in screen and "Slip 2." not in screen and "14 slips" in screen
    assert "Slip 2." in summary(report, all_steps=True)
    for form in (html, latex, markdown):
        page = written(form, report)
        assert max(page.index("true as corrected"), page.index("It needs x")) < page.index(
            "Slip 2."
        )
        assert ("Detail 2." in page) == (form is html)


@pytest.mark.parametrize(
    ("forge", "words"),
    [
        (lambda data: None, None),
        (lambda data: data["conclusions"][0].update(truth="true"), "conclusions do not follow"),
        (lambda data: data["findings"][0].update(affects=[]), "findings do not follow"),
        (lambda data: data["findings"].clear(), "findings do not follow"),
        (lambda data: data["findings"][0].update(weight="none"), "malformed"),
    ],
)
def test_replay_derives_findings_and_conclusions_again(paper, forge, words):
    restate(paper)
    data = saved(paper)
    forge(data)
    objections = ConfirmPaper(data)()
    assert words in objections[None] if words else not objections
