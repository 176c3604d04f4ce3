import sys
from decimal import Decimal, localcontext
from fractions import Fraction as F
from random import Random

import gmpy2
import numpy as np
import pytest
import sympy

from proofs import InputError
from proofs.numbers import exact, parse, rounded, significant, spell


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        ("3", 3),
        ("-7/2", F(-7, 2)),
        ("\N{MINUS SIGN}.5", F(-1, 2)),
        ("1.1e-1", F(11, 100)),
        ("1.E+2", 100),
        (0.1, F(1, 10)),
        (1e22, 10**22),
        (np.float32(0.1), F(1, 10)),
        (np.float64(0.1), F(1, 10)),
        (np.int64(2**62), 2**62),
        (Decimal("2.50"), F(5, 2)),
        (gmpy2.mpq(1, 3), F(1, 3)),
        (gmpy2.mpz(7), 7),
        (sympy.Rational(2, 7), F(2, 7)),
        (sympy.Float("0.25"), F(1, 4)),
    ],
)
def test_every_kind_of_number_becomes_plain_and_exact(value, meant):
    found = exact(value)
    assert found * 4 == meant * 4
    assert type(found.numerator) is type(found.denominator) is int


@pytest.mark.parametrize(
    "value",
    [
        "",
        "abc",
        "1/0",
        "1/2/3",
        "1_000",
        "nan",
        float("inf"),
        "1e999999999",
        "9" * 300_000,
        None,
        1j,
        sympy.sqrt(2),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_no_rational_is_refused(value):
    with pytest.raises(InputError):
        exact(value)


def test_long_numbers_go_both_ways_without_changing_the_interpreter():
    before, value = sys.get_int_max_str_digits(), F(-(7**20_000), 3**9_000 * 10**700)
    assert spell(value) == str(gmpy2.mpq(value))
    assert parse(spell(value)) == value
    assert sys.get_int_max_str_digits() == before


def test_decimals_agree_with_the_decimal_module():
    random = Random(1)
    for _ in range(2000):
        top, bottom = random.randint(-(10**7), 10**7), random.choice((8, 40, 7, 10**9 + 7, 1))
        with localcontext(prec=60):
            assert Decimal(rounded(F(top, bottom), 2)) == round(Decimal(top) / bottom, 2)
        with localcontext(prec=4):
            assert Decimal(significant(F(top, bottom), 4)) == Decimal(top) / bottom
