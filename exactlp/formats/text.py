"""From a file's name to its text."""

import gzip
import re
import sys
import zlib
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from proofs import limits
from proofs.errors import InputError
from proofs.files import PathLike, read_limited

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def suffix(path: PathLike) -> str:
    """The ending that gives a file's format, in lower case and ignoring .gz."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def read_bytes(path: PathLike) -> bytes:
    """A file's content, unpacked if its name ends in .gz. The name - is standard input."""
    if path == "-":
        return read_limited(sys.stdin.buffer)
    try:
        with gzip.open(path) if Path(path).suffix.lower() == ".gz" else open(path, "rb") as stream:
            return read_limited(stream)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"not a whole gzip file: {error}") from None


def read_text(path: PathLike) -> str:
    """A file's text, with every kind of line end as a line feed."""
    readings = from_bytes(read_bytes(path), cp_isolation=_ENCODINGS, threshold=9.0)
    # Short files defeat the library's statistics, so its readings are taken in order.
    found = min(readings, key=lambda reading: reading.encoding == "cp1252", default="\0")
    if "\0" in (text := str(found)):
        raise InputError(
            "this is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark"
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    limits.require(text.count("\n"), limits.FILE_LINES, "lines")
    return text


def require_few(word: re.Pattern[str], text: str) -> None:
    """Refuse a text of too many words before it is split, which takes many times its size."""
    if len(text) > (most := limits.FILE_WORDS) and any(islice(word.finditer(text), most, None)):
        raise InputError(f"too many words, numbers and signs: the limit is {most:,}")


def line_of(word: re.Pattern[str], text: str, position: int) -> int:
    """The line on which a word stands, or the last line if there are not that many words."""
    found = next(islice(word.finditer(text), position, None), None)
    return text.count("\n", 0, found.start() if found else len(text.rstrip())) + 1
