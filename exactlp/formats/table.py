"""The one reader of tables: delimited text and spreadsheets, as people save and type them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from exactlp.formats.text import read_text, require_few, suffix
from proofs import limits
from proofs.errors import InputError
from proofs.files import PathLike
from proofs.numbers import Parsed, Rational, parse, quoted

_DIGITS = r"(?:\d[\d.,'\u2019\u00a0\u202f]*|[.,]\d+)(?<![,])(?:[eE][+-]?\d+)?"
_NUMBER = rf"[+\-\u2212\u2013]?\s?{_DIGITS}(?:\s*/\s*{_DIGITS})?"
# Cells that are meant as numbers, though they may turn out to be bad ones.
_NUMERIC = re.compile(
    rf"{_NUMBER}|\(?\s*{_NUMBER}\s*[,;]\s*{_NUMBER}\s*\)?|(?i:[+-]?(?:nan|inf|infinity)|#n/a|#[a-z/0]+[!?])"
)
_PAIR = re.compile(r'(?<![^\s,;|])\((?=[^()"]*\d)[^()"\n]*\)(?![^\s,;|])|"[^"]*"')
_GROUPED = {
    mark: re.compile(rf"[1-9]\d{{0,2}}(?:[{other}'\u2019\u00a0\u202f]\d{{3}})+(?:\{mark}\d*)?")
    for mark, other in (".,", ",.")
}
SUMMARY = re.compile(
    r"(?i)((grand|row|col(umn|\.)?) )?(totals?|sum|average|mean)|(row|col(umn|\.)?) m(in|ax)\w*"
)
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class Layout:
    """What a user can say to settle an ambiguous table. A delimiter of " " is any white space."""

    delimiter: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    skip: int = 0


@dataclass(frozen=True)
class Row:
    """Cells without surrounding spaces, up to the last that is not empty."""

    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """The rows that are not blank. `margin` empty columns were dropped from the left."""

    rows: list[Row]
    margin: int
    delimiter: str | None
    decimal: str | None

    def numbers(self, cells: Iterable[str]) -> "Numbers":
        """A reader of numbers, with the decimal mark that these cells show."""
        return Numbers(self.decimal or _decimal_mark(set(cells), self.delimiter))


def numeric(cell: str) -> bool:
    """Whether a cell is meant as a number or a pair, rather than as a label."""
    return bool(_NUMERIC.fullmatch(cell))


class Numbers(Parsed):
    """Cells to numbers, allowing for a decimal comma and for digits grouped in thousands."""

    def __init__(self, mark: str) -> None:
        self.mark = mark

    def __missing__(self, cell: str) -> Rational:
        self[cell] = value = parse(self.text(cell))
        return value

    def text(self, cell: str) -> str:
        """A cell with a decimal point, a plain minus and no grouping."""
        if not cell:
            raise InputError("the cell is empty")
        if not numeric(cell):
            return cell
        return "/".join(map(self._plain, re.sub(r"^[\u2212\u2013]", "-", cell).split("/")))

    def _plain(self, text: str) -> str:
        sign = text[:1] if text[:1] in ("+", "-") else ""
        digits = text.removeprefix(sign).strip()
        if _GROUPED[self.mark].fullmatch(digits):
            digits = re.sub(rf"[^\d{self.mark}]", "", digits)
        elif ("." if self.mark == "," else ",") in digits:
            raise InputError(f"{quoted(text)} is not a number with the decimal mark {self.mark!r}")
        return sign + digits.replace(",", ".")


def _decimal_mark(cells: set[str], delimiter: str | None) -> str:
    shown: dict[str, str] = {}
    doubts = []
    for cell in sorted(c for c in cells if ("." in c or "," in c) and numeric(c)):
        digits = cell.lstrip("+-\u2212\u2013 ")
        last = max(".,", key=digits.rfind)
        if _EITHER.fullmatch(digits):
            doubts += [cell] * (last == "," or delimiter == ";")
        elif digits.count(last) == 1:
            shown.setdefault(last, cell)
        elif _GROUPED[other := ".,"[last == "."]].fullmatch(digits):
            shown.setdefault(other, cell)
    if len(shown) > 1:
        raise InputError(
            f"the cells {quoted(shown['.'])} and {quoted(shown[','])} use different decimal marks"
        )
    if doubts and not shown:
        raise InputError(
            f"{quoted(doubts[0])} may be a decimal or a number in thousands; "
            "name the decimal mark with --decimal point or --decimal comma"
        )
    return next(iter(shown), ".")


def read_table(path: PathLike, layout: Layout) -> Table:
    """Read a spreadsheet, or text with any common delimiter."""
    if suffix(path) not in (".xlsx", ".xlsm"):
        return parse_table(read_text(path), layout)
    from exactlp.formats.spreadsheet import sheet_rows

    return _table(sheet_rows(path, layout.sheet), None, layout)


def parse_table(text: str, layout: Layout) -> Table:
    """Split text into cells. Lines that start with # are comments."""
    lines, delimiter = text.split("\n"), layout.delimiter
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE):
        lines[0], delimiter = "", delimiter or declared[1]
    lines = [
        "" if re.match(r"\s*#(\s|$)|[-:| ]*\|[-:| ]*-[-:| ]*$", line) else line for line in lines
    ]
    delimiter = delimiter or _delimiter(lines[layout.skip :])
    if len(delimiter) != 1:
        raise InputError("the delimiter must be one character")
    if delimiter == " ":
        require_few(re.compile(r"\S+"), text)
    else:
        limits.require(text.count(delimiter), limits.FILE_WORDS, "cells")
    return _table(_split(lines, delimiter), delimiter, layout)


def _split(
    lines: Iterable[str], delimiter: str, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    def prepared(line: str) -> str:
        if "(" in line:
            line = _PAIR.sub(
                lambda found: found[0] if found[0][0] == '"' else f'"{found[0]}"', line
            )
        return (" ".join(line.split()) if delimiter == " " else line.rstrip(" ")) + "\n"

    reader, line = csv.reader(map(prepared, lines), delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(f"line {line}: {error}") from None


def _delimiter(lines: list[str]) -> str:
    """The delimiter under which the most digits of a sample fall in numeric cells."""
    filled = [line for line in lines if line.strip()]
    sample = [line[:2000] for line in (filled if len(filled) < 40 else filled[:20] + filled[-20:])]

    def cells(delimiter: str) -> list[list[str]]:
        return [list(map(str.strip, row)) for _, row in _split(sample, delimiter, False)]

    def merit(delimiter: str) -> tuple[int, int]:
        numbers = list(filter(numeric, chain(*cells(delimiter))))
        return sum(map(str.isdigit, "".join(numbers))), len(numbers)

    def unsplit(row: list[str]) -> bool:
        spaced = (sum(map(numeric, cell.split())) > 1 for cell in row if not numeric(cell))
        return any(spaced) or not any(map(numeric, row))

    # Spaces also stand in labels such as "Row 1", so they count only where nothing else will do.
    best = max((d for d in "\t;|," if d == "," or any(d in line for line in sample)), key=merit)
    last = [row for row in cells(best) if re.search(r"\d", "".join(row))][-3:]
    return " " if 2 * sum(map(unsplit, last)) > len(last) and merit(" ") > merit(best) else best


def _table(
    records: Iterable[tuple[int, list[str]]], delimiter: str | None, layout: Layout
) -> Table:
    rows, size = [], 0
    for line, raw in records:
        cells = list(map(str.strip, raw))
        while cells and not cells[-1]:
            cells.pop()
        if cells and line > layout.skip:
            rows.append(Row(line, cells))
            limits.require(size := size + len(cells), limits.MATRIX_CELLS + 100_000, "cells")
    if not rows:
        raise InputError("the table is empty")
    if margin := min(next(j for j, cell in enumerate(row.cells) if cell) for row in rows):
        rows = [Row(row.line, row.cells[margin:]) for row in rows]
    return Table(rows, margin, delimiter, layout.decimal)


def to_csv(rows: Iterable[Iterable[str]]) -> str:
    """Rows of cells as CSV."""
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(rows)
    return stream.getvalue()


def as_text_cell(label: str) -> str:
    """A label that neither a spreadsheet nor this reader will take for anything else."""
    return (
        "'" + label
        if label.lstrip()[:1] in ("=", "+", "-", "@", "'", "#", "")
        or numeric(label)
        or SUMMARY.fullmatch(label)
        else label
    )


def from_text_cell(cell: str) -> str:
    """The label that `as_text_cell` was given."""
    return cell[1:] if cell[:1] == "'" and as_text_cell(cell[1:]) == cell else cell
