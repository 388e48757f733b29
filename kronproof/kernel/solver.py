"""Running z3 under a budget that the load of the machine does not change."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

import z3

from kronproof.kernel.checker import Checker, cached
from kronproof.logic.interruption import OutOfTime, limit_in_force

# Budgets count z3's own steps.
QUICK, THOROUGH = 12_000, 4_000_000
# z3's count varies with what it was asked before, so a check gets more than the search had.
_TO_CONFIRM = 5 * QUICK

_OVER_REALS = (
    "(then simplify propagate-values solve-eqs elim-term-ite simplify tseitin-cnf"
    " (using-params nlsat :max_conflicts {conflicts}))"
)
_OVER_INTEGERS = "(then simplify propagate-values solve-eqs smt)"
_POLL_SECONDS = 0.05


class _Solver:
    """A context of z3's. Its answers near a budget depend on what it was asked before."""

    def __init__(self) -> None:
        self.context = z3.Context()
        self._lock = threading.Lock()
        self._is_late: Callable[[], bool] | None = None  # of the call that is running
        self._is_watched = self._was_interrupted = False

    def run(self, script: str, seconds: float) -> str:
        try:
            with self._limited_to(seconds):
                reply: str = z3.Z3_eval_smtlib2_string(self.context.ref(), script)
            if not self._was_interrupted:
                return reply
        except z3.Z3Exception:
            pass
        self.context, self._was_interrupted = z3.Context(), False  # the old one holds the problem
        if limit_in_force()():
            raise OutOfTime
        return "unknown"

    @contextmanager
    def _limited_to(self, seconds: float) -> Iterator[None]:
        end, is_passed = time.process_time() + seconds, limit_in_force()
        with self._lock:
            self._is_late = lambda: time.process_time() > end or is_passed()
            if not self._is_watched:
                self._is_watched = True
                threading.Thread(target=self._watch, daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                self._is_late = None

    def _watch(self) -> None:
        """Interrupt a call that is past its time. End when no call is found running."""
        while True:
            time.sleep(_POLL_SECONDS)
            with self._lock:
                if self._is_late is None:
                    self._is_watched = False
                    return
                if self._is_late():
                    self._was_interrupted = True
                    self.context.interrupt()


@cached(1)
def _solver() -> _Solver:
    """A context costs more than most checks, and a check has steps to spare. So they share one."""
    if Checker.active().expected_signs is None:
        return _Solver()
    return _solver_for_checks(os.getpid(), threading.get_ident())


@lru_cache(maxsize=4)
def _solver_for_checks(process: int, thread: int) -> _Solver:
    return _Solver()


def solve(problem: str, budget: int, *, integers: bool, ask: str = "") -> str:
    """z3's reply to these assertions: `sat`, `unsat` or `unknown`, and then its answer to `ask`."""
    if Checker.active().expected_signs is not None:
        budget = max(budget, _TO_CONFIRM)
    method = _OVER_INTEGERS if integers else _OVER_REALS.format(conflicts=budget // 150)
    check = f"(set-option :rlimit {budget})(check-sat-using {method})(set-option :rlimit 0)"
    # z3 counts few steps while it works on algebraic numbers, so processor time backs the budget.
    return _reply(f"(push){problem}{check}{ask}(pop)", 1 + budget / 1e6)


@cached(2048)
def _reply(script: str, seconds: float) -> str:
    """Goals that differ only in their names, or inside what z3 cannot see, are one problem."""
    return _solver().run(script, seconds).strip()
