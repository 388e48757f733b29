"""Giving up work that has run past its time, wherever it is.

Whatever a long loop must call again and again has a `checkpoint`: building a term, evaluating
one, multiplying monomials. An interruption only ever loses a result, so trusted code lets it pass.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

_INTERVAL = 0.002  # seconds between two looks at a limit, whose own clock is slow to read


class OutOfTime(Exception):
    """The work has used up its time."""


class _Limit:
    def __init__(self, is_passed: Callable[[], bool]) -> None:
        self.is_passed, self.next_look = is_passed, 0.0


_LIMIT: ContextVar[_Limit | None] = ContextVar("limit", default=None)


@contextmanager
def interrupted_when(is_passed: Callable[[], bool] | None) -> Iterator[None]:
    """Have checkpoints raise `OutOfTime` once this is true. With None, they do nothing."""
    token = _LIMIT.set(_Limit(is_passed) if is_passed else None)
    try:
        yield
    finally:
        _LIMIT.reset(token)


def checkpoint() -> None:
    """Raise `OutOfTime` if the limit in force has passed."""
    if (limit := _LIMIT.get()) and monotonic() >= limit.next_look:
        if limit.is_passed():
            raise OutOfTime
        limit.next_look = monotonic() + _INTERVAL


def limit_in_force() -> Callable[[], bool]:
    """Whether it has passed, for another thread to ask while this one is in a library."""
    return limit.is_passed if (limit := _LIMIT.get()) else lambda: False
