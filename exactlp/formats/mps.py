"""Reading MPS, fixed and free. docs/formats.md states each rule."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from exactlp.formats.draft import INFINITY, Draft
from proofs.errors import InputError
from proofs.numbers import Rational, absolute, quoted

Fields = list[str]
Split = Callable[[str], Fields]

_SECTIONS = ("NAME", "OBJSENSE", "OBJSENS", "OBJNAME", "ROWS", "COLUMNS", "RHS", "RANGES", "BOUNDS")
_NOT_LINEAR = (
    "QUADOBJ",
    "QMATRIX",
    "QSECTION",
    "QCMATRIX",
    "CSECTION",
    "SOS",
    "SETS",
    "INDICATORS",
)
_FIXED_SPANS = ((1, 3), (4, 12), (14, 22), (24, 36), (39, 47), (49, 61))
_FIXED_GAPS = re.compile(r" .. .{8}  .{8}  .{12}   .{8}  .{12}")
_BARE_BOUNDS = ("FR", "MI", "PL", "BV")
_SENSES = {
    "MAX": True,
    "MAXIMIZE": True,
    "MAXIMISE": True,
    "MIN": False,
    "MINIMIZE": False,
    "MINIMISE": False,
}


class _LineError(InputError):
    def __init__(self, line: int, cause: object) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line


def read_mps(text: str) -> Draft:
    """Read by white space or, if that fails, by the fixed columns, where names may hold spaces."""
    lines = text.split("\n")
    try:
        return _Reader(str.split).read(lines)
    except _LineError as free:
        try:
            return _Reader(_fixed_fields).read(lines)
        except _LineError as fixed:
            raise (fixed if fixed.line > free.line else free) from None


def _fixed_fields(line: str) -> Fields:
    if line.strip() and not _FIXED_GAPS.match(line.ljust(61)):
        raise InputError("a field lies outside the fixed columns")
    return [field for start, end in _FIXED_SPANS if (field := line[start:end].strip())]


class _Reader:
    def __init__(self, split: Split) -> None:
        self.split, self.draft = split, Draft()
        self.objective: str | None = None
        self.kinds: dict[str, str] = {}
        self.rows: dict[str, dict[int, Rational]] = {}
        self.sides: dict[str, Rational] = {}
        self.ranges: dict[str, Rational] = {}
        self.sets: dict[str, str] = {}
        self.line = 0

    def read(self, lines: list[str]) -> Draft:
        try:
            for section, first, last in self._sections(lines):
                if section == "COLUMNS":
                    self._columns(lines, first, last)
                    continue
                for self.line in range(first, last):
                    if (line := lines[self.line])[:1] != "*" and line.strip():
                        self._record(section, line)
        except InputError as error:
            raise _LineError(self.line + 1, error) from None
        return self._finish()

    def _sections(self, lines: list[str]) -> Iterator[tuple[str, int, int]]:
        """Each section with the range of its data lines."""
        section, first = "", 0
        flush = [at for at, line in enumerate(lines) if line[:1] not in " *\t"]
        for at in flush:
            word, *rest = lines[at].split() or [""]
            word = word.upper()
            titled = word in _SECTIONS[:4] and not self.kinds and section != "ROWS"
            if word in _NOT_LINEAR and len(rest) < 2:
                self.line = at
                raise InputError(f"the section {word} does not belong in a linear programme")
            if not titled and (rest or word not in (*_SECTIONS, "ENDATA")):
                continue
            yield section, first, at
            section, first, self.line = word, at + 1, at
            if word == "ENDATA":
                return
            if rest:
                self._record(word, " ".join(rest))
        yield section, first, len(lines)
        raise InputError("the file ends without ENDATA, so it may be cut short")

    def _record(self, section: str, line: str) -> None:
        if section == "ROWS":
            self._row(self.split(line))
        elif section in ("RHS", "RANGES"):
            self._values(section, self.split(line))
        elif section == "BOUNDS":
            self._bound(self.split(line))
        elif section == "NAME" and not self.draft.name:
            self.draft.name = line.strip()
        elif section == "OBJNAME":
            self.objective = line.strip()
        elif section.startswith("OBJSENS") and line.strip().upper() in _SENSES:
            self.draft.maximize = _SENSES[line.strip().upper()]
        elif section.startswith("OBJSENS"):
            raise InputError(f"the objective sense is MIN or MAX, not {quoted(line.strip())}")
        else:
            raise InputError(f"expected a section such as NAME or ROWS, not {quoted(line.strip())}")

    def _row(self, fields: Fields) -> None:
        if len(fields) != 2 or fields[0].upper() not in ("N", "E", "L", "G"):
            raise InputError("a row needs a type (N, E, L or G) and a name")
        kind, name = fields[0].upper(), fields[1]
        if name in self.rows:
            raise InputError(f"the row {quoted(name)} is declared twice")
        if kind == "N" and self.objective is None:
            self.objective = name
        self.kinds[name], self.rows[name] = kind, {}

    def _columns(self, lines: list[str], first: int, last: int) -> None:
        """Most of a file is here, so the loop is kept bare."""
        draft, rows, numbers, split = self.draft, self.rows, self.draft.numbers, self.split
        current, j, integer, at = None, -1, False, first
        try:
            for at in range(first, last):
                line = lines[at]
                if not line or line[0] == "*" or not (fields := split(line)):
                    continue
                size = len(fields)
                if size != 3 and size != 5:
                    raise InputError("expected a column, then one or two pairs of row and number")
                if fields[1] == "'MARKER'":
                    if fields[2] not in ("'INTORG'", "'INTEND'"):
                        raise InputError(f"unknown marker {fields[2][:20]}")
                    integer = fields[2] == "'INTORG'"
                    continue
                if fields[0] != current:
                    j = draft.variable(current := fields[0])
                    if integer:
                        draft.integer.add(j)
                row, value = rows[fields[1]], numbers[fields[2]]
                row[j] = row[j] + value if j in row else value
                if size == 5:
                    row, value = rows[fields[3]], numbers[fields[4]]
                    row[j] = row[j] + value if j in row else value
        except KeyError as error:
            raise InputError(f"the row {quoted(error.args[0])} is not declared in ROWS") from None
        finally:
            self.line = at

    def _in_first_set(self, section: str, name: str) -> bool:
        return not name or self.sets.setdefault(section, name) == name

    def _values(self, section: str, fields: Fields) -> None:
        if not 2 <= len(fields) <= 5:
            raise InputError("expected a set name, then one or two pairs of row and number")
        values = self.sides if section == "RHS" else self.ranges
        wanted = self._in_first_set(section, fields.pop(0) if len(fields) % 2 else "")
        for name, text in zip(fields[::2], fields[1::2]):
            if name not in self.rows:
                raise InputError(f"the row {quoted(name)} is not declared in ROWS")
            value = self.draft.bound(text)
            if wanted and values.setdefault(name, value) != value:
                raise InputError(f"the row {quoted(name)} has two different values in {section}")

    def _bound(self, fields: Fields) -> None:
        draft, kind = self.draft, fields.pop(0).upper() if fields else ""
        value: Rational = 0
        if kind in _BARE_BOUNDS:
            # These need no number, but some writers put one.
            if len(fields) == 3 or (len(fields) == 2 and fields[1] not in draft.variables):
                with suppress(InputError):
                    draft.bound(fields[-1])
                    fields.pop()
        elif kind in ("LO", "UP", "FX", "LI", "UI"):
            value = draft.bound(fields.pop()) if len(fields) > 1 else draft.bound("")
        else:
            raise InputError(f"the bound type {quoted(kind)} is unknown or not linear")
        if not 1 <= len(fields) <= 2:
            raise InputError("expected a bound type, a set name, a column and a number")
        if (j := draft.variables.get(fields[-1])) is None:
            raise InputError(f"the column {quoted(fields[-1])} is not declared in COLUMNS")
        if not self._in_first_set("BOUNDS", fields[0] if len(fields) == 2 else ""):
            return
        if kind in ("LO", "LI", "FX", "BV"):
            draft.lower[j] = value
        if kind in ("UP", "UI", "FX"):
            draft.upper[j] = value
        if kind in ("MI", "FR"):
            draft.lower[j] = -INFINITY
        if kind in ("PL", "FR", "BV"):
            draft.upper[j] = 1 if kind == "BV" else INFINITY
        if kind in ("BV", "LI", "UI"):
            draft.integer.add(j)

    def _finish(self) -> Draft:
        draft = self.draft
        if self.objective is not None:
            if self.kinds.get(self.objective) != "N":
                raise InputError(f"OBJNAME names {quoted(self.objective)}, which is not an N row")
            draft.costs, draft.constant = (
                self.rows[self.objective],
                -self.sides.get(self.objective, 0),
            )
        for j, bound in draft.upper.items():
            if bound.numerator < 0:
                draft.lower.setdefault(j, -INFINITY)
        for name, kind in self.kinds.items():
            if kind == "N":
                continue
            side = self.sides.get(name, 0)
            low = None if kind == "L" else side
            high = None if kind == "G" else side
            if (span := self.ranges.get(name)) is not None:
                width = absolute(span)
                if kind == "G" or (kind == "E" and span > 0):
                    high = None if width >= INFINITY else side + width
                else:
                    low = None if width >= INFINITY else side - width
            draft.constraints.append(name)
            draft.rows.append(self.rows[name])
            draft.row_lower.append(low)
            draft.row_upper.append(high)
        return draft
