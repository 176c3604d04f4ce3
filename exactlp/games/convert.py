"""Games from lists, arrays, data frames and symbolic matrices."""

from collections.abc import Iterable, Sequence
from typing import Any

from exactlp.games.bimatrix import Bimatrix
from proofs import limits
from proofs.errors import InputError
from proofs.numbers import Rational, exact
from proofs.problems.matrix import MatrixGame

Labels = Iterable[object] | None


def assemble(
    ours: Sequence[Sequence[Rational]],
    theirs: Sequence[Sequence[Rational]] | None,
    rows: Labels = None,
    columns: Labels = None,
) -> MatrixGame | Bimatrix:
    """A game from one or two matrices of the same shape. Default labels are R1, ... and C1, ...."""
    width = len(ours[0]) if ours else 0
    row_labels = [f"R{i + 1}" for i in range(len(ours))] if rows is None else list(map(str, rows))
    column_labels = (
        [f"C{j + 1}" for j in range(width)] if columns is None else list(map(str, columns))
    )
    game = MatrixGame(ours, row_labels, column_labels)
    if theirs is None:
        return game
    return Bimatrix(game, MatrixGame(list(zip(*theirs)), column_labels, row_labels))


def _sequence(value: Any) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str | bytes | dict)


def convert(payoffs: Any, rows: Labels = None, columns: Labels = None) -> MatrixGame | Bimatrix:
    """A game from rows of numbers, or of pairs of numbers. A data frame brings its own labels."""
    if isinstance(payoffs, MatrixGame | Bimatrix):
        return payoffs
    if hasattr(payoffs, "iloc"):
        rows, columns = (
            payoffs.index if rows is None else rows,
            payoffs.columns if columns is None else columns,
        )
        # Column by column, so that a column of integers does not turn into floats beside others.
        payoffs = list(zip(*(payoffs.iloc[:, j].to_numpy() for j in range(payoffs.shape[1]))))
    elif hasattr(payoffs, "toarray"):
        limits.require(
            payoffs.shape[0] * payoffs.shape[1], limits.MATRIX_CELLS, "cells in the matrix"
        )
        payoffs = payoffs.toarray()
    if hasattr(payoffs, "tolist") and str(getattr(payoffs, "dtype", "")) not in (
        "float16",
        "float32",
    ):
        payoffs = payoffs.tolist()
    if (
        not _sequence(payoffs)
        or not len(payoffs)
        or not all(_sequence(row) and len(row) for row in payoffs)
    ):
        raise InputError("a game is a list of rows, each a list of payoffs")
    width, paired = len(payoffs[0]), _sequence(payoffs[0][0])
    limits.require(len(payoffs) * width, limits.MATRIX_CELLS, "cells in the matrix")
    read = _pair if paired else exact
    cells: list[list[Any]] = []
    for i, row in enumerate(payoffs, 1):
        if len(row) != width:
            raise InputError(f"row {i} has {len(row)} cells, but row 1 has {width}")
        cells.append([])
        try:
            cells[-1].extend(map(read, row))
        except InputError as error:
            raise InputError(f"row {i}, column {len(cells[-1]) + 1}: {error}") from None
    return split_pairs(cells, rows, columns) if paired else assemble(cells, None, rows, columns)


def _pair(cell: Any) -> tuple[Rational, Rational]:
    if not _sequence(cell) or len(cell) != 2:
        raise InputError("expected a pair of payoffs, as in the first cell")
    return exact(cell[0]), exact(cell[1])


def split_pairs(
    cells: Sequence[Sequence[Any]], rows: Labels, columns: Labels
) -> MatrixGame | Bimatrix:
    """A game from rows of exact pairs."""
    ours, theirs = ([[cell[player] for cell in row] for row in cells] for player in (0, 1))
    return assemble(ours, theirs, rows, columns)


def as_game(payoffs: Any, rows: Labels = None, columns: Labels = None) -> MatrixGame:
    """A zero-sum or constant-sum game, from anything that `convert` takes."""
    game = convert(payoffs, rows, columns)
    return game if isinstance(game, MatrixGame) else game.constant_sum


def as_bimatrix(payoffs: Any, rows: Labels = None, columns: Labels = None) -> Bimatrix:
    """A two-matrix game, from anything that `convert` takes."""
    return Bimatrix.of(convert(payoffs, rows, columns))
