"""Weak duality, Farkas' lemma and rays: the three ways to settle a linear programme."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from proofs.certificate import LPCertificate
from proofs.errors import Rejected
from proofs.numbers import Rational, Vector, quoted, significant
from proofs.problems.lp import Bound, LinearProgramme


@dataclass(frozen=True)
class LPReport:
    """An accepted certificate, with the numbers that checking it produced.

    `activities` are the rows at the point, and `drift` the rows along the ray. `reduced` holds the
    reduced costs, or the coefficients of the Farkas combination; the rows force that combination
    up to `floor`, and the variables' bounds hold it down to `ceiling`.
    """

    certificate: LPCertificate
    activities: Vector | None = None
    reduced: Vector | None = None
    drift: Vector | None = None
    floor: Fraction | None = None
    ceiling: Fraction | None = None
    crossed: str | None = None


def check_lp(certificate: LPCertificate) -> LPReport:
    """Accept or reject a claim about a linear programme."""
    lp, sign = certificate.problem, -1 if certificate.problem.maximize else 1
    if (certificate.objective is None) == (certificate.status == "optimal"):
        raise Rejected("an objective belongs with the status 'optimal', and with no other")
    if certificate.status == "infeasible":
        return _infeasible(certificate)
    point = _sized(certificate.primal, lp.variables, "primal")
    activities = lp.activities(point)
    _within(lp.variables, point, lp.lower, lp.upper, "the point")
    _within(lp.constraints, activities, lp.row_lower, lp.row_upper, "the point")

    if certificate.status == "optimal":
        duals = _sized(certificate.dual, lp.constraints, "dual")
        reduced = lp.reduced_costs(duals)
        # costs.x = duals.(rows.x) + reduced.x for every x, and each term is bounded on its own.
        bound = lp.constant + _extreme(lp.constraints, duals, lp.row_lower, lp.row_upper, sign)
        bound += _extreme(lp.variables, reduced, lp.lower, lp.upper, sign)
        for what, value in (("point attains", lp.objective(point)), ("duals prove", bound)):
            if value != certificate.objective:
                raise Rejected(
                    f"the {what} {significant(value)}, not exactly the claimed objective"
                )
        return LPReport(certificate, activities, reduced)

    if certificate.status == "unbounded":
        ray = _sized(certificate.ray, lp.variables, "ray")
        drift = lp.activities(ray)
        _within(lp.variables, ray, cone(lp.lower), cone(lp.upper), "the ray")
        _within(lp.constraints, drift, cone(lp.row_lower), cone(lp.row_upper), "the ray")
        if sign * lp.integer_costs.dot(ray) >= 0:
            raise Rejected("the objective does not improve along the ray")
        return LPReport(certificate, activities, drift=drift)
    raise Rejected(f"unknown status {quoted(certificate.status)}")


def _infeasible(certificate: LPCertificate) -> LPReport:
    lp = certificate.problem
    multipliers = _sized(certificate.farkas, lp.constraints, "farkas")
    if (name := crossed(lp)) is not None:
        return LPReport(certificate, crossed=name)
    combined = lp.combination(multipliers)
    floor = _extreme(lp.constraints, multipliers, lp.row_lower, lp.row_upper, 1)
    ceiling = _extreme(lp.variables, combined, lp.lower, lp.upper, -1)
    if floor <= ceiling:
        raise Rejected("the Farkas combination of the constraints is no contradiction")
    return LPReport(certificate, reduced=combined, floor=floor, ceiling=ceiling)


def crossed(lp: LinearProgramme) -> str | None:
    """The name of a variable or constraint whose lower bound is above its upper bound."""
    bounds = zip(
        (*lp.variables, *lp.constraints), (*lp.lower, *lp.row_lower), (*lp.upper, *lp.row_upper)
    )
    for name, low, high in bounds:
        if low is not None and high is not None and low is not high and low > high:
            return name
    return None


def cone(bounds: Sequence[Bound]) -> list[Bound]:
    """The bounds on a direction in which one can go on for ever."""
    return [None if bound is None else 0 for bound in bounds]


def violations(
    values: Vector, lower: Sequence[Bound], upper: Sequence[Bound]
) -> Iterator[tuple[int, Rational]]:
    """Each position that is out of bounds, with the bound that it breaks."""
    scale = values.denominator
    for i, (value, low, high) in enumerate(zip(values.numerators, lower, upper)):
        if low is not None and value * low.denominator < low.numerator * scale:
            yield i, low
        elif high is not None and value * high.denominator > high.numerator * scale:
            yield i, high


def _sized(vector: Vector | None, names: Sequence[str], what: str) -> Vector:
    if vector is None or len(vector) != len(names) or vector.denominator <= 0:
        raise Rejected(f"the witness needs {what!r} with {len(names)} entries")
    return vector


def _within(
    names: Sequence[str], values: Vector, lower: Sequence[Bound], upper: Sequence[Bound], what: str
) -> None:
    for i, bound in violations(values, lower, upper):
        excess = significant(abs(values[i] - bound))
        raise Rejected(f"{what} breaks a bound of {quoted(names[i])} by {excess}")


def _extreme(
    names: Sequence[str], weights: Vector, lower: Sequence[Bound], upper: Sequence[Bound], sign: int
) -> Fraction:
    """The least (sign 1) or greatest (sign -1) that a weighted sum can be within the bounds."""
    used: list[int] = []
    bounds: list[Rational] = []
    if sign < 0:
        lower, upper = upper, lower
    for name, weight, low, high in zip(names, weights.numerators, lower, upper):
        if weight:
            bound = low if weight > 0 else high
            if bound is None:
                raise Rejected(f"the multiplier of {quoted(name)} leans on an infinite bound")
            if bound:
                used.append(weight)
                bounds.append(bound)
    return Vector(used, weights.denominator).dot(Vector.of(bounds))
