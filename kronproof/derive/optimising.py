"""The best values of a bound's free constants: in closed form, or else as numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, islice, permutations, product
from typing import NamedTuple

import numpy as np

from kronproof.derive.branches import leaves
from kronproof.derive.budget import Budget
from kronproof.derive.checker import Checker, seems, seems_possible, value_of
from kronproof.derive.grid import neighbours
from kronproof.derive.setting import Form, Note, Setting
from kronproof.derive.solving import where_defined
from kronproof.derive.specialising import specialise
from kronproof.derive.tidying import tidy, zeros
from kronproof.kernel import Rejected
from kronproof.kernel.derivative import derivative
from kronproof.search.floats import Floats, Table
from kronproof.search.sampling import admissible, draw
from kronproof.terms import (
    ClaimError,
    Term,
    apply,
    conjunction,
    equation,
    number,
    substitute,
    subterms,
    symbols,
)

SLACK = Fraction(1, 1000)  # by how much, relatively, a numerical optimum may be beaten
_JUMPS = ("floor", "ceiling", "If")
_ORDERS = 6  # in which the constants are tried


def optimise(form: Form, constants: Sequence[Term], budget: Budget) -> Form:
    """The strongest bound that the constants give: the largest lower, or the least upper."""
    others = [x.name for x in symbols(form.expression, *form.setting.given) if x not in constants]
    checker = Checker(budget)
    for order in islice(permutations(constants), _ORDERS if others or len(constants) == 1 else 0):
        if found := _in_turn(checker, form, order):
            return found
        checker.checks.clear()
    if not others:
        return _by_numbers(form, constants, budget)
    advice = f"simplify the bound, or give values to {', '.join(others)}"
    problem = f"no closed form of the optimum was found: {advice}"
    raise checker.failure(form.setting, form.expression, problem)


def _no_better(form: Form, expression: Term, best: Term) -> Term:
    return best >= expression if form.statement.op[0] == ">" else best <= expression


def _in_turn(checker: Checker, form: Form, order: Sequence[Term]) -> Form | None:
    expression, setting, notes = form.expression, form.setting, []
    is_narrowed = False
    for x in order:
        if not (found := _best(checker, form, expression, setting, x)):
            return None
        expression, setting, note = found
        notes.append(note)
        # A hypothesis added on a later constant narrows its range, so the whole is checked again.
        is_narrowed |= any(
            h not in form.setting.given and not h.free.isdisjoint(order) for h in setting.given
        )
    optimal = {"no values are better": _no_better(form, form.expression, expression)}
    if is_narrowed and not checker.accepts(setting.joined(form.setting), optimal):
        return None
    return checker.bound(form, expression, setting, *notes)


class _Option(NamedTuple):
    """A value of a constant that seems best, and the hypothesis at whose edge it lies, if any."""

    point: Term
    edge: Term | None
    needed: list[Term]  # the other hypotheses on the constant, at this value
    setting: Setting


def _best(
    checker: Checker, form: Form, expression: Term, setting: Setting, x: Term
) -> tuple[Term, Setting, Note] | None:
    """The expression at the best x, the hypotheses that this takes, and a note of that x."""
    options = _options(form, expression, setting, x) if x.sort == "real" else ()
    for option in sorted(options, key=lambda option: len(option.setting.given)):
        point, edge, needed, there = option
        plain, made = substitute(expression, {x: point}), len(checker.checks)
        best = tidy(plain, there)
        attained = {"admissible": conjunction(needed), "the value there": equation(plain, best)}
        optimal = {"no value is better": _no_better(form, expression, best)}
        if (
            _meets_its_edge(checker, option, setting, x)
            and checker.accepts(there, attained)
            and checker.accepts(there.joined(setting), optimal)
        ):
            return (
                best,
                there,
                ("In the limit " if _is_open(edge) else "At ", equation(x, point), "."),
            )
        del checker.checks[made:]
    return None


def _options(form: Form, expression: Term, setting: Setting, x: Term) -> Iterator[_Option]:
    for point, edge in _candidates(expression, setting, x):
        # At an open end, the other hypotheses must hold strictly, so that they hold nearby too.
        others = [h for h in setting.given if x in h.free and h is not edge]
        needed = [substitute(_strict(h) if _is_open(edge) else h, {x: point}) for h in others]
        optimal = _no_better(form, expression, substitute(expression, {x: point}))
        for start in where_defined(point, setting.without(x)):
            there = start.assuming(*(tidy(h, start) for h in needed if not seems(start, h)))
            if seems_possible(both := there.joined(setting)) and seems(both, optimal):
                yield _Option(point, edge, needed, there)
                break


def _meets_its_edge(checker: Checker, option: _Option, setting: Setting, x: Term) -> bool:
    """Whether that hypothesis holds at the point or, if it is strict, on one side of it."""
    point, edge, _, there = option
    if edge is None:
        return True
    others = [h for h in setting.given if x in h.free and h is not edge]
    sides = (x < point, x > point) if _is_open(edge) else (equation(x, point),)
    near = (there.assuming(side, *others) for side in sides)
    return any(seems_possible(s) and checker.accepts(s, {"admissible": edge}) for s in near)


def _is_open(edge: Term | None) -> bool:
    return edge is not None and edge.op in ("<", ">")


def _strict(hypothesis: Term) -> Term:
    return (
        apply(hypothesis.op[0], *hypothesis.args) if hypothesis.op in ("<=", ">=") else hypothesis
    )


def _candidates(expression: Term, setting: Setting, x: Term) -> Iterator[tuple[Term, Term | None]]:
    """Points that may be best, each with the hypothesis at whose edge it lies, if any."""
    pieces, level, kinks = leaves(expression, x), [], []
    for piece in pieces:
        try:
            level += zeros(derivative(piece, x), x, setting)
        except Rejected:
            continue
    yield from ((point, None) for point in level)
    on_x = [h for h in setting.given if x in h.free]
    parts = subterms(expression, *on_x, under_binders=True)
    is_continuous = all(h.op in ("<", "<=", ">", ">=") for h in on_x) and not any(
        x in part.free
        and (
            part.op in _JUMPS
            or (
                part.op == "pow" and x in part.args[1].free and not seems(setting, part.args[0] > 0)
            )
        )
        for part in parts
    )
    for h in on_x:
        if h.op in ("<=", ">=", "==") or (h.op in ("<", ">") and is_continuous):
            yield from ((point, h) for point in zeros(h.args[0] - h.args[1], x, setting))
    for first, second in combinations(pieces, 2):
        kinks += zeros(first - second, x, setting)
    yield from ((point, None) for point in kinks)
    for op, point in product(("Max", "Min"), level if kinks else ()):
        yield apply(op, point, *dict.fromkeys(kinks)), None


def _by_numbers(form: Form, constants: Sequence[Term], budget: Budget) -> Form:
    """Climb in floats, round to a short admissible point, and check that it is nearly best."""
    sign, setting, checker = (
        1 if form.statement.op[0] == ">" else -1,
        form.setting,
        Checker(budget),
    )

    def scores(points: Floats) -> Floats:
        table = Table(dict(zip(constants, points.T, strict=True)), len(points))
        values = sign * table.of(form.expression).value
        return np.where(admissible(table, setting.given) & ~np.isnan(values), values, -np.inf)

    columns = draw(setting.given, tuple(constants), 4000).columns
    points = np.column_stack([columns[x] for x in constants])
    if not np.isfinite(scores(points)).any():
        raise checker.failure(setting, form.expression, "no admissible constants were found")
    random, whole = np.random.default_rng(0), [x.sort == "integer" for x in constants]
    for _ in range(60):
        best = points[np.argmax(scores(points))]
        steps = random.normal(size=(500, len(best))) * 10 ** random.uniform(-6, 0, (500, 1))
        points = np.vstack([best, best + steps * (np.abs(best) + whole)])
        points = np.where(whole, np.round(points), points)
    rounded = list(
        product(
            *(
                neighbours(value, 15 if is_whole else 5)
                for value, is_whole in zip(best, whole, strict=True)
            )
        )
    )
    chosen = rounded[int(np.argmax(scores(np.array(rounded, dtype=float))))]
    values = dict(zip(constants, map(number, chosen), strict=True))
    found = specialise(form, values, Setting(), budget)
    value = float(Fraction(found.decimal)) if found.decimal and value_of(found.expression) else 0.0
    ceiling = neighbours(value + sign * abs(value) * float(SLACK) * 0.9)[sign > 0]
    nearly = {"no values are better by 0.1%": _no_better(form, form.expression, number(ceiling))}
    if not checker.accepts(setting, nearly):
        raise ClaimError("no best constants were found: the bound may improve without end")
    point = [part for pair in values.items() for part in (equation(*pair), ", ")]
    note = ("At ", *point, "which no other values beat by 0.1%.")
    return replace(found, checks=(*found.checks, *checker.checks), notes=(*found.notes, note))
