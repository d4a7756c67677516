"""Grade one notebook: try each exercise, and then find the line at fault in those that failed."""

from course_lib.checking.diagnosis.code import Diagnosis
from course_lib.checking.diagnosis.known_mistakes import known_mistake
from course_lib.checking.judge import TROUBLE
from course_lib.errors import Refusal
from course_lib.running.values import encode
from course_lib.teaching.grading.descriptions import examples_alone
from course_lib.teaching.grading.mismatch import refuse_mismatch
from course_lib.teaching.grading.process import Worker
from course_lib.teaching.grading.remarks import concern, remarks
from course_lib.teaching.grading.sandbox import PACKAGE
from course_lib.teaching.grading.session import Session, Trial
from course_lib.teaching.grading.student_code import Modules, StudentCode, needed
from course_lib.teaching.grading.verdicts import Feedback, Verdict
from course_lib.teaching.grading.ways import try_all
from course_lib.teaching.notebooks.reading import SavedNotebook
from course_lib.teaching.notebooks.written import written_answer

MAX_STATEMENTS = 5000  # in one notebook
MAX_LINES = 150  # of one statement, on a feedback page


async def grade(
    notebook: SavedNotebook, lesson: str, seed: int, modules: Modules = (), user: int = 0
) -> list[Verdict]:
    """A verdict on each question. The code runs in the sandbox, or else as `user` if given."""
    code = StudentCode(notebook, lesson, modules)
    if len(code.written) > MAX_STATEMENTS:
        raise Refusal(f"it has over {MAX_STATEMENTS:,} statements")
    handout, session, verdicts = code.handout, Session(code, seed, Worker(user)), {}
    try:
        # What a private case has touched can't be shown, so the examples are tried before any.
        examples = [examples_alone(exercise) for exercise in handout.scored if handout.is_pack]
        public = await try_all(session, examples)
        trials = await try_all(session, handout.scored)
        refuse_mismatch(code, trials)
        for trial, at_home in zip(trials, public or trials):
            # A mere user has the network, and could send a pack's results home.
            diagnosis = None if user and handout.is_pack else await session.diagnosis(trial)
            verdicts[trial.judgement.exercise.name] = _verdict(code, trial, at_home, diagnosis)
    finally:
        await session.worker.close()
    for name, points in handout.by_hand:
        answer = written_answer(notebook, handout.notebook, name)
        verdicts[name] = Verdict(name, None, points, "by hand", answer=answer)
    return [verdicts[question.name] for question in handout.questions]


def _verdict(code: StudentCode, trial: Trial, at_home: Trial, found: Diagnosis | None) -> Verdict:
    judgement, exercise = trial.judgement, trial.judgement.exercise
    name, mistake = exercise.name, known_mistake(judgement)
    definitions = [s for s in trial.statements if code.defines(s, name) and judgement.attempted]
    others = [s for s in trial.statements if code.is_own(s) and not s.binds & code.names]
    helpers = needed(definitions[-1].uses, others) if definitions else []
    graded = dict.fromkeys(helpers[-10:] + definitions[-1:])
    listing = [(s.source.split("\n")[:MAX_LINES], s.line) for s in graded]
    if code.handout.is_private and not judgement.passed:
        feedback = _nothing_private(trial, at_home, found)
    else:
        feedback = _feedback(trial)._replace(mistake=mistake, diagnosis=found)
    return Verdict(
        exercise=name,
        points=exercise.points * judgement.passed,
        out_of=exercise.points,
        kind=judgement.kind,
        mistake=mistake,
        concern=concern(code, trial, at_home.judgement),
        slip=found.slip if found else "",
        code=definitions[-1].source if definitions else "",
        feedback=feedback._replace(listing=listing),
    )


def _feedback(trial: Trial) -> Feedback:
    judgement, notes = trial.judgement, list(remarks(trial))
    case = judgement.case and (encode(judgement.case.arguments), judgement.case.role)
    return Feedback(judgement.message, case, judgement.expected, judgement.got, notes=notes)


def _nothing_private(trial: Trial, at_home: Trial, found: Diagnosis | None) -> Feedback:
    """A failing example, if there is one, with the line and the kind of slip."""
    if found:  # its words may quote values, and a slip that is not in our source may be forged
        sources = "".join(path.read_text("utf-8") for path in PACKAGE.glob("checking/*/*.py"))
        words = f"The kind of slip: {found.slip}." if f'"{found.slip}"' in sources else ""
        found = found._replace(slip="", words=words)
    if not at_home.judgement.passed:
        return _feedback(at_home)._replace(diagnosis=found)
    why = TROUBLE.get(trial.judgement.kind, "").format(name="", signature="")
    words = f"It is right on the examples, but fails on a case that is kept private. {why}"
    return Feedback(words.strip(), diagnosis=found)
