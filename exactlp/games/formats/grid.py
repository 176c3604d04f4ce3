"""A payoff matrix in a table, with or without a title and labels."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain
from typing import Any

from exactlp.formats.table import SUMMARY, Row, Table, as_text_cell, from_text_cell, numeric, to_csv
from exactlp.games.bimatrix import Bimatrix
from exactlp.games.convert import assemble, split_pairs
from proofs.errors import InputError
from proofs.numbers import Rational, quoted, spell
from proofs.problems.matrix import MatrixGame

LABELS = ("none", "rows", "columns", "both")
_OPTION = "say which labels the table has with --labels none, rows, columns or both"
_SURE_PAIR = re.compile(r"\(.*[,;].*\)|[^;]*;[^;]*|[^,]*,[\s+\-\u2212].*")


def from_table(table: Table, labels: str | None = None) -> MatrixGame | Bimatrix:
    """Read a game. Without `labels`, text is taken for labels and numbers for payoffs."""
    if labels not in (None, *LABELS):
        raise InputError(_OPTION)
    rows = _below_titles(table.rows, labels)
    header, named = (
        _find_labels(rows) if labels is None else (labels in LABELS[2:], labels in LABELS[1::2])
    )
    body = rows[header:]
    if not body or (width := max(len(row.cells) for row in body) - named) < 1:
        raise InputError("the table has no payoffs")
    # A title may stand further left than the table does.
    indent = (
        0 if named else min(next(j for j, cell in enumerate(row.cells) if cell) for row in rows)
    )
    start, width = named + indent, width - indent
    column_labels = None
    if header:
        column_labels = rows[0].cells[start:] if len(rows[0].cells) != width else rows[0].cells
        if len(column_labels) != width or not all(column_labels):
            found = sum(map(bool, column_labels))
            raise InputError(
                f"row {rows[0].line} has {found} column labels, but there are {width} columns"
            )
    lasts = {"row": body[-1].cells[0] * named, "column": (column_labels or [""])[-1]}
    for which, label in lasts.items():
        if labels is None and SUMMARY.fullmatch(label):
            raise InputError(
                f"the last {which} is labelled {quoted(label)}, so it may be a summary and not a "
                f"strategy; delete it or, to keep it, {_OPTION}"
            )
    distinct = set(chain.from_iterable(row.cells[start:] for row in body))
    paired = any(numeric(cell) and _SURE_PAIR.fullmatch(cell) for cell in distinct)
    if (
        not paired
        and not table.decimal
        and table.delimiter != ";"
        and all(c.count(",") == 1 for c in distinct)
    ):
        raise InputError(
            f"{quoted(min(distinct))} may be a pair of payoffs or a decimal; "
            "put pairs in brackets, or give --decimal point for pairs or --decimal comma for "
            "decimals"
        )
    paired = paired or (
        table.decimal == "." and all(re.fullmatch(r"[^,]*,(?!\d{3}\b)[^,]*", c) for c in distinct)
    )
    numbers = table.numbers(chain.from_iterable(map(_halves, distinct)) if paired else distinct)
    read: Callable[[str], Any] = (
        cache(lambda cell: _pair(cell, numbers)) if paired else numbers.__getitem__
    )
    cells: list[list[Any]] = []
    for row in body:
        cells.append([])
        try:
            cells[-1].extend(map(read, row.cells[start:]))
            if len(cells[-1]) < width:
                longest = max(body, key=lambda other: len(other.cells)).line
                raise InputError(
                    f"the cell is empty or missing, as row {longest} has {width} payoffs"
                )
        except InputError as error:
            hint = (
                f"; if it is a label, {_OPTION}; if a title, use --skip"
                if not cells[-1] and not named and not numeric(row.cells[start])
                else ""
            )
            raise InputError(
                f"row {row.line}, column {table.margin + start + len(cells[-1]) + 1}: {error}{hint}"
            ) from None
    names = (
        [from_text_cell(row.cells[0]) for row in body] if named else None,
        None if column_labels is None else list(map(from_text_cell, column_labels)),
    )
    return split_pairs(cells, *names) if paired else assemble(cells, None, *names)


def _words(cells: Iterable[str]) -> bool:
    return not any(map(numeric, cells))


def _below_titles(rows: list[Row], labels: str | None) -> list[Row]:
    """Drop leading rows of text, except a last one that can be the column labels."""
    width = max(len(row.cells) for row in rows[-3:])
    while len(rows) > 1 and _words(rows[0].cells):
        first, filled = rows[0].cells, sum(map(bool, rows[0].cells))
        lone = (
            filled == 1
            and width > 1
            and (width > 2 or (len(first) == 1 and numeric(rows[1].cells[0])))
        )
        if not lone and not (_words(rows[1].cells) and len(rows) > 2) and labels not in LABELS[:2]:
            break
        rows = rows[1:]
    while all(len(row.cells) > 1 and not row.cells[0] for row in rows):
        rows = [Row(row.line, row.cells[1:]) for row in rows]
    return rows


def _find_labels(rows: list[Row]) -> tuple[bool, bool]:
    """Whether the first row holds column labels, and whether the first column holds row labels."""
    top = rows[0]
    header = _words(top.cells) and len(rows) > 1
    firsts = [row.cells[0] for row in rows[header:]]
    named = all(firsts) and _words(firsts) and len(rows[-1].cells) > 1
    corner, rest = top.cells[0], rows[1:]
    if header and not named and len(top.cells) > 1 and (not corner or re.search(r"[\\/]", corner)):
        raise InputError(
            "the first column holds numbers under a corner cell, so they may be labels or "
            f"payoffs; {_OPTION}"
        )
    if (
        not header
        and rest
        and len(top.cells) > 1
        and (not corner or (named and re.search(r"[\\/]", corner)))
    ):
        raise InputError(
            f"row {top.line}, column 1: the cell is {quoted(corner) if corner else 'empty'}, "
            f"so the numbers beside it may be labels or payoffs; {_OPTION}"
        )
    return header, named


def _halves(cell: str) -> list[str]:
    inner = cell[1:-1] if cell[:1] + cell[-1:] == "()" else cell
    return [
        half.strip()
        for half in inner.split(";" if ";" in inner else ", " if inner.count(",") > 1 else ",")
    ]


def _pair(cell: str, numbers: dict[str, Rational]) -> tuple[Rational, Rational]:
    if len(halves := _halves(cell)) != 2:
        raise InputError(
            f"{quoted(cell)} is not a pair of payoffs, as other cells are"
            if cell
            else "the cell is empty"
        )
    return numbers[halves[0]], numbers[halves[1]]


def write_csv(game: MatrixGame | Bimatrix) -> str:
    """A labelled table, with pairs unless the game is zero-sum."""
    cells: Iterable[Iterable[str]]
    if isinstance(game, MatrixGame) and not game.total:
        cells = (map(spell, row) for row in game.payoffs)
    else:
        both = Bimatrix.of(game)
        game, lines = both.row, zip(both.row.payoffs, zip(*both.column.payoffs))
        cells = ((f"({spell(a)}, {spell(b)})" for a, b in zip(*line)) for line in lines)
    rows = ([as_text_cell(label), *row] for label, row in zip(game.row_labels, cells))
    return to_csv(chain([["", *map(as_text_cell, game.column_labels)]], rows))
