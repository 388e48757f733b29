"""Which facts are in force at each point of a manuscript."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kronproof.manuscript.facts import Known, vanishes
from kronproof.manuscript.links import Standing
from kronproof.manuscript.passages import PLAIN_PROOF, Begin, Heading
from kronproof.manuscript.recurrences import counter
from kronproof.syntax.tex.expression import Expression, Op, atoms

_MOST_DISTANT = 40  # how many facts from afar are kept for each quantity
_JUST_NOW, _RECENT = 20, 60  # how many facts back one is looked for, unless it is a definition
_THEOREMS = re.compile(r"(?i)theo|thm|lem|prop|cor|claim|fact|conj|obs|restatable|result")
_DEFINITIONS = re.compile(r"(?i)def|dfn|assum|asm|cond|notation|hyp")
_OTHER_BLOCKS = re.compile(r"(?i)exa|exer|rem|problem|solution")


@dataclass
class Block:
    """A theorem, a proof, a definition, or the running text of a section.

    Attributes:
        facts: What holds within it. Of a theorem, that is its hypotheses.
        conclusions: What a theorem asserts.
        letters: Those that its words bring in, as in "let x and y be".
        cited: The labels that its words have cited, such as those of a theorem's assumptions.
        is_conditional: Whether a theorem has conditions, which other letters may not meet.
        supposed_at: How many facts it had before its last supposition.
        proves: The theorem of a proof.
        level: That of the heading of a proof that is a section.
    """

    name: str = ""
    facts: list[Known] = field(default_factory=list)
    conclusions: list[Known] = field(default_factory=list)
    letters: set[Expression] = field(default_factory=set)
    cited: list[str] = field(default_factory=list)
    is_conditional: bool = False
    supposed_at: int | None = None
    proves: "Block | None" = None
    level: int | None = None

    @property
    def is_theorem(self) -> bool:
        return (
            bool(_THEOREMS.match(self.name.removeprefix("main").removeprefix("my")))
            and not self.is_proof
        )

    @property
    def is_proof(self) -> bool:
        return "proof" in self.name.lower()

    @property
    def is_definition(self) -> bool:
        return bool(_DEFINITIONS.match(self.name))


class Scopes:
    """A fact lasts to the end of its block. A theorem lends its hypotheses to its proof."""

    def __init__(self) -> None:
        self.blocks = [Block()]
        self.everywhere: list[Known] = []
        self._definitions: dict[object, Known] = {}  # those that outlast their section
        self._labelled: dict[str, list[Known]] = defaultdict(list)
        self._theorems: dict[str, Block] = {}
        self._last_theorem: Block | None = None
        self._settled: dict[str, list[Known]] = defaultdict(list)  # by their quantities

    @property
    def block(self) -> Block:
        return self.blocks[-1]

    def start_section(self, level: int) -> None:
        """A new chapter keeps only the definitions of functions."""
        if level <= 1:
            self._definitions = {x: y for x, y in self._definitions.items() if y.fact.parameters}
        while self.blocks[1:]:
            self.end(self.block.name)
        self.blocks = [Block()]

    def heading(self, heading: Heading) -> None:
        """A section that proves a theorem lasts until the next that is no part of it."""
        self.end(PLAIN_PROOF)
        while self.block.level is not None and self.block.level >= heading.level:
            self.end(self.block.name)
        if any(label in self._theorems for label in heading.proves):
            self.begin(Begin("proof in a section", heading.proves))
            self.block.level, self._last_theorem = heading.level, self.block.proves

    def begin(self, begin: Begin) -> None:
        block = Block(begin.name)
        if block.is_theorem or block.is_proof:
            self.end(PLAIN_PROOF)
        if begin.name == PLAIN_PROOF and self.block.name:
            return  # a title within the block
        if block.is_proof:
            named = (self._theorems[label] for label in begin.cited if label in self._theorems)
            block.proves = next(named, None if begin.cited else self._last_theorem)
            block.facts += block.proves.facts if block.proves else ()
        elif block.is_theorem:
            self._last_theorem = block
        elif not (block.is_definition or _OTHER_BLOCKS.match(block.name)):
            return
        self.blocks.append(block)

    def end(self, name: str) -> None:
        if not name or self.block.name != name:
            return
        if (ended := self.blocks.pop()).is_definition:
            self.block.facts += ended.facts
        elif ended.proves and all(block.proves is not ended.proves for block in self.blocks):
            theorem = ended.proves
            for known in theorem.conclusions:
                if not vanishes(known.fact.statement):
                    self._settle(known.for_any(() if theorem.is_conditional else theorem.letters))

    def _settle(self, known: Known) -> None:
        """Keep what no later link can be needed for: a proved theorem, or the running text."""
        distant = known._replace(fact=known.fact._replace(standing=Standing.DISTANT))
        for text in known.features:
            self._settled[text] = [distant, *self._settled[text][:_MOST_DISTANT]]

    def end_supposition(self) -> None:
        """With what was derived from it."""
        block = self.block
        if (start := block.supposed_at) is not None:
            block.facts[start:] = (known for known in block.facts[start:] if known.defines)
            block.supposed_at = None

    def end_case(self) -> None:
        block = self.block
        if block.supposed_at is not None:
            block.supposed_at -= sum(x.is_of_a_case for x in block.facts[: block.supposed_at])
        block.facts[:] = (known for known in block.facts if not known.is_of_a_case)

    def name_block(self, label: str) -> None:
        if self.block.name:
            self._theorems.setdefault(label, self.block)

    def add(self, known: Known, *, is_conclusion: bool = False, labels: Iterable[str] = ()) -> None:
        statement = known.fact.statement
        if statement.text == "=" or not any(block.is_proof for block in self.blocks):
            known = known._replace(is_particular=False)
        (self.block.conclusions if is_conclusion else self.block.facts).append(known)
        for label in labels:
            self._labelled[label].append(known)
        is_local = any(block.name and not block.is_definition for block in self.blocks)
        if is_local or known.is_passing or known.is_of_a_case:
            return
        defined = statement.args[0]
        # Not a passing x = y, or a setting such as that of an experiment.
        is_notation = known.origin.labels or (len(defined.text) > 1 and atoms(statement.args[-1]))
        if not (known.defines or counter(statement)):
            if known.origin.labels or known.fact.parameters or self.block.is_definition:
                self._settle(known)
        elif is_notation:
            numbers = tuple(x for x in defined.args if x.op is Op.NUMBER)  # I_1 is not I_2
            if replaced := self._definitions.get((defined.text, numbers)):
                self._settle(replaced)  # an appendix may go back to it
            self._definitions[defined.text, numbers] = known

    def cited_before(self) -> list[Known]:
        """What the theorem, and its proof so far, have cited."""
        blocks = (x for block in reversed(self.blocks) for x in (block, block.proves) if x)
        return self.cited(label for block in blocks for label in block.cited)

    def cited(self, labels: Iterable[str]) -> list[Known]:
        """What these labels stand for, but for the theorem that is being proved."""
        found: list[Known] = []
        for label in dict.fromkeys(labels):
            found += self._labelled.get(label, ())
            if (block := self._theorems.get(label)) and block not in self.blocks:
                kept = (x for x in block.facts if x.defines or not block.is_theorem)
                found += (known.for_any(block.letters) for known in (*block.conclusions, *kept))
        goals = [x.origin for x in self.goals()]
        return [known for known in found if known.origin not in goals]

    def distant(self, texts: Iterable[str]) -> list[Known]:
        """The settled facts on these quantities."""
        goals = {x.fact.statement for x in self.goals()}
        found = (known for text in sorted(texts) for known in self._settled.get(text, ()))
        return [known for known in dict.fromkeys(found) if known.fact.statement not in goals]

    def knows(self, label: str) -> bool:
        return label in self._labelled or label in self._theorems

    def goals(self) -> list[Known]:
        theorems = [block.proves or block for block in self.blocks]
        return [known for theorem in theorems for known in theorem.conclusions]

    def in_force(self) -> Iterator[Known]:
        """The latest first."""
        outer = [x for block in self.blocks[:-1] for x in block.facts if not x.is_passing]
        own = {x for block in self.blocks for x in (block.proves or block).letters}
        yield from self.everywhere
        for age, known in enumerate(reversed([*outer, *self.block.facts])):
            if known.defines or age < (_JUST_NOW if known.is_passing else _RECENT):
                yield known
        yield from (x for x in self._definitions.values() if x.fact.statement.args[0] not in own)
