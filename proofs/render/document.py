"""A page before it has a format: headings, sentences and tables of text, numbers and formulas.

A plain `str` is always text, and every format escapes it. Only templates hold mathematics.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from proofs.numbers import Rational, absolute, significant

ROWS = 40
COLUMNS = 8
_SHORT_BITS = 90


@dataclass(frozen=True)
class Name:
    """A user's word inside a formula."""

    text: str


@dataclass(frozen=True)
class Formula:
    """Our own symbols and letters, with numbers and names between them."""

    parts: tuple["str | Rational | Name", ...]


Inline = str | Rational | Formula
Line = tuple[Inline, ...]
Cell = Inline | Line


@dataclass(frozen=True)
class Heading:
    """Level 1 is the title."""

    text: str
    level: int


@dataclass(frozen=True)
class Table:
    """Rows under a header. The first `labels` columns are set flush left, and the rest right."""

    header: Sequence[Line]
    rows: Sequence[Sequence[Line]]
    labels: int = 1


Block = Heading | Table | Line


def line(template: str, *values: object) -> Line:
    """Fill each {} of a template. What stands between dollar signs is a formula."""
    result: list[Inline] = []
    supply = iter(values)
    for index, segment in enumerate(template.split("$")):
        first, *rest = segment.split("{}")
        parts: list[object] = [first]
        for text in rest:
            value = next(supply)
            if index % 2 and isinstance(value, Formula):
                parts += value.parts
            elif isinstance(value, tuple):
                parts += value
            else:
                parts.append(Name(value) if index % 2 and isinstance(value, str) else value)
            parts.append(text)
        kept = tuple(part for part in parts if not isinstance(part, str) or part)
        result += [Formula(kept)] if index % 2 else kept  # type: ignore[arg-type]
    return tuple(result)


def listing(values: Iterable[Rational], brackets: str = "()") -> Formula:
    """Numbers between brackets, as a division is written."""
    parts = [part for value in values for part in (value, ", ")]
    return Formula((brackets[:1], *parts[:-1], brackets[1:]))


def total(terms: Iterable[tuple[Rational, str | Name]]) -> Formula:
    """A sum of coefficients times symbols, with the signs tidied. An empty symbol is a constant."""
    parts: list[str | Rational | Name] = []
    for value, symbol in terms:
        parts.append((" - " if parts else "-") if value < 0 else " + " if parts else "")
        size = absolute(value)
        if not symbol:
            parts.append(size)
        elif isinstance(symbol, Name) and not symbol.text[:1].isalpha():
            parts += [size, "·", symbol]  # Netlib has variables such as 010101.
        elif size.denominator > 1:
            parts += ["(", size, ")\N{THIN SPACE}", symbol]
        else:
            parts += [symbol] if size == 1 else [size, "\N{THIN SPACE}", symbol]
    return Formula(tuple(parts or [0]))


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def with_decimal(value: Rational) -> Line:
    """A fraction with its decimal beside it."""
    return (
        (value,) if value.denominator == 1 else (value, " (", Formula((significant(value),)), ")")
    )


@dataclass
class Page:
    """Blocks in order. Unless `full`, long tables and numbers are cut, and the page says so."""

    full: bool = False
    most_rows: int = ROWS
    blocks: list[Block] = field(default_factory=list)
    shortened: bool = False

    def heading(self, text: str, level: int = 2) -> None:
        """Start a section."""
        self.blocks.append(Heading(text, level))

    def say(self, template: str, *values: object, whole: bool = False) -> None:
        """Add a paragraph. With `whole`, its numbers are never shortened."""
        sentence = line(template, *values)
        self.blocks.append(sentence if whole else self._line(sentence))

    def table(
        self,
        header: Sequence[Cell],
        rows: Iterable[Sequence[Any]],
        size: int | None = None,
        labels: int = 1,
    ) -> None:
        """Add a table. Given its `size`, rows that are left out are never computed."""
        if size is None:
            size = len(rows := list(rows))
        shown = [
            list(map(self._line, row))
            for row in islice(rows, None if self.full else self.most_rows)
        ]
        if shown:
            self.blocks.append(Table(list(map(self._line, header)), shown, labels))
        if len(shown) < size:
            self.leave_out(counted(size - len(shown), "more row"))

    def grid(
        self,
        corner: Cell,
        rows: Sequence[Cell],
        columns: Sequence[Cell],
        cell: Callable[[int, int], Cell],
    ) -> None:
        """Add a table with many columns, in slices that fit a page."""
        width = len(columns) if len(columns) <= COLUMNS + 3 else COLUMNS
        shown = (
            len(columns)
            if self.full or (len(rows) <= self.most_rows and len(columns) <= 3 * width)
            else width
        )
        for start in range(0, shown, width):
            span = range(start, min(start + width, len(columns)))
            body = ([label, *(cell(i, j) for j in span)] for i, label in enumerate(rows))
            self.table([corner, *(columns[j] for j in span)], body, len(rows))
        if shown < len(columns):
            self.leave_out(counted(len(columns) - shown, "more column"))

    def leave_out(self, what: str) -> None:
        """Say what is not on the page."""
        self.say("Left out: {}. The option --all prints everything.", what)

    def finished(self) -> list[Block]:
        """The blocks, with a last note if numbers were shortened."""
        note = "Numbers marked $≈$ are fractions too long to print here. --all prints them exactly."
        return [*self.blocks, line(note)] if self.shortened else self.blocks

    def _line(self, cell: Cell) -> Line:
        if not isinstance(cell, tuple):
            return (cell if self.full else self._short(cell),)
        if self.full:
            return cell
        parts, short = cell, list(map(self._short, cell))
        for at in range(len(parts) - 4, -1, -1):
            # A shortened number needs no decimal beside it.
            if short[at] != parts[at] and parts[at + 1 : at + 4 : 2] == (" (", ")"):
                del short[at + 1 : at + 4]
        return tuple(short)

    def _short(self, part: Inline) -> Inline:
        if isinstance(part, Formula):
            pieces = [p if isinstance(p, str | Name) else self._short(p) for p in part.parts]
            return Formula(
                tuple(q for p in pieces for q in (p.parts if isinstance(p, Formula) else [p]))
            )
        if (
            isinstance(part, str)
            or part.numerator.bit_length() + part.denominator.bit_length() <= _SHORT_BITS
        ):
            return part
        self.shortened = True
        return Formula(("≈" + significant(part),))
