from fractions import Fraction as F
from random import Random

import highspy
import networkx
import numpy as np
import pytest

import blotto
import exactlp
from blotto import Game
from tests import brute


@pytest.mark.parametrize(
    ("form", "ending"),
    [
        (form, ending)
        for form in ("matrix", "orbits", "flow")
        for ending in ("mps", "lp", "csv", "nfg")
        if form != "flow" or ending in ("mps", "lp")
    ],
)
@pytest.mark.parametrize("rules", ["12 10 --fields 3", "7 6 --weights 1,1,2/3 --ties 1/3"])
def test_exported_forms_have_the_games_value(run, rules, form, ending):
    value = run(f"blotto solve {rules} --json").json["value"]
    assert run(f"blotto export {rules} --form {form} -o g.{ending}").code == 0
    if ending in ("csv", "nfg"):
        assert run(f"exactlp game g.{ending} --json").json["value"] == value
        return
    assert run(f"exactlp solve g.{ending} --json").json["objective"] == value
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.readModel(f"g.{ending}"), highs.run()
    assert highs.getObjectiveValue() == pytest.approx(float(F(value)))


@pytest.mark.parametrize("seed", range(30))
def test_the_matrix_and_the_flow_form_follow_any_rules(seed):
    rules = {**brute.random_rules(Random(seed), 6), "objective": "sum"}
    game, plain = Game(**rules), brute.Blotto(**rules)
    rows, columns = (plain.divisions(side)[::-1] for side in (0, 1))
    assert blotto.matrix(game, ordered=True).payoffs == [
        [plain.score(x, y) for y in columns] for x in rows
    ]
    paths = networkx.all_simple_paths(blotto.allocation_graph(game), (0, 0), (game.fields, game.a))
    assert len(list(paths)) == len(rows)
    assert exactlp.solve(blotto.flow(game)).objective == blotto.solve(game).value


def test_exports_that_do_not_exist_are_refused(run):
    assert run("blotto export 9 --fields 3 --objective majority --form flow -o g.lp").refused("sum")
    assert run("blotto export 9 --fields 3 --form flow -o g.csv").refused(".mps")
    assert run("blotto export 100 --fields 10 --form matrix -o g.csv").refused("limit")


@pytest.mark.parametrize(
    "figure",
    [
        "triangle 12 10 --fields 3 --side b -o f.svg",
        "marginals 30 25 --weights 1..5 -o f.pdf",
        "guarantee 9 --fields 3 --tidy -o f.png",
        "values --a 1..9 --b 4,6 --fields 3 -o f.svg",
        "heatmap --a 1..5 --b 1..5 --fields 3 -o f.pdf",
        "matrix 4 3 --fields 3 --expand -o f.svg",
    ],
)
def test_every_figure_is_written_the_same_each_time(run, tmp_path, figure):
    contents = []
    for _ in range(2):
        assert run(f"blotto plot {figure}").code == 0
        contents.append((tmp_path / figure.split()[-1]).read_bytes())
    assert contents[0] == contents[1] and len(contents[0]) > 3000


def test_figures_show_the_numbers():
    solution, plain = blotto.solve(Game(12, 10, fields=3)), brute.Blotto(12, 10, 3)
    played = plain.shuffled(solution.a)
    sizes = blotto.plot.triangle(solution).collections[0].get_sizes()
    assert np.allclose(sorted(sizes / sizes.sum()), sorted(map(float, played.values())))
    _, tight, slack = blotto.plot.guarantee(solution).lines
    scores = {tuple(sorted(d)): score for d, score in plain.replies(1, played).items()}
    assert [*tight.get_ydata(), *slack.get_ydata()] == sorted(map(float, scores.values()))
    assert set(tight.get_ydata()) == {62 / 129}
    image = blotto.plot.heatmap(blotto.table([9, 14], [8, 9], fields=3)).images[0].get_array()
    assert image[:, 0].tolist() == [1 / 3, 19 / 15]
