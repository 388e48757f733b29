"""One link, and the ways to try it: by floats, which only choose, and by the kernel."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from kronproof.kernel import Checker, Verdict
from kronproof.logic import ClaimError
from kronproof.manuscript.assumptions import Floors, StatedBounds, fewest, mild_floors
from kronproof.manuscript.claims import Reading, read_as_claim
from kronproof.manuscript.facts import features
from kronproof.manuscript.hypotheses import Hypotheses, is_a_sign
from kronproof.manuscript.links import Fact, Question
from kronproof.manuscript.meanings import hilbert_space, in_a_hilbert_space
from kronproof.manuscript.orders import without_orders
from kronproof.manuscript.premises import Setting, unfoldings
from kronproof.manuscript.trials import Trial
from kronproof.search.deadline import Deadline, OutOfTime
from kronproof.search.refuter import Refuter
from kronproof.syntax.tex.conventions import Shape
from kronproof.syntax.tex.expression import (
    ZERO,
    atoms,
    compare,
    free_symbols,
    walk,
)
from kronproof.syntax.tex.shapes import Shapes

_MORE_SAMPLES, _PRUNINGS = 200, 2
_CLAIM_SHARE = 1 / 8  # of a link's time, for one claim


class Case:
    """Raises `OutOfTime` once there is no time left for another claim."""

    def __init__(self, question: Question, seconds: float, decide: Callable[..., Verdict]) -> None:
        self.question, self.seconds, self.decide = _in_one_space(question), seconds, decide
        self.deadline = Deadline(seconds, 2.5 * _CLAIM_SHARE)
        self.link = without_orders(self.question.statement)
        self._stated = StatedBounds(self.question.facts)
        self._false: set[object] = set()
        self._trials: dict[object, tuple[Trial, dict[str, int]]] = {}

    def tried(self, setting: Setting) -> tuple[Trial, dict[str, int]]:
        self.deadline.check()
        if (key := (setting.link, setting.hypotheses)) not in self._trials:
            trial = Trial(*key)
            floors = mild_floors(trial, self._unsigned, self.question.counts)
            self._trials[key] = trial, self._stated.lowered(floors)
        return self._trials[key]

    @cached_property
    def _unsigned(self) -> set[str]:
        """The texts of arrays, and of the terms of sequences that only a fact brings in."""
        said = [self.link, *(fact.statement for fact in self.question.facts)]
        shapes = Shapes(said, dict(self.question.shapes))
        arrays = {atom.text for atom in atoms(*said) if shapes.of(atom) is not Shape.NUMBER}
        terms = {atom.text for atom in atoms(*said) if any(map(free_symbols, atom.args))}
        return arrays | (terms - features(self.link))

    def holds(self, setting: Setting) -> bool | None:
        trial, floors = self.tried(setting)
        return (setting.link, setting.hypotheses) not in self._false and trial.holds(floors)

    def learn_false(self, setting: Setting) -> None:
        """Floats miss what needs two dimensions, and would drop the fact that rules it out."""
        self._false |= {(x.link, x.hypotheses) for x in (setting, setting.coarsened())}

    @cached_property
    def unfolded(self) -> list[Setting]:
        return list(unfoldings(self.link, self.question.facts))

    def settings(self, unfolded: Sequence[Setting], facts: Sequence[Fact]) -> Iterator[Setting]:
        """The ways to try the link, those with the fewest facts first."""
        yield from (setting for setting in unfolded if len(setting.used) <= 1)
        yield from self._with_hypotheses(unfolded[0], facts)
        yield from (setting for setting in unfolded if len(setting.used) > 1)
        for setting in sorted(unfolded[1:], key=lambda setting: len(setting.unmatched))[:2]:
            yield from self._with_hypotheses(setting, facts)

    def _with_hypotheses(self, setting: Setting, facts: Sequence[Fact]) -> Iterator[Setting]:
        hypotheses = Hypotheses(setting, facts)
        known = [*(x for x in hypotheses.signs if self._stated.admit(x[1])), *hypotheses.bounds]
        for chosen in ([], *hypotheses.choices()):
            if chosen or known:
                yield setting.given([*chosen, *known])

    def plausible(self, unfolded: Sequence[Setting], facts: Sequence[Fact]) -> Iterator[Setting]:
        """The settings in which floats find nothing against the link."""
        for setting in self.settings(unfolded, facts):
            if setting.hypotheses:
                if least := self._least(setting):
                    yield least
            elif self.holds(setting) is not False and (
                not setting.unmatched or self.is_confirmed(setting)
            ):
                yield setting

    def _least(self, setting: Setting) -> Setting | None:
        """With no more hypotheses than it needs. One that it needs may be dropped by chance."""
        for _ in range(_PRUNINGS):
            if not self.follows(setting):
                break
            if self.is_confirmed(least := self.pruned(setting)):
                return least
            self.learn_false(least)
        return None

    def follows(self, setting: Setting) -> bool:
        coarse = setting.coarsened()
        return bool(self.holds(coarse) or (coarse != setting and self.holds(setting)))

    def is_confirmed(self, setting: Setting) -> bool:
        """Of the many settings that are tried, one may pass a few samples by chance."""
        trials = map(self.tried, dict.fromkeys((setting.coarsened(), setting)))
        return any(
            trial.holds(floors) and all(x >= 0 for x in trial.margins(floors, _MORE_SAMPLES))
            for trial, floors in trials
        )

    def pruned(self, setting: Setting) -> Setting:
        """An assumed sign goes last, and only if no other assumption has to make up for it."""
        for position, (n, hypothesis) in reversed([*enumerate(setting.sources)]):
            fewer = setting.without(position)
            if not is_a_sign(self.question.facts[n], hypothesis):
                setting = fewer if self.follows(fewer) else setting
        for position, (n, hypothesis) in reversed([*enumerate(setting.sources)]):
            if is_a_sign(self.question.facts[n], hypothesis):
                floors, fewer = fewest(*self.tried(setting)), setting.without(position)
                is_spare = self.follows(fewer) and self.tried(fewer)[0].holds(floors)
                setting = fewer if is_spare else setting
        return setting

    def decided(self, setting: Setting, floors: Floors) -> Reading | None:
        self.deadline.check()
        with suppress(ClaimError):
            reading = read_as_claim(self.question, setting, floors)
            verdict = self.decide(reading.claim, seconds=self.seconds * _CLAIM_SHARE)
            return reading._replace(verdict=verdict)
        return None

    def refuted(self, setting: Setting, floors: Floors) -> Reading | None:
        """With a witness, if one is found. No time goes on a proof, since floats have failed it."""
        deadline = Deadline(self.seconds, _CLAIM_SHARE)
        with suppress(ClaimError, OutOfTime), np.errstate(all="ignore"), Checker():
            reading = read_as_claim(self.question, setting, floors)
            refuter = Refuter(reading.claim, deadline.check)
            if (verdict := refuter.search_quickly() or refuter.search()) is not None:
                return reading._replace(verdict=verdict)
        return None


def _in_one_space(question: Question) -> Question:
    """If the link names its inner product, a fact on some other norm says nothing."""
    name = next(filter(None, map(hilbert_space, walk(question.statement))), None)
    if not (name and (statement := in_a_hilbert_space(question.statement, name))):
        return question
    facts = (
        fact._replace(
            statement=in_a_hilbert_space(fact.statement, name) or compare(ZERO, "=", ZERO)
        )
        for fact in question.facts
    )
    return question._replace(statement=statement, facts=tuple(facts))
