"""The ways to read a typed puzzle, the one that its layout supports first."""

import re

from course_lib.web import marks, shapes
from course_lib.web.marks import Reading
from course_lib.worm_eaten.boxes import BOX

# As in "Solve: SEND + ...". Before another word with one capital, the colon divides.
HEADING = re.compile(r"\s*[A-Z][a-z][a-z\d ]*(?<! ):(?=\s)(?!\s+[A-Z][a-z])")
# A line of words, such as "Puzzle 12" or "Each letter is a different digit."
CAPTION = re.compile(r"\s*[A-Z][a-z]{2}[\w ,.:!?'’()]*\r?")
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: ord(" ")}  # ＊ to *


def readings(typed: str) -> list[Reading]:
    """Those without any caption come first."""
    puzzle = without_captions(typed)
    if puzzle == typed:
        return by_shape(typed)
    ways = [
        way._replace(how=f"{way.how}, without its caption".removeprefix(", "))
        for way in by_shape(puzzle)
    ]
    return ways + by_shape(typed)


def without_captions(typed: str) -> str:
    """Blank the lines of words around a puzzle, so that an error still names the right line."""
    lines = typed.split("\n")
    captions = [
        line for line in lines if CAPTION.fullmatch(line) and not marks.REMAINDER_WORD.search(line)
    ]
    if any(re.search("[a-wyz]{2}", line) for line in lines if line not in captions):
        # Among other small letters, a lone word such as "Forty" is one of the numbers.
        captions = [line for line in captions if not line.strip().isalpha()]
    rest = "\n".join("" if line in captions else line for line in lines)
    return rest if "=" in rest or len(shapes.number_rows(rest)) > 2 else typed


def by_shape(typed: str) -> list[Reading]:
    """The worm-eaten solver gets the text as typed, since it needs the widths of characters."""
    text = typed.translate(NARROW)
    shape, rows = shapes.shape(text), shapes.number_rows(text)
    if shape == "across" and (heading := HEADING.match(text)):
        return [*equations(" " * heading.end() + text[heading.end() :]), Reading(text)]
    if shape == "across":
        return equations(text)
    if shape == "working":  # or, if it is none, an equation that runs over several lines
        return worm_eaten(typed) + ([Reading(text)] if "=" in "".join(rows) else [])
    if len(rows) < 3 or "+" in text or any(map(shapes.PLUS_OR_MINUS.search, rows)):
        return sums(text)
    if shapes.has_times_sign(rows):
        return products(typed, text, rows)
    return without_a_sign(typed, text, rows)


def without_a_sign(typed: str, text: str, rows: list[str]) -> list[Reading]:
    """Rows are a sum, unless the result is too long or too short for one."""
    as_sum, as_product = called("a sum", sums(text)), called("a product", worm_eaten(typed))
    if rows[1].lstrip().startswith("*"):  # a hidden digit, or else the times sign
        signed = "\n".join([rows[0], rows[1].replace("*", "×", 1), *rows[2:]])
        as_product += called("a product, with one * as times", worm_eaten(signed))
    *above, result = (len("".join(row.split())) for row in rows)
    if result > max(above) + 1:
        return as_product + as_sum
    if result < above[0] and len(rows) == 3:
        return called("a difference", sums("{}\n-{}\n{}".format(*rows))) + as_sum
    return as_sum + as_product


def equations(text: str) -> list[Reading]:
    """The library's reading leads, unless it finds no sign, or two different signs for times."""
    boxes, times = list(marks.as_boxes(text)), list(marks.as_times(text))
    typed = Reading(text)
    if marks.has_letters(text) and not re.search("[-+*/^×·•÷:−–²³√(]", text):
        return [*times, typed, *boxes]
    if not marks.has_letters(text) and re.search(rf"×|{marks.CELL} x {marks.CELL}", text):
        return [*boxes, typed]
    if text.rstrip().endswith("?"):
        boxes.append(Reading(text.rstrip()[:-1] + BOX, "with the last ? as a hidden digit"))
    if re.search(r"\d ?\?\s*$", text):
        boxes.append(Reading(text.rstrip()[:-1], "with the last ? as a question mark"))
    return [typed, *marks.as_decimals(text), *times, *boxes]


def sums(text: str) -> list[Reading]:
    """In columns a mark hides a digit. Only a capital X is more likely a letter."""
    boxes = list(marks.as_boxes(text))
    if boxes and boxes[0].how.startswith("with X"):
        return [Reading(text), *boxes]
    return [*marks.as_decimals(text), *boxes, Reading(text)]


def products(typed: str, text: str, rows: list[str]) -> list[Reading]:
    """Either solver takes a short product. Only the cryptarithm solver knows other bases."""
    numbers = re.sub(r"(?m)^\s*\* ", "", "\n".join(rows), count=1)
    if re.search(rf"[{marks.STARS_AND_DOTS}?._]|[xXхХ]\S|\dx", numbers):
        return [*worm_eaten(typed), *marks.as_boxes(text, may_lead_a_row=True), Reading(text)]
    return [Reading(text), *worm_eaten(typed)]


def worm_eaten(typed: str) -> list[Reading]:
    """That solver knows every mark but x and o, which to it are letters."""
    for x in "xX":
        if typed.count(x) > 1 and marks.may_hide_digits(x, typed):
            hidden = Reading(typed.replace(x, "*"), f"with {x} as a hidden digit", True)
            letter = Reading(typed, "with X as a letter", True)
            return [hidden, letter] if x == "x" or typed.count("XX") > 2 else [letter, hidden]
    ways = [Reading(typed, is_worm_eaten=True)]
    if typed.count("o") > 2 and not marks.has_letters(typed.replace("o", "")):
        ways.append(Reading(typed.replace("o", "*"), "with o as a hidden digit", True))
    return ways


def called(kind: str, ways: list[Reading]) -> list[Reading]:
    return [way._replace(how=f"as {kind}, {way.how}".removesuffix(", ")) for way in ways]
