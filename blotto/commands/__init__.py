"""The command `blotto`. Its parts parse, call the library and print."""

from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from blotto.commands.rules import add_armies, add_rules
from exactlp.commands import options
from proofs import shell


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line."""
    parser = shell.Parser(
        prog="blotto", description="Exact, checked answers to Colonel Blotto games."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, summary: str, act: str = "", within: Any = commands) -> ArgumentParser:
        command: ArgumentParser = within.add_parser(name, help=summary, description=summary)
        command.set_defaults(act=f"{__name__}.{act or f'{name}:{name}'}", kind=name)
        add_rules(command)
        return command

    solve = add("solve", "the value and both optimal mixtures")
    add_armies(solve)
    options.add_solving(solve)
    solve.add_argument("--method", choices=("auto", "orbits", "oracle"), default="auto")
    solve.add_argument("--expand", action="store_true", help="list ordered divisions, not orbits")
    solve.add_argument(
        "--tidy", action="store_true", help="search for small denominators and few orbits"
    )
    solve.add_argument(
        "--tidy-time",
        type=float,
        default=10,
        metavar="SECONDS",
        help="for that search (default 10)",
    )

    table = add("table", "values for ranges of armies and of fields")
    _add_cells(table)
    table.add_argument(
        "--format", choices=("text", "csv", "json", "markdown", "latex", "html"), default="text"
    )
    table.add_argument(
        "--json",
        action="store_const",
        dest="format",
        const="json",
        help="the same as --format json",
    )
    table.add_argument("--numbers", choices=("fraction", "decimal", "both"), default="fraction")
    table.add_argument("--digits", type=int, default=4, help="decimal places (default 4)")
    table.add_argument("--per-field", action="store_true", help="divide by the number of fields")
    table.add_argument(
        "--compare",
        metavar="lotto,limit",
        help="add the General Lotto value, the continuous limit, or both",
    )
    table.add_argument(
        "-o", "--output", metavar="FILE", help="write the table here instead of to stdout"
    )

    reply = add("reply", "best replies to a habit, or to a file of real entries", "opponents:reply")
    reply.add_argument("a", metavar="N", help="your soldiers")
    reply.add_argument(
        "--against",
        required=True,
        metavar="FILE",
        help="divisions, one a row, or the JSON of a solve",
    )
    reply.add_argument(
        "--opponent",
        metavar="B",
        help="their soldiers (default: what all rows add up to, or else N)",
    )
    reply.add_argument(
        "--top", type=int, default=3, metavar="COUNT", help="how many replies (default 3)"
    )
    reply.add_argument(
        "--side",
        choices=("a", "b"),
        default="b",
        help="the side to take from a solve's JSON (default b)",
    )
    reply.add_argument(
        "--round-robin",
        action="store_true",
        help="rank the file's entries against each other instead",
    )
    options.add_printing(reply)
    options.add_bland(reply)

    audit = add("audit", "what a mixture from elsewhere really guarantees", "opponents:audit")
    add_armies(audit)
    audit.add_argument(
        "--mixture",
        required=True,
        metavar="FILE",
        help="divisions, one a row, or the JSON of a solve",
    )
    _add_side(audit)
    options.add_auditing(audit)
    for command in (reply, audit):
        command.add_argument(
            "--skip-invalid", action="store_true", help="list invalid rows and go on without them"
        )
        options.add_layout(command)

    explore = add("explore", "the set of all optimal mixtures")
    add_armies(explore)
    options.add_printing(explore)
    options.add_bland(explore)

    conjecture = add("conjecture", "fit a formula to a family of games, and test it")
    conjecture.add_argument("a", metavar="A", help="such as 6n")
    conjecture.add_argument("b", metavar="B", help="such as 6n-2 or A-2")
    conjecture.add_argument(
        "--first", type=int, default=1, metavar="N", help="the first n (default 1)"
    )
    conjecture.add_argument(
        "--members", type=int, default=30, metavar="COUNT", help="games to solve (default 30)"
    )
    options.add_printing(conjecture)
    options.add_bland(conjecture)

    sample = add("sample", "draw divisions from an optimal mixture, as CSV", "outputs:sample")
    add_armies(sample)
    _add_side(sample)
    sample.add_argument("--count", type=int, default=1, help="how many (default 1)")
    sample.add_argument(
        "--seed", type=int, default=0, help="default 0; keep yours secret if you mean to play"
    )
    sample.add_argument("--json", action="store_true", help="print one JSON document")
    options.add_bland(sample)

    export = add("export", "write the game for another solver", "outputs:export")
    add_armies(export)
    export.add_argument("--form", choices=("matrix", "orbits", "flow"), required=True)
    export.add_argument(
        "-o", "--output", required=True, metavar="FILE", help=".csv, .nfg, .mps or .lp"
    )

    kinds = commands.add_parser("plot", help="draw a figure").add_subparsers(
        required=True, metavar="KIND"
    )
    for kind, summary in (
        ("triangle", "a mixture on the triangle of three-field divisions"),
        ("marginals", "a mixture's marginals against the even spread"),
        ("guarantee", "what a mixture earns against every reply"),
        ("values", "the value against army size"),
        ("heatmap", "a heat map of a table"),
        ("matrix", "the payoff matrix"),
    ):
        figure = add(kind, summary, "figures:plot", kinds)
        figure.add_argument(
            "-o", "--output", required=True, metavar="FILE", help=".svg, .pdf or .png"
        )
        (_add_cells if kind in ("values", "heatmap") else add_armies)(figure)
        if kind == "matrix":
            figure.add_argument(
                "--expand", action="store_true", help="ordered divisions, not orbits"
            )
        elif kind not in ("values", "heatmap"):
            _add_side(figure)
            figure.add_argument("--tidy", action="store_true", help="draw a tidy optimum")
    return shell.run(parser, argv, options.dispatch)


def _add_side(command: ArgumentParser) -> None:
    command.add_argument(
        "--side", choices=("a", "b"), default="a", help="whose mixture (default a)"
    )


def _add_cells(command: ArgumentParser) -> None:
    for side in "ab":
        command.add_argument(
            f"--{side}",
            required=True,
            metavar="ARMIES",
            help="such as 8, 1..30, 10..100:10 or 4,6,9",
        )
    command.add_argument(
        "--out", metavar="DIR", help="keep certificates here, and resume from them"
    )
    command.add_argument("--jobs", type=int, metavar="N", help="processes (default: all cores)")
    command.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    command.add_argument("--time-limit", type=float, metavar="SECONDS", help="for each cell")
    options.add_bland(command)
