"""Calling a function of this package in a worker, under a hard limit."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from kronproof.audit import pool
from kronproof.terms import ClaimError


class Stopped(ClaimError):
    """The work passed its limit of time or memory."""


@dataclass(frozen=True)
class _Call:
    modules: tuple[str]
    function: str
    arguments: tuple[Any, ...]

    def __call__(self) -> Any:
        import numpy as np

        try:
            with np.errstate(all="ignore"):
                return getattr(import_module(*self.modules), self.function)(*self.arguments)
        except ClaimError as error:
            return error


def require_timeout(seconds: float) -> None:
    if not 0 < seconds <= 1e6:
        raise ClaimError(f"the timeout is {seconds}; it must be between 0 and 1e6 seconds")


def call(name: str, *arguments: Any, seconds: float) -> Any:
    """What `module.function` returns. Its `ClaimError` is raised here."""
    module, function = name.split(".")
    job = _Call((f"kronproof.derive.{module}",), function, arguments)
    value, failure, _ = pool.run(pool.Task(job, seconds))
    if failure:
        raise Stopped(f"no result was reached. {failure}")
    if isinstance(value, ClaimError):
        raise value
    return value
