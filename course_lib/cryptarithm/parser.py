"""From tokens to formulas, by recursive descent: one method for each level of precedence."""

from itertools import pairwise

from course_lib.arithmetic.equations import tokenize
from course_lib.arithmetic.marks import BOX, ReadingError
from course_lib.arithmetic.tokens import Token
from course_lib.cryptarithm import formula
from course_lib.cryptarithm.formula import MINUS_ONE, Formula, Linear, Operation

MAX_WORD = 100
MAX_NESTING = 50
MAX_DIGITS = 50_000
MAX_BOXES = 200


def unknowns(words: list[Token], base: int) -> tuple[str, ...]:
    """The letters and boxes in order of appearance, unless there are too many of either."""
    seen: dict[str, Token] = {}
    for token in words:
        for symbol in token.word:
            seen.setdefault(symbol, token)
    letters = [symbol for symbol in seen if symbol[0].isalpha()]
    if len(letters) > base:
        cause = f"There are {len(letters)} different letters but only {base} digits"
        if words[0].line != words[-1].line:  # no one line is at fault
            raise ReadingError(f"{cause}: {' '.join(letters):.100}.")
        raise seen[letters[base]].error(f"{cause}: none is left for {letters[base]}")
    if extra := seen.get(f"{BOX}{MAX_BOXES + 1}"):
        raise extra.error(f"There are too many boxes: the limit is {MAX_BOXES}")
    return tuple(symbol for symbol in seen if not symbol.isdecimal())


class Parser:
    """Reads a text into `equations`. It keeps the `words`, and a neatly spaced `spelling`."""

    def __init__(self, text: str, base: int) -> None:
        self.unread = tokenize(text)[::-1]
        self.base = base
        self.spelling: list[str] = []
        self.words: list[Token] = []
        self.equations = self.read_equations()
        self.unknowns = unknowns(self.words, base)

    def accept(self, kind: str, spelled: str = "") -> bool:
        """Move past the next token if it is of this kind."""
        if self.unread[-1].kind != kind:
            return False
        self.unread.pop()
        self.spelling.append(spelled or f" {kind} ")
        return True

    def read_equations(self) -> list[Formula]:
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
            formulas += [formula.add([a, formula.negate(b)]) for a, b in pairwise(sides)]
            self.check_size(formula.add(sides), start)
        return formulas

    def expect_end(self, has_equals: bool) -> None:
        token = self.unread[-1]
        if token.kind == ")":
            raise token.error("This parenthesis was never opened")
        if "".join(token.word) == "AND":
            raise token.error("Put ; between equations")
        if token.kind not in (";", "end"):
            raise token.error("A sign such as +, * or = is missing")
        if not has_equals:
            raise token.error("The equation has no equals sign")

    def sum(self, depth: int) -> Formula:
        terms = [self.product(depth)]
        while (plus := self.accept("+")) or self.accept("-"):
            terms.append(self.product(depth) if plus else formula.negate(self.product(depth)))
        return formula.add(terms) if len(terms) > 1 else terms[0]

    def product(self, depth: int) -> Formula:
        factors = [self.factor(depth)]
        while True:
            is_x = self.unread[-1].is_x()  # on its own, where a sign is due, it means times
            if self.accept("word" if is_x else "*", " * "):
                factors.append(self.factor(depth))
            elif self.accept("/"):
                factors.append(Operation(formula.power, [self.factor(depth), MINUS_ONE]))
            else:
                return formula.multiply(factors)

    def factor(self, depth: int) -> Formula:
        if depth > MAX_NESTING:
            raise self.unread[-1].error(f"This is nested too deep: the limit is {MAX_NESTING}")
        if self.accept("-", "-"):
            return formula.negate(self.factor(depth + 1))
        if self.accept("√", "√"):
            return Operation(formula.root, [self.factor(depth + 1), Linear({}, 2)])
        base, sign = self.operand(depth), self.unread[-1]
        if not self.accept("^", "^"):
            return base
        exponent = self.factor(depth + 1)
        self.check_size(Operation(formula.power, [base, exponent]), sign)
        if not any(leaf.weights for leaf in formula.leaves(exponent)):
            number = formula.value(exponent, {})
            if number is None or number.denominator != 1:
                raise sign.error("The exponent is not a whole number. A square root is sqrt(A)")
            exponent = Linear({}, int(number))
        return Operation(formula.power, [base, exponent])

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

    def check_size(self, whole: Formula, token: Token) -> None:
        if max(formula.size(whole, self.base)) > MAX_DIGITS:
            raise token.error(f"A power is too large: it could pass {MAX_DIGITS:,} digits")
