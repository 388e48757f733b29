"""The time that one claim may take."""

from contextlib import AbstractContextManager

from kronproof.logic.interruption import OutOfTime as OutOfTime
from kronproof.logic.interruption import interrupted_when
from kronproof.runtime.limits import now

# How long the kernel may go on with evidence that was found in time: seconds, or a share of them.
_GRACE, _GRACE_SHARE = 0.5, 0.15


class Deadline:
    """Counts from its creation.

    Attributes:
        share: The part of the time by which the present stage must end.
        was_reached: Whether any stage was cut short.
    """

    def __init__(self, seconds: float, share: float) -> None:
        self.start, self.seconds, self.share = now(), seconds, share
        self.was_reached = False

    @property
    def used(self) -> float:
        """The part of the time that has passed."""
        return (now() - self.start) / self.seconds if self.seconds > 0 else 1

    def is_ahead(self) -> bool:
        is_ahead = self.used < self.share
        self.was_reached |= not is_ahead
        return is_ahead

    def check(self) -> None:
        if not self.is_ahead():
            raise OutOfTime

    def enforced(self) -> AbstractContextManager[None]:
        """Soon after the present stage should end, interrupt even what never calls `check`."""
        end = max(self.start + self.share * self.seconds, now())
        end += max(_GRACE, _GRACE_SHARE * self.seconds)
        return interrupted_when(lambda: now() > end and not self.is_ahead())
