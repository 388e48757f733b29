"""Small sizes, and values for a matrix claim's numbers, that meet its hypotheses on numbers."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import count
from random import Random

from kronproof.kernel.matrices.shapes import without_matrices
from kronproof.kernel.rules.matrices import for_all
from kronproof.kernel.witness import PRECISIONS, Status, read_at
from kronproof.search.matrices.instances import placed
from kronproof.search.refuter import Refuter
from kronproof.terms import BINDERS, TRUE, Claim, Point, Term, has_matrices, shape

_LARGEST = (4, 12, 40)  # rows or columns of one matrix; a later bound only if none meets the last
_MAX_PRODUCT = 16  # times that, for a Kronecker product
_DRAWS = 400


def settings(claim: Claim, random: Random, *, growth: int) -> Iterator[Point]:
    """Points without the matrices, for ever. The first `growth` of them are the plainest."""
    points = _drawn(replace(claim, opaque=()))
    for turn in count(1) if points else ():
        reach = len(points) * min(1, (turn / (3 * growth + 1)) ** 2)
        yield points[int(random.random() * max(reach, min(turn + 1, len(points))))]


def _bounds(claim: Claim, largest: int) -> Iterator[Term]:
    for term, ranges in dict.fromkeys(placed(*claim.conditions)):
        if term.op in BINDERS and term.op != "All":
            sizes = [term.args[3] - term.args[2] <= 2 * largest]
        elif term.op in ("matrix", "Identity", "Zero", "basis"):
            sizes = [
                size <= largest * (1 if term.op == "matrix" else 4)
                for size in shape(term)
                if size.free
            ]
        else:
            continue
        for bound in sizes:
            if not has_matrices(bound):
                yield for_all(
                    bound, tuple(x for x in ranges if x[0] in bound.free or len(ranges) > 1)
                )
    for declaration in claim.variables:
        yield from (declaration.for_all(size <= largest) for size in declaration.shape if size.free)


@lru_cache(maxsize=16)
def _drawn(claim: Claim) -> list[Point]:
    for largest in _LARGEST:
        bounds = (x for x in dict.fromkeys(_bounds(claim, largest)) if not has_matrices(x))
        scalars = Claim(
            variables=tuple(d for d in claim.variables if not d.shape),
            given=(*without_matrices(claim.given + claim.premises), *bounds),
            show=TRUE,
        )
        refuter = Refuter(scalars, lambda: None)
        points = {
            tuple(x.values()): x
            for x in (*refuter.cases(_DRAWS), refuter.example())
            if x is not None
        }
        plain = sorted(points.values(), key=_oddness)[: _DRAWS // 2]
        if found := [
            x for x in plain if read_at(scalars, x, PRECISIONS[:1]).status is Status.HOLDS
        ]:
            return found
    return []


def _oddness(point: Point) -> Fraction:
    """Long numbers are odd, and so, less, are large ones."""

    def of(value: Term) -> Fraction:
        if value.op != "number":
            return sum(map(of, value.args), Fraction(value.op != "list"))
        return len(str(value)) + min(abs(value.value), 8) / 2

    return sum(map(of, point.values()), Fraction(0))
