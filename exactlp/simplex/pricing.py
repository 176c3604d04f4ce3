"""Pricing rules. Each picks a variable from (index, merit) pairs, or None if there are none."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

Candidates = Iterable[tuple[int, Any]]
_STALL = 40


class Bland:
    """The least index, for entering and for leaving. It cannot cycle (Bland 1977)."""

    def pick(self, candidates: Candidates) -> int | None:
        """Choose among the candidates."""
        return min((index for index, _ in candidates), default=None)

    def moved(self, progress: bool) -> None:
        """Learn whether the last pivot changed the objective."""


class Largest(Bland):
    """The largest merit. After a run of pivots that gain nothing, Bland's rule until one gains.

    Bland's rule ends every stall and no basis returns after a gain, so the simplex ends.
    """

    def __init__(self) -> None:
        self._stalled = 0

    def pick(self, candidates: Candidates) -> int | None:
        """Choose among the candidates."""
        if self._stalled > _STALL:
            return super().pick(candidates)
        return max(candidates, key=itemgetter(1), default=(None, 0))[0]

    def moved(self, progress: bool) -> None:
        """Learn whether the last pivot changed the objective."""
        self._stalled = 0 if progress else self._stalled + 1
