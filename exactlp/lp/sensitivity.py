"""Questions about an optimum: how far its basis holds, and whether it is the only one."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from gmpy2 import mpq

from exactlp.algebra.arrays import fraction
from exactlp.effort import Effort
from exactlp.lp.solution import Solution
from exactlp.lp.solve import solve
from exactlp.simplex.model import BASIC, FREE, LOWER, UPPER, Model
from exactlp.simplex.revised import Simplex
from proofs.errors import InputError
from proofs.numbers import Rational
from proofs.problems.lp import Bound

Interval = tuple[Fraction | None, Fraction | None]


@dataclass(frozen=True)
class Ranging:
    """The interval in which one number may move while the basis stays optimal. None is infinite.

    A constraint's right-hand side is its binding bound; both bounds, for an equation; and the
    nearer bound, if neither binds.
    """

    costs: dict[str, Interval]
    right_hand_sides: dict[str, Interval]


def _require_optimal(solution: Solution) -> None:
    if solution.status != "optimal":
        raise InputError(f"the programme is {solution.status}, so it has no optimum to examine")


def simplex_at(solution: Solution, effort: Effort) -> Simplex:
    """The exact simplex, standing at a solution's basis."""
    _require_optimal(solution)
    simplex = Simplex(Model.from_programme(solution.problem), solution.basis, effort)
    simplex.run()
    return simplex


def _around(centre: Rational, fall: Any, rise: Any, unit: int = 1) -> Interval:
    return (
        None if fall is None else centre - fraction(fall / unit),
        None if rise is None else centre + fraction(rise / unit),
    )


def ranging(solution: Solution, *, time_limit: float | None = None) -> Ranging:
    """Exact cost and right-hand-side ranging.

    >>> import exactlp
    >>> lp = exactlp.parse("max x + y st a: 2 x + y <= 1 b: x + 3 y <= 1")
    >>> ranging(exactlp.solve(lp)).costs["x"]
    (Fraction(1, 3), Fraction(2, 1))
    """
    effort = Effort.of(False, time_limit)
    lp, simplex = solution.problem, simplex_at(solution, effort)
    costs, sides = {}, {}
    for j, (name, cost) in enumerate(zip(lp.variables, lp.costs)):
        effort.remaining()
        # What a unit of cost adds to the reduced costs.
        change = simplex.reduced({j: mpq(1)}) if simplex.status[j] == BASIC else {j: mpq(1)}
        rise, fall = (
            simplex.dual_ratio(d)[0] for d in (change, {k: -a for k, a in change.items()})
        )
        costs[name] = _around(cost, *((rise, fall) if lp.maximize else (fall, rise)))
    for i, (name, low, high) in enumerate(zip(lp.constraints, lp.row_lower, lp.row_upper)):
        effort.remaining()
        j, unit = len(lp.variables) + i, lp.integer_rows.denominators[i]
        value = fraction(simplex.x[j] / unit)
        if simplex.status[j] in (BASIC, FREE):
            sides[name] = _slack_range(value, low, high)
            continue
        column = simplex.tableau_column(j)
        directions = [{k: sign * a for k, a in column.items()} for sign in (1, -1)]
        if low != high:  # A bound may not pass the other one.
            at_lower = simplex.status[j] == LOWER
            directions[at_lower][j] = mpq(1 if at_lower else -1)
        fall, rise = (simplex.primal_ratio(direction)[0] for direction in directions)
        sides[name] = _around(value, fall, rise, unit)
    return Ranging(costs, sides)


def _slack_range(value: Fraction, low: Bound, high: Bound) -> Interval:
    if low == high:
        return (None, None) if low is None else (value, value)
    upper_is_nearer = low is None or (high is not None and high - value <= value - low)
    return (value, None) if upper_is_nearer else (None, value)


def is_unique(solution: Solution, *, bland: bool = False) -> bool:
    """Whether no other point is optimal. Ties in the reduced costs are settled by solving again."""
    _require_optimal(solution)
    lp, certificate, width = solution.problem, solution.certificate, len(solution.problem.variables)
    assert certificate.dual is not None and solution.report.reduced is not None
    lower, upper = [*lp.lower, *lp.row_lower], [*lp.upper, *lp.row_upper]
    aims: list[dict[int, int]] = [{}]
    reduced = [*solution.report.reduced.numerators, *certificate.dual.numerators]
    for j, status in enumerate(solution.basis.tolist()):
        if reduced[j]:  # Every optimum keeps this variable where it is.
            lower[j] = upper[j] = upper[j] if status == UPPER else lower[j]
        elif status == FREE:
            aims += [{j: 1}, {j: -1}]
        elif status != BASIC and (lower[j] is None or lower[j] != upper[j]):
            aims[0][j] = 1 if status == LOWER else -1
    face = replace(
        lp,
        lower=lower[:width],
        upper=upper[:width],
        row_lower=lower[width:],
        row_upper=upper[width:],
    )
    assert certificate.primal is not None
    for aim in filter(None, aims):
        costs: list[Rational] = [aim.get(j, 0) for j in range(width)]
        for i, row in enumerate(lp.rows):
            for j, coefficient in row.items() if width + i in aim else ():
                costs[j] += aim[width + i] * coefficient
        away = replace(face, costs=costs, maximize=True)
        if solve(away, bland=bland, start=solution).objective != away.objective(certificate.primal):
            return False
    return True
