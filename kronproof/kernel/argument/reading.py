"""An argument from JSON data, which may come from anywhere. The order of its keys means nothing."""

import re
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from typing import get_args

from kronproof.kernel.argument.quantities import Quantity, moved, places
from kronproof.kernel.argument.satisfiability import Examples
from kronproof.kernel.argument.steps import (
    Deduction,
    Fault,
    Kind,
    Provenance,
    Step,
    Use,
)
from kronproof.kernel.argument.vocabulary import Vocabulary
from kronproof.kernel.argument.writing import Data
from kronproof.logic import INTEGER, Claim, ClaimError, Declaration, Term, lambda_of, variable
from kronproof.logic.claim import let_term
from kronproof.syntax.claims import parse_claim, parse_declarations
from kronproof.syntax.parse import parse

Scope = Mapping[str, Declaration | Term]
_NAME = re.compile(r"[^\W\d]\w*")


def read_signatures(data: Data) -> dict[str, Quantity]:
    needs = {id: [*filter(None, [x["instance_of"]]), *x["inner"]] for id, x in data.items()}
    found: dict[str, Quantity] = {}
    for id in TopologicalSorter(needs).static_order():
        signature, name = data[id], data[id]["name"]
        scope = _scope(signature["vars"] | {name: signature["type"]})
        indices = dict(zip(signature["indices"], places(len(signature["indices"])), strict=True))
        at = read_values(signature["at"], _with_indices(scope, indices))
        found[id] = Quantity(
            id=id,
            declaration=scope[name],
            signs=tuple(signature["signs"]),
            free_of=frozenset(signature["free_of"]),
            original=signature["instance_of"] and found[signature["instance_of"]],
            at={x: moved(value, indices) for x, value in at.items()},
            variables=tuple(scope[x] for x in scope if x in signature["vars"]),
            inner=tuple(found[inner] for inner in signature["inner"]),
        )
    return found


def read_step(
    data: Data, earlier: Mapping[str, Deduction], signatures: Mapping[str, Quantity]
) -> Step:
    """The author's words. The steps that it uses must be among the `earlier` ones."""
    choices = {"kind": Kind, "stated_provenance": Provenance, "recorded_fault": Fault}
    for key, choice in choices.items():
        if data[key] not in (*get_args(choice), *[None] * (key == "recorded_fault")):
            raise ClaimError(f"its {key} is {data[key]!r}, which is not known")
    states = data["states"] and parse_claim(**data["states"])
    vocabulary = _vocabulary(data, states, signatures) if states else Vocabulary()
    lets = {name: let_term(*let) for name, let in vocabulary.lets.items()}
    scope: Scope = {**vocabulary.variables, **lets}
    return Step(
        label=data["label"],
        kind=data["kind"],
        text=data["text"] or "",
        provenance=data["stated_provenance"],
        erratum=data["recorded_fault"],
        states=states or None,
        vocabulary=vocabulary,
        uses=tuple(_use(use, earlier[use["label"]], scope) for use in data["uses"]),
        is_chain=bool(data["is_chain"]),
    )


def read_examples(data: Data) -> Examples:
    scope = _scope(data["vars"])
    return Examples(read_values(data["values"], scope), tuple(scope.values()))


def read_values(texts: Mapping[str, str], scope: Scope) -> dict[str, Term]:
    """Values by name. That of `a[k]` is a family, and so is a family's bare name."""
    values = {}
    for key, text in sorted(texts.items()):
        name, *indices = _NAME.findall(key)
        named = scope.get(text)
        if isinstance(named, Declaration) and (named.ranges or named.parameters) and not indices:
            values[name] = named.symbol
        else:
            member = parse(text, _with_indices(scope, indices).values())
            values[name] = lambda_of([variable(index, INTEGER) for index in indices], member)
    return values


def _scope(types: Mapping[str, str]) -> dict[str, Declaration]:
    return {declaration.name: declaration for declaration in parse_declarations(types)}


def _with_indices(scope: Scope, indices: Iterable[str]) -> Scope:
    return {**scope, **{index: variable(index, INTEGER) for index in indices}}


def _vocabulary(data: Data, states: Claim, signatures: Mapping[str, Quantity]) -> Vocabulary:
    names, borrowed = states, data["borrows"]
    if borrowed:
        own = data["states"]
        merged = {key: borrowed[key] | own.get(key, {}) for key in ("vars", "let")}
        names = parse_claim("True", **merged)
    return Vocabulary(
        variables={declaration.name: declaration for declaration in names.variables},
        lets={name.name: (name, term) for name, term in names.lets},
        quantities={name: signatures[id] for name, id in data["quantities"].items()},
        signs={name: tuple(x) for name, x in borrowed["signs"].items()} if borrowed else {},
    )


def _use(data: Data, used: Deduction, scope: Scope) -> Use:
    logical, for_any = data["logical"] is True, tuple(data.get("for_any", ()))
    if not data["for_all"]:
        return Use(used, logical, read_values(data["substitution"], scope), None, for_any)
    index, lower, upper = data["for_all"]
    values = read_values(data["substitution"], _with_indices(scope, [index]))
    over = (variable(index, INTEGER), parse(lower, scope.values()), parse(upper, scope.values()))
    return Use(used, logical, values, over, for_any)
