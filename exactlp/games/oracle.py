"""The double oracle (McMahan, Gordon and Blum 2003), for games too large to write down.

Solve the game restricted to two pools of strategies, add best replies, and repeat. It runs in
floats until they find nothing more, and ends only when exact best replies gain nothing.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, Protocol, TypeVar

S = TypeVar("S", bound=Hashable)
Pools = tuple[dict[S, None], dict[S, None]]
Progress = Callable[[Any, Any], None]
Number = float | Fraction


class Arena(Protocol[S]):
    """A game. Side 0 maximises and side 1 minimises; a reply's score is the replier's own."""

    def restricted(
        self, pools: Pools[S], exact: bool
    ) -> tuple[Number, Mapping[S, Any], Mapping[S, Any]] | None:
        """The restricted game's value and optimal mixtures. Floats may give up, with None."""

    def replies(
        self, side: int, against: Mapping[S, Any], beyond: Number, exact: bool
    ) -> tuple[Number, Iterable[S]]:
        """A side's best score against a mixture, and replies that score beyond the given number."""


@dataclass
class Standings(Generic[S]):
    """Each side's best mixture so far, and what it seems to earn for that side."""

    mixtures: list[Mapping[S, Any]]
    progress: Progress | None = None
    earnings: list[Number | None] = field(default_factory=lambda: [None, None])

    def offer(self, side: int, mixture: Mapping[S, Any], earns: Number | None = None) -> None:
        """Keep a mixture if it is better than the last. One with no figure only beats another."""
        best = self.earnings[side]
        if best is None or (earns is not None and earns >= best):
            self.mixtures[side], self.earnings[side] = mixture, earns
            lower, negated = self.earnings
            if self.progress:
                self.progress(lower, None if negated is None else -negated)


def double_oracle(
    arena: Arena[S], pools: Pools[S], standings: Standings[S], floats: bool
) -> tuple[Fraction, Mapping[S, Fraction], Mapping[S, Fraction]]:
    """The exact value, and an optimal mixture for each side. The pools grow in place."""
    exact = not floats
    while True:
        if (solved := arena.restricted(pools, exact)) is None:
            exact, floats = True, False
            continue
        value, *mixtures = solved
        before = sum(map(len, pools))
        for side, own in enumerate((value, -value)):
            score, better = arena.replies(side, mixtures[1 - side], own, exact)
            standings.offer(1 - side, mixtures[1 - side], -score)
            pools[side].update(dict.fromkeys(better))
        grown = sum(map(len, pools)) > before
        if exact and not grown:
            return Fraction(value), mixtures[0], mixtures[1]
        exact = not (floats and grown)


def support(strategies: Sequence[S], weights: Iterable[Any]) -> dict[S, Any]:
    """The strategies that have a positive weight."""
    return {strategy: weight for strategy, weight in zip(strategies, weights) if weight > 0}


def rationalised(mixture: Mapping[S, Any]) -> dict[S, Fraction]:
    """An exact mixture: the same one, or one near a mixture in floats."""
    if all(isinstance(p, Fraction) for p in mixture.values()):
        return dict(mixture)
    total = sum(mixture.values())
    counts = {strategy: round(p / total * 10**12) for strategy, p in mixture.items()}
    counts[max(counts, key=counts.__getitem__)] += 10**12 - sum(counts.values())
    return {strategy: Fraction(count, 10**12) for strategy, count in counts.items() if count}
