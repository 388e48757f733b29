"""A use of a step is an instance of it, as an axiom.

A step holds for all values of its variables, so any substitution that keeps types gives a true
premise. An opaque quantity is not such a variable. Its name is unfolded into an application, the
substitution moves the arguments, and what stands for the name must unfold to the same.
"""

from collections.abc import Iterator
from dataclasses import replace

from kronproof.kernel.argument import signs
from kronproof.kernel.argument.quantities import (
    Application,
    Quantity,
    as_text,
    head_of,
    is_itself,
    moved,
    occurrences,
    over_places,
    places,
)
from kronproof.kernel.argument.steps import Filling, Premise, Use
from kronproof.kernel.argument.vocabulary import Vocabulary
from kronproof.logic import (
    INTEGER,
    REAL,
    Claim,
    ClaimError,
    Declaration,
    FunctionSort,
    Term,
    admits,
    applied,
    apply,
    arguments_of,
    for_all,
    fresh,
    implication,
    lambda_of,
    substitute,
    variable,
)
from kronproof.logic.randomness import OUTCOME, almost_surely, has_randomness, is_random

# The index of `for_all`, kept apart from the free variable that may have its name.
_INDEX = variable("_index", INTEGER)


def _is_like(declaration: Declaration, value: Term) -> bool:
    """Whether the value has the variable's type, integers aside. If not, they only share a name."""
    sort = declaration.symbol.sort
    return admits(replace(sort, result=REAL) if isinstance(sort, FunctionSort) else REAL, value)


class Instance:
    """One use, checked.

    Attributes:
        premise: The condition that the step which uses it may assume.
        fillings: What it puts in the slots of a citation.
        hidden: What the used step assumes of variables that neither step mentions.
    """

    def __init__(self, use: Use, user: Claim, vocabulary: Vocabulary) -> None:
        self.use, self.user, self.vocabulary = use, user, vocabulary
        self.axiom, self.subjects = use.used.axiom, use.used.subjects
        self.declared = {declaration.name: declaration for declaration in self.axiom.variables}
        self.index = use.for_all[0] if use.for_all else None
        if self.index and (self.index.op, self.index.sort) != ("variable", INTEGER):
            raise ClaimError(f"the index {self.index} must be an integer variable")
        self.names: set[str] = set()
        self.values = self._values()
        given, show = self.axiom.instantiate(self.values)
        self._check_ranges()

        plain = {x.name: value for x, value in self.values.items() if x.name not in self.subjects}
        self.moves = {name: x for name, x in plain.items() if not is_itself(name, x)}
        self.fillings: list[Filling] = []
        self.hidden: list[tuple[Declaration, signs.Signs]] = []
        if use.used.assumes:
            self._check_quantities()
            given = (*self._hidden_guards(), *given)
        self.premise, self.reading = self._closed(given, show)

    def _values(self) -> dict[Term, Term]:
        """A value without lets for each variable."""
        if strange := sorted(self.use.values.keys() - self.declared.keys()):
            raise ClaimError(f"it has no variable {strange[0]!r}")
        stated = {
            self.declared[name].symbol: self._for(self.declared[name], self._read(name, value))
            for name, value in self.use.values.items()
        }
        values = self.axiom.with_sizes(stated)
        for name, declaration in self.declared.items():
            if declaration.symbol not in values:
                is_index = self.index and name == self.index.name
                value = _INDEX if is_index else self._named(name, name)
                values[declaration.symbol] = self._for(declaration, value)
        return values

    def _for(self, declaration: Declaration, value: Term) -> Term:
        """A random variable takes a function of the outcome.

        Any other takes a random term only in a step that can be read at each outcome apart.
        """
        if declaration.is_random:
            indices = places(len(declaration.ranges))
            return lambda_of([*indices, OUTCOME], applied(value, indices))
        has_means = any(map(has_randomness, (*self.axiom.given, self.axiom.show)))
        if is_random(value) and (has_means or self.subjects or self.use.used.assumes):
            problem = f"{declaration.name} is not random, so {value} cannot stand for it"
            raise ClaimError(f"{problem} in a step with random variables or opaque quantities")
        return value

    def _read(self, name: str, value: Term) -> Term:
        if value.op == "function":
            return self._named(name, value.name)
        self._note(value)
        return self._bound(self.vocabulary.written_out(over_places(value)))

    def _named(self, name: str, other: str) -> Term:
        value = self.vocabulary.value_of(other)
        self.names.add(other)
        ranges = () if other in self.vocabulary.lets else self.vocabulary.variables[other].ranges
        if len(ranges) != len(self.declared[name].ranges):
            if not self.declared[name].ranges:
                raise ClaimError(f"{other} is a family, and {name} is not")
            raise ClaimError(f"{name} and {other} have different numbers of indices")
        return self._bound(value)

    def _note(self, term: Term) -> None:
        self.names.update(symbol.name for symbol in term.free - {self.index, OUTCOME})

    def _bound(self, term: Term) -> Term:
        return substitute(term, {self.index: _INDEX}) if self.index else term

    def _check_ranges(self) -> None:
        """A family that is given by its name must have the indices that the step needs."""
        for name, declaration in self.declared.items():
            value = self.use.values.get(name, declaration.symbol)
            if not (declaration.ranges and value.name):
                continue
            indices = places(len(declaration.ranges))
            wanted = sum(declaration.ranges_at(indices), ())
            found = sum(self.vocabulary.variables[value.name].ranges_at(indices), ())
            for old, new in zip(wanted, found, strict=True):
                if substitute(old, self.values) is not self.vocabulary.written_out(new):
                    problem = f"{name} needs other indices here than {value.name} has"
                    fix = f"give its members, as in lambda k: {value.name}[k]"
                    raise ClaimError(f"{problem}: {fix}")

    def _check_quantities(self) -> None:
        """Each quantity is replaced by itself at the arguments of the instance, or fills a slot."""
        folded: dict[Quantity, tuple[Quantity, Application]] = {}
        for name, quantity in self.subjects.items():
            indices = places(len(quantity.declaration.ranges))
            member = applied(self.values[self.declared[name].symbol], indices)
            inside = member
            while inside.op == "Lambda":
                inside = inside.args[0]
            whole = head_of(inside)
            target = self.vocabulary.quantities.get(whole.name)
            is_plain = inside is member or is_itself(whole.name, lambda_of(indices, member))
            if target and is_plain and target.function is quantity.function:
                at = arguments_of(inside)[: len(target.declaration.ranges)]
                folded[quantity] = target, target.application.of_member(at)
                self._move_hidden(quantity, target, at)
            elif name not in self.use.values:
                raise ClaimError(f"say which opaque quantity stands for its {name}")
            else:
                self._fill(quantity, member)
        staying = self.declared.keys() - self.subjects.keys() - self.moves.keys()
        for quantity, (target, found) in folded.items():
            for name in sorted(self.vocabulary.quantities.keys() & staying):
                if quantity.depends_on(name):
                    raise ClaimError(f"{name} is a variable there, and opaque here")
            quantity.require_inner_unmoved(self.moves)
            self._require_same(quantity, target, found)

    def _move_hidden(self, quantity: Quantity, target: Quantity, indices: tuple[Term, ...]) -> None:
        """An instance can also move variables that the step does not mention."""
        if target.original is quantity:
            at = Application(target.function, target.at).of_member(indices).arguments
        else:
            found = target.application.of_member(indices).arguments
            at = {x: found[x] for x in found if x not in quantity.application.arguments}
        for name, value in at.items():
            is_constant = value.free.isdisjoint(places(len(quantity.declaration.ranges)))
            if name not in self.declared and quantity.depends_on(name) and is_constant:
                self.moves.setdefault(name, value)

    def _require_same(self, quantity: Quantity, target: Quantity, found: Application) -> None:
        wanted = quantity.application.after(self.moves)
        for name in sorted({*wanted.arguments, *found.arguments}):
            value, other = wanted.arguments.get(name), found.arguments.get(name)
            if value is other:
                continue
            if name.startswith("_"):
                raise ClaimError(f"what stands for {quantity.name} must have the same indices")
            if value and other and self._shown(value) is self._shown(other):
                problem = f"{target.name} is taken at one value of {self.index}"
                raise ClaimError(
                    f"{problem}, and cannot run with it: declare a family of instances"
                )
            raise ClaimError(
                f"{quantity.name} may depend on {name}, which is "
                f"{self._shown(value) if value else name} here: "
                f"put {name} in its free_of, or replace it by an instance at that value"
            )

    def _fill(self, slot: Quantity, value: Term) -> None:
        inside = occurrences(value, self.vocabulary.quantities)
        if not self.use.used.has_slots or any(q.function is slot.function for _, q in inside):
            problem = f"it is about {slot.name}, so {self._shown(value)} cannot stand for that"
            fix = f"declare one with paper.opaque(..., instance_of={slot.name}, at=...)"
            raise ClaimError(f"{problem}: {fix}")
        if not inside:
            raise ClaimError(f"{slot.name} is opaque, so what stands for it must be opaque too")
        arguments = {
            symbol.name: x
            for symbol, x in self.values.items()
            if symbol.name not in self.subjects and slot.depends_on(symbol.name)
        }
        runs = any(_INDEX in term.free for term, _ in inside)
        if not runs and any(_INDEX in x.free for x in (value, *arguments.values())):
            shown = self._shown(value)
            raise ClaimError(f"{shown} cannot stand for {slot.name} at different arguments")
        for term, quantity in inside:
            indices = arguments_of(term)[: len(quantity.declaration.ranges)]
            occurrence = quantity.application.of_member(indices)
            label = self.use.used.step.label
            self.fillings.append(Filling(label, slot.function, value, occurrence, arguments))

    def _hidden_guards(self) -> Iterator[Term]:
        """What the used step assumes of a variable that it does not mention must hold here too."""
        own = {declaration.name: declaration for declaration in self.user.variables}
        for declaration, assumed in self.use.used.hidden:
            name, ranges = declaration.name, self._moved_ranges(declaration)
            typed = replace(declaration, ranges=ranges)
            value = self.moves.get(name) or (own[name].symbol if name in own else None)
            if value and declaration.is_random and name in self.moves:
                value = self._for(declaration, value)
            if value is None or not _is_like(declaration, value):
                if any(_INDEX in end.free for ends in ranges for end in ends):
                    problem = f"it holds only where {name} is {' and '.join(assumed)}"
                    raise ClaimError(f"{problem}: mention {name} in this step")
                self.hidden.append((typed, assumed))
            elif declaration.parameters and not admits(declaration.symbol.sort, value):
                raise ClaimError(f"it holds only where {name} is {declaration.type}")
            else:
                guards = signs.conditions(assumed, typed, value)
                yield from (guard for guard in guards if guard not in self.user.given)

    def _moved_ranges(self, declaration: Declaration) -> tuple[tuple[Term, Term], ...]:
        ends = declaration.ranges
        return tuple((moved(low, self.moves), moved(high, self.moves)) for low, high in ends)

    def _closed(self, given: tuple[Term, ...], show: Term) -> tuple[Term, Premise]:
        # What mentions no bound variable stands outside a `ForAll`, where it is met just once.
        bound = {*self.use.for_any, _INDEX.name, OUTCOME.name} if self.use.for_any else set()
        outer = [x for x in given if bound and bound.isdisjoint(y.name for y in x.free)]
        premise = almost_surely(implication([x for x in given if x not in outer], show))
        reading = Premise(self._in_words(), tuple(map(self._shown, given)), self._shown(show))
        if self.use.for_all:
            index, *limits = self.use.for_all
            for limit in limits:
                self.names.update(symbol.name for symbol in limit.free)
            index = fresh(index.name, INTEGER, premise)
            body = substitute(premise, {_INDEX: index})
            premise = apply("All", body, index, *map(self.vocabulary.written_out, limits))
        if self.use.for_any:
            premise = implication(outer, for_all(self._generalised(premise, outer), premise))
        return premise, reading

    def _generalised(self, premise: Term, outer: list[Term]) -> list[Declaration]:
        """The variables of `for_any`. The instance is true whatever their values are."""
        if self.use.used.assumes:
            raise ClaimError("for_any cannot be used on a step about opaque quantities")
        declared = {d.name: d for d in self.vocabulary.declarations([premise, *outer])}
        in_types = {x.name for d in declared.values() for part in d.parts for x in part.free}
        for name in self.use.for_any:
            if name not in declared:
                raise ClaimError(f"for_any names {name}, which is no variable of this instance")
            if name in self.vocabulary.quantities or declared[name].is_random:
                raise ClaimError(f"for_any takes plain variables, and {name} is not one")
            if declared[name].ranges or name in in_types:
                raise ClaimError(f"for_any takes no family and no size, such as {name}")
        return [declared[name] for name in dict.fromkeys(self.use.for_any)]

    def _shown(self, term: Term) -> Term:
        return substitute(term, {_INDEX: self.index}) if self.index else term

    def _in_words(self) -> str:
        parts = []
        for name, value in sorted(self.use.values.items()):
            if value.op == "function":
                value = self.vocabulary.value_of(value.name)
            parts.append("{} := {}".format(*as_text(name, value)))
        if self.use.for_all:
            parts.append("for all {} from {} to {}".format(*self.use.for_all))
        if self.use.for_any:
            parts.append(f"for any {' and '.join(self.use.for_any)}")
        return ", ".join(parts)
