"""Running random trials on local processes or a Dask cluster, with the same numbers on either."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import Parallel, cpu_count, delayed

from kronproof.numeric.threads import one_thread

Row = dict[str, Any]
Trial = Callable[..., Iterable[Row]]
_Task = tuple[Row, np.random.SeedSequence]

_SECONDS_TO_CONNECT = 10


@dataclass(frozen=True)
class Trials:
    """How many times to repeat each case, from which seed, and where."""

    count: int
    seed: int = 0
    jobs: int | None = None
    scheduler: str | None = None
    progress: Callable[[int, int], object] = lambda done, total: None

    def __post_init__(self) -> None:
        if self.count < 1 or self.seed < 0:
            raise ValueError("trials must be at least 1, and the seed at least 0")
        if self.scheduler is not None and not self.scheduler.strip():
            raise ValueError("the scheduler's address is empty")
        if self.scheduler is not None and self.jobs is not None:
            raise ValueError("jobs counts local processes: leave it out when giving a scheduler")

    def run(self, trial: Trial, cases: Sequence[Row], *shared: object) -> list[Row]:
        """The rows of ``trial(rng, *shared, **case)``, `count` times for each case.

        Each row is labelled with its case. A trial's generator depends on the seed and its own
        number alone, so the cases are compared on common random numbers.
        """
        seeds = np.random.SeedSequence(self.seed).spawn(self.count)
        tasks = [(case, seed) for case in cases for seed in seeds]
        where = self._locally if self.scheduler is None else self._on_cluster
        rows: list[Row] = []
        self.progress(0, len(tasks))
        for done, more in enumerate(where(trial, tasks, shared), start=1):
            rows += more
            self.progress(done, len(tasks))
        return rows

    def _locally(self, trial: Trial, tasks: list[_Task], shared: tuple) -> Iterator[list[Row]]:
        pool = Parallel(min(self.jobs or cpu_count(), len(tasks)), return_as="generator")
        return pool(delayed(_run_one)(trial, case, seed, *shared) for case, seed in tasks)

    def _on_cluster(self, trial: Trial, tasks: list[_Task], shared: tuple) -> Iterator[list[Row]]:
        try:
            from distributed import Client
        except ImportError:
            raise ValueError("a scheduler needs Dask: pip install 'kronproof[cluster]'") from None
        with Client(self.scheduler, timeout=_SECONDS_TO_CONNECT, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
            sent = client.scatter(list(shared), hash=False) if shared else []
            futures = [client.submit(_run_one, trial, *task, *sent, pure=False) for task in tasks]
            yield from (future.result() for future in futures)


def _run_one(trial: Trial, case: Row, seed: np.random.SeedSequence, *shared: object) -> list[Row]:
    # The order of a threaded sum depends on the number of threads.
    with one_thread():
        return [case | row for row in trial(np.random.default_rng(seed), *shared, **case)]


def average(rows: Iterable[Row], *keys: str) -> list[Row]:
    """For each value of `keys`, the mean of every other column `x` and its error `x_se`."""
    groups: dict[tuple, list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(row[key] for key in keys), []).append(row)
    means = []
    for values, group in groups.items():
        mean = dict(zip(keys, values, strict=True))
        for name in [name for name in group[0] if name not in keys]:
            samples = np.array([row[name] for row in group], dtype=float)
            mean[name] = float(samples.mean())
            if len(samples) > 1:
                mean[f"{name}_se"] = float(samples.std(ddof=1) / np.sqrt(len(samples)))
        means.append(mean)
    return means


def select(rows: Iterable[Row], **wanted: object) -> list[Row]:
    """The rows that have these values."""
    return [row for row in rows if all(row.get(key) == value for key, value in wanted.items())]


def column(rows: Iterable[Row], name: str, **wanted: object) -> np.ndarray:
    """One column of the rows that have these values."""
    return np.array([row[name] for row in select(rows, **wanted)])
