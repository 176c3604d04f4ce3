"""The rules of a Colonel Blotto game.

Everything is stated from A's side. B's side is A's side of `game.swapped`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any

from proofs import limits
from proofs.errors import InputError
from proofs.numbers import Rational, common_denominator, exact, quoted, spell, whole

Division = tuple[int, ...]
Mixture = Mapping[Division, Fraction]
Limits = tuple[int, int | None]
Table = tuple[tuple[Rational, ...], ...]

OBJECTIVES = ("sum", "majority")
PAYOFFS = ("sign", "capture")


@dataclass(frozen=True)
class Field:
    """What sets one field apart. Equal fields are interchangeable."""

    weight: Rational
    head_start: int
    limits_a: Limits
    limits_b: Limits
    table: int | None
    tag: int = 0


@dataclass(frozen=True)
class FieldClass:
    """Interchangeable fields, and the least and most soldiers that A can put on one of them."""

    field: Field
    members: tuple[int, ...]
    low: int
    high: int

    @property
    def size(self) -> int:
        """The number of fields in the class."""
        return len(self.members)


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """Armies of a and b soldiers divide themselves over the same fields.

    `minimum` and `maximum` bind both sides; `limits_a` and `limits_b` give a (least, most) pair
    for each field instead. `payoff` is "sign", "capture" or a function f(field, x, y) that gives
    A's score on a field, numbered from 0, where A has x soldiers and B has y.

    >>> Game(14, 8, fields=3).score((6, 5, 3), (4, 0, 4))
    Fraction(1, 1)
    """

    a: int
    b: int
    battlefields: tuple[Field, ...]
    ties: Rational
    objective: str
    payoff: str
    tables: tuple[Table, ...]

    def __init__(
        self,
        a: int,
        b: int | None = None,
        fields: int | None = None,
        *,
        weights: Iterable[Any] | None = None,
        ties: Any = 0,
        minimum: int = 0,
        maximum: int | None = None,
        head_start: Iterable[int] | None = None,
        objective: str = "sum",
        payoff: str | Callable[[int, int, int], Any] = "sign",
        limits_a: Iterable[Limits] | None = None,
        limits_b: Iterable[Limits] | None = None,
    ) -> None:
        a, b = _army(a), _army(a if b is None else b)
        worths = _weights(fields, weights)
        count = len(worths)
        starts = [whole(h, "a head start") for h in _each(head_start, 0, count, "head starts")]
        limits.require(max(map(abs, starts)), limits.ARMY, "soldiers in a head start")
        allowed_a = _limits(_each(limits_a, (minimum, maximum), count, "limits for A"), a)
        allowed_b = _limits(_each(limits_b, (minimum, maximum), count, "limits for B"), b)
        ties = exact(ties)
        if not -1 <= ties <= 1:
            raise InputError(f"ties must lie between -1 and 1, not at {spell(ties)}")
        if objective not in OBJECTIVES:
            raise InputError(f"the objective is sum or majority, not {quoted(objective)}")
        tables: dict[Table, int] = {}
        numbers: list[int | None] = [None] * count
        if callable(payoff):
            if ties or any(starts):
                raise InputError("a payoff function decides ties and head starts itself")
            for i in range(count):
                table = _tabulate(payoff, i, _span(allowed_a[i], a), _span(allowed_b[i], b), count)
                numbers[i] = tables.setdefault(table, len(tables))
            payoff = "table"
        elif payoff not in PAYOFFS:
            raise InputError(f"the payoff is sign, capture or a function, not {quoted(payoff)}")
        battlefields = tuple(map(Field, worths, starts, allowed_a, allowed_b, numbers))
        parts = a, b, battlefields, ties, objective, payoff, tuple(tables)
        vars(self).update(zip(self.__dataclass_fields__, parts, strict=True))
        limits.require(
            len(self.classes) * max(a, b), limits.LEVELS, "soldiers times kinds of field"
        )

    def _but(self, **changes: object) -> "Game":
        other = object.__new__(Game)
        vars(other).update(
            {name: getattr(self, name) for name in self.__dataclass_fields__}, **changes
        )
        return other

    def __repr__(self) -> str:
        return f"<Game {self.a} v {self.b} on {self.fields} fields>"

    @property
    def fields(self) -> int:
        """The number of fields."""
        return len(self.battlefields)

    @cached_property
    def swapped(self) -> "Game":
        """The same game with the sides exchanged, so with every score negated."""
        battlefields = tuple(
            replace(f, head_start=-f.head_start, limits_a=f.limits_b, limits_b=f.limits_a)
            for f in self.battlefields
        )
        tables = tuple(tuple(tuple(-v for v in line) for line in zip(*t)) for t in self.tables)
        other = self._but(
            a=self.b, b=self.a, battlefields=battlefields, ties=-self.ties, tables=tables
        )
        vars(other)["swapped"] = self
        return other

    @cached_property
    def ordered(self) -> "Game":
        """The same game with no two fields interchangeable, so that every division is an orbit."""
        battlefields = tuple(replace(field, tag=i) for i, field in enumerate(self.battlefields))
        limits.require(self.fields * max(self.a, self.b), limits.LEVELS, "soldiers times fields")
        return self._but(battlefields=battlefields)

    @cached_property
    def by_points(self) -> "Game":
        """The same game, scored by the total."""
        return self._but(objective="sum")

    @cached_property
    def classes(self) -> tuple[FieldClass, ...]:
        """The classes of interchangeable fields, in order of first appearance."""
        members: dict[Field, list[int]] = {}
        for i, field in enumerate(self.battlefields):
            members.setdefault(field, []).append(i)
        spans = [_span(field.limits_a, self.a) for field in self.battlefields]
        spare = self.a - sum(span[0] for span in spans)
        room = sum(span[-1] for span in spans) - self.a
        return tuple(
            FieldClass(
                field, tuple(at), max(span[0], span[-1] - room), min(span[-1], span[0] + spare)
            )
            for field, at in members.items()
            for span in [spans[at[0]]]
        )

    @cached_property
    def unit(self) -> int:
        """The number that makes every payoff on a field of worth one an integer."""
        cells = (cell.denominator for table in self.tables for line in table for cell in line)
        return common_denominator([self.ties.denominator, *cells], limits.PAYOFF_TABLE)

    @cached_property
    def scale(self) -> int:
        """The number that makes every payoff, averaged over a class, an integer."""
        worths = common_denominator(kind.field.weight.denominator for kind in self.classes)
        return self.unit * worths * lcm(*(kind.size for kind in self.classes))

    def worth(self, field: Field) -> int:
        """The factor that takes `contest` to the field's payoff times `scale`."""
        return int(field.weight * (self.scale // self.unit))

    def contest(self, field: Field, x: Any, y: Any) -> Any:
        """A's payoff on a field, before its weight and times `unit`.

        The built-in payoffs use arithmetic in place of branches, so x and y may be arrays.
        """
        if field.table is not None:
            cell = self.tables[field.table][x - field.limits_a[0]][y - field.limits_b[0]]
            return cell.numerator * (self.unit // cell.denominator)
        lead, capture = x + field.head_start - y, int(self.payoff == "capture")
        decided = (1 + capture * y) * (lead > 0) - (1 + capture * x) * (lead < 0)
        return decided * self.unit + (0 * x + self.ties.numerator) * (lead == 0)

    def outcome(self, total: Any) -> Any:
        """A's score, given the total over the fields."""
        return total if self.objective == "sum" else 1 * (total > 0) - 1 * (total < 0)

    def score(self, ours: Division, theirs: Division) -> Fraction:
        """A's score when two ordered divisions meet."""
        fields = zip(self.battlefields, ours, theirs, strict=True)
        total = sum(field.weight * self.contest(field, x, y) for field, x, y in fields)
        return Fraction(self.outcome(Fraction(total, self.unit)))

    def orbit(self, division: Sequence[int]) -> Division:
        """The division that stands for this one's orbit: descending within each class."""
        result = list(division)
        for kind in self.classes:
            levels = sorted([division[i] for i in kind.members], reverse=True)
            for i, level in zip(kind.members, levels):
                result[i] = level
        return tuple(result)

    def fault(self, division: Sequence[int]) -> str | None:
        """Why A cannot play this division, or None if A can."""
        if len(division) != self.fields:
            return f"it has {len(division)} entries for {self.fields} fields"
        for i, (field, level) in enumerate(zip(self.battlefields, division), 1):
            least, most = field.limits_a
            if level < least:
                return f"field {i} gets {spell(level)} soldiers, fewer than {least}"
            if most is not None and level > most:
                return f"field {i} gets {spell(level)} soldiers, more than {most}"
        if sum(division) != self.a:
            return f"it places {spell(sum(division))} soldiers, not {self.a}"
        return None


def _army(size: object) -> int:
    army = whole(size, "an army")
    if army < 0:
        raise InputError("an army cannot be negative")
    limits.require(army, limits.ARMY, "soldiers")
    return army


def _weights(fields: int | None, weights: Iterable[Any] | None) -> list[Rational]:
    worths = None if weights is None else [exact(weight) for weight in weights]
    if fields is not None:
        count = whole(fields, "the number of fields")
    elif worths is not None:
        count = len(worths)
    else:
        raise InputError("give the number of fields or their weights")
    if count < 1:
        raise InputError("a game needs at least one field")
    limits.require(count, limits.FIELDS, "fields")
    worths = _each(worths, 1, count, "weights")
    if min(worths) < 0:
        raise InputError(f"a weight cannot be negative, as {spell(min(worths))} is")
    return worths


def _each(values: Iterable[Any] | None, default: object, count: int, what: str) -> list[Any]:
    listed = [default] * count if values is None else list(values)
    if len(listed) != count:
        raise InputError(f"there are {len(listed)} {what} for {count} fields")
    return listed


def _limits(pairs: Sequence[Limits], army: int) -> list[Limits]:
    allowed = [
        (whole(least, "a minimum"), None if most is None else whole(most, "a maximum"))
        for least, most in pairs
    ]
    for least, most in allowed:
        if least < 0:
            raise InputError("a field's minimum cannot be negative")
        if most is not None and most < least:
            raise InputError(
                f"a field's maximum, {spell(most)}, is below its minimum, {spell(least)}"
            )
    if (needed := sum(least for least, _ in allowed)) > army:
        raise InputError(f"no division of {army} soldiers exists: the fields need {spell(needed)}")
    if (room := sum(_span(pair, army)[-1] for pair in allowed)) < army:
        raise InputError(f"no division of {army} soldiers exists: the fields hold only {room}")
    return [
        (least, None if most is None or most >= limits.ARMY else most) for least, most in allowed
    ]


def _span(allowed: Limits, army: int) -> range:
    least, most = allowed
    return range(least, (army if most is None else min(most, army)) + 1)


def _tabulate(
    payoff: Callable[[int, int, int], Any], field: int, xs: range, ys: range, count: int
) -> Table:
    limits.require(count * len(xs) * len(ys), limits.PAYOFF_TABLE, "entries in the payoff tables")
    return tuple(tuple(exact(payoff(field, x, y)) for y in ys) for x in xs)
