"""What standard notation stands for, where a link also has it written out."""

from collections.abc import Iterator, Mapping, Sequence

from kronproof.syntax.tex.conventions import bare_letter
from kronproof.syntax.tex.expression import (
    EVERY,
    ONE,
    POINT,
    TWO,
    Expression,
    Op,
    atoms,
    compare,
    filled,
    free_symbols,
    function,
    node,
    product,
    rewritten,
    symbol,
    walk,
)
from kronproof.syntax.tex.printing import to_latex
from kronproof.syntax.tex.shapes import STANDARD_NORMS

_DIMENSIONS = ("d", "D", "m", "n", "N", "p")


def meanings(link: Expression) -> Iterator[Expression]:
    parts = list(dict.fromkeys(walk(link, into_atoms=False)))
    ranges = [x for x in parts if x.text in ("Sum", "Max") and _seems_whole(x, link)]
    integrals = [x for x in parts if x.op is Op.MEASURE and "_" not in x.args[1].text]
    for part in parts:
        if part.op is Op.MEAN:
            found = (_weighted(part, x) for x in (*ranges, *integrals) if x.text != "Max")
        else:
            found = (_by_entries(part, x, ranges) for x in ranges)
        if value := next(filter(None, found), None):
            yield compare(part, "=", value)
        if part.op is Op.NORM and part.text not in STANDARD_NORMS:
            yield from _of_a_named_norm(part, parts)


def _seems_whole(binder: Expression, link: Expression) -> bool:
    """A sum over some of the entries bounds a norm, and is not it."""
    if binder.op is Op.OVER:
        return link.text == "=" or binder.args[2].text.startswith(EVERY)
    return binder.op is Op.RANGE and binder.args[2] == ONE and binder.args[3].text in _DIMENSIONS


def _weighted(mean: Expression, whole: Expression) -> Expression | None:
    """A mean under p as the sum or the integral that has the factor p(x)."""
    term, law = mean.args
    names = {x.text for x in law.args}
    factors = (x for part in walk(whole.args[0]) if part.op is Op.MUL for x in part.args)
    weight = next((x for x in factors if x.text.endswith(")") and x.head in names), None)
    if weight is None or any(x.text.startswith(POINT) for x in free_symbols(weight)):
        return None
    return whole.with_args((product([weight, term]), *whole.args[1:]))


def _by_entries(
    part: Expression, whole: Expression, ranges: Sequence[Expression]
) -> Expression | None:
    """A norm or an inner product, by the entries that a sum or a maximum runs over."""
    is_a_form = part.op is Op.MUL and [x.op for x in part.args[:-1]] == [Op.TRANSPOSE]
    if not (part.op is Op.NORM or part.text == "inner" or is_a_form) or part in walk(whole):
        return None
    _, index, *extent = whole.args
    terms = (x.args[0] for x in ranges if x.args[1:] == whole.args[1:])
    entries = {bare_letter(x.head): x for x in atoms(*terms) if x.args[-1:] == (index,)}
    vectors = (part.args[0].args[0], part.args[1]) if is_a_form else part.args
    found = [x for vector in vectors if (x := _entry(vector, entries))]
    if len(found) < len(vectors) or (whole.text == "Max") != (part.text == r"\infty"):
        return None
    if part.op is not Op.NORM:
        return whole.with_args((product(found), index, *extent))
    if part.text in ("", "2"):
        return function("sqrt", whole.with_args((node(Op.POW, *found, TWO), index, *extent)))
    is_plain = part.text in ("1", r"\infty")
    return whole.with_args((function("Abs", *found), index, *extent)) if is_plain else None


def _entry(vector: Expression, entries: Mapping[str, Expression]) -> Expression | None:
    """Of a sum of letters, each of which has one more index where the link shows its entries."""
    if vector.op in (Op.ADD, Op.NEG):
        terms = [x for arg in vector.args if (x := _entry(arg, entries))]
        return vector.with_args(terms) if len(terms) == len(vector.args) else None
    entry = entries.get(bare_letter(vector.head)) if vector.is_atom else None
    if entry is None or entry.args[:-1] != vector.args:
        return None
    marks = (
        x.text.replace(r"\mathbf", "").count("\\") + x.text.count("*") for x in (entry, vector)
    )
    return entry if len({*marks}) == 1 else None


def _of_a_named_norm(norm: Expression, parts: Sequence[Expression]) -> Iterator[Expression]:
    """That of a matrix which the link has; or the dual, which bounds an inner product."""
    (vector,), matrix = norm.args, symbol(norm.text)
    if matrix in parts and any(x.op is Op.TRANSPOSE for x in parts):
        yield compare(
            norm, "=", function("sqrt", product([node(Op.TRANSPOSE, vector), matrix, vector]))
        )
    for other in (x for x in parts if x.op is Op.NORM and not x.text) if norm.text == "*" else ():
        yield compare(
            function("Abs", function("inner", vector, *other.args)), r"\le", product([norm, other])
        )


def in_a_hilbert_space(statement: Expression, name: str) -> Expression | None:
    """With the norm and the inner product of this name as the plain ones, if it has no others."""
    if any(x.text == "inner" or (x.op is Op.NORM and x.text != name) for x in walk(statement)):
        return None

    def rule(part: Expression) -> Expression | None:
        if part.op is Op.NORM:
            return node(Op.NORM, rewritten(part.args[0], rule))
        if hilbert_space(part) == name:
            return function("inner", *(rewritten(arg, rule) for arg in part.args[:2]))
        return None

    return rewritten(statement, rule)


def hilbert_space(part: Expression) -> str | None:
    """The subscript of an inner product."""
    start = r"\langle □, □ \rangle_{"
    if not part.text.startswith(start):
        return None
    return filled(part.text[len(start) : -1], map(to_latex, part.args[2:]))
