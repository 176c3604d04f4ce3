"""The exact solvers in C, where they are on PATH: QSopt_ex (`esolver`) and SoPlex."""

import gzip
import re
import shutil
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


def unpacked(path: Path) -> Path:
    """A plain copy, which every solver is then given: Debian's esolver cannot unpack."""
    if path.suffix != ".gz":
        return path
    with gzip.open(path) as packed, open(path.stem, "wb") as plain:
        shutil.copyfileobj(packed, plain)
    return Path(path.stem)


def solve(path: Path) -> list[Run | None]:
    """Each peer's whole process. None where it gives up before the limit."""
    runs: list[Run | None] = []
    for name in NAMES:
        options, answered = _PEERS[name]
        run = process([name, *options.split(), str(path)], LIMIT)
        ended = run.seconds >= LIMIT or re.search(answered, run.output + run.errors)
        runs.append(run if ended else None)
    return runs


def speedup(ours: Run, theirs: list[Run | None]) -> float | None:
    """How many times faster we are than the faster peer, unless all of them gave up."""
    return min((run.seconds / ours.seconds for run in theirs if run), default=None)
