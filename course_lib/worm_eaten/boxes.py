"""The marks that stand for a hidden digit. Some of them are signs or rules in other layouts."""

import re
from itertools import pairwise

BOX = "□"
BOXES = "□*?☐▢◻⬜■○∗•∙・●◯◼⬛⚫⚪#★☆"
BRACKET = re.compile(rf"[\w.{BOXES}·] *[)|│⟌/√]")
RULE_MARKS = re.compile("[-=−–—─━═‾¯]{2}")


def has_boxes(text: str) -> bool:
    """A single star does not count, since it may be the times sign."""
    return re.findall(f"[{BOXES}]", text) not in ([], ["*"])


def without_full_stop(text: str) -> str:
    return text.rstrip().removesuffix(".")


def with_boxes(text: str) -> str:
    """The text with • for each dot or underscore that may hide a digit."""
    if has_boxes(text):
        return without_full_stop(text)
    text = re.sub(r"(?i)\b(rem)\.", r"\1 ", text)
    has_letters = bool(re.search(r"[^\W\d_xXrR]", re.sub(r"(?i) rem[a-z]*", "", text)))
    if has_letters and not re.search(r"\. ?\.|…", text):
        text = without_full_stop(text)
    else:
        text = text.replace("…", "...").replace(".", "•")
    for dot in "·⋅":
        is_only_sign = not (re.search("[x×]", text) or BRACKET.search(text.replace(dot, "")))
        if text.count(dot) > 1 or not (is_only_sign or has_letters):
            text = text.replace(dot, "•")
    if "•" not in text and has_hiding_underscore(text):
        text = underscores_as("•", text)
    return text


def has_hiding_underscore(text: str) -> bool:
    """Is one no rule, no underlining as in x__42, and no minus sign as in Russian books?"""
    if re.search("[x×]_|_[x×]", text) and not RULE_MARKS.search(text):
        return False
    has_words = re.search(r"[^\W\d_]{2}", text)
    return bool(re.search(r"[^\W_] ?_" if has_words else r"[^\W_] ?_|_ ?[^\W_]", text))


def underscores_as(box: str, text: str) -> str:
    """Replace the underscores that are not rules."""
    lines = text.split("\n")
    rules = {n for n in places_for_rules(lines) if not lines[n].strip().strip("_")}
    return "\n".join(line if n in rules else line.replace("_", box) for n, line in enumerate(lines))


def places_for_rules(lines: list[str]) -> list[int]:
    """Where a line of underscores is a rule rather than a row of hidden digits."""
    written = [n for n, line in enumerate(lines) if line.strip()]
    over_dividend = [above for above, n in pairwise(written) if BRACKET.search(lines[n])]
    if len(written) < 4 or RULE_MARKS.search("\n".join(lines)):
        return over_dividend
    if bracket := next(filter(BRACKET.search, lines), None):  # no row is longer than the dividend
        longest = max(map(len, re.findall(r"\w*", bracket)))
        return over_dividend + [n for n in written if len(lines[n].strip()) > longest]
    over_result, result = (lines[n].strip() for n in written[-2:])
    is_partial_product = len(written) > 4 and len(over_result) < len(result)
    return [] if is_partial_product else [written[2], written[-2]]
