"""A theorem, and the values at which its proof is accounted for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from kronproof.audit.arguments import NameList, listed, names
from kronproof.audit.names import name_of
from kronproof.audit.paper import Paper
from kronproof.audit.record import Record
from kronproof.derive.constants.rows import Entry, rows_of
from kronproof.derive.constants.table import Table
from kronproof.derive.ledgers.graph import theorem_of
from kronproof.derive.workers import call, limit_of
from kronproof.runtime import pool
from kronproof.syntax.scope import Source

SECONDS = 60.0

_LEDGERS: dict[Record, dict[str, Ledger]] = {}


def ledgers(paper: Record) -> dict[str, Ledger]:
    """The ledgers that have been made for a paper, by name."""
    return dict(_LEDGERS.get(paper, {}))


def ledger_of(paper: Paper, label: str) -> Ledger:
    """The ledger of any step. That of a repair or a sharpening has the values of the original."""
    made = ledgers(paper)
    if label in made:
        return made[label]
    original = made.get(label.removesuffix(".repaired").removesuffix(".sharpened"))
    ledger = Ledger(paper, label, at=original.at if original else {})
    ledger.free = original.free if original else []
    return _LEDGERS[paper].pop(label)


def _by_name(values: Mapping[Any, Any]) -> dict[str, Any]:
    """A term such as `norm(b)` stays as it is written."""
    return {x if isinstance(x, str) and "(" in x else name_of(x): values[x] for x in values}


class Ledger:
    """The factor that each step of a theorem's proof loses. Making one computes nothing.

    Args:
        paper: The audit, whose graph supplies the steps.
        name: The label of the theorem, which must be an inequality.
        at: Values of its variables or terms, such as `{K: 2}`. Any that are left out are chosen.
        free: Its constants, which are tuned. Those in its quantity's `free_of` are anyway.
        constant: The name that marks the constant's place, for `add`.
    """

    def __init__(
        self,
        paper: Paper,
        name: str,
        *,
        at: Mapping[Any, Any] = {},
        free: NameList = (),
        constant: Any = "c",
    ) -> None:
        self.paper, self.name, self.constant = paper, name, name_of(constant)
        self.at = _by_name(at)
        self.free = names(free)
        self.entries: list[Entry] = []
        _LEDGERS.setdefault(paper, {})[name] = self

    def add(
        self,
        label: str,
        form: Source,
        note: str = "",
        *,
        exact: Source = None,
        best: Sequence[str] = (),
    ) -> Ledger:
        """Choose a step, which must be an inequality. The ledger then brackets the constants of
        the chosen steps by the kernel's verdicts, and does not follow the graph.

        Args:
            form: Its right side, with the constant's name in the constant's place.
            note: What the step does, in a few words.
            exact: The true value of its left side, from which the best constant then comes.
            best: Or else the label of a sharper step with this form, and of any steps to add to
                that one's premises. What `best` gave in the rows above is a premise too.
        """
        self.entries.append(Entry(label, form, note, exact, listed(best)))
        return self

    def compute(self, at: Mapping[Any, Any] = {}, *, timeout: float | None = None) -> Any:
        """The `Losses` or, if steps were chosen, their `Table`. `at` overrides the own values."""
        values = self.at | _by_name(at)
        if self.entries:
            rows = rows_of(self.paper, self.entries, self.constant, values, timeout)
            shown = {name: str(value) for name, value in values.items()}
            return Table(f"{self.paper.name}:{self.name}", shown, rows)
        limit = limit_of(timeout, SECONDS)
        pool.warm("kronproof.derive.ledgers.accounting")
        theorem = theorem_of(self.paper, self.name, values, self.free, ledgers(self.paper))
        return call("ledgers.accounting.account", theorem, limit.seconds, limit=limit)
