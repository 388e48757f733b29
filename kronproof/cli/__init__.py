"""The `kronproof` command."""

import sys


def main() -> None:
    """Run the command line."""
    if sys.argv[1:2] in (["prove"], ["verify"], ["explain"], ["sharpest"]):
        from kronproof.audit.pool import warm

        warm()  # its imports take longer than everything else, so it starts first
    from kronproof.cli.group import kronproof

    kronproof()
