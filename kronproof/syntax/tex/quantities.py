"""The quantities of a formula: where they stand, which are whole, and what must exist."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kronproof.syntax.tex.expression import (
    ATOMS,
    BINDERS,
    HOLE,
    INFINITY,
    WHOLE,
    ZERO,
    Expression,
    Op,
    atoms,
    compare,
    free_symbols,
    substitute,
    unknown,
    walk,
)
from kronproof.syntax.tex.printing import to_latex

MEANS = (Op.MEAN, Op.MEASURE)
_RANGED, _LEAVES = BINDERS - ATOMS, ATOMS | {Op.ENTROPY}
_ARITHMETIC = (Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.FUNCTION, Op.RANGE)
_OF_ARRAYS = ("inner", "trace", "det")
COUNTER = r"\#"  # starts the index that numbers the members of a set
THROUGHOUT = "Throughout"  # as All, for each real number between the limits
SIZE = rf"\lvert {HOLE} \rvert"


class Located(NamedTuple):
    """A part of an expression, and the binders around it, the outermost first."""

    part: Expression
    binders: tuple[Expression, ...]

    def everywhere(self, condition: Expression) -> Expression | None:
        """The condition at each value of its indices, if those run over finite ranges."""
        for binder in reversed(self.binders):
            if binder.op is Op.DERIVATIVE:
                condition = substitute(condition, {binder.args[1]: binder.args[2]})
            elif binder.args[1] in free_symbols(condition):
                is_endless = is_a_series(binder) and not is_an_unknown_series(binder)
                is_improper = binder.text == "Integral" and INFINITY in walk(*binder.args[2:])
                if is_endless or is_improper or binder.op in (Op.LIMIT, Op.OPERATOR):
                    return None
                name = THROUGHOUT if binder.text == "Integral" else "All"
                condition = Expression(binder.op, name, (condition, *binder.args[1:]))
        return condition


def located(expression: Expression, binders: tuple[Expression, ...] = ()) -> Iterator[Located]:
    """Each part that arithmetic sees, after its own parts."""
    op, _, args = expression
    if op in _RANGED:
        for limit in args[2:]:
            yield from located(limit, binders)
        yield from located(args[0], (*binders, expression))
    elif op not in _LEAVES:
        for arg in args[:1] if op in (*MEANS, Op.GIVEN) else args:
            yield from located(arg, binders)
    yield Located(expression, binders)


@lru_cache(maxsize=1 << 10)
def sealed(expression: Expression) -> Expression:
    """An atom that stands for the expression, as an unknown function of its symbols."""
    text = to_latex(expression)
    is_sum_of_parts = expression.op in (Op.ADD, Op.MUL, Op.POW, Op.COMPARE)
    return unknown(f"({text})" if is_sum_of_parts else text, *free_symbols(expression))


def counts(binder: Expression) -> bool:
    """Whether it has an index that runs over integers."""
    return binder.op is Op.RANGE and binder.text not in ("Integral", THROUGHOUT)


def is_a_series(part: Expression) -> bool:
    return counts(part) and part.args[3] == INFINITY


def is_an_unknown_series(part: Expression) -> bool:
    return is_a_series(part) and any(part.args[1] in free_symbols(x) for x in atoms(part))


def whole_atoms(conditions: Sequence[Expression]) -> set[str]:
    """The texts of the atoms that must be integers: those in limits, factorials and binomials."""
    wanted: list[Expression] = []
    for part in walk(*conditions):
        if counts(part):
            wanted += part.args[2:]
        elif part.op is Op.FUNCTION and part.text in ("factorial", "binomial", WHOLE):
            wanted += part.args
    found = set()
    while wanted:
        if (part := wanted.pop()).is_atom:
            found.add(part.text)
        elif part.op in (Op.ADD, Op.NEG, Op.MUL, Op.POW):
            wanted += part.args
    return found


def is_explicit(term: Expression, variable: Expression) -> bool:
    """Whether the term is a formula in numbers, which shows how it depends on the variable."""
    holders = (x for x in walk(term) if x.op not in _ARITHMETIC or x.text in _OF_ARRAYS)
    is_hidden = any(x != variable and variable in free_symbols(x) for x in holders)
    is_array = any(x.op is Op.TRANSPOSE or "\\mathbf" in x.text for x in walk(term))
    return variable in free_symbols(term) and not (is_hidden or is_array)


def is_whole(expression: Expression, integers: Collection[str]) -> bool:
    op, text, args = expression
    if op in (Op.ADD, Op.NEG, Op.MUL):
        return all(is_whole(arg, integers) for arg in args)
    if op is Op.FUNCTION:
        return text in ("floor", "ceiling", "factorial", "binomial")
    return text.isdigit() if op is Op.NUMBER else expression.is_atom and text in integers


def domain(part: Expression, integers: Collection[str]) -> Expression | None:
    """What the author takes for granted in writing this part."""
    op, text, args = part
    if op is Op.FUNCTION and text == "sqrtm":
        return compare(args[0], r"\succ", ZERO)
    if op is Op.DIV:
        return compare(args[1], r"\ne", ZERO)
    if op is Op.POW and not (args[1].op is Op.NUMBER and args[1].text.isdigit()):
        return compare(args[0], r"\ne" if is_whole(args[1], integers) else ">", ZERO)
    if op is Op.FUNCTION and text in ("log", "ln", "log2", "Gamma"):
        return compare(args[0], ">", ZERO)
    if (op is Op.FUNCTION and text in ("sqrt", "factorial", "binomial")) or part.is_nonnegative:
        return compare(part if part.is_atom else args[0], r"\ge", ZERO)
    if (
        op is Op.RANGE
        and INFINITY not in walk(*args[2:])
        and text not in ("All", "Any", THROUGHOUT)
    ):
        return compare(args[2], r"\le", args[3])
    return None
