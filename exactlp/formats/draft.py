"""A linear programme while a reader is filling it in, and the rules that the readers share."""

from dataclasses import dataclass, field

from proofs import limits
from proofs.errors import InputError
from proofs.numbers import Parsed, Rational, quoted
from proofs.problems.lp import Bound, LinearProgramme

INFINITY = 10**30
INFINITE_WORDS = ("inf", "infinity")


@dataclass
class Draft:
    """Bounds are held as written, so a size of 1e30 or more still stands for infinity."""

    name: str = ""
    maximize: bool = False
    constant: Rational = 0
    variables: dict[str, int] = field(default_factory=dict)
    costs: dict[int, Rational] = field(default_factory=dict)
    lower: dict[int, Rational] = field(default_factory=dict)
    upper: dict[int, Rational] = field(default_factory=dict)
    integer: set[int] = field(default_factory=set)
    constraints: list[str] = field(default_factory=list)
    rows: list[dict[int, Rational]] = field(default_factory=list)
    row_lower: list[Bound] = field(default_factory=list)
    row_upper: list[Bound] = field(default_factory=list)
    numbers: Parsed = field(default_factory=Parsed)

    def variable(self, name: str) -> int:
        """A variable's index, adding it on first sight."""
        return self.variables.setdefault(name, len(self.variables))

    def bound(self, text: str) -> Rational:
        """A number where infinity may stand."""
        if text[-1:] in "fFyY" and text.lstrip("+-").lower() in INFINITE_WORDS:
            return -INFINITY if text[0] == "-" else INFINITY
        return self.numbers[text]

    def finish(self, relax: bool) -> LinearProgramme:
        """The programme, or a refusal if it has integer variables that may not be relaxed."""
        names = list(self.variables)
        if self.integer and not relax:
            raise InputError(
                f"the model has integer variables ({len(self.integer)}, the first being "
                f"{quoted(names[min(self.integer)])}), and exactlp solves linear programmes only; "
                "give --relax (relax=True) to drop their integrality"
            )
        limits.require(sum(map(len, self.rows)), limits.LP_NONZEROS, "nonzeros")
        lower: list[Bound] = [0] * len(names)
        upper: list[Bound] = [None] * len(names)
        costs: list[Rational] = [0] * len(names)
        for j, value in self.lower.items():
            lower[j] = _finite(value, -1, names[j])
        for j, value in self.upper.items():
            upper[j] = _finite(value, 1, names[j])
        for j, value in self.costs.items():
            costs[j] = value
        return LinearProgramme(
            names,
            costs,
            lower,
            upper,
            self.constraints,
            self.rows,
            [_finite(value, -1, name) for name, value in zip(self.constraints, self.row_lower)],
            [_finite(value, 1, name) for name, value in zip(self.constraints, self.row_upper)],
            self.maximize,
            self.constant,
            self.name,
        )


def _finite(bound: Bound, side: int, name: str) -> Bound:
    if bound is None or -INFINITY < (top := bound.numerator) < INFINITY:
        return bound
    if abs(top) < INFINITY * bound.denominator:
        return bound
    if top * side < 0:
        raise InputError(f"{quoted(name)} would have to be infinite: 1e30 and more means infinity")
    return None
