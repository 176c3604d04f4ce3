"""Pages as HTML that needs no script and no network."""

import re
from collections.abc import Sequence
from html import escape

from proofs.numbers import spell
from proofs.render.document import Block, Formula, Heading, Line, Name, Table
from proofs.render.text import visible

_STYLE = """<style>
.exactlp { max-width: 50em; margin: 1em auto; padding: 0 1em; line-height: 1.5;
  font-family: Charter, Cambria, "Times New Roman", serif; overflow-wrap: anywhere; }
.exactlp h1 { font-size: 1.5em; } .exactlp h2 { font-size: 1.2em; } .exactlp h3 { font-size: 1em; }
.exactlp table { border-collapse: collapse; margin: 1em auto; border-block: 1.5px solid; }
.exactlp th { border-bottom: 0.75px solid; font-weight: normal; }
.exactlp th, .exactlp td { padding: 0.1em 0.7em; text-align: right; vertical-align: top; }
.exactlp .label { text-align: left; }
</style>"""
_LETTER = re.compile(r"(?<![A-Za-z0-9])[A-Za-z](?![A-Za-z])")


def _piece(part: object, formula: bool = False) -> str:
    if isinstance(part, Formula):
        return "".join(_piece(p, True) for p in part.parts)
    if isinstance(part, Name):
        return f"<i>{_piece(part.text)}</i>"
    if not isinstance(part, str):
        return spell(part).replace("-", "\N{MINUS SIGN}")  # type: ignore[arg-type]
    if formula:
        return _LETTER.sub(r"<i>\g<0></i>", escape(part)).replace("-", "\N{MINUS SIGN}")
    # A notebook would typeset what stands between two dollar signs in one piece of text.
    return escape(visible(part)).replace("$", "<span>$</span>")


def _line(line: Line) -> str:
    return "".join(map(_piece, line))


def _row(cells: Sequence[Line], tag: str, labels: int) -> str:
    opening = [f'<{tag} class="label">'] * labels + [f"<{tag}>"] * len(cells)
    return (
        "<tr>"
        + "".join(f"{start}{_line(cell)}</{tag}>" for start, cell in zip(opening, cells))
        + "</tr>"
    )


def html(blocks: Sequence[Block], fragment: bool = False) -> str:
    """A whole document, or a fragment for a notebook or another page."""
    parts = [_STYLE, '<div class="exactlp">']
    for block in blocks:
        if isinstance(block, Heading):
            parts.append(f"<h{block.level}>{_piece(block.text)}</h{block.level}>")
        elif isinstance(block, Table):
            parts += ["<table><thead>", _row(block.header, "th", block.labels), "</thead><tbody>"]
            parts += [*(_row(row, "td", block.labels) for row in block.rows), "</tbody></table>"]
        else:
            parts.append(f"<p>{_line(block)}</p>")
    body = "\n".join([*parts, "</div>\n"])
    if fragment:
        return body
    title = escape(visible(next((b.text for b in blocks if isinstance(b, Heading)), "exactlp")))
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width"><title>{title}</title></head>\n'
        f"<body>\n{body}</body>\n</html>\n"
    )
