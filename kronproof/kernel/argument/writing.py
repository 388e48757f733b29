"""An argument as JSON data: all that `confirm` needs to derive it again, and all that it finds."""

from collections.abc import Iterable, Mapping
from typing import Any

from kronproof.kernel.argument.quantities import Quantity, as_text
from kronproof.kernel.argument.satisfiability import Examples
from kronproof.kernel.argument.standing import Standing
from kronproof.kernel.argument.steps import Deduction, Premise, Use
from kronproof.logic import Declaration, Term

Data = dict[str, Any]


def step_data(standing: Standing) -> Data:
    """The keys of a step that the kernel answers for, apart from its evidence."""
    deduction = standing.deduction
    step = deduction.step
    quantities = _quantities_of(deduction)
    return {
        "label": step.label,
        "verdict": standing.verdict,
        "standing": standing.level,
        "stated_provenance": step.provenance,
        "fault_is_reconstructed": standing.fault_is_reconstructed,
        "text": step.text or None,
        "uses": [*map(_use, step.uses, deduction.premises)],
        "causes": list(standing.causes),
        "citations": list(standing.citations),
        "assumptions": [assumption._asdict() for assumption in deduction.assumptions],
        "kind": step.kind,
        "is_chain": step.is_chain,
        "recorded_fault": step.erratum,
        "states": step.states and step.states.to_json(),
        "borrows": _borrowed(deduction),
        "quantities": {name: quantity.id for name, quantity in quantities.items()},
    }


def signatures_data(deductions: Iterable[Deduction]) -> Data:
    """Each opaque quantity that the steps need, under its id."""
    waiting = [quantity for x in deductions for quantity in _quantities_of(x).values()]
    found: Data = {}
    while waiting:
        if (quantity := waiting.pop()).id not in found:
            found[quantity.id] = _signature(quantity)
            waiting += [*quantity.lineage, *quantity.inner]
    return dict(sorted(found.items()))


def examples_data(examples: Examples) -> Data:
    return {"vars": _types(examples.variables), "values": values_data(examples.values)}


def values_data(values: Mapping[str, Term]) -> dict[str, str]:
    return dict(as_text(name, values[name]) for name in sorted(values))


def _types(variables: Iterable[Declaration]) -> dict[str, str]:
    return {declaration.name: declaration.type for declaration in variables}


def _names(deduction: Deduction) -> list[str]:
    states = deduction.step.states
    own = [declaration.name for declaration in states.variables] if states else []
    return deduction.step.vocabulary.with_needs([*own, *deduction.names])


def _quantities_of(deduction: Deduction) -> dict[str, Quantity]:
    quantities = deduction.step.vocabulary.quantities
    return {name: quantities[name] for name in _names(deduction) if name in quantities}


def _borrowed(deduction: Deduction) -> Data | None:
    states, vocabulary = deduction.step.states, deduction.step.vocabulary
    if states is None:
        return None
    own = {*(d.name for d in states.variables), *(name.name for name, _ in states.lets)}
    names = [name for name in _names(deduction) if name not in own]
    found = {
        "vars": _types(vocabulary.variables[x] for x in names if x not in vocabulary.lets),
        "let": {x: str(vocabulary.lets[x][1]) for x in names if x in vocabulary.lets},
        "signs": {x: list(vocabulary.signs[x]) for x in names if vocabulary.signs.get(x)},
    }
    return found if names else None


def _use(use: Use, premise: Premise | None) -> Data:
    return {
        "label": use.used.step.label,
        "at": (premise and premise.at) or None,
        "logical": premise is not None,
        "substitution": values_data(use.values) if premise else {},
        "for_all": [*map(str, use.for_all)] if premise and use.for_all else None,
        "for_any": [*use.for_any] if premise else [],
    }


def _signature(quantity: Quantity) -> Data:
    indices, at = quantity.named_arguments()
    return {
        "name": quantity.name,
        "type": quantity.declaration.type,
        "signs": list(quantity.signs),
        "free_of": sorted(quantity.free_of),
        "instance_of": quantity.original and quantity.original.id,
        "indices": [*map(str, indices)],
        "at": values_data(at),
        "vars": _types(quantity.variables),
        "inner": [inner.id for inner in quantity.inner],
    }
