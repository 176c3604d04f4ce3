"""Linear programmes to and from files, by the ending of the name."""

import gzip
import re
from pathlib import Path

from exactlp.formats.cplex import read_cplex
from exactlp.formats.mps import read_mps
from exactlp.formats.text import read_text, suffix
from proofs.errors import InputError
from proofs.files import PathLike, naming, write_atomically
from proofs.problems.lp import LinearProgramme

SUFFIXES = (".mps", ".lp")
_LOOKS_LIKE_MPS = re.compile(r"^ROWS[ \t]*$", re.MULTILINE | re.IGNORECASE)


def parse(text: str, form: str | None = None, *, relax: bool = False) -> LinearProgramme:
    """Read a programme from text in the form "mps" or "lp". With no form, a ROWS line means MPS.

    >>> parse("min 1.1e-1 x st x >= 1/3").costs
    [Fraction(11, 100)]
    """
    is_mps = form == "mps" if form else _LOOKS_LIKE_MPS.search(text)
    return (read_mps if is_mps else read_cplex)(text).finish(relax)


def read(path: PathLike, *, relax: bool = False) -> LinearProgramme:
    """Read an MPS or CPLEX LP file, plain or gzipped. `relax` drops integrality."""
    with naming(path):
        return parse(
            read_text(path), suffix(path)[1:] if suffix(path) in SUFFIXES else None, relax=relax
        )


def write(lp: LinearProgramme, path: PathLike, *, fixed: bool = False) -> None:
    """Write an .mps or .lp file, gzipped if the name ends in .gz. `fixed` asks for fixed MPS."""
    from exactlp.formats.writers import write_cplex, write_mps

    with naming(path):
        if suffix(path) not in SUFFIXES:
            raise InputError("the name must end in .mps or .lp, and may add .gz")
        data = (write_mps(lp, fixed=fixed) if suffix(path) == ".mps" else write_cplex(lp)).encode()
    packed = Path(path).suffix.lower() == ".gz"
    write_atomically(path, gzip.compress(data, 6, mtime=0) if packed else data)
