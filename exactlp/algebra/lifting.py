"""Exact solutions of large systems from one float factorisation (after Wan 2006).

Each step solves in floats, keeps some forty bits, and updates the residual exactly. Continued
fractions then recover the common denominator. Nothing is returned until an exact product has
confirmed it.
"""

from collections.abc import Callable
from functools import cached_property
from math import frexp as scalar_frexp
from math import isfinite

import numpy as np
from gmpy2 import gcd, mpz

from exactlp.algebra.arrays import Array, frexp, integers, ldexp, magnitude
from exactlp.algebra.sparse import Sparse
from exactlp.effort import Effort

_STEP_BITS = 50
_HALF = _STEP_BITS // 2
# Up to here a dense inverse is quicker than loading scipy.
_DENSE_SIZE = 160

Step = tuple[Array, int]


class NoConvergence(ArithmeticError):
    """The matrix is singular, or too ill-conditioned for doubles."""


class Lifting:
    """Solves square integer systems with one matrix or its transpose."""

    def __init__(self, matrix: Sparse, effort: Effort) -> None:
        self._matrix, self._effort = matrix, effort
        mantissas, exponents = frexp(matrix.values)
        self._row_bits = matrix.by_row(np.maximum, exponents)
        entries = ldexp(mantissas, exponents - self._row_bits[matrix.rows])
        try:
            self._solve, self._solve_transposed = _float_factors(matrix, entries)
        except (RuntimeError, np.linalg.LinAlgError) as error:
            raise NoConvergence from error
        self._hint = mpz(1)

    def solve(self, rhs: Array, *, transposed: bool = False) -> tuple[Array, int]:
        """The numerators and the denominator of the solution."""
        matrix = self._matrix.transposed if transposed else self._matrix
        residual = _Residual(matrix, rhs)
        hadamard = int(self._row_bits.sum()) + len(rhs) * magnitude(np.diff(self._matrix.starts))
        steps: list[Step] = []
        bits, next_try, stalls, last = 0, 0, 0, None
        while bits < 3 * (hadamard + 200):
            self._effort.remaining()
            estimate, exponent = self._estimate(residual.values, transposed)
            if not isfinite(peak := float(np.abs(estimate).max())):
                break
            size = scalar_frexp(peak)[1] + exponent
            solved = not peak and not residual.values.any()
            if solved or (bits >= next_try and bits > max(size, 0) + 24):
                found = self._recover(steps, len(rhs), bits, 0 if solved else 4 << max(size, 0))
                if found and (matrix.times(found[0]) == rhs * found[1]).all():
                    self._hint = mpz(found[1])
                    return found
                next_try = bits * 5 // 4
            stalls = stalls + 1 if last is not None and size - bits > last - 3 else 0
            if stalls > 2 or solved:
                break
            last, shift = size - bits, residual.budget - size
            digits = np.rint(np.ldexp(estimate, exponent + shift)).astype(np.int64)
            residual.advance(digits, shift)
            steps.append((digits, shift) if shift >= 0 else (integers(digits) << -shift, 0))
            bits += max(shift, 0)
        raise NoConvergence

    def _estimate(self, residual: Array, transposed: bool) -> tuple[Array, int]:
        """A float solution, and the power of two that it is to be multiplied by."""
        if residual.dtype != object and self._row_scales is not None:
            if transposed:
                return self._solve_transposed(residual.astype(float)) * self._row_scales, 0
            return self._solve(residual * self._row_scales), 0
        mantissas, exponents = frexp(residual)
        if not transposed:
            exponents = exponents - self._row_bits
        top = int(exponents[mantissas != 0].max(initial=-(2**40)))
        scaled = ldexp(mantissas, exponents - top)
        if not transposed:
            return self._solve(scaled), top
        least = int(self._row_bits.min())
        return ldexp(self._solve_transposed(scaled), least - self._row_bits), top - least

    @cached_property
    def _row_scales(self) -> Array | None:
        return 0.5**self._row_bits if self._row_bits.max() < 500 else None

    def _recover(
        self, steps: list[Step], size: int, bits: int, error: int
    ) -> tuple[Array, int] | None:
        """The rationals that the steps so far approach to within error / 2^bits, if they show."""
        if not steps:
            return integers(np.zeros(size, dtype=int)), 1
        if not error:
            numerators = _fold(steps)[0]
            common = int(gcd(1 << bits, *numerators))
            return numerators // common, (1 << bits) // common
        # A mix of all entries has nearly their whole denominator, for the price of one number.
        weights = np.arange(size) * 2654435761 % 251 + 1
        mixed = mpz(0)
        for digits, shift in steps:
            high, low = (digits >> _HALF) @ weights, (digits & (2**_HALF - 1)) @ weights
            mixed = (mixed << shift) + (int(high) << _HALF) + int(low)
        # Both systems' denominators divide the determinant, so one nearly gives the other.
        for known in {mpz(1): None, self._hint: None}:
            if factor := _denominator(mixed * known, bits, error * known * 251 * size):
                break
        else:
            return None
        denominator = known * factor if bits > 1000 else int(known * factor)
        scaled = _fold(steps)[0] * denominator
        while True:
            numerators = (scaled + (1 << bits - 1)) >> bits
            missed = np.flatnonzero(abs(scaled - (numerators << bits)) > error * denominator)
            if not len(missed):
                return numerators, denominator
            if (factor := _denominator(scaled[missed[0]], bits, error * denominator)) < 2:
                return None
            scaled, denominator = scaled * factor, denominator * factor


def _float_factors(matrix: Sparse, entries: Array) -> tuple[Callable[[Array], Array], ...]:
    size = matrix.shape[0]
    if size <= _DENSE_SIZE or 8 * len(entries) > size * size:
        dense = np.zeros(matrix.shape)
        dense[matrix.rows, matrix.columns] = entries
        inverse = np.linalg.inv(dense)
        return inverse.dot, inverse.T.dot
    from scipy.sparse import csc_array
    from scipy.sparse.linalg import splu

    factors = splu(csc_array((entries, (matrix.rows, matrix.columns)), shape=matrix.shape))
    return factors.solve, lambda rhs: factors.solve(rhs, "T")


class _Residual:
    """2^bits * rhs - matrix.(solution so far), in machine integers whenever it fits."""

    def __init__(self, matrix: Sparse, rhs: Array) -> None:
        self._matrix, self.values = matrix, rhs
        self._narrow = matrix.growth <= 59
        # Room for the floats to miss by a million times their precision, without overflow.
        self.budget = min(_STEP_BITS, 95 - matrix.growth) if self._narrow else _STEP_BITS

    def advance(self, digits: Array, shift: int) -> None:
        """Account for the next digits of the solution."""
        if self._narrow and shift >= 0:
            if self.values.dtype == object:
                self.values = (self.values & (2**64 - 1)).astype(np.uint64).view(np.int64)
            # Both terms overflow, but their difference is small, so it is right modulo 2^64.
            product = self._product(self._matrix.values, digits)
            self.values = (self.values << shift if shift < 64 else 0) - product
            return
        exact = integers(np.zeros(len(digits), dtype=int))
        halves = (digits >> _HALF, _HALF), (digits & (2**_HALF - 1), 0)
        for limb, place in self._limbs:
            for half, offset in halves:
                exact += integers(self._product(limb, half)) << place + offset
        self.values = (integers(self.values) << max(shift, 0)) - (exact << max(-shift, 0))

    def _product(self, values: Array, vector: Array) -> Array:
        terms = values.astype(np.int64, copy=False) * vector[self._matrix.columns]
        return np.add.reduceat(terms, self._matrix.starts[:-1])

    @cached_property
    def _limbs(self) -> list[tuple[Array, int]]:
        """The entries cut into pieces whose products with half a step fit in a machine word."""
        values = self._matrix.values
        width = 61 - _HALF - magnitude(np.diff(self._matrix.starts))
        signs, sizes = np.where(values < 0, -1, 1), np.abs(values)
        return [
            (signs * (sizes >> place & (2**width - 1)).astype(np.int64), place)
            for place in range(0, magnitude(values), width)
        ]


def _fold(steps: list[Step]) -> Step:
    """Join digits by halves, which keeps the cost near linear in their number."""
    if len(steps) == 1:
        return integers(steps[0][0]), steps[0][1]
    (high, first), (low, second) = _fold(steps[: len(steps) // 2]), _fold(steps[len(steps) // 2 :])
    return (high << second) + low, first + second


def _denominator(scaled: int, bits: int, error: int) -> int:
    """The denominator of a fraction within error / 2^bits of scaled / 2^bits, or 0.

    It must be so small that no other fraction is likely to be as near.
    """
    rest, remainder = mpz(1) << bits, mpz(scaled) & (1 << bits) - 1
    before, denominator = mpz(0), mpz(1)
    error_bits = error.bit_length()
    while 2 * (size := denominator.bit_length()) + error_bits + 12 < bits:
        if remainder.bit_length() <= size + error_bits:
            return int(denominator)
        quotient, next_remainder = divmod(rest, remainder)
        rest, remainder = remainder, next_remainder
        before, denominator = denominator, before + quotient * denominator
    return 0
