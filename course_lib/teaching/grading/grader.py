"""Mark one notebook: try each scored exercise, then find the line at fault in those that failed."""

from typing import NamedTuple

from course_lib.checking.cards import markup
from course_lib.checking.cards.judgement import judgement_card
from course_lib.checking.diagnosis.finding import Diagnosis
from course_lib.checking.diagnosis.known_mistakes import known_mistake
from course_lib.exercises.exercise import Lesson
from course_lib.teaching.grading.remarks import concern, remarks, unanswered
from course_lib.teaching.grading.sandbox import CannotGrade
from course_lib.teaching.grading.statements import Statement
from course_lib.teaching.grading.student_code import Modules, StudentCode, needed
from course_lib.teaching.grading.trials import Trial, Trials
from course_lib.teaching.submissions.notebook_file import Notebook, handouts

MAX_STATEMENTS = 5000  # in one notebook
MAX_LINES = 150  # of one statement, on a feedback page


class Mark(NamedTuple):
    """How one exercise went, as data that JSON can hold."""

    exercise: str
    points: int
    out_of: int
    kind: str  # the judgement's, or 'syntax', 'renamed' or 'unindented'
    mistake: str  # the message of a known mistake
    concern: str  # why a person should look at it
    text: str  # the card
    html: str  # the card, and the code that was graded
    slip: str = ""  # the diagnosis in a few words, which the student's code could have forged
    code: str = ""  # the definition that was graded

    @property
    def attempted(self) -> bool:
        return self.kind not in ("missing", "untouched", "imported")


def lesson_named(name: str) -> Lesson:
    return handouts()[name].lesson


async def grade(notebook: Notebook, lesson: str, seed: int, modules: Modules = ()) -> list[Mark]:
    code = StudentCode(notebook, lesson, modules)
    if len(code.written) > MAX_STATEMENTS:
        raise CannotGrade(f"it has over {MAX_STATEMENTS:,} statements")
    trials, decided = Trials(code, seed), []
    try:
        for exercise in code.handout.lesson.scored:
            best = await trials.best(exercise)
            is_answered = best and best.judgement.attempted
            decided.append(best if best and is_answered else unanswered(code, exercise, best))
        return [_mark(code, trial, await trials.diagnosis(trial)) for trial in decided]
    finally:
        await trials.sandbox.close()


def _mark(code: StudentCode, trial: Trial, diagnosis: Diagnosis | None) -> Mark:
    judgement, exercise = trial.judgement, trial.judgement.exercise
    mistake = known_mistake(judgement)
    notes = [markup.paragraph(remark, "Note:") for remark in remarks(code, trial)]
    card = judgement_card(judgement, mistake, diagnosis, after=notes)
    graded = _graded(code, trial)
    listing = [markup.numbered(s.source.split("\n")[:MAX_LINES], s.line, 0) for s in graded]
    if listing:
        listing = [markup.labelled(markup.stack(listing), "The code that was graded")]
    return Mark(
        exercise=exercise.name,
        points=exercise.points * judgement.passed,
        out_of=exercise.points,
        kind=judgement.kind,
        mistake=mistake,
        concern=concern(code, trial),
        text=card.text,
        html=judgement_card(judgement, mistake, diagnosis, after=notes + listing).html,
        slip=diagnosis.slip if diagnosis else "",
        code=trial.run.definition.source if trial.run and graded else "",
    )


def _graded(code: StudentCode, trial: Trial) -> list[Statement]:
    """The definition, and what it needs of the student's own, but for their other answers."""
    if not (trial.run and trial.judgement.attempted):
        return []
    definition, answers = trial.run.definition, code.handout.exercises.keys()
    others = [s for s in trial.run.statements if not s.binds & answers]
    helpers = [s for s in needed(definition.uses, others) if code.is_own(s)]
    return list({(s.cell, s.source): s for s in [*helpers[-10:], definition]}.values())
