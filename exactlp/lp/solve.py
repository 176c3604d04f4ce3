"""Solve a linear programme, and have the checker confirm the answer."""

import numpy as np

from exactlp.algebra.arrays import Array
from exactlp.effort import Effort
from exactlp.lp.solution import Solution
from exactlp.simplex.model import BASIC, LOWER, Answer, Model
from exactlp.simplex.solver import solve_model
from proofs.certificate import LPCertificate
from proofs.checker.lp import check_lp, crossed
from proofs.numbers import Vector
from proofs.problems.lp import LinearProgramme


def solve(
    lp: LinearProgramme,
    *,
    bland: bool = False,
    time_limit: float | None = None,
    start: Solution | None = None,
) -> Solution:
    """Solve exactly. `start` is the solution of a similar programme, matched to this one by names.

    >>> import exactlp
    >>> solve(exactlp.parse("max x + y st 2 x + y <= 1 x + 3 y <= 1 end")).objective
    Fraction(3, 5)
    """
    effort, model = Effort.of(bland, time_limit), Model.from_programme(lp)
    if (model.has_lower & model.has_upper & (model.lower > model.upper)).any():
        assert crossed(lp) is not None
        certificate = LPCertificate(lp, "infeasible", farkas=Vector([0] * len(lp.rows)))
        return Solution(check_lp(certificate), model.slack_basis(), 0)
    answer = solve_model(model, effort, None if start is None else _carried_over(start, lp))
    return Solution(check_lp(certify(lp, answer)), answer.basis, answer.pivots)


def _carried_over(start: Solution, lp: LinearProgramme) -> Array:
    old, codes = start.problem, start.basis.tolist()
    columns, rows = dict(zip(old.variables, codes)), dict(zip(old.constraints, codes[len(old.variables) :]))
    return np.array(
        [columns.get(name, LOWER) for name in lp.variables]
        + [rows.get(name, BASIC) for name in lp.constraints]
    )


def certify(lp: LinearProgramme, answer: Answer) -> LPCertificate:
    """Restate the answer for a programme's model in the programme's own terms."""
    width = len(lp.variables)

    def columns(vector: Vector) -> Vector:
        return Vector(vector.numerators[:width], vector.denominator)

    def multipliers(sign: int) -> Vector:
        scaled = zip(answer.reduced.numerators[width:], lp.integer_rows.denominators)
        return Vector([y * (sign * scale) for y, scale in scaled], answer.reduced.denominator)

    if answer.status == "infeasible":
        return LPCertificate(lp, "infeasible", farkas=multipliers(1))
    point = columns(answer.point)
    if answer.ray is not None:
        return LPCertificate(lp, "unbounded", primal=point, ray=columns(answer.ray))
    duals = multipliers(-1 if lp.maximize else 1)
    return LPCertificate(lp, "optimal", lp.objective(point), point, duals)
