"""When a step's statement is read: as the step is recorded, or only once it is needed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import fields
from functools import lru_cache, partial

from kronproof.audit.names import Names, Statement, name_of, sources_of, sympy_symbols
from kronproof.logic import Claim
from kronproof.syntax.names import canonical_name
from kronproof.syntax.scope import Source

_IS_DEFERRING = ContextVar("is_deferring", default=False)


@contextmanager
def deferring() -> Iterator[None]:
    """Read the statements of the steps that are recorded here only when they are asked for.

    It is for a run that needs few of them, and that need not report the errors in the others.
    """
    token = _IS_DEFERRING.set(True)
    try:
        yield
    finally:
        _IS_DEFERRING.reset(token)


def reader(
    names: Names, show: Source, given: Sequence[Source], vars: Mapping[str, str]
) -> Callable[[], Statement]:
    """What gives `Names.state` of these, among the names as they are now."""
    if _IS_DEFERRING.get() and _meets_nothing_new(names, show, given, vars):
        frozen = Names(*(dict(getattr(names, each.name)) for each in fields(names)))
        return partial(frozen.state, show, tuple(given), dict(vars))
    statement = names.state(show, given, vars)
    return lambda: statement


def _meets_nothing_new(
    names: Names, show: Source, given: Sequence[Source], vars: Mapping[str, str]
) -> bool:
    """Whether all other statements mean the same, whether this one is read or not."""
    if isinstance(show, Statement | Claim):
        return False
    known = names.met.keys() | names.symbols.keys() | names.types.keys()
    if not known >= {*sympy_symbols(sources := sources_of(show, given)), *names.in_lets}:
        return False
    # Steps often share one `vars`, of which each mentions a few.
    unmet = set(map(name_of, vars)) - known
    sources += [*vars.values(), *names.types.values(), *names.lets.values()]
    return not unmet or all(_is_text_without(unmet, source) for source in sources)


def _is_text_without(names: set[str], source: Source) -> bool:
    return isinstance(source, str) and source.isascii() and names.isdisjoint(_words(source))


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(map(canonical_name, re.findall(r"[A-Za-z_]\w*", text)))
