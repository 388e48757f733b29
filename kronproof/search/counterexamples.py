"""Places where a goal on plain variables may fail. The kernel decides whether it does."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import chain, islice

import numpy as np

from kronproof.kernel import Goal, Rejected
from kronproof.kernel.algebra import normalizer
from kronproof.kernel.arithmetic import QUICK
from kronproof.kernel.derivative import derivative
from kronproof.search.floats import Floats, Table
from kronproof.search.models import counter_model
from kronproof.search.sampling import admissible, draw, select, turns, variables_of
from kronproof.search.scene import binders
from kronproof.search.solve import roots
from kronproof.search.witnesses import Values, closed_value, exact_row
from kronproof.terms import RELATIONS, ZERO, Term, negation, number, substitute, subterms

_SHORT_SUM = 150
_LONG_SUMS = (
    (100, 200),
    (300, 100),
    (1000, 40),
    (5000, 10),
    (30_000, 4),
    (100_000, 2),
    (250_000, 1),
)
_CLIMBERS, _OFFSPRING, _GENERATIONS = 12, 40, 45


class Hunt:
    """The ways to look for a counterexample to one goal, from the cheapest up."""

    def __init__(self, goal: Goal, variables: tuple[Term, ...] = ()) -> None:
        self.goal = goal
        self.variables = tuple(dict.fromkeys((*variables, *variables_of(*goal.terms))))
        self.order = turns(goal.given, self.variables)
        constants = (t.value for t in subterms(*goal.terms, under_binders=True) if t.op == "number")
        self.landmarks = [sign * float(c) for c in constants if abs(c) < 1e300 for sign in (1, -1)]

    def _draw(self, rows: int, **options: int) -> Table:
        return draw(self.goal.given, self.variables, rows, landmarks=self.landmarks, **options)

    def _rows(self, table: Table, chosen: np.ndarray, count: int) -> Iterator[Values]:
        """Exact values for the plainest of the chosen rows, each once."""
        rows = np.flatnonzero(chosen)
        seen: set[tuple[float, ...]] = set()
        for row in rows[np.argsort(_oddness(table)[rows], kind="stable")]:
            if len(seen) == count:
                return
            if (key := tuple(column[row] for column in table.columns.values())) not in seen:
                seen.add(key)
                yield exact_row(self.order, table, row)

    def admissible_points(self, count: int) -> Iterator[Values]:
        """Points that seem to meet the hypotheses."""
        for rows in (100, 5000):
            table = self._draw(rows)
            yield from self._rows(table, np.ones(table.rows, dtype=bool), count)
        yield from self.modelled(self.goal.showing(ZERO > 0))

    def _short(self, table: Table) -> Table:
        """The rows at which no sum is long enough to be slow in exact arithmetic."""
        lengths = (term.args[3] - term.args[2] for term in binders(*self.goal.terms))
        return select(
            table,
            ~np.any(
                [np.zeros(table.rows), *(table.of(n).value > _SHORT_SUM for n in lengths)], axis=0
            ),
        )

    def scattered(self, count: int) -> Iterator[Values]:
        """Admissible points of all kinds, to test a claim at."""
        table = self._short(self._draw(4 * count, seed=3))
        shuffled = np.random.default_rng(0).permutation(table.rows)
        rows = {tuple(c[row] for c in table.columns.values()): row for row in shuffled}
        return (exact_row(self.order, table, row) for row in list(rows.values())[:count])

    def at_a_glance(self) -> Iterator[Values]:
        """Where floats see the goal fail, and simple points at which they see a tie."""
        table = self._short(self._draw(1000))
        _, fails, allows = table.truth(self.goal.show)
        yield from self._rows(table, fails, 6)
        yield from self._rows(table, ~fails & ~allows, 8)

    def far_out(self) -> Iterator[Values]:
        """Huge and tiny values, long sums, and the points at which floats cannot tell."""
        tables = [self._draw(4000, seed=1, decades=6), self._draw(3000, seed=2, decades=60)]
        for table in chain(tables, self._long_sums()):
            yield from self._rows(table, table.truth(self.goal.show).fails, 6)
        for table in map(self._short, tables):
            holds, fails, _ = table.truth(self.goal.show)
            unclear = ~holds & ~fails
            yield from self._rows(table, unclear, 30)
            for row in np.flatnonzero(unclear)[:: 1 + unclear.sum() // 120]:
                yield exact_row(self.order, table, row)

    def _long_sums(self) -> Iterator[Table]:
        """Ordinary points, but for an integer that makes a sum longer and longer."""
        limits = (limit for term in binders(self.goal.show) for limit in term.args[2:])
        counters = [n for n in variables_of(*limits) if n in self.variables]
        for length, rows in _LONG_SUMS if counters else ():
            table = self._short(self._draw(4 * rows, seed=length))
            table = select(
                table, np.arange(table.rows)[:: 4 if len(self.variables) > 1 else 4 * rows]
            )
            for n in counters:
                longer = Table(
                    {**table.columns, n: np.full(table.rows, float(length))}, table.rows, 2 * length
                )
                yield select(longer, admissible(longer, self.goal.given))

    def critical(self) -> Iterator[Values]:
        """Exact zeros of a margin or of its slope, where a strict inequality may be an equality."""
        margins = [
            t.args[0] - t.args[1] for t in subterms(self.goal.show) if t.op in ("<", ">", "!=")
        ]
        for start in islice(self.admissible_points(4), 4) if margins else ():
            for margin in margins:
                yield from self._zeros(margin, start, depth=2)

    def _zeros(self, margin: Term, start: Values, depth: int) -> Iterator[Values]:
        normal = normalizer(self.goal.given)
        for x in (x for x in variables_of(margin)[:4] if x.sort == "real" and depth):
            places = roots(margin, x, normal)
            with suppress(Rejected):
                places += roots(derivative(margin, x), x, normal)
            for place in dict.fromkeys(places):
                for values in (
                    start,
                    *self._zeros(substitute(margin, {x: place}), start, depth - 1),
                ):
                    yield values | {x: closed_value(place, values)}

    def modelled(self, goal: Goal) -> Iterator[Values]:
        """z3's model against a goal in these variables."""
        if model := counter_model(goal, 10 * QUICK):
            yield {x: number(model.get(x, 1)) for x in self.variables}
            if all(abs(model.get(x, 1)) < 1e300 for x in self.variables):
                columns = {x: np.array([float(model.get(x, 1))]) for x in self.variables}
                yield exact_row(self.order, Table(columns, 1), 0)

    def climbed(self, goal: Goal) -> Iterator[Values]:
        """Where the margin of a goal in these variables is locally least."""
        random = np.random.default_rng(0)
        table = self._draw(2000, seed=4)
        table = select(table, admissible(table, goal.given))
        scores = _margin(table, goal.show)
        # The best rows are often all in one corner, so others start from further down the list.
        ranked = np.argsort(scores, kind="stable")[: np.isfinite(scores).sum()]
        if not len(ranked) or not self.variables:
            return
        table = select(
            table, ranked[(np.linspace(0, 0.9, _CLIMBERS) ** 3 * len(ranked)).astype(int)]
        )
        for _ in range(_GENERATIONS):
            brood = self._mutated(table, random)
            scores = np.where(
                admissible(brood, (*self.goal.given, *goal.given)),
                _margin(brood, goal.show),
                np.inf,
            )
            best = scores.reshape(_CLIMBERS, _OFFSPRING).argmin(axis=1)
            table = select(brood, best + _OFFSPRING * np.arange(_CLIMBERS))
        for row in np.argsort(_margin(table, goal.show), kind="stable"):
            for tolerance in (1e-2, 1e-5, 1e-14):
                yield exact_row(self.order, table, row, tolerance)

    def _mutated(self, table: Table, random: np.random.Generator) -> Table:
        """Each row, first unchanged and then moved by steps of all sizes."""
        parents = select(table, np.repeat(np.arange(table.rows), _OFFSPRING))
        rows = parents.rows
        reach = 10 ** (0.5 - 9 * random.random(rows) ** 2) * (np.arange(rows) % _OFFSPRING > 0)
        columns: dict[Term, Floats] = {}
        for x, _, edges in self.order:
            old = parents.columns[x]
            step = reach * random.normal(size=rows) * (random.random(rows) < 0.7)
            values = np.where(random.random(rows) < 0.6, old * np.exp(step), old + step)
            for edge in edges:
                # A value on a boundary tends to stay on it, and others are sometimes drawn to it.
                was, now = parents.of(edge).value, Table(columns, rows).of(edge).value
                luck = random.random(rows)
                stays = np.where(np.isclose(was, old, rtol=1e-13, atol=0), luck < 0.8, luck < 0.03)
                values = np.where(
                    stays & (reach > 0),
                    now,
                    np.where(luck > 0.8, now + (old - was) * np.exp(step), values),
                )
            columns[x] = np.where(
                reach > 0, np.round(values) if x.sort == "integer" else values, old
            )
        return Table(columns, rows)


def _margin(table: Table, condition: Term) -> Floats:
    """How safely the condition holds, relative to the size of its sides; infinite if unclear."""
    if condition.op == "not" and condition.args[0].op != "All":
        return _margin(table, negation(condition.args[0]))
    if condition.op in ("and", "or"):
        margins = (_margin(table, part) for part in condition.args)
        return reduce(np.minimum if condition.op == "and" else np.maximum, margins)
    if condition.op not in RELATIONS:
        return np.full(table.rows, np.inf)
    left, right = condition.args
    gap, error = table.of(left - right)
    gap = {"<": -gap, ">": gap, "!": np.abs(gap), "=": -np.abs(gap)}[condition.op[0]]
    parts = (
        part for side in (left, right) for part in (side.args if side.op == "add" else (side,))
    )
    size = sum(np.abs(table.of(part).value) for part in parts)
    margin = (gap + 8 * error) / (size + (ZERO in condition.args) + 1e-300)
    return np.where(np.isnan(margin), np.inf, margin)


def _oddness(table: Table) -> Floats:
    """How far each row is from small round numbers."""
    score = np.zeros(table.rows)
    for column in table.columns.values():
        score += np.abs(np.log(np.where(column == 0, 1, np.abs(column)))) + 5 * (
            column * 8 % 1 != 0
        )
    return score
