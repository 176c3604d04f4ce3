"""Sparse LU over gmpy2 rationals, with product-form updates.

Exact arithmetic needs no stability, so pivots are chosen for sparsity alone (Markowitz 1957).
"""

from collections.abc import Iterable, Mapping
from heapq import heapify, heappop, heappush
from typing import Any

from gmpy2 import mpq

from exactlp.effort import Effort

ZERO = mpq(0)
Entries = dict[int, Any]


class LU:
    """Factors of a basis. Columns keep the keys that they came with; rows are numbered.

    Columns that depend on the others are left out of `basic`; `uncovered` lists rows with no pivot.
    """

    def __init__(self, height: int, columns: Mapping[int, Entries], effort: Effort) -> None:
        self.height = height
        self._pivots: list[tuple[int, int, Any]] = []
        self._upper_rows: list[Entries] = [{} for _ in range(height)]
        self._upper_columns: dict[int, Entries] = {j: {} for j in columns}
        self._lower_columns: list[tuple[int, Entries]] = []
        self._lower_rows: list[Entries] = [{} for _ in range(height)]
        self._etas: list[tuple[int, int, Any, Entries]] = []
        self._eliminate(columns, effort)
        self.basic = {j for _, j, _ in self._pivots}
        self.uncovered = sorted(set(range(height)) - {i for i, _, _ in self._pivots})
        self._size = height + sum(map(len, self._upper_rows)) + sum(map(len, self._lower_rows))
        self._eta_size = 0

    def _eliminate(self, columns: Mapping[int, Entries], effort: Effort) -> None:
        rows = self._upper_rows
        active = {j: set(column) for j, column in columns.items()}
        for j, column in columns.items():
            for i, value in column.items():
                rows[i][j] = value
        queue = [(len(column), j) for j, column in columns.items()]
        heapify(queue)
        lone = {i for i, row in enumerate(rows) if len(row) == 1}
        while queue:
            if lone and queue[0][0] > 1:
                if len(rows[i := lone.pop()]) != 1:
                    continue
                (j,) = rows[i]
            else:
                count, j = heappop(queue)
                if not count or len(active.get(j, ())) != count:
                    continue
                i = min(active[j], key=lambda k: len(rows[k]))
                lone.discard(i)
            row, others = rows[i], active.pop(j) - {i}
            pivot = row.pop(j)
            self._pivots.append((i, j, pivot))
            if others:
                effort.remaining()
                self._lower_columns.append((i, {}))
            for k in others:
                other = rows[k]
                factor = self._lower_columns[-1][1][k] = self._lower_rows[k][i] = (
                    other.pop(j) / pivot
                )
                for c, value in row.items():
                    if updated := other.get(c, ZERO) - factor * value:
                        other[c] = updated
                        active[c].add(k)
                    else:
                        del other[c]
                        active[c].remove(k)
                if len(other) == 1:
                    lone.add(k)
            for c, value in row.items():
                self._upper_columns[c][i] = value
                active[c].remove(i)
                heappush(queue, (len(active[c]), c))

    @property
    def worn(self) -> bool:
        """Whether the updates now cost more than factoring afresh would."""
        return self._eta_size > 2 * self._size

    def solve(self, column: Iterable[tuple[int, Any]]) -> Entries:
        """The nonzero weights with which the basic columns add up to this column."""
        rest = [ZERO] * self.height
        for i, value in column:
            rest[i] = value
        for i, multipliers in self._lower_columns:
            if value := rest[i]:
                for k, factor in multipliers.items():
                    rest[k] -= factor * value
        weights: Entries = {}
        for i, j, pivot in reversed(self._pivots):
            if rest[i]:
                weights[j] = weight = rest[i] / pivot
                for k, value in self._upper_columns[j].items():
                    rest[k] -= value * weight
        for leaving, entering, pivot, eta in self._etas:
            if value := weights.pop(leaving, None):
                weights[entering] = weight = value / pivot
                for j, entry in eta.items():
                    weights[j] = weights.get(j, ZERO) - entry * weight
        return {j: weight for j, weight in weights.items() if weight}

    def solve_transposed(self, targets: Entries) -> Entries:
        """The nonzero row multipliers that give each basic column its target."""
        rest = dict(targets)
        for leaving, entering, pivot, eta in reversed(self._etas):
            known = sum(eta[j] * rest[j] for j in rest.keys() & eta.keys())
            if value := rest.pop(entering, ZERO) - known:
                rest[leaving] = value / pivot
        multipliers = [ZERO] * self.height
        for i, j, pivot in self._pivots:
            if value := rest.get(j):
                multipliers[i] = multiplier = value / pivot
                for c, entry in self._upper_rows[i].items():
                    rest[c] = rest.get(c, ZERO) - entry * multiplier
        for k, _, _ in reversed(self._pivots):
            if value := multipliers[k]:
                for i, factor in self._lower_rows[k].items():
                    multipliers[i] -= factor * value
        return {i: value for i, value in enumerate(multipliers) if value}

    def update(self, leaving: int, entering: int, solved: Entries) -> None:
        """Exchange a basic column for one whose `solve` gave these weights."""
        eta = dict(solved)
        self._etas.append((leaving, entering, eta.pop(leaving), eta))
        self._eta_size += len(eta) + 4
        self.basic.remove(leaving)
        self.basic.add(entering)
