"""Calling a function of this package in a worker, under a hard limit."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from kronproof.audit import pool
from kronproof.derive.budget import Budget
from kronproof.terms import ClaimError


class Stopped(ClaimError):
    """The work passed its limit of time or memory."""


@dataclass(frozen=True)
class _Call:
    modules: tuple[str]
    function: str
    arguments: tuple[Any, ...]
    limit: float | None  # for a budget, whose clock must start in the worker

    def __call__(self) -> Any:
        import numpy as np

        function = getattr(import_module(*self.modules), self.function)
        budget = {} if self.limit is None else {"budget": Budget(self.limit)}
        try:
            with np.errstate(all="ignore"):
                return function(*self.arguments, **budget)
        except ClaimError as error:
            return error


def call(name: str, *arguments: Any, seconds: float, budgeted: bool = False) -> Any:
    """What `module.function` returns. Its `ClaimError` is raised here.

    A `budgeted` function also gets the `budget` that its checks have within the limit.
    """
    module, function = name.split(".")
    job = _Call((f"kronproof.derive.{module}",), function, arguments, seconds if budgeted else None)
    value, failure, _ = pool.run(pool.Task(job, seconds))
    if failure:
        raise Stopped(f"no result was reached. {failure}")
    if isinstance(value, ClaimError):
        raise value
    return value
