"""A claim on functions as one on numbers: with small sizes, and a shape for each function."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import product
from operator import add

from kronproof.kernel import Goal, Rejected
from kronproof.kernel.algebra import normalizer
from kronproof.kernel.evaluate import Evaluator
from kronproof.kernel.goal import require
from kronproof.logic import (
    FALSE,
    INTEGER,
    ONE,
    REAL,
    TRUE,
    ZERO,
    Claim,
    Declaration,
    Kind,
    Point,
    Term,
    admits,
    applied,
    apply,
    arguments_of,
    body_at,
    conjunction,
    conjuncts,
    equation,
    fresh,
    lambda_of,
    number,
    renamed_apart,
    shape,
    substitute,
    subterms,
    symbols,
    total,
)
from kronproof.logic.printing import named_function
from kronproof.search.points import nested
from kronproof.theories.functions.operators import CLASSES, EXTREMA, GRADIENTS
from kronproof.theories.functions.search.extrema import best_points
from kronproof.theories.functions.search.shapes import (
    Choices,
    Shape,
    in_space,
    moved_bowl,
    parabola,
    planes,
)
from kronproof.theories.functions.trusted.coordinates import Grid, whole
from kronproof.theories.functions.trusted.explicit import KINKS, Explicit, at
from kronproof.theories.quantifiers.search.reduction import shortened

_PROBES = [number(x) / 2 for x in (0, 2, -2, 1, -1, 6, -6, 60, -60)]
_FAR = number(1000)  # stands for the supremum of nothing


class Lowering(Explicit):
    """Gives each variable a value in new real variables, and writes the claim in those.

    The result only guides the search: a class becomes conditions on coefficients, and an
    extremum the best of a few values.
    """

    def __init__(
        self, claim: Claim, sizes: dict[Term, Term], form: Callable[[Choices], Shape]
    ) -> None:
        super().__init__(*claim.conditions, *(d.symbol for d in claim.variables))
        self.claim, self.form, self.fixed = claim, form, sizes
        self.variables: list[Declaration] = []
        self.assumed: list[Term] = []
        self.values: dict[Term, Term] = dict(sizes)
        self.chosen: dict[tuple[Term, tuple[int, ...]], Term] = {}
        self.shapes: dict[tuple[Term, tuple[int, ...]], Shape] = {}
        for own in (d for d in claim.variables if d.symbol not in sizes):
            if own.symbol.op == "variable" and not self._is_level_at(own.term):
                self.variables.append(own)
                self.values[own.symbol] = own.symbol
            else:
                self.values[own.symbol] = nested(own, self._whole, partial(self._member, own))

    def lowered(self) -> Claim:
        given, premises = (self._all(x) for x in (self.claim.given, self.claim.premises))
        require(FALSE not in given, "these sizes do not meet the hypotheses")
        show = self.of(substitute(self.claim.show, self.fixed))
        given, variables = (*self.assumed, *given), tuple(self.variables)
        return replace(self.claim, variables=variables, given=given, premises=premises, show=show)

    def lifted(self, point: Point) -> Point:
        chosen = {d.symbol: point[d.name] for d in self.variables}
        values = {d.name: substitute(self.values[d.symbol], chosen) for d in self.claim.variables}
        return {name: _tidied(value) for name, value in values.items()}

    def _all(self, conditions: tuple[Term, ...]) -> tuple[Term, ...]:
        fixed = [substitute(condition, self.fixed) for condition in conditions]
        found = [y for x in fixed for y in (*self._at_a_minimiser(x), self.of(x))]
        return tuple(dict.fromkeys(conjuncts(map(_settled, conjuncts(found)))))

    def _whole(self, term: Term) -> int:
        return whole(substitute(term, self.fixed))

    def _unknown(self, stem: str, sort: Kind = REAL) -> Term:
        self.taken.append(fresh(stem, sort, *self.taken))
        self.variables.append(Declaration(self.taken[-1]))
        return self.taken[-1]

    def _is_level_at(self, point: Term) -> bool:
        """Whether a hypothesis says that a gradient vanishes there. Most shapes have that at 0."""
        sides = (x.args for x in self.claim.given if x.op in ("same", "=="))
        level = (a.args[1] for a, b in sides if a.op in GRADIENTS and (b is ZERO or b.op == "Zero"))
        return self.form not in (parabola, moved_bowl) and (
            point in level or self._is_a_reference(point)
        )

    def _is_a_reference(self, point: Term) -> bool:
        """Whether iterates are only measured against it. In the plane, that is worth assuming."""
        has_iterates = any(d.ranges and d.shape for d in self.claim.variables)
        moving = (x for x in self.claim.given if x.contains("same", "subgradient"))
        is_fixed = point.op == "matrix" and not arguments_of(point)
        is_apart = is_fixed and all(point.args[0] not in x.free for x in moving)
        return self.form is planes and has_iterates and is_apart

    def _member(self, own: Declaration, indices: tuple[int, ...]) -> Term:
        general = substitute(own.at([*map(number, indices)]), self.fixed)

        def entry() -> Term:
            sort = INTEGER if own.symbol.result is INTEGER else REAL
            return ZERO if self._is_level_at(own.term) else self._unknown(own.name, sort)

        if own.parameters:
            value = self._function(own, indices, general)
        elif own.shape:
            rows, columns = self.sizes(general)
            lines = [apply("list", *(entry() for _ in range(columns))) for _ in range(rows)]
            value = apply("list", *lines)
        else:
            value = entry()
        self.chosen[own.symbol, indices] = value
        return value

    def _function(self, own: Declaration, indices: tuple[int, ...], general: Term) -> Term:
        parameters = []
        while general.op == "Lambda":
            parameters.append(Declaration.bound_by(general))
            general = general.args[0]
        first, *others = (x.term for x in parameters)
        require(own.symbol.result is not INTEGER, "its values are integers")
        new = partial(self._unknown, f"{own.name}_")
        if general.is_matrix and first.is_number and shape(general).columns is ONE:
            size, _ = self.sizes(general)
            axes = (apply("basis", size, k + 1) for k in range(size))
            return lambda_of(parameters, reduce(add, ((new() + new() * first) * x for x in axes)))
        if general.is_matrix:
            require(first.is_matrix and shape(first) == shape(general), "it is no map of a space")
            slope = new()
            self.shapes[own.symbol, indices] = Shape(ZERO, (ZERO,), (), ((slope,),))
            return lambda_of(parameters, slope * first)
        x = self._coordinates(first)
        x[0] = total([x[0], *(-self._coordinates(other)[0] for other in others)])
        stated = subterms(*self.claim.given, under_binders=True)
        classes = {t.op for t in stated if t.op in CLASSES and own.symbol in t.args[0].free}
        found = self.shapes[own.symbol, indices] = in_space(self.form, Choices(x, new, classes))
        return lambda_of(parameters, found.value)

    def _coordinates(self, point: Term) -> list[Term]:
        if not point.is_matrix:
            return [point]
        places = product(*(range(1, size + 1) for size in self.sizes(point)))
        return [apply("entry", point, *place) for place in places]

    def _value(self, term: Term) -> Term:
        """Of a member of a family, or of a function at its arguments."""
        name, arguments = term.args[0], arguments_of(term)
        count = getattr(name.sort, "indices", 0)
        member = self.chosen.get((name, tuple(map(whole, arguments[:count]))))
        if member is None:
            raise Rejected(f"the index of {term} is out of range")
        return applied(member, arguments[count:])

    def _shape(self, name: Term, indices: tuple[Term, ...]) -> Shape:
        key = (name, tuple(map(whole, indices)))
        require(key in self.shapes, f"{name} has no shape there")
        return self.shapes[key]

    def of(self, term: Term) -> Term:
        op, args = term.op, term.args
        if op == "at":
            return self.of(self._value(term))
        if op == "Integrable":  # floats cannot read it, and the kernel will
            return TRUE
        if op == "variable":
            return self.values.get(term, term)
        if op in CLASSES and (named := named_function(renamed_apart(args[0], stem="x"))):
            name, indices = named
            return self._shape(name, indices).is_in(op, *map(self.of, args[1:]))
        if op == "subgradient":
            self.require_point(term)
            x, (value,) = self.expression(args[0])
            return conjunction(self._has_slope(value, x, *map(self.entries, args[1:])))
        if op in EXTREMA:
            return self._best_of_a_few(term)
        if op in ("Minimum", "Maximum") and not args[2].free | args[3].free:
            first, *others = map(self.of, self.members(term))
            return apply(op[:3], first, *others) if others else first
        if term.binds and op not in ("ForAll", "Exists", "Lambda") and not _is_short(term):
            body, variable, *rest = renamed_apart(term, *self.taken).args
            self.taken.append(variable)
            return apply(op, self.of(body), variable, *map(self.of, rest))
        return super().of(term)

    def grid(self, term: Term) -> Grid:
        if term.op != "matrix":
            return super().grid(term)
        value = self._value(term)
        return self.grid(value) if value.is_matrix else [[*row.args] for row in value.args]

    def _has_slope(
        self, value: Term, x: list[Term], point: list[Term], slopes: list[Term]
    ) -> Iterator[Term]:
        """At a kink, each slope is some mean of those on the two sides."""
        for axis, slope in zip(x, slopes, strict=True):
            right, left = (at(self.slope(value, {axis: d}), x, point) for d in (ONE, -ONE))
            if value.contains(*KINKS):
                share = self._unknown("share")
                self.assumed += [share >= 0, share <= 1]
                right = share * right - (1 - share) * left
            yield equation(slope, right)

    def _at_a_minimiser(self, fact: Term) -> Iterator[Term]:
        """An inequality for all points that is tight at one of them is level there."""
        if (
            fact.op != "ForAll"
            or fact.args[0].op not in ("<=", ">=")
            or fact.args[1].sort == INTEGER
        ):
            return
        margin = apply("Lambda", fact.args[0].args[0] - fact.args[0].args[1], *fact.args[1:])
        x, (value,) = self.expression(margin)
        inside = subterms(fact.args[0])
        for point in (t.args[-1] for t in inside if t.op == "at" and fact.args[1] not in t.free):
            entries = self.entries(point)
            if len(entries) == len(x) and normalizer(()).vanishes(at(value, x, entries)):
                yield from self._has_slope(value, x, entries, [ZERO] * len(x))
                return

    def _best_of_a_few(self, extremum: Term) -> Term:
        if extremum.args[1].sort == INTEGER:
            x = point = fresh("k", INTEGER, *self.taken)
            self.taken.append(x)
        else:
            (x, *others), point = self.generic(extremum)
            require(not others, "it is over several coordinates")
        lowered = apply(extremum.op, self.of(body_at(extremum, point)), x)
        is_nested = extremum.args[0].contains(*EXTREMA)
        points = _PROBES[:5] if is_nested else [*best_points(lowered, Goal((), TRUE))[:4], *_PROBES]
        none = -_FAR if extremum.op == "Sup" else _FAR
        pairs = (body_at(lowered, point).args for point in points if admits(x.sort, point))
        values = (t if c is TRUE else apply("If", c, t, none) for c, t in pairs)
        return apply("Max" if extremum.op == "Sup" else "Min", *values)


def _is_short(binder: Term) -> bool:
    return binder.op in ("Sum", "All") and not symbols(*binder.args[2:])


def _settled(condition: Term) -> Term:
    if condition.free or condition.contains("ForAll", "Exists"):
        return condition
    return TRUE if Evaluator().holds(condition) else FALSE


def _tidied(value: Term) -> Term:
    """With short names, and without the parts whose coefficient is 0."""
    if value.op == "list":
        return apply("list", *map(_tidied, value.args))
    return shortened(value) if value.op == "Lambda" else value
