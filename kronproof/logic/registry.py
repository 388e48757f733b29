"""Tables that the theories fill, so that the core names no theory's module."""

from collections.abc import Callable, Mapping
from functools import cached_property
from importlib import import_module
from typing import Generic, Literal, TypeVar

from kronproof.logic.interruption import interrupted_when

THEORIES = (
    "reals",
    "elementary",
    "integers",
    "sums",
    "calculus",
    "polynomials",
    "analysis",
    "quantifiers",
    "matrices",
    "spectra",
    "functions",
    "sets",
    "norms",
    "probability",
    "information",
)

# The three parts of a theory's folder. The first needs nothing but `logic`, and so loads quickly.
Part = Literal["operators", "trusted", "search"]

Entry = TypeVar("Entry")
Function = TypeVar("Function", bound=Callable[..., object])


class Registry(Generic[Entry]):
    """Entries by name. The first look at the `table` imports one part of every theory."""

    def __init__(self, part: Part) -> None:
        self._part = part
        self._entries: dict[str, Entry] = {}

    def add(self, name: str, entry: Entry) -> None:
        if name in self._entries:
            raise ValueError(f"{name} is registered twice")
        self._entries[name] = entry

    def register(self, *names: str) -> Callable[[Function], Function]:
        """A decorator that enters a function under each of the names."""

        def decorate(function: Function) -> Function:
            for name in names:
                self.add(name, function)  # type: ignore[arg-type]
            return function

        return decorate

    @cached_property
    def table(self) -> Mapping[str, Entry]:
        with interrupted_when(None):  # half of a module cannot be imported again
            for theory in THEORIES:
                import_module(f"kronproof.theories.{theory}.{self._part}")
        return self._entries
