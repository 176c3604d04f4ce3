"""Certificates to JSON, as docs/certificates.md specifies."""

import json
from collections.abc import Iterable
from typing import Any

from proofs.certificate import BlottoCertificate, Certificate, LPCertificate, MatrixCertificate
from proofs.errors import InputError
from proofs.numbers import Rational, Vector, spell
from proofs.problems.blotto import Game, Mixture
from proofs.problems.lp import LinearProgramme

VERSION = 1
WITNESS_VECTORS = ("primal", "dual", "farkas", "ray")


def dumps(certificate: Certificate) -> str:
    """The JSON text, with one top-level key a line."""
    lines = (f'"{key}": {json.dumps(part)}' for key, part in encode(certificate).items())
    return "{" + ",\n ".join(lines) + "}\n"


def encode(certificate: Certificate) -> dict[str, Any]:
    """The JSON document."""
    problem: dict[str, Any]
    claim: dict[str, Any]
    witness: dict[str, Any]
    if isinstance(certificate, LPCertificate):
        kind, problem = "lp", _programme(certificate.problem)
        claim = {"status": certificate.status, "objective": optional(certificate.objective)}
        vectors = {name: getattr(certificate, name) for name in WITNESS_VECTORS}
        witness = {name: _vector(part) for name, part in vectors.items() if part is not None}
    elif isinstance(certificate, MatrixCertificate):
        game = certificate.problem
        kind, claim = "matrix", _bounds(certificate)
        problem = {
            "rows": list(game.row_labels),
            "columns": list(game.column_labels),
            "payoffs": [_numbers(row) for row in game.payoffs],
            "total": spell(game.total),
        }
        witness = {"row": _numbers(certificate.row), "column": _numbers(certificate.column)}
    else:
        assert isinstance(certificate, BlottoCertificate)
        kind, problem, claim = "blotto", rules(certificate.problem), _bounds(certificate)
        witness = {"a": mixture(certificate.a), "b": mixture(certificate.b)}
        for key, line in (("line_a", certificate.line_a), ("line_b", certificate.line_b)):
            if line is not None:
                witness[key] = {"price": spell(line.price), "odd": spell(line.odd)}
    return {
        "version": VERSION,
        "kind": kind,
        "problem": problem,
        "claim": claim,
        "witness": witness,
    }


def optional(value: Rational | None) -> str | None:
    """A rational as a string, or null."""
    return None if value is None else spell(value)


def mixture(probabilities: Mixture) -> list[dict[str, Any]]:
    """A Blotto mixture."""
    return [{"division": list(d), "probability": spell(p)} for d, p in probabilities.items()]


def rules(game: Game) -> dict[str, Any]:
    """A Blotto game."""
    if any(field.tag for field in game.battlefields):
        raise InputError("a certificate cannot hold `game.ordered`; solve the game itself")
    fields = [
        {
            "weight": spell(field.weight),
            "head_start": field.head_start,
            "limits_a": list(field.limits_a),
            "limits_b": list(field.limits_b),
            **({} if field.table is None else {"table": field.table}),
        }
        for field in game.battlefields
    ]
    tables = [[_numbers(line) for line in table] for table in game.tables]
    return {
        "a": game.a,
        "b": game.b,
        "fields": fields,
        "ties": spell(game.ties),
        "objective": game.objective,
        "payoff": game.payoff,
        **({"tables": tables} if tables else {}),
    }


def _numbers(values: Iterable[Rational]) -> list[str]:
    return list(map(spell, values))


def _vector(vector: Vector) -> dict[str, Any]:
    return {"denominator": spell(vector.denominator), "numerators": _numbers(vector.numerators)}


def _bounds(certificate: MatrixCertificate | BlottoCertificate) -> dict[str, str]:
    return {"lower": spell(certificate.lower), "upper": spell(certificate.upper)}


def _programme(lp: LinearProgramme) -> dict[str, Any]:
    return {
        "name": lp.name,
        "sense": "maximize" if lp.maximize else "minimize",
        "constant": spell(lp.constant),
        "variables": [
            {"name": name, "cost": spell(cost), "lower": optional(low), "upper": optional(high)}
            for name, cost, low, high in zip(lp.variables, lp.costs, lp.lower, lp.upper)
        ],
        "constraints": [
            {
                "name": name,
                "lower": optional(low),
                "upper": optional(high),
                "variables": list(row),
                "coefficients": _numbers(row.values()),
            }
            for name, row, low, high in zip(lp.constraints, lp.rows, lp.row_lower, lp.row_upper)
        ],
    }
