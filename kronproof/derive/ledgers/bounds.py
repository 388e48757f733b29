"""The bounds on a theorem's quantity that sets of facts give."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from kronproof.derive.ledgers.arithmetic import Arithmetic
from kronproof.derive.ledgers.climbing import Climber, Trial
from kronproof.derive.ledgers.facts import LEVEL, QUANTITY, Fact, Facts
from kronproof.derive.ledgers.graph import Step, Theorem
from kronproof.derive.ledgers.intervals import Box
from kronproof.derive.ledgers.pins import pin_terms
from kronproof.derive.ledgers.point import point_of
from kronproof.derive.ledgers.subject import inequality
from kronproof.logic import Term, apply, conjuncts, symbols
from kronproof.search.floats import Floats, Mask, Table


class Bounds:
    """Asks of facts which levels of the quantity they rule out, at one point."""

    def __init__(self, theorem: Theorem) -> None:
        step = theorem.steps[theorem.proved]
        relation = inequality(step.statement) or inequality(theorem.steps[theorem.stated].statement)
        assert relation
        quantity, bound = relation.args
        if quantity.op == "log":  # a factor on a probability, say, and not on its logarithm
            quantity, bound = quantity.args[0], apply("exp", bound)
        self.way = 1 if relation.op[0] == ">" else -1
        forms = [theorem.steps[x] for x in (theorem.stated, theorem.proved, theorem.best) if x]
        constants = _constants(theorem, forms, quantity)
        setting = replace(theorem.setting, given=()).assuming(*step.statement.given)
        asked = {x: value for x, value in theorem.values.items() if not x.args}
        terms = {x: value for x, value in theorem.values.items() if x.args}
        inside = (x for x in symbols(*terms) if x.op == "function")
        point = point_of(setting, bound, asked, {*constants, *step.opaque, *inside})
        self.arithmetic = Arithmetic(point, [LEVEL, *constants])
        self.hypotheses = list(conjuncts(step.statement.given))
        self.values = point.text | pin_terms(self.arithmetic, bound, terms, self.hypotheses)
        self.facts = Facts(theorem.steps, self.arithmetic, quantity, self.hypotheses)
        on_opaque = (h for h in self.hypotheses if not h.free.isdisjoint(step.opaque))
        self.background = [
            self.arithmetic.of(QUANTITY <= LEVEL if self.way > 0 else QUANTITY >= LEVEL),
            *(self.facts.read(h) for h in on_opaque if h.free.isdisjoint(constants)),
        ]
        if quantity.args and not self.arithmetic.is_known(quantity):
            self.background.append(self.arithmetic.of(apply("==", QUANTITY, quantity)))

    def beneath(self, leaf: Fact) -> list[Fact]:
        """What a step rests on beside its premises: the theorem's hypotheses, and plain values."""
        quantity, guards = self.facts.quantity, self.facts.hypotheses(leaf)
        found = [self.facts.read(h) for h in self.hypotheses if h in guards]
        if self.arithmetic.is_known(quantity) and self.facts.mentions_quantity(leaf.show):
            value = apply(">=" if self.way > 0 else "<=", QUANTITY, quantity)
            found.append(self.arithmetic.of(value))
        fixed = (c for c in found if c.free and c.free.isdisjoint(self.arithmetic.tuned))
        return [leaf._replace(guards={}, conclusion=condition) for condition in fixed]

    def completed(self, trial: Trial) -> Trial:
        """The trial, with each new multiplier at 1."""
        return {**dict.fromkeys(self.arithmetic.tuned, 1.0), **trial}

    def is_false(self, guard: Term, trial: Trial) -> bool:
        """Whether a guard that speaks of no unknown fails in the trial."""
        return not self.arithmetic.unknowns_in(guard) and self._at([guard], trial)

    def gain(self, old: Trial, new: Trial) -> float:
        return float((new[LEVEL] / old[LEVEL]) ** self.way)

    def of_step(self, label: str, *, printed: bool = False) -> Trial | None:
        """The step's own bound. As `printed`, it may have another name for the quantity."""
        fact, relation = self.facts.of(label, {}), inequality(self.facts.steps[label].statement)
        if printed and relation and not self.facts.mentions_quantity(relation):
            conclusion = self.arithmetic.of(apply(relation.op, QUANTITY, relation.args[1]))
            fact = fact._replace(conclusion=conclusion)
        climber = self.climber([fact])
        return (start := climber.start()) and climber.climb(start)

    def of_value(self) -> Trial | None:
        """The quantity itself, if the values fix it at a positive number."""
        if not self.arithmetic.is_known(self.facts.quantity):
            return None
        value = Table({}, 1).of(self.arithmetic.of(self.facts.quantity)).value[0]
        return {LEVEL: float(value)} if value > 0 else None

    def relevant(self, facts: Iterable[Fact]) -> list[Term]:
        """The conditions that unknowns tie to the quantity, the furthest from it first."""
        general = [*self.background, *self.facts.signs, *self.arithmetic.laws]
        waiting = dict.fromkeys([*(fact.condition for fact in facts), *general])
        reached, found = self.arithmetic.of(QUANTITY).free | {LEVEL}, []
        while near := [c for c in waiting if not c.free.isdisjoint(reached)]:
            found += near
            reached = reached.union(*map(self.arithmetic.unknowns_in, near))
            waiting = dict.fromkeys(c for c in waiting if c not in near)
        return found[::-1]

    def climber(self, facts: Iterable[Fact]) -> Climber:
        conditions = self.relevant(facts)
        tuned = (x for x in symbols(*conditions) if x in self.arithmetic.tuned and x is not LEVEL)
        return Climber(partial(self._ruled_out, conditions), [LEVEL, *tuned], self.way)

    def rule_out(self, facts: Iterable[Fact], trial: Trial) -> bool:
        return self._at(self.relevant(facts), trial)

    def _at(self, conditions: Sequence[Term], trial: Trial) -> bool:
        columns = {x: np.array([value]) for x, value in self.completed(trial).items()}
        return bool(self._ruled_out(conditions, columns)[0])

    def _ruled_out(self, conditions: Sequence[Term], columns: Mapping[Term, Floats]) -> Mask:
        box = Box(Table(columns, len(columns[LEVEL])), self.arithmetic.nonnegative)
        box.assume(conditions)
        return box.is_empty


def _constants(theorem: Theorem, forms: Sequence[Step], quantity: Term) -> list[Term]:
    """The variables of the theorem's forms that are tuned."""
    opaque = {x: each for step in forms for x, each in step.opaque.items()}
    subjects = [opaque[x].free_of for x in quantity.free if x in opaque]
    names = set(theorem.free).union(frozenset.intersection(*subjects) if subjects else ())
    variables = (d.symbol for step in forms for d in step.statement.variables)
    fixed = {*theorem.values, *quantity.free, *opaque}
    return [x for x in dict.fromkeys(variables) if x.name in names and x not in fixed]
