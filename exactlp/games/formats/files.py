"""Choosing a game's format, by the ending of its name or by how its text starts."""

import re

from exactlp.formats.table import Layout, parse_table, read_table
from exactlp.formats.text import read_text, suffix
from exactlp.games.bimatrix import Bimatrix
from exactlp.games.convert import convert
from exactlp.games.formats.grid import from_table, write_csv
from exactlp.games.formats.nfg import read_nfg, write_nfg
from proofs.decode import parse_json
from proofs.errors import InputError
from proofs.files import PathLike, naming, write_atomically
from proofs.problems.matrix import MatrixGame


def read_game(
    path: PathLike, *, labels: str | None = None, layout: Layout | None = None
) -> MatrixGame | Bimatrix:
    """Read CSV, TSV, spaced text, xlsx, JSON or nfg. The name - is standard input."""
    layout = layout or Layout()
    with naming(path):
        if suffix(path) in (".xlsx", ".xlsm"):
            return from_table(read_table(path, layout), labels)
        text = read_text(path)
        if suffix(path) == ".nfg" or re.match(r"\s*NFG\s+1\s", text):
            return read_nfg(text)
        if suffix(path) == ".json" or re.match(r'\s*(\[\s*\[|\{\s*")', text):
            return _from_json(text)
        return from_table(parse_table(text, layout), labels)


def _from_json(text: str) -> MatrixGame | Bimatrix:
    document = parse_json(text, str)
    if not isinstance(document, dict):
        return convert(document)
    keys = {key.lower(): value for key, value in document.items()}
    payoffs = [keys[key] for key in ("payoffs", "matrix", "data") if key in keys]
    labels = keys.get("rows", keys.get("index")), keys.get("columns")
    if len(payoffs) != 1 or not all(isinstance(names, list | None) for names in labels):
        raise InputError(
            'expected a list of rows, or {"payoffs": ..., "rows": [...], "columns": [...]}'
        )
    return convert(payoffs[0], *labels)


def write_game(game: MatrixGame | Bimatrix, path: PathLike, *, outcomes: bool = True) -> None:
    """Write a .csv or .nfg file. Without `outcomes`, .nfg takes the payoff form."""
    if not str(path).lower().endswith((".csv", ".nfg")):
        raise InputError(f"{path}: a game is written to a name that ends in .csv or .nfg")
    write_atomically(
        path, write_csv(game) if suffix(path) == ".csv" else write_nfg(game, outcomes=outcomes)
    )
