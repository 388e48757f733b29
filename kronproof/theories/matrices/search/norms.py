"""Lemma instances for norms, inner products and traces."""

from itertools import combinations_with_replacement

from kronproof.kernel.axioms import Ranges
from kronproof.logic import MATRIX, ONE, Term, apply, shape, subterms
from kronproof.theories.matrices.search import order
from kronproof.theories.matrices.search.collector import Collector, halves, is_square
from kronproof.theories.matrices.trusted.laws import columns, rows, times, transpose

KINDS = {"norm": "Frobenius", "spectral_norm": "spectral"}
_BY_PARTS = {"plus": "triangle", "khatri_rao": "Khatri-Rao"}
_OVER_K = {"MatrixSum": "triangle over k", "KhatriRao": "Khatri-Rao over k"}


def norm(op: str, found: Collector, matrix: Term, ranges: Ranges) -> None:
    """For a Frobenius or a spectral norm."""
    if op == "spectral_norm" and ONE not in shape(matrix):
        if "norm" in found.ops or found.facts("unit_columns"):
            found.add("spectral below Frobenius", ranges, matrix)
        order.bound_norm(found, matrix, ranges)
    elif matrix.op in ("plus", "MatrixSum"):
        found.add("square of a norm", ranges, matrix)
    if op == "norm" and {"rank", "spectral_norm"} <= found.ops:
        found.add("Frobenius by rank", ranges, matrix)
        found.visit("rank", matrix, ranges)
    if _is_made_of_unit_columns(found, matrix):
        found.add("norm of unit columns", ranges, matrix)
        found.visit("unit_columns", matrix, ranges)

    if matrix.op in _OVER_K:
        found.add(f"{_OVER_K[matrix.op]}, {KINDS[op]}", ranges, matrix)
    elif matrix.op in _BY_PARTS:
        for left, right in halves(matrix):
            if matrix.op == "plus" and right.op == "scale" and right.args[0] is -ONE:
                found.add(f"difference, {KINDS[op]}", ranges, left, -right)
                found.visit(op, -right, ranges)
                _by_a_mixed_product(op, found, left, -right, ranges)
            else:
                found.add(f"{_BY_PARTS[matrix.op]}, {KINDS[op]}", ranges, left, right)
            if matrix.op == "plus" and left.op == (-right).op == "inverse":
                found.add("inverse perturbation", ranges, *left.args, *(-right).args)
    elif matrix.op == "times":
        for left, right in halves(matrix):
            factors(op, found, left, right, ranges)
    elif matrix.op == "matrix_power" and op == "spectral_norm":
        found.add("norm of a power", ranges, *matrix.args)
    elif matrix.op == "column":
        whole, place = matrix.args
        factors(op, found, whole, apply("basis", columns(whole), place), ranges)
    elif matrix.op == "inverse":
        order.bound_below(found, matrix.args[0], ranges)


def _by_a_mixed_product(op: str, found: Collector, one: Term, other: Term, ranges: Ranges) -> None:
    """A*B - C*D is A*(B - D) + (A - C)*D, if the goal has the norm of such a difference."""
    if not one.op == other.op == "times" or len(one.args) != len(other.args):
        return
    measured = {_core(found, x.args[0]) for x, _ in found.places if x.op in KINDS}
    for (a, b), (c, d) in zip(halves(one), halves(other), strict=True):
        if shape(a) != shape(c) or a is c or b is d:
            continue
        if measured.isdisjoint(_core(found, x) for x in (a - c, transpose(a - c), b - d)):
            continue
        for pairs in (((a, b - d), (a - c, d)), ((c, b - d), (a - c, b))):
            found.add(f"triangle, {KINDS[op]}", ranges, *(times(*pair) for pair in pairs))
            for pair in pairs:
                factors(op, found, *pair, ranges)


def _core(found: Collector, matrix: Term) -> Term:
    return found.plain.primitive(matrix)[1]


def _is_made_of_unit_columns(found: Collector, matrix: Term) -> bool:
    known = {x for fact, _ in found.facts("selection", "unit_columns") for x in fact.free}
    names = {x for x in matrix.free if x.result is MATRIX}
    return matrix.op in ("times", "matrix", "kron", "Kron") and bool(names) and names <= known


def factors(op: str, found: Collector, left: Term, right: Term, ranges: Ranges) -> None:
    """For the norm of a product."""
    found.add(f"left factor, {KINDS[op]}", ranges, left, right)
    found.visit("spectral_norm", left, ranges)
    if op == "norm" and ONE not in shape(right):
        found.add("right factor, Frobenius", ranges, left, right)
        found.visit("spectral_norm", right, ranges)
    is_gram = found.plain.of(transpose(left)).keys() == found.plain.of(right).keys()
    if op == "spectral_norm" and is_gram:
        found.add("norm of a Gram matrix", ranges, right)
    for fact, _ in found.facts("rip", on=left):
        name = "isometry on a selection" if found.facts("selection") else "restricted isometry"
        found.add(name, ranges, left, right, fact.args[2], fact.args[1])
        found.visit("nonzeros", right, ranges)


def inner(found: Collector, left: Term, right: Term, ranges: Ranges) -> None:
    _cauchy_schwarz(found, left, right, ranges)
    order.bound_trace(found, times(transpose(left), right), ranges)


def _cauchy_schwarz(found: Collector, left: Term, right: Term, ranges: Ranges) -> None:
    if left is right:
        found.add("square of a norm", ranges, left)
    elif found.ops & {"norm", "inner", "spectral_norm"} or left.op != "Identity":
        found.add("Cauchy-Schwarz for matrices", ranges, left, right)
        found.visit("norm", left, ranges)
        found.visit("norm", right, ranges)


def entry(found: Collector, term: Term, ranges: Ranges) -> None:
    matrix, *place = term.args
    row, column = (apply("basis", *pair) for pair in zip(shape(matrix), place, strict=True))
    inner(found, row, times(matrix, column), ranges)


def trace(found: Collector, matrix: Term, ranges: Ranges) -> None:
    matrix = matrix.args[1] if matrix.op == "scale" else matrix
    if {"rank", "spectral_norm"} <= found.ops:
        found.add("trace by rank", ranges, matrix)
        found.visit("rank", matrix, ranges)
        found.visit("spectral_norm", matrix, ranges)
    whole = [(apply("Identity", rows(matrix)), matrix)]
    for left, right in halves(matrix) if matrix.op == "times" else whole:
        _cauchy_schwarz(found, transpose(left), right, ranges)
    order.bound_trace(found, matrix, ranges)


def by_parts(found: Collector, binder: Term, ranges: Ranges) -> None:
    """What runs over the columns or the entries of matrices bears on their inner products."""
    body, index = binder.args[:2]
    wholes: dict[tuple[str, Term], None] = {}
    for term in subterms(body, under_binders=True):
        if index in term.free and term.args and index not in term.args[0].free:
            wholes |= dict.fromkeys(_run_through(term, index, body.free))
        elif term.op == "inner" and term.args[0].op == "column" and index not in term.args[1].free:
            wholes["by entries", times(transpose(term.args[0].args[0]), term.args[1])] = None
    for (name, left), (other, right) in combinations_with_replacement(wholes, 2):
        if name == other and shape(left) == shape(right) and index not in left.free | right.free:
            found.add(name, ranges, *((left,) if name == "by the diagonal" else (left, right)))


def _run_through(term: Term, index: Term, outer: frozenset[Term]) -> list[tuple[str, Term]]:
    """The lemmas and the matrices whose columns or entries the term runs through."""
    matrix, *place = term.args
    if term.op == "column" or (term.op == "entry" and place[0] is place[1]):
        is_diagonal = term.op == "entry" and is_square(matrix)
        return [("by columns", matrix), *[("by the diagonal", matrix)] * is_diagonal]
    if term.op != "entry":
        return []
    if ONE in shape(matrix) or not term.free <= outer:
        return [("by entries", matrix)]
    lines, fixed = (matrix, place[1]) if index in place[0].free else (transpose(matrix), place[0])
    return [("by entries", apply("column", lines, fixed))]
