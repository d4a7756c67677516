"""What a widget tells its user. A note is some words in a box, whose tone gives it a colour."""

from markupsafe import Markup

from course_lib.errors import PuzzleError
from course_lib.running.calls import Outcome
from course_lib.running.compare import TROUBLE

SECONDS = 5  # for a solver that somebody is waiting for
UNWRITTEN = "Your function is still to be written."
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


def trouble_in(outcome: Outcome) -> str:
    """Why a call of a learner's function gave no result, or '' if it gave one."""
    return f"{TROUBLE.get(outcome.kind, '')}\n{outcome.detail}".strip()
