"""The marks that stand for a hidden digit. Some of them are signs or rules in other layouts."""

import re
from itertools import pairwise

BOX = "□"
BOXES = "□*?☐▢◻⬜■○∗•∙・●◯◼⬛⚫⚪#★☆"
BRACKET = re.compile(rf"[\w.{BOXES}·] *[)|│⟌/√]")
RULE_MARKS = re.compile("[-=−–—─━═‾¯]{2}")


def with_boxes(text: str) -> str:
    """The text with • for each dot or underscore that hides a digit."""
    text = re.sub(r"(?i)\b(rem)\.", r"\1 ", text)
    marks = re.findall(f"[{BOXES}]", text)
    has_boxes = bool(marks) and marks != ["*"]  # one star may be the times sign
    has_letters = bool(re.search(r"[^\W\d_xXrR]", re.sub(r"(?i) rem[a-z]*", "", text)))
    if has_boxes or (has_letters and not re.search(r"\. ?\.|…", text)):
        text = text.rstrip().removesuffix(".")  # a full stop
    else:
        text = text.replace("…", "...").replace(".", "•")
    for dot in "" if has_boxes else "·⋅":
        is_only_sign = not (re.search("[x×]", text) or BRACKET.search(text.replace(dot, "")))
        if text.count(dot) > 1 or not (is_only_sign or has_letters):
            text = text.replace(dot, "•")
    if not has_boxes and "•" not in text and has_hiding_underscore(text):
        text = underscores_as("•", text)
    return text


def has_hiding_underscore(text: str) -> bool:
    """Is one neither a rule nor, as before a word in Russian books, a minus sign?"""
    has_words = re.search(r"[^\W\d_]{2}", text)
    return bool(re.search(r"[^\W_] ?_" if has_words else r"[^\W_] ?_|_ ?[^\W_]", text))


def underscores_as(box: str, text: str) -> str:
    """Replace the underscores that are not rules."""
    lines = text.split("\n")
    written = [n for n, line in enumerate(lines) if line.strip()]
    rules = {above for above, n in pairwise(written) if BRACKET.search(lines[n])}
    if not RULE_MARKS.search(text):
        longest = max(len(line.strip()) for line in lines)
        rules.update(n for n in written[2:-1] if len(lines[n].strip()) >= longest - 2)
    rules = {n for n in rules if not lines[n].strip().strip("_")}
    return "\n".join(line if n in rules else line.replace("_", box) for n, line in enumerate(lines))
