import subprocess
import sys

import pytest
from sympy import Symbol, sqrt

from kronproof import ClaimError, Paper, chain, prove
from kronproof.audit.deferral import deferring

x = Symbol("x", positive=True)


@pytest.fixture
def paper():
    paper = Paper("test", symbols=[x])
    paper.declare(y="real", n="integer")
    return paper


def test_a_chain_is_a_step_for_each_link_and_one_for_its_ends(paper):
    step = paper.claim("1", chain(x).lt(2 * x, "a").eq("x + x").le(3 * x), headline="Lemma")
    assert list(paper.steps) == ["1.a", "1.2", "1.3", "1"]
    assert str(step.statement.claim.show) == "x < 3*x"
    assert step["a"] is paper["1.a"]
    assert [result.label for result in paper.verify().headlines] == ["1"]


def test_a_chain_does_not_stop_at_its_first_bad_link(paper):
    paper.claim("1", chain("y").le("y - 1").le("y").le("y - 2"))
    assert [result.verdict for result in paper.verify()][:3] == ["refuted", "proved", "refuted"]


def test_a_let_keeps_the_domain_that_sympy_would_cancel(paper):
    root = paper.let("root", sqrt(1 - x))
    paper.claim("1", root**2 <= 1)
    assert paper.verify()["1"].verdict == "ill-posed"


def test_only_runs_a_label_with_its_parts_and_what_they_use(paper):
    paper.claim("1", "y <= y")
    paper.claim("12", "y < y")
    paper.claim("2", chain("y").le("y + 1", uses=["1"]))
    assert {result.label for result in paper.verify(["2"])} == {"1", "2", "2.1"}
    assert [result.label for result in paper.verify(["1"])] == ["1"]


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda p: p.claim("1", "z > 0"), "step 1: .*z is not declared"),
        (lambda p: p.claim("1", x == 1), "write Eq"),
        (lambda p: p.claim("1", x < 0.5), "is a float"),
        (lambda p: p.claim("1", x < 1, gven=[]), "did you mean 'given'"),
        (lambda p: p.claim("1", x < 1, given="y > 0"), "given takes a list"),
        (lambda p: p.claim("1", chain(x).le(1).ge(0)), "both up and down"),
        (lambda p: [p.claim("1", x < 1), p.claim("1", x < 2)], "used twice"),
        (lambda p: p.let("x", "y + 1"), "already has a name x"),
        (lambda p: p.erratum(p.cited("1", "A book"), "Wrong."), "no evidence"),
        (lambda p: p.property("1")(lambda: None), "needs @given"),
        (lambda p: [p.claim("1", x < 1, uses=["lemma"]), p.verify()], "has no step 'lemma'"),
        (lambda p: [p.claim("1", x < 1, uses=["1"]), p.verify()], "circular: 1 uses 1"),
    ],
)
def test_a_mistake_is_named(paper, write, message):
    with pytest.raises(ClaimError, match=message):
        write(paper)


def test_a_result_is_true_only_if_proved():
    assert prove("n^2 >= n", integer=["n"])
    assert not prove("n^2 >= n")
    assert not prove(chain(x).le(x - 1).le(x + 1))


def test_a_misspelt_integer_is_not_ignored():
    with pytest.raises(ClaimError, match="N is given a type"):
        prove("n^2 >= n", integer=["N"])


def test_text_needs_no_heavy_library_in_the_callers_process():
    code = (
        "import sys, kronproof; assert kronproof.prove('x^2 >= 0');"
        "assert not {'sympy', 'numpy', 'z3', 'flint'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_deferred_step_is_read_among_the_names_of_its_time(paper):
    with deferring():
        early = paper.claim("1", "y + later >= y", vars={"idle": "real"})
        sound = paper.claim("2", "x + y^2 > 0")
        paper.let("later", "x")
    assert str(sound.statement.claim.show) == "x + y^2 > 0"
    with pytest.raises(ClaimError, match=r"step 1: .*later"):
        paper.verify(only=[early.label])


@pytest.mark.parametrize("statement", ["z^2 >= 0", "z² >= 0", Symbol("z", real=True) ** 2 >= x])
def test_a_step_that_brings_a_new_name_is_not_deferred(paper, statement):
    with deferring():
        paper.claim("1", statement, vars={"z": "real"} if isinstance(statement, str) else {})
        with pytest.raises(ClaimError, match="an earlier step takes z for a variable"):
            paper.let("z", "1")
