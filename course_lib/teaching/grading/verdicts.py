"""How a question went, as data that JSON can hold, and the card that shows it to the student."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from course_lib.checking.cards import markup
from course_lib.checking.cards.judgement import judgement_card
from course_lib.checking.diagnosis.code import Diagnosis
from course_lib.checking.judge import Judgement
from course_lib.exercises.exercise import Case
from course_lib.running.calls import Outcome
from course_lib.running.values import decode
from course_lib.teaching.notebooks.handouts import handouts


class Feedback(NamedTuple):
    """All that the student is shown."""

    message: str = ""
    case: Sequence[Any] | None = None  # its encoded arguments, and its role
    expected: Outcome | None = None
    got: Outcome | None = None
    mistake: str = ""
    diagnosis: Diagnosis | None = None
    notes: Sequence[str] = ()
    listing: Sequence[tuple[list[str], int]] = ()  # graded lines, and the number of the first


class Verdict(NamedTuple):
    exercise: str
    points: int | None  # None for a question that is marked by hand
    out_of: int
    kind: str  # the judgement's, or 'syntax', 'misplaced' or 'by hand'
    mistake: str = ""  # the message of a known mistake
    concern: str = ""  # why a person should look at it
    slip: str = ""  # the diagnosis in a few words
    code: str = ""  # the definition that was graded
    answer: str = ""  # what was written, for marking by hand
    feedback: Feedback = Feedback()

    @property
    def attempted(self) -> bool:
        if self.kind == "by hand":
            return bool(self.answer)
        return self.kind not in ("missing", "untouched", "imported")


def card(verdict: Verdict, lesson: str) -> markup.Piece:
    if verdict.kind == "by hand":
        answer = markup.code(verdict.answer or "(No answer was found.)", "Your answer")
        return markup.card(f"Marked by hand: {verdict.exercise}", markup.BLUE, [answer])
    shown = Feedback(*verdict.feedback)  # JSON turns records into lists
    exercise = next(e for e in handouts()[lesson].scored if e.name == verdict.exercise)
    case = Case(decode(shown.case[0]), shown.case[1]) if shown.case else None
    expected, got = (Outcome(*one) if one else None for one in (shown.expected, shown.got))
    judgement = Judgement(exercise, verdict.kind, shown.message, case, expected, got)
    diagnosis = Diagnosis(*shown.diagnosis) if shown.diagnosis else None
    after = [markup.paragraph(note, "Note:") for note in shown.notes]
    text = judgement_card(judgement, shown.mistake, diagnosis, after=after).text
    if listing := [markup.numbered(lines, first, 0) for lines, first in shown.listing]:
        after.append(markup.labelled(markup.stack(listing), "The code that was graded"))
    return judgement_card(judgement, shown.mistake, diagnosis, after=after)._replace(text=text)
