"""Input files made from a seed, in the working folder."""

from itertools import pairwise
from pathlib import Path
from random import Random


def dense_game(size: int, seed: int) -> str:
    """A CSV of payoffs from -100 to 100."""
    random, name = Random(seed), f"game{size}.csv"
    with open(name, "w") as stream:
        for _ in range(size):
            print(*(random.randint(-100, 100) for _ in range(size)), sep=",", file=stream)
    return name


def transport(depots: int, seed: int, *, feasible: bool = True) -> str:
    """A lossy transport problem in decimals: each of three towns to a depot has four routes."""
    random, name = Random(seed), f"transport{depots}{'' if feasible else '-short'}.lp"
    routes = [
        [(town // 3 + step) % depots for step in (0, *random.sample(range(1, depots), 3))]
        for town in range(3 * depots)
    ]
    leaving: list[list[str]] = [[] for _ in range(depots)]
    costs, rows = [], []
    for town, sources in enumerate(routes):
        for depot in sources:
            leaving[depot].append(f"x{depot}_{town}")
            costs.append(f"{random.randint(100, 999) / 100} x{depot}_{town}")
        arriving = (f"0.{random.randint(80, 99)} x{depot}_{town}" for depot in sources)
        rows.append(f"town{town}: {' + '.join(arriving)} >= {random.randint(10, 30)}")
    stock = 115 if feasible else 50
    rows += [f"depot{i}: {' + '.join(names)} <= {stock}" for i, names in enumerate(leaving)]
    Path(name).write_text("\n".join(["Minimize", "\n + ".join(costs), "Subject To", *rows, "End"]))
    return name


def entries(number: int, seed: int) -> str:
    """A CSV of random divisions of 100 soldiers over ten fields."""
    random, name = Random(seed), f"entries{number}.csv"
    with open(name, "w") as stream:
        for _ in range(number):
            cuts = [0, *sorted(random.randint(0, 100) for _ in range(9)), 100]
            print(*(end - start for start, end in pairwise(cuts)), sep=",", file=stream)
    return name
