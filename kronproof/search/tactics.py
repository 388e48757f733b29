"""The table of tactics. Each theory enters its own, in its `search/__init__.py`."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from kronproof.kernel import Goal
from kronproof.logic import has_matrices
from kronproof.logic.randomness import has_randomness
from kronproof.logic.registry import Registry
from kronproof.search.plan import Tactic


def any_goal(goal: Goal) -> bool:
    return True


def on_numbers(goal: Goal) -> bool:
    """Whether the goal speaks only of numbers, and of families and functions of numbers."""
    return not any(map(has_matrices, goal.terms))


def on_random_goals(goal: Goal) -> bool:
    """Such a goal gets only the tactics that are entered for it, and they leave plain goals."""
    return any(map(has_randomness, goal.terms))


class Entry(NamedTuple):
    """A tactic, and when it is tried.

    Attributes:
        place: Tactics are tried from the lowest place up, and by name at a tie. Below 1000 are
            those that close a goal at once or take it apart, and from 3000 on those that gamble.
        cost: What it takes of the allowance: 0 if it is cheap and loses nothing.
        applies: Whether it is meant for a goal.
    """

    place: int
    cost: int
    tactic: Tactic
    applies: Callable[[Goal], bool]


TACTICS: Registry[Entry] = Registry("search")

# Tests for goals whose tactics cost more than a quick search for a witness, which then goes first.
REFUTED_FIRST: Registry[Callable[[Goal], bool]] = Registry("search")


def enter(
    tactic: Tactic, *, place: int, cost: int = 0, applies: Callable[[Goal], bool] = on_numbers
) -> None:
    name = f"{tactic.__module__}.{getattr(tactic, '__name__', '')} at {place}"
    TACTICS.add(name, Entry(place, cost, tactic, applies))


@cache
def in_order() -> tuple[Entry, ...]:
    table = TACTICS.table
    return tuple(table[name] for name in sorted(table, key=lambda x: (table[x].place, x)))


def tactics_for(goal: Goal) -> Iterator[Entry]:
    """The tactics that apply to the goal, in the order in which they are tried."""
    if on_random_goals(goal):
        yield from (entry for entry in in_order() if entry.applies is on_random_goals)
        return
    passes: dict[Callable[[Goal], bool], bool] = {}  # most goals close before all are asked
    for entry in in_order():
        if entry.applies not in passes:
            passes[entry.applies] = entry.applies(goal)
        if passes[entry.applies]:
            yield entry
