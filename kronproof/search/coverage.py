"""The sizes and ranges of the points at which a claim was tested, in words."""

from collections.abc import Sequence
from contextlib import suppress

from flint import arb

from kronproof.kernel.evaluate import Evaluator
from kronproof.logic import Claim, Declaration, Point, Term, symbols
from kronproof.search.points import entries

_MAX_NAMED = 8


def coverage(claim: Claim, points: Sequence[Point]) -> str:
    """A sentence on each variable's values, with sizes first. Empty if there is nothing to say."""
    sizes = symbols(*(part for d in claim.variables for part in d.parts))
    variables = sorted(claim.variables, key=lambda d: d.symbol not in sizes)
    phrases = [_phrase(d, [point[d.name] for point in points]) for d in variables[:_MAX_NAMED]]
    if rest := len(variables[_MAX_NAMED:]):
        phrases.append(f"and values for {rest} more")
    return f"The cases had {'; '.join(phrases)}." if phrases else ""


def _phrase(declaration: Declaration, values: Sequence[Term]) -> str:
    name, distinct = declaration.name, dict.fromkeys(x for v in values for x in entries(v))
    if declaration.parameters:
        return f"{len(distinct)} function{'s' if len(distinct) != 1 else ''} for {name}"
    if not distinct:
        return f"{name} with no entries"
    numbers = []
    for entry in distinct:
        with suppress(ArithmeticError):  # it may take a proof to find the value, as of a limit
            numbers.append(arb(Evaluator().value(entry)).mid())
    if not numbers:
        return f"values for {name}"
    low, high = _decimal(min(numbers)), _decimal(max(numbers))
    span = f"from {low} to {high}" if low != high else f"equal to {low}"
    if not (declaration.ranges or declaration.shape):
        return f"{name} {span}"
    count = max(sum(1 for _ in entries(value)) for value in values)
    return f"{name} with up to {count} {'entries' if count > 1 else 'entry'}, {span}"


def _decimal(value: arb) -> str:
    if value == 0 or 1e-300 < abs(value) < 1e300:
        return f"{float(value):.4g}"
    return value.str(4, radius=False)
