"""Random points that meet hypotheses, over many scales and on their boundaries.

Variables are drawn in turn, each around the values at which a hypothesis would turn. So points
are constructed, and equations and thin regions are met as easily as wide ones.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from kronproof.kernel.checker import cached
from kronproof.logic import INTEGER, Term, symbols
from kronproof.logic.interruption import checkpoint
from kronproof.search.floats import Estimate, Family, Floats, Mask, Table
from kronproof.search.solve import crossings, projection

_SIMPLE = np.array([0, 1, 1, 2, 2, 3, 4, 5, 10, 0.5, 0.5, 0.25, 0.75, 1.5, 0.125])
_SHARES = np.array([0, 1, 0.5, 0.5, 0.25, 0.75])
_SIGNS = np.array([1.0, -1.0])
# The usual range of sizes and two far wider ones, with their cumulative chances.
_STRETCHES, _STRETCH_CHANCES = np.array([1.0, 3.0, 12.0]), np.array([0.88, 0.97, 1])
_ROUNDS = 5


class Turn(NamedTuple):
    """A variable, the hypotheses that it is the last of, and where those turn."""

    variable: Term
    conditions: tuple[Term, ...]
    edges: tuple[Term, ...]


class _Options(NamedTuple):
    rows: int
    seed: int
    decades: float
    max_terms: int
    landmarks: tuple[float, ...]


@cached(1024)
def turns(
    given: tuple[Term, ...], variables: tuple[Term, ...], project: bool = False
) -> list[Turn]:
    """An order in which each hypothesis can be solved for the last of its variables.

    With `project`, the earlier variables must also leave room for the later ones, as on a simplex.
    """
    order: list[Turn] = []
    pending = list(given)
    difficulties = {x: _difficulty(x, pending) for x in reversed(variables)}
    while difficulties:
        last = min(difficulties, key=difficulties.__getitem__)
        del difficulties[last]
        own = [fact for fact in pending if last in fact.free]
        pending = [fact for fact in pending if last not in fact.free]
        equations = [edge for fact in own if fact.op == "==" for edge in crossings(fact, last)]
        edges = equations or [edge for fact in own for edge in crossings(fact, last)]
        if project:
            edges, implied = projection(own, last, edges)
            pending += [fact for fact in implied if fact.free and fact not in pending]
        order.append(Turn(last, tuple(own), tuple(dict.fromkeys(edges))))
        for x in filter(difficulties.__contains__, symbols(*own)):
            difficulties[x] = _difficulty(x, pending)
    return order[::-1]


def _difficulty(x: Term, facts: list[Term]) -> tuple[float, ...]:
    """How hard it is to solve for the variable."""
    checkpoint()
    own = [fact for fact in facts if x in fact.free]
    shared = [fact for fact in own if len(fact.free) > 1]
    unsolved = sum(not crossings(fact, x) for fact in shared)
    equations = sum(fact.op == "==" for fact in own)
    is_side = any(x in fact.args for fact in shared)
    return unsolved, equations != 1, x.sort == INTEGER, not is_side, len(shared)


def variables_of(*terms: Term) -> tuple[Term, ...]:
    return tuple(
        symbol for symbol in symbols(*terms) if symbol.op == "variable" and not symbol.args
    )


def admissible(table: Table, conditions: Iterable[Term]) -> Mask:
    """The rows that may meet all the conditions."""
    allowed = np.ones(table.rows, dtype=bool)
    for condition in conditions:
        allowed &= table.truth(condition).allows
    return allowed


def draw(
    given: tuple[Term, ...],
    variables: tuple[Term, ...],
    rows: int,
    *,
    seed: int = 0,
    decades: float = 4,
    max_terms: int = 64,
    landmarks: Sequence[float] = (),
    project: bool = False,
) -> Table:
    """At most `rows` admissible points, with sizes mostly within 10**±decades."""
    options = _Options(rows, seed, decades, max_terms, tuple(landmarks))
    order = turns(given, variables, project)
    alone = [turn for turn in order if all(len(fact.free) == 1 for fact in turn.conditions)]
    columns = {turn.variable: _column(turn, options) for turn in alone}
    kept = np.flatnonzero(np.all([np.ones(rows), *map(np.isfinite, columns.values())], axis=0))
    table = select(Table(columns, rows, max_terms), kept if variables else kept[:1])
    for turn in (turn for turn in order if turn.variable not in columns):
        values = _values(turn, table, _styles(options)[kept], options)
        extended = Table({**table.columns, turn.variable: values}, table.rows, max_terms)
        table, kept = select(extended, np.isfinite(values)), kept[np.isfinite(values)]
    closed = [fact for fact in given if fact.free.isdisjoint(variables)]
    return select(table, admissible(table, closed))


def with_solving_errors(table: Table, given: tuple[Term, ...]) -> Table:
    """The same points, where a value that an equation fixed is only as exact as its solution."""
    table = table.afresh()
    for turn in turns(given, variables_of(*table.columns), False):
        if any(fact.op == "==" for fact in turn.conditions):
            value, error = table.of(turn.variable)
            errors = (table.of(edge).error for edge in turn.edges)
            table.known[turn.variable] = Estimate(value, reduce(np.fmax, errors, error))
    return table


def _styles(options: _Options) -> Floats:
    """From 0 to 1, how wild each row is. A coincidence needs all its variables simple at once."""
    return np.linspace(0, 1, options.rows)


@lru_cache(maxsize=2048)
def _column(turn: Turn, options: _Options) -> Floats:
    """Values for a variable that depends on no other, which claim after claim can share."""
    values = _values(turn, Table({}, options.rows, options.max_terms), _styles(options), options)
    found = np.flatnonzero(np.isfinite(values))
    nearest = np.searchsorted(found, np.arange(options.rows)).clip(max=len(found) - 1)
    column = values[found[nearest]] if len(found) else values
    column.flags.writeable = False
    return column


def _values(turn: Turn, before: Table, styles: Floats, options: _Options) -> Floats:
    """A value for each row that meets the turn's conditions, or nan where none was found."""
    x, rows = turn.variable, before.rows
    random = np.random.default_rng([options.seed, *x.name.encode()])
    edges = np.array([before.of(edge).value for edge in turn.edges]).reshape(len(turn.edges), rows)
    values = np.full(rows, np.nan)
    for _ in range(_ROUNDS):
        proposed = _propose(random, turn, edges, styles, options)
        table = Table({**before.columns, x: proposed}, rows, options.max_terms)
        table.known |= before.known
        values = np.where(np.isnan(values) & admissible(table, turn.conditions), proposed, values)
        before.known |= {term: known for term, known in table.known.items() if x not in term.free}
        if np.isfinite(values).sum() >= 0.85 * rows:
            break
    return np.where(np.isfinite(values), values, np.nan)


def select(table: Table, rows: Mask | np.ndarray) -> Table:
    """The table's chosen rows."""
    columns = {symbol: column[rows] for symbol, column in table.columns.items()}
    families = {
        x: Family(starts, values[..., rows]) for x, (starts, values) in table.families.items()
    }
    return Table(columns, len(np.arange(table.rows)[rows]), table.max_terms, families)


def _propose(
    random: np.random.Generator, turn: Turn, edges: Floats, styles: Floats, options: _Options
) -> Floats:
    """A value for each row: on, between or beside the edges, or wherever a free value falls."""
    rows, is_integer = len(styles), turn.variable.sort == INTEGER

    def by_chance(probability: float) -> Mask:
        return random.random(rows) < probability

    def one_of(choices: Floats) -> Floats:
        return choices[random.integers(len(choices), size=rows)]  # at half the cost of `choice`

    is_simple = (styles < 0.25) | ((styles > 0.6) & by_chance(0.15))
    decades = np.where((styles < 0.6) | by_chance(0.4), 1, options.decades)
    power = random.uniform(-1, 1, rows) * decades
    power *= _STRETCHES[_STRETCH_CHANCES.searchsorted(random.random(rows), "right")]
    size = 10 ** (np.abs(power) if is_integer else power)
    values = np.where(is_simple, one_of(_SIMPLE), size) * one_of(_SIGNS)
    if options.landmarks:
        is_landmark = by_chance(0.15 if len(edges) else 0.05)
        values = np.where(is_landmark, one_of(np.array(options.landmarks)), values)

    if len(edges):
        near, far = edges[random.integers(len(edges), size=(2, rows)), np.arange(rows)]
        share = np.where(by_chance(0.35), random.random(rows), 10 ** -np.abs(power) / 2)
        share = np.where(is_simple, one_of(_SHARES), share)
        unit = np.where(is_simple | by_chance(0.5), 1, np.maximum(np.abs(near), 1))
        placed = np.where(near == far, near + values * unit, near * (1 - share) + far * share)
        if any(fact.op == "==" for fact in turn.conditions):
            placed = near
        else:
            placed = np.where(by_chance(0.03), near, np.where(by_chance(0.15), values, placed))
        values = np.where(np.isnan(placed), values, placed)
    return np.rint(values) + 0.0 if is_integer else values
