"""Options that `exactlp` and `blotto` share."""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from exactlp.formats.table import Layout

_MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}
_DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " "}


def dispatch(arguments: Namespace) -> int:
    """Load the module of the chosen command, and only that one, and run it."""
    module, _, function = arguments.act.partition(":")
    return int(getattr(import_module(module), function)(arguments))


def add_printing(command: ArgumentParser) -> None:
    """--json and --all."""
    command.add_argument("--json", action="store_true", help="print one JSON document")
    command.add_argument("--all", action="store_true", help="leave no row and no digit out")


def add_bland(command: ArgumentParser) -> None:
    """--bland."""
    command.add_argument(
        "--bland", action="store_true", help="use no floats, and Bland's rule on every pivot"
    )


def add_solving(command: ArgumentParser) -> None:
    """The options of a command that solves one problem."""
    add_printing(command)
    add_bland(command)
    command.add_argument("--certificate", metavar="FILE", help="write the proof here")
    command.add_argument(
        "--time-limit", type=float, metavar="SECONDS", help="stop after this long; exit 3"
    )


def add_auditing(command: ArgumentParser) -> None:
    """The options of an audit."""
    add_printing(command)
    add_bland(command)
    command.add_argument(
        "--tolerance", default="1e-7", help="exit 1 if any error is larger (default 1e-7)"
    )
    command.add_argument(
        "--floats",
        choices=("printed", "bits"),
        default="printed",
        help="read decimals as printed, or as the doubles that they stand for",
    )


def add_layout(command: ArgumentParser) -> None:
    """The options that settle an ambiguous table."""
    group = command.add_argument_group("reading a table")
    group.add_argument("--delimiter", metavar="CHARACTER", help="between cells; or tab, or space")
    group.add_argument(
        "--decimal", choices=_MARKS, metavar="{point,comma}", help="the decimal mark"
    )
    group.add_argument("--sheet", metavar="NAME", help="the sheet of an .xlsx file")
    group.add_argument(
        "--skip", type=int, default=0, metavar="LINES", help="ignore this many lines at the top"
    )


def layout(arguments: Namespace) -> "Layout":
    """What the options of `add_layout` say."""
    from exactlp.formats.table import Layout

    delimiter = _DELIMITERS.get(arguments.delimiter, arguments.delimiter)
    return Layout(delimiter, _MARKS.get(arguments.decimal), arguments.sheet, max(arguments.skip, 0))
