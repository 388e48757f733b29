"""`kronproof verify`."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import click

from kronproof.audit import run
from kronproof.audit.results import Report
from kronproof.audit.sources import load_papers
from kronproof.cli import options
from kronproof.report.data import report_json
from kronproof.report.terminal import summary
from kronproof.runtime.files import write_whole


@click.command()
@click.argument("sources", nargs=-1, metavar="[PAPER | FILE.toml | FILE.py]...")
@click.option(
    "--only", multiple=True, metavar="LABEL", help="Only this step, its parts, and what they use."
)
@click.option("--all-steps", is_flag=True, help="List every step after the summary.")
@options.as_json
@options.output("--html", "Write a self-contained page.")
@options.output("--latex", "Write an errata note in LaTeX.")
@options.output("--markdown", "Write the errata in Markdown.")
@options.timeout
@options.jobs
@options.memory
@options.fresh
@click.option("--strict", is_flag=True, help="Count every erratum as a failure.")
def verify(
    sources: tuple[str, ...],
    only: tuple[str, ...],
    all_steps: bool,
    as_json: bool,
    timeout: float | None,
    jobs: int | None,
    megabytes: int,
    fresh: bool,
    strict: bool,
    **files: Path | None,
) -> None:
    """Check installed papers (by default, all of them), claim files or Python files.

    A claim file runs no code. FILE.py is run, as Python would run it: use only one that you trust.

    \b
    Exit codes:
      0  all is as recorded
      1  a new fault, or an erratum that does not reproduce
      2  the input cannot be read, or the output cannot be written
      3  a step fell short of the level that it expects
    """
    papers = load_papers(sources, whole=not only)
    with options.progress_bar() as progress:
        reports = run.verify(
            papers,
            only=only,
            timeout=timeout,
            jobs=jobs,
            megabytes=megabytes,
            fresh=fresh,
            progress=progress,
        )
    with ExitStack() as outputs:  # one that fails must not cost the others
        for form, path in files.items():
            if path:
                outputs.callback(_write, reports, form, path)
        if as_json:
            sys.stdout.writelines(report_json(reports))
        else:
            click.echo("\n\n".join(summary(report, all_steps=all_steps) for report in reports))
    sys.exit(exit_code(reports, strict=strict))


def _write(reports: Sequence[Report], form: str, path: Path) -> None:
    text = import_module(f"kronproof.report.{form}").render(reports)
    write_whole(path, [text.encode(errors="backslashreplace")])


def exit_code(reports: Sequence[Report], *, strict: bool = False) -> int:
    statuses = {result.status for report in reports for result in report}
    if "surprise" in statuses or (strict and any(report.errata for report in reports)):
        return 1
    return 3 if "short" in statuses else 0
