"""Writing a game or a programme in whichever format a file's name asks for."""

from exactlp.formats.programmes import SUFFIXES, write
from exactlp.formats.text import suffix
from exactlp.games.bimatrix import Bimatrix
from exactlp.games.convert import as_game
from exactlp.games.formats.files import write_game
from proofs.files import PathLike
from proofs.problems.lp import LinearProgramme
from proofs.problems.matrix import MatrixGame


def as_programme(game: MatrixGame) -> LinearProgramme:
    """Maximise v over the row probabilities p1, p2, ..., with a constraint for each column.

    Its coefficients are whole, because most solvers misread p/q.
    """
    (payoffs, unit), height, width = game.integer_payoffs, len(game.payoffs), len(game.payoffs[0])
    rows = [
        {**{i: cell for i, cell in enumerate(line) if cell}, height: -unit}
        for line in zip(*payoffs)
    ]
    return LinearProgramme(
        variables=[*(f"p{i + 1}" for i in range(height)), "v"],
        costs=[*[0] * height, 1],
        lower=[*[0] * height, None],
        upper=[None] * (height + 1),
        constraints=[*(f"c{j + 1}" for j in range(width)), "total"],
        rows=[*rows, dict.fromkeys(range(height), 1)],
        row_lower=[*[0] * width, 1],
        row_upper=[*[None] * width, 1],
        maximize=True,
        name="game",
    )


def export(
    problem: LinearProgramme | MatrixGame | Bimatrix,
    path: PathLike,
    *,
    fixed: bool = False,
    outcomes: bool = True,
) -> None:
    """Write .mps or .lp, which for a game holds `as_programme`, or a game as .csv or .nfg."""
    if isinstance(problem, LinearProgramme):
        write(problem, path, fixed=fixed)
    elif suffix(path) in SUFFIXES:
        write(as_programme(as_game(problem)), path, fixed=fixed)
    else:
        write_game(problem, path, outcomes=outcomes)
