"""A linear programme with ranged rows and bounded variables."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, pairwise
from operator import mul

from proofs.errors import InputError
from proofs.numbers import Rational, Vector, common_denominator, quoted

Bound = Rational | None


@dataclass(frozen=True)
class IntegerRows:
    """Row i holds positions starts[i] to starts[i + 1], over denominators[i]."""

    starts: list[int]
    columns: list[int]
    numerators: list[int]
    denominators: list[int]


@dataclass(frozen=True)
class LinearProgramme:
    """Optimise costs.x + constant, with row_lower <= rows.x <= row_upper and lower <= x <= upper.

    A row maps variable indices to coefficients. A bound of None is infinite.
    """

    variables: Sequence[str]
    costs: Sequence[Rational]
    lower: Sequence[Bound]
    upper: Sequence[Bound]
    constraints: Sequence[str]
    rows: Sequence[Mapping[int, Rational]]
    row_lower: Sequence[Bound]
    row_upper: Sequence[Bound]
    maximize: bool = False
    constant: Rational = 0
    name: str = ""

    def __post_init__(self) -> None:
        for what, names, parts in (
            ("variable", self.variables, (self.costs, self.lower, self.upper)),
            ("constraint", self.constraints, (self.rows, self.row_lower, self.row_upper)),
        ):
            if any(len(part) != len(names) for part in parts):
                raise InputError(f"the lists that describe the {what}s differ in length")
            if len(set(names)) < len(names):
                raise InputError(
                    f"two {what}s are named {quoted(Counter(names).most_common(1)[0][0])}"
                )
        if not set(range(len(self.variables))).issuperset(chain.from_iterable(self.rows)):
            raise InputError("a constraint refers to a variable that does not exist")

    @cached_property
    def integer_rows(self) -> IntegerRows:
        """The rows, each over its own least denominator."""
        whole = IntegerRows([0], list(chain.from_iterable(self.rows)), [], [])
        for row in self.rows:
            if Fraction in map(type, row.values()):
                scaled = Vector.of(row.values())
                whole.numerators.extend(scaled.numerators)
                whole.denominators.append(scaled.denominator)
            else:
                whole.numerators.extend(row.values())  # type: ignore[arg-type]
                whole.denominators.append(1)
            whole.starts.append(len(whole.numerators))
        return whole

    @cached_property
    def integer_costs(self) -> Vector:
        """The costs over one denominator."""
        return Vector.of(self.costs)

    def objective(self, point: Vector) -> Fraction:
        """The objective at a point."""
        return self.integer_costs.dot(point) + self.constant

    def activities(self, point: Vector) -> Vector:
        """The left-hand side of every row at a point."""
        rows = self.integer_rows
        common = common_denominator(rows.denominators, len(rows.denominators))
        entries = list(map(point.numerators.__getitem__, rows.columns))
        sums = [
            sum(map(mul, rows.numerators[start:end], entries[start:end])) * (common // denominator)
            for (start, end), denominator in zip(pairwise(rows.starts), rows.denominators)
        ]
        return Vector(sums, point.denominator * common)

    def combination(self, multipliers: Vector) -> Vector:
        """The coefficient of every variable in a weighted sum of the rows."""
        rows = self.integer_rows
        common = common_denominator(rows.denominators, len(self.variables))
        sums = [0] * len(self.variables)
        for i, multiplier in enumerate(multipliers.numerators):
            if multiplier:
                factor = multiplier * (common // rows.denominators[i])
                span = slice(rows.starts[i], rows.starts[i + 1])
                for j, coefficient in zip(rows.columns[span], rows.numerators[span]):
                    sums[j] += coefficient * factor
        return Vector(sums, multipliers.denominator * common)

    def reduced_costs(self, duals: Vector) -> Vector:
        """The costs less the rows weighted by their duals."""
        costs, charged = self.integer_costs, self.combination(duals)
        up, down = charged.denominator, costs.denominator
        return Vector(
            [
                cost * up - charge * down
                for cost, charge in zip(costs.numerators, charged.numerators)
            ],
            up * down,
        )
