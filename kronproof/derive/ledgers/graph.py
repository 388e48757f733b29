"""A theorem and the steps beneath it, as plain data for a worker."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from kronproof.audit.errors import naming, unknown
from kronproof.audit.names import read_value
from kronproof.audit.paper import Paper
from kronproof.audit.plan import Node, Plan
from kronproof.derive.form import Form
from kronproof.derive.ledgers.subject import inequality
from kronproof.derive.reading import Reader
from kronproof.derive.setting import Setting
from kronproof.kernel.argument import signs
from kronproof.kernel.argument.instances import Instance
from kronproof.kernel.argument.quantities import is_itself
from kronproof.logic import (
    ONE,
    TRUE,
    Claim,
    ClaimError,
    Term,
    apply,
    conjuncts,
    substitute,
    symbols,
)
from kronproof.logic.randomness import as_written


class Use(NamedTuple):
    """An instance of a step: the variables that it moves, and any index that it runs over."""

    label: str
    moves: Mapping[Term, Term] = {}
    for_all: tuple[Term, Term, Term] | None = None


class Opaque(NamedTuple):
    """What the signature of an opaque quantity says."""

    free_of: frozenset[str]
    signs: list[Term]


class Step(NamedTuple):
    """What a ledger needs of a step.

    Attributes:
        shown: Its conclusion, with the names that the audit gives to terms.
        hypotheses: Those, with such names too.
        names: The name for each such term.
        idle: The variables that neither it nor any premise has in its conclusion.
        opaque: The opaque quantities in its statement and in its premises.
        sharper: The label of its sharpened form, if the audit has one.
        is_false: Whether an erratum says that its statement cannot be used.
    """

    statement: Claim
    shown: Term
    hypotheses: list[Term]
    names: dict[Term, Term]
    note: str
    uses: list[Use]
    is_chain: bool
    idle: frozenset[Term]
    opaque: dict[Term, Opaque]
    sharper: str | None
    is_false: bool


class Theorem(NamedTuple):
    """The labels of a theorem's forms among the steps, and what is asked of its variables.

    Attributes:
        proved: The step whose proof is followed: the theorem, a second proof of it, or its repair.
        repair: The repaired form, if there is one.
        best: The sharpened form, if there is one.
        setting: The types of the variables.
        values: Those of variables, and of terms such as a norm.
    """

    name: str
    steps: dict[str, Step]
    stated: str
    proved: str
    repair: str | None
    best: str | None
    setting: Setting
    values: dict[Term, Term]
    free: list[str]


def theorem_of(
    paper: Paper, label: str, at: Mapping[str, Any], free: list[str], made: Collection[str] = ()
) -> Theorem:
    """The theorem at some values. If it has no ledger, one of those `made` may be suggested."""
    if label.removesuffix(".repaired") not in paper.steps and label not in paper.steps:
        raise unknown(f"{paper.name} has no ledger or step", label, paper.steps)
    lemmas = (f"{x}.sharpened" for x, step in paper.steps.items() if not step.headline)
    plan = Plan(paper, [label, *(x for x in lemmas if x in paper.steps)])
    nodes = {node.label: node for node in plan.nodes if node.deduction.statement}
    if label not in nodes or inequality(nodes[label].deduction.statement) is None:
        raise ClaimError(_why_none(label, Plan(paper, [label]), made))
    repair = plan.repair_of(nodes[label])
    sound = (node for node in _proofs_of(nodes[label], nodes) if _is_sound(node))
    proved = next(sound, repair or nodes[label]).label
    repaired = repair.label if repair and (proved != label or not repair.rechecked) else None
    printed = label.removesuffix(".repaired")  # whose variables a repair may have dropped
    steps = _beneath([label, proved, *([printed] if printed in nodes else [])], nodes)
    setting = Setting()
    for step in steps.values():
        setting = setting.joined(replace(Setting.of(step.statement), given=()))
    terms = (term for step in steps.values() for term in step.statement.conditions)
    reader = Reader(Form(TRUE, setting, tuple(terms)))
    for step in reversed(steps.values()):  # a name means what it does nearest to the theorem
        reader.declared |= {d.name: d for d in step.statement.variables}
    values = dict(_value(reader, key, at[key]) for key in at)
    tuned = [reader.variable(name).name for name in free]
    name, best = f"{paper.name}:{label}", steps[label].sharper
    return Theorem(name, steps, label, proved, repaired, best, setting, values, tuned)


def _why_none(label: str, plan: Plan, made: Collection[str]) -> str:
    """Why a step has no ledger, and which steps near it have one."""
    nodes = {node.label: node for node in plan.nodes}
    if label not in nodes:
        return f"{label.removesuffix('.repaired')} needs no repair, so ask for its own ledger"
    statement = nodes[label].deduction.statement
    if statement is None:
        reason = f"{label} has no statement in the audit, and so no ledger"
    elif any(part.op == "==" or part.contains("Limit") for part in conjuncts([statement.show])):
        reason = f"{label} is no inequality: it gives an exact value, so its ratio is 1"
    else:
        reason = f"{label} is no inequality, so it has no ledger"
    near = [f"{label}.repaired", f"{label}.sharpened", *(x.label for x in nodes[label].uses)]
    near = [x for x in made if x in nodes and x != label] or near
    others = [x for x in near if x in nodes and inequality(nodes[x].deduction.statement)]
    return (
        f"{reason}. These have a ledger: {', '.join(dict.fromkeys(others))}" if others else reason
    )


def _proofs_of(theorem: Node, nodes: Mapping[str, Node]) -> Iterator[Node]:
    """The theorem, and then each step under its label that states the same."""
    yield theorem
    for label, node in nodes.items():
        is_other = label.startswith(f"{theorem.label}.") and label != f"{theorem.label}.repaired"
        if is_other and node.deduction.statement == theorem.deduction.statement:
            yield node


def _is_sound(node: Node) -> bool:
    """Whether no erratum touches the step, or any premise beneath it."""
    beneath, waiting = {node}, [node]
    while waiting:
        user = waiting.pop()
        premises = {x for x, premise in zip(user.uses, user.premises, strict=True) if premise}
        waiting += premises - beneath
        beneath |= premises
    return not any(map(_is_false, beneath))


def _is_false(node: Node) -> bool:
    return node.erratum is not None and node.erratum.kind != "loose" and not node.rechecked


def _value(reader: Reader, key: str, source: Any) -> tuple[Term, Term]:
    """What is set, and to what: a variable, a family, a matrix, or a term such as `norm(b)`."""
    declared = reader.declared.get(key)
    if key.isidentifier() and not (declared and (declared.shape or len(declared.ranges) > 1)):
        return reader.symbol(key), reader.value(key, source)
    with naming(f"the value of {key}"):
        value = read_value(source) if declared else reader.term(source)
        term = declared.symbol if declared else reader.term(key)
        if not declared and (value.free or not (term.is_number and value.is_number)):
            raise ClaimError("a term can be set only if it is a number, and only to a number")
    if declared and declared.shape[1:] == (ONE,) and not declared.ranges and value.op == "list":
        value = apply("list", *(apply("list", x) if x.is_number else x for x in value.args))
    return term, value


def _written_out(name: Term, statement: Claim) -> Term:
    for let, term in reversed(statement.lets):
        name = substitute(name, {let: term})
    return name


def _beneath(labels: list[str], nodes: Mapping[str, Node]) -> dict[str, Step]:
    steps: dict[str, Step] = {}
    while labels:
        if (label := labels.pop(0)) not in steps:
            step = steps[label] = _step(nodes[label], nodes)
            labels += [use.label for use in step.uses] + ([step.sharper] if step.sharper else [])
    return steps


def _step(node: Node, nodes: Collection[str]) -> Step:
    deduction, vocabulary = node.deduction, node.deduction.step.vocabulary
    assert deduction.statement and deduction.claim
    uses = []
    for use, premise in zip(deduction.step.uses, deduction.premises, strict=True):
        if premise:
            instance = Instance(use, deduction.statement, vocabulary)
            uses.append(Use(use.used.step.label, _moves(instance), use.for_all))
    opaque = {
        quantity.declaration.symbol: Opaque(
            quantity.free_of, signs.conditions(quantity.signs, quantity.declaration)
        )
        for quantity in (vocabulary.quantities[name] for name in deduction.claim.opaque)
    }
    statement = deduction.statement.without_lets()
    concluded = symbols(statement.show, *(x.show for x in deduction.premises if x))
    sharper = node.label.removesuffix(".repaired") + ".sharpened"
    return Step(
        statement=statement,
        shown=as_written(deduction.statement.show),
        hypotheses=[*map(as_written, deduction.statement.given)],
        names={_written_out(x, deduction.statement): x for x, _ in deduction.statement.lets},
        note=node.step.note or node.step.text,
        uses=uses,
        is_chain=bool(node.step.links),
        idle=frozenset(symbols(*statement.given)).difference(concluded),
        opaque=opaque,
        sharper=sharper if sharper in nodes else None,
        is_false=_is_false(node),
    )


def _moves(instance: Instance) -> dict[Term, Term]:
    values = {x: instance._shown(value) for x, value in instance.values.items()}
    return {x: value for x, value in values.items() if not is_itself(x.name, value)}
