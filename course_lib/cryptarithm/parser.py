"""From tokens to formulas, by recursive descent: one method for each level of precedence."""

import operator
from collections.abc import Sequence
from itertools import pairwise
from math import log10
from typing import NamedTuple

from course_lib.cryptarithm.characters import BOX
from course_lib.cryptarithm.formula import (
    MINUS_ONE,
    Formula,
    Linear,
    Operation,
    add,
    leaves,
    multiply,
    negate,
    power,
    root,
    value,
)
from course_lib.cryptarithm.lines import tokenize
from course_lib.cryptarithm.tokens import Token

MAX_WORD = 100
MAX_NESTING = 50
MAX_DIGITS = 50_000
MAX_BOXES = 200


class Parsed(NamedTuple):
    equations: list[Formula]  # each must come to 0
    spelling: Sequence[str]  # the symbols and signs, neatly spaced
    words: Sequence[Sequence[str]]
    unknowns: tuple[str, ...]  # the letters and boxes, in order of appearance
    letters: tuple[str, ...]


def parse(text: str, base: int) -> Parsed:
    parser = Parser(tokenize(text), base)
    equations, symbols = parser.equations(), unknowns(parser.words, base)
    letters = tuple(symbol for symbol in symbols if symbol[0] != BOX)
    return Parsed(equations, parser.spelling, [t.word for t in parser.words], symbols, letters)


def unknowns(words: list[Token], base: int) -> tuple[str, ...]:
    """The letters and boxes in order of appearance, unless there are too many of either."""
    seen: dict[str, Token] = {}
    for token in words:
        for symbol in token.word:
            seen.setdefault(symbol, token)
    letters = [symbol for symbol in seen if symbol[0].isalpha()]
    if len(letters) > base:
        cause = f"There are {len(letters)} different letters but only {base} digits"
        raise seen[letters[base]].error(f"{cause}: none is left for {letters[base]}")
    if extra := seen.get(f"{BOX}{MAX_BOXES + 1}"):
        raise extra.error(f"There are too many boxes: the limit is {MAX_BOXES}")
    return tuple(symbol for symbol in seen if not symbol.isdecimal())


class Parser:
    """Reads its tokens once. It keeps the `words`, and a neatly spaced `spelling` of it all."""

    def __init__(self, tokens: list[Token], base: int) -> None:
        self.unread = tokens[::-1]
        self.base = base
        self.has_powers = any(token.kind == "^" for token in tokens)
        self.spelling: list[str] = []
        self.words: list[Token] = []

    def accept(self, kind: str, spelled: str = "") -> bool:
        """Move past the next token if it is of this kind."""
        if self.unread[-1].kind != kind:
            return False
        self.unread.pop()
        self.spelling.append(spelled or f" {kind} ")
        return True

    def equations(self) -> list[Formula]:
        """Formulas that must all come to 0: left - right, for each equals sign."""
        formulas: list[Formula] = []
        while self.unread[-1].kind != "end" or not formulas:
            if self.unread[-1].kind == ";":
                self.unread.pop()
                continue
            self.spelling += ["; "] if formulas else []
            start, sides = self.unread[-1], [self.sum(0)]
            while self.accept("="):
                sides.append(self.sum(0))
            self.expect_end(len(sides) > 1)
            formulas += [add([left, negate(right)]) for left, right in pairwise(sides)]
            if self.has_powers:  # nothing else can be much longer than its text
                self.check_size(add(sides), start)
        return formulas

    def expect_end(self, has_equals: bool) -> None:
        token = self.unread[-1]
        if token.kind == ")":
            raise token.error("This parenthesis was never opened")
        if token.kind not in (";", "end"):
            raise token.error("A sign such as +, * or = is missing")
        if not has_equals:
            raise token.error("The equation has no equals sign")

    def sum(self, depth: int) -> Formula:
        terms = [self.product(depth)]
        while (plus := self.accept("+")) or self.accept("-"):
            terms.append(self.product(depth) if plus else negate(self.product(depth)))
        return add(terms) if len(terms) > 1 else terms[0]

    def product(self, depth: int) -> Formula:
        factors = [self.factor(depth)]
        while True:
            if self.accept("*") or self.accept_x():
                factors.append(self.factor(depth))
            elif self.accept("/"):
                factors.append(Operation(power, [self.factor(depth), MINUS_ONE]))
            else:
                return multiply(factors)

    def accept_x(self) -> bool:
        """An x on its own, where a sign is due, means times."""
        return self.unread[-1].is_x() and self.accept("word", " * ")

    def factor(self, depth: int) -> Formula:
        if depth > MAX_NESTING:
            raise self.unread[-1].error(f"This is nested too deep: the limit is {MAX_NESTING}")
        if self.accept("-", "-"):
            return negate(self.factor(depth + 1))
        if self.accept("√", "√"):
            return Operation(root, [self.factor(depth + 1), Linear({}, 2)])
        base, sign = self.operand(depth), self.unread[-1]
        if not self.accept("^", "^"):
            return base
        exponent = self.factor(depth + 1)
        self.check_size(Operation(power, [base, exponent]), sign)
        if not any(leaf.weights for leaf in leaves(exponent)):
            number = value(exponent, {})
            if number is None or number.denominator != 1:
                raise sign.error("The exponent is not a whole number. A square root is sqrt(A)")
            exponent = Linear({}, int(number))
        return Operation(power, [base, exponent])

    def operand(self, depth: int) -> Formula:
        token = self.unread[-1]
        if self.accept("(", "("):
            inside = self.sum(depth + 1)
            if self.unread[-1].kind in ("word", "("):
                raise self.unread[-1].error("A sign such as + or * is missing")
            if not self.accept(")", ")"):
                raise token.error("This parenthesis is never closed")
            return inside
        if token.kind != "word":
            raise token.error("An operand is missing: a word or a number should stand here")
        self.words.append(self.unread.pop())
        self.spelling += token.word
        return self.number(token)

    def number(self, token: Token) -> Linear:
        if len(token.word) > MAX_WORD:
            raise token.error(f"This word is too long: the limit is {MAX_WORD} digits")
        if token.word[0] == "0" and len(token.word) > 1:
            raise token.error("A number cannot start with 0")
        weights: dict[str, int] = {}
        constant = 0
        for place, symbol in enumerate(reversed(token.word)):
            if not symbol.isdecimal():
                weights[symbol] = weights.get(symbol, 0) + self.base**place
            elif int(symbol) < self.base:
                constant += int(symbol) * self.base**place
            else:
                raise token.error(f"{symbol} is not a digit in base {self.base}")
        return Linear(weights, constant)

    def check_size(self, formula: Formula, token: Token) -> None:
        if max(size(formula, self.base)) > MAX_DIGITS:
            raise token.error(f"A power is too large: it could pass {MAX_DIGITS:,} digits")


def size(formula: Formula, base: int) -> tuple[float, float]:
    """At most how many decimal digits the value has above its fraction bar, and below it."""
    if isinstance(formula, Linear):
        weight = sum(map(abs, formula.weights.values()))
        return log10(max(1, abs(formula.constant) + weight * (base - 1))), 0
    tops, bottoms = zip(*(size(operand, base) for operand in formula.operands))
    if formula.apply is operator.add:
        largest = max(top - bottom for top, bottom in zip(tops, bottoms))
        return largest + sum(bottoms) + log10(len(tops)), sum(bottoms)
    if formula.apply is operator.mul:
        return sum(tops), sum(bottoms)
    if formula.apply is root:
        return tops[0], bottoms[0]
    times, exponent = 10 ** min(tops[1], 9), formula.operands[1]
    top, bottom = max(tops[0], log10(2)) * times, bottoms[0] * times
    if isinstance(exponent, Linear) and min([exponent.constant, *exponent.weights.values()]) >= 0:
        return top, bottom
    return (bottom, top) if exponent == MINUS_ONE else (max(top, bottom), max(top, bottom))
