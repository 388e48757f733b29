"""The determinant of a matrix after an update of low rank."""

from collections.abc import Iterator
from functools import partial

from kronproof.logic import ONE, Term, apply, subterms
from kronproof.search.moves import lemma, restated
from kronproof.search.plan import Plan, Tactic, in_turn, on_relations
from kronproof.search.state import GoalState
from kronproof.theories.matrices.search.collector import halves
from kronproof.theories.matrices.search.tactics import reduce
from kronproof.theories.matrices.trusted.laws import columns, joined, parts_of
from kronproof.theories.spectra.search.conditions import lemma_at


@on_relations
def by_determinant_lemma(state: GoalState) -> Iterator[Plan]:
    """For det(A + U*W), where the conclusion has the inverse of A too."""
    parts = subterms(state.show)
    inverted = [x.args[0] for x in parts if x.op == "inverse"]
    for whole in (x.args[0] for x in parts if x.op == "det" and x.args[0].op == "plus"):
        for base in (x for x in inverted if {*parts_of("plus", x)} < {*whole.args}):
            update = joined("plus", [x for x in whole.args if x not in parts_of("plus", base)])
            if factors := _thin_factors(update):
                found = lemma_at("the determinant lemma", base, *factors)
                if found.statement.show not in state.given:
                    yield in_turn(*_signs(state), lemma(found), then=_next(state))


def _signs(state: GoalState) -> Iterator[Plan]:
    """Of what is under a logarithm, which then takes the lemma's product apart."""
    for log in (x for x in subterms(state.show) if x.op == "log"):
        yield Plan("cut", (log.args[0] > 0,), first=restated(state.given))


def _next(state: GoalState) -> Tactic | None:
    """An equation is left with nothing but algebra."""
    return partial(reduce, 0) if state.relation == "==" else None


def _thin_factors(matrix: Term) -> tuple[Term, Term] | None:
    """A column and a row whose product it is."""
    scale, core = matrix.args if matrix.op == "scale" else (ONE, matrix)
    for left, right in halves(core) if core.op == "times" else ():
        if columns(left) is ONE:
            return left if scale is ONE else apply("scale", scale, left), right
    return None
