"""The command `exactlp`. Its parts parse, call the library and print."""

from argparse import ArgumentParser
from collections.abc import Sequence

from exactlp.commands import options
from proofs import shell


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line."""
    parser = shell.Parser(
        prog="exactlp", description="Exact, checked answers to linear programmes and matrix games."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, act: str, summary: str, reads: str) -> ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument("path", metavar="FILE", help=reads)
        command.set_defaults(act=f"{__name__}.{act}")
        return command

    programme, game = (
        ".mps or .lp, plain or .gz",
        ".csv, .tsv, .txt, .xlsx, .json or .nfg; - for stdin",
    )
    solve = add("solve", "solve:solve", "solve a linear programme", programme)
    options.add_solving(solve)
    solve.add_argument(
        "--ranging", action="store_true", help="give the ranges of costs and right-hand sides"
    )
    solve.add_argument(
        "--unique", action="store_true", help="say whether the optimum is the only one"
    )
    solve.add_argument(
        "--least-violation", action="store_true", help="if infeasible, by how little"
    )
    solve.add_argument(
        "--minimal-conflict", action="store_true", help="if infeasible, prune the conflict"
    )

    play = add("game", "game:game", "solve a zero-sum or constant-sum matrix game", game)
    options.add_solving(play)
    play.add_argument(
        "--explain", action="store_true", help="give the textbook analysis, step by step"
    )
    play.add_argument(
        "--optimal-set", action="store_true", help="give the range of each probability"
    )
    play.add_argument("--extremes", action="store_true", help="list all extreme optimal mixtures")
    play.add_argument(
        "--plot", metavar="FILE", help="draw a game with two strategies: .svg, .pdf or .png"
    )

    nash = add(
        "nash",
        "nash:nash",
        "pure equilibria, best replies and Nash tests for any two-player game",
        game,
    )
    options.add_printing(nash)
    for player in ("row", "column"):
        nash.add_argument(
            f"--{player}", metavar="P,P,...", help=f"a mixture of the {player}s, such as 1/3,2/3"
        )

    audit = add(
        "audit", "audit:audit", "measure another solver's answer exactly", "a programme or a game"
    )
    audit.add_argument(
        "answer", metavar="SOLUTION", help="a HiGHS or GLPK solution file, a table, or JSON"
    )
    options.add_auditing(audit)

    convert = add(
        "convert",
        "convert:convert",
        "write a programme or a game in another format",
        "a programme or a game",
    )
    convert.add_argument(
        "output", metavar="OUTPUT", help=".mps or .lp, plain or .gz; .csv or .nfg for a game"
    )
    convert.add_argument("--fixed", action="store_true", help="write fixed MPS")
    convert.add_argument(
        "--payoff-form", action="store_true", help="write .nfg as payoffs, not outcomes"
    )

    for command in (solve, audit, convert):
        command.add_argument(
            "--relax", action="store_true", help="treat integer variables as continuous"
        )
    for command in (play, nash, audit, convert):
        command.add_argument(
            "--labels",
            choices=("none", "rows", "columns", "both"),
            help="which labels a game's table has",
        )
        options.add_layout(command)
    return shell.run(parser, argv, options.dispatch)
