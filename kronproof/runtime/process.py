"""One worker process, as its parent sees it.

Signals stop neither z3 nor FLINT, so the parent watches the clocks, and a job that overruns loses
its process.
"""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from kronproof.runtime.limits import Limit, processor_seconds
from kronproof.runtime.tasks import OUT_OF_TIME, Answer, Setup, Task
from kronproof.runtime.worker import CAN_FORK

LOADING = Limit(600, is_wall=True)  # to start and to import, which the job is not charged
# After either, a worker is replaced, so that caches cannot pile up.
JOBS_A_WORKER, SECONDS_A_WORKER = 1000, 40

_SHORTEST_WAIT = 0.02  # seconds between two readings of a job's processor time
_BOOT = (
    "import sys; sys.path[:] = sys.argv[3:]; from kronproof.runtime.worker import serve; "
    "serve(int(sys.argv[1]), sys.argv[2])"
)
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    # Each context of z3's takes 16 MB, which glibc would otherwise map and unmap every time.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
    "PYTHONHASHSEED": "0",
    "PYTHONOPTIMIZE": "",  # which would remove the assertions that checks consist of
}


class Worker:
    """One subprocess, which runs one job at a time. All of its tasks have the same `setup`."""

    def __init__(self, preload: str, setup: Setup | None = None) -> None:
        lifeline, self._lifeline = os.pipe()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, str(lifeline), preload, *_import_path()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            pass_fds=[lifeline] if os.name == "posix" else [],
            start_new_session=True,  # Ctrl-C is for the parent, which then ends its workers
            env=os.environ | _ENVIRONMENT,
        )
        os.close(lifeline)
        self.setup = setup
        self._jobs_left = JOBS_A_WORKER if setup is None or CAN_FORK else 1
        self._seconds_left: float = SECONDS_A_WORKER
        self._killed = False
        self._overrun: str | None = None

    @property
    def usable(self) -> bool:
        is_fresh = self._jobs_left > 0 and self._seconds_left > 0
        return is_fresh and not self._killed and self._process.poll() is None

    def run(self, task: Task) -> Answer:
        assert self._process.stdin
        self._jobs_left -= 1
        limit = task.limit if isinstance(task.limit, Limit) else Limit(task.limit, is_wall=True)
        try:
            job = pickle.dumps(task.job)
        except (pickle.PicklingError, AttributeError, TypeError, RecursionError) as error:
            return Answer(None, f"It cannot be sent to a worker: {error}", 0.0)
        setup = task.setup and pickle.dumps(task.setup)
        modules = getattr(task.job, "modules", ())
        request = (_import_path(), os.getcwd(), setup, modules, job, limit, task.megabytes)
        with suppress(OSError):  # a dead worker shows when its answer is read
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()
        status, content = self._receive(LOADING)
        start = time.perf_counter()
        if status == "started":
            pid, before = content
            status, content = self._receive(limit, lambda: processor_seconds(pid) - before)
        seconds = time.perf_counter() - start
        self._seconds_left -= 0 if self.setup else seconds  # a copy's caches end with it
        if status == "done":
            return Answer(content, None, seconds)
        if status == "stopped":
            self.kill()
        return Answer(None, content, seconds)

    def _receive(self, limit: Limit, used: Callable[[], float] = lambda: 0) -> tuple[str, Any]:
        assert self._process.stdout
        answered = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(limit, used, answered), daemon=True)
        watcher.start()
        try:
            return pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            return "stopped", self._overrun or "Its process died, perhaps for want of memory."
        finally:
            answered.set()
            watcher.join()  # so that a late kill cannot hit the next job

    def _watch(self, limit: Limit, used: Callable[[], float], answered: threading.Event) -> None:
        """Kill the worker unless it answers within the limit. `used` reads its processor time."""
        deadline = time.monotonic() + limit.wall_seconds
        left = limit.seconds
        while left > 0 and (wall_left := deadline - time.monotonic()) > 0:
            soonest = max(left / cores(), _SHORTEST_WAIT)  # if it keeps every core busy
            if answered.wait(min(soonest, wall_left)):
                return
            if not limit.is_wall:
                left = limit.seconds - used()
        passed = limit if left <= 0 else Limit(limit.wall_seconds, is_wall=True)
        self._overrun = f"{OUT_OF_TIME}, and was stopped at the limit of {passed}."
        self.kill()

    def kill(self) -> None:
        self._killed = True
        if os.name == "posix" and self._process.returncode is None:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)  # with any process that it started
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:
            os.close(self._lifeline)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _import_path() -> list[str]:
    return [os.path.abspath(entry) for entry in sys.path]
