"""Theorems that take a norm or a trace inside the mean of a random matrix."""

from collections.abc import Iterator

from kronproof.kernel import Goal
from kronproof.kernel.axioms import Instance, Ranges
from kronproof.logic import ONE, ZERO, Term, apply, shape, substitute, subterms
from kronproof.search.solve import coefficients
from kronproof.search.state import GoalState
from kronproof.theories.matrices.trusted.laws import parts_of, times, transpose
from kronproof.theories.matrices.trusted.normal import MatrixNormalizer
from kronproof.theories.probability.operators import body
from kronproof.theories.probability.search.convexity import integrands
from kronproof.theories.probability.search.lemmas import theorem
from kronproof.theories.probability.search.pointwise import lifted
from kronproof.theories.probability.trusted.axioms import NORMS
from kronproof.theories.probability.trusted.evident import means_in
from kronproof.theories.probability.trusted.knowledge import Knowledge
from kronproof.theories.probability.trusted.normal import expanded


def _norms(known: Knowledge, goal: Goal) -> list[tuple[Term, Ranges]]:
    found = means_in(known, goal.show, *NORMS)
    return [*dict.fromkeys((x, ranges) for _, x, ranges in found if x.contains("MatrixMean"))]


def _inside(norm: Term) -> Term:
    """The norm of the random matrices, in the place of their means."""
    return substitute(norm, {x: body(x.args[0]) for x in subterms(norm) if x.op == "MatrixMean"})


def _bounded(norm: Term, ranges: Ranges, bound: Term) -> Instance:
    matrix, *order = _inside(norm).args
    name = f"the {NORMS[norm.op]} norm of a mean"
    return theorem(name, ranges, R=matrix, Y=bound, p=order[0] if order else ONE)


def by_own_norms(known: Knowledge, goal: Goal) -> Iterator[Instance]:
    """The norm of each mean is at most the mean of the norm."""
    return (_bounded(x, ranges, _inside(x)) for x, ranges in _norms(known, goal))


def by_bounds(known: Knowledge, goal: Goal) -> Iterator[Instance]:
    """It is at most the mean of any bound: of what the goal asks, or of another mean's term."""
    state = GoalState(goal)
    for norm, ranges in _norms(known, goal) if state.is_inequality else ():
        bounds = [x for x, own in integrands(known, goal.show) if own == ranges]
        parts = coefficients(known.normal.of(state.margin), known.normal.tidy(norm))
        if not ranges and 1 in parts and parts.keys() <= {0, 1} and parts[1].constant:
            rest = parts[0].term if 0 in parts else ZERO
            bounds.insert(0, lifted(known.normal.tidy(-rest / parts[1].term)))
        yield from (_bounded(norm, ranges, x) for x in bounds if not x.contains("MatrixMean"))


def of_traces(known: Knowledge, goal: Goal) -> Iterator[Instance]:
    """For each trace, inner product or entry that is linear in one mean."""
    terms = (expanded(known, x) for x in goal.terms if x.contains("MatrixMean"))
    for term in map(MatrixNormalizer(known.normal).number, terms):
        for _, trace, ranges in means_in(known, term, "trace"):
            word = parts_of("times", trace.args[0])
            places = [n for n, factor in enumerate(word) if factor.contains("MatrixMean")]
            if len(places) != 1:
                continue
            factor, others = word[places[0]], [*word[places[0] + 1 :], *word[: places[0]]]
            rest = times(*others) if others else apply("Identity", shape(factor).rows)
            mean, weights = factor, transpose(rest)
            if factor.op == "transpose":
                mean, weights = factor.args[0], rest
            if mean.op == "MatrixMean":
                yield theorem("an inner product with a mean", ranges, C=weights, R=body(*mean.args))
