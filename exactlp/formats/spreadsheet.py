"""The cells of an .xlsx sheet, as text."""

import datetime
import io
import warnings
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from exactlp.formats.text import read_bytes
from proofs import limits
from proofs.errors import InputError
from proofs.files import PathLike
from proofs.numbers import quoted

Records = list[tuple[int, list[str]]]


def sheet_rows(path: PathLike, name: str | None) -> Records:
    """The numbered rows of the named sheet, or of the only one that has any."""
    data = io.BytesIO(read_bytes(path))
    try:
        unpacked = sum(member.file_size for member in ZipFile(data).infolist())
        limits.require(unpacked, limits.SPREADSHEET_BYTES, "unpacked bytes in the spreadsheet")
        with warnings.catch_warnings():
            warnings.simplefilter(
                "ignore"
            )  # They are about styles and extensions, which hold no values.
            book = load_workbook(data, read_only=True, data_only=True)
            sheets = {s.title: _records(s) for s in book.worksheets if name in (None, s.title)}
    except (InputError, MemoryError):
        raise
    except Exception as error:  # openpyxl documents no set of errors for a damaged file.
        raise InputError(f"not a readable .xlsx file: {error}") from None
    if not sheets:
        raise InputError(
            f"there is no sheet {quoted(name)}; the sheets are {', '.join(book.sheetnames)}"
        )
    filled = {title: rows for title, rows in sheets.items() if rows}
    if len(filled) > 1:
        raise InputError(
            f"several sheets have cells ({', '.join(filled)}); choose one with --sheet"
        )
    return next(iter(filled.values()), [])


def _records(sheet: Any) -> Records:
    sheet.reset_dimensions()  # Some writers state a wrong size, which would hide cells.
    records, size = [], 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        limits.require(size := size + len(values) + 1, 2 * limits.MATRIX_CELLS, "cells")
        if any(value is not None for value in values):
            records.append((line, list(map(_text, values))))
    return records


def _text(value: object) -> str:
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d} (a date, not a fraction)"
    return "" if value is None else str(value)
