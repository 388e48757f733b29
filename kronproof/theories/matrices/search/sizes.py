"""Small sizes, and values for a matrix claim's numbers, that meet its hypotheses on numbers."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from random import Random

from kronproof.kernel.axioms import over_ranges
from kronproof.kernel.shapes import without_matrices
from kronproof.kernel.witness import PRECISIONS, Status, read_at
from kronproof.logic import TRUE, Claim, Point, Term, has_matrices, shape
from kronproof.search.samplers import Candidate, CheckTime, Sampler, sampler_for
from kronproof.theories.matrices.search.places import needed, placed

_LARGEST = (4, 12, 40)  # rows or columns; a later bound is tried only if nothing meets the last
_PLAIN, _SCATTERED = 30, 15  # points at each length of the families


def scalar_points(claim: Claim, random: Random, check_time: CheckTime) -> Iterator[Point]:
    """Points without the matrices: the plainest first, and then any of them, for ever."""
    found: list[Point] = []
    for largest in _LARGEST:
        for point in _drawn(claim, largest, check_time):
            found.append(point)
            yield point
            yield random.choice(found)
        while found:
            yield random.choice(found)


def _bounds(claim: Claim, largest: int) -> Iterator[Term]:
    for declaration in claim.variables:
        yield from (declaration.for_all(size <= largest) for size in declaration.shape if size.free)
    for term, ranges in placed(*claim.conditions):
        if term.is_ranged and term.op != "All":
            sizes = [term.args[3] - term.args[2]]
        else:
            sizes = list(shape(term)) if term.op in ("Identity", "Zero", "basis", "ones") else []
        for size in (size for size in sizes if size.free):
            yield over_ranges(size <= largest**2, needed(ranges, size))


def _drawn(claim: Claim, largest: int, check_time: CheckTime) -> Iterator[Point]:
    bounds = (bound for bound in dict.fromkeys(_bounds(claim, largest)) if not has_matrices(bound))
    scalars = Claim(
        variables=tuple(d for d in claim.variables if not d.shape),
        given=(*without_matrices(claim.given + claim.premises), *bounds),
        show=TRUE,
    )
    parts = sampler_for(scalars, check_time).parts
    for row in zip_longest(*map(_candidates, [x for x in parts if not x.is_large] or parts)):
        check_time()
        for candidate in filter(None, row):
            if _is_admissible(scalars, candidate.point):
                yield candidate.point


def _candidates(sampler: Sampler) -> Iterator[Candidate]:
    yield from sampler.examples(_PLAIN)
    yield from sampler.cases(_SCATTERED)


def _is_admissible(claim: Claim, point: Point) -> bool:
    with suppress(ArithmeticError):
        return read_at(claim, point, PRECISIONS[:2]).status is Status.HOLDS
    return False
