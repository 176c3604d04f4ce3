"""`blotto sample` and `blotto export`, whose output is for other programs."""

from blotto import exporting, sampling
from blotto.commands import rules
from blotto.commands.solve import with_progress
from proofs import shell


def sample(arguments: shell.Arguments) -> int:
    """Print divisions drawn from an optimal mixture."""
    game = rules.game(arguments)
    solution = with_progress(game, bland=arguments.bland, interruptible=False)
    drawn = sampling.sample(
        game, getattr(solution, arguments.side), arguments.count, arguments.seed
    )
    shell.emit(
        shell.as_json(drawn)
        if arguments.json
        else "".join(",".join(map(str, d)) + "\n" for d in drawn)
    )
    return shell.ANSWERED


def export(arguments: shell.Arguments) -> int:
    """Write a game to a file."""
    exporting.export(rules.game(arguments), arguments.form, arguments.output)
    return shell.ANSWERED
