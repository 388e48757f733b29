"""What an author's habits say of each letter: whether it is a function, a vector or a matrix."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import zip_longest

from kronproof.syntax.tex.expression import Expression, atoms
from kronproof.syntax.tex.items import Item, Role, latex
from kronproof.syntax.tex.vocabulary import RELATIONS, SEPARATORS

ROUND, SQUARE, CURLY = "(#)", "[#]", r"\{#\}"

LAST_INDICES = ("n", "m", "d", "N", "T", "K")  # of what is counted from 1

_RATES = (r"\rho", r"\gamma", r"\eta", r"\kappa")
_USUAL_FUNCTIONS = ("f", "g", "h", "F", r"\Gamma", r"\Phi", r"\phi", r"\varphi", r"\psi", r"\ell")


class Shape(Enum):
    """Whether there are several rows, and whether there are several columns."""

    NUMBER = (False, False)
    VECTOR = (True, False)
    ROW = (False, True)
    MATRIX = (True, True)


class Topic(Enum):
    """A subject whose usual notation and facts apply once the words have named it."""

    INDEPENDENCE = auto()
    METRIC = auto()
    CONGRUENCE = auto()
    LAW = auto()
    MEAN = auto()


@dataclass
class Conventions:
    """What has been seen of the letters in some stretch of a document.

    Attributes:
        called: How often each letter, with or without a subscript, has a plain argument.
        bare: How often it has none.
        functions: The letters that the user has declared to be functions.
        complex: The letters that are said to be complex.
        counts: The letters that end a sum, or that a subscript adds 1 to.
        ranges: The sums over all values of each index, by their LaTeX.
        iterates: The letters that have a raised 0, and so are numbered by their superscripts.
        variables: The letters that are given scripts or arguments, and so are no constants.
        logarithm: The function that a plain `\\log` is.
        has_entropy: Whether a plain H or I is a measure of information.
        topics: What the words have spoken of so far.
        has_gamma: Whether Γ is Euler's function, as a number in its argument shows.
        counts_bits: Whether the words suggest that a plain `\\log` has the base 2.
        is_literal: Whether any superscript that can be a power is one, and bars are never a size.
    """

    called: Counter[tuple[str, bool]] = field(default_factory=Counter)
    bare: Counter[tuple[str, bool]] = field(default_factory=Counter)
    shapes: dict[str, Shape] = field(default_factory=dict)
    functions: set[str] = field(default_factory=set)
    integers: set[str] = field(default_factory=set)
    complex: set[str] = field(default_factory=set)
    counts: set[str] = field(default_factory=set)
    ranges: dict[str, dict[str, Item]] = field(default_factory=dict)
    iterates: set[str] = field(default_factory=set)
    variables: set[str] = field(default_factory=set)
    logarithm: str = "log"
    has_entropy: bool = False
    topics: set[Topic] = field(default_factory=set)
    has_gamma: bool = False
    counts_bits: bool = False
    is_literal: bool = False

    def observe(self, items: Sequence[Item]) -> None:
        for item, following in zip_longest(items, items[1:]):
            if item.role is Role.SYMBOL:
                self._observe_letter(item, following)
            if item.text in ("mod", r"\bmod") or (item.role is Role.WORDS and "mod" in item.text):
                self.topics.add(Topic.CONGRUENCE)
            if item.mark == r"\sum" and item.below and _takes_all_values(item):
                self.ranges.setdefault(item.below[0].text, {})[item.latex()] = item
            if item.mark == r"\sum" and len(item.above or ()) == 1:
                self.counts.add(latex(item.above or ()))
            elif item.below and latex(item.below[1:]) in ("+ 1", "- 1"):
                self.counts.add(item.below[0].text)
            for part in (*item.parts, item.above or ()):
                self.observe(part)

    def _observe_letter(self, item: Item, following: Item | None) -> None:
        if following is None or following.text not in (ROUND, SQUARE):
            self.bare[_key(item)] += 1
        elif looks_like_arguments(following):
            self.called[_key(item)] += 1
            self.variables.add(item.text)
        if (
            following
            and following.text == ROUND
            and item.text == r"\Gamma"
            and not item.has_scripts
        ):
            self.has_gamma |= any(x.isdigit() for x in latex(following.parts[0]).split())
        if item.below is not None or latex(item.above or ()) == r"\top":
            self.variables.add(item.text)
        if item.above and latex(item.above) == "0":
            self.iterates.add(item.text)
        is_outer = following and following.text == item.text and latex(following.above or ()) == "T"
        if (is_outer or is_transposed(item, following)) and item.text != "e":
            self.shapes.setdefault(item.text, shape_by_case(item.text))

    def declare(self, letter: Item, shape: Shape | None) -> None:
        """Take the user's word that a letter has this shape, or else that it is a function."""
        if shape is None:
            self.functions.add(letter.text)
        else:
            self.shapes[letter.text] = shape
        self.variables.add(letter.text)

    def in_full(self, operator: Item) -> Item:
        """A sum that names only its index has the range that this has everywhere else."""
        others = [*self.ranges.get(latex(operator.below or ()), {}).values()]
        is_short = operator.mark == r"\sum" and not operator.above
        return others[0] if is_short and len(others) == 1 else operator

    def has_complex(self, *parts: Expression) -> bool:
        """Whether arithmetic sees a complex quantity in these. Claims are on real ones."""
        return bool(self.complex) and any(atom.head in self.complex for atom in atoms(*parts))

    def knows(self, item: Item) -> bool:
        return _key(item) in self.called or _key(item) in self.bare

    def is_function(self, item: Item) -> bool:
        called, bare = self.called[_key(item)], self.bare[_key(item)]
        return 3 * called > bare or (item.text in _USUAL_FUNCTIONS and (called > 0 or not bare))

    def shape(self, letter: str) -> Shape:
        is_bold = r"\mathbf" in letter or r"\vec" in letter
        return self.shapes.get(letter, shape_by_case(letter) if is_bold else Shape.NUMBER)


def _key(item: Item) -> tuple[str, bool]:
    return item.text, item.below is not None


def _takes_all_values(operator: Item) -> bool:
    """As over x in 𝒳, or from 1 to n."""
    index, *extent = (item.latex() for item in operator.below or ())
    if operator.above:
        return extent == ["=", "1"] and latex(operator.above) in LAST_INDICES
    return extent == [r"\in", rf"\mathcal{{{index.upper()}}}"]


def bare_letter(letter: str) -> str:
    """The letter without its fonts and accents."""
    return letter.rstrip("}").rpartition("{")[2].rpartition(" ")[2].lstrip("\\")


def shape_by_case(letter: str) -> Shape:
    return Shape.MATRIX if bare_letter(letter)[:1].isupper() else Shape.VECTOR


def looks_like_arguments(brackets: Item) -> bool:
    """Whether nobody would put these brackets in a product."""
    if _may_hold_a_script(brackets):
        return False
    items = brackets.parts[0]
    if any(item.mark in SEPARATORS or item.mark in RELATIONS for item in items):
        return True
    is_single = len(items) == 1 or (len(items) == 2 and items[1].text == ROUND)
    return not items or (is_single and (items[0].role is not Role.COMMAND))


def _may_hold_a_script(brackets: Item) -> bool:
    """Whether they may be there only to part two scripts, as in `(x^t)^2` or `(A^{-1})_{ij}`."""
    inside = brackets.parts[0]
    if len(inside) != 1 or not inside[0].has_scripts:
        return False
    return brackets.below is not None or bool(brackets.above and inside[0].above)


def is_transposed(item: Item, following: Item | None) -> bool:
    """A raised T is a power unless a factor follows it."""
    mark = latex(item.above or ()).removeprefix("* ")
    is_followed = following is not None and following.role in (Role.SYMBOL, Role.FENCE)
    is_a_number = item.role is Role.NUMBER or item.text in _RATES
    return mark == r"\top" or (mark == "T" and is_followed and not is_a_number)
