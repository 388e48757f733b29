"""`kronproof explain`."""

import re

import click

from kronproof.audit import run
from kronproof.audit.sources import load_papers
from kronproof.cli import options
from kronproof.cli.showing import show
from kronproof.logic import ClaimError
from kronproof.report import wording
from kronproof.report.terminal import explanation


@click.command()
@click.argument("step", metavar="PAPER:LABEL")
@options.no_repair
@options.as_latex
@options.timeout
@options.jobs
def explain(
    step: str, no_repair: bool, as_latex: bool, timeout: float | None, jobs: int | None
) -> None:
    """Check one step, and show its proof or its witness, and what it rests on.

    PAPER is an installed paper, a claim file, or a Python file, which is run.

    \b
      kronproof explain minimax:136
    """
    match = re.fullmatch(r"(.+?\.(?:toml|py)|[^:]+):(.+)", step)
    if not match:
        raise ClaimError(f"{step!r} names no step: write PAPER:LABEL, as in minimax:136")
    source, label = match.groups()
    papers = load_papers([source], whole=False)
    paper = next((p for p in papers if label.removesuffix(".repaired") in p.steps), papers[0])
    with options.progress_bar() as progress:
        (report,) = run.verify([paper], only=[label], timeout=timeout, jobs=jobs, progress=progress)
    seeks_repair = not no_repair and wording.repair(report, report[label]) is None
    text = None if as_latex else explanation(report, label)
    show(report[label], text, seeks_repair=seeks_repair, proof=True)
