"""Reading the CPLEX LP format. docs/formats.md states each rule."""

import re

from exactlp.formats.draft import INFINITE_WORDS, INFINITY, Draft
from exactlp.formats.text import line_of, require_few
from proofs.errors import InputError
from proofs.numbers import Rational, absolute, quoted
from proofs.problems.lp import Bound

_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
NAME = r"[^\s\d.,;+\-*/^<>=:\\\[\]][^\s+\-*^<>=:\\]*"
_TOKEN = re.compile(rf"{_DECIMAL}(?:[ \t]*/[ \t]*{_DECIMAL})?|{NAME}|[<>=]+|\S")
_IS_NAME = re.compile(NAME).match
_COMMENT = re.compile(r"\\\*(?:[^*\\]|\*(?!\\))*+\*\\|\\.*")
_RELATIONS = {"<": -1, "<=": -1, "=<": -1, "=": 0, "==": 0, ">": 1, ">=": 1, "=>": 1}
_SECTIONS = {
    "min": "minimize minimise minimum min",
    "max": "maximize maximise maximum max",
    "st": "st st. s.t.",
    "bounds": "bounds bound",
    "general": "general generals gen integer integers",
    "binary": "binary binaries bin",
    "semi": "semi semis sos",
    "end": "end",
}
KEYWORDS = {word: section for section, words in _SECTIONS.items() for word in words.split()}
_QUADRATIC = ": quadratic terms do not belong in a linear programme"
_HINTS = {"[": _QUADRATIC, "^": _QUADRATIC, ",": ": decimals take a point, and nothing is grouped"}
_PAIRS = {"subject": "to", "such": "that"}
RESERVED = {*KEYWORDS, *_PAIRS, *INFINITE_WORDS, "free"}


def read_cplex(text: str) -> Draft:
    """Read a model. Line breaks mean nothing, so a model may stand on one line."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n") + " ", text)
    text = text.replace("\N{MINUS SIGN}", "-")
    require_few(_TOKEN, text)
    reader = _Reader(_TOKEN.findall(text))
    try:
        return reader.read()
    except InputError as error:
        raise InputError(f"line {line_of(_TOKEN, text, reader.at)}: {error}") from None


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens, self.at, self.draft = [*tokens, "", "", ""], 0, Draft()

    def read(self) -> Draft:
        draft, labels = self.draft, []
        if self.tokens[1] == ":" and KEYWORDS.get(self.tokens[0].lower()) in ("min", "max"):
            del self.tokens[1]
        if (section := self._enter()) not in ("min", "max"):
            self.at = 0
            raise self._expected("Minimize or Maximize")
        draft.maximize = section == "max"
        self._label()
        draft.costs, draft.constant = self._expression()
        while (section := self._enter()) != "end":
            if section in (None, "min", "max"):
                raise self._expected("+, - or a section such as Subject To")
            while self._keyword() is None:
                if section == "st":
                    labels.append(self._label())
                    self._constraint()
                elif section == "bounds":
                    self._bound()
                else:
                    self._declare(section)
        if self.tokens[self.at]:
            raise self._expected("nothing after End")
        draft.constraints = _complete(labels)
        return draft

    def _expected(self, what: str) -> InputError:
        token = self.tokens[self.at]
        hint = _HINTS.get(token, "")
        return InputError(f"expected {what}, not {quoted(token) if token else 'the end'}{hint}")

    def _keyword(self) -> str | None:
        """The section that starts here. A word before a colon is a label, whatever it spells."""
        word, following = self.tokens[self.at].lower(), self.tokens[self.at + 1]
        if not word:
            return "end"
        if word in _PAIRS:
            return "st" if following.lower() == _PAIRS[word] else None
        return None if following == ":" else KEYWORDS.get(word)

    def _enter(self) -> str | None:
        if (section := self._keyword()) and (word := self.tokens[self.at].lower()):
            self.at += 2 if word in _PAIRS else 1
            if word == "semi" and self.tokens[self.at] == "-":
                self.at += 2
        return section

    def _label(self) -> str | None:
        if self.tokens[self.at + 1] != ":":
            return None
        self.at += 2
        return self.tokens[self.at - 2]

    def _sign(self) -> int:
        sign = 1
        while (token := self.tokens[self.at]) in ("+", "-"):
            sign, self.at = -sign if token == "-" else sign, self.at + 1
        return sign

    def _at_name(self) -> bool:
        token = self.tokens[self.at]
        if self.tokens[self.at + 1] == ":":
            return False
        return token in self.draft.variables or bool(_IS_NAME(token) and not self._keyword())

    def _variable(self) -> int:
        if not self._at_name() or self.tokens[self.at].lower() in INFINITE_WORDS:
            raise self._expected("a variable")
        self.at += 1
        return self.draft.variable(self.tokens[self.at - 1])

    def _at_number(self) -> bool:
        return "0" <= self.tokens[self.at].lstrip(".")[:1] <= "9"

    def _number(self) -> Rational:
        sign = self._sign()
        if not self._at_number() and self.tokens[self.at].lower() not in INFINITE_WORDS:
            raise self._expected("a number")
        value = self.draft.bound(self.tokens[self.at])
        self.at += 1
        return sign * value

    def _relation(self) -> int:
        if (relation := _RELATIONS.get(self.tokens[self.at])) is None:
            raise self._expected("<=, >= or =")
        self.at += 1
        return relation

    def _leading_bound(self) -> tuple[Rational, int] | None:
        """The start of `3 <= x`, if that is what comes."""
        start = self.at
        self._sign()
        numeric = self._at_number() or self.tokens[self.at].lower() in INFINITE_WORDS
        found, self.at = numeric and self.tokens[self.at + 1] in _RELATIONS, start
        return (self._number(), -self._relation()) if found else None

    def _expression(self) -> tuple[dict[int, Rational], Rational]:
        terms: dict[int, Rational] = {}
        constant: Rational = 0
        tokens, more = self.tokens, self._at_number() or self._at_name()
        while more or tokens[self.at] in ("+", "-"):
            sign, more = self._sign(), False
            value: Rational = sign
            if self._at_number():
                value = self.draft.numbers["-" + tokens[self.at] if sign < 0 else tokens[self.at]]
                self.at += 1
                if tokens[self.at] == "*":
                    self.at += 1
                elif not self._at_name():
                    constant += value
                    continue
            j = self._variable()
            terms[j] = terms[j] + value if j in terms else value
        return terms, constant

    def _constraint(self) -> None:
        sides: list[tuple[Rational, int]] = []
        if leading := self._leading_bound():
            if self._at_bare_number():
                leading, self.at = None, self.at - 2 - (self.tokens[self.at - 3] in ("+", "-"))
            else:
                sides.append(leading)
        terms, constant = self._expression()
        if not leading or self.tokens[self.at] in _RELATIONS:
            relation = self._relation()
            sides.append((self._number(), relation))
        bounds = self._sides(
            [(v if absolute(v) >= INFINITY else v - constant, r) for v, r in sides]
        )
        self.draft.rows.append(terms)
        self.draft.row_lower.append(bounds[0])
        self.draft.row_upper.append(bounds[1])

    def _at_bare_number(self) -> bool:
        """Whether a number with no variable comes next, as in `0 >= -1`."""
        start = self.at
        self._sign()
        bare = self._at_number()
        self.at += 1
        bare, self.at = bare and not self._at_name() and self.tokens[self.at] not in "+-*", start
        return bare

    def _sides(self, sides: list[tuple[Rational, int]]) -> tuple[Bound, Bound]:
        if len(sides) == 2 and sides[0][1] * sides[1][1] != -1:
            self.at -= 1
            raise InputError("the two relations of a range must point the same way")
        low = [value for value, relation in sides if relation >= 0]
        high = [value for value, relation in sides if relation <= 0]
        return low[0] if low else None, high[0] if high else None

    def _bound(self) -> None:
        sides = [leading] if (leading := self._leading_bound()) else []
        j = self._variable()
        if not leading and self.tokens[self.at].lower() == "free":
            sides, self.at = [(-INFINITY, 1), (INFINITY, -1)], self.at + 1
        elif not leading or self.tokens[self.at] in _RELATIONS:
            relation = self._relation()
            sides.append((self._number(), relation))
        for bounds, value in zip((self.draft.lower, self.draft.upper), self._sides(sides)):
            if value is not None:
                bounds[j] = value

    def _declare(self, section: str | None) -> None:
        if section == "semi":
            raise InputError(
                "semi-continuous variables and SOS do not belong in a linear programme"
            )
        self.draft.integer.add(j := self._variable())
        if section == "binary":
            self.draft.lower[j] = max(self.draft.lower.get(j, 0), 0)
            self.draft.upper[j] = min(self.draft.upper.get(j, 1), 1)


def _complete(labels: list[str | None]) -> list[str]:
    """Name unlabelled constraints c1, c2, ... by position, avoiding the labels in use."""
    taken, names = set(labels), []
    for position, label in enumerate(labels, 1):
        name = label or f"c{position}"
        while label is None and name in taken:
            name += "_"
        names.append(name)
    return names
