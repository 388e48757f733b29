"""Telling a slip from a missing hypothesis. In doubt, a link is not flagged."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice, permutations
from statistics import median

from kronproof.manuscript.assumptions import Floors, fewest, possible_floors
from kronproof.manuscript.case import Case
from kronproof.manuscript.customs import in_base
from kronproof.manuscript.differences import is_a_reordering
from kronproof.manuscript.echoes import changed_signs, is_borne_out, miscopied, turns_back
from kronproof.manuscript.hypotheses import Hypotheses
from kronproof.manuscript.links import Outcome, Question
from kronproof.manuscript.premises import Setting, indices_in, is_bound, unfoldings
from kronproof.manuscript.slips import Edit, edits, lost_factors, renamings, reversal
from kronproof.manuscript.trials import Trial
from kronproof.search.decide import OPEN
from kronproof.syntax.tex.conventions import Shape
from kronproof.syntax.tex.expression import (
    IDENTITY,
    Expression,
    Op,
    atoms,
    free_symbols,
    rewritten,
    walk,
)
from kronproof.syntax.tex.printing import to_latex
from kronproof.syntax.tex.quantities import is_an_unknown_series
from kronproof.syntax.tex.shapes import Shapes
from kronproof.syntax.tex.vocabulary import UP_TO_A_CONSTANT

_FAULT_SHARE = 3 / 16  # of a link's time, since a long search seldom finds one
_TIGHT = 0.02  # a mended inequality must come this near to equality somewhere
_NEAR_MISSES, _MOST_FACTS = 5, 5
_REGIMES = 16


def fault(case: Case) -> Outcome | None:
    """The verdict `suspect` or `refuted`, with a witness, if it is deserved."""
    question, link = case.question, case.link
    if not _can_be_blamed(question.statement):
        return None
    has_decimals = any(x.op is Op.NUMBER and "." in x.text for x in walk(link))
    # Of a chain that leads to a contradiction, each link is still meant to hold.
    may_be_absurd = question.may_be_absurd and not any(question.neighbours)
    if not question.is_context_whole and (may_be_absurd or has_decimals):
        return None
    needs_no_context = question.is_context_whole or not any(x.is_atom for x in walk(link))
    case.deadline.share = case.deadline.used + _FAULT_SHARE
    proposed = chain(_echoed(case), _corrections(case), _misnamed(case))
    found = ((setting, edit) for setting, edit in proposed if not _undoes_a_shift(link, edit))
    setting, edit = (None, None) if _is_one_change(question) else next(found, (None, None))
    case.deadline.share += _FAULT_SHARE  # for excuses
    if not (edit or needs_no_context) or (not question.is_context_whole and _is_excused(case)):
        return None
    if setting is None or question.is_context_whole:
        setting = _with_all_facts(case)
    variants = (setting,) if needs_no_context else (setting, setting.coarsened())
    for variant in dict.fromkeys(variants):
        failure = case.refuted(variant, {} if needs_no_context else case.tried(variant)[1])
        if failure and failure.verdict and failure.kind == "refuted":
            verdict = "refuted" if needs_no_context else "suspect"
            # The witness gives the values, so no assumption is listed.
            more: Outcome = {"correction": edit and _described(edit), "assumptions": []}
            return failure.outcome(verdict, failure.verdict.detail) | more
    return None


def _is_one_change(question: Question) -> bool:
    """Whether a lone link only changes a sign, which its author then meant, as by a symmetry."""
    link = question.statement
    is_alone = link.text == "=" and not any(question.neighbours)
    return is_alone and any(x.kind == "sign" and len({*x.link.args}) == 1 for x in edits(link))


def _undoes_a_shift(link: Expression, edit: Edit) -> bool:
    """Whether it changes a shifted index over a set. The shift may permute it, as in a group."""
    members = {x.args[1] for x in walk(link) if x.op is Op.OVER}
    shifted = (x for x in edit.old.args if x.op is Op.ADD)
    return edit.kind == "index" and not members.isdisjoint(walk(*shifted))


def _with_all_facts(case: Case) -> Setting:
    closest = min(case.unfolded, key=lambda setting: len(setting.unmatched))
    facts = [x for x in enumerate(case.question.facts) if x[1].statement.op is Op.COMPARE]
    return closest.given(
        [(n, closest.applied(x.statement)) for n, x in facts if n not in closest.used]
    )


def _is_excused(case: Case) -> bool:
    """Whether it holds with what is said after it, or with logarithms to another base."""
    excuses = case.question.excuses
    facts = (*excuses, *case.question.facts)
    return any(
        link != case.link or any(number < len(excuses) for number in setting.used)
        for link in dict.fromkeys(in_base(case.link, name) for name in ("log", "log2"))
        if excuses or link != case.link
        for setting in case.plausible([*unfoldings(link, facts)], facts)
    )


def _echoed(case: Case) -> Iterator[tuple[Setting, Edit]]:
    """The corrections that its chain, or another printing of it, calls for."""
    question, link = case.question, case.link
    alone = Setting(link).given(Hypotheses(Setting(link), question.facts).bounds)
    if question.is_against_its_chain:
        yield alone, reversal(link)
    yield from ((alone, edit) for edit in miscopied(question))
    for edit in changed_signs(link):
        # The change alone may be a way to bound the side.
        left, right = link.args
        new_left, new_right = edit.link.args
        change = (new_right, right) if new_left == left else (left, new_left)
        trial, floors = case.tried(Setting(link.with_args(change)))
        if trial.holds(possible_floors(trial) | floors) is False:
            yield alone, edit
    for number, (twin, *_) in enumerate(question.twins, len(question.facts)):
        alike = next((x for x in edits(link) if x.link == twin), None)
        sides = (twin.args[1], link.args[1])
        setting, converse = (
            Setting(link.with_args(x), used=(number,)) for x in (sides, sides[::-1])
        )
        if alike and case.holds(setting) is False and case.holds(converse) is False:
            yield setting, alike  # neither implies the other


def _near_misses(case: Case) -> list[Setting]:
    """The settings in which every quantity is accounted for, or all but one."""
    facts = case.question.facts
    found = [
        setting if setting.hypotheses else setting.given(Hypotheses(setting, facts).bounds)
        for setting in case.settings(case.unfolded, facts)
        if len(setting.loose) <= 1 and len(setting.used) <= _MOST_FACTS
    ]
    return sorted(dict.fromkeys(found), key=_distance)


def _distance(setting: Setting) -> tuple[int, int]:
    """Its loose quantities, and then the entropies that only one of its hypotheses has."""
    counts = Counter(x for x in walk(setting.link, *setting.hypotheses) if x.op is Op.ENTROPY)
    strays = sum(counts[x] == 1 for x in walk(*setting.hypotheses) if x.op is Op.ENTROPY)
    return len(setting.loose), strays


def _corrections(case: Case) -> Iterator[tuple[Setting, Edit]]:
    if not (near_misses := _near_misses(case)):
        return
    shapes = Shapes([case.link], dict(case.question.shapes))
    # In floats a vector is a number, and so has a reciprocal.
    every = [
        edit
        for edit in edits(case.link)
        if edit.new.op is not Op.DIV or shapes.of(edit.new.args[1]) is Shape.NUMBER
    ]
    turned = [edit for edit in every if edit.kind == "relation"]  # one edit is quickly tried
    for rank, setting in enumerate(near_misses if turned else near_misses[:_NEAR_MISSES]):
        candidates = every if rank < _NEAR_MISSES else turned
        trial, floors = case.tried(setting.coarsened())
        if trial.holds(floors) is not False:
            continue
        if candidates is turned and not any(_likely_edits(case, setting, turned)):
            continue
        may_be_meant = _holds_in_some_regime(trial, floors)
        candidates = [
            edit for edit in candidates if not may_be_meant or is_borne_out(case.question, edit)
        ]
        for edit, mended in islice(_likely_edits(case, setting, candidates), 2):
            if any(map(partial(_stands, case), dict.fromkeys((mended.coarsened(), mended)))):
                yield setting, edit
        for edit in lost_factors(case.link) if setting.loose and not may_be_meant else ():
            mended = setting._replace(link=setting.applied(edit.link))
            if not mended.loose and case.follows(mended) and _mends_a_neighbour(case, edit):
                yield setting, edit


def _misnamed(case: Case) -> Iterator[tuple[Setting, Edit]]:
    """An identity but for one quantity, which has the letter of another and not its scripts.

    That may be meant if it is all that the link changes, if the two may share a law, or if a fact
    brings in a second name for one thing. No name is the same as each term of a sum.
    """
    link, indices = case.link, indices_in(case.link)
    averaged = {*walk(*(x for x in walk(link) if x.op in (Op.MEAN, Op.ENTROPY)))}
    for setting in case.unfolded if link.text == "=" else ():
        for edit in renamings(link, atoms(setting.link)) if 0 < len(setting.loose) <= 2 else ():
            is_summed = not indices.isdisjoint(free_symbols(edit.new))
            if (
                is_a_reordering(edit.link)
                or edit.old in averaged
                or (setting.used and not is_summed)
            ):
                continue
            mended = setting._replace(link=setting.applied(edit.link))
            if not mended.loose and case.is_confirmed(mended):
                yield setting, edit


def _mends_a_neighbour(case: Case, edit: Edit) -> bool:
    """Whether the next or the last link fails too, and holds once their common side is edited."""
    facts = case.question.facts

    def seems_true(link: Expression) -> bool:
        return any(True for _ in case.plausible([*unfoldings(link, facts)], facts))

    return any(
        seems_true(other.with_args(edit.new if x == edit.old else x for x in other.args))
        and not seems_true(other)
        for other in case.question.neighbours
        if other and edit.old in other.args
    )


def _stands(case: Case, setting: Setting) -> bool:
    """An inequality needs a proof. An equation does not hold at random points by chance.

    But there a matrix has one entry, which says little of a trace or a determinant.
    """
    is_equation = setting.link.text == "="
    if is_equation and all(x.text not in ("trace", "det") for x in walk(case.link)):
        return case.is_confirmed(setting)
    reading = case.decided(setting, fewest(*case.tried(setting)))
    return reading is not None and reading.kind in ("proved", *(OPEN if is_equation else ()))


def _likely_edits(
    case: Case, setting: Setting, candidates: Sequence[Edit]
) -> Iterator[tuple[Edit, Setting]]:
    """First those that make it exact, since many an edit mends an inequality widely."""
    floors = case.tried(setting)[1] | case.tried(setting.coarsened())[1]
    is_exact_as_printed = cache(lambda: setting.link.text != "=" and _is_exact(setting, floors))
    inexact = []
    for edit in candidates:
        is_a_turn = edit.kind == "relation" and not turns_back(case.question)
        if is_a_turn and _may_be_a_converse(case.link, setting):
            continue
        if edit.kind == "constant" and _has_a_generic_constant(case.link):
            continue
        if edit.kind == "index" and setting.loose:
            continue
        case.deadline.check()
        mended = setting._replace(link=setting.applied(edit.link))
        if _changes_a_denominator(setting, mended):
            continue
        if _is_exact(mended, floors) and (edit.kind == "relation" or not is_exact_as_printed()):
            if case.follows(mended):
                yield edit, mended
        elif mended.link.text != "=" and _may_leave_room(edit, setting):
            coarse = mended.coarsened()
            if (trial := Trial(coarse.link, coarse.hypotheses)).holds(floors):
                margins = list(trial.margins(floors, 24))
                if edit.kind == "relation" or min(margins) < _TIGHT:
                    inexact.append((median(margins), edit, mended))
    yield from (found[1:] for found in sorted(inexact, key=lambda found: found[0]))


def _is_exact(setting: Setting, floors: Floors) -> bool:
    """Whether its sides are equal where its hypotheses leave no room."""
    tight = tuple(map(_as_equation, setting.hypotheses))
    exact = setting._replace(link=setting.link._replace(text="="), hypotheses=tight)
    exact = exact.coarsened() if tight else exact
    return bool(Trial(exact.link, exact.hypotheses).holds(floors))


def _changes_a_denominator(setting: Setting, mended: Setting) -> bool:
    """One whose sign is a hypothesis, which was not meant for the edited link."""
    old, new = ({x.args[1] for x in walk(y.link) if x.op is Op.DIV} for y in (setting, mended))
    return any(x.args[0].op is Op.ADD and x.args[0] in old - new for x in setting.hypotheses)


def _has_a_generic_constant(link: Expression) -> bool:
    """A c that one side of an inequality brings in takes up any number."""
    left, right = ({x for x in atoms(side) if x.head in ("c", "C")} for side in link.args)
    return link.text != "=" and left != right


def _may_be_a_converse(link: Expression, setting: Setting) -> bool:
    """`a <= b` after `a >= b` proves an equation, and `a <= a/2` proves that a vanishes."""
    sides = {*setting.link.args}
    is_plain = any(all(x.is_atom or x.op is Op.NUMBER for x in y) for y in (sides, link.args))
    is_circular = any(x.is_atom and x in walk(y) for x, y in permutations(setting.link.args))
    return (
        is_plain
        or (is_circular and bool(setting.used))
        or any({*x.args} == sides for x in setting.hypotheses)
    )


def _may_leave_room(edit: Edit, setting: Setting) -> bool:
    """Whether an edit can be believed, though the link that it gives is not an identity."""
    if setting.loose or (edit.kind != "relation" and edit.new in edit.link.args):
        return False
    return all(map(is_bound, setting.hypotheses)) or edit.kind == "relation"


def _as_equation(hypothesis: Expression) -> Expression:
    """The case in which a premise leaves no room. A bound such as x > 0 stays as it is."""
    if is_bound(hypothesis):
        return hypothesis
    return rewritten(hypothesis, lambda x: x._replace(text="=") if x.op is Op.COMPARE else None)


def _holds_in_some_regime(trial: Trial, floors: Floors) -> bool:
    """Whether an inequality holds for small, large or positive quantities, as may be meant."""

    def holds(regime: int) -> bool:
        def is_small(text: str) -> bool:
            return bool(regime if regime < 2 else zlib.crc32(f"{regime}{text}".encode()) % 5 < 2)

        has_room = False
        for margin in trial.margins(floors, 10, is_small):
            if margin < 0:
                return False
            has_room |= margin > 0
        return has_room

    if trial.link.text == "=":
        return False
    return bool(trial.holds({**possible_floors(trial), **floors})) or any(
        map(holds, range(_REGIMES))
    )


def _described(edit: Edit) -> dict[str, str]:
    old, new, link = map(to_latex, (edit.old, edit.new, edit.link))
    return {"kind": edit.kind, "old": old, "new": new, "link": link}


def _can_be_blamed(link: Expression) -> bool:
    """What is unread does no harm if both sides have it."""
    left, right = ({x for x in walk(side) if x.op is Op.UNREAD} for side in link.args)
    # The trace of the identity is a dimension, and the manuscript's name for that is not known.
    sizes = (x for x in walk(link) if x.text in ("trace", "det") and IDENTITY in walk(x))
    has_limit = any(x.op is Op.ORDER or is_an_unknown_series(x) for x in walk(link))
    is_exact = link.text not in (r"\ne", *UP_TO_A_CONSTANT)
    return is_exact and left == right and not has_limit and not any(sizes)
