"""The part of the grammar that reads operators: sums, integrals, means, logarithms and the like."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol

from kronproof.syntax.tex import vocabulary as known
from kronproof.syntax.tex.conventions import (
    CURLY,
    LAST_INDICES,
    ROUND,
    SQUARE,
    Conventions,
    Topic,
    bare_letter,
)
from kronproof.syntax.tex.events import indicator
from kronproof.syntax.tex.expression import (
    HOLE,
    ONE,
    POINT,
    TWO,
    Expression,
    Op,
    function,
    node,
    product,
    rewritten,
    substitute,
    symbol,
    unknown,
)
from kronproof.syntax.tex.extents import (
    differentials,
    drained,
    factors_with,
    unbound,
    until_another_mean,
)
from kronproof.syntax.tex.indices import (
    Index,
    indices_of,
    of_a_set,
    over_a_condition,
    symbols_in,
)
from kronproof.syntax.tex.items import Item, Role, latex, split
from kronproof.syntax.tex.printing import to_latex
from kronproof.syntax.tex.quantities import is_explicit
from kronproof.syntax.tex.randomness import centred

_RANGED = {r"\sum": "Sum", r"\prod": "Product", "max": "Max", "min": "Min"}
_RANGED |= {"sup": "Max", "inf": "Min"}
_MISTYPED = {r"\Sigma": r"\sum", r"\Pi": r"\prod"}
_MEANS = (r"\mathbb{E}", r"\mathbf{E}", "E")
_EVENTS = ("A", "B", "E")
_VARIANCES = ("Var", "var", r"\mathbb{V}")
_PROBABILITIES = (r"\mathbb{P}", r"\mathbf{P}", "Pr", "Prob")
_PLAIN_CHANCES = ("P", r"\mathcal{P}")  # of what is seen to be an event
_INDICATORS = (r"\mathbb{1}", r"\mathbf{1}", r"\mathbb{I}", r"\mathbf{I}")
_ORDERS = ("O", r"\mathcal{O}", "o", r"\Theta", r"\Omega", r"\tilde{O}", r"\tilde{\mathcal{O}}")
_BRACKETS = (ROUND, SQUARE, CURLY)


class NotUnderstood(Exception):
    """The items of a term fit no rule."""


class Reader(Protocol):
    """What reads the operands."""

    def expression(self, items: Sequence[Item]) -> Expression: ...
    def factor(self, rest: deque[Item]) -> Expression: ...
    def run(self, rest: deque[Item]) -> Expression: ...
    def script(self, items: Sequence[Item]) -> tuple[str, tuple[Expression, ...]]: ...
    def with_holes(self, items: Sequence[Item]) -> tuple[str, tuple[Expression, ...]]: ...
    def scripted(self, value: Expression, item: Item, rest: deque[Item]) -> Expression: ...


class Operators:
    """Each method takes what its operator acts on from the rest of the term.

    Attributes:
        indices: Those of the sums around the place that is being read.
        variable: That of the last integral.
    """

    def __init__(self, reader: Reader, conventions: Conventions) -> None:
        self.reader, self.conventions = reader, conventions
        self.indices: list[Expression] = []
        self.variable: Expression | None = None

    def read(self, item: Item, rest: deque[Item]) -> Expression | None:
        """The factor that the item begins, if it is an operator."""
        text = item.text
        bracket = rest[0].text if rest and rest[0].text in _BRACKETS else ""
        if text in _INDICATORS and (found := self._indicator(item, rest)):
            return found
        if not rest:
            return self._derivative(item, rest) if text == r"\frac" else None
        if text in _MISTYPED and item.below and rest[0].is_operand and _is_a_sum(item, rest):
            return self._ranged(replace(item, text=_MISTYPED[text]), rest)
        if text == "arg" and rest[0].text in ("max", "min"):
            following = rest.popleft()
            return self._unknown(replace(following, text=f"arg{following.text}"), rest)
        if text == r"\int":
            return self._integral(item, rest)
        if item.mark in known.LARGE_OPERATORS or (
            item.role is Role.NAME and text in known.EXTREMES
        ):
            return self._ranged(self.conventions.in_full(item), rest)
        if item.role is Role.NAME and (text in known.FUNCTIONS or text == "lg"):
            return self._function(item, rest)
        if text == r"\Gamma" and self.conventions.has_gamma and bracket == ROUND:
            return self._gamma(item, rest)
        if text == "logdet" and not item.has_scripts:
            return function(self.conventions.logarithm, function("det", self.reader.factor(rest)))
        if text in known.DIFFERENTIALS or text == r"\frac":
            return self._derivative(item, rest)
        is_plain_mean = text == "E" and bracket == ROUND and Topic.MEAN in self.conventions.topics
        if is_plain_mean and not (item.has_scripts or split(rest[0].parts[0], ",")[1]):
            return self._mean(item, rest)
        if text in _MEANS and (bracket == SQUARE or (text == _MEANS[0] and _starts_term(rest[0]))):
            return self._mean(item, rest)
        is_event = bracket and split(rest[0].parts[0], known.RELATIONS)[1]
        is_a_matrix = text == r"\mathbf{P}" and item.above is not None
        is_a_chance = text in _PROBABILITIES and not is_a_matrix
        if (bracket and is_a_chance) or (is_event and text in (*_PROBABILITIES, *_PLAIN_CHANCES)):
            return self._mean(item, rest)
        if bracket and text in ("Cov", "cov") and len(pair := split(rest[0].parts[0], ",")[0]) == 2:
            return self._covariance(item, pair, rest)
        if bracket and text in _VARIANCES and not split(rest[0].parts[0], known.SEPARATORS)[1]:
            return self._mean(item, rest)
        if bracket == ROUND and text in _ORDERS and not item.has_scripts:
            order = Expression(Op.ORDER, text, (self.reader.expression(rest[0].parts[0]),))
            return self.reader.scripted(order, rest.popleft(), rest)
        if bracket and not item.has_scripts and bare_letter(text) in ("H", "I"):
            return self._entropy(item, rest)
        if item.role is Role.NAME and not bracket and f"\\{text}" in known.NAMED_OPERATORS:
            return unknown(f"{item.latex()}({HOLE})", self.reader.factor(rest))
        return None

    def _body(self, items: Iterable[Item], *indices: Expression) -> Expression:
        self.indices += indices
        body = self.reader.expression(list(items))
        del self.indices[len(self.indices) - len(indices) :]
        return body

    def _ranged(self, item: Item, rest: deque[Item]) -> Expression:
        if item.text in ("max", "min") and not item.has_scripts and rest[0].text in _BRACKETS:
            written, members = self.reader.with_holes(rest[0].parts[0])
            if set(written.split(", ")) == {HOLE} and members[1:]:
                extreme = function(_RANGED[item.text], *members)
                return self.reader.scripted(extreme, rest.popleft(), rest)
        is_of_a_set = item.role is Role.NAME and item.text in _RANGED and not item.has_scripts
        if is_of_a_set and rest[0].parts and (found := of_a_set(rest[0], self.reader.expression)):
            rest.popleft()
            return found[0].bind(_RANGED[item.text], found[1])
        sides, arrows = split(item.below or (), [r"\to"])
        if item.text == "lim" and arrows and len(sides[0]) == 1 and sides[1][-1:]:
            variable, end = map(self.reader.expression, sides[:2])
            if variable.op is Op.SYMBOL and sides[1][-1].above is None:
                return node(Op.LIMIT, self._body(drained(rest)), variable, end)
        indices = indices_of(item, self.reader.expression, self.indices)
        if item.role is Role.NAME and any(
            x.is_range and x.symbol.text not in "ijk" and not _counts_from_one(x) for x in indices
        ):
            indices = over_a_condition(item, self.indices)  # its variable need not be whole
        if item.text not in _RANGED or not indices:
            return self._unknown(item, rest)
        symbols = [x for index in indices for x in (index.symbol, *index.partners)]
        scope = drained(rest) if item.text == r"\sum" else factors_with(symbols, rest)
        body = self._body(scope, *symbols)
        for index in reversed(indices):
            body = index.bind(_RANGED[item.text], body)
        return body

    def _unknown(self, item: Item, rest: deque[Item]) -> Expression:
        """An operator that binds the first letter under it, or else that may bind anything."""
        if not rest:
            raise NotUnderstood
        letters = symbols_in([*(item.below or ()), *(item.above or ())]) or (symbol(POINT),)
        takes_all = item.has_scripts or rest[0].text not in _BRACKETS
        body = self._body(drained(rest)) if takes_all else self.reader.factor(rest)
        return Expression(Op.OPERATOR, item.latex(), (body, *letters))

    def _integral(self, item: Item, rest: deque[Item]) -> Expression:
        items = drained(rest)
        inner = sum(x.mark == r"\int" for x in items)
        spans = differentials(items)
        start, end = spans[min(inner, len(spans) - 1)] if spans else (len(items), len(items))
        if start == 0:  # the differential comes first
            differential, inside = items[:end], items[end:]
        else:
            differential, inside = items[start:end], items[:start]
            rest += items[end:]
        body = self._body(inside) if inside else product([])
        if len(differential) == 2 and item.below and item.above and differential[0].text == "d":
            self.variable = self.reader.expression(differential[1:])
            if self.variable.args and all(x.op is Op.NUMBER for x in self.variable.args):
                letter = symbol(to_latex(self.variable))  # such as x_1
                body, self.variable = rewritten(body, {self.variable: letter}.get), letter
            if self.variable.op is Op.SYMBOL:
                limits = (
                    self.reader.expression(split(x, "=")[0][-1]) for x in (item.below, item.above)
                )
                return Expression(Op.RANGE, "Integral", (body, self.variable, *limits))
        last = differential[-1] if differential else None
        named = last.parts[0][-1:] if last and last.role is Role.FENCE else []
        if named and named[0].role is Role.SYMBOL and not named[0].has_scripts:
            body = substitute(body, {symbol(named[0].text): symbol(POINT + "'" * inner)})
            differential = differential[:-1]
        measure = [x for x in differential if x.text not in ("d", r"\partial")]
        scripts = [*(item.below or ()), *(item.above or ()), *measure]
        law = unknown(f"{item.latex()} d {latex(measure)}", *symbols_in(scripts))
        return node(Op.MEASURE, body, law)

    def _function(self, item: Item, rest: deque[Item]) -> Expression:
        name = known.FUNCTIONS.get(item.text, "log2")
        fence = rest.popleft() if rest[0].text in _BRACKETS else None
        if fence:
            argument = self.reader.expression(fence.parts[0])
        elif name == "trace":
            argument = self._body(drained(rest))
        elif name in ("log", "ln", "log2") and rest[0].role is not Role.NUMBER:
            argument = self.reader.factor(rest)
            if self.conventions.is_literal and rest and rest[0].role is Role.SYMBOL:
                raise NotUnderstood  # as in \log xy
        else:
            argument = self.reader.run(rest)
        if item.below is None:
            value = function(self.conventions.logarithm if name == "log" else name, argument)
        elif name == "log":
            base = self.reader.expression(item.below)
            value = node(Op.DIV, function("ln", argument), function("ln", base))
        else:
            value = unknown(f"{replace(item, above=None).latex()}({HOLE})", argument)
        if item.above and (len(item.above) > 1 or item.above[0].role in (Role.MARK, Role.FENCE)):
            value = unknown(f"{item.latex()}({HOLE})", argument)  # an inverse, or iterated
        elif item.above:
            value = node(Op.POW, value, self.reader.expression(item.above))
        return self.reader.scripted(value, fence, rest) if fence else value

    def _gamma(self, item: Item, rest: deque[Item]) -> Expression | None:
        written, arguments = self.reader.with_holes(rest[0].parts[0])
        if item.has_scripts or written != HOLE:
            return None
        return self.reader.scripted(function("Gamma", *arguments), rest.popleft(), rest)

    def _derivative(self, item: Item, rest: deque[Item]) -> Expression | None:
        """That of no formula is an unknown, which holds its letters so that they cannot cancel."""
        if item.text in known.DIFFERENTIALS:
            letters = symbols_in(item.below or ())
            if rest[0].role is not Role.SYMBOL or {*letters} & {*self.indices}:
                return unknown(f"{item.latex()} ({HOLE})", self.reader.factor(rest), *letters)
            rest[0] = replace(rest[0], text=f"{item.latex()} {rest[0].text}")
            return self.reader.factor(rest)
        top, bottom = item.parts
        if not (top and bottom[1:] and top[0].text == bottom[0].text in ("d", r"\partial")):
            return None
        if bottom[1].role is Role.MARK or (top[1:] and top[1].role is Role.MARK):
            return None
        if len(top) == 1 and rest:
            term, letters = self._body(drained(rest)), symbols_in(bottom[1:])
            is_plain = not (bottom[2:] or any(x.has_scripts for x in (item, *top, *bottom)))
            if is_plain and letters and is_explicit(term, letters[0]):
                return node(Op.DERIVATIVE, term, letters[0], letters[0])
            return unknown(f"{item.latex()} ({HOLE})", term, *letters)
        rest.appendleft(replace(item, role=Role.SYMBOL, text=_plain(item), parts=()))
        value = self.reader.factor(rest)
        return unknown(HOLE, value, *symbols_in([*top[1:], *bottom[1:]]))

    def _mean(self, item: Item, rest: deque[Item]) -> Expression:
        """Its subscript and its condition name its law, of which nothing else is known."""
        is_bracketed = rest[0].text in _BRACKETS
        is_squared_inside = rest[0].text == ROUND and rest[0].has_scripts and item.text in _MEANS
        is_unclear = is_squared_inside and not split(rest[0].parts[0], ("+", "-"))[1]
        if is_unclear and self.conventions.is_literal:
            raise NotUnderstood  # E(X)^2 is written both for the square of a mean and the reverse
        fence = rest.popleft() if is_bracketed and not is_squared_inside else None
        inside = fence.parts[0] if fence else until_another_mean(rest)
        is_a_set = fence is not None and fence.text == CURLY and item.text not in _MEANS
        parts, bars = split(inside, [r"\mid"])
        if is_a_set and not split(parts[0], known.RELATIONS)[1]:  # as in {x | f(x) > 0}
            parts, bars = [inside], []
        condition = inside[len(parts[0]) + 1 :] if bars else []
        law, read = _law(item, condition), self.reader.expression
        if not item.has_scripts and _is_an_event(condition):
            law = law.with_args((*law.args, *indicator(condition, read).args))
        if item.text in _VARIANCES:
            body = node(Op.POW, centred(read(parts[0]), law), TWO)
        else:
            body = read(parts[0]) if item.text in _MEANS else indicator(parts[0], read)
        value = node(Op.MEAN, body, law)
        return self.reader.scripted(value, fence, rest) if fence else value

    def _covariance(self, item: Item, pair: list[list[Item]], rest: deque[Item]) -> Expression:
        second, *condition = split(pair[1], [r"\mid"])[0]
        law = _law(item, pair[1][len(second) + 1 :] if condition else [])
        factors = (centred(self.reader.expression(x), law) for x in (pair[0], second))
        return self.reader.scripted(node(Op.MEAN, product(factors), law), rest.popleft(), rest)

    def _indicator(self, item: Item, rest: deque[Item]) -> Expression | None:
        is_certain = item.text == _INDICATORS[0]
        if not item.has_scripts and rest and rest[0].text in _BRACKETS:
            event = rest[0].parts[0]
            if not rest[0].has_scripts and (is_certain or split(event, known.RELATIONS)[1]):
                rest.popleft()
                return indicator(event, self.reader.expression)
        elif item.below and item.above is None:
            event = item.below[0].parts[0] if item.below[0].text == CURLY else item.below
            is_named = is_certain and any(bare_letter(x.text) in _EVENTS for x in event[:1])
            is_called = bool(rest) and rest[0].text == ROUND
            if split(event, known.RELATIONS)[1] or (is_named and not is_called):
                return indicator(event, self.reader.expression)
        return None

    def _entropy(self, item: Item, rest: deque[Item]) -> Expression | None:
        if not (self.conventions.has_entropy and item.text[0] in "HI\\") or "hat" in item.text:
            return None
        written, variables = self.reader.with_holes(rest[0].parts[0])
        written = written.replace(r"\mid", "|").replace(":", ";")
        is_mutual = bare_letter(item.text) == "I"
        marks = [x for x in written.replace(HOLE, "").split() if x != ","]
        forms = ([";"], [";", "|"]) if is_mutual else ([], ["|"])
        is_a_law = any(x.op is Op.SYMBOL and not bare_letter(x.head).isupper() for x in variables)
        if marks not in forms or is_a_law or r"\dots" in latex(rest[0].parts[0]) or not variables:
            return None
        value = Expression(Op.ENTROPY, f"{'MI' if is_mutual else 'H'}({written})", variables)
        return self.reader.scripted(value, rest.popleft(), rest)


def _counts_from_one(index: Index) -> bool:
    return index.extent[0] == ONE and index.extent[1].text in LAST_INDICES


def _law(mean: Item, condition: Sequence[Item]) -> Expression:
    name = replace(mean, role=Role.SYMBOL, text=_MEANS[0]).latex()
    text = rf"{name}{{}}_{{\mid {latex(condition)}}}" if condition else name
    return unknown(text, *symbols_in([*(mean.below or ()), *(mean.above or ()), *condition]))


def _is_an_event(condition: Sequence[Item]) -> bool:
    """And not a variable, or a value of one, which may have no probability."""
    if signs := split(condition, (*known.RELATIONS, ","))[1]:
        return all(sign.mark in ("<", ">", r"\le", r"\ge", r"\in") for sign in signs)
    return len(condition) == 1 and bare_letter(condition[0].text) in _EVENTS


def _plain(item: Item) -> str:
    return replace(item, below=None, above=None).latex()


def _starts_term(item: Item) -> bool:
    return item.is_operand or item.mark in known.LARGE_OPERATORS


def _is_a_sum(item: Item, rest: deque[Item]) -> bool:
    """Whether a capital sigma or pi has an index that the factors after it use."""
    index = symbols_in(item.below or ())[:1]
    has_limits = bool(split(item.below or (), known.RELATIONS)[1])
    is_index = item.text == r"\Pi" and latex(item.below or ()) in ("i", "j") and not item.above
    return (has_limits or is_index) and bool({*index} & unbound(rest))
