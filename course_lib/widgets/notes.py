"""What a widget tells its user. A note is some words in a box, whose tone gives it a colour."""

from markupsafe import Markup

from course_lib.errors import PuzzleError

SECONDS = 5  # for a solver that somebody is waiting for
NOTE = Markup('<div class="puzzle-note {}" role="status">{}</div>')


def note(text: str, tone: str = "") -> Markup:
    """The tones are 'good', 'won', 'hint' and 'bad'."""
    return NOTE.format(tone, text) if text else Markup()


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def in_words(error: BaseException) -> str:
    if isinstance(error, TimeoutError):
        return f"That is too hard to work out in {SECONDS} seconds."
    return str(error) if isinstance(error, PuzzleError) else f"{type(error).__name__}: {error}"
