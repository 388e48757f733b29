"""Options that steps share, keys with several names, and claims at every index."""

import pytest
from sympy import symbols

from kronproof import ClaimError, Paper, chain, use

ROWS = [("j", 1, "i"), ("i", 1, "n")]
SMALL = "All(All(0 <= z[i, j] <= 1, (j, 1, n)), (i, 1, n))"


@pytest.fixture
def paper():
    paper = Paper("sections")
    paper.declare({"i j n": "integer", "x y": "real"}, z="real[1..n, 1..n]")
    paper.claim("square", "x^2 <= x", given=["0 <= x <= 1"])
    return paper


def test_a_step_adds_to_the_options_of_its_sections(paper):
    outer = paper.section("lemma", vars={"a b": "real"}, given=["a > 0"], case={"a b": 1})
    inner = outer.section(".part", vars={"b": "integer"}, given=["b > a"], provenance="ours")
    step = inner.claim(".1", "b >= 1", given=["b < 9"], case={"b": 2})
    assert (step.label, step.provenance) == ("lemma.part.1", "ours")
    assert step.options["given"] == ["a > 0", "b > a", "b < 9"]
    assert step.options["vars"] == {"a": "real", "b": "integer"}
    assert {name: str(value) for name, value in step.case.items()} == {"a": "1", "b": "2"}
    assert outer.claim("2", "a >= 0").options["given"] == ["a > 0"]


def test_a_dot_continues_the_label_in_uses_and_in_links(paper):
    paper.opaque("risk", free_of=["x"])
    lemma = paper.section("lemma")
    lemma.cited(".bound", "a book", states="risk >= x", given=["x <= 2"])
    lemma.claim(".end", chain("risk").ge(2, uses=[use(".bound", x=2)]).gt(1))
    assert paper.verify(["lemma.end"])["lemma.end"].standing == "established"


def test_a_repair_keeps_what_the_section_gave(paper):
    paper.section(vars={"a": "real"}, given=["a >= 0"]).claim("1", "a > 0")
    paper.erratum("1", "It fails at 0.", repair="a + 1 > 0")
    assert paper.verify(["1"]).repaired("1").verdict == "proved"


@pytest.mark.parametrize("statement", ["z[i, j]^2 <= 1", chain("z[i, j]^2").le("z[i, j]").le(1)])
def test_a_claim_holds_throughout_its_ranges(paper, statement):
    square = use("square", x="z[i, j]")
    step = paper.claim("all", statement, for_all=ROWS, given=[SMALL], uses=[square], headline="A")
    assert str(step.statement.claim.show) == "All(All(z[i, j]^2 <= 1, (j, 1, i)), (i, 1, n))"
    assert [x.label for x in paper.steps.values() if x.headline] == ["all"]
    assert paper.verify(["all"])["all"].standing == "established"


def test_a_range_may_be_written_in_sympy(paper):
    k, size = symbols("k size", integer=True)
    paper.claim("all", k**2 >= k + 2, for_all=(k, 2, size))
    assert paper.verify(["all"])["all"].standing == "established"


def test_a_fault_at_one_index_is_repaired_there(paper):
    paper.claim("all", "i < n + x", for_all=("i", 1, "n"), given=["x >= 0"])
    paper.erratum("all.each", "It fails at the last index.", given=["1 <= i <= n", "x > 0"])
    paper.repair("all", given=["x > 0"])
    assert paper.verify(["all"]).repaired("all").standing == "established"


def test_a_claim_that_fails_at_one_index_is_broken(paper):
    paper.claim("all", "i < n", for_all=("i", 1, "n"))
    report = paper.verify(["all"])
    assert (report["all.each"].verdict, report["all"].standing) == ("refuted", "broken")


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (lambda paper: paper.section().claim(".1", "x == x"), "continues a label"),
        (lambda paper: paper.section("s", give=[]), "section s: unknown option 'give'"),
        (lambda paper: paper.section("s").claim(".1", "x == x", given="x > 0"), "s.1: given takes"),
        (lambda paper: paper.claim("1", "x == x", for_all=("i", 1)), r"for_all=\(k, lower"),
        (lambda paper: paper.claim("1", "x == x", for_all=("x", 1, 2)), "an integer variable"),
    ],
)
def test_a_mistake_is_named(paper, record, message):
    with pytest.raises(ClaimError, match=message):
        record(paper)


def test_a_step_has_the_place_of_the_longest_start_of_its_label(paper):
    for label in ("1", "1.a", "1.b", "12"):
        paper.claim(label, "x^2 >= 0")
    repair = paper.repair("1", "x^2 >= -1")
    paper.place("page 2", 1)
    paper.place("page 3", "1.b")
    assert [paper[x].place for x in ("1", "1.a", "1.b", "12")] == [
        "page 2",
        "page 2",
        "page 3",
        None,
    ]
    assert repair.place is None
