"""Results as sympy objects."""

from collections.abc import Mapping
from typing import Any

from proofs.numbers import Rational


def rational(value: Rational) -> Any:
    """A sympy Rational."""
    import sympy

    return sympy.Rational(value.numerator, value.denominator)


def to_sympy(parts: Mapping[str, Any]) -> dict[str, Any]:
    """Numbers become Rationals, lists column matrices, and mappings keep their keys."""
    import sympy

    def convert(part: Any) -> Any:
        if isinstance(part, Mapping):
            return {key: convert(value) for key, value in part.items()}
        if isinstance(part, list | tuple):
            return sympy.Matrix(len(part), 1, list(map(rational, part)))
        return None if part is None else rational(part)

    return {name: convert(part) for name, part in parts.items()}
