"""A matrix game's guarantees: the best pure reply to each player's mixture."""

from dataclasses import dataclass
from fractions import Fraction

from proofs.certificate import MatrixCertificate
from proofs.checker.mixtures import require_bounds, require_distribution
from proofs.errors import Rejected
from proofs.numbers import Vector


@dataclass(frozen=True)
class MatrixReport:
    """An accepted certificate, with each strategy's payoff against the other side's mixture."""

    certificate: MatrixCertificate
    row_scores: Vector
    column_scores: Vector
    earned: Fraction
    conceded: Fraction


def check_matrix(certificate: MatrixCertificate) -> MatrixReport:
    """Accept or reject bounds on the value of a matrix game."""
    game, row, column = certificate.problem, certificate.row, certificate.column
    require_distribution(row, "the row player's")
    require_distribution(column, "the column player's")
    if (len(row), len(column)) != (len(game.row_labels), len(game.column_labels)):
        raise Rejected("each mixture needs one probability for each strategy")
    row_scores, column_scores = game.row_scores(column), game.column_scores(row)
    earned, conceded = column_scores.least(), row_scores.greatest()
    require_bounds(certificate.lower, earned, conceded, certificate.upper)
    return MatrixReport(certificate, row_scores, column_scores, earned, conceded)
