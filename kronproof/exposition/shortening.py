"""Shortening a proof: find what each step needs, and drop the lemmas and cases that none does.

The kernel says what a step needs, by applying its rule again with fewer hypotheses.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from kronproof.exposition.confirming import BEYOND_REACH, Given
from kronproof.exposition.routine import is_routine, is_truism
from kronproof.exposition.steps import STATED, Step, restored
from kronproof.exposition.subsets import least
from kronproof.kernel import Goal
from kronproof.kernel.arithmetic import QUICK, facts_of
from kronproof.kernel.goal import connected
from kronproof.kernel.linear import follows_linearly
from kronproof.kernel.rules.rule import RULES
from kronproof.logic import (
    TRUE,
    Term,
    apply,
    conjuncts,
    disjunction,
    negation,
    with_standard_indices,
)
from kronproof.search.deadline import Deadline

LEAVES = ("arithmetic", "linear", "identity", "by_means", "multiply_out", STATED)
# What these add to the hypotheses rests on their subgoals alone.
_SELF_CONTAINED = (
    "cut", "use_axiom", "assume_axioms", "cases", "each", "otherwise", "introduce", "exhibit",
    "infer", "define", "term_by_term",
)  # fmt: skip
_READING_ALL = ("monotone", "concave", "stationary", "induction")
_REWRITING_APART = ("matrix_algebra", "replace", "by_entries")
_BRANCHING = ("cases", "otherwise", "define", "introduce", "induction", "generalize", "obtain")


class Argument(NamedTuple):
    """A step that is needed, in the claim's own terms.

    Attributes:
        needs: The hypotheses that it or a step below it uses, but for routine ones.
        reads: Those that its own rule uses.
        origins: For each fact that its rule adds, the hypotheses that this comes from.
    """

    goal: Goal
    rule: str
    parameters: tuple[Any, ...] = ()
    parts: tuple[Argument, ...] = ()
    needs: Given = ()
    reads: Given = ()
    origins: Mapping[Term, Given] = {}

    @property
    def gains(self) -> list[Term]:
        """The facts that the rule adds, and that the rest of the proof needs."""
        return [fact for fact in self.parts[-1].needs if fact not in self.goal.given]

    @property
    def is_lemma(self) -> bool:
        """Whether it only adds facts, and goes on with the same conclusion."""
        continues = bool(self.parts) and _sense(self.parts[-1].goal.show) is _sense(self.goal.show)
        return continues and self.rule not in _BRANCHING

    def walk(self) -> Iterator[Argument]:
        """This step and all below it."""
        yield self
        for part in self.parts:
            yield from part.walk()


def with_needs(
    goal: Goal, rule: str, parameters: tuple[Any, ...], *parts: Argument, reads: Given = ()
) -> Argument:
    """A step that needs what it reads, and what its parts need of its hypotheses."""
    used = {*reads, *(fact for part in parts for fact in part.needs)}
    needs = tuple(fact for fact in goal.given if fact in used)
    return Argument(goal, rule, parameters, parts, needs, reads)


def shortened(step: Step, deadline: Deadline) -> Argument:
    """What is needed of a step. Past the deadline, every hypothesis counts as needed."""
    return _Shortener(step.goal.given, deadline).of(step)


class _Shortener:
    def __init__(self, hypotheses: Given, deadline: Deadline) -> None:
        self._hypotheses, self._deadline = set(hypotheses), deadline

    def _is_free(self, fact: Term) -> bool:
        """Whether a step may use the fact without needing it. A case's condition is never free."""
        return is_routine(fact) and (fact in self._hypotheses or is_truism(fact))

    def _tracked(self, step: Step, facts: Iterable[Term]) -> Given:
        return tuple(fact for fact in _restored(step, facts) if not self._is_free(fact))

    def of(self, step: Step) -> Argument:
        """The step, or a step beneath it that proves the same with no further hypothesis."""
        argument = self._of(step)
        given, spelling = argument.goal.given, _sense(argument.goal.show)
        lemmas = (x for part in argument.walk() for x in part.parts[:-1])
        same = (x for x in lemmas if _sense(x.goal.show) is spelling and {*x.needs} <= {*given})
        if (lemma := next(same, None)) is None:
            return argument
        return self._without_case(lemma, given)

    def _of(self, step: Step) -> Argument:
        goal = Goal(_restored(step, step.goal.given), step.restore(step.goal.show))
        if not step.parts:
            return self._leaf(step, goal)
        rest = self.of(step.parts[-1])
        parameters = restored(step.parameters, step.restore)
        if step.rule in ("restate", "rule_out"):
            return self._as_cuts(step, goal, rest)
        is_idle = rest.goal.show is goal.show and set(rest.needs) <= set(goal.given)
        if is_idle and step.rule not in (*_READING_ALL, "generalize"):
            return self._without_case(rest, goal.given) if step.rule == "cases" else rest
        parts = [*map(self.of, step.parts[:-1]), rest]
        if step.rule == "cases" and set(parts[0].needs) <= set(goal.given):
            return self._without_case(parts[0], goal.given)
        if step.rule in _READING_ALL:
            reads = self._tracked(step, connected(*step.goal))
            return with_needs(goal, step.rule, parameters, *parts, reads=reads)
        if step.rule in _SELF_CONTAINED:
            return _with_lemmas_first(with_needs(goal, step.rule, parameters, *parts))
        return self._with_origins(step, with_needs(goal, step.rule, parameters, *parts))

    def _without_case(self, branch: Argument, outer: Given) -> Argument:
        """A branch that serves for both cases, without its condition and what came of that."""
        known = {*outer, *branch.needs}
        given = tuple(fact for fact in branch.goal.given if fact in known or self._is_free(fact))
        parts = tuple(self._without_case(part, given) for part in branch.parts)
        return branch._replace(goal=Goal(given, branch.goal.show), parts=parts)

    def _least(self, step: Step, facts: Iterable[Term], test: Callable[[Given], bool]) -> Given:
        """The fewest of these facts that pass the test beside the routine hypotheses."""
        routine = [fact for fact in step.goal.given if self._is_free(step.restore(fact))]
        others = sorted((x for x in facts if x not in routine), key=lambda x: x.op == "or")

        def suffice(kept: list[Term]) -> bool:
            with suppress(*BEYOND_REACH):
                given = tuple(x for x in step.goal.given if x in routine or x in kept)
                return self._deadline.is_ahead() and test(given)
            return False

        return tuple(least(others, suffice)) if others else ()

    def _leaf(self, step: Step, goal: Goal) -> Argument:
        given, show = step.goal
        if step.rule == STATED:
            return Argument(goal, STATED, needs=self._tracked(step, [show]))
        if step.rule == "arithmetic" and step.parameters:
            facts = (instance.fact for instance in step.parameters[0])
            rest = step._replace(goal=step.goal.assuming(*facts), parameters=())
            return self.of(step._replace(rule="assume_axioms", parts=(rest,)))

        def proves(kept: Given) -> bool:
            if step.rule == "arithmetic":
                # A larger budget brings in a second engine, which makes each failure costly.
                is_easy = facts_of(given).holds(show)
                return facts_of(kept).holds(show, QUICK if is_easy else 2 * QUICK)
            if step.rule == "linear":
                return follows_linearly(kept, show)
            return _applied(step, Goal(kept, show)) is not None

        needs = self._least(step, given, proves) if step.rule in LEAVES else connected(given, show)
        parameters = restored(step.parameters, step.restore)
        return Argument(goal, step.rule, parameters, needs=self._tracked(step, needs))

    def _as_cuts(self, step: Step, goal: Goal, rest: Argument) -> Argument:
        """A change of hypotheses, as a lemma for each new one that is needed."""
        facts = [fact for fact in rest.needs if fact not in goal.given]
        while facts:
            proof = self._restatement(step, goal.showing(fact := facts.pop()))
            rest = with_needs(goal.assuming(*facts), "cut", (fact,), proof, rest)
        return rest

    def _restatement(self, step: Step, goal: Goal) -> Argument:
        sides = {part.restore(part.goal.show): part for part in step.parts[:-1]}
        if step.rule == "restate":
            return self.of(next(sides[x] for x in sides if goal.show in conjuncts([x])))
        for fact in (fact for fact in goal.given if fact.op == "or"):
            guards = [negation(part) for part in fact.args if negation(part) in sides]
            kept = [part for part in fact.args if negation(part) not in sides]
            if goal.show in conjuncts([disjunction(kept)]):
                reads = (fact, *(x for guard in guards for x in self.of(sides[guard]).needs))
                return with_needs(goal, "rule_out", (fact,), reads=reads)
        return Argument(goal, "arithmetic", needs=self._tracked(step, step.goal.given))

    def _with_origins(self, step: Step, argument: Argument) -> Argument:
        """Find which hypotheses the rule reads for its new conclusion, and for each new fact."""
        rest = argument.parts[-1].goal

        def gives(fact: Term | None, kept: Given) -> bool:
            # A rule that rewrites each hypothesis apart need not rewrite the conclusion too.
            is_apart = fact is not None and step.rule in _REWRITING_APART
            goal = _applied(step, Goal(kept, TRUE if is_apart else step.goal.show))
            if goal is None or fact is None:
                return goal is not None and step.restore(goal.show) is rest.show
            return fact in map(step.restore, goal.given)

        def origin(fact: Term | None) -> Given:
            wanted = fact or rest.show
            facts = sorted(step.goal.given, key=lambda x: _unlikeness(step.restore(x), wanted))
            return _restored(step, self._least(step, facts, partial(gives, fact)))

        reads = () if argument.is_lemma else origin(None)
        # Any other new fact came with a name for a term, and holds whatever is assumed.
        own = set(_restored(step, step.added))
        origins = {fact: origin(fact) if fact in own else () for fact in argument.gains}
        used = (*reads, *(fact for facts in origins.values() for fact in facts))
        found = with_needs(*argument[:3], *argument.parts, reads=used)
        return found._replace(reads=reads, origins=origins)


def _sense(show: Term) -> Term:
    """One spelling for a condition, whatever its indices, and whichever side is on the left."""
    is_falling = show.op in (">", ">=")
    return with_standard_indices(
        apply(show.op.replace(">", "<"), *show.args[::-1]) if is_falling else show
    )


def _restored(step: Step, facts: Iterable[Term]) -> Given:
    return tuple(dict.fromkeys(map(step.restore, facts)))


def _unlikeness(fact: Term, other: Term) -> tuple[bool, int]:
    return fact.op != other.op, len(fact.free ^ other.free)


def _applied(step: Step, goal: Goal) -> Goal | None:
    """The last subgoal of the step's rule on a goal with fewer hypotheses."""
    dropped = set(step.goal.given) - set(goal.given)
    parameters = (
        tuple(x for x in value if not (isinstance(x, Term) and x in dropped))
        if type(value) is tuple
        else value
        for value in step.parameters
    )
    with suppress(*BEYOND_REACH):
        return [goal.showing(TRUE), *RULES.table[step.rule](goal, *parameters)][-1]
    return None


def _with_lemmas_first(argument: Argument) -> Argument:
    """State a lemma before the rearrangement that leads up to it, which may then be spared."""
    *sides, lemma = argument.parts
    if argument.rule != "infer" or not lemma.is_lemma:
        return argument
    *conditions, rest = lemma.parts
    goal = rest.goal.assuming(*argument.goal.given).showing(argument.goal.show)
    inner = _with_lemmas_first(with_needs(goal, "infer", argument.parameters, *sides, rest))
    reads = tuple(fact for facts in lemma.origins.values() for fact in facts)
    outer = with_needs(argument.goal, lemma.rule, lemma.parameters, *conditions, inner, reads=reads)
    return outer._replace(reads=(), origins=lemma.origins)
