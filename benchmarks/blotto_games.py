"""Solving Blotto games: the headline sizes, and neighbours of each drawn from the seed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from benchmarks import yardstick
from benchmarks.timing import ROOT, Settings, call, command, heading, require, row, times

_KNOWN = dict(
    line.split("\t")
    for line in (ROOT / "tests" / "reference" / "blotto_large.tsv").read_text().splitlines()
)
_ELECTORAL = next(key for key in _KNOWN if key.startswith("100 90 --weights")).split(maxsplit=2)[2]
_NEIGHBOURS = 2
_SYMPY = """
from sympy import Matrix
from sympy.solvers.simplex import linprog
payoffs = Matrix(blotto.matrix(blotto.Game({a}, {b}, 3), ordered=True).payoffs)
# With every payoff made positive, the most that column weights can add up to is 1 / value.
height, width = payoffs.shape
programme = -Matrix.ones(1, width), payoffs + 4 * Matrix.ones(height, width), Matrix.ones(height, 1)
"""


@dataclass(frozen=True)
class Target:
    """A game that a whole command should solve in Y / `goal`."""

    a: int
    b: int
    rules: str
    name: str
    goal: int


TARGETS = [
    Target(100, 80, "--fields 10", "10 fields", 50),
    Target(1000, 800, "--fields 10", "10 fields", 10),
    Target(10000, 8000, "--fields 100", "100 fields", 4),
    Target(10000, 7777, "--fields 100", "100 fields", 1),
    Target(1000, 999, "--fields 3", "3 fields", 1),
    Target(100, 80, "--weights 1,2,3,4,5,6,7,8,9,10", "weights 1..10", 10),
    Target(100, 90, _ELECTORAL, "51 electoral weights", 10),
    Target(500, 450, _ELECTORAL, "51 electoral weights", 1),
    Target(60, 59, "--weights 2,1", "weights 2,1", 10),
    Target(100, 99, "--weights 2,1", "weights 2,1", 10),
    Target(150, 148, "--weights 5,2", "weights 5,2", 10),
    Target(50, 45, "--fields 5 --objective majority", "5 fields, majority", 1),
]


def _sizes(a: int, b: int, seed: int) -> Iterator[tuple[int, int]]:
    """The armies, then neighbours: A and its lead each move by up to 5%, or by 1."""
    yield a, b
    random = Random(f"{seed} {a} {b}")
    armies, leads = (
        [n + d for d in range(-max(n // 20, 1), max(n // 20, 1) + 1)] for n in (a, a - b)
    )
    near = [(x, x - lead) for x in armies if x != a for lead in leads if lead > 0]
    yield from random.sample(near, _NEIGHBOURS)


def solves(settings: Settings) -> None:
    """Each solve, with its check, as a share of the yardstick."""
    yardstick.start()
    for a, b in _sizes(100, 80, settings.seed):
        if settings.wants(name := f"{a} v {b}, 10 fields, library call"):
            yardstick.compare(name, call(f"blotto.solve(blotto.Game({a}, {b}, 10))"), 500)
    for target in TARGETS:
        for a, b in _sizes(target.a, target.b, settings.seed):
            if settings.wants(name := f"{a} v {b}, {target.name}"):
                run = command(f"blotto solve {a} {b} {target.rules} --json")
                if known := _KNOWN.get(f"{a} {b} {target.rules}"):
                    require(json.loads(run.output)["value"] == known, name)
                yardstick.compare(name, run, target.goal)


def against_sympy(settings: Settings) -> None:
    """No floats on either side. Building sympy's matrix is not counted, and building ours is."""
    heading("Game on 3 fields", "`bland=True`", "sympy's `linprog`", "Times faster (goal 100)")
    for a, b in _sizes(14, 8, settings.seed):
        ours = call(f"blotto.solve(blotto.Game({a}, {b}, 3), bland=True)", report="result.value")
        theirs = call("linprog(*programme)", _SYMPY.format(a=a, b=b), "-1 / result[0] - 4")
        require(theirs.code < 0 or theirs.output == ours.output, f"{a} v {b}")
        row(f"{a} v {b}", ours, theirs, times(theirs.seconds / ours.seconds))
