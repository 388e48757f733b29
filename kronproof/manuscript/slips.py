"""The small edits that undo a slip of the pen.

They are made on the link as it is written, and not on its claim, which has lost the author's
notation and the insides of what is not understood.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from kronproof.syntax.tex.expression import (
    BINDERS,
    EVENT,
    ONE,
    TWO,
    ZERO,
    Expression,
    Op,
    atoms,
    is_a_condition,
    node,
    number,
    product,
    rewritten,
    substitute,
    total,
    walk,
)

REVERSED = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le", r"\preceq": r"\succeq"}
REVERSED[r"\succeq"] = r"\preceq"

_SCRIPTED = re.compile(r"[\w\\{}]+([_^]\{[^()]*\})+")
_MAX_EDITS, _MAX_TERMS = 400, 8


class Edit(NamedTuple):
    """The link with one part changed. The kind is a noun for what was wrong."""

    kind: str
    old: Expression
    new: Expression
    link: Expression


def edits(link: Expression) -> list[Edit]:
    """Those of the right side first, since the left side is often the last line's, and sound."""
    left, right = link.args
    shared = [x for x in atoms(left) if x in atoms(right) and not x.text.startswith(EVENT)]
    constants = [x for x in walk(link) if _is_constant(x)]
    constants += [
        x.with_args(x.args[::-1]) for x in constants if x.op is Op.DIV and x.args[0] != ONE
    ]
    shared += dict.fromkeys(constants)
    found = [
        *(x._replace(link=link.with_args((left, x.link))) for x in _within(right, link, shared)),
        *(x._replace(link=link.with_args((x.link, right))) for x in _within(left, link, shared)),
    ]
    found += lost_brackets(link) if link.text == "=" else ()
    kinds = ["sign", "constant", "exponent", "limit", "factor", "index"]
    found.sort(key=lambda x: (kinds.index(x.kind), len([*walk(x.new)]) > len([*walk(x.old)])))
    if link.text in REVERSED:
        found.insert(_MAX_EDITS - 1, reversal(link))
    return found[:_MAX_EDITS]


def reversal(link: Expression) -> Edit:
    turned = link._replace(text=REVERSED[link.text])
    return Edit("relation", link, turned, turned)


def lost_brackets(link: Expression) -> Iterator[Edit]:
    """The signs of a run of terms changed together, as when a minus goes before their brackets."""
    for side in (x for x in link.args if x.op is Op.ADD and len(x.args) <= _MAX_TERMS):
        turned = [x.args[0] if x.op is Op.NEG else node(Op.NEG, x) for x in side.args]
        for start, end in combinations(range(len(side.args)), 2):
            new = total([*side.args[:start], *turned[start : end + 1], *side.args[end + 1 :]])
            yield Edit(
                "sign", side, new, link.with_args(new if x is side else x for x in link.args)
            )


def lost_factors(link: Expression) -> Iterator[Edit]:
    """One side times a quantity that only the other has. Alone, that may just mean it is 1."""
    for side, other in (link.args, link.args[::-1]):
        for atom in (x for x in atoms(other) if x not in atoms(side)):
            for new in (product([atom, side]), node(Op.DIV, side, atom)):
                mended = link.with_args(new if x is side else x for x in link.args)
                yield Edit("factor", side, new, mended)


def renamings(link: Expression, others: Sequence[Expression]) -> Iterator[Edit]:
    """A letter with scripts that occurs once, as one of the others that has the same letter."""
    parts = Counter(walk(link, into_atoms=False))
    letters = [x for x in others if _SCRIPTED.fullmatch(x.text)]
    for old in (x for x in atoms(link) if parts[x] == 1 and _SCRIPTED.fullmatch(x.text)):
        for new in (x for x in letters if x != old and x.head == old.head):
            yield Edit("index", old, new, rewritten(link, {old: new}.get))


def _within(part: Expression, parent: Expression, shared: Sequence[Expression]) -> Iterator[Edit]:
    yield from (Edit(kind, part, new, new) for kind, new in _changes(part, parent, shared))
    for position, arg in enumerate(part.args):
        is_name = position == 1 and (part.op in BINDERS or part.op in (Op.MEAN, Op.MEASURE))
        is_label = (part.is_atom or part.op is Op.ENTROPY) and not is_arithmetic(arg)
        if (
            is_name
            or (is_label and (position or part.op is not Op.OPERATOR))
            or is_a_condition(arg)
            or (part.op is Op.OVER and position)
        ):
            continue
        inner = list(_within(arg, part, shared))
        if part.op is Op.RANGE and position > 1 and part.text != "Integral":
            limits = _neighbours(arg)
            if part.args[1] in walk(arg):  # a limit cannot hold its own index
                limits.append(substitute(arg, {part.args[1]: ONE}))
            inner = [Edit("limit", arg, new, new) for new in limits]
        for edit in inner:
            args = (*part.args[:position], edit.link, *part.args[position + 1 :])
            edit = edit._replace(link=part.with_args(args))
            is_a_term = edit.kind == "sign" and edit.old is arg and part.op is Op.ADD
            yield edit._replace(old=part, new=edit.link) if is_a_term else edit


def _is_constant(part: Expression) -> bool:
    """A number other than 0, or a fraction of two."""
    parts = part.args if part.op is Op.DIV else (part,)
    return all(x.op is Op.NUMBER and x != ZERO for x in parts)


def is_arithmetic(argument: Expression) -> bool:
    """Whether an argument is worked out, and not just a name or a plain sum of names."""
    terms = argument.args if argument.op is Op.ADD else ()
    return any(term.op in (Op.MUL, Op.DIV) and len(atoms(term)) > 1 for term in terms)


def _changes(
    part: Expression, parent: Expression, shared: Sequence[Expression]
) -> Iterator[tuple[str, Expression]]:
    is_exponent = parent.op is Op.POW and part is parent.args[1]
    is_term = parent.op not in (Op.MUL, Op.NEG) and not (parent.op is Op.POW and not is_exponent)
    if part.op is Op.NEG or (is_term and parent.op is not Op.DIV):
        yield "sign", part.args[0] if part.op is Op.NEG else node(Op.NEG, part)
    if part.op is Op.NUMBER and part.text.isdigit():
        value = int(part.text)
        others = {value - 1, value + 1, 2 * value, value // 2, value * value, value + 2, value - 2}
        kind = "exponent" if is_exponent else "constant"
        yield from ((kind, x) for x in shared if _is_constant(x) and x != part and value)
        yield from ((kind, number(n)) for n in sorted(others) if 0 < n != value and value)
    elif part.op is not Op.NEG and is_term and not parent.is_atom:
        yield "constant", product([TWO, part])
        yield "constant", node(Op.DIV, part, TWO)
        for atom in (x for x in shared if x.is_atom):
            yield "factor", product([atom, part])
            yield "factor", node(Op.DIV, part, atom)
    if part.is_atom and parent.op is Op.MUL:
        yield "factor", node(Op.DIV, ONE, part)
    if part.op is Op.DIV and part.args[0] == ONE:
        yield "constant" if _is_constant(part) else "factor", part.args[1]
    elif part.op is Op.DIV:
        yield "constant" if _is_constant(part) else "factor", part.with_args(part.args[::-1])
    if part.is_atom and part in shared:
        yield from (("index", x) for x in shared if x.is_atom and x != part and x.head == part.head)
    if part.op is Op.DIV and _is_constant(part):
        yield from (("constant", x) for x in shared if _is_constant(x) and x != part)
    if part.op is Op.FUNCTION and part.text == "sqrt":
        yield "exponent", part.args[0]
    elif part.op not in (Op.NUMBER, Op.NEG, Op.POW, Op.MUL, Op.DIV) and parent.op is not Op.POW:
        yield "exponent", node(Op.POW, part, TWO)
        yield "exponent", Expression(Op.FUNCTION, "sqrt", (part,))


def _neighbours(limit: Expression) -> list[Expression]:
    if limit.op is Op.NUMBER and limit.text.isdigit():
        return [number(n) for n in (int(limit.text) - 1, int(limit.text) + 1) if n >= 0]
    if limit.op is Op.CONSTANT:
        return []
    if limit.op is Op.ADD and limit.args[-1] in (ONE, node(Op.NEG, ONE)):
        return [total(limit.args[:-1])]
    return [total([limit, ONE]), total([limit, node(Op.NEG, ONE)])]
