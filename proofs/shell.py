"""What the three commands share: one-line errors, exit codes, and ways to print."""

import argparse
import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from proofs.errors import InputError, Rejected, Stopped
from proofs.files import write_atomically
from proofs.numbers import spell
from proofs.render.document import Page
from proofs.render.text import text, visible

ANSWERED, REJECTED, BAD_INPUT, STOPPED = range(4)
Arguments = argparse.Namespace
_INPUTS, _OUTPUTS = ("path", "answer", "against", "mixture"), ("certificate", "output", "plot")
_NEGATIVE = re.compile(r"-[\d.]")


class Parser(argparse.ArgumentParser):
    """Arguments, whose errors take one line."""

    def error(self, message: str) -> NoReturn:
        """Refuse the command line."""
        raise InputError(f"{message} (see {self.prog} --help)")


def run(parser: Parser, argv: Sequence[str] | None, act: Callable[[Arguments], int]) -> int:
    """Parse, act, and turn every expected failure into a line on stderr and an exit code."""
    words: list[str] = []
    for word in sys.argv[1:] if argv is None else argv:
        # argparse would take the value in `--ties -1/2` for an option.
        if words and re.fullmatch(r"--[a-z-]+", words[-1]) and _NEGATIVE.match(word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    try:
        arguments = parser.parse_args(words)
        _guard_outputs(arguments)
        code = act(arguments)
        sys.stdout.flush()
        return code
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return ANSWERED
    except (InputError, Rejected, Stopped, OSError, MemoryError, KeyboardInterrupt) as error:
        return complain(parser.prog, error)


def _guard_outputs(arguments: Arguments) -> None:
    """Fail before a long solve, not after it, and never write over the input."""
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    for path in (Path(given[name]) for name in _OUTPUTS if name in given):
        if path.is_dir():
            raise InputError(f"{path}: this is a folder")
        if not path.resolve().parent.is_dir():
            raise InputError(f"{path}: its folder does not exist")
        for source in (Path(given[name]) for name in _INPUTS if name in given):
            if path.is_file() and source.exists() and path.samefile(source):
                raise InputError(f"{path}: this is the input, and writing would destroy it")


def complain(program: str, error: BaseException) -> int:
    """Say what went wrong, and give its exit code."""
    message, code = str(error), BAD_INPUT
    if isinstance(error, Rejected):
        message, code = f"rejected: {error}", REJECTED
    elif isinstance(error, Stopped | KeyboardInterrupt):
        message, code = f"stopped: {message or 'interrupted'}", STOPPED
    elif isinstance(error, MemoryError):
        message = "out of memory"
    elif isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}"
    for line in (*getattr(error, "__notes__", ()), f"{program}: {message}"):
        note(line)
    return code


def note(message: str) -> None:
    """A line on stderr."""
    print(visible(message), file=sys.stderr)


def emit(content: str, path: str | None = None) -> None:
    """Write to a file, or to stdout if there is none."""
    if path is not None:
        write_atomically(path, content)
    else:
        encoding = sys.stdout.encoding or "utf-8"
        sys.stdout.write(content.encode(encoding, "backslashreplace").decode(encoding))


def emit_page(page: Page) -> None:
    """Print a page as text."""
    emit(text(page.finished()))


def as_json(document: Any) -> str:
    """JSON in which each Fraction is a string."""
    return json.dumps(document, default=spell) + "\n"


def answer(arguments: Arguments, document: Any, page: Page) -> None:
    """Print the document if --json was given, and otherwise the page."""
    emit(as_json(document) if arguments.json else text(page.finished()))
