"""Getting a step's Python code to a worker.

A worker imports the module that made the step, if it can. A script or a notebook cannot be
imported, so its functions are sent whole.
"""

from __future__ import annotations

import inspect
import pickle
import sys
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from kronproof.audit.checks import Check, Outcome, compact

Address = tuple[str, str, str]  # a module, and the paper and label of a step that it makes

_CHECKS: dict[Address, Check] = {}


def register(check: Check, paper: str, label: str) -> None:
    """Note which module's body is making this step."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if frame and (module := frame.f_globals.get("__name__")):
        _CHECKS[module, paper, label] = check


class RunCheck:
    """The job of running a check."""

    def __init__(self, check: Check, witnesses: tuple[Mapping[str, Any], ...]) -> None:
        self.check, self.witnesses, self.modules = check, witnesses, check.modules

    def __call__(self) -> Outcome:
        return compact(self.check.run(self.witnesses))

    def __reduce__(self) -> tuple[Any, ...]:
        for address, check in _CHECKS.items():
            if check is self.check and _is_importable(address[0]):
                return _find, (address, self.witnesses)
        import cloudpickle

        name = getattr(self.check.function, "__module__", "")
        if name in sys.modules and not _is_importable(name):
            cloudpickle.register_pickle_by_value(sys.modules[name])
        return _load, (cloudpickle.dumps((self.check, self.witnesses)),)


def _is_importable(name: str) -> bool:
    """Whether a worker can import the module, and would not start this same run by doing so."""
    spec = getattr(sys.modules.get(name), "__spec__", None)
    if name == "__main__" or spec is None or getattr(spec, "_initializing", False):
        return False
    return any(finder.find_spec(name.partition(".")[0], None) for finder in sys.meta_path)


def _find(address: Address, witnesses: tuple[Mapping[str, Any], ...]) -> RunCheck:
    import_module(address[0])
    return RunCheck(_CHECKS[address], witnesses)


def _load(data: bytes) -> RunCheck:
    return RunCheck(*pickle.loads(data))
