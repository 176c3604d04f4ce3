"""Someone else's answer, from a solver's file or its result object, before any judgement of it."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from typing import Any

from exactlp.formats.table import Layout, Table, numeric, parse_table, read_table
from exactlp.formats.text import read_text, suffix
from proofs.decode import parse_json
from proofs.errors import InputError
from proofs.files import naming
from proofs.numbers import Rational, exact, quoted, significant

TOLERANCE = Fraction(1, 10**7)
Values = list[Any] | dict[str, Any]
_SCIPY = {"0": "optimal", "2": "infeasible", "3": "unbounded"}
_GLPK_COLUMN = re.compile(r"^ *\d+ (\S+)\s+(?:(?:B|NL|NU|NF|NS) +)?(\S+)", re.MULTILINE)


@dataclass(frozen=True)
class Claim:
    """A status, lists of numbers that are named or in order, and the objective if one is stated.

    A programme's answer has one list, and a game's has one for each player.
    """

    status: str
    vectors: list[Values | None]
    objective: Any = None


def number_reader(floats: str) -> Callable[[Any], Rational]:
    """Read floats as "printed", or as "bits": the binary number that a decimal was rounded from."""
    if floats not in ("printed", "bits"):
        raise InputError("floats are read as 'printed' or as 'bits'")

    def bits(value: Any) -> Rational:
        number = exact(value)
        if hasattr(value, "as_integer_ratio"):
            return Fraction(*map(int, value.as_integer_ratio()))
        if (
            isinstance(value, str)
            and "/" not in value
            and isfinite(double := float(significant(number, 800)))
        ):
            return Fraction(double)
        return number

    return exact if floats == "printed" else bits


def in_order(
    values: Iterable[Any] | Mapping[str, Any], labels: Sequence[str], what: str
) -> list[Any]:
    """One value for each label, from a list or from a mapping in which a missing label means 0."""
    if not isinstance(values, Mapping):
        if len(listed := list(values)) != len(labels):
            raise InputError(f"there are {len(listed)} numbers for {len(labels)} {what}")
        return listed
    if unknown := values.keys() - set(labels):
        raise InputError(f"{quoted(min(map(str, unknown)))} is not one of the {what}")
    return [values.get(label, 0) for label in labels]


def tolerated(tolerance: Any) -> Rational:
    """A tolerance as an exact number."""
    if (number := exact(tolerance)) < 0:
        raise InputError("the tolerance cannot be negative")
    return number


def claim_of(answer: Any, names: Sequence[str], layout: Layout | None = None) -> Claim:
    """Read a file (HiGHS, GLPK, JSON or a table), a SciPy result, a mapping, or arrays.

    A row of a table that starts with one of the problem's `names` is never taken for a title.
    """
    if not isinstance(answer, str | os.PathLike):
        return _from_object(answer)
    with naming(answer):
        if suffix(answer) in (".xlsx", ".xlsm"):
            return _from_table(read_table(answer, layout or Layout()), names)
        text = read_text(answer)
        if re.match(r"\s*[\[{]", text):
            return _from_object(parse_json(text, str))
        if re.search(r"^Model status", text, re.MULTILINE):
            return _from_highs(text)
        if re.search(r"^(Status: |s (bas|ipt) )", text, re.MULTILINE):
            return _from_glpk(text)
        return _from_table(parse_table(text, layout or Layout()), names)


def _values(part: Any) -> Values | None:
    if part is None or isinstance(part, Mapping):
        return None if part is None else dict(part)
    if isinstance(part, str) or not hasattr(part, "__iter__"):
        raise InputError("expected a list of numbers, or names with numbers")
    return list(part)


def _from_object(answer: Any) -> Claim:
    if not isinstance(answer, Mapping):
        listed = list(_values(answer) or [])
        nested = listed and all(
            hasattr(part, "__iter__") and not isinstance(part, str) for part in listed
        )
        return Claim("optimal", list(map(_values, listed)) if nested else [listed])
    lists = {
        key
        for key in ("x", "primal", "row", "column")
        if key in answer and not _scalar(answer[key])
    }
    if not lists and "status" not in answer:
        return Claim("optimal", [dict(answer)])
    status = str(answer.get("status", "optimal")).lower()
    keys = (
        ("row", "column")
        if lists & {"row", "column"}
        else ("primal" if "primal" in answer else "x",)
    )
    objective = next((answer[key] for key in ("objective", "fun", "value") if key in answer), None)
    return Claim(_SCIPY.get(status, status), [_values(answer.get(key)) for key in keys], objective)


def _scalar(value: Any) -> bool:
    return isinstance(value, str) or (value is not None and not hasattr(value, "__iter__"))


def _search(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text, re.MULTILINE)
    return found[1] if found else None


def _listed(columns: Iterable[tuple[str, str]]) -> dict[str, Any]:
    if not (values := dict(columns)):
        raise InputError("the status is optimal, but the file has no table of columns")
    return values


def _from_highs(text: str) -> Claim:
    status = (_search(r"^Model status:?\s+(.+)", text) or "").strip().lower()
    objective = _search(r"^Objective(?: value:)? +(\S+)", text)
    if status != "optimal":
        return Claim(status, [None])
    if start := re.search(r"^# Columns (-?\d{1,9}).*\n", text, re.MULTILINE):
        lines = [line.split() for line in text[start.end() :].split("\n")[: abs(int(start[1]))]]
        # The sparse style has a negative count, and puts each column's index last.
        entries = [words[:-1] if int(start[1]) < 0 else words for words in lines]
        if len(entries) < abs(int(start[1])) or any(len(words) < 2 for words in entries):
            raise InputError("the list of columns is cut short")
        return Claim(status, [{" ".join(words[:-1]): words[-1] for words in entries}], objective)
    table = re.findall(
        r"^ *\d+ +(?:[A-Z]{2} +)?\S+ +\S+ +(\S+) +\S+ +(.+?) *$",
        text.split("\nRows\n")[0],
        re.MULTILINE,
    )
    return Claim(status, [_listed((name, value) for value, name in table)], objective)


def _from_glpk(text: str) -> Claim:
    if solved := re.search(
        r"^s (?:bas \d+ \d+ (\w \w)|ipt \d+ \d+ (\w)) (\S+)", text, re.MULTILINE
    ):
        flags = solved[1] or solved[2]
        status = (
            "infeasible"
            if flags[0] == "n"
            else {"f f": "optimal", "o": "optimal", "f n": "unbounded"}.get(flags, "undefined")
        )
        values = re.findall(r"^j \d+ (?:[blufs] )?(\S+)", text, re.MULTILINE)
        return Claim(status, [values], solved[3]) if status == "optimal" else Claim(status, [None])
    words = (_search(r"^Status: +(.+)", text) or "").strip().lower()
    if words != "optimal":
        return Claim("infeasible" if words == "infeasible (final)" else words, [None])
    columns = _listed(_GLPK_COLUMN.findall(text.partition("Column name")[2]))
    return Claim(words, [columns], _search(r"^Objective: +(?:.*= )?(\S+) \(", text))


def _from_table(table: Table, names: Sequence[str]) -> Claim:
    """Rows of name and number, one row or column of numbers, or a row for each player."""
    rows = table.rows
    header: list[str] = []
    while len(rows) > 1 and not any(map(numeric, rows[0].cells)):
        header, rows = rows[0].cells, rows[1:]
    numbers = table.numbers(cell for row in rows for cell in row.cells)

    def read(line: int, cells: list[str]) -> list[Any]:
        with naming(f"line {line}"):
            for cell in cells:
                numbers[cell]  # A bad number is refused here, where its line is known.
            return list(map(numbers.text, cells))

    firsts = [row.cells[0] for row in rows]
    if any(map(numeric, firsts)):
        lists = [read(row.line, row.cells) for row in rows]
        if all(len(values) == 1 for values in lists):
            return Claim("optimal", [[value for (value,) in lists]])
        named = len(lists) == 1 and len(header) == len(lists[0])
        return Claim("optimal", [dict(zip(header, lists[0]))] if named else list(lists))
    for title in table.rows[: -len(rows)]:
        if title.cells[0] in names:
            raise InputError(f"line {title.line}: {quoted(title.cells[0])} has no number")
    if {first.lower() for first in firsts} <= {"row", "column"}:
        players = {row.cells[0].lower(): read(row.line, row.cells[1:]) for row in rows}
        return Claim("optimal", [players.get("row"), players.get("column")])
    values: dict[str, Any] = {}
    for row in rows:
        if len(row.cells) != 2 or row.cells[0] in values:
            raise InputError(
                f"line {row.line}: expected {quoted(row.cells[0])} once, with one number"
            )
        (values[row.cells[0]],) = read(row.line, row.cells[1:])
    return Claim("optimal", [values])
