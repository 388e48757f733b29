"""What SymPy suggests. It is slow to import and may be wrong, so it is asked last and checked."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from typing import Any

from kronproof.logic import ClaimError, Term
from kronproof.logic.interruption import OutOfTime, limit_in_force

_MAX_CALLS = 800_000  # of Python functions for one question: about a second
_CALLS_A_LOOK = 1000  # at the time limit


@lru_cache(maxsize=256)
def antidifference(body: Term, k: Term) -> Term | None:
    """An f with f(k + 1) - f(k) equal to the body, by Gosper's algorithm."""
    from sympy.concrete.gosper import gosper_term

    def solve(expression: Any, index: Any) -> Any:
        ratio = gosper_term(expression, index)
        return None if ratio is None else (ratio * expression).factor()

    return _asked(solve, body, k)


@lru_cache(maxsize=256)
def antiquotient(body: Term, k: Term) -> Term | None:
    """An f with f(k + 1)/f(k) equal to the body, if a rational function is one."""
    from sympy.concrete.gosper import gosper_normal

    def solve(expression: Any, index: Any) -> Any:
        if not expression.is_rational_function(index):
            return None
        top, bottom = expression.together().as_numer_denom()
        *rest, above = gosper_normal(top, bottom, index, polys=False)
        rest_below, rest_above, below = gosper_normal(*rest[::-1], index, polys=False)
        return above / below if (rest_above - rest_below).expand() == 0 else None

    return _asked(solve, body, k)


@lru_cache(maxsize=256)
def partial_fractions(f: Term, x: Term) -> Term | None:
    """Of a rational function of x."""

    def solve(expression: Any, symbol: Any) -> Any:
        return expression.apart(symbol) if expression.is_rational_function(symbol) else None

    return _asked(solve, f, x)


@lru_cache(maxsize=256)
def antiderivative(f: Term, x: Term) -> Term | None:
    from sympy import Integral
    from sympy.integrals.manualintegrate import manualintegrate
    from sympy.integrals.rationaltools import ratint

    def solve(expression: Any, symbol: Any) -> Any:
        is_rational = expression.is_rational_function(symbol) and expression.free_symbols == {
            symbol
        }
        found = (ratint if is_rational else manualintegrate)(expression, symbol)
        return None if found.has(Integral) else found

    return _asked(solve, f, x)


def _asked(method: Callable[[Any, Any], Any], term: Term, x: Term) -> Term | None:
    from sympy import PolynomialError

    from kronproof.syntax.from_sympy import Converter
    from kronproof.syntax.to_sympy import to_sympy

    with suppress(ClaimError, PolynomialError, NotImplementedError, _TooManyCalls), _counted():
        if (answer := method(to_sympy(term), to_sympy(x))) is not None:
            return Converter().term(answer)
    if limit_in_force()():  # with more time there may be an answer, so None must not be remembered
        raise OutOfTime
    return None


class _TooManyCalls(BaseException):
    """No handler inside SymPy catches it."""


@contextmanager
def _counted() -> Iterator[None]:
    """SymPy has no limit of its own, and some short integrands keep it busy for hours."""
    calls, before, is_late = count(), sys.gettrace(), limit_in_force()

    def on_call(*_: object) -> None:
        if (made := next(calls)) > _MAX_CALLS or (made % _CALLS_A_LOOK == 0 and is_late()):
            raise _TooManyCalls

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)
