"""Where the two sides of a link differ."""

from collections import Counter
from collections.abc import Iterator

from kronproof.syntax.tex.expression import (
    BINDERS,
    Expression,
    Op,
    is_a_condition,
    product,
    total,
    walk,
)

Pair = tuple[Expression, Expression]


def cores(link: Expression) -> list[tuple[Expression, list[Expression]]]:
    """Its ever smaller parts that hold all of the difference, the smallest first.

    Each comes with the indices that were bound around it.
    """
    found: list[tuple[Expression, list[Expression]]] = []
    (left, right), indices = link.args, list[Expression]()
    while len(pairs := _narrowed(left, right)) == 1:
        if left.op in BINDERS and left[:2] == right[:2]:
            indices = [*indices, left.args[1]]
        ((left, right),) = pairs
        if is_a_condition(left) or is_a_condition(right):
            break
        found.append((link.with_args((left, right)), indices))
    return found[::-1]


def at_issue(link: Expression) -> set[Expression]:
    """The parts of what differs."""

    def leaves(left: Expression, right: Expression) -> Iterator[Expression]:
        pairs = [] if left.is_atom else _narrowed(left, right)
        yield from (x for pair in pairs for x in leaves(*pair)) if pairs else (left, right)

    return {*walk(*leaves(*link.args))}


def is_a_reordering(link: Expression) -> bool:
    """Whether its sides have the same letters and numbers, each as often."""
    left, right = (Counter(x for x in walk(side) if not x.args) for side in link.args)
    return left == right


def _narrowed(left: Expression, right: Expression) -> list[Pair]:
    """The smaller pairs in which they differ, if they have anything in common at the top."""
    if left.op is right.op is Op.ADD and (shared := Counter(left.args) & Counter(right.args)):
        first, second = ((Counter(x.args) - shared).elements() for x in (left, right))
        return [(total(first), total(second))] if left.args != right.args else []
    if left.op is right.op is Op.MUL:
        ours, theirs = list(left.args), list(right.args)
        for end in (0, -1):
            while ours[1:] and theirs[1:] and ours[end] == theirs[end]:
                del ours[end], theirs[end]
        return [(product(ours), product(theirs))] if len(ours) < len(left.args) else []
    if left[:2] != right[:2] or len(left.args) != len(right.args) or left.op is Op.ADD:
        return []
    if left.op is Op.ENTROPY or (left.op in BINDERS and left.args[1] != right.args[1]):
        return []
    return [(a, b) for a, b in zip(left.args, right.args, strict=True) if a != b]
