"""The exact solvers in C, where they are on PATH: QSopt_ex (`esolver`) and SoPlex."""

import gzip
import re
import shutil
from dataclasses import replace
from pathlib import Path

from benchmarks.timing import Run, process

LIMIT = 60.0
_EXACT = (
    "--int:syncmode=1 --int:readmode=1 --int:solvemode=2 --int:checkmode=2 "
    "--real:feastol=0 --real:opttol=0"
)
# Each peer's options, and what it prints when it has an exact answer.
_PEERS = {
    "esolver": ("", r"Solved Exactly|Is Infeasible|Is Unbounded"),
    "soplex": (_EXACT, r"problem is solved"),
}
NAMES = [name for name in _PEERS if shutil.which(name)]


def solve(path: Path) -> list[Run]:
    """Each peer's whole process on a plain file. One that gives no answer is charged the limit."""
    if path.suffix == ".gz":  # Debian's esolver cannot unpack.
        with gzip.open(path) as packed, open(path := Path(path.stem), "wb") as plain:
            shutil.copyfileobj(packed, plain)
    runs = []
    for name in NAMES:
        options, answered = _PEERS[name]
        run = process([name, *options.split(), str(path)], LIMIT)
        solved = run.code >= 0 and re.search(answered, run.output + run.errors)
        runs.append(run if solved else replace(run, seconds=LIMIT, code=-1))
    return runs


def fastest(runs: list[Run]) -> float:
    """The faster peer's seconds."""
    return min(run.seconds for run in runs)
