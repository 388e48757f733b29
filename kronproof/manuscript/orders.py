"""Links that hold up to a constant, as bounds with a constant that is written out."""

from kronproof.manuscript.trials import Trial
from kronproof.syntax.tex.expression import Expression, Op, compare, function, number, product, walk
from kronproof.syntax.tex.vocabulary import UP_TO_A_CONSTANT

ORDER_CONSTANT = 1000  # a rate is O of another if it is at most this many times as large


def without_orders(link: Expression) -> Expression:
    """Of `f = O(g)`, `O(f) + O(h) = O(g)` and `f \\lesssim g`."""
    left, right = link.args[::-1] if link.text == r"\gtrsim" else link.args
    if link.text in UP_TO_A_CONSTANT:
        return compare(left, r"\le", product([number(ORDER_CONSTANT), right]))
    if link.text not in ("=", r"\le") or not _is_big_o(right):
        return link
    plain = compare(left.args[0] if _is_big_o(left) else left, "=", right.args[0])
    if not _has_orders(plain) and Trial(plain).holds({}):
        return plain
    bound = product([number(ORDER_CONSTANT), function("Abs", right.args[0])])
    return link if _has_orders(found := compare(_size(left), r"\le", bound)) else found


def _size(rate: Expression) -> Expression:
    """A bound on its absolute value, since terms that are only known by order cannot cancel."""
    if _is_big_o(rate):
        return function("Abs", rate.args[0])
    if rate.op in (Op.ADD, Op.MUL) and _has_orders(rate):
        return rate.with_args(map(_size, rate.args))
    if rate.op in (Op.RANGE, Op.OVER) and rate.text == "Sum" and _has_orders(rate):
        return rate.with_args((_size(rate.args[0]), *rate.args[1:]))
    return _size(rate.args[0]) if rate.op is Op.NEG else function("Abs", rate)


def _is_big_o(part: Expression) -> bool:
    return part.op is Op.ORDER and part.text in ("O", r"\mathcal{O}")


def _has_orders(expression: Expression) -> bool:
    return any(part.op is Op.ORDER for part in walk(expression))
