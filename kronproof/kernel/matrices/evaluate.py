"""Matrix terms at a point: exact where the entries are rational, and in Arb balls elsewhere."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

from flint import arb, arb_mat, fmpq, fmpq_mat

from kronproof.kernel import numbers
from kronproof.kernel.evaluate import TooLarge, Undefined, Unsettled, extreme
from kronproof.kernel.matrices import bits, laws
from kronproof.kernel.matrices.shapes import fit
from kronproof.kernel.numbers import Value
from kronproof.terms import ONE, ZERO, Declaration, Term, apply, number, shape

if TYPE_CHECKING:
    from kronproof.kernel.evaluate import Evaluator

MAX_ENTRIES = 40_000
MAX_SUBSETS = 2_000

Grid = list[list[Any]]  # of values, or of closed terms


class Matrices:
    """Evaluates for `at`. With `closed`, entries are closed terms, which can cancel exactly."""

    def __init__(self, at: Evaluator, *, closed: bool = False) -> None:
        self.at, self.is_closed = at, closed
        self.entry: Callable[[Term], Any] = at.closed if closed else at.value
        self.known: dict[Term, Any] = {} if closed else at.known

    def check_type(
        self, declaration: Declaration, value: Term, indices: Sequence[Term] = ()
    ) -> None:
        """Raise `Undefined` unless the value is nested lists of the declared lengths."""
        if len(indices) < len(declaration.ranges):
            lower, upper = map(self.at.integer, declaration.ranges_at(indices)[len(indices)])
            if value.op != "list" or len(value.args) != max(0, upper - lower + 1):
                raise Undefined(f"{declaration.name} needs a matrix for each index")
            for index, member in enumerate(value.args, lower):
                self.check_type(declaration, member, [*indices, number(index)])
            return
        rows, columns = map(self.at.integer, shape(declaration.at(indices)))
        lengths = [len(x.args) if x.op == "list" else 0 for x in (value, *value.args)]
        entries = [x for row in value.args for x in row.args]
        has_shape = lengths[0] == rows >= 1 and set(lengths[1:]) == {columns} and columns >= 1
        if not has_shape or any(x.sort not in ("real", "integer") for x in entries):
            raise Undefined(f"{declaration.name} needs {rows} rows of {columns} numbers")
        for entry in entries:
            self.at.value(entry)

    def _member(self, matrix: Term) -> Term:
        """The point's list of rows for a matrix variable."""
        symbol, _, _, *indices = matrix.args
        value = self.at.point[symbol]
        for index, start in zip(indices, self.at.starts[symbol], strict=True):
            offset = index - (start - 1)
            value = value.args[self._position(matrix, offset, len(value.args))]
        return value

    def closed(self, term: Term) -> Term:
        """A term without variables that has the same value."""
        return Matrices(self.at, closed=True).value(term)

    def grid(self, term: Term) -> Grid:
        """The rows of a matrix."""
        if not term.free.isdisjoint(self.at.indices):
            return self._grid(term)
        if term not in self.known:
            self.known[term] = self._grid(term)
        return self.known[term]

    def _operands(self, term: Term) -> list[Grid]:
        grids = [self.grid(arg) for arg in term.args if arg.sort == "matrix"]
        self._require(term, fit(term))
        return grids

    def _require(self, term: Term, needs: list[Term]) -> None:
        for need in needs:
            if not self.at.holds(need):
                raise Undefined(f"the shapes do not fit: {term} needs {need}")

    def _position(self, term: Term, index: Term, size: int) -> int:
        if not 1 <= (position := self.at.integer(index)) <= size:
            raise Undefined(f"the index of {term} is out of range")
        return position - 1

    def _grid(self, term: Term) -> Grid:
        op, args = term.op, term.args
        if op == "either":
            self._require(term, fit(term))
            return self.grid(args[1] if self.at.holds(args[0]) else args[2])
        if op in ("matrix", "Identity", "Zero", "basis", "embedding"):
            return self._leaf(term)
        if op in ("Kron", "KhatriRao", "MatrixSum"):
            self._require(term, fit(term))
            steps = (Matrices(at, closed=self.is_closed) for at in self.at.steps(term))
            grids = [step.grid(args[0]) for step in steps]
            empty = laws.UNIT if op == "Kron" else apply("Zero", *shape(term))
            return reduce(_JOIN[op], grids) if grids else self.grid(empty)
        first, *others = self._operands(term)
        match op:
            case "scale":
                scale = self.entry(args[0])
                return [[scale * x for x in row] for row in first]
            case "transpose":
                return _transposed(first)
            case "vec":
                return [[x] for column in _transposed(first) for x in column]
            case "column":
                place = self._position(term, args[1], len(first[0]))
                return [[row[place]] for row in first]
            case "inverse":
                if numbers.sign(_flint(first).det()) == 0:
                    raise Undefined(f"{args[0]} is singular")
                return _inverse(first)
            case "meet":
                return _projector([first, *others])
        return reduce(_JOIN[op], others, first)

    def _leaf(self, term: Term) -> Grid:
        self._require(term, fit(term))
        if term.op == "matrix":
            return [[self.entry(x) for x in row.args] for row in self._member(term).args]
        rows, columns = map(self.at.integer, shape(term))
        _limit(rows * columns)
        offset = rows if term.op == "Zero" else 0
        if term.op == "basis":
            offset = self._position(term, term.args[1], rows)
        elif term.op == "embedding":
            offset = self.at.integer(term.args[1])
        zero, one = self.entry(ZERO), self.entry(ONE)
        return [[one if i == j + offset else zero for j in range(columns)] for i in range(rows)]

    def value(self, term: Term) -> Any:
        """The value of a number made of matrices."""
        op, args = term.op, term.args
        if op == "bit":
            return fmpq(bits.digit(*map(self.at.integer, args)))
        first, *others = self._operands(term)
        match op:
            case "trace":
                return _sum([row[place] for place, row in enumerate(first)])
            case "inner":
                return _sum([x * y for x, y in zip(_flat(first), _flat(others[0]), strict=True)])
            case "entry":
                row = first[self._position(term, args[1], len(first))]
                return row[self._position(term, args[2], len(row))]
            case "norm":
                square = _sum([x * x for x in _flat(first)])
                return apply("sqrt", square) if isinstance(square, Term) else _root(square)
            case "det":
                return _flint(first).det()
            case "rank":
                return fmpq(_exact(first).rank())
            case "nonzeros":
                return fmpq(sum(x != 0 for x in _exact(first).entries()))
        if len(first) < len(first[0]):
            first = _transposed(first)
        return _root(_eigenvalues(_times(_transposed(first), first))[1])

    def holds(self, condition: Term) -> bool:
        """The truth of a condition on matrices."""
        matrix, *rest = condition.args
        first, *others = self._operands(condition)
        places = range(1, len(first[0]) + 1)
        match condition.op:
            case "same":
                pairs = zip(_flat(first), _flat(others[0]), strict=True)
                signs = [numbers.sign(x - y) for x, y in pairs]
                if any(signs):
                    return False
                cells = itertools.product(range(1, len(first) + 1), places)
                unsettled = (cell for cell, sign in zip(cells, signs, strict=True) if sign is None)
                return not any(
                    self.at.compare(*(apply("entry", side, *cell) for side in condition.args))
                    for cell in unsettled
                )
            case "unit_columns":
                columns = (apply("column", matrix, j) for j in places)
                return not any(self.at.compare(apply("inner", x, x), ONE) for x in columns)
            case "selection":
                lines = _exact(first).transpose().tolist()
                return all([x for x in line if x != 0] == [1] for line in lines)
            case "psd":
                is_symmetric = self.holds(apply("symmetric", matrix))
                return is_symmetric and _is_at_least(_eigenvalues(first)[0], fmpq(0))
        return _has_rip(first, self.at.integer(rest[0]), self.at.value(rest[1]))


def _has_rip(grid: Grid, sparsity: int, slack: Value) -> bool:
    gram, count = _times(_transposed(grid), grid), min(sparsity, len(grid[0]))
    if count < 1:
        return True
    if math.comb(len(gram), count) > MAX_SUBSETS:
        raise TooLarge("too many supports")
    for support in itertools.combinations(range(len(gram)), count):
        low, high = _eigenvalues([[gram[i][j] for j in support] for i in support])
        if not (_is_at_least(low, 1 - slack) and _is_at_least(1 + slack, high)):
            return False
    return True


def _is_at_least(value: Value, bound: Value) -> bool:
    if (sign := numbers.sign(value - bound)) is None:
        raise Unsettled("cannot place an eigenvalue")
    return sign >= 0


def _eigenvalues(grid: Grid) -> tuple[Value, Value]:
    """The least and the greatest eigenvalue of a symmetric matrix."""
    if isinstance(matrix := _flint(grid), arb_mat):
        if not all(x.is_finite() for x in matrix.entries()):
            raise Unsettled("an entry is too large")
        # By Weyl's inequality, an eigenvalue moves by no more than the entries do together.
        size = range(len(grid))
        middle = [[matrix[min(i, j), max(i, j)].mid().fmpq() for j in size] for i in size]
        error = arb(0, (2 * _sum([x.rad() for x in matrix.entries()])).upper())
        low, high = _eigenvalues(middle)
        return low + error, high + error
    roots: list[Value] = []
    for factor, _ in matrix.charpoly().factor()[1]:
        if factor.degree() == 1:
            roots.append(-factor[0] / factor[1])
        else:
            roots += [root.real for root, _ in factor.complex_roots()]
    low, high = (reduce(partial(extreme, op), roots) for op in ("Min", "Max"))
    return low, high


def _projector(spaces: list[Grid]) -> Grid:
    """The orthogonal projector on the intersection of the column spaces."""
    normals = [row for space in spaces for row in _null_space(_transposed(space))]
    size = len(spaces[0])
    basis = _null_space(normals or [[fmpq(0)] * size])
    if not basis:
        return [[fmpq(0)] * size] * size
    return reduce(_times, [_transposed(basis), _inverse(_times(basis, _transposed(basis))), basis])


def _null_space(grid: Grid) -> Grid:
    """Rows that are a basis of the vectors which the matrix sends to zero."""
    kernel, count = _exact(grid).numer_denom()[0].nullspace()
    return [[*map(fmpq, row)] for row in kernel.transpose().tolist()[:count]]


def _flint(grid: Grid) -> Any:
    if any(isinstance(x, Term) for x in _flat(grid)):
        raise Unsettled("this has no closed form")
    return (fmpq_mat if all(isinstance(x, fmpq) for x in _flat(grid)) else arb_mat)(grid)


def _exact(grid: Grid) -> fmpq_mat:
    if not isinstance(matrix := _flint(grid), fmpq_mat):
        raise TooLarge("this needs rational entries")
    return matrix


def _inverse(grid: Grid) -> Grid:
    try:
        return _flint(grid).inv().tolist()
    except ZeroDivisionError:
        raise Unsettled("cannot tell whether a matrix is singular") from None


def _root(square: Value) -> Value:
    if numbers.sign(square) == 1:
        return numbers.positive_power(square, fmpq(1, 2))
    return square if square == 0 else arb(0).union(arb(square).abs_upper().sqrt())


def _limit(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise TooLarge(f"a matrix has more than {MAX_ENTRIES:,} entries")


def _flat(grid: Grid) -> list[Any]:
    return [x for row in grid for x in row]


def _sum(values: list[Any]) -> Any:
    return sum(values[1:], values[0])


def _transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def _plus(left: Grid, right: Grid) -> Grid:
    return [[x + y for x, y in zip(*rows, strict=True)] for rows in zip(left, right, strict=True)]


def _times(left: Grid, right: Grid) -> Grid:
    _limit(len(left) * len(right[0]))
    if not any(isinstance(x, Term) for x in _flat(left) + _flat(right)):
        a, b = _flint(left), _flint(right)
        return (a * b if type(a) is type(b) else arb_mat(a) * arb_mat(b)).tolist()
    columns = _transposed(right)
    return [[_sum([x * y for x, y in zip(a, b, strict=True)]) for b in columns] for a in left]


def _kron(left: Grid, right: Grid) -> Grid:
    _limit(len(_flat(left)) * len(_flat(right)))
    return [[x * y for x in a for y in b] for a in left for b in right]


def _khatri_rao(left: Grid, right: Grid) -> Grid:
    _limit(len(left) * len(_flat(right)))
    return [[x * y for x, y in zip(a, b, strict=True)] for a in left for b in right]


_JOIN: dict[str, Callable[[Grid, Grid], Grid]] = {
    **dict.fromkeys(("plus", "MatrixSum"), _plus),
    **dict.fromkeys(("kron", "Kron"), _kron),
    **dict.fromkeys(("khatri_rao", "KhatriRao"), _khatri_rao),
    "times": _times,
    "hstack": lambda left, right: [a + b for a, b in zip(left, right, strict=True)],
    "vstack": lambda top, bottom: top + bottom,
}
