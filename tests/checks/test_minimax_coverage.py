from kronproof_checks.minimax import paper

NAMED = [
    *(f"lemma{n}" for n in range(1, 6)),
    *(f"theorem{n}" for n in range(1, 5)),
    *(f"remark{n}" for n in range(1, 4)),
    "corollary1",
    "table1",
]


def test_every_equation_and_statement_has_a_step():
    printed = [label for label, step in paper.steps.items() if step.provenance != "ours"]
    covered = {label.partition(".")[0] for label in printed}
    assert [name for name in [*map(str, range(1, 150)), *NAMED] if name not in covered] == []


def test_each_step_of_the_paper_has_its_place():
    own = (step for step in paper.steps.values() if step.provenance != "ours")
    assert [step.label for step in own if not step.place] == []
