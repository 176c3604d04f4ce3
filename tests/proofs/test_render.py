import re
import shutil
import subprocess
from fractions import Fraction as F
from html.parser import HTMLParser
from random import Random

import pytest
from markdown_it import MarkdownIt

import blotto
import exactlp
import proofs
from tests import brute
from tests.proofs.test_checker import STORED

LABELS = ["a_b & 50%", "<b>", "=1+1", r"\input{x} $y$ #1 ~^", "[a](b) *c* | `d`", "Zoë β 北"]


def labelled():
    payoffs = [[(3 * i + j * j) % 7 for j in range(6)] for i in range(6)]
    return exactlp.solve_game(payoffs, LABELS, LABELS).certificate


class Cells(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.cells = set(), [""]
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.cells += [""] * (tag in ("td", "th"))

    def handle_data(self, data):
        self.cells[-1] += data.strip("\n")


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_labels_stay_text_in_a_browser(format):
    source = proofs.show(labelled(), format)
    page = Cells(MarkdownIt().enable("table").render(source) if format == "markdown" else source)
    assert set(LABELS) <= set(page.cells)
    assert not page.tags & {"b", "a", "em", "code", "script"}


def test_labels_stay_text_in_latex(pdflatex):
    source = proofs.show(labelled(), "latex")
    assert r"a\_b \& 50\%" in source and r"\input" not in source
    assert "Missing character" not in pdflatex(source)


def test_every_kind_of_proof_compiles_as_a_fragment(pdflatex):
    long = exactlp.solve_game([[F(3**900, 7**500), 1], [0, 2]]).certificate
    fragments = [proofs.show(c, "latex", fragment=True, full=True) for c in (*STORED, long)]
    head = r"\documentclass{article}\usepackage{array,booktabs,longtable}\begin{document}"
    assert "Output written" in pdflatex("\n".join([head, *fragments, r"\end{document}"]))


def test_the_tidy_proof_of_nine_fits_on_one_page(pdflatex):
    solution = blotto.tidy(blotto.solve(blotto.Game(9, fields=3)))
    log = pdflatex(proofs.show(solution.certificate, "latex"))
    assert "(1 page," in log.replace("\n", "") and "Overfull" not in log


def table(text, header):
    block = next(b for b in text.split("\n\n") if b.split("\n")[0].split() == header.split())
    return [re.split(r"\s{2,}", row.strip()) for row in block.split("\n")[2:]]


def test_a_reader_can_redo_the_price_line_from_the_page():
    text = proofs.show(blotto.solve(blotto.Game(9, 8, fields=3)).certificate)
    mixture = [
        (list(map(int, d[1:-1].split(","))), F(p)) for d, p in table(text, "Division Probability")
    ]
    for y, marginal, score, line, slack in table(text, "y Marginal s(y) Line Slack"):
        assert F(marginal) == sum(p * d.count(int(y)) for d, p in mixture) / 3
        assert F(score) == sum(p * brute.sign(int(y) - x) for d, p in mixture for x in d) / 3
        assert F(line) - F(score) == F(slack) >= 0
    assert {row[-1] for row in table(text, "A's division Score Slack")} == {"0"}
    assert "Hence the value is 1/3" in " ".join(text.split())


def test_a_reader_can_redo_the_dynamic_programme_from_the_page():
    text = proofs.show(blotto.solve(blotto.Game(12, 10, fields=3)).certificate)
    scores = [F(row[2]) for row in table(text, "y Marginal s(y)")]
    rows = [list(map(F, row[1:])) for row in table(text, "t Field 1 Field 2 Field 3")]
    for t, row in enumerate(rows):
        assert row[2] == max(rows[t - y][1] + scores[y] for y in range(t + 1))
    assert rows[-1][-1] == F(-62, 129)


def test_a_long_proof_says_what_it_leaves_out_and_can_print_it():
    solution = blotto.solve(blotto.Game(60, 45, weights=[1, 2, 7]))
    short, full = (proofs.show(solution.certificate, full=full) for full in (False, True))
    assert "Left out" in short and "~" in short and str(solution.value) in short
    assert not re.search(r"~([\d.]+) \(\1\)", short)
    assert "Left out" not in full and "~" not in full
    assert all(str(p) in full for p in solution.a.values())


def test_results_show_as_tables_in_a_notebook():
    solutions = (
        blotto.solve(blotto.Game(14, 8, fields=3)),
        exactlp.solve_game([[25, 67], [34, 14]]),
        exactlp.solve(exactlp.parse("max x st 3 x <= 2")),
    )
    for solution, value in zip(solutions, ("19/15", "964/31", "2/3")):
        assert value in solution._repr_html_() and "table" in Cells(solution._repr_html_()).tags


def settled_programmes():
    solutions = (exactlp.solve(brute.random_programme(Random(s), 4, 4, s % 2)) for s in range(60))
    crossed = exactlp.solve(exactlp.parse("min x bounds 2 <= x <= 1"))
    return [s.certificate for s in (*solutions, crossed) if s.status != "unbounded"]


@pytest.mark.skipif(not shutil.which("viprchk"), reason="viprchk is not installed")
def test_viprchk_confirms_the_export(tmp_path):
    for certificate in settled_programmes():
        (tmp_path / "c.vipr").write_text(proofs.show(certificate, "vipr"))
        done = subprocess.run(["viprchk", tmp_path / "c.vipr"], capture_output=True, text=True)
        assert done.returncode == 0 and "Successfully verified" in done.stdout, done


def test_the_vipr_derivation_follows_from_its_constraints():
    for certificate in settled_programmes():
        lines = [line.split() for line in proofs.show(certificate, "vipr").splitlines()]
        constraints = [words for words in lines if re.fullmatch(r"C\d+", words[0])]
        _, sense, bound, *rest = lines[-1]
        pairs = rest[rest.index("lin") + 2 : -2]
        total, combined = 0, {}
        for index, weight in zip(map(int, pairs[::2]), map(F, pairs[1::2])):
            _, own, side, _, *terms = constraints[index]
            assert (weight > 0) == (own == sense)
            total += weight * F(side)
            for j, a in zip(terms[::2], terms[1::2]):
                combined[j] = combined.get(j, 0) + weight * F(a)
        costs = dict(zip(lines[5][1::2], map(F, lines[5][2::2]))) if rest[0] == "OBJ" else {}
        assert {j: a for j, a in combined.items() if a} == costs and total == F(bound)
        assert total == certificate.objective if rest[0] == "OBJ" else total > 0


def test_vipr_refuses_a_game(run):
    run("blotto solve 4 3 --fields 2 --certificate c.json")
    assert run("proofs show c.json --format vipr").refused("VIPR")
