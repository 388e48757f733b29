"""Which quantity a step bounds, and from which side."""

from kronproof.logic import ZERO, Claim, Term, apply, conjuncts, has_matrices
from kronproof.logic.randomness import has_randomness

INEQUALITIES = {"<": ">", "<=": ">=", ">=": "<=", ">": "<"}  # each with its mirror image


def inequality(statement: Claim | None) -> Term | None:
    """The inequality of a step that a ledger is about, with the quantity on its left.

    Of `a <= error <= b`, that is the one which is written so. A sign such as `c > 0` comes last.
    """
    if statement is None:
        return None

    def obscurity(term: Term) -> int:
        is_opaque = any(x.name in statement.opaque for x in term.free)
        return 3 if is_opaque or has_randomness(term) else has_matrices(term) + bool(term.free)

    def is_backwards(relation: Term) -> bool:
        left, right = map(obscurity, relation.args)
        return left < right and (left == 0 or right == 3)

    relations = [part for part in conjuncts([statement.show]) if part.op in INEQUALITIES]
    first = min(relations, key=lambda x: (ZERO in x.args, is_backwards(x)), default=None)
    if first is None or not is_backwards(first):
        return first
    return apply(INEQUALITIES[first.op], *first.args[::-1])
