"""How `prove` and `explain` print one result."""

import click

from kronproof.audit.results import Result
from kronproof.report import terminal


def show(result: Result, text: str | None, *, seeks_repair: bool, proof: bool) -> None:
    """The text and then any repair, for which it need not wait; without text, a LaTeX document."""
    if text is not None:
        click.echo(text)
        if result.verdict != "refuted" or not seeks_repair:
            return
    from kronproof.report.repairs import repair_of

    repair = repair_of(result) if seeks_repair else None
    if text is None:
        from kronproof.report.latex_verdict import latex_document

        click.echo(latex_document(result, repair))
    elif repair:
        click.echo(terminal.proposed_repair(repair, proof=proof))
