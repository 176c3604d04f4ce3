import csv
import json
import os
import signal
import subprocess
import sys
import time
from fractions import Fraction as F

import pytest
import sympy

import blotto
from blotto import Game
from blotto.tables import workers
from blotto.tables.cells import solve_cells
from tests.sources import reference

PUBLISHED = dict(reference("equal_fields"))
PAPER = "blotto table --a 4..14 --b 8 --fields 3"


def test_json_has_the_published_values(run):
    cells = run("blotto table --a 1..12 --b 1..12 --fields 2..4 --format json --jobs 2").json
    found = {f"{cell['a']} {cell['b']} --fields {cell['fields']}": cell["value"] for cell in cells}
    assert len(found) == 432 and len(shared := found.keys() & PUBLISHED.keys()) > 100
    assert all(found[game] == PUBLISHED[game] for game in shared)


def test_decimals_per_field_and_comparisons(run):
    text = run(
        f"{PAPER} --format csv --numbers both --digits 3 --per-field --compare lotto,limit"
    ).out
    last = list(csv.DictReader(text.splitlines()))[-1]
    assert (last["value"], last["decimal"], last["limit"]) == ("19/45", "0.422", "4/9")
    assert (last["differs_from_lotto"], last["differs_from_limit"]) == ("false", "true")
    assert "*4/3" in run(f"{PAPER} --compare limit").out
    assert run(f"{PAPER} --compare lotto --ties 1").refused("plain equal fields")


@pytest.mark.parametrize(("a", "b"), [(300, 250), (300, 170), (300, 125), (300, 90), (125, 300)])
def test_large_games_approach_the_continuous_limit(a, b):
    limit = blotto.continuous_value(Game(a, b, fields=3))
    assert isinstance(limit, sympy.Rational)
    assert abs(limit - blotto.solve(Game(a, b, fields=3)).value) < F(1, 50)


@pytest.mark.parametrize(
    "command",
    [
        PAPER,
        f"{PAPER} --numbers both --compare lotto,limit",
        "blotto table --a 1..14 --b 1..14 --fields 3",
    ],
)
def test_latex_is_ready_to_input(run, pdflatex, tmp_path, command):
    assert run(f"{command} --format latex -o values.tex").code == 0
    assert "19/15" in (tmp_path / "values.tex").read_text()
    head = r"\documentclass{article}\usepackage{array,booktabs,longtable}\begin{document}"
    assert "Output written" in pdflatex(head + r"\input{values}\end{document}")


def test_a_killed_run_resumes_to_the_same_table(run, tmp_path):
    command = "blotto table --a 1..24 --b 1..24 --fields 3 --json --out cells"
    process = subprocess.Popen(
        [sys.executable, "-m", *command.split()], stdout=subprocess.DEVNULL, start_new_session=True
    )
    while len(list(tmp_path.glob("cells/*.json"))) < 100 and process.poll() is None:
        time.sleep(0.005)
    os.killpg(process.pid, signal.SIGKILL)
    assert process.wait() == -signal.SIGKILL
    kept = {path: path.stat().st_ino for path in tmp_path.glob("cells/*.json")}
    assert 100 <= len(kept) < 576
    assert run(command).json == run(command.removesuffix(" --out cells")).json
    assert all(path.stat().st_ino == inode for path, inode in kept.items())
    assert "576 of 576 certificates accepted" in run("proofs check cells").out


def test_a_folder_never_lends_a_cell_to_other_rules_or_a_false_one(run, tmp_path):
    command = "blotto table --a 9 --b 8 --fields 3 --json --out cells"
    assert run(command).json[0]["value"] == "1/3"
    (plain,) = tmp_path.glob("cells/*.json")
    good = plain.read_text()
    assert (
        run(f"{command} --ties 1").json[0]["value"]
        == run("blotto solve 9 8 --fields 3 --ties 1 --json").json["value"]
    )
    (other,) = set(tmp_path.glob("cells/*.json")) - {plain}
    false = json.dumps({**json.loads(good), "claim": {"lower": "1", "upper": "1"}})
    for content in (other.read_text(), false, good[:50]):
        plain.write_text(content)
        assert run(command).json[0]["value"] == "1/3"


def test_cells_that_fail_or_stop_are_marked_and_the_others_go_on(run):
    ran = run("blotto table --a 9,20 --b 8 --fields 3 --max 6 --json")
    assert (ran.code, [cell["status"] for cell in ran.json]) == (3, ["solved", "failed"])
    assert "20 v 8" in ran.err and "no division" in ran.err
    command = "blotto table --a 30 --b 25 --fields 4 --out cells"
    assert "stopped" in run(f"{command} --time-limit 0").out
    assert run(f"{command} --json").json[0]["status"] == "solved"


def test_a_worker_that_dies_takes_only_its_own_cell():
    def task(games, parent=os.getpid()):  # noqa: B008
        if games[0].a == 62 and os.getpid() != parent:
            os._exit(1)
        return solve_cells(games, False, False, None)

    work = [[Game(a, 1, fields=3)] for a in range(60, 66)]
    found = {
        cell.a: cell.status for outcomes in workers.run(task, work, 2, None) for cell, _ in outcomes
    }
    assert found == {a: "failed" if a == 62 else "solved" for a in range(60, 66)}


def test_a_local_dask_cluster_gives_the_same_table(run):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert (
            run(f"{PAPER} --json --out cells --scheduler {cluster.scheduler_address}").json
            == run(f"{PAPER} --json").json
        )
        assert cluster.scheduler.n_tasks > 0
    assert run("proofs check cells").code == 0
