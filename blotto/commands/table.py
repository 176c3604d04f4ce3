"""`blotto table`."""

from typing import Any

from blotto.closed_forms import lotto_value
from blotto.commands import rules
from blotto.commands.progress import status
from blotto.tables import build
from blotto.tables.views import Style, Table
from proofs import shell
from proofs.problems.blotto import Game


def solved_table(arguments: shell.Arguments) -> tuple[Table, int]:
    """The table that the options describe, and its exit code. Unsolved cells go to stderr."""
    axes: list[Any] = [
        rules.numbers(getattr(arguments, name), f"--{name}") for name in ("a", "b", "fields")
    ]
    settings = {
        name: getattr(arguments, name)
        for name in ("out", "jobs", "scheduler", "time_limit", "bland")
    }
    settings |= rules.rules(arguments)
    if getattr(arguments, "compare", None):  # Other rules are refused now, not after the solving.
        lotto_value(
            Game(max(axes[0]), max(axes[1]), axes[2] and axes[2][0], **rules.rules(arguments))
        )
    with status("Solving the table") as show:
        found = build.table(
            *axes, progress=lambda done, total: show(f"{done:,} of {total:,} cells"), **settings
        )
    unsolved = [cell for cell in found.cells if cell.value is None]
    for cell in unsolved:
        shell.note(
            f"{cell.a} v {cell.b} on {cell.fields} fields {cell.status}: "
            f"{cell.error or 'out of time'}"
        )
    return found, shell.STOPPED if unsolved else shell.ANSWERED


def table(arguments: shell.Arguments) -> int:
    """Solve a table and print it."""
    compare = arguments.compare.split(",") if arguments.compare else ()
    style = Style(arguments.numbers, arguments.digits, arguments.per_field, compare)
    found, code = solved_table(arguments)
    shell.emit(found.render(arguments.format, style), arguments.output)
    return code
