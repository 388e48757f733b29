"""The `kronproof` command."""

import atexit
import gc
import os
import sys
from contextlib import suppress

_RESTART = "import sys; sys.path[:] = {path!r}; from kronproof.cli import main; main()"
_SEARCHING = ("prove", "verify", "check", "explain", "sharpest")
_PRELOADS = dict.fromkeys(_SEARCHING, "kronproof.search.preload")
_PRELOADS |= dict.fromkeys(("bound", "ledger"), "kronproof.derive.optimising.exact")


def main() -> None:
    """Run the command line."""
    if sys.flags.optimize:
        _restart_with_assertions()
    _replace_closed_streams()
    gc.set_threshold(50_000)  # reading an audit makes many small objects, and few cycles
    if preload := _PRELOADS.get("".join(sys.argv[1:2])):
        from kronproof.runtime.pool import warm

        with suppress(OSError):  # the command will meet it again, and report it
            warm(preload)  # its imports take longer than everything else, so it starts first
    from kronproof.cli.group import kronproof

    # On its way out Python looks through all that was loaded. Only a script can need that, to
    # close its files.
    if not any(".py" in argument.lower() for argument in sys.argv[1:]):
        atexit.register(gc.freeze)
    kronproof(prog_name="kronproof")


def _restart_with_assertions() -> None:
    """Under -O, an audit would be read without its assertions, and under -OO without its texts."""
    os.environ.pop("PYTHONOPTIMIZE", None)
    command = [sys.executable, "-P", "-c", _RESTART.format(path=sys.path), *sys.argv[1:]]
    if os.name == "posix":
        os.execv(sys.executable, command)
    import subprocess

    sys.exit(subprocess.call(command))


def _replace_closed_streams() -> None:
    """Python drops what is printed to a closed stream, and gives its number to the next file.

    Standard output is opened for reading, so that a result which is written to it is an error.
    """
    streams = (
        ("stdin", os.O_RDONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    )
    for name, access, mode in streams:
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))
