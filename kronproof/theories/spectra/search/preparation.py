"""The equations that a goal's definite matrices, inverses, roots and powers bring with them."""

from kronproof.kernel import Goal
from kronproof.kernel.checker import cached
from kronproof.kernel.goal import in_range
from kronproof.logic import REAL, apply, renamed_apart, subterms
from kronproof.search.moves import lemma
from kronproof.search.plan import Plan
from kronproof.theories.matrices.search.collector import instance, is_invertibility, is_square
from kronproof.theories.matrices.search.places import asserted, placed
from kronproof.theories.spectra.search.closing import after, stating
from kronproof.theories.spectra.search.conditions import (
    Conditions,
    invertible,
    lemma_at,
)
from kronproof.theories.spectra.search.theorems import Theorems
from kronproof.theories.spectra.trusted.chapters import EQUATIONS, EXPANSIONS


class Prepared:
    """A goal with more hypotheses, and the steps that add them."""

    def __init__(self, goal: Goal) -> None:
        self.goal, self.steps = goal, list[Plan]()

    def take(self, *plans: Plan) -> None:
        self.goal = after(self.goal, plans)
        self.steps += plans

    def add_symmetries(self) -> None:
        for op, name in (("pd", "definite"), ("psd", "symmetry")):
            for fact, ranges in [*asserted(self.goal.given)]:
                if fact.op == op and fact is not self.goal.show:
                    self.take(lemma(instance(name, fact.args, ranges)))

    def add_sums(self) -> None:
        """That a sum over k is semidefinite is left as a goal on its terms."""
        for term, ranges in dict.fromkeys(placed(*self.goal.terms)):
            if term.op == "MatrixSum" and not ranges and is_square(term):
                renamed = renamed_apart(term, *self.goal.terms)
                each = Goal.of(
                    (*self.goal.given, *in_range(renamed)), apply("psd", renamed.args[0])
                )
                is_new = apply("psd", term) not in self.goal.given
                is_own = term.args[0] in subterms(self.goal.show)
                if is_new and not is_own and Conditions(each).shows(each.show):
                    self.take(lemma(instance("semidefinite sum over k", (term,))))

    def add_signs(self) -> None:
        """The normal form reads no hypothesis on matrices, such as `L >= lambda_max(A)`."""
        conditions = Conditions(self.goal)
        names = [x for x in subterms(self.goal.show) if x.op == "variable" and x.sort is REAL]
        unknown = (x > 0 for x in names if not conditions.normal.scalars.holds(x > 0))
        signs = [*filter(conditions.shows, unknown)]
        self.take(*stating(conditions, self.goal, signs, conditions.support))

    def add_equations(self, group: str) -> bool:
        """Whether the group has any that apply."""
        theorems = Theorems(conditions := Conditions(self.goal))
        has_inverses = any(term.contains("inverse") for term in self.goal.terms)
        drawn = [x for x in theorems.draw(group) if has_inverses or not x.contains("inverse")]
        drawn = [fact for fact in drawn if fact.op != "or" and not theorems.facts[fact].ranges]
        drawn = drawn[:1] if group == EXPANSIONS else drawn
        self.take(*stating(conditions, self.goal, drawn, map(theorems.facts.__getitem__, drawn)))
        return bool(drawn)

    def add_inverses(self) -> None:
        """An inverse in a claim has been shown to exist, so that may be left as a goal."""
        conditions, show = Conditions(self.goal), self.goal.show
        inverted = dict.fromkeys(
            term.args[0] for term, ranges in placed(*self.goal.terms)
            if term.op == "inverse" and not ranges
        )  # fmt: skip
        shown = [matrix for matrix in inverted if conditions.shows(invertible(matrix))]
        lemmas = [lemma_at("inverse", matrix) for matrix in shown]
        facts = [*map(invertible, shown), *(x.statement.show for x in lemmas)]
        self.take(*stating(conditions, self.goal, facts, lemmas))
        for matrix in inverted if not is_invertibility(show) else ():
            if matrix not in shown and apply("inverse", matrix) in subterms(show):
                self.take(Plan("cut", (invertible(matrix),)), lemma(lemma_at("inverse", matrix)))


@cached(256)
def prepared(goal: Goal, expands: bool) -> Prepared | None:
    """If it `expands`, the inverse of a low-rank update is written out, and there must be one."""
    ready = Prepared(goal)
    ready.add_symmetries()
    ready.add_sums()
    ready.add_signs()
    if expands and not ready.add_equations(EXPANSIONS):
        return None
    if any(term.contains("sqrtm", "matrix_power", "diag") for term in goal.terms):
        ready.add_equations(EQUATIONS)
    ready.add_inverses()
    return ready
