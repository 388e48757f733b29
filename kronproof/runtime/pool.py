"""Running tasks in worker processes. Idle workers stay warm until this process ends."""

from __future__ import annotations

import atexit
import os
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue

from kronproof.runtime.limits import Limit
from kronproof.runtime.process import Worker, cores
from kronproof.runtime.tasks import MEGABYTES, Answer, Setup, Task

__all__ = ["MEGABYTES", "Answer", "Limit", "Task", "run", "run_all", "warm"]

_PATIENCE = 0.25  # seconds: a run that is over by then is over before a new worker could help

_idle: list[Worker] = []  # none of them has run a user's code


def warm(preload: str = "kronproof.search.preload") -> None:
    """Start a worker now, so that its imports overlap with the caller's own."""
    if not _idle:
        _idle.append(Worker(preload))


def run(task: Task) -> Answer:
    """Run one task."""
    ((_, answer),) = run_all([task], jobs=1)
    return answer


def run_all(tasks: Iterable[Task], *, jobs: int | None = None) -> Iterator[tuple[int, Answer]]:
    """Each task's position and its answer, as they finish. `jobs` defaults to the cores.

    The first tasks start before the others are asked for.
    """
    finished: SimpleQueue[tuple[int, Worker, Answer | BaseException]] = SimpleQueue()
    busy: dict[Worker, threading.Thread] = {}
    unread, jobs = enumerate(tasks), jobs or cores()
    waiting = deque(islice(unread, 1))
    patient_until = time.monotonic() + _PATIENCE
    # A user's code may be edited before the next run, so these workers end with this one.
    set_up: dict[Setup, list[Worker]] = {}

    def idle(setup: Setup | None) -> list[Worker]:
        return _idle if setup is None else set_up.setdefault(setup, [])

    def is_taken(setup: Setup | None) -> bool:
        return setup is not None and any(worker.setup == setup for worker in busy)

    def is_answered_soon() -> bool:
        """Whether a worker without a setup is free in time to spare the start of another."""
        is_plain = waiting[0][1].setup is None and all(x.setup is None for x in busy)
        if busy and is_plain and not _idle and (left := patient_until - time.monotonic()) > 0:
            with suppress(Empty):
                finished.put(finished.get(timeout=left))
                return True
        return False

    def attend(position: int, worker: Worker, task: Task) -> None:
        try:
            finished.put((position, worker, worker.run(task)))
        except BaseException as error:
            finished.put((position, worker, error))

    def collect() -> tuple[int, Answer]:
        position, worker, answer = finished.get()
        if isinstance(answer, BaseException):
            raise answer
        del busy[worker]
        if worker.setup is None or any(task.setup == worker.setup for _, task in waiting):
            idle(worker.setup).append(worker)
        else:
            worker.close()
        return position, answer

    try:
        while waiting:
            is_full = len(busy) >= jobs or is_answered_soon()
            if is_full or is_taken(waiting[0][1].setup):
                waiting += unread
            done = [collect()] if is_full else []
            # A setup can take seconds, so one worker runs it while the others have other work.
            position, task = waiting.pop() if is_taken(waiting[0][1].setup) else waiting.popleft()
            worker = _take(idle(task.setup)) or Worker("", task.setup)
            busy[worker] = threading.Thread(
                target=attend, args=(position, worker, task), daemon=True
            )
            busy[worker].start()
            waiting += islice(unread, 1)
            yield from done
        while busy:
            yield collect()
    finally:
        for worker, thread in busy.items():
            worker.kill()
            with suppress(RuntimeError):  # interrupted before it started
                thread.join()
            worker.close()
        for workers in set_up.values():
            _close(workers)


def _take(idle: list[Worker]) -> Worker | None:
    with suppress(IndexError):
        while not (worker := idle.pop()).usable:
            worker.close()
        return worker
    return None


def _close(workers: list[Worker]) -> None:
    while workers:
        workers.pop().close()


atexit.register(_close, _idle)
if os.name == "posix":
    os.register_at_fork(after_in_child=_idle.clear)  # a child must not share its parent's workers
