"""Deciding one link: look for a proof and, if floats speak against it, for a fault."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from kronproof.logic import ClaimError
from kronproof.manuscript.assumptions import Floors, fewest
from kronproof.manuscript.case import Case
from kronproof.manuscript.claims import Reading, read_as_claim
from kronproof.manuscript.customs import in_base
from kronproof.manuscript.faults import fault
from kronproof.manuscript.hypotheses import Hypotheses
from kronproof.manuscript.links import SUPPOSED, Outcome, Question
from kronproof.manuscript.premises import Setting, is_bound
from kronproof.manuscript.trials import Trial
from kronproof.search.deadline import OutOfTime
from kronproof.search.decide import OPEN, decide
from kronproof.search.remembered import decide_remembering
from kronproof.syntax.tex.expression import (
    INFINITY,
    ZERO,
    ZERO_VECTOR,
    Expression,
    Op,
    compare,
    walk,
)
from kronproof.syntax.tex.quantities import is_an_unknown_series
from kronproof.syntax.tex.vocabulary import CURVATURES

_VAGUE = re.compile(r"\\(pm|mp|bmod)\b")
_MAX_CLAIMS, _MAX_UNPROVED = 7, 2  # a claim that stays open has taken all its time


def judge(question: Question, seconds: float, *, fresh: bool = False) -> Outcome:
    """The verdict on a link, and its evidence."""
    case = Case(question, seconds, decide if fresh else decide_remembering)
    try:
        outcome = _settled(case) or _open(
            case, "It does not follow from the context that was read."
        )
    except OutOfTime:
        outcome = _open(case, "The search ran out of time.") | {"out_of_time": True}
    if question.counts_bits and outcome["verdict"] == "open":
        outcome = _in_bits(question, seconds / 2, fresh) or outcome
    if question.may_be_supposed and outcome["verdict"] != "proved":
        return {"verdict": "definition", "detail": SUPPOSED}
    return outcome


def _in_bits(question: Question, seconds: float, fresh: bool) -> Outcome | None:
    """A proof with logarithms to the base 2, if there is one."""
    facts = (x._replace(statement=in_base(x.statement, "log2")) for x in question.facts)
    statement = in_base(question.statement, "log2")
    binary = question._replace(statement=statement, facts=tuple(facts), counts_bits=False)
    outcome = judge(binary._replace(may_be_supposed=True), seconds, fresh=fresh)
    if outcome["verdict"] != "proved":
        return None
    return outcome | {"assumptions": [*outcome["assumptions"], r"\log = \log_2"]}


def _settled(case: Case) -> Outcome | None:
    unproved: list[Reading] = []
    attempts = islice(_attempts(case, unproved), _MAX_CLAIMS) if _is_provable(case.link) else ()
    seems_true = False
    for setting, floors in attempts:
        reading = case.decided(setting, floors)
        if reading and reading.kind == "proved":
            return reading.outcome("proved", "True as read.")
        if reading and reading.kind == "refuted" and floors == case.tried(setting)[1]:
            case.learn_false(setting)
        if reading and reading.kind in OPEN:
            unproved.append(reading)
        # Floats may meet hypotheses only where all is 0. They miss what needs two dimensions, too.
        seems_true |= not (reading and reading.kind == "refuted" and setting.hypotheses)
        if len(unproved) == _MAX_UNPROVED:
            break
    if tested := next((x._replace(verdict=None) for x in unproved if x.kind == "tested"), None):
        return tested.outcome("open", "No proof was found, and nothing against it.")
    return None if seems_true or case.question.may_be_supposed else fault(case)


def _open(case: Case, detail: str) -> Outcome:
    try:
        return read_as_claim(case.question, Setting(case.link), {}).outcome("open", detail)
    except ClaimError as error:
        return {"verdict": "open", "detail": f"It cannot be stated as a claim: {error}."}


def _attempts(case: Case, unproved: Sequence[Reading]) -> Iterator[tuple[Setting, Floors]]:
    """The settings that floats allow, each with as few assumptions as it seems to need."""
    seen = set()
    for found in case.plausible(case.unfolded, case.question.facts):
        if any(x.kind == "tested" and {*x.used} <= {*found.used} for x in unproved):
            return  # it lacks a proof, and not a fact
        if _is_degenerate(case, found) or _equates_unknowns(case, found):
            continue
        found = _with_stated_bounds(case, found)
        for setting in _generalisations(case, found):
            trial, floors = case.tried(setting)
            if setting not in seen and trial.holds(floors) is not False:
                seen.add(setting)
                yield setting, fewest(trial, floors)
        may_need_all = trial.link.text != "=" or INFINITY in walk(trial.link)
        if may_need_all and fewest(trial, floors) != floors:
            yield found, floors


def _generalisations(case: Case, setting: Setting) -> Iterator[Setting]:
    """Those that claim more with less come first, since they are quicker to prove."""
    if core := next((x for x in setting.cores() if case.holds(x)), None):
        yield core
    if all(case.question.facts[n].statement.text not in CURVATURES for n in setting.used):
        yield setting.coarsened()
    yield setting


def _equates_unknowns(case: Case, setting: Setting) -> bool:
    """Whether two of its facts have a term such as O(1) or ±1, which need not be the same twice."""
    facts = (case.question.facts[n].statement for n in setting.used)
    vague = [
        x for fact in facts for x in {*walk(fact)} if x.op is Op.ORDER or _VAGUE.search(x.text)
    ]
    return len({*vague}) < len(vague)


def _is_degenerate(case: Case, setting: Setting) -> bool:
    """Whether its facts leave both sides 0, so that any slip in them would be proved."""
    has_facts = setting.equations or not all(map(is_bound, setting.hypotheses))
    if not has_facts or {ZERO, ZERO_VECTOR} & {*case.link.args}:
        return False
    floors = case.tried(setting)[1]
    sides = (compare(side, "=", ZERO) for side in setting.link.args)
    return all(Trial(side, setting.hypotheses).holds(floors) for side in sides)


def _with_stated_bounds(case: Case, setting: Setting) -> Setting:
    """With those bounds of the manuscript that spare the proof an assumption."""

    def needed(candidate: Setting) -> int:
        return len(fewest(*case.tried(candidate)))

    stated = Hypotheses(setting, case.question.facts).bounds
    if not stated or (least := needed(setting.given(stated))) >= needed(setting):
        return setting
    for bound in stated:
        if needed(setting.given(fewer := [x for x in stated if x != bound])) <= least:
            stated = fewer
    return setting.given(stated)


def _is_provable(link: Expression) -> bool:
    """Two terms such as O(n) need not be equal, and a limit need not be attained."""
    if any(sum(x.op is Op.ORDER for x in walk(side)) > 1 for side in link.args):
        return False
    left, right = ({*filter(_is_a_limit, walk(side))} for side in link.args)
    return link.text not in ("<", ">", r"\ne") or left == right


def _is_a_limit(part: Expression) -> bool:
    return (part.op is Op.OVER and part.text != "Sum") or is_an_unknown_series(part)
