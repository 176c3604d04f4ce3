"""Reading the file that a command names."""

from exactlp.commands.options import layout
from exactlp.formats.programmes import SUFFIXES, read
from exactlp.formats.text import suffix
from exactlp.games.bimatrix import Bimatrix
from exactlp.games.formats.files import read_game
from proofs.problems.lp import LinearProgramme
from proofs.problems.matrix import MatrixGame
from proofs.shell import Arguments


def named_game(arguments: Arguments) -> MatrixGame | Bimatrix:
    """The game in FILE."""
    return read_game(arguments.path, labels=arguments.labels, layout=layout(arguments))


def named_problem(arguments: Arguments) -> LinearProgramme | MatrixGame | Bimatrix:
    """The programme or the game in FILE."""
    if suffix(arguments.path) in SUFFIXES:
        return read(arguments.path, relax=arguments.relax)
    return named_game(arguments)
