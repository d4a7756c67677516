"""From the lines of a puzzle, written across or in columns, to one list of tokens."""

from itertools import count, groupby, pairwise

from course_lib.cryptarithm.characters import mark_times, normalize, without_punctuation
from course_lib.cryptarithm.tokens import Token, scan
from course_lib.errors import PuzzleError

Row = list[Token]

STARTS = ("word", "(", "-", "√")  # of an equation
FUNCTIONS = {"ABS", "CBRT", "COS", "EXP", "GCD", "LCM", "LN", "LOG", "MOD", "POW", "SIN", "TAN"}


def tokenize(text: str) -> list[Token]:
    """The tokens of a puzzle, with ';' between equations and 'end' after the last."""
    lines, boxes = mark_times(without_punctuation(normalize(text))).splitlines(), count(1)
    scanned = (scan(*pair, n, boxes) for n, pair in enumerate(zip(lines, text.splitlines())))
    rows = [row for row in map(list, scanned) if row]
    if not rows:
        raise PuzzleError("The puzzle is empty. Try SEND + MORE = MONEY.")
    if any(row[0].kind == "rule" for row in rows):
        tokens = join_columns(rows)
    elif lacks_only_a_rule(rows):
        tokens = join_columns([*rows[:-1], [rows[-1][0]._replace(kind="rule", word=())], rows[-1]])
    else:
        tokens = join_lines([with_times(without_spaces(row)) for row in rows])
    last = rows[-1][-1]
    return [*tokens, last._replace(kind="end", column=len(last.line.rstrip()))]


def lacks_only_a_rule(rows: list[Row]) -> bool:
    """Numbers one under another. In more than three rows, any sign but + tells of long working."""
    if len(rows) < 3 or any(token.kind == "*" for row in rows for token in row[1:-1]):
        return False
    *above, result = rows
    if not signs([*above, result[1:] if result[0].kind == "=" else result]):
        return length(result) - max(map(length, above)) in (0, 1)  # as long as a sum can be
    return signs(rows) <= ({"+", "-", "*"} if len(rows) == 3 else {"+"})


def signs(rows: list[Row]) -> set[str]:
    return {"*" if token.is_x() else token.kind for row in rows for token in row} - {"word"}


def length(row: Row) -> int:
    return sum(len(token.word) for token in row)


def without_spaces(row: Row) -> Row:
    """Close up S E N D + M O R E, in which the letters stand apart, but not A X B."""
    neighbours = (pair for pair in pairwise(row) if pair[0].kind == pair[1].kind == "word")
    if all(left.is_x() or right.is_x() for left, right in neighbours):
        return row
    if {token.kind for token in row} == {"word", "="}:  # with no other sign, an x must be one
        inner = [n for n in range(1, len(row) - 1) if "=" not in (row[n - 1].kind, row[n + 1].kind)]
        if len(times := [n for n in inner if row[n].is_x()]) == 1:
            row[times[0]] = row[times[0]]._replace(kind="*")
    tokens: Row = []
    for _, group in groupby(row, lambda token: token.kind):
        run, is_exponent = list(group), bool(tokens) and tokens[-1].kind == "^"
        tokens += run if is_exponent or any(len(t.word) != 1 for t in run) else close_up(run)
    return tokens


def with_times(row: Row) -> Row:
    """Write the times sign that is understood in 3(AB), (A + B)(C + D) and 2√A."""
    tokens = row[:1]
    for left, right in pairwise(row):
        opens = left.kind in ("word", ")") and right.kind in ("(", "√")
        if opens and "".join(left.word) in FUNCTIONS:
            raise left.error("The only function is sqrt. For a product, write the times sign")
        if opens and len(left.word) > 1 and ends_in_remark(row, right):
            raise right.error("Leave out this remark, or write a sign before it")
        closes = left.kind == ")" and right.kind == "word"
        if (opens or closes) and not (left.is_x() or right.is_x()):
            tokens.append(right._replace(kind="*"))
        tokens.append(right)
    return tokens


def ends_in_remark(row: Row, opening: Token) -> bool:
    """Is all that follows one word in parentheses, set apart, as in MONEY (Dudeney)?"""
    is_apart = opening.line[: opening.column].endswith(" ")
    return is_apart and [token.kind for token in row[row.index(opening) :]] == ["(", "word", ")"]


def join_lines(rows: list[Row]) -> list[Token]:
    """A new line starts a new equation, unless the one before is plainly unfinished."""
    tokens: list[Token] = []
    has_equals = False
    for row in rows:
        if has_equals and tokens[-1].kind in ("word", ")") and row[0].kind in STARTS:
            row = [row[0]._replace(kind=";"), *row]
        for token in row:
            has_equals = token.kind == "=" or (has_equals and token.kind != ";")
        tokens += row
    return tokens


def join_columns(rows: list[Row]) -> list[Token]:
    """The equation for numbers written one under another, over a rule and their result."""
    rule = next(row for row in rows if row[0].kind == "rule")
    above = rows[: rows.index(rule)]
    below = [row for row in rows[len(above) :] if row[0].kind != "rule"]
    if not above or not below:
        raise rule[0].error("A rule needs numbers above it and their result below it")
    if len(below) > 1:
        raise below[1][0].error("Only one row goes under the rule: use worm_eaten for long working")
    if all(token.kind == "word" for row in above for token in row) and "+" not in rule[0].word:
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


def times_at_edge(row: Row) -> Row:
    """In columns that have no other sign, an x before or after a number means times."""
    for edge in (0, -1):
        if len(row) > 1 and row[edge].is_x():
            row[edge] = row[edge]._replace(kind="*")
            break
    return row


def close_up(row: Row) -> Row:
    """In columns, 'S E N D' is one word and '+)' is one sign."""
    tokens = row[:1]
    for token in row[1:]:
        if tokens[-1].kind == token.kind == "word":
            tokens[-1] = tokens[-1]._replace(word=tokens[-1].word + token.word)
        elif not (token.kind == ")" and tokens[-1].kind in ("+", "-", "*")):
            tokens.append(token)
    return tokens
