"""The General Lotto relaxation, and two uses of it: seeding pools, and solving games outright."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from blotto.levels import Draws
from blotto.marginal_lp import MarginalLP, Memory, Side
from blotto.replies import TOLERANCE, as_tuples, better_replies
from exactlp.algebra.arrays import Array, fractions
from exactlp.effort import Effort
from exactlp.games.oracle import Standings, support
from exactlp.simplex.solver import Estimate, estimate, solve_model
from proofs.certificate import PriceLine
from proofs.numbers import Vector
from proofs.problems.blotto import Division, Game, Mixture
from proofs.problems.marginals import level_scores

DEVEX, PRIMAL = {"simplex_dual_edge_weight_strategy": 1}, {"simplex_strategy": 4}
_DRAWS_A_LEVEL = 3
_FITTING_ROUNDS = 6
_REALISING_ROUNDS = 12


@dataclass(frozen=True, eq=False)
class Relaxation:
    """In floats: the relaxed value, and each side's marginals from its classes' lowest levels up."""

    value: float
    marginals: tuple[list[Array], list[Array]]


def relax(game: Game, effort: Effort) -> Relaxation | None:
    """Solve the relaxation on levels up to about twice a field's share, and more if the top is used."""
    total = sum(field.weight for field in game.battlefields) or 1
    sides, reach = (game, game.swapped), 2 * max(game.a, game.b)
    while True:
        tops = [
            [
                min(kind.high, kind.low + reach * kind.field.weight // total + abs(kind.field.head_start) + 4)
                for kind in side.classes
            ]
            for side in sides
        ]
        a, b = (
            Side([np.unique([*range(kind.low, top + 1), kind.high]) for kind, top in zip(side.classes, highs)])
            for side, highs in zip(sides, tops)
        )
        lp = MarginalLP(game, a, b)
        if (found := estimate(lp.model, effort, presolve="off")) is None:
            return None
        counts = a.counts(found.point[lp.counts]), b.counts(found.reduced[lp.width + lp.replies])
        cramped = any(
            top < kind.high - 1 and count.get(top, 0) > 1e-7
            for side, highs, side_counts in zip(sides, tops, counts)
            for kind, top, count in zip(side.classes, highs, side_counts)
        )
        if not cramped or reach > 8 * max(game.a, game.b):
            marginals = _marginals(game, counts[0]), _marginals(game.swapped, counts[1])
            return Relaxation(lp.worth(found.point[lp.value]), marginals)
        reach *= 2


def _marginals(game: Game, counts: list[dict[int, Any]]) -> list[Array]:
    marginals = []
    for kind, count in zip(game.classes, counts):
        used = {level - kind.low: n for level, n in count.items() if n > 1e-8} or {0: 1.0}
        line = np.bincount(list(used), list(used.values()))
        marginals.append(line / line.sum())
    return marginals


def draw(game: Game, marginals: list[Array], effort: Effort, random: Any) -> dict[Division, float]:
    """A few divisions through each level, weighted so that they have about these marginals.

    Conditioning on the army's total distorts the levels' weights, so they are first fitted by
    iterative scaling. The draws then surround the marginals, if any mixture has them.
    """
    reach = sum((kind.low + len(line) - 1) * kind.size for kind, line in zip(game.classes, marginals))
    if reach < game.a:
        return {}
    weights = marginals
    for _ in range(_FITTING_ROUNDS):
        draws = Draws(game, weights, effort, random)
        shares = draws.through()
        if not all(share.sum() > 1e-200 for share in shares):
            return {}
        weights = [
            line * np.clip(wanted * share.sum() / (share + 1e-300), 1e-3, 1e3)
            for line, wanted, share in zip(weights, marginals, shares)
        ]
    levels = [np.repeat(np.flatnonzero(share > 0), _DRAWS_A_LEVEL) for share in shares]
    chances = np.concatenate([line[at] for line, at in zip(marginals, levels)])
    drawn: dict[Division, float] = {}
    for division, chance in zip(as_tuples(draws.divisions(levels)), chances.tolist()):
        drawn[division] = drawn.get(division, 0) + chance
    return drawn


def realise(
    game: Game, pool: dict[Division, None], goal: float, effort: Effort, random: Any, offer: Any
) -> tuple[MarginalLP, Estimate] | None:
    """Grow A's pool until a mixture of it earns the relaxed value against a relaxed B, or give up."""
    memory: Memory = {}
    for _ in range(_REALISING_ROUNDS):
        a = Side.listing(game, pool)
        lp = MarginalLP(game, a, _deciding_levels(game, a))
        found = estimate(lp.model, effort, lp.recall(memory), **(PRIMAL if memory else DEVEX))
        if found is None:
            return None
        value, memory = found.point[lp.value] * lp.step, lp.memorise(found.basis)
        offer(support(list(pool), found.point[lp.mixture].tolist()), lp.worth(found.point[lp.value]))
        slack = TOLERANCE * sum(game.worth(field) for field in game.battlefields)
        if value >= goal * game.scale - slack:
            return lp, found
        scores = level_scores(game, lp.b.counts(found.reduced[lp.width + lp.replies].tolist()))
        best, better = better_replies(game, scores, value, effort, random)
        if best < goal * game.scale - slack:
            return None
        pool.update(dict.fromkeys(better))
    return None


def _deciding_levels(game: Game, a: Side) -> Side:
    """B's levels on which a price line has to be tested: past A's, only the ends of each parity."""
    levels = []
    for kind, ours in zip(game.swapped.classes, a.levels):
        top = kind.high if game.tables else min(max(ours[-1] - kind.field.head_start, kind.low) + 2, kind.high)
        levels.append(np.unique([*range(kind.low, top + 1), max(kind.high - 1, kind.low), kind.high]))
    return Side(levels)


def settle(
    game: Game,
    relaxation: Relaxation,
    pools: tuple[dict[Division, None], ...],
    standings: Standings[Division],
    effort: Effort,
    random: Any,
) -> tuple[Fraction, list[Mixture], list[PriceLine]] | None:
    """Solve the game one side at a time, which works if the relaxation loses nothing."""
    realised = []
    for side, (own, goal) in enumerate(((game, relaxation.value), (game.swapped, -relaxation.value))):
        if side and own == game:
            break
        offer = lambda mixture, earns, side=side: standings.offer(side, mixture, earns)  # noqa: E731
        if (found := realise(own, pools[side], goal, effort, random, offer)) is None:
            return None
        realised.append(found)
    values, mixtures, lines = [], [], []
    for lp, guess in realised:
        answer = solve_model(lp.model, effort, guess.basis, likely=True)
        point, step = answer.point, Fraction(lp.step, game.scale)
        weights = Vector([point.numerators[j] for j in lp.mixture], point.denominator)
        values.append(point[lp.value] * step)
        mixtures.append(support(lp.a.divisions or [], fractions(weights)))
        lines.append(PriceLine(point[lp.price] * step, (point[lp.odd[0]] - point[lp.odd[1]]) * step))
    if values[0] != -values[-1]:
        return None
    return values[0], [mixtures[0], mixtures[-1]], [lines[0], lines[-1]]
