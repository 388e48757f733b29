"""Getting a step's Python code to a worker, with the settings that it was written for.

A worker runs the file or the module that made the step, if it can. A script or a notebook cannot be
run again, so its functions are sent whole, with the settings that are in force.
"""

from __future__ import annotations

import io
import pickle
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from numbers import Number
from typing import Any

from kronproof.audit import origins
from kronproof.audit.checks import Check, Finding, Outcome, compact
from kronproof.audit.deferral import deferring
from kronproof.audit.neighbours import is_authors
from kronproof.audit.settings import Settings
from kronproof.runtime.limits import Limit
from kronproof.runtime.tasks import Task

Witnesses = Sequence[Mapping[str, Any]]

_WITHOUT_ASSERTIONS = Finding(
    "undecided", "Python removed the check's assertions: run it without -O and PYTHONOPTIMIZE."
)


def check_task(check: Check, witnesses: Witnesses, limit: Limit, megabytes: int) -> Task:
    """The task of running a check in a process of its own."""
    if place := origins.place_of(check):
        return Task(_ByAddress(check, witnesses, *place), limit, megabytes, _Rerun(place[0]))
    if sys.flags.optimize:
        return Task(_WITHOUT_ASSERTIONS.to_json, limit, megabytes)
    # Making a record of the settings imports the libraries that have them.
    return Task(_Whole(check, witnesses, Settings()), limit, megabytes, setup=Settings)


@dataclass(frozen=True)
class _Rerun:
    """Run an audit again, for its checks alone."""

    origin: origins.File | origins.Module

    def __call__(self) -> None:
        with deferring():
            self.origin()


@dataclass(frozen=True)
class _Job:
    check: Check
    witnesses: Witnesses

    @property
    def modules(self) -> tuple[str, ...]:
        return (__name__, *self.check.modules)

    def __call__(self) -> Outcome:
        return compact(self.check.run(self.witnesses))


@dataclass(frozen=True)
class _ByAddress(_Job):
    origin: origins.File | origins.Module
    address: origins.Address

    def __reduce__(self) -> tuple[Any, ...]:
        return _find, (self.origin, self.address, _dumps(self.witnesses))


@dataclass(frozen=True)
class _Whole(_Job):
    settings: Settings

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        name = getattr(self.check.function, "__module__", "")
        if name in sys.modules and not origins.Module(name).can_run_again:
            cloudpickle.register_pickle_by_value(sys.modules[name])
        return _load, (_dumps((self.check, self.witnesses, self.settings)), _authors_constants())


def _find(origin: origins.File | origins.Module, address: origins.Address, data: bytes) -> _Job:
    return _Job(origins.find(origin, address), pickle.loads(data))


def _load(data: bytes, constants: Mapping[str, bytes]) -> _Job:
    check, witnesses, settings = pickle.loads(data)
    for name in constants.keys() & sys.modules.keys():
        vars(sys.modules[name]).update(pickle.loads(constants[name]))
    settings.apply()  # last, since importing the author's modules may have changed them
    return _Job(check, witnesses)


def _authors_constants() -> dict[str, bytes]:
    """The plain data in the author's modules, which a script may have set: `model.SIZE = 8`."""
    constants = {}
    for name, module in list(sys.modules.items()):
        names = getattr(module, "__dict__", {})
        if name != "__main__" and is_authors(names.get("__file__") or "<none>"):
            with suppress(RecursionError):  # a list that holds itself
                plain = {k: v for k, v in names.items() if k[:2] != "__" and _is_plain(v)}
                constants[name] = _dumps(plain)
    return constants


def _is_plain(value: Any) -> bool:
    import numpy as np

    if type(value) in (list, tuple, set, frozenset):
        return all(map(_is_plain, value))
    if type(value) is dict:
        return all(map(_is_plain, value.items()))
    if type(value) is np.ndarray:
        return not value.dtype.hasobject
    return value is None or type(value) is str or isinstance(value, Number)


def _dumps(value: Any) -> bytes:
    """As cloudpickle does it, but for two things that it gets wrong."""
    import cloudpickle
    import mpmath

    # A copy of `mp`, or of a function that is bound to it, would have a precision of its own.
    shared = {id(x): name for name, x in vars(mpmath).items() if not name.startswith("_")}
    cached = type(cache(abs))

    class Pickler(cloudpickle.Pickler):
        def reducer_override(self, value: Any) -> Any:
            if id(value) in shared and value is not mpmath:
                return getattr, (mpmath, shared[id(value)])
            if type(value) is cached and not origins.Module(value.__module__).can_run_again:
                return _cached, (value.__wrapped__, value.cache_parameters())
            return super().reducer_override(value)

    data = io.BytesIO()
    Pickler(data).dump(value)
    return data.getvalue()


def _cached(function: Callable[..., Any], parameters: Mapping[str, Any]) -> Callable[..., Any]:
    return lru_cache(**parameters)(function)
