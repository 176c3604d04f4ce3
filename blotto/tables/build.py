"""Solving every cell of a table, and resuming from a folder."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice, product
from math import prod
from pathlib import Path
from typing import Any

from blotto.tables import workers
from blotto.tables.cells import Cell, solve_cells, stored
from blotto.tables.views import Table
from exactlp.effort import Effort
from proofs import limits
from proofs.errors import InputError
from proofs.files import PathLike, write_atomically
from proofs.numbers import whole
from proofs.problems.blotto import Game

Sizes = int | Iterable[int]


def _sizes(sizes: Sizes, what: str) -> list[int]:
    listed = list(islice(sizes, limits.TABLE_CELLS + 1)) if isinstance(sizes, Iterable) else [sizes]
    if not listed:
        raise InputError(f"no {what} is given")
    return list(dict.fromkeys(whole(size, f"the {what}") for size in listed))


def table(
    a: Sizes,
    b: Sizes,
    fields: Sizes | None = None,
    *,
    out: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    time_limit: float | None = None,
    bland: bool = False,
    progress: Callable[[int, int], None] | None = None,
    **rules: Any,
) -> Table:
    """Solve every combination of armies and field counts, under the rules that `Game` takes.

    With `out`, certificates are kept there, and those already there are checked and reused.
    `time_limit` is for each cell. `scheduler` is the address of a Dask cluster.

    >>> [str(cell.value) for cell in table(range(8, 11), 8, fields=3).cells]
    ['0', '1/3', '5/9']
    """
    Effort.of(bland, time_limit)
    if jobs is not None and jobs < 1:
        raise InputError("the number of jobs must be at least 1")
    rules |= {
        name: list(rules[name]) for name in ("weights", "head_start") if rules.get(name) is not None
    }
    if fields is None and rules.get("weights") is None:
        raise InputError("give the number of fields or their weights")
    axes = (
        _sizes(len(rules["weights"]) if fields is None else fields, "number of fields"),
        _sizes(a, "army"),
        _sizes(b, "army"),
    )
    limits.require(total := prod(map(len, axes)), limits.TABLE_CELLS, "cells in the table")
    limits.require(max(axes[1] + axes[2]), limits.ARMY, "soldiers")
    games, cells = {}, {}
    for k, x, y in product(*axes):
        try:
            games[x, y, k] = Game(x, y, k, **rules)
        except InputError as error:
            cells[x, y, k] = Cell(x, y, k, error=str(error))
    if not games:
        raise InputError(next(iter(cells.values())).error)

    folder = None if out is None else Path(out)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        cells |= {key: cell for key, game in games.items() if (cell := stored(game, folder))}
    todo = {
        key: game for key, game in games.items() if key not in cells or cells[key].value is None
    }
    done, work = total - len(todo), []
    for x, y, k in sorted(todo, key=lambda key: (key[0] + key[1], key)):
        if game := todo.pop((x, y, k), None):
            work.append(
                [game, todo.pop((y, x, k))] if todo.get((y, x, k)) == game.swapped else [game]
            )
    task = partial(solve_cells, keep=folder is not None, bland=bland, time_limit=time_limit)
    for outcomes in workers.run(task, work, jobs, scheduler):
        for cell, certificate in outcomes:
            if _width(cell) <= _width(cells.get(key := (cell.a, cell.b, cell.fields), cell)):
                cells[key] = cell
                if folder and certificate:
                    write_atomically(folder / certificate[0], certificate[1])
        if progress:
            progress(done := done + len(outcomes), total)
    return Table([cells[x, y, k] for k, x, y in product(*axes)], games)


def _width(cell: Cell) -> tuple[bool, Any]:
    """How much a cell leaves open, so that a rerun never replaces bounds by looser ones."""
    return (
        (True, 0) if cell.lower is None or cell.upper is None else (False, cell.upper - cell.lower)
    )
