"""From the lines of a cryptarithm, written across or in columns, to one list of tokens."""

import re
from itertools import count, pairwise

from course_lib.arithmetic.marks import ReadingError, normalize
from course_lib.arithmetic.prose import without_punctuation
from course_lib.arithmetic.tokens import Token, scan

Line = list[Token]

FUNCTIONS = {"ABS", "CBRT", "COS", "EXP", "GCD", "LCM", "LN", "LOG", "MOD", "POW", "SIN", "TAN"}


def tokenize(typed: str) -> list[Token]:
    """The tokens of a puzzle, with ';' between equations and 'end' after the last."""
    texts, boxes = with_x_as_times(without_punctuation(normalize(typed))).splitlines(), count(1)
    lines = [line for n, text in enumerate(texts) if (line := list(scan(text, n, boxes)))]
    if not lines:
        raise ReadingError("The puzzle is empty. Try SEND + MORE = MONEY.")
    if any(line[0].kind == "rule" for line in lines) or lacks_only_a_rule(lines):
        tokens = from_columns(lines)
    else:
        tokens = from_lines([with_times(closed_up(line)) for line in lines])
    last = lines[-1][-1].line
    return [*tokens, Token("end", (), last, len(texts[last].rstrip()))]


def with_x_as_times(text: str) -> str:
    """Read x as times in TWOxTWO and 3x4. The parser deals with an x that stands alone."""
    if "x" not in text:
        return text
    only_x = all(char == "x" for char in text.replace("sqrt(", "(") if char.islower())
    symbol = r"\w□?" if only_x else r"\d□?_"
    return re.sub(rf"(?<=[{symbol})])(\s*)x(?= *[{'-' * only_x}{symbol}(√])", r"\1×", text)


def closed_up(line: Line, in_columns: bool = False) -> Line:
    """Join the letters of S E N D, which stand apart, but not those of A X B."""
    pairs = [(left, right) for left, right in pairwise(line) if left.word and right.word]
    if not in_columns and all(left.is_x() or right.is_x() for left, right in pairs):
        return line
    if {token.kind for token in line} == {"word", "="}:  # with no other sign, an x must be one
        inner = [x for a, x, b in zip(line, line[1:], line[2:]) if a.word and b.word and x.is_x()]
        line = [as_sign(token, "*") if [token] == inner else token for token in line]
    tokens = line[:1]
    for left, right in pairwise(line):
        is_exponent = len(tokens) > 1 and tokens[-2].kind == "^"
        if len(left.word) == len(right.word) == 1 and not is_exponent:
            tokens[-1] = tokens[-1]._replace(word=tokens[-1].word + right.word)
        elif not (in_columns and right.kind == ")" and left.kind in "+-*"):  # +) is one sign
            tokens.append(right)
    return tokens


def as_sign(token: Token, sign: str) -> Token:
    return Token(sign, (), token.line, token.column)


def with_times(line: Line) -> Line:
    """Write the times sign that is understood in 3(AB), (A + B)(C + D) and 2√A."""
    tokens = line[:1]
    for left, right in pairwise(line):
        opens = left.kind in ("word", ")") and right.kind in ("(", "√")
        if opens and "".join(left.word) in FUNCTIONS:
            raise left.error("The only function is sqrt. For a product, write the times sign")
        is_apart = len(left.word) > 1 and right.column > left.column + len(left.word)
        if opens and is_apart and line[-3] is right and line[-2].word:  # MONEY (Dudeney)
            raise right.error("Leave out this remark, or write a sign before it")
        if opens or (left.kind == ")" and right.word and not right.is_x()):
            tokens.append(as_sign(right, "*"))
        tokens.append(right)
    return tokens


def from_lines(lines: list[Line]) -> list[Token]:
    """A new line starts a new equation, unless a sign joins it to the one before."""
    tokens = lines[0]
    has_equals = False
    for before, line in pairwise(lines):
        has_equals = has_equals or any(token.kind == "=" for token in before)
        starts = line[0].kind in ("word", "(", "√") or (line[0].kind == "-" and has_equals)
        if starts and before[-1].kind in ("word", ")"):
            tokens, has_equals = [*tokens, as_sign(before[-1], ";")], False
        tokens += line
    return tokens


def lacks_only_a_rule(lines: list[Line]) -> bool:
    """Numbers one under another. In more than three rows, any sign but + tells of long working."""
    if len(lines) < 3 or any(token.kind == "*" for line in lines for token in line[1:-1]):
        return False
    *above, result = lines
    tokens = [token for line in above for token in line] + result[result[0].kind == "=" :]
    signs = {"*" if token.is_x() else token.kind for token in tokens} - {"word"}
    *lengths, total = (sum(len(token.word) for token in line) for line in lines)
    if not signs and total - max(lengths) not in (0, 1):
        raise ReadingError("A sign such as - or × is missing: these rows can't be a sum.")
    return signs <= ({"+", "-", "*"} if len(lines) == 3 else {"+"})


def from_columns(lines: list[Line]) -> list[Token]:
    """The equation for numbers written one under another, over a rule and their result."""
    place = next((n for n, line in enumerate(lines) if line[0].kind == "rule"), len(lines) - 1)
    above, rule = lines[:place], lines[place][0]
    below = [line for line in lines[place:] if line[0].kind != "rule"]
    if not above or not below:
        raise rule.error("A rule needs numbers above it and their result below it")
    if len(below) > 1:
        raise below[1][0].error("Only one row goes under the rule: use worm_eaten for long working")
    last = above[-1]
    has_no_sign = "+" not in rule.word and all(token.word for line in above for token in line)
    if has_no_sign and len(last) > 1 and (x := next(filter(Token.is_x, (last[0], last[-1])), None)):
        above[-1] = [as_sign(x, "*"), *(token for token in last if token is not x)]
    elif last[0].word and last[-1].kind in ("+", "-", "*"):  # written after the last number
        above[-1] = [last[-1], *last[:-1]]
    tokens: list[Token] = []
    for line in above:
        if tokens and tokens[-1].word and line[0].word:
            tokens.append(as_sign(line[0], "+"))
        tokens += closed_up(line, in_columns=True)
    equals = [] if "=" in (tokens[-1].kind, below[0][0].kind) else [as_sign(rule, "=")]
    return tokens[tokens[0].kind == "+" :] + equals + closed_up(below[0], in_columns=True)
