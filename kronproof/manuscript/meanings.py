"""What standard notation stands for, where a link also has it written out."""

import re
from collections.abc import Iterator, Mapping, Sequence

from kronproof.manuscript.subsets import as_whole, is_over_all
from kronproof.syntax.tex.conventions import bare_letter
from kronproof.syntax.tex.expression import (
    POINT,
    TWO,
    Expression,
    Op,
    atoms,
    compare,
    filled,
    free_symbols,
    function,
    inner_pair,
    node,
    product,
    rewritten,
    symbol,
    unknown,
    walk,
)
from kronproof.syntax.tex.printing import to_latex
from kronproof.syntax.tex.shapes import STANDARD_NORMS

_BAR = r"\bar{"
_DIVERGENCE = re.compile(r"(D|.*(KL|kl)\}*)[(\[]□ (\\parallel|\\mid +\\mid) □[)\]]|.*KL\}*\(□, □\)")


def meanings(link: Expression) -> Iterator[Expression]:
    parts = list(dict.fromkeys(walk(link, into_atoms=False)))
    ranges = [x for x in parts if x.text in ("Sum", "Max") and _seems_whole(x, link)]
    wholes = [x for x in ranges if x.text == "Sum" and is_over_all(x)]
    integrals = [x for x in parts if x.op is Op.MEASURE and "_" not in x.args[1].text]
    for part in parts:
        if part.op is Op.MEAN:
            found = (_weighted(part, x) for x in (*ranges, *integrals) if x.text != "Max")
        elif part.op is Op.OVER and part.text == "Sum" and not is_over_all(part):
            found = (as_whole(part, x, link) for x in wholes)
        elif part.text.startswith(_BAR):
            found = (_average(part, x) for x in ranges if x.op is Op.RANGE and x.text == "Sum")
        elif _DIVERGENCE.fullmatch(part.text):
            found = (_divergence(part, x) for x in (*ranges, *integrals) if x.text != "Max")
        elif part.text in ("F", "trace") and part.args and part.args[0].op is Op.SYMBOL:
            found = (_of_a_matrix(part, x) for x in wholes)
        else:
            found = (_by_entries(part, x, ranges) for x in ranges)
        if value := next(filter(None, found), None):
            yield compare(part, "=", value)
        if part.op is Op.NORM and part.text not in STANDARD_NORMS:
            yield from _of_a_named_norm(part, parts)


def _seems_whole(binder: Expression, link: Expression) -> bool:
    """A sum over some of the entries bounds a norm, and is not it."""
    return is_over_all(binder) or (binder.op is Op.OVER and link.text == "=")


def _weighted(mean: Expression, whole: Expression) -> Expression | None:
    """A mean under p as the sum or the integral that has the factor p(x)."""
    term, law = mean.args
    names = {x.text for x in law.args}
    factors = (x for part in walk(whole.args[0]) if part.op is Op.MUL for x in part.args)
    weight = next((x for x in factors if x.text.endswith(")") and x.head in names), None)
    if weight is None or any(x.text.startswith(POINT) for x in free_symbols(weight)):
        return None
    return whole.with_args((product([weight, term]), *whole.args[1:]))


def _average(bar: Expression, whole: Expression) -> Expression | None:
    """A letter with a bar is the average of those with an index."""
    term, index, _, count = whole.args
    member = unknown(f"{bar.head.removeprefix(_BAR)[:-1]}_{{□}}", index)
    if bar.args not in ((), (count,)) or member not in atoms(term):
        return None
    return node(Op.DIV, whole.with_args((member, *whole.args[1:])), count)


def _divergence(divergence: Expression, whole: Expression) -> Expression | None:
    """That of Kullback and Leibler, by the values of its two laws that the sum or integral has."""
    values = {x.head: x for x in atoms(whole.args[0]) if x.args}
    first, second = (values.get(law.text) for law in divergence.args[-2:])
    if not (first and second and first.args == second.args):
        return None
    term = product([first, function("log", node(Op.DIV, first, second))])
    return whole.with_args((term, *whole.args[1:]))


def _of_a_matrix(part: Expression, whole: Expression) -> Expression | None:
    """Its trace, or its Frobenius norm, by the entries that a sum runs over."""
    term, index, *extent = whole.args
    letter = bare_letter(part.args[0].text).lower()
    for entry in (x for x in atoms(term) if bare_letter(x.head).lower() == letter):
        if part.op is Op.FUNCTION and entry.args == (index, index):
            return whole.with_args((entry, index, *extent))
        is_double = term.text == "Sum" and is_over_all(term)
        if part.op is Op.NORM and is_double and {*entry.args} == {index, term.args[1]}:
            rows = term.with_args((node(Op.POW, entry, TWO), *term.args[1:]))
            return function("sqrt", whole.with_args((rows, index, *extent)))
    return None


def _by_entries(
    part: Expression, whole: Expression, ranges: Sequence[Expression]
) -> Expression | None:
    """A norm or an inner product, by the entries that a sum or a maximum runs over."""
    vectors = part.args if part.op is Op.NORM else inner_pair(part)
    if not vectors or part in walk(whole):
        return None
    _, index, *extent = whole.args
    terms = (x.args[0] for x in ranges if x.args[1:] == whole.args[1:])
    entries = {bare_letter(x.head): x for x in atoms(*terms) if x.args[-1:] == (index,)}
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
