"""The phrases that every form of report shares."""

from collections.abc import Iterable

from kronproof.audit.checks import Outcome, counted
from kronproof.audit.findings import RootCause, is_reconstructed
from kronproof.audit.results import Report, Result

PROVENANCES = {
    "printed": "as printed",
    "reconstructed": "reconstructed from the prose",
    "ours": "ours",
    "missing": "lost from the source text",
}
_FAULTS = {"false": "false", "gap": "does not follow", "typo": "typo", "loose": "loose"}
_ASSUMPTIONS = {
    "citation": "citation",
    "definition": "definition",
    "slot": "in",
}
RECONSTRUCTION = "This rests on our reading of the text, and is not an error of the authors."

LEGEND = (
    'A result is "true" if some proof reaches its statement, ours included, and "(tested)" marks '
    "a proof of which some steps were only tested. A fault in a proof does not make a result false."
    " The count of refuted steps includes remarks and reconstructions, so it is no count of the "
    "authors' errors."
)
WEIGHTS = {
    "statement": "A statement changes, or what its proof gives",
    "argument": "A new argument is needed",
    "slip": "Slips, which a local correction mends",
    "remark": "Remarks, which are not errors",
}


def verdict(result: Result) -> str:
    """The verdict, with a fault that only a test found marked as that."""
    by_test = result.verdict == "refuted" and result.evidence != "kernel"
    return f"refuted by a {result.evidence}" if by_test else result.verdict


def level(result: Result) -> str:
    """The standing. A step that we could not read is not called broken."""
    is_lost = result.verdict == "missing" and result.standing == "broken"
    return "lost" if is_lost else result.standing


def standing(result: Result) -> str:
    """The standing, with its causes."""
    causes = [label for label in result.causes if label != result.label]
    return level(result) + f", through {listed(causes)}" * bool(causes)


def assumptions(result: Result) -> list[str]:
    """What the standing takes on the author's word, one line for each thing."""
    return [
        f"{_ASSUMPTIONS[kind]} {label}: {text}" if label else text
        for kind, label, text in result.assumptions
    ]


def outcome(result: Result) -> str:
    """The verdict and, where that does not tell it, the standing."""
    is_told = result.causes in ((), (result.label,))
    return verdict(result) + f"; its standing is {standing(result)}" * (not is_told)


def our_forms(report: Report, label: str) -> list[tuple[str, Result]]:
    """The steps of ours that bear on a main result, each after what it is."""
    conclusion = next(x for x in report.conclusions if x.label == label)
    same = "as reconstructed" if report[label].provenance == "reconstructed" else "as printed"
    labels = {
        same: conclusion.reached_by if conclusion.reached_by != label else None,
        "restated": report.repairs[label] if is_restated(report, report[label]) else None,
        "sharpened": f"{label}.sharpened",
    }
    return [(name, report[x]) for name, x in labels.items() if x in report.results]


def our_forms_text(report: Report, label: str) -> str:
    forms = our_forms(report, label)
    return "; ".join(f"{name}: {level(result)} ({result.label})" for name, result in forms)


def findings(report: Report, weight: str) -> list[RootCause]:
    return [finding for finding in report.findings if finding.weight == weight]


def sentence(report: Report, finding: RootCause) -> str:
    """A finding's sentence, with a caution if the fault may be of our making."""
    if is_reconstructed(report.outline, finding):
        return f"{finding.sentence} {RECONSTRUCTION}"
    return finding.sentence


def affected(report: Report, finding: RootCause) -> str:
    """The main results that a finding touches, as a sentence."""
    names = [report[label].node.step.headline for label in finding.affects]
    return f"Affects: {'; '.join(names)}." if names else ""


def in_detail(report: Report) -> list[Result]:
    """The errata that a note shows with witness and repair: all but those recorded as minor."""
    minor = {label for x in report.paper.findings if not x.is_grave for label in x.labels}
    labels = (label for finding in report.findings for label in finding.labels)
    return [report[x] for x in dict.fromkeys(labels) if report[x].erratum and x not in minor]


def evidence(result: Result) -> str:
    """The sentence on the evidence, with a statistical test's error probability."""
    if probability := result.outcome.get("error_probability"):
        return f"{result.detail} A true claim gets this with probability at most {probability:.2g}."
    return result.detail


def fault(result: Result) -> str:
    """The kind of the step's erratum."""
    assert result.erratum
    return _FAULTS[result.erratum.kind] + ", as reconstructed" * result.fault_is_reconstructed


def listed(labels: Iterable[str], limit: int = 6) -> str:
    labels = list(labels)
    rest = f" and {len(labels) - limit} more" if len(labels) > limit else ""
    return ", ".join(labels[:limit]) + rest


def repair(report: Report, result: Result) -> Result | None:
    """The step's own repair or, for a link without one, that of its chain."""
    for label in (result.label, result.label.rpartition(".")[0]):
        is_own = label == result.label or (
            label in report.results and report[label].node.step.links
        )
        if is_own and label in report.repairs and not report.repaired(label).node.rechecked:
            return report.repaired(label)
    return None


def is_restated(report: Report, result: Result) -> bool:
    """Whether the repaired form of a step no longer says all that the printed one does."""
    return report.outline.is_restated(report.outline.steps[result.label])


def witnesses(result: Result) -> list[tuple[dict[str, str], str]]:
    """Each witness, with what happens there."""
    first: Outcome = result.outcome | {"detail": evidence(result)}
    outcomes = (first, *result.outcome.get("other_witnesses", ()))
    return [
        (outcome["witness"], outcome["detail"] + _margin(outcome))
        for outcome in outcomes
        if outcome.get("witness")
    ]


def _margin(outcome: Outcome) -> str:
    if (margin := outcome.get("margin")) is None:
        return ""
    return " The sides are equal." if margin == "0" else f" It fails by {margin}."


def context(result: Result) -> str:
    """What a reader needs beside a formula: its opaque quantities, and a gap's premises."""
    statement = result.node.statement
    quantities = statement.quantities.values() if statement else ()
    meanings = "; ".join(f"{each.name} is {each.meaning}" for each in quantities if each.meaning)
    used = ", ".join(used.label for used in result.uses) * (result.verdict == "gap")
    sentences = (
        result.node.step.note,
        meanings and f"Here {meanings}.",
        used and f"It uses {used}.",
    )
    return " ".join(filter(None, sentences))


def change(result: Result, repair: Result) -> str:
    """What a repair's formula does not show: its note, and what it newly uses."""
    before = {used.label.removesuffix(".repaired") for used in result.uses}
    new = [used.label for used in repair.uses if used.label.removesuffix(".repaired") not in before]
    uses = f"It uses {listed(dict.fromkeys(new))}." * bool(new and not repair.node.step.links)
    return f"{repair.node.step.note} {uses}".strip()


def problems(report: Report) -> dict[str, list[str]]:
    """The steps that are not as expected, by what is wrong with them."""
    labels: dict[str, list[str]] = {}
    for result in report:
        if result.problem:
            labels.setdefault(result.problem, []).append(result.label)
    return labels


def totals(report: Report) -> str:
    """The counts by verdict, and the kernel's share."""
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in report.counts.items())
    total, (decided, asked) = sum(report.counts.values()), report.decided
    text = f"{counted(total, 'step')}: {counts or 'none'}."
    if asked:
        share = f"{decided:,} of the {asked:,} with something to prove ({100 * decided // asked}%)"
        own = "Of the paper's own, the" if any(x.provenance == "ours" for x in report) else "The"
        text += f" {own} kernel decided {share}."
    return text
