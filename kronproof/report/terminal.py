"""Results as text for a terminal. Click drops the colours when the output is not one."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from click import style

from kronproof.audit.checks import counted
from kronproof.audit.names import statement_of
from kronproof.audit.results import Report, Result, point_text
from kronproof.exposition.document import WrittenProof
from kronproof.kernel.argument.standing import FAULTS, UNCHECKED
from kronproof.logic import conjuncts
from kronproof.report import wording
from kronproof.report.plain import printable
from kronproof.report.proof import as_text, proofs_of, text_of

if TYPE_CHECKING:
    from kronproof.report.repairs import ProposedRepair

# What keeps a summary to one screen.
MAX_CONCLUSIONS, MAX_FINDINGS, MAX_PROBLEMS, MAX_LABELS = 5, 12, 5, 40

_COLOURS = {
    **dict.fromkeys(("proved", "established"), "green"),
    **dict.fromkeys(("tested", "undecided", "open", "missing", "lost"), "yellow"),
    **dict.fromkeys((*FAULTS, "broken"), "red"),
}


def summary(report: Report, *, all_steps: bool = False) -> str:
    """What is true, the findings, whatever was not as recorded, and the counts."""
    paper = report.paper
    title = paper.name if paper.title == paper.name else f"{paper.name}: {paper.title}"
    lines = [style(printable(title), bold=True)]
    lines += _wrapped(paper.source, "")
    if report.conclusions:
        lines += ["", *_conclusions(report)]
    if report.findings:
        lines += ["", *_findings(report, in_full=all_steps)]
    if all_steps:
        lines += ["", *table([_step_row(result) for result in report])]
    if problems := [result for result in report if result.status != "as recorded"]:
        lines += ["", *_problems(problems, in_full=all_steps)]
    return "\n".join([*lines, "", *_wrapped(wording.totals(report), "")])


def verdict(result: Result, *, proof: bool = False) -> str:
    """One verdict, with the claim as it was understood."""
    head = f"{_coloured(wording.verdict(result))}: {printable(result.statement)}"
    written = _proof(proofs_of([result])[0]) if proof and result else []
    return "\n".join([head, *_evidence(result), *written])


def proposed_repair(repair: ProposedRepair, *, proof: bool) -> str:
    """The change, and the claim that the kernel then proved."""
    lines = [f"Proposed repair: {text_of(repair.words)}"]
    lines.append(f"{_coloured('proved')}: {printable(statement_of(repair.claim))}")
    return "\n".join(["", *lines, *(_proof(repair.lemma.proof) if proof else ())])


def explanation(report: Report, label: str) -> str:
    """All that is known of one step."""
    result = report[label]
    step = result.node.step
    name = f"{report.paper.name}:{label}" + f", {step.headline}" * bool(step.headline)
    lines = [style(printable(f"{name} ({wording.PROVENANCES[result.provenance]})"), bold=True)]
    lines.append(verdict(result, proof=True))
    fields = [("Conclusion", x.sentence) for x in report.conclusions if x.label == label]
    fields += [("Place", step.place or "")]
    fields += [("In words", step.text if result.claim else ""), ("Note", step.note)]
    if result.erratum:
        fields.append((f"Erratum ({wording.fault(result)})", result.erratum.sentence))
    for finding in report.findings:
        if label in finding.labels:
            fields.append((f"Finding ({finding.weight})", finding.sentence))
    fields.append(("Caution", wording.RECONSTRUCTION * result.fault_is_reconstructed))
    for quantity in step.statement.quantities.values() if step.statement else ():
        fields.append((f"Opaque {quantity.name}", quantity.meaning))
    fields += _uses(result)
    fields += [("Cites", "; ".join(result.citations)), ("Unexpected", result.problem)]
    fields.append(("Standing", wording.standing(result)))
    fields += [("On the author's word", text) for text in wording.assumptions(result)]
    if (repaired := report.repaired(label)) is not result:
        fields.append(("Standing as repaired", wording.standing(repaired)))
    if (repair := wording.repair(report, result)) is not None:
        fields.append((f"Repair {repair.label} ({wording.verdict(repair)})", repair.statement))
    lines += ["", *(printable(f"{name}: {text}") for name, text in fields if text)]
    return "\n".join(lines)


def _uses(result: Result) -> Iterator[tuple[str, str]]:
    """Each used step, and what it gives here. The step's own hypotheses go without saying."""
    known = set(conjuncts(result.claim.without_lets().given)) if result.claim else set()
    for used, premise in zip(result.uses, result.node.premises, strict=True):
        at = f"; with {premise.at}" if premise and premise.at else ""
        yield f"Uses {used.label}", wording.verdict(used) + at
        if premise:
            needs = ", ".join(str(term) for term in conjuncts(premise.given) if term not in known)
            yield "  which gives", f"{premise.show}" + f", if {needs}" * bool(needs)


def _conclusions(report: Report) -> Iterator[str]:
    """A row for each main result or, if they are many, a line for each sentence."""
    if len(report.conclusions) > MAX_CONCLUSIONS:
        alike: dict[str, list[str]] = {}
        for conclusion in report.conclusions:
            alike.setdefault(conclusion.sentence, []).append(conclusion.headline)
        return (x for said in alike for x in _wrapped(f"{', '.join(alike[said])}: {said}", "  "))
    unproved = {"false": "refuted", "unknown": "open"}
    rows = [(x.headline, x.standing or unproved[x.truth], x.sentence) for x in report.conclusions]
    return table(rows, wrap=True)


def _findings(report: Report, *, in_full: bool) -> Iterator[str]:
    """All of them if they are few, and otherwise those that change a statement or an argument."""
    shown = report.findings
    if not in_full and len(shown) > MAX_FINDINGS:
        shown = [finding for finding in shown if finding.is_grave][:MAX_FINDINGS]
    yield style("Findings", bold=True)
    rows = [(x.weight, f"{', '.join(x.labels)}: {wording.sentence(report, x)}") for x in shown]
    yield from table(rows, wrap=True)
    if rest := Counter(finding.weight for finding in report.findings[len(shown) :]):
        others = ", ".join(counted(count, weight) for weight, count in rest.items())
        yield from _wrapped(f"Not shown: {others}. --all-steps lists them.", "  ")


def _problems(problems: list[Result], *, in_full: bool) -> Iterator[str]:
    yield style(f"Not as expected ({len(problems):,})", bold=True)
    problems = sorted(problems, key=lambda result: result.status != "surprise")
    shown = len(problems) if in_full else MAX_PROBLEMS
    for result in problems[:shown]:
        yield from (line if in_full else _cut(line) for line in _problem(result))
    if rest := problems[shown:]:
        yield from _grouped(rest, lambda result: f"also {wording.verdict(result)}")
        yield "  --all-steps shows each of them."


def _grouped(results: list[Result], heading: Callable[[Result], str]) -> Iterator[str]:
    groups: dict[str, list[str]] = {}
    for result in results:
        groups.setdefault(heading(result), []).append(result.label)
    for name, labels in sorted(groups.items()):
        yield from _wrapped(f"{name}: {wording.listed(labels, MAX_LABELS)}", "  ")


def _step_row(result: Result) -> tuple[str, ...]:
    cells = (result.label, wording.verdict(result), wording.level(result), result.provenance)
    return (
        *cells,
        f"{result.seconds:.2f} s",
        str(result.claim.show) if result.claim else result.statement,
    )


def _problem(result: Result) -> Iterator[str]:
    marks = [wording.PROVENANCES[result.provenance]] * (result.provenance != "printed")
    marks += [result.problem] * bool(result.node.erratum and result.status == "surprise")
    remark = f" ({'; '.join(marks)})" if marks else ""
    yield f"  {printable(result.label)}: {_coloured(wording.verdict(result))}{printable(remark)}"
    yield from (f"  {line}" for line in _evidence(result, brief=True))


def _evidence(result: Result, *, brief: bool = False) -> Iterator[str]:
    lines = [f"At {point_text(point)}. {detail}" for point, detail in wording.witnesses(result)]
    if not lines and result.verdict not in UNCHECKED:
        lines.append(wording.evidence(result))
    lines += result.doubts
    if stuck := result.outcome.get("stuck"):
        lines.append(f"The proof stuck at: {stuck.partition(', given ')[0] if brief else stuck}")
    return (f"  {printable(line)}" for line in lines if line)


def _proof(proof: WrittenProof) -> list[str]:
    return ["", "Proof", *(f"  {line}" for line in as_text(proof))]


def _coloured(word: str) -> str:
    colour = _COLOURS.get(word.partition(" ")[0])
    return style(word, fg=colour) if colour else word


def _width() -> int:
    return max(shutil.get_terminal_size((100, 24)).columns, 40)


def _cut(line: str) -> str:
    """At most about two lines."""
    return line if len(line) <= 2 * _width() else line[: 2 * _width() - 3] + "..."


def _wrapped(text: str, indent: str) -> list[str]:
    later = indent * 2
    return textwrap.wrap(printable(text), _width(), initial_indent=indent, subsequent_indent=later)


def table(rows: Sequence[Sequence[str]], *, wrap: bool = False) -> Iterator[str]:
    """Aligned columns, of which the last is cut to fit a terminal, or wrapped."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)][:-1]
    indent = sum(widths) + 2 * len(widths) + 2
    room = max(_width() - indent, 20)
    for *cells, last in rows:
        padded = (
            _coloured(printable(cell)) + " " * (width - len(cell))
            for cell, width in zip(cells, widths, strict=True)
        )
        last = printable(last)
        if wrap:
            last = ("\n" + " " * indent).join(textwrap.wrap(last, room, break_on_hyphens=False))
        elif len(last) > room and sys.stdout.isatty():
            last = last[: room - 3] + "..."
        yield "  ".join(["", *padded, last]).rstrip()
