"""Checks the mathematics of theory papers: proves a step, refutes it, or only tests it.

Each name is imported when it is first used, so that `import kronproof` costs nothing.
"""

import sys
from importlib import import_module

TYPE_CHECKING = False  # as `typing` has it, without the time to import that
if TYPE_CHECKING:
    from typing import Any

    from kronproof.audit import library as library
    from kronproof.audit.cases import grid as grid
    from kronproof.audit.chains import chain as chain
    from kronproof.audit.checks import Finding as Finding
    from kronproof.audit.enumeration import enumerated as enumerated
    from kronproof.audit.laws import Law as Law
    from kronproof.audit.means import take_means as take_means
    from kronproof.audit.orders import big_o as big_o
    from kronproof.audit.orders import big_omega as big_omega
    from kronproof.audit.orders import big_theta as big_theta
    from kronproof.audit.orders import little_o as little_o
    from kronproof.audit.paper import Paper as Paper
    from kronproof.audit.results import Report as Report
    from kronproof.audit.results import Result as Result
    from kronproof.audit.run import prove as prove
    from kronproof.audit.sections import Section as Section
    from kronproof.audit.simulation import simulated as simulated
    from kronproof.audit.steps import Step as Step
    from kronproof.audit.steps import Use as Use
    from kronproof.audit.steps import use as use
    from kronproof.derive.bound import Bound as Bound
    from kronproof.derive.constants.sharpest import sharpest as sharpest
    from kronproof.derive.ledgers.ledger import Ledger as Ledger
    from kronproof.logic import Claim as Claim
    from kronproof.logic import ClaimError as ClaimError
    from kronproof.report.lemma import proof_of as proof_of
    from kronproof.report.repairs import repair_of as repair_of
    from kronproof.syntax.symbolic import All as All
    from kronproof.syntax.symbolic import Exists as Exists
    from kronproof.syntax.symbolic import ForAll as ForAll
    from kronproof.syntax.symbolic import If as If

_NAMES = {
    "audit.cases": ["grid"],
    "audit.chains": ["chain"],
    "audit.checks": ["Finding"],
    "audit.enumeration": ["enumerated"],
    "audit.laws": ["Law"],
    "audit.means": ["take_means"],
    "audit.orders": ["big_o", "big_omega", "big_theta", "little_o"],
    "audit.paper": ["Paper"],
    "audit.results": ["Report", "Result"],
    "audit.run": ["prove"],
    "audit.sections": ["Section"],
    "audit.simulation": ["simulated"],
    "audit.steps": ["Step", "Use", "use"],
    "derive.bound": ["Bound"],
    "derive.ledgers.ledger": ["Ledger"],
    "derive.constants.sharpest": ["sharpest"],
    "report.lemma": ["proof_of"],
    "report.repairs": ["repair_of"],
    "logic": ["Claim", "ClaimError"],
    "syntax.symbolic": ["All", "Exists", "ForAll", "If"],
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}

__all__ = [*_HOMES, "library"]


def __getattr__(name: str) -> "Any":
    if name == "library":
        return import_module("kronproof.audit.library")
    if name not in _HOMES:
        raise AttributeError(f"module 'kronproof' has no attribute {name!r}")
    return getattr(import_module(f"kronproof.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)


if hasattr(sys.modules.get("IPython"), "get_ipython"):
    import_module("kronproof.report.notebook").register()
