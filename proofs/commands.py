"""The command `proofs`."""

from collections.abc import Sequence
from pathlib import Path

from proofs import shell
from proofs.checker import check
from proofs.errors import InputError, Rejected
from proofs.render import FORMATS, show
from proofs.render.claims import claim
from proofs.render.text import plain, visible


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line."""
    parser = shell.Parser(prog="proofs", description="Check certificates, and show them as proofs.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("check", help="confirm certificates; exit 1 if one is rejected")
    command.add_argument(
        "paths", nargs="+", metavar="FILE", help="a certificate, or a folder of them"
    )
    command.add_argument("--json", action="store_true", help="print one JSON document")
    command.set_defaults(act=_check)

    command = commands.add_parser("show", help="check a certificate and print its proof")
    command.add_argument("path", metavar="FILE")
    command.add_argument("--format", choices=FORMATS, default="text")
    command.add_argument("--all", action="store_true", help="leave no row and no digit out")
    command.add_argument(
        "--fragment", action="store_true", help="LaTeX or HTML for use inside a document"
    )
    command.add_argument("-o", "--output", metavar="FILE", help="write here instead of to stdout")
    command.set_defaults(act=_show)
    return shell.run(parser, argv, lambda arguments: arguments.act(arguments))


def _check(arguments: shell.Arguments) -> int:
    files: list[Path] = []
    for path in map(Path, arguments.paths):
        if not (found := sorted(path.rglob("*.json")) if path.is_dir() else [path]):
            raise InputError(f"{path}: the folder holds no certificate")
        files += found
    codes, results = {shell.ANSWERED}, []
    for path in files:
        try:
            said, accepted = plain(claim(check(path).certificate)), True
            if not arguments.json:
                shell.emit(f"{visible(str(path))}: proved: {said}\n")
        except (InputError, Rejected, OSError) as error:
            said, accepted = str(error), False
            codes.add(
                shell.complain(
                    f"proofs: {path}" if isinstance(error, Rejected) else "proofs", error
                )
            )
        results.append({"file": str(path), "accepted": accepted, "message": said})
    if arguments.json:
        shell.emit(shell.as_json(results))
    elif len(files) > 1:
        shell.emit(
            f"{sum(r['accepted'] is True for r in results)} of {len(files)} certificates accepted\n"
        )
    return shell.REJECTED if shell.REJECTED in codes else max(codes)


def _show(arguments: shell.Arguments) -> int:
    proof = show(arguments.path, arguments.format, full=arguments.all, fragment=arguments.fragment)
    shell.emit(proof, arguments.output)
    return shell.ANSWERED
