"""JSON to certificates. The input is untrusted: every shape is checked, and no key is ignored."""

import json
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

from proofs import limits
from proofs.certificate import (
    BlottoCertificate,
    Certificate,
    LPCertificate,
    MatrixCertificate,
    PriceLine,
)
from proofs.encode import VERSION, WITNESS_VECTORS
from proofs.errors import InputError, Rejected
from proofs.files import PathLike, naming, read_limited
from proofs.numbers import Parsed, Rational, Vector, quoted, whole
from proofs.problems.blotto import Division, Game, Mixture
from proofs.problems.lp import LinearProgramme
from proofs.problems.matrix import MatrixGame

T = TypeVar("T")
_JSON_NAMES = {dict: "an object", list: "a list", str: "a string", int: "an integer"}


def load(path: PathLike) -> Certificate:
    """Read a certificate from a file, without checking its claim."""
    with naming(path), open(path, "rb") as stream:
        return decode(parse_json(read_limited(stream)))


def parse_json(data: bytes | str, number: Callable[[str], Any] | None = None) -> Any:
    """Parse JSON within the limits. `number` receives the text of each number."""
    marks = (b",", b"[", b"{") if isinstance(data, bytes) else (",", "[", "{")
    limits.require(sum(map(data.count, marks)), limits.JSON_VALUES, "JSON values")  # type: ignore[arg-type]
    try:
        return json.loads(data, object_pairs_hook=_unique, parse_int=number, parse_float=number)
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"not valid JSON: {error}") from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(result := dict(pairs)) < len(pairs):
        raise InputError("an object has the same key twice")
    return result


def _typed(value: Any, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise InputError(f"{what} must be {_JSON_NAMES[kind]}")
    return value


def _list(value: Any, kind: type[T], what: str) -> list[T]:
    if not {kind}.issuperset(map(type, _typed(value, list, what))):
        raise InputError(f"each entry of {what} must be {_JSON_NAMES[kind]}")
    return list(value)


def _parts(value: Any, what: str, required: str, optional: str = "") -> list[Any]:
    """The values of an object's keys, in order, with None for optional ones that are absent."""
    keys = [*required.split(), *optional.split()]
    for key in _typed(value, dict, what):
        if key not in keys:
            raise InputError(f"{what} has the unknown key {quoted(key)}")
    for key in required.split():
        if key not in value:
            raise InputError(f"{what} lacks the key {key!r}")
    return [value.get(key) for key in keys]


def decode(document: Any) -> Certificate:
    """Turn a JSON document into a certificate, without checking its claim."""
    version, kind, *parts = _parts(document, "a certificate", "version kind problem claim witness")
    if _typed(version, int, "the version") != VERSION:
        raise InputError(f"this checker reads certificates of version {VERSION} only")
    decoder = _Decoder()
    kinds = {"lp": decoder.lp, "matrix": decoder.matrix, "blotto": decoder.blotto}
    if _typed(kind, str, "the kind") not in kinds:
        raise InputError(f"unknown kind of certificate {quoted(kind)}")
    return kinds[kind](*parts)


class _Decoder:
    def __init__(self) -> None:
        self.parsed = Parsed()

    def number(self, value: Any, what: str) -> Fraction:
        return Fraction(self.parsed[_typed(value, str, what)])

    def optional(self, value: Any, what: str) -> Rational | None:
        return None if value is None else self.parsed[_typed(value, str, what)]

    def numbers(self, values: Any, what: str) -> list[Rational]:
        return list(map(self.parsed.__getitem__, _list(values, str, what)))

    def bounds(self, claim: Any) -> tuple[Fraction, Fraction]:
        lower, upper = _parts(claim, "the claim", "lower upper")
        return self.number(lower, "the lower bound"), self.number(upper, "the upper bound")

    def vector(self, value: Any, what: str) -> Vector:
        bottom, tops = _parts(value, what, "denominator numerators")
        denominator = whole(self.number(bottom, "a denominator"), "a denominator")
        if denominator <= 0:
            raise InputError(f"the denominator of {what} must be positive")
        return Vector([whole(n, "a numerator") for n in self.numbers(tops, what)], denominator)

    def lp(self, problem: Any, claim: Any, witness: Any) -> Certificate:
        status, objective = _parts(claim, "the claim", "status", "objective")
        parts = zip(WITNESS_VECTORS, _parts(witness, "the witness", "", " ".join(WITNESS_VECTORS)))
        return LPCertificate(
            self.programme(problem),
            _typed(status, str, "the status"),
            self.optional(objective, "the objective"),
            **{name: self.vector(part, name) for name, part in parts if part is not None},
        )

    def programme(self, problem: Any) -> LinearProgramme:
        keys = "name sense constant variables constraints"
        title, sense, constant, variables, constraints = _parts(problem, "the problem", keys)
        if sense not in ("minimize", "maximize"):
            raise InputError("the sense must be minimize or maximize")
        columns = [
            _parts(variable, "a variable", "name lower upper cost")
            for variable in _typed(variables, list, "the variables")
        ]
        rows = [
            _parts(row, "a constraint", "name lower upper variables coefficients")
            for row in _typed(constraints, list, "the constraints")
        ]
        return LinearProgramme(
            variables=_list([column[0] for column in columns], str, "the variables' names"),
            costs=self.numbers([column[3] for column in columns], "the costs"),
            lower=[self.optional(column[1], "a bound") for column in columns],
            upper=[self.optional(column[2], "a bound") for column in columns],
            constraints=_list([row[0] for row in rows], str, "the constraints' names"),
            rows=[self.row(*row[3:]) for row in rows],
            row_lower=[self.optional(row[1], "a bound") for row in rows],
            row_upper=[self.optional(row[2], "a bound") for row in rows],
            maximize=sense == "maximize",
            constant=self.number(constant, "the constant"),
            name=_typed(title, str, "the name"),
        )

    def row(self, variables: Any, coefficients: Any) -> dict[int, Rational]:
        indices = _list(variables, int, "a constraint's variables")
        row = dict(zip(indices, self.numbers(coefficients, "a constraint's coefficients")))
        if not len(row) == len(indices) == len(coefficients):
            raise InputError("a constraint needs one coefficient for each of its variables")
        return row

    def matrix(self, problem: Any, claim: Any, witness: Any) -> Certificate:
        rows, columns, payoffs, total = _parts(problem, "the problem", "rows columns payoffs total")
        game = MatrixGame(
            [self.numbers(row, "a row of payoffs") for row in _typed(payoffs, list, "the payoffs")],
            _list(rows, str, "the row labels"),
            _list(columns, str, "the column labels"),
            self.number(total, "the total"),
        )
        mixtures = _parts(witness, "the witness", "row column")
        row, column = (Vector.of(self.numbers(part, "a mixture")) for part in mixtures)
        return MatrixCertificate(game, *self.bounds(claim), row, column)

    def blotto(self, problem: Any, claim: Any, witness: Any) -> Certificate:
        a, b, line_a, line_b = _parts(witness, "the witness", "a b", "line_a line_b")
        game, (lower, upper) = self.rules(problem), self.bounds(claim)
        lines = self.line(line_a), self.line(line_b)
        return BlottoCertificate(game, lower, upper, self.mixture(a), self.mixture(b), *lines)

    def line(self, value: Any) -> PriceLine | None:
        if value is None:
            return None
        return PriceLine(*self.numbers(_parts(value, "a line", "price odd"), "a line"))

    def mixture(self, entries: Any) -> Mixture:
        mixture: dict[Division, Fraction] = {}
        for entry in _typed(entries, list, "a mixture"):
            levels, probability = _parts(entry, "an entry of a mixture", "division probability")
            division = tuple(_list(levels, int, "a division"))
            if division in mixture:
                raise Rejected("a mixture lists the same division twice")
            mixture[division] = self.number(probability, "a probability")
        return mixture

    def rules(self, problem: Any) -> Game:
        keys = "a b fields ties objective payoff"
        a, b, listed, ties, objective, payoff, tables = _parts(
            problem, "the problem", keys, "tables"
        )
        fields = [
            _parts(field, "a field", "weight head_start limits_a limits_b", "table")
            for field in _typed(listed, list, "the fields")
        ]
        for pair in (pair for field in fields for pair in field[2:4]):
            if [*map(type, _typed(pair, list, "limits"))] not in ([int, int], [int, type(None)]):
                raise InputError("limits are a least number of soldiers, and a most or null")
        if _typed(payoff, str, "the payoff") == "table":
            payoff = self.lookup(tables, fields)
        elif tables is not None or any(field[4] is not None for field in fields):
            raise InputError("tables belong with the payoff 'table' only")
        return Game(
            _typed(a, int, "an army"),
            _typed(b, int, "an army"),
            weights=self.numbers([field[0] for field in fields], "the weights"),
            head_start=_list([field[1] for field in fields], int, "the head starts"),
            limits_a=[field[2] for field in fields],
            limits_b=[field[3] for field in fields],
            ties=self.number(ties, "the score of a tie"),
            objective=_typed(objective, str, "the objective"),
            payoff=payoff,
        )

    def lookup(self, tables: Any, fields: list[list[Any]]) -> Callable[[int, int, int], Rational]:
        cells = [
            [self.numbers(line, "a line of a table") for line in table]
            for table in _list(tables, list, "the tables")
        ]
        if not set(range(len(cells))) >= {
            *_list([f[4] for f in fields], int, "the fields' tables")
        }:
            raise InputError("a field refers to a table that does not exist")

        def payoff(i: int, x: int, y: int) -> Rational:
            _, _, limits_a, limits_b, number = fields[i]
            table: list[list[Rational]] = cells[number]
            try:
                return table[int(x - limits_a[0])][int(y - limits_b[0])]
            except IndexError:
                raise InputError(f"the table of field {i + 1} is too small") from None

        return payoff
