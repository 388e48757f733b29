"""What is written under a large operator, and sums that are written with dots."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kronproof.syntax.tex.conventions import CURLY, LAST_INDICES, SQUARE
from kronproof.syntax.tex.expression import (
    EVERY,
    INFINITY,
    ONE,
    Expression,
    Op,
    atoms,
    free_symbols,
    function,
    node,
    number,
    substitute,
    symbol,
    unknown,
)
from kronproof.syntax.tex.items import Item, Role, latex, split
from kronproof.syntax.tex.quantities import is_whole
from kronproof.syntax.tex.vocabulary import RELATIONS

Read = Callable[[Sequence[Item]], Expression]

_USUAL_INDICES = ("i", "j", "k", "l", r"\ell", "u", "v", "a", "b", "s", "t")


class Index(NamedTuple):
    """An index with its two limits, or with its set. Any `partners` vary along with it."""

    symbol: Expression
    extent: tuple[Expression, ...]
    partners: tuple[Expression, ...] = ()

    @property
    def is_range(self) -> bool:
        return len(self.extent) == 2

    def bind(self, name: str, term: Expression) -> Expression:
        paired = {x: unknown(f"{x.text}[□]", self.symbol) for x in self.partners}
        op = Op.RANGE if self.is_range else Op.OVER
        return Expression(op, name, (substitute(term, paired), self.symbol, *self.extent))


def symbols_in(items: Sequence[Item]) -> tuple[Expression, ...]:
    found = [symbol(item.text) for item in items if item.role in (Role.SYMBOL, Role.NAME)]
    found += (x for item in items for part in item.nested for x in symbols_in(part))
    return tuple(dict.fromkeys(found))


def indices_of(operator: Item, read: Read, outer: Sequence[Expression]) -> list[Index]:
    """The outermost first. There are none if an index is not a plain letter."""
    below, above = operator.below or [], operator.above
    sides, signs = split(below, RELATIONS)
    form = [sign.mark for sign in signs]
    letters = _letters(sides[0])
    if letters and not form and not above:
        return [Index(x, (symbol(EVERY + x.text),)) for x in letters]
    if letters and form == ["="] and above and not split(sides[1], ",")[1]:
        return [Index(x, (read(sides[1]), read(split(above, "=")[0][-1]))) for x in letters]
    if letters and form in (["="], [r"\in"]) and (limits := listed_range(sides[1], read)):
        return [Index(x, limits) for x in letters]
    if letters and form == [r"\in"] and not above and not split(sides[1], (",", ":"))[1]:
        return [Index(x, (read(sides[1]),)) for x in letters]
    if letters and form == [r"\le"] and not above and latex(sides[1]) in LAST_INDICES:
        return [Index(x, (ONE, read(sides[1]))) for x in letters]
    if letters and form in ([">"], [r"\ge"]) and operator.mark == r"\sum" and _is_a_start(sides[1]):
        start = read(sides[1]) if form == [r"\ge"] else node(Op.ADD, read(sides[1]), ONE)
        return [Index(x, (start, read(above) if above else INFINITY)) for x in letters]
    if len(form) == 2 and {*form} <= {"<", r"\le"} and (letters := _letters(sides[1])):
        lower, upper = read(sides[0]), read(sides[2])
        if form[0] == "<":
            lower = node(Op.ADD, _rounded("floor", lower), ONE)
        if form[1] == "<":
            upper = node(Op.ADD, _rounded("ceiling", upper), node(Op.NEG, ONE))
        return [Index(x, (lower, upper)) for x in letters]
    return over_a_condition(operator, outer)


def _is_a_start(items: Sequence[Item]) -> bool:
    """As in `t > T` or `k >= 0`. In `j > i` the last value is left to the context."""
    return len(items) == 1 and (items[0].text.isdigit() or items[0].text.isupper())


def _rounded(way: str, limit: Expression) -> Expression:
    """The letters in a limit are taken for integers, but n/2 need not be one."""
    letters = {atom.text for atom in atoms(limit)}
    return limit if limit == INFINITY or is_whole(limit, letters) else function(way, limit)


def over_a_condition(operator: Item, outer: Sequence[Expression]) -> list[Index]:
    """A letter that may be an index too is taken for one, which claims less."""
    below = operator.below or []
    if below and below[0].role is Role.FENCE:
        below = below[0].parts[0]
    sides, signs = split(below, RELATIONS)
    if len(signs) == 2 and len(sides[1]) == 1 and _letters(script := sides[1][0].below or []):
        below = script  # the k of a <= x_k <= b
    written = [x for x in below if x.role is Role.SYMBOL]
    if not written or written[0].has_scripts:
        return []
    first = symbol(written[0].text)
    others = [symbol(x.text) for x in written if x.text in _USUAL_INDICES and not x.has_scripts]
    partners = tuple(dict.fromkeys(x for x in others if x != first and x not in outer))
    scripts = [*(operator.below or ()), *(operator.above or ())]
    rest = (x for x in symbols_in(scripts) if x != first and x not in partners)
    return [Index(first, (unknown(rf"\{{{latex(scripts)}\}}", *rest),), partners)]


def of_a_set(members: Item, read: Read) -> tuple[Index, Expression] | None:
    """The index and the term of `\\{ f(x) : x \\in S \\}`. Each letter of both parts may vary."""
    (term, *rest), _ = split(members.parts[0], (r"\mid", ":"))
    if members.text != CURLY or members.has_scripts or not rest or split(term, RELATIONS)[1]:
        return None
    condition = members.parts[0][len(term) + 1 :]
    letters, body = symbols_in(condition), read(term)
    if not (varying := [x for x in letters if x in free_symbols(body)]):
        return None
    fixed = (x for x in letters if x not in varying)
    extent = unknown(rf"\{{{latex(condition)}\}}", *fixed)
    return Index(varying[0], (extent,), tuple(varying[1:])), body


def _letters(items: Sequence[Item]) -> list[Expression]:
    members, _ = split(items, ",")
    are_letters = all(len(x) == 1 and _is_a_letter(x[0]) for x in members)
    return [symbol(latex(x)) for x in members] if are_letters else []


def _is_a_letter(item: Item) -> bool:
    is_primed = item.below is None and latex(item.above or ()) == r"\prime"
    return item.role is Role.SYMBOL and (is_primed or not item.has_scripts)


def listed_range(items: Sequence[Item], read: Read) -> tuple[Expression, Expression] | None:
    """The limits of `[n]` or of `1, 2, ..., n`."""
    if len(items) == 1 and items[0].text in (SQUARE, CURLY) and not items[0].has_scripts:
        if items[0].text == SQUARE:
            return (
                None if split(items[0].parts[0], (",", ":"))[1] else (ONE, read(items[0].parts[0]))
            )
        items = items[0].parts[0]
    stretches, dots = split(items, [r"\dots"])
    if len(dots) != 1:
        return None
    leading, last = ([read(x) for x in split(part, ",")[0] if x] for part in stretches)
    is_counting = len(leading) == 1 or (len(leading) == 2 and _follows(*leading))
    return (leading[0], last[0]) if is_counting and len(last) == 1 else None


def _follows(first: Expression, second: Expression) -> bool:
    return first.text.isdigit() and second == number(int(first.text) + 1)


def with_dots(name: str, leading: Sequence[Expression], last: Expression) -> Expression | None:
    """The sum or product that runs from the leading terms to the last, if they show one."""
    if not leading:
        return None
    index = symbol("i''")
    differences: set[tuple[Expression, Expression]] = set()

    def general(a: Expression, b: Expression) -> Expression:
        if a == b:
            return a
        if a.op is b.op and a.text == b.text and len(a.args) == len(b.args) > 0:
            return a.with_args(map(general, a.args, b.args))
        differences.add((a, b))
        return index

    term = general(leading[-1], last)
    if len(differences) != 1:
        return None
    ((start, upper),) = differences
    if not (start.text.isdigit() and free_symbols(upper)):
        return None
    lower = int(start.text) - len(leading) + 1
    shown = (substitute(term, {index: number(lower + n)}) for n in range(len(leading)))
    if lower < 0 or list(shown) != list(leading):
        return None
    return Index(index, (number(lower), upper)).bind(name, term)
