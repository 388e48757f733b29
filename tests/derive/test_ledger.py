"""Ledgers of small audits, whose factors can be worked out on paper."""

import math
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from kronproof import ClaimError, Ledger, Paper, chain, use
from kronproof.derive.ledgers.ledger import ledger_of
from kronproof.report import html
from kronproof.report.waterfall import waterfall
from tests.report.reading import archive_of


def factors(losses):
    assert math.prod(row.lost_here for row in losses) == pytest.approx(losses.ratio)
    assert max(losses.best / losses.theorem, losses.theorem / losses.best) == pytest.approx(
        losses.ratio
    )
    return {row.label: pytest.approx(row.lost_here, rel=3e-3) for row in losses}


@pytest.fixture
def paper():
    paper = Paper("example")
    paper.declare(x="real", n="integer")
    paper.opaque("error", nonnegative=True)
    paper.opaque("bias", nonnegative=True)
    setting = ["n >= 1", "0 < x < 1"]
    paper.cited("split", "a source", states="error <= 2*bias^2")
    paper.cited("source", "a source", states="bias <= n*x*(1 - x)", given=setting)
    rounded = chain("bias").le("n*x*(1 - x)", uses=["source"]).le("n*x").le("3^n*x")
    paper.claim("1", rounded, given=setting)
    paper.claim("theorem", "error <= 10*9^n*x^2", given=setting, uses=["split", "1"])
    paper.claim("equation", "x == x")
    return paper


AT = {"n": 2, "x": "1/2"}
STEPS = {"theorem": 5, "1.3": 4.5**2, "1.2": 4}


def test_each_link_gets_the_factor_that_it_costs_the_theorem(paper):
    losses = Ledger(paper, "theorem", at=AT).compute()
    assert factors(losses) == STEPS | {"rest": 1}
    assert (losses.largest.label, losses.best) == ("1.3", pytest.approx(0.5, rel=1e-3))
    assert losses.to_json()["rows"][1]["claim"] == "n*x <= 3^n*x"


def test_a_sharpened_lemma_is_a_row_and_a_sharpened_theorem_is_the_rest(paper):
    paper.sharpen("split", "error <= bias^2")
    paper.sharpen("theorem", "error <= x^2/3", uses=[])
    assert factors(Ledger(paper, "theorem", at=AT).compute()) == STEPS | {"split": 2, "rest": 3}


def test_a_lemma_that_is_sharpened_twice_has_two_rows(paper):
    paper.sharpen("split", "error <= bias^2")
    paper.sharpen("split.sharpened", "error <= bias^2/3")
    sharper = {"split": 2, "split.sharpened": 3, "rest": 1}
    assert factors(Ledger(paper, "theorem", at=AT).compute()) == STEPS | sharper


def test_a_repair_is_a_factor_below_one(paper):
    paper.erratum("theorem", "It is a typo.", kind="typo", repair="error <= 20*9^n*x^2")
    Ledger(paper, "theorem", at=AT)
    steps = {"theorem.repaired": 10, "1.3": 4.5**2, "1.2": 4, "rest": 1}
    assert factors(ledger_of(paper, "theorem").compute()) == {"repairs": 0.5} | steps
    assert factors(ledger_of(paper, "theorem.repaired").compute()) == steps


def test_values_that_are_left_out_are_chosen_and_shown(paper):
    losses = Ledger(paper, "theorem").compute({"n": 2})
    assert losses.values.keys() == {"n", "x"}
    assert factors(losses)["1.3"] == 4.5**2


def test_a_parameter_of_the_proof_is_tuned_again_after_each_gain():
    """With a divergence D, two points at a distance h give a risk of h*(1 - D)."""
    paper = Paper("two points")
    paper.declare(h="real", n="real", D="real")
    paper.opaque("risk", free_of=["h", "D"])
    paper.cited("test", "Le Cam", states="risk >= h*(1 - n*h)", given=["h > 0"])
    paper.claim("1", "risk >= h*(1 - 8*n*h)", given=["h > 0", "n > 0"], uses=["test"])
    paper.claim("theorem", "risk >= 1/(40*n)", given=["n > 0"], uses=[use("1", {"h": "1/(16*n)"})])
    losses = Ledger(paper, "theorem", at={"n": 10}).compute()
    assert factors(losses) == {"theorem": 1.25, "1": 8, "rest": 1}


def test_a_hypothesis_that_is_stronger_than_the_premises_need_is_a_row():
    """Step 2 needs the trace of a product, and is not followed. It only hands the guard down."""
    paper = Paper("guards")
    paper.declare(c="real", A="matrix(2, 2)")
    paper.opaque("risk", free_of=["c"])
    paper.opaque("size")
    paper.opaque("overlap")
    paper.cited("count", "a source", states="overlap <= 1", given=["0 < c <= 3"])
    paper.cited("test", "a source", states="risk >= c", given=["size >= 1", "c > 0"])
    paper.cited("sizes", "a source", states="size >= 1 + trace(A*A.T)", given=["overlap <= 1"])
    paper.claim("1", "overlap <= 1", given=["0 < c <= 1"], uses=["count"])
    paper.claim("2", "size >= 1", given=["0 < c <= 1"], uses=["1", "sizes"])
    paper.claim("theorem", "risk >= c", given=["0 < c <= 1"], uses=["test", "2"])
    losses = Ledger(paper, "theorem").compute()
    assert (factors(losses), losses.stops) == ({"1": 3, "rest": 1}, ["2"])
    assert (losses["1"].kind, "c <= 1" in str(losses["1"].claim)) == ("hypothesis", True)


def test_a_quantity_that_the_values_fix_is_its_own_best_bound():
    paper = Paper("numbers")
    paper.claim("1", chain("x*(1 - x)").le("1/4").le("1"), vars={"x": "real"})
    losses = Ledger(paper, "1", at={"x": "1/4"}).compute()
    assert factors(losses) == {"1.2": 4, "1.1": 4 / 3, "rest": 1}


def test_norms_and_long_sums_are_followed():
    paper = Paper("matrices")
    paper.declare(n="integer", A="matrix(n, n)", a="real[1..n]")
    small = ["All(a[k] <= norm(A)^2, (k, 1, n))", "norm(A) <= 1/2"]
    paper.claim("1", "All(a[k] <= 1/2, (k, 1, n))", given=small)
    paper.claim("2", "Sum(a[k], (k, 1, n)) <= 3*n", given=small, uses=["1"])
    assert Ledger(paper, "2", at={"n": 1000}).compute().ratio == pytest.approx(12, rel=1e-3)


@pytest.mark.parametrize(
    ("label", "at", "message"),
    [
        ("theorm", {}, "did you mean 'theorem'"),
        ("equation", {}, "its ratio is 1"),
        ("theorem", {"y": 1}, "no symbol"),
        ("theorem", {"n": 2, "x": 2}, "break the hypothesis x < 1"),
    ],
)
def test_bad_input_is_named(paper, label, at, message):
    with pytest.raises(ClaimError, match=message):
        Ledger(paper, label).compute(at)


def test_a_second_proof_is_followed_where_the_printed_one_is_false(paper):
    setting = ["n >= 1", "0 < x < 1"]
    paper.erratum("split", "It is a typo.", kind="typo", repair="error <= 4*bias^2")
    paper.repair("theorem", "error <= 20*9^n*x^2")
    paper.cited("direct", "a source", states="error <= x^2", given=setting)
    paper.claim("rounding", chain("x^2").le("10*x^2").le("10*9^n*x^2"), given=setting)
    paper.claim(
        "theorem.again", paper["theorem"].source, given=setting, uses=["direct", "rounding"]
    )
    losses = Ledger(paper, "theorem", at=AT).compute()
    assert factors(losses) == {"rounding.2": 81, "rounding.1": 10, "rest": 1}
    assert (losses.proof, "theorem.repaired" in losses.summary) == ("theorem.again", True)
    assert factors(ledger_of(paper, "theorem.repaired").compute())["theorem.repaired"] == 5


def test_means_are_taken_of_what_holds_surely_and_chances_are_added():
    paper = Paper("random")
    paper.declare(X="random real", Y="random real", Z="random real")
    paper.cited("sure", "a source", states="X <= Y/2 + 10*Indicator(not (-1 < Z < 1))")
    paper.cited("mean", "a source", states="Mean(Y) <= 2")
    paper.cited("tails", "a source", states="Prob(Z >= 1) <= 1/20 and Prob(Z <= -1) <= 1/20")
    paper.claim("theorem", "6 >= Mean(X)", uses=["sure", "mean", "tails"])
    assert factors(Ledger(paper, "theorem").compute()) == {"theorem": 3, "rest": 1}


def test_a_lemma_for_one_case_of_a_proof_is_not_taken_to_hold_in_all():
    paper = Paper("cases")
    paper.declare(v="vector(2)", w="vector(2)")
    paper.cited("near", "a source", states="norm(v) <= 1", given=["norm(w) <= 2"])
    paper.cited("far", "a source", states="norm(v) <= 8", given=["norm(w) > 2"])
    paper.claim("theorem", "norm(v) <= 8", uses=["near", "far"])
    assert factors(Ledger(paper, "theorem").compute()) == {"rest": 1}


def test_a_matrix_or_a_term_can_be_set_and_a_term_that_is_left_out_is_chosen():
    paper = Paper("terms")
    paper.declare(n="integer", A="matrix(n, n)")
    paper.claim("1", chain("spectral_norm(A)").le("norm(A)").le("norm(A) + 3"))
    ledger = Ledger(paper, "1")
    assert factors(ledger.compute({"A": [[3, 0], [0, 4]]})) == {"1.2": 1.6, "1.1": 1.25, "rest": 1}
    assert factors(ledger.compute({"norm(A)": 1})) == {"1.2": 4, "rest": 1}
    chosen = ledger.compute()
    assert chosen.ratio == pytest.approx(1 + 3 / Fraction(chosen.values["norm(A)"]), rel=1e-3)
    with pytest.raises(ClaimError, match="row by row"):
        ledger.compute({"A": [[1, 2], [3]]})


def test_the_page_draws_the_ledger_of_a_main_result(paper):
    paper.claim("main", "error <= 1", given=["bias <= 1/2"], uses=["split"], headline="Theorem 1")
    Ledger(paper, "main")
    view = archive_of(html.render([paper.verify(["main"], jobs=1)]))["views"]["example/step/main"]
    assert "× 2</text>" in view


def test_the_bars_of_the_waterfall_are_as_long_as_the_logarithms_of_the_factors(paper):
    paper.claim("<b>", "error <= 100*9^n*x^2", given=["n >= 1", "0 < x < 1"], uses=["theorem"])
    losses = Ledger(paper, "<b>", at=AT).compute()
    svg = ElementTree.fromstring(waterfall(losses))
    assert "<b>" in [element.text for element in svg]
    *bars, _ = (float(element.get("width")) for element in svg if element.get("fill"))
    scales = [bar / math.log(row.lost_here) for bar, row in zip(bars, losses, strict=False)]
    assert scales == pytest.approx([scales[0]] * 4, rel=1e-3)
