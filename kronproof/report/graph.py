"""The layout of a proof graph: the theorem on the left, and each step to the right of its users."""

from graphlib import TopologicalSorter
from statistics import mean
from typing import NamedTuple

from kronproof.audit.results import Result

BOX_HEIGHT = 24
_ROW, _GAP, _LETTER, _PADDING = 32, 44, 7.3, 16


class Box(NamedTuple):
    result: Result
    x: int
    y: int
    width: int


class Layout(NamedTuple):
    boxes: list[Box]
    edges: list[tuple[Box, Box]]  # from a step to one that it uses
    width: int
    height: int


def layout(root: Result) -> Layout:
    uses = _graph(root)
    users: dict[Result, list[Result]] = {step: [] for step in uses}
    for step, used in uses.items():
        for other in used:
            users[other].append(step)
    depths: dict[Result, int] = {}
    for step in reversed([*TopologicalSorter(uses).static_order()]):
        depths[step] = 1 + max((depths[user] for user in users[step]), default=-1)

    boxes: dict[Result, Box] = {}
    x = 1
    for depth in range(max(depths.values()) + 1):
        column = [step for step in uses if depths[step] == depth]
        wanted = {step: mean([boxes[user].y for user in users[step]] or [1]) for step in column}
        y = 1
        for rank, step in enumerate(sorted(column, key=wanted.__getitem__)):
            # As near to its users as the steps above and below it allow.
            y = max(y, int(wanted[step]) - _ROW * (len(column) - rank - 1))
            boxes[step] = Box(step, x, y, int(_LETTER * len(step.label)) + _PADDING)
            y += _ROW
        x += max(boxes[step].width for step in column) + _GAP
    edges = [(boxes[step], boxes[other]) for step, used in uses.items() for other in used]
    height = max(box.y for box in boxes.values()) + BOX_HEIGHT + 2
    return Layout([*boxes.values()], edges, x - _GAP + 2, height)


def _graph(root: Result) -> dict[Result, list[Result]]:
    """What each step uses. A chain stands for its links that are proved, with no erratum."""
    uses: dict[Result, list[Result]] = {}
    waiting = [root]
    while waiting:
        if (step := waiting.pop()) not in uses:
            shown: list[Result] = []
            for used in step.uses:
                is_folded = step.node.step.links and used and not used.erratum
                shown += used.uses if is_folded else [used]
            uses[step] = list(dict.fromkeys(shown))
            waiting += reversed(uses[step])
    return uses
