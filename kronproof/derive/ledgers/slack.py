"""Sharing a step's gain among the lemmas of plain arithmetic that it uses.

Such a lemma says `a <= b` of two numbers that the values fix. If the bound, improved by the slack
b/a, is the one that the step's premises give, then the lemma is where the factor was lost.
"""

from collections.abc import Iterator, Sequence
from math import isclose, prod
from typing import NamedTuple

import numpy as np

from kronproof.derive.ledgers.bounds import Bounds
from kronproof.derive.ledgers.climbing import Trial
from kronproof.derive.ledgers.facts import Fact
from kronproof.derive.ledgers.subject import INEQUALITIES
from kronproof.logic import Term, apply, conjunction, conjuncts, product
from kronproof.search.floats import Table

LEAST = 1.005  # of a factor that gets a row: a smaller one may only be better tuning


class _Slack(NamedTuple):
    """An inequality of a fact, and its larger side over its smaller one."""

    fact: Fact
    relation: Term
    ratio: Term


def _is_near(one: float, other: float) -> bool:
    return isclose(one, other, rel_tol=2 * (LEAST - 1))


def _sides(relation: Term) -> tuple[Term, ...]:
    """The smaller one first."""
    return relation.args[:: 1 if relation.op[0] == "<" else -1]


def _is_on_logs(relation: Term) -> bool:
    return relation.args[0].op == "log"


class Sharing:
    """Divides what is gained by opening one of the facts that are held, from their best trial."""

    def __init__(self, bounds: Bounds, opened: Fact, held: Sequence[Fact], trial: Trial) -> None:
        self.bounds, self.opened, self.held = bounds, opened, held
        self.trial = bounds.completed(trial)

    def shares(self, premises: Sequence[Fact], gain: float) -> list[tuple[Fact, float]]:
        """The lemmas that account for the gain, each with its factor; or none."""
        for slack in self._own(premises):
            if _is_near(self._gain([slack]), gain):
                return [*self._divided(self._parts(slack), gain)]
        return []

    def only_passes_on(self, lemma: Fact, premises: Sequence[Fact]) -> bool:
        """Whether the lemma's slack may be that with which other premises meet its hypotheses."""
        given = lemma._replace(show=conjunction(self.bounds.facts.hypotheses(lemma)))
        met = [self._size(x) for fact in premises if fact is not lemma for x in self._slacks(fact)]
        return any(isclose(self._size(x), size) for x in self._slacks(given) for size in met)

    def _own(self, premises: Sequence[Fact]) -> list[_Slack]:
        lemmas = (fact for fact in premises if not self.only_passes_on(fact, premises))
        return [slack for lemma in lemmas for slack in self._slacks(lemma)]

    def _divided(self, parts: Sequence[_Slack], gain: float) -> Iterator[tuple[Fact, float]]:
        """Each part gets what the bound gains without it and those before it."""
        counted = 1.0
        for count, part in enumerate(parts, 1):
            so_far = gain if count == len(parts) else self._gain(parts[:count])
            so_far = gain if so_far * LEAST > gain else so_far
            if so_far >= counted * LEAST:
                yield part.fact._replace(show=part.relation), so_far / counted
                counted = so_far

    def _slacks(self, fact: Fact) -> Iterator[_Slack]:
        arithmetic = self.bounds.arithmetic
        for relation in conjuncts([fact.show]):
            if relation.op in INEQUALITIES and arithmetic.is_known(relation):
                small, large = map(arithmetic.of, _sides(relation))
                is_exponent = _is_on_logs(relation) or self._value(large) < 0
                ratio = apply("exp", large - small) if is_exponent else large / small
                slack = _Slack(fact, relation, ratio)
                if self._size(slack) >= LEAST:
                    yield slack

    def _size(self, slack: _Slack) -> float:
        return self._value(slack.ratio)

    def _value(self, term: Term) -> float:
        columns = {x: np.array([value]) for x, value in self.trial.items()}
        return float(Table(columns, 1).of(term).value[0])

    def _parts(self, slack: _Slack) -> list[_Slack]:
        """The deepest steps whose slacks multiply to this one, those nearest the bound first."""
        facts = self.bounds.facts
        premises, size = facts.instances(slack.fact), self._size(slack)
        if facts.steps[slack.fact.label].is_chain:
            found = [x for link in reversed(premises) for x in self._slacks(link)]
        else:
            found = [x for x in self._own(premises) if _is_near(self._size(x), size)][:1]
        if not found or not _is_near(prod(map(self._size, found)), size):
            return [slack]
        return [part for each in found for part in self._parts(each)]

    def _gain(self, slacks: Sequence[_Slack]) -> float:
        """By how much the bound improves without these slacks, with the constants tuned anew."""
        claim, saved = self.opened.conclusion, product(slack.ratio for slack in slacks)
        if claim.op not in INEQUALITIES:
            return 1
        small, large = _sides(claim)
        tighter = small + apply("log", saved) if _is_on_logs(claim) else small * saved
        better = self.opened._replace(conclusion=tighter <= large)
        best = self.bounds.climber([*self.held, better]).climb(self.trial, is_hopeful=True)
        return self.bounds.gain(self.trial, best) if best else np.inf
