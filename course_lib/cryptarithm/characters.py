"""One spelling for each sign, out of the many that books and keyboards have."""

import re
import unicodedata
from itertools import groupby

BOX = "□"
BOXES = "□☐▢◻⬜?#_■◼⬛○◯●⚫⚪★☆"
SPELLINGS = {"*": "×·⋅∙•∗✕✖⨯・", "/": "÷∕:", "-": "−–—‒‐―", "(": "[{", ")": "]}"}
USUAL = str.maketrans({other: sign for sign, others in SPELLINGS.items() for other in others})
QUOTES = "\"'`“”‘’«»"
FULL_STOP = re.compile(r"(?<![.\s])[ ]?[.。,]\Z")
# A label such as 1. or (a) stands before a number. In (a) x (b), there is none.
LABEL = re.compile(rf" *(\d+\.|\(?(\d+|[a-z])\)(?! +(x|X\b)))(?= +[\w{BOXES}])")
LAST_MARK = re.compile(rf"[^?]*(?P<before>[\w{BOXES}]) ?\?")  # the only ? comes last


def normalize(text: str) -> str:
    """One spelling for each sign, no full-width or invisible characters, and R² as R^2."""
    text = re.sub(r"\[ ?\]|\( ?\)", "?", text) if ")" in text or "]" in text else text
    if text.isascii():
        return text.translate(USUAL)
    text = "".join(c for c in text if unicodedata.category(c) != "Cf" and c != "\ufe0f")
    pieces = []
    for raised, chars in groupby(text, lambda c: "<super>" in unicodedata.decomposition(c)):
        piece = unicodedata.normalize("NFKC", "".join(chars))
        if raised:
            piece = f"^{piece} " if piece.isalnum() else f"^({piece})"
        pieces.append(piece)
    return "".join(pieces).translate(USUAL)


def without_punctuation(text: str) -> str:
    """Drop what belongs to the sentence around a puzzle. All else stays in its column."""
    text = FULL_STOP.sub("", text.rstrip())
    inside = text.lstrip()
    if len(inside) > 2 and inside[0] in QUOTES and inside[-1] in QUOTES:
        text = FULL_STOP.sub("", text[:-1].replace(inside[0], " ", 1))
    if "=" in text and (label := LABEL.match(text)):
        text = " " * label.end() + text[label.end() :]
    if is_question(text):
        text = text[:-1]
    return re.sub(r",(?=\s)", ";", text) if text.count("=") > 1 else text


def is_question(text: str) -> bool:
    """A last ? hides no digit if it follows a letter, or if other marks are used for that."""
    found = LAST_MARK.fullmatch(text)
    return bool(found and (found["before"].isalpha() or set(text[:-1]) & set(BOXES)))


def mark_times(text: str) -> str:
    """Read x as times in TWOxTWO and 3x4. The parser deals with an x that stands alone."""
    if "x" not in text:
        return text
    only_x = all(char == "x" for char in text.replace("sqrt(", "(") if char.islower())
    symbol = r"\w" if only_x else r"\d"
    before, after = f"[{symbol}{BOXES})]", f"[{'-' * only_x}{symbol}{BOXES}(√]"
    return re.sub(rf"(?<={before})(\s*)x(?= *{after})", r"\1*", text)
