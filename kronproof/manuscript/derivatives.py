"""What a manuscript's derivatives stand for, and what their integrals are."""

import re
from collections.abc import Iterator
from itertools import permutations

from kronproof.manuscript.links import Fact
from kronproof.syntax.tex.expression import (
    HOLE,
    ONE,
    ZERO,
    Expression,
    Op,
    compare,
    difference,
    free_symbols,
    inner_pair,
    node,
    product,
    substitute,
    total,
    unknown,
    walk,
)
from kronproof.syntax.tex.printing import to_latex
from kronproof.syntax.tex.quantities import is_explicit

_CALL = "(□)"


def derivatives(definition: Fact, link: Expression) -> Iterator[Fact]:
    """What ∂f/∂x, f'(x) and f''(x) stand for, if f is given by a formula."""
    call, value = definition.statement.args
    for slope in (x for x in walk(link) if x.text == HOLE and x.args[1:]):
        letter, top = slope.args[-1], re.escape(call.text.partition("(")[0])
        # Before a letter that is no argument, d lets the others vary too.
        signs = r"d|\\partial" if letter in call.args else r"\\partial"
        pattern = rf"\\frac\{{({signs}) {top}\}}\{{\1 {re.escape(letter.text)}\}}"
        if re.fullmatch(pattern, slope.args[0].text) and is_explicit(value, letter):
            yield Fact(compare(slope, "=", node(Op.DERIVATIVE, value, letter, letter)))
    name = call.text.removesuffix(_CALL)
    if name == call.text or "^" in name or (variable := call.args[-1]) not in definition.parameters:
        return
    for primes in (r"\prime", r"\prime \prime") if is_explicit(value, variable) else ():
        value = node(Op.DERIVATIVE, value, variable, variable)
        marked = Expression(Op.UNKNOWN, f"{name}^{{{primes}}}{_CALL}", call.args)
        yield Fact(compare(marked, "=", value), definition.parameters)


def fundamental_theorem(link: Expression) -> Iterator[Expression]:
    """The integral of a derivative is the change in what is differentiated."""
    integrals = {x: None for x in walk(link) if x.op is Op.RANGE and x.text == "Integral"}
    for integral in integrals:
        slope, variable, lower, upper = integral.args
        primitive = _primitive(slope, variable)
        if not primitive and sum(x.args[:2] == integral.args[:2] for x in integrals) > 2:
            primitive = unknown(rf"\int^{{□}} {to_latex(slope)}", variable)  # it is cut in parts
        if primitive:
            start, end = (substitute(primitive, {variable: x}) for x in (lower, upper))
            yield compare(integral, "=", difference(end, start))
        elif (lower, upper) == (ZERO, ONE) and (ends := _along_a_segment(slope, variable)):
            yield compare(integral, "=", difference(ends[1], ends[0]))


def _primitive(slope: Expression, variable: Expression) -> Expression | None:
    """Of f'(t), or of d/dt before a term."""
    if slope.op is not Op.UNKNOWN or slope.args[-1] != variable:
        return None
    if slope.text == rf"\frac{{d}}{{d {variable.text}}} (□)":
        return slope.args[0]
    name = slope.text.removesuffix(r"^{\prime}" + _CALL)
    is_plain = name != slope.text and variable not in slope.args[:-1]
    return slope._replace(text=name + _CALL) if is_plain else None


def _along_a_segment(slope: Expression, variable: Expression) -> list[Expression]:
    """f(x) and f(x + v), if the slope is the inner product of v and the gradient at x + t v."""
    for gradient, step in permutations(inner_pair(slope), 2):
        is_a_gradient = gradient.function and gradient.text.startswith(r"\nabla ")
        if is_a_gradient and gradient.args[0].op is Op.ADD:
            start, *rest = gradient.args[0].args
            is_fixed = variable not in (*free_symbols(start), *free_symbols(step))
            if is_fixed and rest == [product([variable, step])]:
                call = gradient._replace(text=gradient.text.removeprefix(r"\nabla "))
                return [call.with_args([x]) for x in (start, total([start, step]))]
    return []
