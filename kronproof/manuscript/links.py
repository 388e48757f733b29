"""What reading a manuscript gives: its links, each with all that is needed to decide it."""

from enum import Enum, auto
from typing import Any, NamedTuple

from kronproof.syntax.tex.conventions import Shape
from kronproof.syntax.tex.expression import Expression

Outcome = dict[str, Any]  # a verdict and its evidence, as JSON holds them
SUPPOSED = "It defines or assumes something."


class Source(NamedTuple):
    """The line of a relation sign, and that on which its right side ends."""

    file: str
    line: int
    end_line: int


class Standing(Enum):
    """Why a fact is offered for a link."""

    STATED = auto()  # in its context
    DISTANT = auto()  # earlier, and not cited
    ASSUMED = auto()  # by no words, so a proof lists it among its assumptions


class Fact(NamedTuple):
    """Something that the manuscript, or the user, has said.

    Attributes:
        statement: One comparison, or that a function is convex or concave.
        parameters: The letters that may be replaced, as in a definition or a cited lemma.
        guessed: Those of the parameters of which no words say so.
    """

    statement: Expression
    parameters: tuple[Expression, ...] = ()
    guessed: tuple[Expression, ...] = ()
    standing: Standing = Standing.STATED


class Question(NamedTuple):
    """A link in its context. It names no place, so its answer outlives an edit elsewhere.

    Attributes:
        facts: What a proof may use, the likeliest first.
        excuses: What no proof may use, such as a later remark, though it can withhold a flag.
        shapes: The letters that are known to be vectors or matrices.
        counts: The letters that seem to count steps or terms.
        is_context_whole: Whether the user has said that no hypothesis is missing.
        may_be_absurd: Whether the author may mean it to be false, as in a proof by contradiction.
        counts_bits: Whether its logarithms may have the base 2, though no words say so.
        may_be_supposed: Whether it may be a hypothesis, which is then neither open nor wrong.
        neighbours: The links before and after it in its chain.
        is_against_its_chain: Whether most inequalities there run the other way.
        twins: What is said of the same left side elsewhere. No proof may use it.
    """

    statement: Expression
    facts: tuple[Fact, ...] = ()
    excuses: tuple[Fact, ...] = ()
    shapes: tuple[tuple[str, Shape], ...] = ()
    integers: tuple[str, ...] = ()
    counts: tuple[str, ...] = ()
    is_context_whole: bool = False
    may_be_absurd: bool = False
    counts_bits: bool = False
    may_be_supposed: bool = False
    neighbours: tuple[Expression | None, Expression | None] = (None, None)
    is_against_its_chain: bool = False
    twins: tuple[Fact, ...] = ()


class Origin(NamedTuple):
    """Where a fact was said, and the labels of the links that it stands on."""

    source: Source
    labels: tuple[str, ...] = ()


class Link(NamedTuple):
    """Two sides and the relation between them. Reading alone settles one without a question.

    Attributes:
        latex: The link as it was read.
        first_line: Where its left side starts.
        origins: That of each of the question's facts, and then of its twins.
    """

    label: str
    source: Source
    first_line: int
    latex: str
    verdict: str = "open"
    detail: str = ""
    question: Question | None = None
    origins: tuple[Origin, ...] = ()
