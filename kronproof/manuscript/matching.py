"""The instances of a general fact at the quantities that a link has."""

from collections.abc import Mapping, Sequence

from kronproof.manuscript.recurrences import is_index, offset, shifted, tidied
from kronproof.syntax.tex.expression import Expression, Op, rewritten, substitute, unknown

Binding = Mapping[Expression, Expression]

_MAX_BINDINGS = 30


def matched(
    pattern: Expression, part: Expression, parameters: frozenset[Expression], binding: Binding
) -> Binding | None:
    """Values for the parameters that make the pattern into the part."""
    if pattern in parameters:
        return {**binding, pattern: part} if binding.get(pattern, part) == part else None
    letter, step = (pattern.op is Op.ADD and offset(pattern)) or (None, 0)
    if letter and letter in parameters and (value := shifted(part, -step)):
        return matched(letter, value, parameters, binding)
    if (name := pattern.function) and name in parameters and (other := part.function):
        named = matched(name, other, parameters, binding)
        return named and matched(pattern.args[0], part.args[0], parameters, named)
    if pattern[:2] != part[:2] or len(pattern.args) != len(part.args):
        return None
    is_a_term = pattern.op is Op.UNKNOWN and pattern.text.endswith("}")  # of a sequence
    for inner, arg in zip(pattern.args, part.args, strict=True):
        if is_a_term and inner != arg and is_index(inner) and not is_index(arg):
            return None
        if (found := matched(inner, arg, parameters, binding)) is None:
            return None
        binding = found
    return binding


def instance(expression: Expression, binding: Binding) -> Expression:
    def renamed(part: Expression) -> Expression | None:
        if (name := part.function) is None or name not in binding:
            return None
        return unknown(f"{binding[name].text}(□)", rewritten(part.args[0], renamed))

    return tidied(substitute(rewritten(expression, renamed), binding))


def best_bindings(
    patterns: Sequence[Expression], parts: Sequence[Expression], parameters: frozenset[Expression]
) -> list[Binding]:
    """Those under which most of the patterns are among the parts."""
    partial: list[tuple[int, Binding]] = [(0, {})]
    for pattern in patterns:
        extended = [
            (count + 1, more)
            for count, binding in partial
            for part in parts
            if (more := matched(pattern, part, parameters, binding)) is not None
        ]
        partial = sorted(extended + partial, key=lambda x: -x[0])[:_MAX_BINDINGS]
    return [binding for count, binding in partial if count == partial[0][0]]
