"""The rows of a ledger: the repairs, the steps and the rest. This runs in a worker."""

from collections.abc import Iterable, Iterator

from kronproof.derive.ledgers.bounds import Bounds
from kronproof.derive.ledgers.climbing import Trial
from kronproof.derive.ledgers.descent import Descent, Gain
from kronproof.derive.ledgers.facts import LEVEL
from kronproof.derive.ledgers.graph import Theorem
from kronproof.derive.ledgers.losses import Loss, Losses
from kronproof.derive.ledgers.slack import LEAST
from kronproof.logic import ClaimError, Term, substitute
from kronproof.runtime.limits import now

_SHARE = 0.8  # of the time limit, after which no further step is opened
_WIDEST = 110  # characters of an instance that is shown in place of the general step


def account(theorem: Theorem, seconds: float) -> Losses:
    """The ledger of a theorem, as far down as this time allows."""
    deadline, bounds = now() + _SHARE * seconds, Bounds(theorem)
    stated = bounds.of_step(theorem.stated, printed=True)
    proved = bounds.of_step(theorem.proved) if theorem.proved == theorem.repair else stated
    if stated is None or proved is None:
        raise ClaimError("at these values the theorem gives no positive bound, and so no factor")
    rows = []
    if proved is not stated:
        note = f"{theorem.proved} is what is proved"
        rows.append(Loss("repairs", "repairs", None, note, bounds.gain(stated, proved)))
    descent = Descent(bounds, bounds.facts.of(theorem.proved, {}), proved)
    rows += _steps(theorem, descent.gains(deadline))
    rows.append(_rest(theorem, bounds, descent.trial))
    start, stops = stated[LEVEL], list(dict.fromkeys(descent.stops))
    rows = list(_accumulated(rows, start, bounds.way))
    return Losses(theorem.name, bounds.values, start, rows, stops, theorem.proved, theorem.repair)


def _rest(theorem: Theorem, bounds: Bounds, reached: Trial) -> Loss:
    """From the best that the steps give to the best that is known."""
    rest, note = 1.0, "the audit has nothing better"
    best = bounds.of_step(theorem.best) if theorem.best else None
    if best and bounds.gain(reached, best) >= LEAST:
        rest, note = bounds.gain(reached, best), _other_route(theorem, bounds.facts.quantity)
    if (value := bounds.of_value()) and bounds.gain(reached, value) >= LEAST * rest:
        rest, note = bounds.gain(reached, value), "the values fix the quantity itself"
    return Loss("rest", "rest", None, note, rest)


def _steps(theorem: Theorem, gains: Iterable[Gain]) -> list[Loss]:
    """One row for each step, however often the proof uses it."""
    rows: dict[str, Loss] = {}
    names = {term: name for step in theorem.steps.values() for term, name in step.names.items()}
    for label, factor, hypothesis, instance in gains:
        step = theorem.steps[label]
        if label in rows:
            rows[label] = rows[label]._replace(lost_here=rows[label].lost_here * factor)
        elif hypothesis is None:
            claim = substitute(instance or step.shown, names)
            claim = claim if instance and len(str(claim)) <= _WIDEST else step.shown
            rows[label] = Loss(label, "step", claim, step.note, factor)
        else:
            rows[label] = Loss(label, "hypothesis", hypothesis, step.note, factor)
    return list(rows.values())


def _accumulated(rows: Iterable[Loss], start: float, way: int) -> Iterator[Loss]:
    lost = 1.0
    for row in rows:
        lost *= row.lost_here
        yield row._replace(lost=lost, bound=start * lost**way)


def _other_route(theorem: Theorem, quantity: Term) -> str:
    """Where the best bound's proof first speaks of the quantity, and where this one does."""
    assert theorem.best
    theirs, ours = (_sources(theorem, label, quantity) for label in (theorem.best, theorem.proved))
    if not (theirs - ours and ours - theirs):
        return f"{theorem.best} has another proof"
    new, old = (", ".join(sorted(labels)) for labels in (theirs - ours, ours - theirs))
    return f"{theorem.best} starts from {new}, and not from {old}"


def _sources(theorem: Theorem, label: str, quantity: Term) -> set[str]:
    beneath, waiting = {label}, [label]
    while waiting:
        waiting += (new := {use.label for use in theorem.steps[waiting.pop()].uses} - beneath)
        beneath |= new
    leaves = (label for label in beneath if not theorem.steps[label].uses)
    return {label for label in leaves if quantity.free <= theorem.steps[label].statement.show.free}
