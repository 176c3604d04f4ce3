"""Pages as LaTeX that pdflatex compiles with the packages array, booktabs and longtable."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from proofs.numbers import spell
from proofs.render.document import Block, Formula, Heading, Line, Name, Table
from proofs.render.text import plain, visible

_PREAMBLE = r"""\documentclass[10pt]{article}
\usepackage[margin=2.2cm]{geometry}
\usepackage{array,booktabs,longtable}
\setlength{\parindent}{0pt}\setlength{\parskip}{0.5ex}\setlength{\emergencystretch}{4em}
\begin{document}
"""
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma "
    "sigma tau upsilon phi chi psi omega"
)
_SYMBOLS = {
    "≤": r"\le ",
    "≥": r"\ge ",
    "≈": r"\mathopen{\approx}",
    "·": r"\cdot ",
    "∞": r"\infty ",
    "→": r"\to ",
}
_SYMBOLS |= {"\N{THIN SPACE}": r"\,", "\N{MINUS SIGN}": "-", "\N{MULTIPLICATION SIGN}": r"\times "}
_TEXT = (
    {c: "\\" + c for c in "#%&"} | {c: f"${c}$" for c in "<>|"} | {c: f"{{{c}}}" for c in "[]*`"}
)
_TEXT |= {c: rf"\texttt{{\char{ord(c)}}}" for c in '^~"$'} | {c: rf"$\{c}$" for c in "{}"}
_TEXT |= {
    "\\": r"$\backslash$",
    "_": r"\_",
    "\N{EN DASH}": "--",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
}
_TEXT |= {
    c: rf"\{name}{{}}"
    for c, name in zip("ßæÆœŒøØłŁ", ["ss", "ae", "AE", "oe", "OE", "o", "O", "l", "L"])
}
_TEXT |= {chr(0x3B1 + i): rf"$\{name}$" for i, name in enumerate(_GREEK.split()) if name != "-"}
_TEXT |= {c: f"${symbol}$" for c, symbol in _SYMBOLS.items()}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc")
)
# About this many characters fill a line of a table.
_WIDTH = 100


def _character(c: str) -> str:
    if c in _TEXT or c.isascii():
        return _TEXT.get(c, c)
    base, *marks = list(unicodedata.normalize("NFD", c))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return rf"\{_ACCENTS[marks[0]]}{{{base}}}"
    return f"{{[}}U+{ord(c):04X}{{]}}"  # The default fonts have no such character.


@lru_cache(maxsize=1024)
def _words(text: str) -> str:
    return "".join(map(_character, visible(text).replace("--", "-\0-"))).replace("\0", "{}")


@lru_cache(maxsize=1024)
def _symbols(text: str) -> str:
    upright = re.sub(r"[a-z]{3,}", r"\\mathrm{\g<0>}", text)
    powered = re.sub(r"(?<=\d)e\+?(-?\d+)", r"\\times 10^{\1}", upright)
    return "".join(_SYMBOLS.get(c, c) for c in powered).replace(", ", r",\allowbreak ")


def _math(part: object) -> str:
    if isinstance(part, Name):
        return rf"\mbox{{\itshape {_words(part.text)}}}"
    if isinstance(part, str):
        return _symbols(part)
    digits = spell(part)  # type: ignore[arg-type]
    if len(digits) <= 30:
        return digits
    # TeX limits the length of an input line, and a long number needs places to break.
    return "\\hskip0pt plus1pt\\allowbreak\n".join(
        digits[at : at + 10] for at in range(0, len(digits), 10)
    )


def _line(line: Line) -> str:
    return "".join(
        _words(part)
        if isinstance(part, str)
        else f"${''.join(map(_math, part.parts if isinstance(part, Formula) else [part]))}$"
        for part in line
    ).replace("$$", "${}$")


def tabular(table: Table, *, long: bool = False) -> str:
    """A booktabs table. Columns too wide for the page wrap, and a long table runs over pages."""
    widths = [max(map(len, map(plain, column))) + 3 for column in zip(table.header, *table.rows)]
    specs = ["l" if j < table.labels else "r" for j in range(len(widths))]
    if sum(widths) > _WIDTH:
        wide = [j for j, width in enumerate(widths) if width > _WIDTH / len(widths)]
        room = _WIDTH - sum(widths) + sum(widths[j] for j in wide)
        for j in wide:
            share = room * widths[j] ** 0.5 / sum(widths[k] ** 0.5 for k in wide) / _WIDTH
            edge = "raggedright" if j < table.labels else "raggedleft"
            specs[j] = rf">{{\{edge}\arraybackslash}}p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep}}"
    name = "longtable" if long else "tabular"
    header, *rows = (" & ".join(map(_line, row)) + r" \\" for row in (table.header, *table.rows))
    rules = [r"\endhead", *rows, r"\bottomrule"] if long else [*rows, r"\bottomrule"]
    return "\n".join(
        [
            rf"\begin{{{name}}}{{{''.join(specs)}}}",
            r"\toprule",
            header,
            r"\midrule",
            *rules,
            rf"\end{{{name}}}",
        ]
    )


def latex(blocks: Iterable[Block], fragment: bool = False) -> str:
    """A whole article, or a fragment to \\input."""
    parts = []
    for block in blocks:
        if isinstance(block, Heading):
            parts.append(rf"\{'sub' * (block.level - 1)}section*{{{_words(block.text)}}}")
        elif not isinstance(block, Table):
            parts.append(_line(block))
        elif (
            len(block.rows) > 20
            or sum(len(plain(cell)) for row in block.rows for cell in row) > 900
        ):
            parts.append(f"{{\\small\n{tabular(block, long=True)}}}")
        else:
            parts.append(
                f"\\nopagebreak\\smallskip{{\\centering\\small\n{tabular(block)}\\par}}\\smallskip"
            )
    body = "\n\n".join(parts) + "\n"
    if fragment:
        return "% Needs \\usepackage{array,booktabs,longtable}.\n" + body
    return f"{_PREAMBLE}{body}\\end{{document}}\n"
