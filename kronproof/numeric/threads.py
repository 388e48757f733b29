"""Keeping BLAS on one thread where more would only get in each other's way."""

from contextlib import AbstractContextManager, nullcontext
from functools import cache

from threadpoolctl import ThreadpoolController

_ENTRIES_WORTH_THREADS = 2**22


def one_thread() -> AbstractContextManager:
    """A context in which NumPy's and SciPy's linear algebra uses a single thread."""
    return _pools().limit(limits=1)


def threads_for(entries: int) -> AbstractContextManager:
    """One thread for small arrays, where waking the others costs more than the products do."""
    return one_thread() if entries < _ENTRIES_WORTH_THREADS else nullcontext()


@cache
def _pools() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (SciPy has a BLAS of its own, found only once loaded)

    return ThreadpoolController()
