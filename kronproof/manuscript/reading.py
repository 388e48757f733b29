"""Reading a manuscript from start to end, and giving each link the context that it has there."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from kronproof.logic import ClaimError
from kronproof.manuscript import prose
from kronproof.manuscript.classes import granted
from kronproof.manuscript.directives import SHAPES, SIDE_SUFFIX, Directive, directive, side_file
from kronproof.manuscript.displays import Displays, Surroundings
from kronproof.manuscript.echoes import with_twins
from kronproof.manuscript.facts import Known, vanishes
from kronproof.manuscript.files import open_files
from kronproof.manuscript.inclusion import Inclusion
from kronproof.manuscript.links import Fact, Link, Origin, Source
from kronproof.manuscript.optima import optima
from kronproof.manuscript.passages import (
    Begin,
    Comment,
    End,
    Formula,
    Heading,
    Label,
    Passage,
    Sentence,
    labels_in,
    passages,
)
from kronproof.manuscript.prose import Mood
from kronproof.manuscript.recurrences import starts_a_count
from kronproof.manuscript.scopes import Scopes
from kronproof.manuscript.statements import remarks
from kronproof.manuscript.values import codomain, described
from kronproof.syntax.tex.conventions import Conventions
from kronproof.syntax.tex.expression import Op
from kronproof.syntax.tex.grammar import Grammar
from kronproof.syntax.tex.items import Item, split
from kronproof.syntax.tex.layout import items_of
from kronproof.syntax.tex.vocabulary import REFERENCES, RELATIONS

_SECTION = 2  # the level of the headings at which conventions and facts start afresh

_Remarks = tuple[Formula, Mood, list[Known]]


@dataclass
class Manuscript:
    """A document as it was read.

    Attributes:
        folder: That of the main file, as the user would name it.
        lines: The text of each file.
        notes: What could not be read.
    """

    name: str
    folder: str
    links: list[Link]
    lines: Mapping[str, Sequence[str]]
    notes: list[str]


def read_manuscript(path: Path) -> Manuscript:
    """Read a main file, a folder or an archive, and the file of directives beside it."""
    files = open_files(path)
    inclusion = Inclusion(files)
    found = list(passages(inclusion.tokens()))
    main = Path(files.folder, files.main) if path.is_dir() else path
    reader = _Reader(side_file(main.with_suffix(SIDE_SUFFIX)), inclusion)
    reader.read(found)
    links = with_twins(reader.displays.links)
    return Manuscript(files.main, files.folder, links, inclusion.lines, inclusion.notes)


class _Reader:
    def __init__(self, targeted: dict[str, list[Directive]], inclusion: Inclusion) -> None:
        self.scopes, self.conventions = Scopes(), Conventions()
        self.displays = Displays(self.scopes)
        self.inclusion, self.targeted = inclusion, targeted
        self.standing = targeted.pop("*", [])  # for the whole manuscript
        self.pending: list[Directive] = []  # for the next display
        self.items: dict[int, list[Item] | ClaimError] = {}  # of this section's formulas

    def read(self, found: Sequence[Passage]) -> None:
        start = next((n for n, x in enumerate(found) if x == Begin("document", [])), 0)
        end = next(
            (n for n, x in enumerate(found) if type(x) is End and x.name == "document"), None
        )
        comments = (x for x in found[:start] if isinstance(x, Comment))
        self.standing += (directive(*comment) for comment in comments)
        sentences = [x for x in found if isinstance(x, Sentence)]
        logarithm = "log2" if any(map(prose.sets_binary_logarithms, sentences)) else "log"
        has_entropy = any("entropy" in x.parts or "mutual" in x.parts for x in sentences)
        counts_bits = has_entropy and any(map(prose.counts_bits, sentences))
        for section in _sections(found[start:end]):
            self.conventions = Conventions(
                logarithm=logarithm, has_entropy=has_entropy, counts_bits=counts_bits
            )
            self._section(section)
        for target, (unused, *_) in self.targeted.items():
            raise unused.error(f"no display has the label or the place {target}")

    def _section(self, section: Sequence[Passage]) -> None:
        self.scopes.start_section(
            section[0].level if section and isinstance(section[0], Heading) else 0
        )
        self.items = {}
        sentences = [x for x in section if isinstance(x, Sentence)]
        for formula in (
            x for sentence in sentences for x in sentence.parts if isinstance(x, Formula)
        ):
            try:
                self.items[id(formula)] = items = items_of(formula.tokens)
                if len(items) != 1 or items[0].has_scripts or items[0].parts:  # not just named
                    self.conventions.observe(items)
            except ClaimError as error:
                self.items[id(formula)] = error
        self.scopes.everywhere = [x for order in self.standing for x in self._obey(order)]
        position, topics = 0, [*map(prose.topics, sentences)]
        for passage in section:
            if isinstance(passage, Sentence):
                self.conventions.topics.update(*topics[position : position + 2])
                self._sentence(passage, sentences[max(position - 1, 0) : position + 2])
                position += 1
            elif isinstance(passage, Heading):
                self.scopes.heading(passage)
            elif isinstance(passage, Begin):
                self.scopes.begin(passage)
            elif isinstance(passage, End):
                self.scopes.end(passage.name)
            elif isinstance(passage, Label):
                self.scopes.name_block(passage.name)
            elif isinstance(passage, Comment):
                self._comment(directive(*passage))

    def _comment(self, order: Directive) -> None:
        if order.verb in ("use", "ignore", "complete"):
            self.pending.append(order)
        for known in self._obey(order):
            self.scopes.add(known)

    def _obey(self, order: Directive) -> list[Known]:
        """Note the types that it gives, and return its hypotheses."""
        if order.verb not in ("given", "function", *SHAPES):
            return []
        items = items_of(self.inclusion.expanded(order.tokens))
        grammar = Grammar(self.conventions, items)
        if order.verb == "given":
            if not (given := list(remarks(items, grammar))):
                raise order.error(f'"{order.argument}" is not a condition such as 0 < x <= 1')
            return [Known.of(x.statement, Origin(x.source), x.defines) for x in given]
        for letter in filter(None, split(items, ",")[0]):
            self.conventions.declare(letter[0], SHAPES.get(order.verb))
            if order.verb == "integer":
                self.conventions.integers.add(grammar.expression(letter).text)
        return []

    def _remarks(self, sentence: Sentence) -> Iterator[_Remarks]:
        """Each formula, with what it says if it is within the line."""
        for count, (formula, mood) in enumerate(prose.moods(sentence)):
            items, said = self.items[id(formula)], []
            if isinstance(items, list) and items and not formula.is_display:
                origin = _origin(items)
                if mood in (Mood.ASSUMED, Mood.CONDITIONAL) and self.scopes.block.is_theorem:
                    self.scopes.block.letters.update(prose.letters_brought_in(items))
                if split(items, RELATIONS)[1] and not prose.starts_a_range(sentence, count):
                    for remark in remarks(items, Grammar(self.conventions, items)):
                        known = Known.of(
                            remark.statement, origin, self.displays.defines(remark, mood)
                        )
                        is_passing = mood is Mood.ASSERTED and not known.defines
                        said.append(known._replace(is_passing=is_passing))
                elif len(items) == 1:
                    signs = described(items, prose.adjectives(sentence, count), self.conventions)
                    said += (Known.of(sign, origin) for sign in signs)
            yield formula, mood, said

    def _sentence(self, sentence: Sentence, neighbours: Sequence[Sentence]) -> None:
        formulas, block = list(self._remarks(sentence)), self.scopes.block
        self._note_turns(sentence, formulas)
        items = [x if isinstance(x := self.items[id(y)], list) else [] for y, *_ in formulas]
        self._note_classes(sentence, items)
        letters, is_a_case = prose.quantified(sentence, items), prose.treats_a_case(sentence)
        for (_, mood, _), formula_items in zip(formulas, items, strict=True):
            is_granted = mood is not Mood.ASSERTED if block.is_theorem else not is_a_case
            for read in (optima, codomain) if is_granted and mood is not Mood.WANTED else ():
                self._note(read(formula_items, self.conventions), formula_items)
        guards = [x for _, mood, said in formulas if mood is Mood.CONDITIONAL for x in said]
        is_sure, is_existence = (
            not prose.holds_on_an_event(sentence),
            prose.asserts_existence(sentence),
        )
        local: list[Known] = []  # what holds in this sentence alone
        for position, (formula, mood, said) in enumerate(formulas):
            if formula.is_display:
                around = self._surroundings(formulas, position, local, neighbours)
                said = self._display(formula, around)
            labels = [label for _, label in labels_in(formula.tokens, [r"\label"])] if said else []
            is_a_case |= mood is Mood.CONDITIONAL and any(map(_picks_a_case, said))
            is_general = mood in (Mood.DEFINED, Mood.ASSUMED) and not prose.opens_a_case(sentence)
            for known in said if mood is not Mood.WANTED else ():
                self.displays.met |= known.features
                known = known.for_any(letters) if letters and not is_a_case else known
                known = known.under(guards)._replace(is_sure=is_sure)
                is_a_definition = known.fact.parameters and said[0].defines
                if _is_a_special_value(known, mood, sentence) and not block.is_theorem:
                    local.append(known)
                elif block.is_theorem:
                    is_claimed = mood is Mood.ASSERTED or (is_existence and mood is Mood.ASSUMED)
                    is_conclusion = is_claimed and not known.defines
                    self.scopes.add(known, is_conclusion=is_conclusion, labels=labels)
                elif not is_a_case or labels or is_general or is_a_definition:
                    self.scopes.add(known, labels=labels)
                else:
                    local.append(known)
                    if formula.is_display and mood is Mood.ASSERTED:
                        self.scopes.add(known._replace(is_of_a_case=True))

    def _note_turns(self, sentence: Sentence, formulas: Sequence[_Remarks]) -> None:
        """What it cites, and the cases and suppositions that it ends or begins."""
        block = self.scopes.block
        if block.name:
            block.cited[:0] = sentence.cited
            block.is_conditional |= prose.sets_conditions(sentence)
        if block.is_theorem:
            return
        if prose.turns_to_another_case(sentence):
            self.scopes.end_supposition()
        if prose.treats_a_case(sentence):
            self.scopes.end_case()
        if prose.supposes(sentence) and formulas:
            block.supposed_at = len(block.facts)

    def _surroundings(
        self,
        formulas: Sequence[_Remarks],
        position: int,
        local: Sequence[Known],
        neighbours: Sequence[Sentence],
    ) -> Surroundings:
        after = [(x, mood) for _, mood, more in formulas[position + 1 :] for x in more]
        qualifiers = [x for x, mood in after if mood in (Mood.DEFINED, Mood.CONDITIONAL)]
        nearby = (*self._remarks(neighbours[-1]), *formulas)
        return Surroundings(
            self.conventions,
            mood=formulas[position][1],
            nearby=[*qualifiers, *local[::-1]],
            excuses=[known for *_, more in nearby for known in more],
            cited=[label for other in neighbours for label in other.cited],
            may_be_absurd=any(map(prose.hints_at_absurdity, neighbours)),
        )

    def _note_classes(self, sentence: Sentence, items: Sequence[Sequence[Item]]) -> None:
        if items and items[0] and prose.grants(sentence):
            self._note(granted(prose.numbered_words(sentence), items, self.conventions), items[0])

    def _note(self, facts: Iterable[Fact], items: Sequence[Item]) -> None:
        for fact in facts:
            self.scopes.add(Known.general(fact, _origin(items)))

    def _display(self, formula: Formula, setting: Surroundings) -> list[Known]:
        """Enter its links, and return what it says."""
        if not formula.tokens:
            return []
        labels = [label for _, label in labels_in(formula.tokens, [r"\label"])]
        first, last = formula.tokens[0], formula.tokens[-1]
        span = Source(first.file, first.line, max(first.line, last.line))
        self._take_directives(labels, span, setting)
        setting.cited += (label for _, label in labels_in(formula.tokens, REFERENCES))
        stem = labels[0] if labels else f"{first.file}:{first.line}"
        if isinstance(items := self.items[id(formula)], ClaimError):
            self.displays.enter_unread(stem, span, f"{items}.")
            return []
        return self.displays.enter(items, stem, setting)

    def _take_directives(self, labels: Sequence[str], span: Source, setting: Surroundings) -> None:
        places = (f"{span.file}:{line}" for line in range(span.line, span.end_line + 1))
        aimed = [x for target in (*labels, *places) for x in self.targeted.pop(target, ())]
        for order in (*self.standing, *self.pending, *aimed):
            setting.verbs.add(order.verb)
            if order.verb == "use":
                cited = re.split(r"[,\s]+", order.argument)
                if missing := [x for x in cited if not self.scopes.knows(x)]:
                    raise order.error(f"no earlier equation or theorem has the label {missing[0]}")
                setting.cited[:0] = cited
        setting.nearby[:0] = (known for order in aimed for known in self._obey(order))
        self.pending = []


def _origin(items: Sequence[Item]) -> Origin:
    first = items[0].first
    return Origin(Source(first.file, first.line, first.line))


def _sections(found: Sequence[Passage]) -> Iterator[Sequence[Passage]]:
    starts = [n for n, x in enumerate(found) if isinstance(x, Heading) and x.level <= _SECTION]
    return (found[a:b] for a, b in zip([0, *starts], [*starts, len(found)], strict=True))


def _is_a_special_value(known: Known, mood: Mood, sentence: Sentence) -> bool:
    """As in "for t = 1" or "with β = 0", which hold for that sentence alone."""
    statement = known.fact.statement
    is_set_to_zero = vanishes(statement) and statement.args[0].op is Op.SYMBOL
    is_lasting = mood is Mood.ASSERTED or prose.supposes(sentence)
    return starts_a_count(statement) or (is_set_to_zero and not is_lasting)


def _picks_a_case(known: Known) -> bool:
    """Whether a condition picks out a case, and is not just the range of a letter."""
    statement = known.fact.statement
    return statement.text == "=" or not any(side.op is Op.NUMBER for side in statement.args)
