"""Slips that show against the rest of the manuscript, even where a link's own reason is unread."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kronproof.manuscript.facts import features
from kronproof.manuscript.links import Fact, Link, Origin, Question
from kronproof.manuscript.slips import REVERSED, Edit, edits
from kronproof.syntax.tex.expression import Expression, Op, walk

_LONG_SIDE, _LONG_PART, _SHORT_PART = 20, 5, 3  # in nodes. Shorter ones are often alike by chance
_MAX_TWINS = 3


def is_against(statement: Expression, chain: Sequence[Expression]) -> bool:
    """Whether most inequalities of its chain run the other way, so that the chain says nothing."""
    if statement.text not in REVERSED:
        return False
    ways = [_rises(x) == _rises(statement) for x in chain if x.text in REVERSED]
    return 2 * sum(ways) < len(ways)


def turns_back(question: Question) -> bool:
    """Whether the link before or after it runs the other way, so that one of the two is a slip."""
    link, others = question.statement, filter(None, question.neighbours)
    return link.text in REVERSED and any(
        x.text in REVERSED and _rises(x) != _rises(link) for x in others
    )


def _rises(statement: Expression) -> bool:
    return statement.text in ("<", r"\le", r"\preceq")


def with_twins(links: Sequence[Link]) -> list[Link]:
    """Give each long link the others that have its left side and its quantities."""
    groups: dict[object, list[Link]] = defaultdict(list)
    for link in links:
        if link.question and _size((statement := link.question.statement).args[1]) >= _LONG_SIDE:
            groups[statement.args[0], statement.text, features(statement)].append(link)
    changed = {}
    for group in groups.values():
        asked = [(link, link.question) for link in group if link.question]
        for link, question in asked:
            others = [x for x in asked if x[0] is not link][:_MAX_TWINS]
            if others and all(x.statement != question.statement for _, x in others):
                changed[link.label] = link._replace(
                    question=question._replace(twins=tuple(Fact(x.statement) for _, x in others)),
                    origins=(*link.origins, *(Origin(x.source) for x, _ in others)),
                )
    return [changed.get(link.label, link) for link in links]


def miscopied(question: Question) -> Iterator[Edit]:
    """The edits that restore a part which stands both before and after one side."""
    link = question.statement
    for position, neighbour in enumerate(question.neighbours):
        if neighbour is None:
            continue
        side, opposite, beyond = (
            link.args[position],
            link.args[1 - position],
            neighbour.args[position],
        )
        carried = {*walk(opposite)} & {*walk(beyond)} - {*walk(side)}
        carried = {x for x in carried if len([*walk(x, into_atoms=False)]) >= _LONG_PART}
        for edit in edits(link) if carried else ():
            mended = {*walk(edit.link.args[position])}
            lost = {x for x in walk(side) if x.args and x not in mended}
            if mended & carried and lost.isdisjoint(walk(opposite, beyond)):
                yield edit


def changed_signs(link: Expression) -> Iterator[Edit]:
    """The edits of a sign that make a part of one side like a part of the other."""
    for edit in (x for x in edits(link) if x.kind == "sign"):
        position = int(edit.link.args[0] == link.args[0])
        side, mended, opposite = (
            link.args[position],
            edit.link.args[position],
            link.args[1 - position],
        )
        restored = {*walk(opposite)} & {*walk(mended)} - {*walk(side)}
        # A term's own sign tells nothing within brackets, and an exponent's nothing in a fraction.
        terms = {*mended.args} & {*opposite.args} if mended.op is opposite.op is Op.ADD else ()
        is_long = (_size(x) > _SHORT_PART for x in restored if x.op is not Op.NEG or x in terms)
        exponents = (x.args[1] for x in walk(side) if x.op is Op.POW)
        lost = {*walk(side)} - {*walk(mended)}
        if any(is_long) and edit.old not in exponents and lost.isdisjoint(walk(opposite)):
            yield edit


def is_borne_out(question: Question, edit: Edit) -> bool:
    """Whether the next or the last line has a part as the edit would have it."""
    if edit.kind == "relation":
        return turns_back(question)
    beyond = [x.args[position] for position, x in enumerate(question.neighbours) if x]
    new = {*walk(edit.link)} - {*walk(question.statement)}
    return any(x in new and _size(x) >= _SHORT_PART for x in walk(*beyond))


def _size(expression: Expression) -> int:
    return sum(1 for _ in walk(expression))
