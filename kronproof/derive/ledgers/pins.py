"""Values for the terms of a bound that no variable fixes, such as the norm of a vector."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from kronproof.derive.ledgers.arithmetic import Arithmetic
from kronproof.derive.ledgers.intervals import Box
from kronproof.logic import INTEGER, ClaimError, Term, number, symbols
from kronproof.search.floats import Table


def pin_terms(
    arithmetic: Arithmetic, bound: Term, asked: Mapping[Term, Term], hypotheses: Sequence[Term]
) -> dict[str, str]:
    """Make the bound a number, by the values that were asked for and examples for the rest."""
    pins = dict(asked)
    for term, value in asked.items():
        if arithmetic.of(term) not in arithmetic.terms:
            raise ClaimError(f"{term} cannot be set: set the variables or the terms in it")
        arithmetic.pin(term, value)
    while unknowns := [x for x in symbols(arithmetic.of(bound)) if x in arithmetic.terms]:
        term = arithmetic.terms[unknowns[0]]
        low, high = map(np.max, _allowed(arithmetic, [*hypotheses, bound > 0]).value(unknowns[0]))
        pins[term] = _between(low, high, term.sort == INTEGER)
        arithmetic.pin(term, pins[term])
    if pins and _allowed(arithmetic, hypotheses).is_empty[0]:
        raise ClaimError(f"these values break a hypothesis: set {', '.join(map(str, pins))} anew")
    return {str(term): str(value) for term, value in pins.items()}


def _allowed(arithmetic: Arithmetic, hypotheses: Sequence[Term]) -> Box:
    conditions = [x for x in map(arithmetic.of, hypotheses) if x.free.isdisjoint(arithmetic.tuned)]
    box = Box(Table({}, 1), arithmetic.nonnegative)
    box.assume([*conditions, *arithmetic.laws])
    return box


def _between(low: float, high: float, is_whole: bool) -> Term:
    """A plain number in the interval, other than 0 and 1 if it has room."""
    plain = (2, 1) if is_whole else (0.5, 2)
    near = (low + high) / 2, 2 * abs(low), -2 * abs(high)
    value = next((x for x in (*plain, *near) if low < x < high), low if np.isfinite(low) else 1)
    return number(Fraction(f"{np.ceil(value) if is_whole else value:.15g}"))
