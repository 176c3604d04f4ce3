"""`blotto plot`."""

from blotto import plot as drawings
from blotto.commands import rules
from blotto.commands.solve import with_progress
from blotto.commands.table import solved_table
from blotto.tidying import tidy
from exactlp import figures
from proofs import shell


def plot(arguments: shell.Arguments) -> int:
    """Draw a figure and save it."""
    figures.require_format(arguments.output)
    draw, code = getattr(drawings, arguments.kind), shell.ANSWERED
    if arguments.kind in ("values", "heatmap"):
        table, code = solved_table(arguments)
        drawn = draw(table)
    elif arguments.kind == "matrix":
        drawn = draw(rules.game(arguments), arguments.expand)
    else:
        solution = with_progress(rules.game(arguments), interruptible=False)
        drawn = draw(tidy(solution) if arguments.tidy else solution, arguments.side)
    figures.save(drawn, arguments.output)
    return code
