"""Going down a proof step by step, and noting how much better the bound becomes at each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kronproof.derive.ledgers.bounds import Bounds
from kronproof.derive.ledgers.climbing import Trial
from kronproof.derive.ledgers.facts import Fact
from kronproof.derive.ledgers.slack import LEAST, Sharing
from kronproof.logic import ONE, Term, conjunction, substitute
from kronproof.runtime.limits import now


class Gain(NamedTuple):
    """A factor that a step loses, by its conclusion or else by one of its hypotheses."""

    label: str
    factor: float
    hypothesis: Term | None = None
    instance: Term | None = None  # of a lemma of plain arithmetic, as the proof uses it


class _Task(NamedTuple):
    """To put a fact's premises in its place or, once all premises are done, its sharpened form."""

    fact: Fact
    is_sharpening: bool = False


class Descent:
    """The facts that give the best bound so far, and the trial at which they do.

    Attributes:
        stops: The steps that the bound rests on, and whose premises were not followed.
    """

    def __init__(self, bounds: Bounds, root: Fact, trial: Trial) -> None:
        self.bounds, self.facts, self.trial = bounds, bounds.facts, trial
        self.stops: list[str] = []
        self._held = [root]
        self._spare: list[Fact] = []  # the bound stands without these, until it improves
        self._waiting = [_Task(root)]
        self._sharpened = {root.condition}  # a sharpened form may itself use the step

    def gains(self, deadline: float) -> Iterator[Gain]:
        """From the theorem downwards."""
        counted = self.trial
        while self._waiting and now() < deadline:
            (fact, is_sharpening), held = self._waiting.pop(), [*self._held]
            (self._sharpen if is_sharpening else self._open)(fact)
            if (factor := self.bounds.gain(counted, self.trial)) < LEAST:
                continue
            if is_sharpening:
                yield Gain(fact.label, factor, self._broken(fact))
            else:
                yield from self._blame(fact, factor, Sharing(self.bounds, fact, held, counted))
            counted = self.trial
        self.stops += [task.fact.label for task in self._waiting]
        self.trial = counted

    def _blame(self, fact: Fact, factor: float, sharing: Sharing) -> list[Gain]:
        """The rows for what the premises of a fact have gained."""
        step, blamed = self.facts.steps[fact.label], fact
        if step.is_chain:
            blamed = next(iter(self.facts.premises(fact)), fact)
        premises = [] if blamed.links else self.facts.instances(blamed)
        if shares := sharing.shares(premises, factor):
            plain = dict.fromkeys(self.facts.multipliers.values(), ONE)
            return [Gain(x.label, share, None, substitute(x.show, plain)) for x, share in shares]
        if hypothesis := self._broken(fact):
            return [Gain(blamed.label, factor, hypothesis)]
        # A step that repeats a lemma loses nothing itself, if the lemma's hypotheses give more.
        for lemma in premises:
            if lemma.conclusion is blamed.conclusion and not sharing.only_passes_on(
                lemma, premises
            ):
                given = self.facts.read(conjunction(self.facts.hypotheses(lemma)))
                assumed = lemma._replace(guards={}, conclusion=given)
                if self.bounds.rule_out([*sharing.held, assumed], self.trial):
                    return [Gain(lemma.label, factor)]
        return [Gain(blamed.label, factor)]

    def _broken(self, fact: Fact) -> Term | None:
        """A hypothesis of the fact that the best constants no longer meet."""
        given = self.facts.steps[fact.label].hypotheses
        broken = (k for k, guard in fact.guards.items() if self.bounds.is_false(guard, self.trial))
        return next((given[k] for k in broken), None)

    def _open(self, fact: Fact) -> None:
        """Replace the fact, if the bound needs it."""
        others = [other for other in self._held if other is not fact]
        if self.bounds.rule_out(others, self.trial):
            self._held, self._spare = others, [*self._spare, fact]
            return
        is_new = not fact.links and fact.condition not in self._sharpened
        if is_new and self.facts.steps[fact.label].sharper:
            self._sharpened.add(fact.condition)
            self._waiting.insert(0, _Task(fact, is_sharpening=True))
        premises = self.facts.premises(fact)
        informative = list(filter(self.facts.is_informative, premises))
        given = self.bounds.beneath(fact)
        if not informative:
            self._add(given, is_final=True)
            return
        for needed in ([], given):
            if self.bounds.rule_out([*others, *informative, *needed], self.trial):
                self._held = [*others, *needed]
                self._add(informative)
                return
        self._pass_through(fact, premises, others)

    def _pass_through(self, fact: Fact, premises: list[Fact], others: list[Fact]) -> None:
        """A step that cannot be followed may still hand a hypothesis down to its premises."""
        relaxed, served = self.facts.relaxed(fact, premises)
        if served and self.bounds.rule_out([*others, relaxed, *served], self.trial):
            self._held = [*others, relaxed]
            self._add(served)
        self.stops.append(fact.label)

    def _sharpen(self, fact: Fact) -> None:
        """The sharpened form is taken as tight, unless it has a sharpened form itself."""
        sharper = self.facts.steps[fact.label].sharper
        assert sharper
        tight = self.facts.of(sharper, fact.moves)
        self._add([tight], is_final=True, is_hopeful=True)
        if self.facts.steps[sharper].sharper:
            self._waiting.insert(0, _Task(tight, is_sharpening=True))

    def _add(
        self, facts: Sequence[Fact], *, is_final: bool = False, is_hopeful: bool = False
    ) -> None:
        """Hold these too, and seek a better bound. None is held if they contradict the others."""
        known = {fact.condition for fact in self._held}
        new = [*{fact.condition: fact for fact in facts if fact.condition not in known}.values()]
        if not new:
            return
        climber = self.bounds.climber([*self._held, *self._spare, *new])
        trial = climber.climb(self.bounds.completed(self.trial), is_hopeful=is_hopeful)
        if trial is None:
            self.stops += [fact.label for fact in new]
            return
        self._held += new
        self.trial = trial
        if not self.bounds.rule_out(self._held, trial):
            self._waiting[:0] = map(_Task, self._spare)
            self._held, self._spare = [*self._held, *self._spare], []
        self._waiting += () if is_final else map(_Task, reversed(new))
