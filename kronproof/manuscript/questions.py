"""What a worker is told of one link: the facts that bear on it, and its letters' types."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from kronproof.manuscript.customs import customary
from kronproof.manuscript.derivatives import derivatives
from kronproof.manuscript.differences import at_issue
from kronproof.manuscript.echoes import is_against
from kronproof.manuscript.facts import Known, features
from kronproof.manuscript.links import Origin, Question, Source
from kronproof.manuscript.optima import termwise
from kronproof.syntax.tex.conventions import Conventions, Shape
from kronproof.syntax.tex.expression import BINDERS, HOLE, Expression, Op, free_symbols, walk
from kronproof.syntax.tex.shapes import Shapes

_MAX_FACTS, _MAX_DISTANT = 16, 4  # for one link
_SLOPE = re.compile(r"\\prime|\\frac\{(d|\\partial) ")
_LATEST = 2  # displays that are offered, however little they share with it


def asked(
    statement: Expression,
    source: Source,
    chain: Sequence[Expression],
    candidates: Sequence[Known],
    distant: Sequence[Known],
    excuses: Sequence[Known],
    conventions: Conventions,
) -> tuple[Question, tuple[Origin, ...]]:
    """The question, and where each of its facts was said."""
    facts = _relevant(statement, _as_needed(statement, _with_consequences(statement, candidates)))
    stated = {x.fact.statement for x in facts}
    related = _closely_related(statement, _as_needed(statement, distant))
    facts += [x for x in related if x.fact.statement not in stated][:_MAX_DISTANT]
    shapes = Shapes([statement], conventions.shapes)
    facts = [x for x in facts if not _compares_arrays(x.fact.statement, shapes)]
    if any(x.op is Op.MEAN and x.args[0].text != "Indicator" for x in walk(statement)):
        facts = [x for x in facts if x.is_sure or x.defines]
    customs = customary(statement, [x.fact for x in facts], conventions)
    facts += (Known.general(fact, Origin(source)) for fact in customs)
    others = _relevant(statement, excuses)
    said = [statement, *(x.fact.statement for x in (*facts, *others))]
    atoms = [x for x in walk(*said) if x.is_atom]
    texts = {x.text for x in atoms}
    letters = {x.head.removeprefix(r"\nabla ") for x in atoms} & conventions.shapes.keys()
    question = Question(
        statement,
        facts=tuple(x.fact for x in facts),
        excuses=tuple(x.fact for x in others if x not in facts and x.fact.statement != statement),
        shapes=tuple((x, conventions.shapes[x]) for x in sorted(letters)),
        integers=tuple(sorted(texts & conventions.integers)),
        counts=tuple(sorted(texts & conventions.counts)),
        neighbours=(
            next((x for x in chain if x.args[1] == statement.args[0]), None),
            next((x for x in chain if x.args[0] == statement.args[1]), None),
        ),
        counts_bits=conventions.counts_bits and any(x.text == "log" for x in walk(*said)),
        is_against_its_chain=is_against(statement, chain),
    )
    return question, tuple(x.origin for x in facts)


def _with_consequences(statement: Expression, candidates: Sequence[Known]) -> Iterator[Known]:
    has_slopes = any(_SLOPE.search(text) for text in features(statement))
    for known in candidates:
        if has_slopes and known.defines and not _is_nested(known, candidates):
            yield from (Known.general(x, known.origin) for x in derivatives(known.fact, statement))
        yield known
        for fact in termwise(known.fact):
            yield Known.general(fact, known.origin)._replace(is_sure=known.is_sure)


def _is_nested(definition: Known, candidates: Iterable[Known]) -> bool:
    """Whether one of its letters depends on another, so that it is no constant of a derivative."""
    letters = {*free_symbols(definition.fact.statement.args[1])}
    equations = (x.fact.statement.args for x in candidates if x.fact.statement.text == "=")
    return any(left in letters and letters & {*free_symbols(right)} for left, right in equations)


def _compares_arrays(fact: Expression, shapes: Shapes) -> bool:
    """Entry by entry, which the claim language does not say."""
    is_an_order = fact.text in ("<", ">", r"\le", r"\ge")
    lone = (side for side in fact.args if side.is_atom or side.op is Op.CONSTANT)
    return is_an_order and any(shapes.of(side) is not Shape.NUMBER for side in lone)


def _as_needed(statement: Expression, candidates: Iterable[Known]) -> list[Known]:
    known = list(candidates)
    fixed = {x.fact.statement.args[0] for x in known if x.defines}
    return [x.as_needed(free_symbols(statement), fixed) for x in known]


def _closely_related(statement: Expression, distant: Iterable[Known]) -> list[Known]:
    """Those that speak of its own quantities only, and of one in which its sides differ.

    Plain letters are too often used anew for a fact on them alone to be trusted.
    """
    own, issue = features(statement), {x.text for x in at_issue(statement)}
    return [
        known
        for known in distant
        if known.features <= own
        and any(text in issue and HOLE in text for text in known.features)
        and known.fact.statement != statement
    ]


def _relevant(statement: Expression, candidates: Iterable[Known]) -> list[Known]:
    """Those that share most of their quantities with the statement, or define one that does."""
    wanted = features(statement)
    distinct: dict[Expression, Known] = {}
    defined: set[Expression] = set()
    for known in candidates:
        left = known.fact.statement.args[0]
        is_definition = known.defines
        if not (is_definition and left in defined):  # a later definition replaces an earlier one
            distinct.setdefault(known.fact.statement, known)
        defined |= {left} if is_definition else set()
    wanted |= {x.args[1].text for x in walk(statement) if x.op in BINDERS}
    shown = (x for x in distinct.values() if x.origin.labels and x.features & wanted)
    latest = list(islice(shown, _LATEST))
    bearing = [x for x in distinct.values() if x in latest or _bears_on(x, wanted)]
    own = {*walk(statement)}
    needed = sorted(bearing, key=lambda x: not (x.defines and x.fact.statement.args[0] in own))
    chosen = [x for x in bearing if x in needed[: _MAX_FACTS - 4]]
    wider = wanted.union(*(x.features for x in chosen))
    more = [x for x in distinct.values() if x not in chosen and _bears_on(x, wider)]
    return [*chosen, *more][:_MAX_FACTS]


def _bears_on(known: Known, wanted: frozenset[str]) -> bool:
    shared = len(known.features & wanted)
    if shared and 3 * shared >= 2 * len(known.features):
        return True
    sides = (x for x in known.fact.statement.args if x.op is not Op.NUMBER)
    is_general = bool(known.fact.parameters)
    return any(
        x.text in wanted
        if is_general and x.is_atom
        else set() < features(x) & known.features <= wanted
        for x in sides
    )
