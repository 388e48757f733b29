"""Reading an author's step, and the values in its uses, for the kernel. Nothing is deduced here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from kronproof.audit.errors import naming, unknown
from kronproof.audit.names import Statement, name_of, sympy_symbols, with_members
from kronproof.audit.signatures import Signatures, is_function, read_argument, read_members
from kronproof.audit.steps import Step, Use
from kronproof.kernel.argument import steps as kernel
from kronproof.kernel.argument.satisfiability import Examples
from kronproof.kernel.argument.vocabulary import Vocabulary
from kronproof.logic import INTEGER, ClaimError, Declaration, Term, variable
from kronproof.syntax.scope import Scope


class Used(NamedTuple):
    """A use, with the step that it leads to."""

    use: Use
    deduction: kernel.Deduction
    statement: Statement | None


class Reading:
    """The names of a step, and those that it borrows from the steps that it uses.

    Attributes:
        known: The SymPy symbol or the declaration of each name.
    """

    def __init__(self, step: Step, used: Sequence[Used], signatures: Signatures) -> None:
        self.known: dict[str, Any] = {}
        self.uses = tuple(kernel.Use(each.deduction, logical=False) for each in used)
        self.vocabulary = Vocabulary()
        if step.statement is None:
            return
        own = step.statement.claim
        signatures.require_unbound(own, map(name_of, step.options.get("vars", {})))
        logical = {
            position: each
            for position, each in enumerate(used)
            if step.kind == "claim" and each.use.logical and each.deduction.can_be_premise
        }
        self._terms: list[Term] = []
        if logical:
            self._scope = self._scope_of(step, step.statement, [*logical.values()])
            self.uses = tuple(
                self._use(logical[n]) if n in logical else use for n, use in enumerate(self.uses)
            )
            self._terms += [self._scope.term(d.symbol) for d in own.variables]
            self.vocabulary = signatures.vocabulary(self._scope, self._terms)
        borrowed = self.vocabulary
        self.vocabulary = Vocabulary(
            {**borrowed.variables, **{d.name: d for d in own.variables}},
            {**borrowed.lets, **{name.name: (name, term) for name, term in own.lets}},
            {**borrowed.quantities, **{name: signatures[name] for name in own.opaque}},
            {x: signs for x, signs in borrowed.signs.items() if x not in step.statement.origins},
        )

    def _scope_of(self, step: Step, statement: Statement, used: Sequence[Used]) -> Scope:
        names, own = step.paper.names, statement.origins
        borrowed: dict[str, Any] = {}
        written: dict[str, Any] = {}
        for use, _, other in used:
            assert other
            replaced = set(map(name_of, use.at))
            borrowed |= {name: x for name, x in other.origins.items() if name not in replaced}
            if use.for_all and isinstance(index := use.for_all[0], str):
                written[name_of(index)] = Declaration(variable(name_of(index), INTEGER))
            written |= sympy_symbols([*use.at.values(), *(use.for_all or ())])
        lets = {x: definition for x, definition in names.lets.items() if name_of(x) not in own}
        types = {name: type for name, type in names.types.items() if name not in own}
        self.known = names.met | borrowed | written | names.symbols | dict(own)
        return Scope(lets=lets, vars=types, known=self.known.values(), declare=False)

    def _use(self, used: Used) -> kernel.Use:
        use, deduction, _ = used
        declared = {declaration.name: declaration for declaration in deduction.axiom.variables}
        stated = {name_of(symbol): value for symbol, value in use.at.items()}
        with naming(f"its use of {deduction.step.label}"):
            strange = [name for name in stated if name not in declared]
            if strange and not deduction.step.label.endswith(".repaired"):  # which may need fewer
                raise unknown("it has no variable", strange[0], declared)
            for_all = use.for_all and self._range(*use.for_all)
            values = {x: self._value(declared[x], stated[x]) for x in stated if x in declared}
            staying = [self._scope.symbol(name) for name in declared if name not in values]
        self._terms += [*values.values(), *staying, *(for_all or ())]
        return kernel.Use(deduction, True, values, for_all, tuple(map(name_of, use.for_any)))

    def _range(self, *sources: Any) -> tuple[Term, Term, Term]:
        index, lower, upper = map(self._scope.term, sources)
        if self._scope.let(index.name):
            raise ClaimError(f"the index {index} must be an integer variable")
        return index, lower, upper

    def _value(self, declaration: Declaration, source: Any) -> Term:
        if declaration.ranges and is_function(source):
            return read_members(source, len(declaration.ranges), self._scope)
        value = read_argument(source, self._scope)
        if declaration.ranges and value.op not in ("function", "Lambda"):
            raise ClaimError(f"{declaration.name} and {value} have different numbers of indices")
        return value


def read_examples(step: Step, signatures: Signatures) -> Examples:
    """The values that the step's `example=` names for opaque quantities."""
    names, written = step.paper.names, with_members(step.options.get("example", {}))
    if not written:
        return Examples()
    own = step.statement.origins if step.statement else {}
    scope = names.scope(sympy_symbols(written.values()) | dict(own))
    values = {}
    for name, source in ((name_of(x), written[x]) for x in written):
        if name not in names.quantities:
            raise unknown("example= takes opaque quantities, and not", name, names.quantities)
        if original := signatures[name].original:
            raise ClaimError(f"{name} is an instance: give the example of {original.name}")
        count = len(signatures[name].declaration.ranges)
        is_members = is_function(source)
        values[name] = read_members(source, count, scope) if is_members else scope.term(source)
    vocabulary = signatures.vocabulary(scope, values.values())
    values = {name: vocabulary.written_out(value) for name, value in values.items()}
    return Examples(values, vocabulary.declarations(values.values()))
