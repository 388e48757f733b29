"""`kronproof ledger`."""

import json

import click

from kronproof.audit.sources import load_papers
from kronproof.cli import options
from kronproof.derive.ledgers.ledger import SECONDS, ledger_of, ledgers


@click.command()
@click.argument("name", metavar="PAPER[:THEOREM]")
@options.assignments("--set", "values", metavar="NAME=VALUE", help="A value, such as K=3.")
@options.as_json
@options.time_limit(SECONDS, "The hard limit")
def ledger(name: str, values: dict[str, str], as_json: bool, timeout: float | None) -> None:
    """Show the factor that each step of a theorem's proof loses.

    PAPER is an installed paper, or a Python file, which is run. THEOREM is the label of any step
    that is an inequality. Without one, the ledgers that come with example values are listed.

    \b
      kronproof ledger minimax:theorem1 --set N=10000
    """
    source, label = (name, "") if name.endswith(".py") or ":" not in name else name.rsplit(":", 1)
    papers = load_papers([source], whole=False)
    if not label:
        found = [key for paper in papers for key in ledgers(paper)]
        listing = "\n".join(f"{source}:{key}" for key in found)
        hint = f"{source} gives no example values. Name a theorem, as in {source}:LABEL."
        click.echo(json.dumps(found) if as_json else listing or hint)
        return
    original = label.removesuffix(".repaired")
    owners = (paper for paper in papers if original in paper.steps or label in ledgers(paper))
    table = ledger_of(next(owners, papers[0]), label).compute(values, timeout=timeout)
    click.echo(json.dumps(table.to_json()) if as_json else repr(table))
