"""Sharing a derivation's time among its checks."""

import time

_CHECKS_IN_A_LIMIT = 10
_SHARE_FOR_CHECKS = 0.7  # of the limit; the rest is for finishing before the worker is stopped
_RETRY = 3  # times as long as the first try


class Budget:
    """The time for the checks of a derivation that starts now, under a hard limit in seconds."""

    def __init__(self, limit: float) -> None:
        start, self._each = time.monotonic(), limit / _CHECKS_IN_A_LIMIT
        self._last_retry = start + _RETRY * self._each
        self._end = start + _SHARE_FOR_CHECKS * limit

    def for_a_check(self, share: float = 1) -> float:
        """The seconds for this share of a check, which are 0 once the time is spent."""
        return max(0, min(share * self._each, self._end - time.monotonic()))

    def for_a_retry(self, share: float = 1) -> float:
        """The seconds for a second try, which only the first checks can afford."""
        return self.for_a_check(share * _RETRY) if time.monotonic() < self._last_retry else 0
