"""Exact matrices that meet a claim's hypotheses, once its numbers and sizes are chosen.

Matrices are chosen in turn. Each starts as a specimen, is projected on the linear equations
that it is the last matrix of, and is scaled to the norms that it must have.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random

from flint import fmpq, fmpq_mat

from kronproof.kernel import numbers
from kronproof.kernel.algebra import normalizer
from kronproof.kernel.evaluate import Evaluator
from kronproof.search.matrices.specimens import Specimens
from kronproof.terms import (
    BINDERS,
    ONE,
    ZERO,
    Claim,
    Declaration,
    Point,
    Term,
    apply,
    equation,
    has_matrices,
    number,
    shape,
    substitute,
    subterms,
)
from kronproof.terms.matrix import stacked

Key = tuple[Term, tuple[int, ...]]  # a matrix's name and indices

MAX_MATRICES = 60
_TRIES = 12
_LINEAR = ("plus", "scale", "transpose", "vec", "column", "hstack", "vstack", "trace", "entry")
_LINEAR += ("add", "neg", "same", "==", "Sum", "MatrixSum", "either", "If")
_MULTILINEAR = ("times", "kron", "khatri_rao", "inner", "mul")
_KINDS = {
    "psd": ("gram", "spectrum", "spectrum", "nearby", "diagonal"),
    "unit_columns": ("unit_columns", "unit_columns", "selection", "orthonormal"),
    "selection": ("selection",),
    "rip": ("orthonormal", "unit_columns", "nearby"),
    "same": ("orthonormal", "orthonormal", "selection", "any"),
    "rank": ("rank_one", "gram", "dense"),
    "nonzeros": ("sparse",),
}


def as_list(matrix: fmpq_mat, scales: Sequence[Term] = ()) -> Term:
    """The rows as a term, with each column times its scale."""

    def entry(value: fmpq, scale: Term) -> Term:
        if scale.op == "number" or value == 0:
            return number(numbers.fraction(value) * scale.value)
        return normalizer(()).tidy(scale * numbers.fraction(value))

    scales = scales or [ONE] * matrix.ncols()
    return apply("list", *(apply("list", *map(entry, row, scales)) for row in matrix.tolist()))


class Fitter:
    """Completes a point that gives every variable of the claim but its matrices.

    Raises `ArithmeticError` if the sizes there are undefined or too large.
    """

    def __init__(self, claim: Claim, scalars: Point, random: Random) -> None:
        self.claim, self.scalars, self.random = claim, scalars, random
        self.values: dict[Key, Term] = {}
        self.numbers = {d.symbol: scalars[d.name] for d in claim.variables if not d.shape}
        self.starts: dict[Term, tuple[int, ...]] = {}
        self.sizes = Evaluator(self.numbers, self.starts)
        self.shapes: dict[Key, tuple[int, ...]] = {}
        for declaration in claim.variables:
            self.starts[declaration.symbol] = tuple(
                self.sizes.integer(x) for x, _ in declaration.ranges
            )
            for indices in self._members(declaration) if declaration.shape else ():
                sizes = shape(declaration.at([*map(number, indices)]))
                self.shapes[declaration.symbol, indices] = tuple(map(self.sizes.integer, sizes))
                if len(self.shapes) > MAX_MATRICES:
                    raise ArithmeticError("too many matrices")
        facts = self._unrolled([x for x in (*claim.given, *claim.premises) if has_matrices(x)])
        self.conditions = {fact: keys for fact in facts if (keys := set(self._keys(fact)))}
        reals = (x.value for x in self.numbers.values() if x.op == "number" and 0 < x.value < 100)
        self.likely = [*map(numbers.rational, reals)]

    def _range(self, lower: Term, upper: Term) -> range:
        found = range(self.sizes.integer(lower), self.sizes.integer(upper) + 1)
        if len(found) > MAX_MATRICES:
            raise ArithmeticError("too long to write out")
        return found

    def _indices(self, family: Declaration, start: tuple[int, ...]) -> range:
        """The values of the next index."""
        return self._range(*family.ranges_at([*map(number, start)])[len(start)])

    def _members(
        self, family: Declaration, start: tuple[int, ...] = ()
    ) -> Iterator[tuple[int, ...]]:
        if len(start) == len(family.ranges):
            yield start
            return
        for index in self._indices(family, start):
            yield from self._members(family, (*start, index))

    def _bodies(self, binder: Term) -> list[Term]:
        body, index, *limits = binder.args
        return [substitute(body, {index: number(k)}) for k in self._range(*limits)]

    def _unrolled(self, facts: Sequence[Term]) -> Iterator[Term]:
        for fact in facts:
            if fact.op in ("All", "and"):
                yield from self._unrolled(fact.args if fact.op == "and" else self._bodies(fact))
            elif fact.op == "or" and len(rest := [x for x in fact.args if has_matrices(x)]) == 1:
                guards = (x for x in fact.args if not has_matrices(x))
                yield from () if any(map(self.sizes.holds, guards)) else self._unrolled(rest)
            else:
                yield fact

    def _keys(self, term: Term) -> Iterator[Key]:
        if term.op == "matrix":
            yield term.args[0], tuple(map(self.sizes.integer, term.args[3:]))
        elif has_matrices(term):
            for part in self._bodies(term) if term.op in BINDERS else term.args:
                yield from self._keys(part)

    def _degree(self, term: Term, key: Key) -> float:
        """The degree of a term in one matrix, infinite if it is no polynomial."""
        if term.op == "matrix" or not has_matrices(term):
            return key in self._keys(term)
        parts = self._bodies(term) if term.op in BINDERS else term.args
        degrees = [self._degree(part, key) for part in parts]
        if term.op in _LINEAR or not any(degrees):
            return max(degrees, default=0)
        return sum(degrees) if term.op in (*_MULTILINEAR, "Kron", "KhatriRao") else float("inf")

    def _evaluator(self) -> Evaluator:
        chosen = {d.symbol: self._nested(d) for d in self.claim.variables if d.shape}
        return Evaluator(self.numbers | chosen, self.starts, normalizer(()).vanishes)

    def _meets(self, conditions: Sequence[Term]) -> bool:
        with suppress(ArithmeticError, LookupError):
            return all(map(self._evaluator().holds, conditions))
        return False

    def point(self) -> Point | None:
        """One try at matrices that meet all the hypotheses."""
        self.values.clear()
        chosen: list[fmpq_mat] = []
        for key in self._order():
            own = [
                x
                for x, keys in self.conditions.items()
                if key in keys and keys <= {key, *self.values}
            ]
            specimens = Specimens(self.random, *self.shapes[key], self.likely, chosen)
            for _ in range(_TRIES):
                with suppress(ArithmeticError, LookupError):
                    matrix = self._projected(key, self._draw(specimens, key), own)
                    if any(
                        self._fits(key, value, own) for value in self._scalings(key, matrix, own)
                    ):
                        chosen.append(matrix)
                        break
            else:
                return None
        return {
            d.name: self._nested(d) if d.shape else self.scalars[d.name]
            for d in self.claim.variables
        }

    def _fits(self, key: Key, value: Term, conditions: Sequence[Term]) -> bool:
        self.values[key] = value
        return self._meets(conditions)

    def _order(self) -> list[Key]:
        """A matrix that can be solved for comes after the others in its equations."""

        def lateness(key: Key) -> tuple[float, ...]:
            facts = [
                x for x, keys in self.conditions.items() if key in keys and x.op in ("same", "==")
            ]
            is_defined = any(
                x.args[0].op == "matrix"
                and key in self._keys(x.args[0])
                and len(self.conditions[x]) > 1
                for x in facts
            )
            is_hard = any(self._degree(x, key) > 1 and x.op == "same" for x in facts)
            return *key[1][:1], is_defined - is_hard + self.random.random() * 1.2

        return sorted(self.shapes, key=lambda key: (bool(key[1]), lateness(key)))

    def _nested(self, family: Declaration, start: tuple[int, ...] = ()) -> Term:
        if len(start) == len(family.ranges):
            return self.values.get((family.symbol, start), ZERO)
        indices = self._indices(family, start)
        return apply("list", *(self._nested(family, (*start, index)) for index in indices))

    def _draw(self, specimens: Specimens, key: Key) -> fmpq_mat:
        """Most often of a kind that some hypothesis on the matrix asks for."""
        kinds = ["any"]
        for fact, keys in self.conditions.items():
            if key in keys and not (fact.op == "same" and self._degree(fact, key) == 1):
                for op in {part.op for part in subterms(fact)} & _KINDS.keys():
                    kinds += _KINDS[op] * (8 if len(keys) == 1 else 1)
                kinds += ["unit_columns"] if fact.op == "==" else []
        draw: Callable[[], fmpq_mat] = getattr(specimens, self.random.choice(sorted(kinds)))
        return draw()

    def _projected(self, key: Key, matrix: fmpq_mat, conditions: Sequence[Term]) -> fmpq_mat:
        """The matrix, with some entries solved for so that it meets the linear equations."""
        linear = [x for x in conditions if x.op in ("same", "==") and self._degree(x, key) == 1]
        orders = [x for x in conditions if x.op == "psd" and self._degree(x.args[0], key) == 1]
        if not linear + orders or self._fits(key, as_list(matrix), linear + orders):
            return matrix
        # A semidefinite matrix is asked for as an equation with one.
        for order in self.random.sample(orders, min(1, len(orders))):
            size = self.sizes.integer(shape(order.args[0])[0])
            target = Specimens(self.random, size, size).gram() / self.random.choice([1, 1, 4, 100])
            linear.append(equation(order.args[0], stacked([row.args for row in as_list(target).args])))
        rows, columns = self.shapes[key]
        count = rows * columns

        def residuals(entries: list[int]) -> list[fmpq]:
            self.values[key] = as_list(fmpq_mat(rows, columns, entries))
            at = self._evaluator()
            gaps = (x.args[0] - x.args[1] for x in linear)
            grids = (at.matrices.grid(x) if x.sort == "matrix" else [[at.value(x)]] for x in gaps)
            return [_rational(value) for grid in grids for row in grid for value in row]

        places = self.random.sample(range(count), count)
        offset = residuals([0] * count)
        slopes = [residuals([int(i == place) for i in range(count)]) for place in places]
        system = [
            [*(slope[row] - offset[row] for slope in slopes), offset[row]]
            for row in range(len(offset))
        ]
        entries = [matrix.entries()[place] for place in places] + [fmpq(1)]
        for row in fmpq_mat(system).rref()[0].tolist():
            if (pivot := next((i for i in range(count) if row[i] != 0), None)) is not None:
                entries[pivot] -= sum(a * b for a, b in zip(row, entries, strict=True))
        return fmpq_mat(rows, columns, [entries[places.index(i)] for i in range(count)])

    def _scalings(self, key: Key, matrix: fmpq_mat, conditions: Sequence[Term]) -> Iterator[Term]:
        """The matrix and its multiples, the one that meets a bound on its norms exactly first."""
        plain = as_list(matrix)
        bounds = [x for x in conditions if x.op in ("==", "<=", ">=", "unit_columns")]
        if bounds and self.random.random() < 0.5 and self._fits(key, plain, conditions):
            yield plain
        scales = [ONE] * matrix.ncols()
        for bound in self._by_columns(key, bounds):
            self.values[key] = as_list(matrix, scales)
            if (scale := self._scale_for(key, bound)) is not None:
                moved = [x.args[1] for x in subterms(bound) if x.op == "column"]
                for j in [self.sizes.integer(moved[0]) - 1] if moved else range(len(scales)):
                    scales[j] = normalizer(()).tidy(scales[j] * scale)
        yield as_list(matrix, scales)
        if conditions:
            sizes = (Fraction(1, 2), 2, Fraction(1, 10), 10, Fraction(1, 1000))
            yield from (as_list(matrix * numbers.rational(size)) for size in (1, *sizes))

    def _by_columns(self, key: Key, bounds: Sequence[Term]) -> Iterator[Term]:
        for bound in bounds:
            if bound.op != "unit_columns":
                yield bound
            else:
                columns = range(1, self.sizes.integer(shape(bound.args[0])[1]) + 1)
                yield from (
                    apply("==", apply("norm", apply("column", *bound.args, j)), 1) for j in columns
                )

    def _scale_for(self, key: Key, bound: Term) -> Term | None:
        """What to multiply by so that a norm of the matrix, or its square, reaches its bound."""
        side, target = bound.args if key in self._keys(bound.args[0]) else bound.args[::-1]
        if key in self._keys(target) or (side.op, self._degree(side, key)) in (
            ("inner", 1),
            ("trace", 1),
        ):
            return None
        if side.op in ("norm", "spectral_norm"):
            side, target = side**2, target**2
        at = self._evaluator()
        if (
            side.op not in ("pow", "inner", "trace")
            or not at.value(side) > 0
            or at.value(target) < 0
        ):
            return None
        with suppress(ArithmeticError):
            scale = normalizer(()).tidy(apply("sqrt", at.closed(target) / at.closed(side)))
            return (
                scale if bound.op == "==" or (scale.op == "number" and scale is not ZERO) else None
            )
        return None


def _rational(value: numbers.Value) -> fmpq:
    if not isinstance(value, fmpq):
        raise ArithmeticError("an equation has irrational coefficients")
    return value
