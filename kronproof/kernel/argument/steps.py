"""A step as its author states it, and as the kernel then knows it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from kronproof.kernel.argument.quantities import Application, Quantity
from kronproof.kernel.argument.signs import Signs
from kronproof.kernel.argument.vocabulary import Vocabulary
from kronproof.logic import Axiom, Claim, Declaration, Term

Kind = Literal["claim", "check", "definition", "cited", "missing"]
Provenance = Literal["printed", "reconstructed", "ours", "missing"]
Fault = Literal["false", "gap", "typo", "loose"]
Hidden = tuple[tuple[Declaration, Signs], ...]


class Use(NamedTuple):
    """One instance of another step.

    Attributes:
        logical: Whether the author offers it as a premise.
        values: What stands for its variables, by name. Any other stays itself.
        for_all: An index and its limits, for one instance at each value.
        for_any: The names of variables, for one instance at each value of their types.
    """

    used: Deduction
    logical: bool = True
    values: Mapping[str, Term] = {}
    for_all: tuple[Term, Term, Term] | None = None
    for_any: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Step:
    """The author's words, as values. Nothing in it has been checked.

    Attributes:
        states: What it says, without premises.
        vocabulary: The names in that, and any more that its uses need.
        is_chain: Whether the steps that it uses are its links.
    """

    label: str
    kind: Kind
    text: str = ""
    provenance: Provenance = "printed"
    erratum: Fault | None = None
    states: Claim | None = None
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    uses: tuple[Use, ...] = ()
    is_chain: bool = False


class Premise(NamedTuple):
    """One use as a reader needs it: the substitution in words, and what the step then says."""

    at: str
    given: tuple[Term, ...]
    show: Term


class Filling(NamedTuple):
    """The author's word that a term is the quantity that a citation speaks of.

    Attributes:
        slot: The citation's own quantity.
        occurrence: One quantity in the term.
        arguments: The values of the citation's variables that the slot depends on.
    """

    label: str
    slot: Quantity
    value: Term
    occurrence: Application
    arguments: Mapping[str, Term]


class Assumption(NamedTuple):
    """Something that rests on the author's word, and the step that brings it in, if one does."""

    kind: Literal["citation", "definition", "slot", "sign", "free_of", "instance"]
    label: str | None
    text: str


class Assertion(NamedTuple):
    """A statement that is taken on trust, without lets, and the unknowns that it speaks of."""

    label: str
    claim: Claim
    unknowns: tuple[Quantity, ...]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Deduction:
    """What follows for a step from the steps that it uses. `deduce` makes one.

    Attributes:
        statement: What it says to those that use it.
        claim: That with its premises, which is what a verdict is about.
        premises: What each use gives, if it gives a premise.
        names: Those of its vocabulary that it needed.
        assumes: Whether something that is assumed of an opaque quantity is beneath it.
        on_trust: Whether anything that the kernel does not prove is beneath it.
        hidden: The variables that only the steps beneath it mention, and what they assume of them.
        definitions: With `quantities` and `fillings`, those of its own and of all beneath it.
    """

    step: Step
    statement: Claim | None = None
    claim: Claim | None = None
    premises: tuple[Premise | None, ...] = ()
    names: frozenset[str] = frozenset()
    assumes: bool = False
    on_trust: bool = False
    hidden: Hidden = ()
    definitions: Mapping[str, Assertion] = field(default_factory=dict)
    quantities: Mapping[str, Quantity] = field(default_factory=dict)
    fillings: Mapping[tuple[object, ...], Filling] = field(default_factory=dict)
    assumptions: tuple[Assumption, ...] = ()

    @cached_property
    def axiom(self) -> Axiom:
        assert self.statement
        claim = self.statement.without_lets()
        # In an order of their own, since that of a report's keys means nothing.
        variables = self.step.vocabulary.declarations(d.symbol for d in claim.variables)
        return Axiom(self.step.label, variables, claim.given, claim.show, self.step.text)

    @property
    def subjects(self) -> dict[str, Quantity]:
        """The opaque quantities of its statement, by name."""
        names = self.statement.opaque if self.statement else ()
        return {name: self.step.vocabulary.quantities[name] for name in names}

    @property
    def can_be_premise(self) -> bool:
        """A definition can fix an opaque quantity, but can say nothing of a free variable."""
        return self.statement is not None and (self.step.kind != "definition" or self.assumes)

    def is_proved_by(self, proved: Mapping[str, object]) -> bool:
        """Whether a claim that Python code had proved is what it states, with no premise."""
        stated = self.claim.to_json() if self.claim else proved
        return proved == stated and not proved.get("premises")

    @property
    def has_slots(self) -> bool:
        """Whether it is about any quantity of the right kind, and not about this paper's own."""
        return self.step.kind == "cited" and not self.step.uses
