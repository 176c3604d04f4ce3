"""Guessing a formula for a family of games, and testing it on members that it was not fitted to."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from blotto.solver import solve
from exactlp.symbolic import rational
from proofs import limits
from proofs.errors import InputError
from proofs.numbers import quoted
from proofs.problems.blotto import Game

MEMBERS = 14
# A formula must predict this many members beyond those that fix its coefficients.
_TESTS = 4
_LATEST_START = 4
_TERM = re.compile(r"([+-])(\d{0,9})\*?([nA]?)")


@dataclass(frozen=True)
class Conjecture:
    """A sympy expression in n, or None if none fits. It is not proved.

    It was fitted to the members `fitted`, and then gave the exact value of the members `tested`.
    """

    formula: Any
    fitted: range
    tested: range
    values: dict[int, Fraction]


def linear(text: str, army: Callable[[int], int] | None = None) -> Callable[[int], int]:
    """Read an expression such as 6n+1 or, if A is given, A-2.

    >>> linear("A - 2", linear("6n"))(5)
    28
    """
    packed = (
        re.sub(r"\s", "", text).replace("a", "A").replace("N", "n").replace("\N{MINUS SIGN}", "-")
    )
    terms = [
        _TERM.fullmatch(term)
        for term in re.findall(r"[+-][^+-]*", packed if packed[:1] in ("+", "-") else "+" + packed)
    ]
    if not all(term and (term[2] or term[3]) and (army or term[3] != "A") for term in terms):
        raise InputError(
            f"{quoted(text)} is not a sum of terms such as 6n, 2{' or A' if army else ''}"
        )
    pairs = [(int(term[1] + (term[2] or "1")), term[3]) for term in terms if term]
    return lambda n: sum(
        k * (n if symbol == "n" else army(n) if army and symbol else 1) for k, symbol in pairs
    )


def conjecture(
    family: Callable[[int], Game], first: int = 1, members: int = MEMBERS, *, bland: bool = False
) -> Conjecture:
    """Solve `family(n)` for consecutive n, and find the simplest rational function that fits.

    The first few members may be exceptions.

    >>> conjecture(lambda n: Game(3 * n + 1, 3 * n, fields=3), members=6).values[6]
    Fraction(10, 63)
    """
    import sympy

    if members <= _TESTS:
        raise InputError(f"a conjecture needs more than {_TESTS} members")
    limits.require(members, 100, "members of a family")
    games = {k: family(k) for k in range(first, first + members)}
    values, n = (
        {k: solve(game, bland=bland, interruptible=False).lower for k, game in games.items()},
        sympy.Symbol("n"),
    )
    for size, start in product(range(1, members - _TESTS + 1), range(first, first + _LATEST_START)):
        fitted, tested = range(start, start + size), range(start + size, first + members)
        for top in range(size, 0, -1) if len(tested) >= _TESTS else ():
            # p(k) - value * q(k) = 0 at each fitted member, with `top` coefficients in p.
            rows = [
                [k**i for i in range(top)]
                + [-rational(values[k]) * k**i for i in range(size + 1 - top)]
                for k in fitted
            ]
            coefficients = list(
                sympy.Matrix(rows).to_DM().to_field().nullspace().to_Matrix().row(0)
            )
            p, q = (
                sympy.Poly(part[::-1], n, domain="QQ")
                for part in (coefficients[:top], coefficients[top:])
            )
            if all(
                q.eval(k) and p.eval(k) == rational(values[k]) * q.eval(k)
                for k in (*fitted, *tested)
            ):
                return Conjecture(sympy.factor(p.as_expr() / q.as_expr()), fitted, tested, values)
    return Conjecture(None, range(0), range(0), values)
