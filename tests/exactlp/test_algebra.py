from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
from gmpy2 import mpq

from exactlp.algebra.arrays import integers, packed, weighted_sum
from exactlp.algebra.lifting import Lifting
from exactlp.algebra.lu import LU
from exactlp.algebra.sparse import Sparse
from exactlp.algebra.square import Singular, Square
from exactlp.effort import Effort
from tests import brute


def sparse(rows):
    places = np.arange(len(rows))
    return Sparse.of((len(rows), len(rows)), (places[:, None], places, packed(rows)))


def quotients(numerators, denominator):
    return [F(int(top), int(denominator)) for top in numerators]


@pytest.mark.parametrize("bits", [2, 20, 45, 61, 64, 200, 1200])
def test_lifting_agrees_with_gaussian_elimination(bits):
    random = Random(bits)
    rows = [[random.randint(-(2**bits), 2**bits) for _ in range(9)] for _ in range(9)]
    lifting = Lifting(sparse(rows), Effort())
    for size in (0, 5, 10**40):
        rhs = [random.randint(-size, size) for _ in rows]
        assert quotients(*lifting.solve(integers(rhs))) == brute.gauss(rows, rhs)
        assert quotients(*lifting.solve(integers(rhs), transposed=True)) == brute.gauss(
            zip(*rows), rhs
        )


def test_a_system_beyond_doubles_falls_back_to_rational_lu():
    rows = [
        [int(F(np.lcm.reduce(np.arange(1, 40)), i + j + 1)) for j in range(20)] for i in range(20)
    ]
    found = Square(sparse(rows), Effort()).solve(integers([1] * 20))
    assert quotients(*found) == brute.gauss(rows, [1] * 20)


def test_a_singular_system_is_reported():
    rows = [[i + j for j in range(12)] for i in range(12)]
    with pytest.raises(Singular):
        Square(sparse(rows), Effort()).solve(integers([i * i for i in range(12)]))


def test_lu_stays_right_through_updates():
    random, size = Random(0), 7
    columns = {j: {j: mpq(1)} for j in range(size)}
    lu = LU(size, columns, Effort())
    for j in range(size, 40):
        columns[j] = {i: mpq(random.randint(1, 9)) for i in random.sample(range(size), 3)}
        weights = lu.solve(columns[j].items())
        for i in range(size):
            assert sum(w * columns[k].get(i, 0) for k, w in weights.items()) == columns[j].get(i, 0)
        lu.update(random.choice(sorted(weights)), j, weights)
        lu = LU(size, {k: columns[k] for k in lu.basic}, Effort()) if j % 9 == 0 else lu
        duals = lu.solve_transposed({k: mpq(k) for k in lu.basic})
        assert all(sum(a * duals.get(i, 0) for i, a in columns[k].items()) == k for k in lu.basic)


@pytest.mark.parametrize("size", [9, 10**9, 10**30])
def test_weighted_sums_are_exact(size):
    random = Random(size)
    rows = [[random.randint(-size, size) for _ in range(5)] for _ in range(30)]
    weights = [random.getrandbits(300) for _ in rows]
    expected = [brute.dot(weights, column) for column in zip(*rows)]
    assert weighted_sum(integers(weights), packed(rows)).tolist() == expected
