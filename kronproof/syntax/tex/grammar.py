"""From the items of a formula to an expression. Every item ends up in some node.

Where notation is ambiguous, the reading that claims less is taken: an unknown function can be a
product or a power, but not the other way round.
"""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from kronproof.syntax.tex import vocabulary as known
from kronproof.syntax.tex.ambiguities import (
    Ambiguities,
    are_separate_indices,
    ends_in_a_transpose,
    is_a_mark,
    is_a_matrix,
    is_a_name,
    may_be_a_set,
)
from kronproof.syntax.tex.conventions import (
    CURLY,
    ROUND,
    SQUARE,
    Conventions,
    Shape,
    looks_like_arguments,
)
from kronproof.syntax.tex.expression import (
    EULER,
    HOLE,
    IDENTITY,
    ONE,
    ZERO,
    Expression,
    Op,
    atoms,
    compare,
    difference,
    function,
    node,
    number,
    product,
    substitute,
    symbol,
    total,
    unknown,
    walk,
)
from kronproof.syntax.tex.extents import continues_into
from kronproof.syntax.tex.fences import ABSOLUTE, EVALUATED, NORM, UNSEEN
from kronproof.syntax.tex.indices import symbols_in, with_dots
from kronproof.syntax.tex.items import Item, Role, latex, split
from kronproof.syntax.tex.operators import NotUnderstood, Operators
from kronproof.syntax.tex.shapes import STANDARD_NORMS
from kronproof.syntax.tex.tables import table

_READABLE = known.LISTING | known.SIGNS | known.LARGE_OPERATORS | {"!", r"\dots"}
_ORDERINGS = {*known.COMPARISONS, *known.MATRIX_ORDERS}
_ROUNDING = {r"\lfloor#\rfloor": "floor", r"\lceil#\rceil": "ceiling"}


class Grammar:
    """Reads the sides of one display, whose own habits count before those of the document."""

    def __init__(self, conventions: Conventions, display: Sequence[Item] = ()) -> None:
        self.conventions, self.readings = conventions, Ambiguities(conventions, display)
        self.operators = Operators(self, conventions)

    def expression(self, items: Sequence[Item]) -> Expression:
        items = [item for item in items if item.role is not Role.BREAK]
        if len(items) == 1 and items[0].mark and not items[0].has_scripts:
            return symbol(items[0].text) if items[0].mark in known.SIGNS else _unread(items)
        if not items or any(x.role is Role.WORDS or x.mark not in ("", *_READABLE) for x in items):
            return _unread(items)
        events, _ = split(items, (r"\land", r"\wedge"))
        if events[1:] and all(split(event, known.RELATIONS)[1] for event in events):
            both = map(self.expression, events)
            return node(Op.AND, *(x for y in both for x in (y.args if y.op is Op.AND else [y])))
        parts, signs = split(items, known.RELATIONS)
        is_plain = all(parts) and not split(items, known.SEPARATORS)[1]
        if signs and is_plain and all(sign.mark in _ORDERINGS for sign in signs):
            pairs = zip(signs, pairwise(map(self.expression, parts)), strict=True)
            links = [compare(a, sign.mark, b) for sign, (a, b) in pairs]
            return node(Op.AND, *links) if links[1:] else links[0]
        if extreme := self._extreme(items):
            return extreme
        for marks in (known.LISTING, known.LOOSE_SIGNS):
            if split(items, marks)[1]:
                return Expression(Op.UNKNOWN, *self.with_holes(items, marks))
        return self._sum(items)

    def _extreme(self, items: Sequence[Item]) -> Expression | None:
        """The smaller of `a \\wedge b`, if a number shows that they are no sets or events."""
        parts, signs = split(items, (*known.LISTING, *known.LOOSE_SIGNS, "+", "-"))
        name = {r"\wedge": "Min", r"\vee": "Max"}.get("".join({x.mark for x in signs}))
        has_a_number = any(x.role is Role.NUMBER or x.text == r"\frac" for x in items)
        return function(name, *map(self.term, parts)) if name and has_a_number else None

    def with_holes(
        self, items: Sequence[Item], marks: frozenset[str] = known.LISTING
    ) -> tuple[str, tuple[Expression, ...]]:
        """The marks as text, with a hole for each expression between them."""
        parts, found = split(items, marks)
        words = [(HOLE if part else "") for part in parts]
        gaps = [", " if x.mark == "," else f" {x.latex()} " for x in found]
        text = "".join(word + gap for word, gap in zip(words, [*gaps, ""], strict=True))
        return text, tuple(self._argument(part) for part in parts if part)

    def _argument(self, items: Sequence[Item]) -> Expression:
        """The e of `c(e)` is an edge, and no constant."""
        is_an_edge = latex(items) == "e" and not self.conventions.is_literal
        return symbol("e") if is_an_edge else self.expression(items)

    def script(self, items: Sequence[Item]) -> tuple[str, tuple[Expression, ...]]:
        """In a subscript, letters side by side are separate indices, and a word is a label."""
        if all(
            x.role is Role.NAME or x.mark in known.SIGNS or x.text in known.LABELS for x in items
        ):
            return latex(items), ()
        if len(items) == 1 and items[0].text in (ROUND, SQUARE) and not items[0].has_scripts:
            written, inside = self.with_holes(items[0].parts[0])
            return items[0].text.replace("#", written), inside
        are_indices = are_separate_indices(items)
        if are_indices or all(item.role is Role.SYMBOL for item in items):
            holes = (
                self.term([x]) if x.has_scripts or x.role is Role.NUMBER else symbol(x.text)
                for x in items
            )
            return (", " if are_indices else " ").join(HOLE * len(items)), tuple(holes)
        return self.with_holes(items)

    def _sum(self, items: Sequence[Item]) -> Expression:
        stretches: list[list[Item]] = [[]]
        for before, item in zip([None, *items], items, strict=False):
            if item.mark in ("+", "-") and before and before.is_operand:
                stretches.append([])
            stretches[-1].append(item)
        waiting, terms = deque(stretches), []
        while waiting:
            stretch = waiting.popleft()
            while waiting and continues_into(stretch, waiting):
                stretch = stretch + waiting.popleft()
            terms.append(stretch)
        dots = [n for n, term in enumerate(terms) if latex(term) in (r"+ \dots", r"- \dots")]
        if not dots:
            return total(map(self.term, terms))
        leading, rest = [*map(self.term, terms[: dots[0]])], [*map(self.term, terms[dots[0] + 1 :])]
        if len(dots) == 1 and rest and (whole := with_dots("Sum", leading, rest[0])):
            return total([whole, *rest[1:]])
        return _unread(items)

    def term(self, items: Sequence[Item]) -> Expression:
        try:
            return self._product(deque(items))
        except NotUnderstood:
            return _unread(items)

    def _product(self, rest: deque[Item]) -> Expression:
        if not rest:
            raise NotUnderstood
        if rest[0].mark in ("+", "-"):
            is_negated = rest.popleft().mark == "-"
            return node(Op.NEG, self._product(rest)) if is_negated else self._product(rest)
        factors = [self.factor(rest)]
        while rest:
            mark = rest[0].mark
            is_a_cross = mark == r"\times" and self._are_vectors(factors[-1], rest)
            if mark in known.TIGHT_SIGNS or is_a_cross:
                text = f"{HOLE} {rest.popleft().latex()} {HOLE}"
                return unknown(text, product(factors), self._product(rest))
            if mark in (*known.PRODUCT_SIGNS, "/") and (rest.popleft().has_scripts or not rest):
                raise NotUnderstood
            if mark == "/":
                factors = [node(Op.DIV, product(factors), self.run(rest))]
            elif rest[0].mark == r"\dots":
                rest.popleft()
                if rest and rest[0].mark in known.PRODUCT_SIGNS:
                    rest.popleft()
                if not (whole := with_dots("Product", factors, self.factor(rest))):
                    raise NotUnderstood
                factors = [whole]
            elif not mark and _goes_on_a_number(factors[-1], rest[0], self.conventions.is_literal):
                raise NotUnderstood
            else:
                factors.append(self._product(rest) if rest[0].mark == "-" else self.factor(rest))
        return product(factors)

    def _are_vectors(self, factor: Expression, rest: deque[Item]) -> bool:
        """Whether one stands on each side of the next sign."""
        sides = (atoms(factor), symbols_in([*islice(rest, 1, 2)]))
        return all(
            any(self.conventions.shape(x.head) is Shape.VECTOR for x in side) for side in sides
        )

    def run(self, rest: deque[Item]) -> Expression:
        """One factor, and any plain ones that follow a plain one, as in `1/2n`."""
        is_plain = bool(rest) and rest[0].role in (Role.NUMBER, Role.SYMBOL)
        factors = [self.factor(rest)]
        while is_plain and rest and (rest[0].role is Role.SYMBOL or rest[0].text == r"\sqrt"):
            factors.append(self.factor(rest))
        return product(factors)

    def factor(self, rest: deque[Item]) -> Expression:
        if not rest:
            raise NotUnderstood
        item = rest.popleft()
        if (value := self.operators.read(item, rest)) is None:
            match item.role:
                case Role.NUMBER:
                    value = self.scripted(number(item.text), item, rest)
                case Role.SYMBOL | Role.NAME:
                    value = self._named(item, rest)
                case Role.FENCE:
                    value = self._called(self._fence(item, rest), rest)
                case Role.COMMAND:
                    value = self._called(self.scripted(self._command(item), item, rest), rest)
                case Role.TABLE:
                    value = self.scripted(table(self.expression, item), item, rest)
                case _:
                    raise NotUnderstood
        if rest and rest[0].mark == "!":
            mark = rest.popleft()
            if rest and rest[0].mark == "!":
                raise NotUnderstood
            value = self.scripted(function("factorial", value), mark, rest)
        return value

    def _named(self, item: Item, rest: deque[Item]) -> Expression:
        """A letter or a word, with its scripts and its arguments."""
        if item.above and ends_in_a_transpose(item.above):
            return node(Op.TRANSPOSE, self._named(replace(item, above=item.above[:-1]), deque()))
        text = item.text if item.role is Role.SYMBOL else rf"\operatorname{{{item.text}}}"
        is_called = bool(rest) and self.readings.takes(item, rest[0])
        if not is_called and item.above is None and self.readings.is_identity(item):
            return IDENTITY
        if item.below is None and (constant := self.readings.constant(item, is_called)):
            return self.scripted(constant, item, rest)
        args: tuple[Expression, ...] = ()
        is_label = item.above is not None and self.readings.is_label(item, is_called, rest)
        for sign, script in (("_", item.below), ("^", item.above if is_label else None)):
            if script is not None:
                written, holes = self.script(script)
                text, args = f"{text}{sign}{{{written}}}", (*args, *holes)
        last = None
        while is_called:
            last = rest.popleft()
            written, holes = self.with_holes(last.parts[0])
            text, args = text + last.text.replace("#", written), (*args, *holes)
            is_called = not last.has_scripts and _are_arguments(rest)
        value = unknown(text, *args)
        if item.above is not None and not is_label:
            value = self._raised(value, item, rest)
        return self.scripted(value, last, rest) if last else value

    def scripted(self, value: Expression, item: Item, rest: deque[Item]) -> Expression:
        if item.role is Role.FENCE and latex(item.below or ()) == "+":
            value = function("Max", value, ZERO)
        elif item.below is not None:
            written, holes = self.script(item.below)
            value = unknown(f"({HOLE})_{{{written}}}", value, *holes)
        return value if item.above is None else self._raised(value, item, rest)

    def _raised(self, base: Expression, item: Item, rest: deque[Item]) -> Expression:
        above = item.above or []
        if base == EULER:
            return function("exp", self.expression(above))
        if self.readings.is_transposed(item, rest):
            return node(Op.TRANSPOSE, base)
        is_a_count = base.op is Op.ADD and len(above) == 1 and above[0].text == ROUND
        is_a_count = is_a_count and len(above[0].parts[0]) > 1 and ONE in base.args
        if is_a_mark(above) and base.op is not Op.NUMBER and not is_a_count:
            written, holes = self.script(above)
            return unknown(f"({HOLE})^{{{written}}}", base, *holes)
        return node(Op.POW, base, self.expression(above))

    def _called(self, value: Expression, rest: deque[Item]) -> Expression:
        """A compound that takes arguments, as in `(f + g)(x)`."""
        if not _are_arguments(rest) or all(x.op is not Op.SYMBOL for x in walk(value)):
            return value
        fence = rest.popleft()
        written, holes = self.with_holes(fence.parts[0])
        return self.scripted(unknown(f"({HOLE})({written})", value, *holes), fence, rest)

    def _fence(self, item: Item, rest: deque[Item]) -> Expression:
        inside, shape = item.parts[0], item.text
        written, holes = self.with_holes(inside)
        below = re.sub(r"o p|\\operatorname\{op\}", "op", latex(item.below or ()))
        is_number = self.conventions.is_literal or not may_be_a_set(inside)
        if shape in (EVALUATED, SQUARE) and (value := self._evaluated(item, holes)):
            return value
        if shape not in (ROUND, SQUARE, CURLY, UNSEEN) and self.conventions.has_complex(*holes):
            value = self._opaque(item, written, holes)
        elif (
            shape == NORM and written == HOLE and (below in STANDARD_NORMS or is_a_name(item.below))
        ):
            value = Expression(Op.NORM, below, holes)
        elif shape == r"\langle#\rangle" and written == f"{HOLE}, {HOLE}" and not below:
            value = function("inner", *holes)
        elif shape in (ROUND, SQUARE, CURLY, UNSEEN) and written == HOLE:
            return self.scripted(holes[0], item, rest)
        elif shape in _ROUNDING and written == HOLE and not below:
            value = function(_ROUNDING[shape], *holes)
        elif shape == ABSOLUTE and written == HOLE and not below and is_a_matrix(holes[0]):
            value = function("det", *holes)
        elif shape == ABSOLUTE and written == HOLE and not below and is_number:
            value = function("Abs", *holes)
        else:
            value = self._opaque(item, written, holes)
        return value if item.above is None else self._raised(value, item, rest)

    def _opaque(self, fence: Item, written: str, holes: Sequence[Expression]) -> Expression:
        script, more = self.script(fence.below) if fence.below else ("", ())
        text = fence.text.replace("#", f" {written} ") + (f"_{{{script}}}" if script else "")
        return unknown(text, *holes, *more)

    def _evaluated(self, item: Item, holes: Sequence[Expression]) -> Expression | None:
        """A term at a point, or between the limits of the last integral."""
        if item.below is None or len(holes) != 1:
            return None
        if any(part.is_atom and part.op is not Op.SYMBOL for part in walk(*holes)):
            return None  # it may hold a derivative
        start = self.expression(item.below)
        variable, start = start.args if start.text == "=" else (self.operators.variable, start)
        if variable is None or variable not in walk(*holes):
            return None
        first = substitute(holes[0], {variable: start})
        if item.above is None:
            return first if item.text == EVALUATED else None
        end = self.expression(split(item.above, "=")[0][-1])
        return difference(substitute(holes[0], {variable: end}), first)

    def _command(self, item: Item) -> Expression:
        args = [self.expression(part) for part in item.parts]
        match item.text:
            case r"\frac":
                return node(Op.DIV, *args)
            case r"\sqrt" if not self.conventions.has_complex(*args):
                return function("sqrt", *args)
            case r"\binom":
                return function("binomial", *args)
            case r"\root":
                return node(Op.POW, args[1], node(Op.DIV, ONE, args[0]))
        return unknown(item.text + f"{{{HOLE}}}" * len(args), *args)


def _unread(items: Sequence[Item]) -> Expression:
    return Expression(Op.UNREAD, latex(items), symbols_in(items))


def _are_arguments(rest: deque[Item]) -> bool:
    return bool(rest) and rest[0].text == ROUND and looks_like_arguments(rest[0])


def _goes_on_a_number(factor: Expression, item: Item, is_literal: bool) -> bool:
    r"""Whether the two may be meant as one, as in `2\frac{1}{2}`, or as typed in `x^10`."""
    last = factor.args[1] if factor.op is Op.POW else factor
    is_mixed = item.text == r"\frac" and last is factor
    digits = [x for part in item.parts for x in part] if is_mixed else [item]
    are_digits = all(x.role is Role.NUMBER and not x.has_scripts for x in digits)
    return last.op is Op.NUMBER and are_digits and (is_mixed or is_literal)
