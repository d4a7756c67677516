"""Rewrite a puzzle so that a mark with several meanings has just one.

A *mark* is a star, a dot, an underscore or an x. Books use each for a hidden digit, and also for
something else: a times sign, a decimal point, a rule or a letter.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from course_lib.worm_eaten.boxes import BOX, BOXES, has_boxes, has_hiding_underscore, underscores_as

STARS_AND_DOTS = "*∗•·∙⋅・"  # these the library reads as times
MARKS = STARS_AND_DOTS + ".xX_"
CELL = rf"[\w.·⋅{BOXES}]"
INNER_X = re.compile(r"(?<=[\w)□?]) ?[xXхХ](?= ?[\w(□?])")
REMAINDER_WORD = re.compile(r"\b(rem|remainder|reste?)\b|(?<=[\dx ])r(?=[\dx ])", re.I)
MAX_TIMES = 4  # more of them are letters


class Reading(NamedTuple):
    """The text for one of the two solvers."""

    text: str
    how: str = ""  # what sets it apart from other readings: "with * as a hidden digit"
    is_worm_eaten: bool = False


def has_letters(text: str) -> bool:
    """Are there letters other than x, which may be a mark?"""
    return any(char.isalpha() and char not in "xX" for char in text)


def as_boxes(text: str, may_lead_a_row: bool = False) -> Iterator[Reading]:
    """A reading for each mark that may hide digits, the commonest first."""
    for mark in sorted(MARKS, key=text.count, reverse=True):
        if mark in text and may_hide_digits(mark, text):
            boxed, how = replace_mark(mark, text, may_lead_a_row), f"with {mark} as a hidden digit"
            if boxed != text:
                yield Reading(boxed, how)
            if mark == "." and text.count(".") > 1 and text.rstrip().endswith("."):
                yield Reading(boxed.rstrip()[:-1], f"{how}, except for the full stop")


def may_hide_digits(mark: str, text: str) -> bool:
    """Among letters, a single mark is more likely a times sign, a decimal point or a full stop."""
    if mark in "xX":
        return x_may_hide_digits(mark, text)
    if mark == "_":
        return has_hiding_underscore(text) or ("--" in text and not has_letters(text))
    if mark == "." and has_boxes(text):
        return False
    if not has_letters(text):
        return True
    if mark == ".":  # but not as a decimal point, nor as a dotted rule
        inside = re.sub(r"(?m)^[. ]+\r?\n(?=.*\Z)", "", text.rstrip())
        return ".." in inside or (inside[:-1].count(".") > 1 and not re.search(r"\w\.\w", text))
    return text.count(mark) > 1 or not re.search(rf"[\w)] ?{re.escape(mark)} ?[\w(]", text)


def x_may_hide_digits(x: str, text: str) -> bool:
    """It may if it is the only letter, or stands out from the others by its case or its number."""
    others = REMAINDER_WORD.sub("", text).replace(x, "")
    if text.count(x) < 2:
        is_sum = re.search("[-+=]", text) and not re.search(f"--|[{BOXES}]", text)
        return bool(is_sum) and not has_letters(others)
    return not has_letters(others) or text.count(x + x) > 1 or (x == "x" and others.isupper())


def replace_mark(mark: str, text: str, may_lead_a_row: bool) -> str:
    """Put boxes for a mark, except where it stands apart before a number, as a times sign does."""
    if mark == "_":
        return underscores_as(BOX, text)
    if not re.search(2 * CELL, text):  # every digit stands apart
        return text.replace(mark, BOX)
    before = rf"(?:(?:{CELL}|\)) +|^ *)" if may_lead_a_row else rf"(?:{CELL}|\)) +"
    signs = re.finditer(rf"{before}{re.escape(mark)}(?= +(?:{CELL}|\())", text, re.M)
    kept = {sign.end() - 1 for sign in signs}
    return "".join(BOX if char == mark and n not in kept else char for n, char in enumerate(text))


def as_times(text: str) -> Iterator[Reading]:
    """The dot of AB.C as a times sign. Then the x of abcdx4: all of them, and each by itself."""
    if not has_letters(text):
        return
    if re.search(r"\w ?\. ?\w", text) and not re.search(r"\d\.\d|\.\.|[*×·]| x ", text):
        yield Reading(re.sub(r"\.(?= ?\w)", "×", text), "with . as times")
    has_sign = re.search("[-+*/^×]", text)
    places = [x.end() - 1 for x in INNER_X.finditer(text) if x[0].islower() or not has_sign]
    if 0 < len(places) <= MAX_TIMES:
        for chosen in [places, *([place] for place in reversed(places))]:
            changed = "".join("×" if n in chosen else char for n, char in enumerate(text))
            if "××" not in changed:  # which would be read as a power
                yield Reading(changed, "with x as times")


def as_decimals(text: str) -> Iterator[Reading]:
    """In a sum whose numbers all have as many decimals, the points change nothing."""
    numbers = re.findall(r"\.?(?:[^\W_]|[?□])[\w?□.]*", text)
    decimals = {len(number.partition(".")[2]) for number in numbers}
    is_sum = re.fullmatch(r"[-+=\w?□\s.]*", text) and ".." not in text
    has_unknowns = has_letters(text) or has_boxes(text)
    if is_sum and has_unknowns and len(decimals) == 1 and 0 not in decimals:
        yield Reading(text.replace(".", ""), "with the decimal points left out")
