"""Sharing a step's gain among the lemmas of plain arithmetic that it uses.

Such a lemma says `a <= b` of two numbers that the values fix. If the bound, improved by the slack
b/a, is the one that the step's premises give, then the lemma is where the factor was lost.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import isclose, prod
from typing import NamedTuple

import numpy as np

from kronproof.derive.ledgers.bounds import Bounds
from kronproof.derive.ledgers.climbing import Climber, Trial
from kronproof.derive.ledgers.facts import LEVEL, Fact
from kronproof.derive.ledgers.subject import INEQUALITIES
from kronproof.logic import Term, apply, conjunction, conjuncts
from kronproof.search.floats import Floats, Mask, Table

LEAST = 1.005  # of a factor that gets a row: a smaller one may only be better tuning


class _Slack(NamedTuple):
    """An inequality of a fact, and its larger side over its smaller one."""

    fact: Fact
    relation: Term
    ratio: Term


def _is_near(one: float, other: float) -> bool:
    return isclose(one, other, rel_tol=2 * (LEAST - 1))


class Sharing:
    """Divides the gain from some facts, at their best trial, to a better set of facts."""

    def __init__(self, bounds: Bounds, facts: Sequence[Fact], trial: Trial) -> None:
        self.bounds, self.held, self.trial = bounds, facts, bounds.completed(trial)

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
                small, large = map(
                    arithmetic.of, relation.args[:: 1 if relation.op[0] == "<" else -1]
                )
                is_on_logs = relation.args[0].op == "log"
                slack = _Slack(
                    fact, relation, apply("exp", large - small) if is_on_logs else large / small
                )
                if self._size(slack) >= LEAST:
                    yield slack

    def _size(self, slack: _Slack) -> float:
        return float(self._product([slack], {}, 1)[0])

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

    def _product(self, slacks: Sequence[_Slack], tried: Mapping[Term, Floats], rows: int) -> Floats:
        table = Table({x: np.full(rows, v) for x, v in self.trial.items()} | dict(tried), rows)
        return np.asarray(np.prod([table.of(slack.ratio).value for slack in slacks], axis=0))

    def _gain(self, slacks: Sequence[_Slack]) -> float:
        """By how much the bound improves without these slacks, with the constants tuned anew."""
        climber = self.bounds.climber(self.held)

        def rules_out(columns: Mapping[Term, Floats]) -> Mask:
            saved = self._product(slacks, columns, len(columns[LEVEL]))
            level = columns[LEVEL] / saved**climber.way
            return climber.rules_out({**columns, LEVEL: level}) & (saved > 0)

        best = Climber(rules_out, climber.names, climber.way).climb(self.trial)
        return self.bounds.gain(self.trial, best) if best else np.inf
