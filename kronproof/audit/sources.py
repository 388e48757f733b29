"""Finding papers: installed ones by name, claim files and Python files by path."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from traceback import extract_tb
from typing import Any

from kronproof.audit.claim_file import read_claim_file
from kronproof.audit.deferral import deferring
from kronproof.audit.errors import unknown
from kronproof.audit.neighbours import forgetting_neighbours, is_authors
from kronproof.audit.origins import File
from kronproof.audit.paper import Paper
from kronproof.audit.settings import restored
from kronproof.logic import ClaimError


def load_papers(sources: Iterable[str] = (), *, whole: bool = True) -> list[Paper]:
    """The papers that the sources name; with none, every installed paper.

    Each source is loaded once, and as if it were the only one. Unless it is wanted `whole`, an
    installed paper has a step read when that is needed. A file is being written, so all its errors
    are of interest.
    """
    distinct: dict[object, str] = {}
    for source in list(sources) or _installed():
        distinct.setdefault(os.path.realpath(source), source)
    with redirect_stdout(sys.stderr):  # what an audit prints must not end up in a command's JSON
        return [paper for source in distinct.values() for paper in _load(source, whole)]


def _installed() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group="kronproof.papers")}


def _load(source: str, whole: bool) -> list[Paper]:
    path = Path(source)
    if path.suffix.lower() == ".toml":
        return [read_claim_file(path)]
    if path.suffix.lower() == ".py":
        return _run_file(path)
    if source not in (installed := _installed()):
        if path.exists():
            raise ClaimError(f"{source}: expected a claim file (.toml) or a Python file (.py)")
        raise unknown("no installed paper is named", source, installed)
    with nullcontext() if whole else deferring():
        paper = _reporting_errors(source, installed[source].load)
    if not isinstance(paper, Paper):
        raise ClaimError(f"{source}: its entry point is not a Paper")
    return [paper]


def _run_file(path: Path) -> list[Paper]:
    if not path.is_file():
        raise ClaimError(f"{path}: no such file")
    file = File(path.resolve())
    with forgetting_neighbours(file.path):
        namespace = _reporting_errors(str(path), file)
    papers = [value for value in namespace.values() if isinstance(value, Paper)]
    if not papers:
        raise ClaimError(f'{path}: it makes no paper: add paper = Paper("name")')
    return list(dict.fromkeys(papers))


def _reporting_errors(source: str, load: Callable[[], Any]) -> Any:
    """Run an author's code, and turn any error into one line that points into that code."""
    try:
        with restored():
            return load()
    except SyntaxError as error:
        raise ClaimError(f"{error.filename}:{error.lineno}: {error.msg}") from None
    except (Exception, SystemExit) as error:
        places = [
            f"{f.filename}:{f.lineno}"
            for f in extract_tb(error.__traceback__)
            if is_authors(f.filename) or Path(f.filename) == Path(source).resolve()
        ]
        kind = "" if isinstance(error, ClaimError) else f"{type(error).__name__}: "
        message = " ".join(str(error).split())
        raise ClaimError(f"{places[-1] if places else source}: {kind}{message}") from error
