"""One paper's part of the page: its views, their addresses, and the links between them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from kronproof.audit.findings import RootCause
from kronproof.audit.results import Report, Result
from kronproof.derive.ledgers.ledger import ledgers
from kronproof.derive.ledgers.losses import Losses
from kronproof.exposition.document import WrittenProof
from kronproof.logic import ClaimError
from kronproof.report import wording


@dataclass(frozen=True)
class PaperViews:
    """An overview, and a view of each step, finding and graph.

    Attributes:
        name: The paper's name, made unique on the page.
    """

    name: str
    report: Report
    proofs: Mapping[Result, WrittenProof]

    def address(self, *parts: object) -> str:
        """What follows the `#` in a link: `minimax`, `minimax/step/136` or `minimax/finding/2`."""
        return "/".join(quote(str(part), safe="") for part in (self.name, *parts))

    @cached_property
    def findings(self) -> dict[int, RootCause]:
        """By their numbers."""
        return dict(enumerate(self.report.findings, start=1))

    def findings_at(self, result: Result) -> dict[int, RootCause]:
        return {n: x for n, x in self.findings.items() if result.label in x.labels}

    def findings_under(self, result: Result) -> dict[int, RootCause]:
        """Those that affect a main result."""
        return {n: x for n, x in self.findings.items() if result.label in x.affects}

    @cached_property
    def graphs(self) -> dict[Result, dict[Result, str]]:
        """For each step that has a graph, all forms of its main result, and what each one is."""
        graphs: dict[Result, dict[Result, str]] = {}
        for result in self.report.headlines:
            forms = {result: wording.PROVENANCES[result.provenance]}
            forms.setdefault(self.report.repaired(result.label), "as repaired")
            for name, form in wording.our_forms(self.report, result.label):
                forms.setdefault(form, "by our route" if name.startswith("as ") else name)
            graphs |= dict.fromkeys(forms, forms) | graphs
        return graphs

    @cached_property
    def users(self) -> dict[Result, list[Result]]:
        users: dict[Result, list[Result]] = {result: [] for result in self.report}
        for result in self.report:
            for used in dict.fromkeys(result.uses):
                users[used].append(result)
        return users

    def repaired_by(self, result: Result) -> list[str]:
        """The labels of the steps for which this one stands once the repairs are made."""
        return [label for label, repair in self.report.repairs.items() if repair == result.label]

    def results_above(self, result: Result) -> list[Result]:
        """The other main results whose proofs rest on the step."""
        return [
            x for x, below in self._beneath.items() if result.label in below and x is not result
        ]

    @cached_property
    def _beneath(self) -> dict[Result, set[str]]:
        outline = self.report.outline
        return {self.report[step.label]: outline.beneath(step) for step in outline.headlines}

    def losses(self, result: Result) -> Losses | None:
        """The ledger of a main result, if the audit has one that follows its graph."""
        ledger = ledgers(self.report.paper).get(result.label)
        with suppress(ClaimError):  # `kronproof ledger` says why there is none
            return ledger.compute() if ledger and not ledger.entries else None
        return None

    def words_of(self, result: Result) -> str:
        """What a search looks in."""
        step, erratum = result.node.step, result.erratum
        words = [result.label, step.headline, result.statement, step.text, step.note]
        words += [finding.sentence for finding in self.findings_at(result).values()]
        return " ".join(dict.fromkeys([*words, erratum.sentence if erratum else ""]))
