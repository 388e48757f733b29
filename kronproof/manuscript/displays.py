"""A display as its links, each with its question, and what it says for later links."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kronproof.manuscript import prose
from kronproof.manuscript.chains import Chain, chains
from kronproof.manuscript.facts import Known, features
from kronproof.manuscript.links import SUPPOSED, Link, Origin, Source
from kronproof.manuscript.prose import Mood
from kronproof.manuscript.questions import asked
from kronproof.manuscript.scopes import Scopes
from kronproof.manuscript.statements import Comparison, braces, comparisons, conditions, ends
from kronproof.syntax.tex.conventions import Conventions
from kronproof.syntax.tex.expression import Expression, Op, walk
from kronproof.syntax.tex.grammar import Grammar
from kronproof.syntax.tex.items import Item, latex
from kronproof.syntax.tex.printing import to_latex
from kronproof.syntax.tex.vocabulary import UP_TO_A_CONSTANT


@dataclass
class Surroundings:
    """What one display has around it, beyond the facts in force."""

    conventions: Conventions
    mood: Mood
    nearby: list[Known]
    excuses: list[Known]
    cited: list[str]
    may_be_absurd: bool
    verbs: set[str] = field(default_factory=set)


class Displays:
    """Gathers the links of a manuscript's displays.

    Attributes:
        met: The texts of the quantities that any formula has had so far.
    """

    def __init__(self, scopes: Scopes) -> None:
        self.scopes = scopes
        self.links: list[Link] = []
        self.met: set[str] = set()
        self._counts: Counter[str] = Counter()
        self._last_side: list[Item] = []

    def enter_unread(self, stem: str, source: Source, cause: str) -> None:
        self.links.append(Link(self._label(stem), source, source.line, "", "unread", cause))

    def enter(self, items: list[Item], stem: str, around: Surroundings) -> list[Known]:
        """Enter its links, and return what it says."""
        found = chains(items)
        if found and found[0].signs and not found[0].sides[0]:  # it goes on from the last display
            found[0].sides[0] = self._last_side
        grammar = Grammar(around.conventions, items)
        said: list[Known] = []
        for position, chain in enumerate(found):
            if chain.signs and not (chain.is_condition and position):
                qualifiers = [
                    Known.of(x.statement, Origin(x.source), x.defines or "where" in other.lead)
                    for other in _qualifying(found, position)
                    for x in conditions(other, grammar)
                ]
                new = self._chain(chain, grammar, stem, [*qualifiers, *said[::-1]], around)
                letters = _quantified(found, position)
                if not _is_one_of_several_cases(found, position):
                    said += (x.for_any(letters) if letters else x.under(qualifiers) for x in new)
                self._last_side = chain.sides[-1]
        return [known for known in said if known.defines or not _only_connects(found, items)]

    def defines(self, comparison: Comparison, mood: Mood) -> bool:
        """By its sign, by its words, or by giving a formula for what no formula has had before."""
        left, right = comparison.statement.args
        names_it = comparison.statement.text == "=" and left.is_atom and left not in walk(right)
        is_new = left.text not in self.met and not self.scopes.block.is_theorem
        is_meant = mood in (Mood.DEFINED, Mood.ASSUMED) or (is_new and mood is Mood.ASSERTED)
        return comparison.defines or (names_it and is_meant)

    def _chain(
        self, chain: Chain, grammar: Grammar, stem: str, before: list[Known], around: Surroundings
    ) -> list[Known]:
        mood = Mood.DEFINED if re.search("where|with", chain.lead) else around.mood
        is_assumed = mood in (Mood.ASSUMED, Mood.CONDITIONAL) or self.scopes.block.is_definition
        found = list(comparisons(chain, grammar))
        statements = [x.statement for x in found if x.is_exact]
        said: list[Known] = []
        noted: list[Known] = []  # at the braces so far
        for position, comparison in enumerate(found):
            statement = comparison.statement
            noted += (
                Known.of(x.statement, Origin(x.source), x.defines)
                for x in braces(comparison.left_items, grammar)
                if {*x.statement.args} != {*statement.args}
            )
            defines = comparison.defines or (
                not position and self.defines(comparison, Mood.DEFINED if is_assumed else mood)
            )
            is_supposed = is_assumed and (not position or statement.text != "=")
            link = Link(
                self._label(stem), comparison.source, comparison.first_line, to_latex(statement)
            )
            # A new term such as f'(x) may follow from an earlier definition.
            is_said = comparison.defines or is_assumed or mood is Mood.DEFINED
            is_a_definition = defines and (is_said or statement.args[0].op is Op.SYMBOL)
            if settled := _by_reading(comparison, is_a_definition, is_supposed, around):
                link = link._replace(verdict=settled[0], detail=settled[1])
            else:
                first = [*noted, *(known for known in said if known.defines), *before]
                link = self._asked(link, statement, statements, first, around, is_supposed)
            self.links.append(link)
            if comparison.is_exact and not comparison.unread:
                said.append(Known.of(statement, Origin(link.source, (link.label,)), defines))
        if len(said) == len(found) and (whole := ends(found)):
            labels = tuple(label for known in said for label in known.origin.labels)
            known = Known.of(whole, Origin(found[-1].source, labels), said[0].defines)
            said.append(known._replace(defines=False))
        self.met.update(*(features(x.statement) for x in found))
        last = braces(chain.sides[-1], grammar)
        noted += (Known.of(x.statement, Origin(x.source), x.defines) for x in last)
        return [*noted, *said]

    def _asked(
        self,
        link: Link,
        statement: Expression,
        chain: Sequence[Expression],
        first: list[Known],
        around: Surroundings,
        is_supposed: bool,
    ) -> Link:
        candidates = [*first, *around.nearby, *self.scopes.cited(around.cited)]
        # A display that repeats an earlier one, and does not cite it, would be proved from itself.
        candidates += (
            known
            for known in self.scopes.in_force()
            if known.defines or not known.origin.labels or known.fact.statement != statement
        )
        candidates += self.scopes.cited_before()
        distant = self.scopes.distant(features(statement))
        excuses = [*around.excuses, *self.scopes.goals()]
        question, origins = asked(
            statement, link.source, chain, candidates, distant, excuses, around.conventions
        )
        question = question._replace(
            is_context_whole="complete" in around.verbs,
            may_be_absurd=around.may_be_absurd,
            may_be_supposed=is_supposed,
        )
        return link._replace(question=question, origins=origins)

    def _label(self, stem: str) -> str:
        self._counts[stem] += 1
        return f"{stem}.{self._counts[stem]}"


def _by_reading(
    comparison: Comparison, defines: bool, is_supposed: bool, around: Surroundings
) -> tuple[str, str] | None:
    """The verdict and its reason, if there is nothing to decide."""
    statement = comparison.statement
    if unread := comparison.unread:
        cause = f"This side is not understood: {unread.text}"
        return "unread", cause if unread.text else "A side is missing."
    is_a_condition = any(side.op in (Op.NUMBER, Op.SYMBOL) for side in statement.args)
    if defines or (is_supposed and (is_a_condition or not comparison.is_exact)):
        return "definition", SUPPOSED
    if "ignore" in around.verbs:
        return "open", "A directive says to ignore it."
    if statement.text != "=" and around.conventions.has_complex(statement):
        return "open", "It compares complex quantities, and claims are on real ones."
    if not comparison.is_exact and statement.text not in UP_TO_A_CONSTANT:
        return "open", f"The sign {statement.text} has no exact meaning."
    return None


def _only_connects(found: Sequence[Chain], items: Sequence[Item]) -> bool:
    """An "or", or an implication on one line, does not say that its parts hold."""
    leads = {word for chain in found[1:] for word in chain.lead.split()}
    is_a_derivation = any(item.text == r"\\" for item in items)
    has_an_arrow = not leads.isdisjoint((r"\implies", r"\iff", r"\Leftarrow", "implies", "iff"))
    return "or" in leads or (has_an_arrow and not is_a_derivation)


def _qualifying(found: Sequence[Chain], position: int) -> Iterator[Chain]:
    """The conditions and definitions that stand after a chain, or at the head of its display."""
    if position and found[0].is_condition:
        yield found[0]
    for other in found[position + 1 :]:
        if other.is_condition or re.search("where|with", other.lead):
            yield other
        elif other.signs:
            break


def _is_one_of_several_cases(found: Sequence[Chain], position: int) -> bool:
    """Whether its left side has another value in another case, so that neither is a fact."""
    cases = [
        n
        for n, chain in enumerate(found)
        if chain.signs
        and latex(chain.sides[0]) == latex(found[position].sides[0])
        and any(re.search(r"\b(if|for|when)\b(?! all)", x.lead) for x in _qualifying(found, n))
    ]
    return position in cases and len(cases) > 1


def _quantified(found: Sequence[Chain], position: int) -> list[Expression]:
    """The letters of a "for all" that qualifies the chain."""
    others = [x for x in _qualifying(found, position) if re.search(r"for ?(all|any|every)", x.lead)]
    return [x for other in others for x in prose.unrestricted(other.items)]
