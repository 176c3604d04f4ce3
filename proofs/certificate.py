"""Certificates: a problem, a claim about it, and the witness that proves the claim."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from proofs.files import PathLike, write_atomically
from proofs.numbers import Rational, Vector
from proofs.problems.blotto import Game, Mixture
from proofs.problems.lp import LinearProgramme
from proofs.problems.matrix import MatrixGame


class Certificate:
    """What every certificate can do. Holding one proves nothing until `proofs.check` accepts it."""

    def to_json(self) -> dict[str, Any]:
        """The document that docs/certificates.md specifies."""
        from proofs.encode import encode

        return encode(self)

    def write(self, path: PathLike) -> None:
        """Save the document as JSON."""
        from proofs.encode import dumps

        write_atomically(path, dumps(self))

    def _repr_html_(self) -> str:
        from proofs.render import show

        return show(self, "html", fragment=True)


@dataclass(frozen=True)
class LPCertificate(Certificate):
    """Optimal needs `primal` and `dual`; infeasible, `farkas`; unbounded, `primal` and `ray`."""

    problem: LinearProgramme
    status: str
    objective: Rational | None = None
    primal: Vector | None = None
    dual: Vector | None = None
    farkas: Vector | None = None
    ray: Vector | None = None


@dataclass(frozen=True)
class MatrixCertificate(Certificate):
    """The row mixture earns at least `lower`, and the column mixture concedes at most `upper`."""

    problem: MatrixGame
    lower: Fraction
    upper: Fraction
    row: Vector
    column: Vector


@dataclass(frozen=True)
class PriceLine:
    """A field scores at most an intercept, plus `price` a soldier, plus `odd` if they are odd."""

    price: Rational
    odd: Rational = 0


@dataclass(frozen=True)
class BlottoCertificate(Certificate):
    """A's mixture earns at least `lower`, and B's concedes at most `upper`.

    `line_a`, where there is one, bounds the replies to A's mixture; `line_b`, those to B's.
    """

    problem: Game
    lower: Fraction
    upper: Fraction
    a: Mixture
    b: Mixture
    line_a: PriceLine | None = None
    line_b: PriceLine | None = None
