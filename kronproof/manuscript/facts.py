"""What a manuscript has said, and of which values of its letters."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from kronproof.manuscript.links import Fact, Origin
from kronproof.manuscript.recurrences import counter
from kronproof.syntax.tex.conventions import bare_letter
from kronproof.syntax.tex.expression import (
    BINDERS,
    ZERO,
    ZERO_VECTOR,
    Expression,
    Op,
    free_symbols,
    rewritten,
    symbol,
    walk,
)
from kronproof.syntax.tex.printing import to_latex
from kronproof.syntax.tex.shapes import STANDARD_NORMS

_RUNNING = (*"ijklst", r"\tau", r"\ell")  # indices that name any term, unlike the last, T
_VARIABLES = (*"uvwxyz", r"\theta")


class Known(NamedTuple):
    """A fact, where it was said, and the texts of the quantities in it."""

    fact: Fact
    origin: Origin
    features: frozenset[str]
    defines: bool
    is_passing: bool = False  # said within a line, of things as they then stood
    is_of_a_case: bool = False  # true until the words turn to another
    is_sure: bool = True  # and not just likely
    is_particular: bool = True  # perhaps true of one index only, as a hypothesis of induction is

    @classmethod
    def of(cls, statement: Expression, origin: Origin, defines: bool = False) -> "Known":
        statement = _with_plain_arguments(statement) if defines else statement
        parameters = _parameters_of_definition(statement) if defines else ()
        if index := counter(statement):
            parameters = (index,)
        return cls(Fact(statement, parameters), origin, features(statement), defines)

    @classmethod
    def general(cls, fact: Fact, origin: Origin) -> "Known":
        dummies = {x.text + call for x in fact.parameters for call in ("", "(□)")}
        return cls(fact, origin, features(fact.statement) - dummies, False)

    def under(self, guards: Collection["Known"]) -> "Known":
        """Beyond a condition on one of its parameters, it is only guessed to hold."""
        guarded = {x for guard in guards for x in free_symbols(guard.fact.statement)}
        guessed = tuple(x for x in self.fact.parameters if x in guarded)
        return self._replace(fact=self.fact._replace(guessed=guessed)) if guessed else self

    def as_needed(self, present: Collection[Expression], fixed: Collection[Expression]) -> "Known":
        """The fact for any index or argument, unless the link's own letter may be meant."""
        statement, parameters = self.fact.statement, self.fact.parameters
        if not (free := _untied(statement)) or {*free} <= {*parameters}:
            return self
        is_a_formula = statement.text == "=" and statement.args[0].is_atom
        is_special = vanishes(statement)

        def is_any(letter: Expression) -> bool:
            if letter.text in _RUNNING or (is_a_formula and letter.text in ("n", "T")):
                return not (letter in present and (self.is_particular or is_special))
            is_own = letter in present and letter not in _compared_points(statement)
            return _is_a_variable(letter) and not (is_own or is_special)

        more = tuple(x for x in free if x not in parameters and x not in fixed and is_any(x))
        if not more or _has_variants(statement, more) or _is_a_likeness(statement, more):
            return self
        fact = self.fact._replace(
            parameters=(*parameters, *more), guessed=(*self.fact.guessed, *more)
        )
        return self._replace(fact=fact, features=self.features - {x.text for x in more})

    def for_any(self, letters: Collection[Expression]) -> "Known":
        """The fact for any values of these letters, where they are plain arguments or functions."""
        statement = self.fact.statement
        called = dict.fromkeys(name for x in walk(statement) if (name := x.function))
        parameters = tuple(x for x in _arguments(statement) if x in letters)
        if self.fact.parameters or self.defines or _has_variants(statement, parameters):
            return self
        if _is_a_likeness(statement, parameters):
            return self
        functions = (x for x in called if x in letters and x not in parameters)
        return self.general(Fact(statement, (*parameters, *functions)), self.origin)


def _is_a_variable(letter: Expression) -> bool:
    return letter.text.removeprefix(r"\mathbf{").removesuffix("}") in _VARIABLES


@lru_cache(maxsize=1 << 12)
def _compared_points(statement: Expression) -> set[Expression]:
    """The x and the y of a bound on f(x) - f(y) by L times their distance: a property of f."""
    sizes = (x.args[0] for x in walk(statement.args[-1]) if x.op is Op.NORM or x.text == "Abs")
    for size in (x for x in sizes if x.op is Op.ADD and x.args[-1].op is Op.NEG):
        points = {size.args[0], *size.args[-1].args}
        is_a_bound = statement.text == r"\le" and statement.args[-1].op is Op.MUL
        if len(size.args) == 2 and is_a_bound and points <= {*_arguments(statement)}:
            return points
    return set()


def vanishes(statement: Expression) -> bool:
    """That holds at special points, and would prove too much of others."""
    return statement.text == "=" and not {ZERO, ZERO_VECTOR}.isdisjoint(statement.args)


@lru_cache(maxsize=1 << 12)
def _untied(statement: Expression) -> tuple[Expression, ...]:
    """The letters that are arguments, and could each take any value."""
    tied = {*_paired(statement)}
    return tuple(x for x in _arguments(statement) if x in free_symbols(statement) and x not in tied)


def _paired(statement: Expression) -> Iterator[Expression]:
    """The i and the j of `p_i + p_j`, which words may have tied to each other."""
    terms = {x for x in walk(statement) if x.op is Op.UNKNOWN}
    for one, other in permutations(terms, 2):
        if one.text == other.text:
            letters = free_symbols(statement)
            pairs = zip(one.args, other.args, strict=False)
            yield from (a for a, b in pairs if a != b and b in letters and b.text in _RUNNING)


def _is_a_likeness(statement: Expression, letters: Collection[Expression]) -> bool:
    """Such as f(x) = f(y), which holds for some reason that only words give."""
    left, right = statement.args[0], statement.args[-1]
    return left[:2] == right[:2] and set() < {*left.args} ^ {*right.args} <= {*letters}


def _arguments(expression: Expression) -> tuple[Expression, ...]:
    holders = (
        x for x in walk(expression) if x.op in (Op.UNKNOWN, Op.ENTROPY) or _is_a_named_norm(x)
    )
    return tuple(dict.fromkeys(x for holder in holders for x in holder.args if x.op is Op.SYMBOL))


def _with_plain_arguments(definition: Expression) -> Expression:
    """In `d(x_1, x_2) := ...` each argument is one letter, if the definition is general."""
    defined = definition.args[0]
    numbered = (x for x in defined.args if x.args and all(y.op is Op.NUMBER for y in x.args))
    letters = {x: symbol(to_latex(x)) for x in numbered if x.op is Op.UNKNOWN}
    plain = rewritten(definition, letters.get)
    is_general = defined.args[1:] and {*letters.values()} <= {*_parameters_of_definition(plain)}
    return plain if is_general else definition


def _parameters_of_definition(statement: Expression) -> tuple[Expression, ...]:
    """A letter that the value lacks is a label, as in `C_f = 2`, or else acts on it unseen."""
    defined, value = statement.args
    parameters = _arguments(defined)
    is_explicit = all(x in free_symbols(value) for x in parameters if "(" in defined.text)
    if not is_explicit or _has_variants(value, parameters) or {*_paired(value)} - {*parameters}:
        return ()
    return tuple(x for x in parameters if x in free_symbols(value))


@lru_cache(maxsize=1 << 12)
def _has_variants(expression: Expression, letters: tuple[Expression, ...]) -> bool:
    """Whether it has a letter such as X', which may depend on X in a way that only words say."""
    own = {bare_letter(x.head) for x in letters}
    others = (x for x in walk(expression) if x.is_atom and x not in letters)
    return any(bare_letter(x.head) in own for x in others)


@lru_cache(maxsize=1 << 14)
def features(expression: Expression) -> frozenset[str]:
    """The texts of its atoms, nested ones too, but not of its indices."""
    parts = list(walk(expression))
    indices = {part.args[1] for part in parts if part.op in BINDERS}
    found = (x.text for x in parts if (x.is_atom or x.op is Op.ENTROPY) and x not in indices)
    return frozenset((*found, *(x.text for x in parts if _is_a_named_norm(x))))


def _is_a_named_norm(part: Expression) -> bool:
    return part.op is Op.NORM and part.text not in STANDARD_NORMS
