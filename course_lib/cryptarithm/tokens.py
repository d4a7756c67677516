"""From text as people type it to a list of words and signs."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count, groupby
from typing import NamedTuple

from course_lib.errors import PuzzleError

Word = tuple[str, ...]  # of symbols: letters, literal digits, and boxes numbered '□1', '□2', ...

BOX = "□"
SPELLINGS = {"*": "×·⋅∙•∗✕✖⨯・", "/": "÷∕:", "-": "−–—‒‐―", BOX: "☐▢◻⬜"}
USUAL = str.maketrans({other: sign for sign, others in SPELLINGS.items() for other in others})
RULE = re.compile(r"\s*([-_─━═]|==)[-_─━═=\s]*\+?\s*")
ADVICE = {
    "?": ". Write □ for an unknown digit",
    ".": ". Numbers and exponents must be whole",
    ",": ". Put ; between equations",
}
TIMES = {"X", "Х"}  # Latin and Cyrillic


class Token(NamedTuple):
    """A word or a sign, and where it stands."""

    kind: str  # 'word', 'end', or the sign itself
    word: Word
    line: str
    row: int
    column: int

    def error(self, cause: str) -> PuzzleError:
        """An error that quotes the text around this token, with a caret under it."""
        before = self.line[: self.column][-24:]
        wide = sum(unicodedata.east_asian_width(char) == "W" for char in before)
        quote = before + self.line[self.column :][:12]
        quote = "".join(char if char.isprintable() else " " for char in quote)
        place = f"line {self.row + 1}, column {self.column + 1}"
        return PuzzleError(f"{cause} ({place}).\n{quote}\n{' ' * (len(before) + wide)}^")


def tokenize(text: str) -> list[Token]:
    """The tokens of a puzzle, with ';' between equations and 'end' after the last."""
    lines, boxes = mark_times(normalize(text)).splitlines(), count(1)
    rows = [row for n, line in enumerate(lines) if (row := list(scan(line, n, boxes)))]
    if not rows:
        raise PuzzleError("The puzzle is empty. Try SEND + MORE = MONEY.")
    in_columns = any(row[0].kind == "rule" for row in rows)
    tokens = join_columns(rows) if in_columns else join_lines(rows)
    last = rows[-1][-1]
    return [*tokens, last._replace(kind="end", column=len(last.line.rstrip()))]


def normalize(text: str) -> str:
    """One spelling for each sign, no full-width or invisible characters, and R² as R^2."""
    if text.isascii():
        return text.translate(USUAL)
    text = "".join(c for c in text if unicodedata.category(c) != "Cf" and c != "\ufe0f")
    parts = []
    for raised, chars in groupby(text, lambda c: "<super>" in unicodedata.decomposition(c)):
        part = unicodedata.normalize("NFKC", "".join(chars))
        if raised:
            part = f"^{part} " if part.isalnum() else f"^({part})"
        parts.append(part)
    return "".join(parts).translate(USUAL)


def mark_times(text: str) -> str:
    """Read x as times in TWOxTWO and 3x4. The parser deals with an x that stands alone."""
    only_x = all(char == "x" for char in text if char.islower())
    before, after = (r"\w□)", r"-\w□(") if only_x else (r"\d□)", r"\d□(")
    return re.sub(rf"(?<=[{before}])(\s*)x(?= *[{after}])", r"\1*", text)


def scan(line: str, row: int, boxes: Iterator[int]) -> Iterator[Token]:
    """The tokens of one line."""
    if RULE.fullmatch(line):
        yield Token("rule", (), line, row, len(line) - len(line.lstrip()))
        return
    shape = "".join(map(character_class, line))
    for match in re.finditer(r"(?:am*|0)+|\*\*|==|\S", shape):
        token = Token({"**": "^", "==": "="}.get(match[0], match[0]), (), line, row, match.start())
        if token.kind[0] in "a0":
            places = re.compile("am*|0").finditer(shape, *match.span())
            word = tuple(symbol(line[place.start() : place.end()], boxes) for place in places)
            yield token._replace(kind="word", word=word)
        elif token.kind in "+-*/^()=;":
            yield token
        else:
            advice = ADVICE.get(token.kind, "")
            raise token.error(f"{line[token.column]!r} is not a letter, a digit or a sign{advice}")


def character_class(char: str) -> str:
    """'a' for a letter, 'm' for a mark that belongs to the letter before, '0' for a digit."""
    if char.isdecimal() or char == BOX:
        return "0"
    return {"L": "a", "M": "m"}.get(unicodedata.category(char)[0], char)


def symbol(text: str, boxes: Iterator[int]) -> str:
    if text == BOX:
        return f"{BOX}{next(boxes)}"
    if text.isdecimal():
        return str(int(text))
    return text.upper() if len(text.upper()) == len(text) else text  # ß must not become SS


def join_lines(rows: list[list[Token]]) -> list[Token]:
    """A new line starts a new equation, unless the one before is plainly unfinished."""
    tokens: list[Token] = []
    has_equals = False
    for row in rows:
        if has_equals and tokens[-1].kind in ("word", ")") and row[0].kind in ("word", "(", "-"):
            row = [row[0]._replace(kind=";"), *row]
        for token in row:
            has_equals = token.kind == "=" or (has_equals and token.kind != ";")
        tokens += row
    return tokens


def join_columns(rows: list[list[Token]]) -> list[Token]:
    """The equation for numbers written one under another, over a rule and their result."""
    rule = next(row for row in rows if row[0].kind == "rule")
    above = rows[: rows.index(rule)]
    below = [row for row in rows[len(above) :] if row[0].kind != "rule"]
    if not above or not below:
        raise rule[0].error("A rule needs numbers above it and their result below it")
    if len(below) > 1:
        raise below[1][0].error("Only one row goes under the rule: use worm_eaten for long working")
    if all(token.kind == "word" for row in above for token in row) and "+" not in rule[0].line:
        above[-1] = times_at_edge(above[-1])
    first, *others = above[-1]
    if others and first.kind == "word" and others[-1].kind in ("+", "-", "*"):
        above[-1] = [others[-1], first, *others[:-1]]  # the sign is written after the last number
    tokens: list[Token] = []
    for row in above:
        if tokens and tokens[-1].kind == row[0].kind == "word":
            tokens.append(row[0]._replace(kind="+"))
        tokens += close_up(row)
    equals = [] if "=" in (tokens[-1].kind, below[0][0].kind) else [rule[0]._replace(kind="=")]
    return (tokens[1:] if tokens[0].kind == "+" else tokens) + equals + close_up(below[0])


def times_at_edge(row: list[Token]) -> list[Token]:
    """In columns that have no other sign, an x before or after a number means times."""
    for edge in (0, -1):
        if len(row) > 1 and "".join(row[edge].word) in TIMES:
            row[edge] = row[edge]._replace(kind="*")
            break
    return row


def close_up(row: list[Token]) -> list[Token]:
    """In columns, 'S E N D' is one word and '+)' is one sign."""
    tokens = row[:1]
    for token in row[1:]:
        if tokens[-1].kind == token.kind == "word":
            tokens[-1] = tokens[-1]._replace(word=tokens[-1].word + token.word)
        elif not (token.kind == ")" and tokens[-1].kind in ("+", "-", "*")):
            tokens.append(token)
    return tokens
