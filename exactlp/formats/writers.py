"""Writing MPS and CPLEX LP. A number is a decimal where one is exact, and p/q otherwise."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import Any

from gmpy2 import remove

from exactlp.formats.cplex import NAME, RESERVED
from exactlp.formats.draft import INFINITY
from proofs.errors import InputError
from proofs.numbers import Rational, absolute, quoted, rounded, spell
from proofs.problems.lp import Bound, LinearProgramme


def decimal(value: Rational) -> str:
    """The exact decimal, or p/q if there is none."""
    rest, twos = remove(value.denominator, 2)
    rest, fives = remove(rest, 5)
    return rounded(value, max(twos, fives)) if rest == 1 else spell(value)


def has_quotients(lp: LinearProgramme) -> bool:
    """Whether some number has no exact decimal."""
    parts = lp.costs, lp.lower, lp.upper, lp.row_lower, lp.row_upper, [lp.constant]
    numbers = chain(*parts, *(row.values() for row in lp.rows))
    return any("/" in decimal(Fraction(1, q)) for q in {n.denominator for n in numbers if n})


def _require_writable(lp: LinearProgramme, fits: Callable[[str], object], form: str) -> str:
    """Refuse what would be read back as something else, and find a name for the objective."""
    for name in (*lp.variables, *lp.constraints):
        if not fits(name):
            raise InputError(f"the name {quoted(name)} cannot be written in {form}")
    for bound in {*lp.lower, *lp.upper, *lp.row_lower, *lp.row_upper}:
        if bound is not None and absolute(bound) >= INFINITY:
            raise InputError(f"a bound of 1e30 or more would mean infinity in {form}")
    objective = "obj"
    while objective in lp.constraints:
        objective += "_"
    return objective


def write_cplex(lp: LinearProgramme) -> str:
    """The programme in the CPLEX LP format."""
    legal, number = re.compile(NAME).fullmatch, cache(decimal)

    def fits(name: str) -> object:
        return legal(name) and name.lower() not in RESERVED and "\N{MINUS SIGN}" not in name

    objective = _require_writable(lp, fits, "the LP format; write MPS instead")

    def expression(terms: Mapping[int, Rational]) -> str:
        parts = [
            f"{'-' if a < 0 else '+'} {number(abs(a))} {lp.variables[j]}" for j, a in terms.items()
        ]
        return "\n   ".join(" ".join(parts[at : at + 6]) for at in range(0, len(parts), 6))

    def between(low: Bound, middle: str, high: Bound) -> str:
        if low is not None and high is not None:
            return (
                f"{middle} = {number(low)}"
                if low == high
                else f"{number(low)} <= {middle} <= {number(high)}"
            )
        if high is not None:
            return f"{middle} <= {number(high)}"
        return f"{middle} >= {'-inf' if low is None else number(low)}"

    constant = (
        f" {'-' if lp.constant < 0 else '+'} {number(abs(lp.constant))}" if lp.constant else ""
    )
    # Every variable is in the objective, so that reading gives them back in order.
    lines = ["Maximize" if lp.maximize else "Minimize"]
    lines += [f" {objective}: {expression(dict(enumerate(lp.costs)))}{constant}", "Subject To"]
    for name, row, low, high in zip(lp.constraints, lp.rows, lp.row_lower, lp.row_upper):
        lines.append(f" {name}: {between(low, expression(row), high)}")
    lines.append("Bounds")
    for name, low, high in zip(lp.variables, lp.lower, lp.upper):
        if low is None:
            lines.append(f" {name} free" if high is None else f" -inf <= {name} <= {number(high)}")
        elif low or high is not None:
            lines.append(f" {between(low, name, high)}")
    return "\n".join([*lines, "End", ""])


def write_mps(lp: LinearProgramme, *, fixed: bool = False) -> str:
    """The programme in MPS: free, unless `fixed` is asked for or a name holds a space."""
    fixed = fixed or any(" " in name for name in (*lp.variables, *lp.constraints))
    legal = re.compile(r"[!-~]([ -~]{0,6}[!-~])?" if fixed else r"\S+").fullmatch
    form = "fixed MPS, which has 8 characters for one" if fixed else "MPS"
    objective = _require_writable(lp, lambda name: legal(name) and name != "'MARKER'", form)
    number = cache(_fixed_number if fixed else decimal)

    def record(kind: str, first: str, second: str = "", value: Rational | None = None) -> str:
        text = "" if value is None else number(value)
        return f" {kind:2} {first:8}  {second:8}  {text}".rstrip()

    columns: list[list[tuple[str, Rational]]] = [[(objective, cost)] for cost in lp.costs]
    rows, sides, ranges = [record("N", objective)], [(objective, -lp.constant)], []
    for name, row, low, high in zip(lp.constraints, lp.rows, lp.row_lower, lp.row_upper):
        rows.append(record("L" if low is None else "E" if low == high else "G", name))
        sides.append((name, low if low is not None else INFINITY if high is None else high))
        if low is not None and high is not None and low != high:
            if not 0 < high - low < INFINITY:
                raise InputError(f"MPS cannot hold the bounds of the constraint {quoted(name)}")
            ranges.append(record("", "RANGE", name, high - low))
        for j, value in row.items():
            columns[j].append((name, value))
    lines = [f"NAME          {' '.join(lp.name.split())}".rstrip()]
    lines += ["OBJSENSE", "    MAX"] * lp.maximize + ["ROWS", *rows, "COLUMNS"]
    for name, column in zip(lp.variables, columns):
        lines += [
            record("", name, *entry)
            for entry in column
            if entry[1] or len(column) == 1 or entry[0] != objective
        ]
    lines += ["RHS", *(record("", "RHS", *side) for side in sides if side[1])]
    lines += ["RANGES", *ranges] * bool(ranges)
    lines += ["BOUNDS", *(record(kind, "BOUND", *rest) for kind, *rest in _bounds(lp))]
    return "\n".join([*lines, "ENDATA", ""])


def _bounds(lp: LinearProgramme) -> Iterator[Sequence[Any]]:
    for name, low, high in zip(lp.variables, lp.lower, lp.upper):
        if low is None:
            yield "FR" if high is None else "MI", name
        elif low == high:
            yield "FX", name, low
            continue
        elif low or (high is not None and high < 0):
            yield "LO", name, low
        if high is not None:
            yield "UP", name, high


def _fixed_number(value: Rational) -> str:
    plain = decimal(value)
    spellings = [plain, re.sub(r"^(-?)0\.", r"\1.", plain), spell(value)]
    if "/" not in plain:
        before, _, after = plain.lstrip("-").partition(".")
        digits = (before + after).rstrip("0")
        spellings.append(f"{'-' * (value < 0)}{digits.lstrip('0')}e{len(before) - len(digits)}")
    for text in spellings:
        if len(text) <= 12:
            return text
    raise InputError(f"{quoted(plain)} does not fit the 12 characters of fixed MPS")
