"""The classification audit leaves nothing out, and says where each step comes from."""

import pytest

from kronproof import formulas
from kronproof_checks.classification import experiments, paper

STATEMENTS = [
    *(f"lemma{number}" for number in (1, 2, 3, 4)),
    *(f"theorem{number}" for number in (1, 2, 3)),
    "corollary1",
]
SECTIONS = ["angles", "gap", "appendixA", "appendixC", "ksld2", "simulation", "synthetic", "faces"]


def steps_under(prefix):
    return [step for label, step in paper.steps.items() if f"{label}.".startswith(f"{prefix}.")]


@pytest.mark.parametrize("label", STATEMENTS)
def test_each_statement_has_a_step_and_a_formula(label):
    assert label in paper.steps
    assert any(step.kind in ("claim", "check") for step in steps_under(label))
    assert any(key.startswith(f"classification:{label}") for key in formulas.catalogue())


@pytest.mark.parametrize("prefix", SECTIONS)
def test_each_section_has_claims(prefix):
    assert any(step.kind == "claim" for step in steps_under(prefix))


def test_each_equation_of_the_model_has_a_step():
    assert {str(number) for number in range(1, 11)} <= paper.steps.keys()


@pytest.mark.parametrize(
    ("name", "table"), [("table1", experiments.TABLE1), ("table2", experiments.TABLE2)]
)
def test_each_row_of_a_table_is_checked(name, table):
    checked = [set(step.options["given"]) for step in steps_under(name)]
    for title, entries in table.items():
        assert any(set(experiments.row(entries)) <= given for given in checked), title


@pytest.mark.parametrize("label", paper.errata)
def test_each_fault_has_a_checked_repair(label):
    assert paper[f"{label}.repaired"].kind in ("claim", "check")


@pytest.mark.parametrize(
    "label",
    [
        *("theorem2.split", "appendixC.rectangle", "theorem3", "theorem3.gap"),
        *("ksld2.unique", "simulation.bound", "table2.parameters"),
    ],
)
def test_a_fault_in_a_lost_formula_is_not_laid_on_the_authors(label):
    assert label in paper.errata
    assert paper[label].provenance == "reconstructed"


def test_each_step_of_the_paper_has_its_place():
    own = (step for step in paper.steps.values() if step.provenance != "ours")
    assert [step.label for step in own if not step.place] == []
