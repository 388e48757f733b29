"""Sets and series as finite ranges, of any length, since the claim language has no others.

What holds at each length holds in the limit, unless it is a strict inequality.
"""

from collections.abc import Sequence

from kronproof.syntax.tex.expression import (
    HOLE,
    ONE,
    Expression,
    Op,
    rewritten,
    substitute,
    symbol,
    unknown,
    walk,
)
from kronproof.syntax.tex.quantities import COUNTER, SIZE, is_a_series, is_an_unknown_series

LAST_TERM = symbol(r"N_{\infty}")


def with_finite_ranges(conditions: Sequence[Expression]) -> list[Expression]:
    """With each set numbered, and with all series cut at one place if any has unknown terms."""
    letters: dict[Expression, str] = {}  # for the members of each set
    cuts_series = any(map(is_an_unknown_series, walk(*conditions)))

    def rule(part: Expression) -> Expression | None:
        if cuts_series and is_a_series(part):
            return part.with_args((*(rewritten(x, rule) for x in part.args[:3]), LAST_TERM))
        if part.op is not Op.OVER:
            return None
        term, index, members = (rewritten(arg, rule) for arg in part.args)
        counter, letter = symbol(COUNTER + index.text), letters.setdefault(members, index.text)
        term = substitute(term, {index: unknown(f"{letter}[{HOLE}][{HOLE}]", members, counter)})
        return Expression(Op.RANGE, part.text, (term, counter, ONE, unknown(SIZE, members)))

    has_sets = any(part.op is Op.OVER for part in walk(*conditions))
    return [rewritten(x, rule) for x in conditions] if has_sets or cuts_series else [*conditions]
