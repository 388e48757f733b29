"""The sampler of numbers: random points, exact zeros, extreme values, z3's models and a climb."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, islice

import numpy as np

from kronproof.kernel import Goal, Rejected
from kronproof.kernel.algebra import normalizer
from kronproof.kernel.arithmetic import QUICK
from kronproof.kernel.derivative import derivative
from kronproof.logic import FALSE, REAL, Claim, Point, Term, negation, number, substitute, subterms
from kronproof.search.descent import descend
from kronproof.search.floats import Mask, Table
from kronproof.search.models import counter_model
from kronproof.search.points import sampled_goals
from kronproof.search.samplers import Candidate, CheckTime, Combined, Sampler, Test
from kronproof.search.sampling import Turn, admissible, draw, select, turns, variables_of
from kronproof.search.solve import roots
from kronproof.search.state import binders
from kronproof.search.unroll import has_family
from kronproof.search.witnesses import Values, closed_value, exact_row, shrink

_FEW_ROWS = 100
_SHORT_SUM = 150
# The number of terms, and at how many points a sum that long is tried.
_LONG_SUMS = {100: 200, 300: 100, 1000: 40, 5000: 10, 30_000: 4, 100_000: 2, 250_000: 1}


def number_sampler(claim: Claim, check_time: CheckTime) -> Sampler:
    variables = tuple(declaration.symbol for declaration in claim.variables)

    def point(values: Values) -> Point:
        return {x.name: values[x] for x in variables}

    return Combined(NumberSampler(goal, variables, point) for goal in sampled_goals(claim))


class NumberSampler(Sampler):
    """Proposes values for a goal's variables and any others, of which `point` makes a point."""

    def __init__(
        self, goal: Goal, variables: tuple[Term, ...], point: Callable[[Values], Point]
    ) -> None:
        self.goal, self.point = goal, point
        self.variables = tuple(dict.fromkeys((*variables, *variables_of(*goal.terms))))
        constants = (t.value for t in subterms(*goal.terms, under_binders=True) if t.op == "number")
        self.landmarks = [sign * float(c) for c in constants if abs(c) < 1e300 for sign in (1, -1)]

    def examples(self, count: int) -> Iterator[Candidate]:
        return self._candidates(self._admissible_points(count))

    def quick(self) -> Iterator[Candidate]:
        """Where floats see the goal fail, and plain points at which they see a tie."""
        table = self._short(self._draw(1000))
        _, fails, allows = table.truth(self.goal.show)
        yield from self._candidates(self._plainest(table, fails, 6))
        yield from self._candidates(self._plainest(table, ~fails & ~allows, 8))

    def thorough(self) -> Iterator[Candidate]:
        show = self.goal.show
        yield from self._candidates(chain(self._critical(), self._far_out()))
        yield from self._candidates(self._modelled(self.goal))
        if show.op == "or":  # its parts may fail together only on the solutions of equations
            yield from self._against(self.goal).examples(4)
        for part in show.args if show.op == "and" else [show]:
            yield from self._candidates(self._climbed(self.goal.showing(part)))

    def near(self, goal: Goal) -> Iterator[Candidate]:
        return self._candidates(chain(self._modelled(goal), self._climbed(goal)))

    def outside(self, obligation: Goal) -> Iterator[Candidate]:
        yield from self._candidates(self._modelled(obligation))
        if not any(map(has_family, obligation.terms)):
            yield from self._against(obligation).quick()

    def cases(self, count: int) -> Iterator[Candidate]:
        table = self._short(self._draw(4 * count, seed=3))
        rows = np.random.default_rng(0).permutation(table.rows)
        return self._candidates(islice(_exact(self._order, table, rows), count))

    def _against(self, goal: Goal) -> "NumberSampler":
        """A sampler that takes the failure of the goal as a hypothesis."""
        failure = Goal.of((*goal.given, negation(goal.show)), FALSE)
        return NumberSampler(failure, self.variables, self.point)

    def _candidates(self, proposed: Iterable[Values]) -> Iterator[Candidate]:
        for values in proposed:
            with suppress(ArithmeticError):
                yield Candidate(self.point(values), partial(self._shrunk, values))

    def _shrunk(self, values: Values, passes: Test) -> Point:
        def is_alike(simpler: Values) -> bool:
            return any(passes(candidate.point) for candidate in self._candidates([simpler]))

        return self.point(shrink(values, self._order, is_alike))

    @cached_property
    def _first_rows(self) -> Table:
        return draw(self.goal.given, self.variables, _FEW_ROWS, landmarks=self.landmarks)

    @cached_property
    def _projects(self) -> bool:
        """Whether few points are admissible, unless the hypotheses are projected first."""
        if len(self.variables) < 2 or (found := self._first_rows.rows) >= _FEW_ROWS // 5:
            return False
        return draw(self.goal.given, self.variables, _FEW_ROWS, project=True).rows > 2 * found + 5

    @property
    def _order(self) -> list[Turn]:
        return turns(self.goal.given, self.variables, self._projects)

    def _admissible_points(self, count: int) -> Iterator[Values]:
        """Plain points that seem to meet the hypotheses."""
        first = self._first_rows  # most often enough, which saves a look at the projection
        rows = _plainest_first(first, np.ones(first.rows, dtype=bool))
        yield from islice(_exact(turns(self.goal.given, self.variables, False), first, rows), count)
        for table in map(self._draw, (_FEW_ROWS, 5000) if self._projects else (5000,)):
            yield from self._plainest(table, np.ones(table.rows, dtype=bool), count)
        yield from self._modelled(self.goal.showing(FALSE))

    def _critical(self) -> Iterator[Values]:
        """Exact zeros of a margin or of its slope, where a strict inequality may be an equality."""
        for relation in (t for t in subterms(self.goal.show) if t.op in ("<", ">", "!=")):
            for start in islice(self._admissible_points(4), 4):
                yield from self._zeros(relation.args[0] - relation.args[1], start, depth=2)

    def _far_out(self) -> Iterator[Values]:
        """Huge and tiny values, long sums, and the points at which floats cannot tell."""
        tables = [self._draw(4000, seed=1, decades=6), self._draw(3000, seed=2, decades=60)]
        for table in chain(tables, self._long_sums()):
            yield from self._plainest(table, table.truth(self.goal.show).fails, 6)
        for table in map(self._short, tables):
            holds, fails, _ = table.truth(self.goal.show)
            unclear = ~holds & ~fails
            yield from self._plainest(table, unclear, 30)
            yield from _exact(
                self._order, table, np.flatnonzero(unclear)[:: 1 + unclear.sum() // 120]
            )

    def _modelled(self, goal: Goal) -> Iterator[Values]:
        """z3's model against a goal in these variables, as it is and moved onto its boundaries."""
        if model := counter_model(goal, 10 * QUICK):
            values = {x: model.get(x, Fraction(1)) for x in self.variables}
            yield {x: number(value) for x, value in values.items()}
            with suppress(OverflowError):
                columns = {x: np.array([float(value)]) for x, value in values.items()}
                yield exact_row(self._order, Table(columns, 1), 0)

    def _climbed(self, goal: Goal) -> Iterator[Values]:
        """Where the margin of a goal in these variables is locally least, roughly and finely."""
        table = descend(goal.assuming(*self.goal.given), self._order, self._draw(2000, seed=4))
        for row in range(table.rows):
            for tolerance in (1e-2, 1e-5, 1e-14):
                yield exact_row(self._order, table, row, tolerance)

    def _draw(self, rows: int, **options: int) -> Table:
        given, project = self.goal.given, self._projects
        return draw(
            given, self.variables, rows, landmarks=self.landmarks, project=project, **options
        )

    def _plainest(self, table: Table, chosen: Mask, count: int) -> Iterator[Values]:
        return islice(_exact(self._order, table, _plainest_first(table, chosen)), count)

    def _short(self, table: Table) -> Table:
        """The rows at which no sum is long enough to be slow in exact arithmetic."""
        is_long = np.zeros(table.rows, dtype=bool)
        for _, _, lower, upper in (term.args for term in binders(*self.goal.terms)):
            is_long |= table.of(upper - lower).value > _SHORT_SUM
        return select(table, ~is_long)

    def _long_sums(self) -> Iterator[Table]:
        """Ordinary points, but for an integer that makes a sum longer and longer."""
        limits = (limit for term in binders(self.goal.show) for limit in term.args[2:])
        for n in variables_of(*limits):
            for length, count in _LONG_SUMS.items():
                table = self._short(self._draw(4 * count, seed=length))
                rows = np.arange(table.rows)[:: 4 if len(self.variables) > 1 else 4 * count]
                columns = {**select(table, rows).columns, n: np.full(len(rows), float(length))}
                longer = Table(columns, len(rows), max_terms=2 * length)
                yield select(longer, admissible(longer, self.goal.given))

    def _zeros(self, margin: Term, start: Values, depth: int) -> Iterator[Values]:
        """The start, with up to `depth` of its variables moved to a zero."""
        normal = normalizer(self.goal.given)
        for x in (x for x in variables_of(margin)[:4] if x.sort == REAL and depth):
            places = roots(margin, x, normal)
            with suppress(Rejected):
                places += roots(derivative(margin, x), x, normal)
            for place in dict.fromkeys(places):
                others = self._zeros(substitute(margin, {x: place}), start, depth - 1)
                yield from (rest | {x: closed_value(place, rest)} for rest in (start, *others))


def _exact(order: list[Turn], table: Table, rows: np.ndarray) -> Iterator[Values]:
    """Exact values for these rows, each point once."""
    seen = set()
    for row in rows:
        if (point := tuple(column[row] for column in table.columns.values())) not in seen:
            seen.add(point)
            yield exact_row(order, table, row)


def _plainest_first(table: Table, chosen: Mask) -> np.ndarray:
    """The chosen rows, by how near they are to small round numbers."""
    oddness = np.zeros(table.rows)
    for column in table.columns.values():
        oddness += np.abs(np.log(np.abs(column) + (column == 0))) + 5 * (column * 8 % 1 != 0)
    rows = np.flatnonzero(chosen)
    return rows[np.argsort(oddness[rows], kind="stable")]
