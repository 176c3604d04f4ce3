"""Why a programme is infeasible, and by how much."""

from dataclasses import dataclass, replace
from fractions import Fraction

from exactlp.effort import Effort
from exactlp.lp.auxiliary import elastic
from exactlp.lp.solution import Solution
from exactlp.lp.solve import solve
from proofs.certificate import LPCertificate
from proofs.checker.lp import crossed, violations
from proofs.errors import InputError
from proofs.numbers import Vector, quoted
from proofs.problems.lp import LinearProgramme


@dataclass(frozen=True)
class Violation:
    """The least total by which the constraints must be broken, and a point that does no worse.

    The variables keep their bounds. The certificate proves that the total is least.
    """

    total: Fraction
    constraints: dict[str, Fraction]
    point: dict[str, Fraction]
    certificate: LPCertificate


def least_violation(
    lp: LinearProgramme, *, bland: bool = False, time_limit: float | None = None
) -> Violation:
    """Minimise the sum of the amounts by which constraints are broken.

    >>> import exactlp
    >>> least_violation(exactlp.parse("min x st x >= 0.3333334 3 x <= 1")).total
    Fraction(1, 15000000)
    """
    if (name := crossed(lp)) is not None:
        raise InputError(
            f"the lower bound of {quoted(name)} is above its upper bound; mend that first"
        )
    nearest = solve(elastic(lp), bland=bland, time_limit=time_limit)
    assert nearest.objective is not None
    point = {name: nearest.primal[name] for name in lp.variables}
    activities = lp.activities(Vector.of(point.values()))
    broken = {
        lp.constraints[i]: abs(activities[i] - bound)
        for i, bound in violations(activities, lp.row_lower, lp.row_upper)
    }
    return Violation(nearest.objective, broken, point, nearest.certificate)


def minimal_conflict(
    solution: Solution, *, bland: bool = False, time_limit: float | None = None
) -> list[str]:
    """Constraints that conflict, but would not if any one were dropped. Bounds always hold.

    It takes a warm solve for each constraint of `solution.conflict`.
    """
    effort = Effort.of(bland, time_limit)
    if solution.status != "infeasible":
        raise InputError(f"the programme is {solution.status}, so no constraints conflict")
    lp, suspects = solution.problem, solution.conflict
    if solution.report.crossed is not None:
        return suspects
    place = {name: i for i, name in enumerate(lp.constraints)}
    used = sorted({j for name in suspects for j in lp.rows[place[name]]})
    position = {j: k for k, j in enumerate(used)}
    core = LinearProgramme(
        [lp.variables[j] for j in used],
        [0] * len(used),
        [lp.lower[j] for j in used],
        [lp.upper[j] for j in used],
        suspects,
        [{position[j]: a for j, a in lp.rows[place[name]].items()} for name in suspects],
        [lp.row_lower[place[name]] for name in suspects],
        [lp.row_upper[place[name]] for name in suspects],
    )
    last = None
    for name in core.constraints:
        if name in suspects:
            kept = set(suspects) - {name}
            lower, upper = (
                [b if n in kept else None for n, b in zip(core.constraints, bounds)]
                for bounds in (core.row_lower, core.row_upper)
            )
            without = replace(core, row_lower=lower, row_upper=upper)
            last = solve(without, bland=bland, time_limit=effort.remaining(), start=last)
            if last.status == "infeasible":
                suspects = last.conflict
    return suspects
