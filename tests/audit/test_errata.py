"""Errata, repairs and standing."""

import pytest

from kronproof import Paper, chain


@pytest.fixture
def paper():
    paper = Paper("test")
    paper.declare(x="real", y="real")
    paper.opaque("risk")
    paper.cited("source", "A book", states="risk <= x^2")
    paper.claim("slip", "x^2 <= x", given=["x >= 0"])
    paper.claim("middle", "risk <= x", given=["x >= 0"], uses=["source", "slip"])
    paper.claim("theorem", "risk <= 2*x", given=["x >= 0"], uses=["middle"], headline="Theorem")
    return paper


def statuses(report):
    return {result.label: result.status for result in report if result.status != "as recorded"}


def test_a_fault_breaks_what_rests_on_it_without_refuting_it(paper):
    report = paper.verify()
    theorem = report["theorem"]
    assert (theorem.verdict, theorem.standing, theorem.causes) == ("proved", "broken", ("slip",))
    assert theorem.citations == ("A book",)
    assert "assuming" in theorem.statement
    assert statuses(report) == {"slip": "surprise"}


def test_dependents_are_checked_again_and_may_no_longer_follow(paper):
    paper.erratum("slip", "It needs x <= 1.", witness={"x": 2}, given=["0 <= x <= 1"])
    report = paper.verify()
    assert report["slip"].witness == {"x": "2"}
    assert report["slip.repaired"].verdict == "proved"
    assert report.repaired("theorem").causes == ("middle.repaired",)
    assert statuses(report) == {"middle.repaired": "surprise"}


def test_a_repair_carried_through_restates_the_theorem(paper):
    paper.erratum("slip", "It needs x <= 1.", given=["0 <= x <= 1"])
    paper.repair("middle", given=["0 <= x <= 1"])
    paper.repair("theorem", given=["0 <= x <= 1"])
    paper.sharpen("theorem", "risk <= x", given=["0 <= x <= 1"])
    report = paper.verify()
    assert (report["theorem"].standing, report.repaired("theorem").standing) == (
        "broken",
        "established",
    )
    sharpened = report["theorem.sharpened"]
    assert (sharpened.standing, sharpened.provenance) == ("established", "ours")
    assert not statuses(report)


@pytest.mark.parametrize(
    ("statement", "erratum", "status"),
    [
        ("x <= y", {"witness": {"x": 7}, "at_scale": {"x": "1e6", "y": 0}}, "as recorded"),
        ("x <= y", {"witness": {"x": 1, "y": 0}, "at_scale": {"x": 0, "y": 1}}, "surprise"),
        ("x <= x", {}, "surprise"),
        ("x <= y", {"kind": "gap"}, "surprise"),
        ("risk <= y", {"kind": "gap"}, "as recorded"),
        ("risk <= y", {"kind": "false"}, "surprise"),
        ("x <= y", {"kind": "typo"}, "as recorded"),
        ("x <= x + 2", {"kind": "loose"}, "as recorded"),
        ("x <= y", {"kind": "loose"}, "surprise"),
    ],
)
def test_an_erratum_must_reproduce_as_its_kind(paper, statement, erratum, status):
    paper.erratum(paper.claim("1", statement), "A fault.", **erratum)
    assert paper.verify(["1"])["1"].status == status


def test_a_partial_witness_is_completed(paper):
    step = paper.claim("1", "a[1] <= x", vars={"a": "real[1..2]"})
    paper.erratum(step, "A fault.", witness={"a": [7, "1/3"]})
    assert paper.verify(["1"])["1"].witness["a"] == "[7, 1/3]"


def test_a_links_erratum_explains_its_chain(paper):
    step = paper.claim("1", chain("x^2").le("x", "a").le("2*x"), given=["x >= 0"])
    paper.erratum(step["a"], "It needs x <= 1.", given=["0 <= x <= 1"])
    paper.repair(step, given=["0 <= x <= 1"])
    report = paper.verify(["1"])
    assert report["1"].causes == ("1.a",)
    assert report.repaired("1").standing == "established"
    assert not statuses(report)


def test_a_fault_of_a_reconstruction_is_not_the_authors(paper):
    paper.claim("guess", "x <= y", provenance="reconstructed")
    paper.claim("printed", "x <= x", uses=["guess"])
    paper.claim("leap", "risk <= x", uses=[paper.missing("lost", "The display is lost.")])
    paper.claim("false", "y <= 0", uses=["lost"])
    report = paper.verify(["printed", "leap", "false"])
    found = {r.label: (r.standing, r.fault_is_reconstructed) for r in report}
    assert found == {
        "guess": ("open", True),
        "printed": ("open", False),
        "lost": ("open", False),
        "leap": ("open", True),
        "false": ("broken", False),
    }


def test_a_long_proof_is_no_deep_recursion():
    paper = Paper("test")
    paper.missing("0", "Lost.")
    for number in range(1, 1500):
        paper.definition(str(number), "A name.", uses=[str(number - 1)])
    assert paper.verify(["1499"])["1499"].causes == ("0",)
