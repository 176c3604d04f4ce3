"""How a solve may spend its time."""

from dataclasses import dataclass
from math import inf
from time import monotonic

from proofs.errors import InputError, Stopped


@dataclass(frozen=True)
class Effort:
    """With `bland`, no float takes part and every pivot follows Bland's rule."""

    bland: bool = False
    deadline: float = inf

    @staticmethod
    def of(bland: bool, time_limit: float | None) -> "Effort":
        """Start the clock."""
        if time_limit is not None and not time_limit >= 0:
            raise InputError("the time limit must be zero or more seconds")
        return Effort(bland, inf if time_limit is None else monotonic() + time_limit)

    def remaining(self) -> float:
        """The seconds left. Raises `Stopped` when there are none."""
        if (seconds := self.deadline - monotonic()) <= 0:
            raise Stopped("the time limit has passed")
        return seconds
