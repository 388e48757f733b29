"""The program that a worker process runs: read a job, say that it starts, run it, answer."""

import faulthandler
import gc
import mmap
import os
import pickle
import random
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from traceback import extract_tb
from typing import Any, BinaryIO

from kronproof.runtime.limits import Limit, use_clock_of

CAN_FORK = sys.platform == "linux"  # elsewhere, system libraries do not survive a fork
ORPHAN_GRACE = 2.0  # seconds past its wall limit at which a job stops by itself

_ANSWERED = 77  # the exit code of a copy that finished; a job's own `os._exit` gives another
# Importing more of these changes nothing that a job could depend on. Of other code we cannot know.
_LIBRARIES = ("hypothesis.", "kronproof.", "numpy.", "scipy.", "sympy.")
_ROOM_FOR_NAMES = 1 << 17  # bytes


def serve(lifeline: int, preload: str) -> None:
    """Answer jobs until the parent closes the pipe or dies."""
    # FLINT and users' tests print. They get the null device, and the protocol keeps the pipes.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.dup2(null, 1)
    _die_with_parent(lifeline)
    _preload(preload.split(","))
    is_set_up = False
    wanted: list[str] = []  # the libraries that the last copy had to import
    while requests.peek():
        path, folder, setup, modules, job, limit, megabytes = pickle.load(requests)
        try:
            _limit_memory(megabytes)
            _preload(wanted)
            with _loading():
                if not is_set_up:  # else the path and the folder are the setup's own
                    sys.path[:] = path
                    os.chdir(folder)
                for module in modules:
                    import_module(module)
                if setup and not is_set_up:
                    gc.enable()  # a user's code may make garbage
                    pickle.loads(setup)()
                    is_set_up = True
        except BaseException as error:
            _answer(answers, "stopped", _describe(error))
            continue
        work = partial(_work, answers, job, limit, megabytes)
        if setup and CAN_FORK:
            wanted = _in_a_copy(work)
        else:
            work()


def _preload(modules: list[str]) -> None:
    with _loading():
        for module in modules:
            with suppress(Exception):  # a job imports it again, and reports the error
                import_module(module)


def _work(answers: BinaryIO, payload: bytes, limit: Limit, megabytes: int) -> None:
    pid = os.getpid()

    def answer(status: str, content: Any) -> None:
        if os.getpid() != pid:  # the job forked, and a second answer would go to the next job
            os._exit(0)
        _answer(answers, status, content)

    try:
        with _loading():
            job = pickle.loads(payload)
        use_clock_of(limit)
        answer("started", (pid, sum(os.times()[:4])))
        faulthandler.dump_traceback_later(limit.wall_seconds + ORPHAN_GRACE, file=2, exit=True)
        answer("done", job())
    except MemoryError:
        answer("stopped", f"It needed more than {megabytes:,} MB of memory.")
    except BaseException as error:
        answer("failed", _describe(error))
    faulthandler.cancel_dump_traceback_later()


def _answer(answers: BinaryIO, status: str, content: Any) -> None:
    answers.write(pickle.dumps((status, content)))
    answers.flush()


def _in_a_copy(work: Callable[[], None]) -> list[str]:
    """Work in a fork, whose side effects end with it. If the fork dies, so does the worker.

    Returns the modules of `_LIBRARIES` that it imported, which later copies need not import again.
    """
    state, loaded = random.getstate(), set(sys.modules)
    with mmap.mmap(-1, _ROOM_FOR_NAMES) as imported:
        if (pid := os.fork()) == 0:
            try:
                random.setstate(state)  # Python seeds it anew in a fork
                work()
                new = (x for x in list(sys.modules) if x not in loaded and x.startswith(_LIBRARIES))
                imported.write(" ".join(new).encode())
            finally:
                os._exit(_ANSWERED)
        if os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) != _ANSWERED:
            os.killpg(0, signal.SIGKILL)
        return imported.read().rstrip(b"\0").decode().split()


@contextmanager
def _loading() -> Iterator[None]:
    """Modules are never garbage, so the collector is spared looking through them, now and later."""
    loaded = len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > loaded:
            gc.freeze()
        gc.set_threshold(50_000)  # the prover makes many small objects, and few cycles
        gc.enable()


def _die_with_parent(lifeline: int) -> None:
    """Have the system end this process group, even inside C code, when the parent's end closes."""
    if sys.platform == "linux":
        import fcntl

        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _limit_memory(megabytes: int) -> None:
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, hard))


def _describe(error: BaseException) -> str:
    frame = extract_tb(error.__traceback__)[-1]
    message = str(error).partition("\n")[0][:300]
    place = f"{os.path.basename(frame.filename)}:{frame.lineno}"
    return f"It raised {type(error).__name__} at {place}: {message}"
