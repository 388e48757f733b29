"""The values of a theorem's variables: those that were asked for, and an example for the rest."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from kronproof.derive.proving.decider import refuter_of
from kronproof.derive.restating.values import Values
from kronproof.derive.setting import Setting
from kronproof.kernel.evaluate import Evaluator
from kronproof.logic import (
    INTEGER,
    ONE,
    TRUE,
    ClaimError,
    Declaration,
    Term,
    apply,
    has_matrices,
    number,
    substitute,
    symbols,
)
from kronproof.logic.randomness import has_randomness
from kronproof.search.unroll import whole_value


@dataclass(frozen=True)
class Point:
    """A closed term for each of some variables, and a list for some families and matrices."""

    values: dict[Term, Term]
    evaluator: Evaluator

    @property
    def text(self) -> dict[str, str]:
        return {x.name: str(value) for x, value in self.values.items()}


def point_of(
    setting: Setting, bound: Term, asked: Mapping[Term, Term], open: Collection[Term]
) -> Point:
    """A point that fixes a bound but for its `open` symbols, and at which it can be positive."""
    tables = [d for d in setting.families if d.symbol in asked and (d.shape or d.ranges[1:])]
    families = tuple(d for d in setting.families if d.symbol in asked and d not in tables)
    sizes = {x: size for d in tables for x, size in _sizes(d, asked[d.symbol]).items()}
    found = Values(replace(setting, families=families), {**sizes, **asked}, bound)
    values = dict(found.scalars) | {d.symbol: asked[d.symbol] for d in tables}
    for family in found.members:
        values[family] = _listed(found, family)
    # A family that the bound lacks is unknown, and any number in the hypotheses is a parameter.
    absent = {d.symbol for d in setting.families} - bound.free - values.keys()
    given = [h for h in setting.given if _is_numeric(h) and h.free.isdisjoint(absent)]
    numbers = (x for x in symbols(bound) if x.op == "variable" or _is_numeric(bound))
    if missing := [x for x in symbols(*numbers, *given) if x not in values and x not in open]:
        pins = (pin for d in found.definitions() if d.symbol in values for pin in d.conditions)
        there = replace(setting, given=()).assuming(*pins, *given)
        there = there.assuming(bound > 0 if _is_numeric(bound) else TRUE)
        values |= {x: value for x, value in _example(there, missing).items() if x not in open}
    scalars = {x: value for x, value in values.items() if x.op == "variable"}
    for declaration in tables:
        _require_shape(declaration, values[declaration.symbol], scalars)
    starts = {
        d.symbol: tuple(whole_value(substitute(low, scalars)) for low, _ in d.ranges)
        for d in setting.families
        if d.symbol in values
    }
    point = Point(values, Evaluator(values, starts))
    for hypothesis in (h for h in setting.given if h.free <= values.keys()):
        with suppress(ArithmeticError):
            if not point.evaluator.holds(hypothesis):
                raise ClaimError(f"these values break the hypothesis {hypothesis}")
    return point


def _example(setting: Setting, missing: list[Term]) -> dict[Term, Term]:
    """Values that meet the hypotheses. Most steps lose nothing at 0 or 1, so those come last."""
    plain = [x for x in missing if x.op == "variable"]
    typical = [x >= 3 if x.sort == INTEGER else x > 0 for x in plain]
    typical += [apply("!=", x, ONE) for x in plain]
    for there in (setting.assuming(*typical), setting):
        claim = there.claim(TRUE)
        if (example := refuter_of(claim).example()) is not None:
            return dict.fromkeys(plain, ONE) | {d.symbol: example[d.name] for d in claim.variables}
    names = ", ".join(x.name for x in missing)
    raise ClaimError(f"no values were found at which the bound is positive: set {names}")


def _lengths(declaration: Declaration) -> list[Term]:
    ranges = (upper if lower is ONE else upper - lower + 1 for lower, upper in declaration.ranges)
    return [*ranges, *declaration.shape]


def _sizes(declaration: Declaration, value: Term) -> dict[Term, Term]:
    """The variables that the shape of a nested list fixes."""
    sizes = {}
    for length in _lengths(declaration):
        if value.op == "list" and value.args:
            sizes[length], value = number(len(value.args)), value.args[0]
    return {x: size for x, size in sizes.items() if x.op == "variable"}


def _require_shape(declaration: Declaration, value: Term, scalars: Mapping[Term, Term]) -> None:
    level = [value]
    for length in (substitute(length, scalars) for length in _lengths(declaration)):
        if length.free or any(x.op != "list" or len(x.args) != whole_value(length) for x in level):
            break
        level = [entry for x in level for entry in x.args]
    else:
        if all(entry.is_number and not entry.free for entry in level):
            return
    raise ClaimError(f"{declaration.name} is {declaration.type}: give all its numbers, row by row")


def _listed(values: Values, family: Term) -> Term:
    lower, upper = map(values.put, values.ranges[family])
    if lower.free or upper.free:
        raise ClaimError(f"give the length of {family} as well")
    indices = range(whole_value(lower), whole_value(upper) + 1)
    return apply("list", *(values.put(apply("at", family, k)) for k in indices))


def _is_numeric(term: Term) -> bool:
    """Whether the term speaks only of numbers and of families of them."""
    is_quantified = term.contains("Lambda", "ForAll", "Exists")
    return not (has_matrices(term) or has_randomness(term) or is_quantified)
