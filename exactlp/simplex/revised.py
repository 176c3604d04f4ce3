"""The revised simplex method over gmpy2 rationals, primal and dual, from any basis."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from gmpy2 import mpq

from exactlp.algebra.arrays import Array
from exactlp.algebra.lu import LU, ZERO, Entries
from exactlp.effort import Effort
from exactlp.simplex.model import BASIC, FREE, LOWER, UPPER, Answer, Model
from exactlp.simplex.pricing import Bland, Largest
from proofs.numbers import Vector


class Simplex:
    """A basis, its point `x`, and its nonzero reduced costs `d`.

    The starting basis may be singular, infeasible or of the wrong size.
    """

    def __init__(self, model: Model, basis: Array, effort: Effort) -> None:
        self.model, self.effort, self.pivots = model, effort, 0
        self.rule = Bland() if effort.bland else Largest()
        self.rows, self.columns = (
            model.matrix.rational_rows(),
            model.matrix.transposed.rational_rows(),
        )
        for i, row in enumerate(self.rows):
            row[model.width + i] = mpq(-1)
            self.columns.append({i: mpq(-1)})
        self.lower = self._bounds(model.lower, model.has_lower)
        self.upper = self._bounds(model.upper, model.has_upper)
        self.movable: list[bool] = model.movable.tolist()
        self.costs = {j: mpq(c, model.cost_denominator) for j, c in enumerate(model.costs) if c}

        self._factor(set(np.flatnonzero(basis == BASIC).tolist()))
        if self.lu.uncovered or len(self.lu.basic) < (basis == BASIC).sum():
            self._factor(self.lu.basic | {model.width + i for i in self.lu.uncovered})
        basis = np.where(basis == BASIC, LOWER, basis)
        basis[list(self.lu.basic)] = BASIC
        basis = model.settled(basis)
        self.status: list[int] = basis.tolist()

        resting = model.resting_values(basis)
        self.x = [mpq(value, model.denominator) for value in resting]
        missing = resting[model.width :] - model.matrix.times(resting[: model.width])
        for j, value in self.lu.solve(
            enumerate(mpq(v, model.denominator) for v in missing)
        ).items():
            self.x[j] = value
        self.d = self.reduced(self.costs)

    def run(self) -> Answer:
        """Phase one is the dual simplex, on costs shifted to make the basis dual feasible."""
        if any(self._outside()):
            for j, _ in list(self._improving()):
                self.d[j] = ZERO if self.status[j] == FREE else -self.d[j]
            if infeasible := self._dual():
                return infeasible
            self.d = self.reduced(self.costs)
        return self._primal()

    def _primal(self) -> Answer:
        while (entering := self.rule.pick(self._improving())) is not None:
            sign = 1 if self.d[entering] < 0 else -1
            column = self.tableau_column(entering)
            direction = {entering: mpq(sign), **{j: -sign * a for j, a in column.items()}}
            step, blocking = self.primal_ratio(direction)
            if (leaving := self.rule.pick((j, abs(direction[j])) for j in blocking)) is None:
                return self._answer("unbounded", self.d, direction)
            self.rule.moved(step > 0)
            self._move(entering, column, sign * step)
            self.status[leaving] = UPPER if direction[leaving] > 0 else LOWER
            if leaving != entering:
                self._exchange(entering, leaving, column, self.tableau_row(leaving))
        return self._answer("optimal", self.d)

    def _dual(self) -> Answer | None:
        while (leaving := self.rule.pick(self._outside())) is not None:
            below = self.lower[leaving] is not None and self.x[leaving] < self.lower[leaving]
            row = self.tableau_row(leaving)
            # The reduced costs for the aim of pushing the leaving variable towards its bound.
            push = row if below else {j: -a for j, a in row.items()}
            step, blocking = self.dual_ratio(push)
            if (entering := self.rule.pick((j, abs(row[j])) for j in blocking)) is None:
                return self._answer("infeasible", push)
            self.rule.moved(step > 0)
            target = self.lower[leaving] if below else self.upper[leaving]
            column = self.tableau_column(entering)
            self._move(entering, column, (self.x[leaving] - target) / column[leaving])
            self.status[leaving] = LOWER if below else UPPER
            self._exchange(entering, leaving, column, row)
        return None

    def primal_ratio(self, direction: Entries) -> tuple[Any, list[int]]:
        """How far x can move in a direction, and the variables that stop it. None is for ever."""
        return _least(
            ((bound - self.x[j]) / rate, j)
            for j, rate in direction.items()
            if (bound := self.upper[j] if rate > 0 else self.lower[j]) is not None
        )

    def dual_ratio(self, direction: Entries) -> tuple[Any, list[int]]:
        """How far d can move in a direction and stay optimal, and the variables that stop it."""
        return _least(
            (-self.d.get(j, ZERO) / direction[j], j) for j, _ in self._improving(direction)
        )

    def tableau_column(self, j: int) -> Entries:
        """How fast each basic variable falls as a nonbasic one rises."""
        return self.lu.solve(self.columns[j].items())

    def tableau_row(self, j: int) -> Entries:
        """The equation that holds a basic variable, with coefficient 1, and no other basic one."""
        return self._combine({}, self.lu.solve_transposed({j: mpq(1)}))

    def reduced(self, costs: Entries) -> Entries:
        """The nonzero reduced costs of any costs."""
        duals = self.lu.solve_transposed({j: -costs[j] for j in self.lu.basic & costs.keys()})
        return self._combine(dict(costs), duals)

    def _combine(self, total: Entries, multipliers: Entries) -> Entries:
        for i, multiplier in multipliers.items():
            for j, value in self.rows[i].items():
                total[j] = total.get(j, ZERO) + multiplier * value
        return {j: value for j, value in total.items() if value}

    def _improving(self, reduced: Entries | None = None) -> Iterator[tuple[int, Any]]:
        for j, d in (self.d if reduced is None else reduced).items():
            stuck = LOWER if d > 0 else UPPER
            if self.status[j] not in (BASIC, stuck) and self.movable[j] and d:
                yield j, abs(d)

    def _outside(self) -> Iterator[tuple[int, Any]]:
        for j in self.lu.basic:
            value, low, high = self.x[j], self.lower[j], self.upper[j]
            if low is not None and value < low:
                yield j, low - value
            elif high is not None and value > high:
                yield j, value - high

    def _move(self, entering: int, column: Entries, step: Any) -> None:
        self.effort.remaining()
        if step:
            self.x[entering] += step
            for j, rate in column.items():
                self.x[j] -= rate * step

    def _exchange(self, entering: int, leaving: int, column: Entries, row: Entries) -> None:
        if factor := self.d.get(entering, ZERO) / row[entering]:
            for j, value in row.items():
                self.d[j] = self.d.get(j, ZERO) - factor * value
        self.status[entering] = BASIC
        self.pivots += 1
        self.lu.update(leaving, entering, column)
        if self.lu.worn:
            self._factor(self.lu.basic)

    def _factor(self, basic: set[int]) -> None:
        self.lu = LU(len(self.rows), {j: self.columns[j] for j in sorted(basic)}, self.effort)

    def _bounds(self, values: Array, present: Array) -> list[Any]:
        return [mpq(v, self.model.denominator) if has else None for v, has in zip(values, present)]

    def _answer(self, status: str, reduced: Entries, ray: Entries | None = None) -> Answer:
        def dense(entries: Entries) -> Vector:
            return Vector.of(entries.get(j, ZERO) for j in range(len(self.x)))

        basis, point = np.array(self.status, dtype=np.int8), Vector.of(self.x)
        return Answer(
            status, basis, point, dense(reduced), dense(ray) if ray else None, self.pivots
        )


def _least(ratios: Iterator[tuple[Any, int]]) -> tuple[Any, list[int]]:
    listed = list(ratios)
    least = min((ratio for ratio, _ in listed), default=None)
    return least, [j for ratio, j in listed if ratio == least]
