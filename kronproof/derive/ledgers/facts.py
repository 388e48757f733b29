"""The instances of steps that a proof uses, as conditions on unknown numbers.

They are asked whether the theorem's quantity can be as bad as some `LEVEL`. A term that the proof
puts for a parameter of a lemma gets a multiplier, since a better lemma may want another value.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from kronproof.derive.ledgers.arithmetic import MEMBER, Arithmetic
from kronproof.derive.ledgers.graph import Step, Use
from kronproof.derive.ledgers.subject import INEQUALITIES
from kronproof.kernel.argument.quantities import is_itself
from kronproof.logic import (
    ONE,
    REAL,
    RELATIONS,
    ZERO,
    ClaimError,
    Term,
    apply,
    conjunction,
    conjuncts,
    implication,
    substitute,
    symbol,
    variable,
    with_standard_indices,
)
from kronproof.logic.randomness import almost_surely, as_written

LEVEL, QUANTITY = variable("level_"), variable("quantity_")

Moves = Mapping[Term, Term]


class Fact(NamedTuple):
    """An instance of a step, or what some `links` of a chain say together.

    Attributes:
        show: Its conclusion as the step writes it.
        guards: Those of the step's hypotheses that may fail, by position, as arithmetic.
    """

    label: str
    moves: Moves
    show: Term
    guards: Mapping[int, Term]
    conclusion: Term
    links: tuple["Fact", ...] = ()

    @property
    def condition(self) -> Term:
        return implication(self.guards.values(), self.conclusion)


class Facts:
    """Makes the instances of the steps beneath one theorem.

    Attributes:
        multipliers: The multiplier for each term that the proof chooses.
        signs: What the signatures say of the opaque quantities that have been met.
    """

    def __init__(
        self,
        steps: Mapping[str, Step],
        arithmetic: Arithmetic,
        quantity: Term,
        given: Iterable[Term],
    ) -> None:
        self.steps, self.arithmetic = steps, arithmetic
        self.quantity = with_standard_indices(quantity)
        self.constants = arithmetic.tuned - {LEVEL}
        self._given = {h for h in given if h.free.isdisjoint(self.constants)}
        self.multipliers: dict[object, Term] = {}
        self.signs: dict[Term, None] = {}
        self._quantities = {x for step in steps.values() for x in step.opaque}
        self._opaque: set[Term] = set()
        self._hidden: dict[object, Term] = {}

    def read(self, term: Term, quantity: Term = QUANTITY) -> Term:
        return self.arithmetic.of(self._marked(term, quantity))

    def _marked(self, term: Term, quantity: Term) -> Term:
        term = with_standard_indices(term)
        is_on_it = term.op in INEQUALITIES and term.args[0] is self.quantity
        if is_on_it and self.arithmetic.is_known(self.quantity):  # which its bound may hold too
            return apply(term.op, quantity, term.args[1])
        return substitute(term, {self.quantity: quantity})

    def of(self, label: str, moves: Moves) -> Fact:
        step = self.steps[label]
        moves = self._with_hidden(step, moves)
        for quantity, opaque in step.opaque.items():
            self._opaque |= moves.get(quantity, quantity).free
            self.signs |= {self.read(_at(sign, moves)): None for sign in opaque.signs}
        # A guard is read at the level itself, and a conclusion at any value that is no better.
        given = enumerate(_at(h, moves) for h in step.statement.given)
        asked = ((k, self._marked(h, LEVEL)) for k, h in given if not self._is_given(h))
        guards = {k: self.arithmetic.of(h) for k, h in asked if self._may_fail(h)}
        show = _at(step.statement.show, moves)
        return Fact(label, moves, show, guards, self.read(show))

    def hypotheses(self, fact: Fact) -> list[Term]:
        return [_at(h, fact.moves) for h in conjuncts(self.steps[fact.label].statement.given)]

    def relaxed(self, fact: Fact, premises: Sequence[Fact]) -> tuple[Fact, list[Fact]]:
        """The fact without its guards on a constant that serves only to meet those of premises.

        Its proof holds at any value of that constant, once it has the conclusions of those
        premises, which are returned too.
        """
        step = self.steps[fact.label]
        idle, given = step.idle & self.constants, step.statement.given
        served = [premise for premise in premises if idle & self._guarded_by(premise)]
        guards = {k: guard for k, guard in fact.guards.items() if given[k].free.isdisjoint(idle)}
        guards[-1] = conjunction(premise.conclusion for premise in served)
        return fact._replace(guards=guards), served

    def _guarded_by(self, fact: Fact) -> frozenset[Term]:
        return conjunction(self.steps[fact.label].statement.given).free

    def _is_given(self, guard: Term) -> bool:
        """Whether the theorem's own hypotheses say so, whatever its constants are."""
        return self._given.issuperset(conjuncts([guard]))

    def mentions_quantity(self, term: Term) -> bool:
        return QUANTITY in self._marked(term, QUANTITY).free

    def _may_fail(self, guard: Term) -> bool:
        """The proof meets each guard on matrices, say, and it stays met when the numbers change.

        One that compares numbers may hold only in one case of the proof.
        """
        changing = self.arithmetic.tuned | self._opaque
        parts = (x for x in map(as_written, conjuncts([guard])) if x.op in RELATIONS)
        compares = any(x.args[0].is_number and not _is_sign(x) for x in parts)
        return compares or not guard.free.isdisjoint(changing) or self.arithmetic.is_known(guard)

    def _with_hidden(self, step: Step, moves: Moves) -> Moves:
        """An opaque quantity is another one wherever its arguments move."""
        names = dict(moves)
        plain = {x: value for x, value in moves.items() if x not in self._quantities}
        for quantity, opaque in step.opaque.items():
            moved = frozenset(move for move in plain.items() if move[0].name not in opaque.free_of)
            if moved and quantity not in moves:
                new = symbol(f"{quantity.name}_{len(self._hidden)}_", quantity.sort)
                names[quantity] = self._hidden.setdefault((quantity, moved), new)
        return names

    def premises(self, fact: Fact) -> list[Fact]:
        """The facts from which this one follows."""
        if fact.links:
            return self._peeled(fact, fact.links)
        uses, plain = self._uses(fact), self.instances(fact)
        if self.steps[fact.label].is_chain and _is_chain(plain):
            return self._peeled(fact, plain)
        return self._instances(fact, uses, self._tunable(fact, uses, plain))

    def instances(self, fact: Fact) -> list[Fact]:
        """The premises just as the step uses them."""
        return self._instances(fact, self._uses(fact), {})

    def _uses(self, fact: Fact) -> list[Use]:
        uses = (use for use in self.steps[fact.label].uses if not self.steps[use.label].is_false)
        return [each for use in uses for each in self._written_out(use, fact)]

    def _written_out(self, use: Use, user: Fact) -> Iterator[Use]:
        """A use for all indices of a range, as one for each."""
        if use.for_all is None:
            yield use
            return
        index, *ends = use.for_all
        for k in self.arithmetic.indices(*(_at(end, user.moves) for end in ends)) or [MEMBER]:
            yield Use(use.label, {index: k} | {x: _at(v, {index: k}) for x, v in use.moves.items()})

    def _instances(self, user: Fact, uses: Iterable[Use], tuned: Moves) -> list[Fact]:
        found = []
        for use in uses:
            own = {x: substitute(self._value(v, user), tuned) for x, v in use.moves.items()}
            moves = {x: v for x, v in {**user.moves, **own}.items() if not is_itself(x.name, v)}
            found.append(self.of(use.label, moves))
        return found

    def _value(self, value: Term, user: Fact) -> Term:
        """A choice that depends on the quantity is made for the level."""
        value = _at(value, user.moves)
        return value if value is self.quantity else substitute(value, {self.quantity: LEVEL})

    def _tunable(self, user: Fact, uses: Sequence[Use], plain: list[Fact]) -> Moves:
        """The choices that can move, while the premises still speak of the same unknowns."""
        tuned: dict[Term, Term] = {}
        count = len(self._unknowns(user, *plain))
        for value in sorted(self._choices(user, uses, plain), key=lambda value: value.size):
            choice = (value, user.label, *user.moves.items())
            multiplier = self.multipliers.get(choice) or variable(f"times_{len(self.multipliers)}_")
            self.arithmetic.tuned.add(multiplier)
            wider = tuned | {value: multiplier * substitute(value, tuned)}
            if len(self._unknowns(user, *self._instances(user, uses, wider))) <= count:
                tuned, self.multipliers[choice] = wider, multiplier
        return tuned

    def _choices(self, user: Fact, uses: Sequence[Use], plain: list[Fact]) -> list[Term]:
        """The known terms that stand for real variables on which no opaque quantity depends."""
        values = []
        for use, fact in zip(uses, plain, strict=True):
            step = self.steps[use.label]
            subjects = [o for q, o in step.opaque.items() if q.name in step.statement.opaque]
            for x in use.moves if self.is_informative(fact) else ():
                value = self._value(use.moves[x], user)
                is_free = x.sort == REAL and all(x.name in o.free_of for o in subjects)
                is_new = value.op != "variable" and x not in self.constants & value.free
                if is_free and is_new and self.arithmetic.is_known(value):
                    values.append(value)
        return list(dict.fromkeys(values))

    def is_informative(self, fact: Fact) -> bool:
        """Whether it speaks of the quantity or of another unknown, and is no mere arithmetic."""
        names = {d.symbol for d in self.steps[fact.label].statement.variables}
        is_on_quantity = LEVEL in fact.condition.free and self.quantity.free <= names
        return is_on_quantity or bool(self._unknowns(fact))

    def _unknowns(self, *facts: Fact) -> frozenset[Term]:
        return self.arithmetic.unknowns_in(conjunction(fact.condition for fact in facts))

    def _peeled(self, chain: Fact, links: Sequence[Fact]) -> list[Fact]:
        """A link from the end at which the chain is known, and the shorter chain."""
        is_front = not self.arithmetic.unknowns_in(links[0].conclusion)
        link, rest = (links[0], links[1:]) if is_front else (links[-1], links[:-1])
        return [link, *([self._joined(chain, rest)] if len(rest) > 1 else rest)]

    def _joined(self, chain: Fact, links: Sequence[Fact]) -> Fact:
        ways = {link.show.op[0] for link in links} - {"="}
        op = f"{ways.pop()}=" if ways else "=="
        show = apply(op, links[0].show.args[0], links[-1].show.args[1])
        return chain._replace(show=show, conclusion=self.read(show), links=tuple(links))


def _is_sign(relation: Term) -> bool:
    """Whether it is such as a declaration makes, as `n >= 1` is."""
    return relation.args[0].op == "variable" and relation.args[1] in (ZERO, ONE)


def _is_chain(links: Sequence[Fact]) -> bool:
    is_relation = all(link.show.op in (*INEQUALITIES, "==") for link in links)
    joints = (a.show.args[1] is b.show.args[0] for a, b in pairwise(links))
    return len(links) > 1 and is_relation and all(joints)


def _at(term: Term, moves: Moves) -> Term:
    """A name may have another type further down, and is then another variable."""
    with suppress(ClaimError):
        return almost_surely(substitute(term, {x: moves[x] for x in term.free if x in moves}))
    return term
