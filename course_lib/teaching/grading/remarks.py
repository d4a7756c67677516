"""What the checker's card does not say: *remarks* for the student, and a *concern* for a person."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from course_lib.checking.judge import Judgement, answer_key, fault, judge
from course_lib.exercises.exercise import Exercise, parameters
from course_lib.running.calls import Outcome
from course_lib.teaching.grading.descriptions import examples_alone
from course_lib.teaching.grading.statements import Statement
from course_lib.teaching.grading.student_code import StudentCode
from course_lib.teaching.grading.trials import Trial

_CONCERNS = {
    "borrowed": "hands the work to the course's answer",
    "crashed": "ended its process, or ran out of memory",
    "missing": "is not defined: it may have been renamed",
    "renamed": "seems to have been renamed",
    "unindented": "has its code unindented, outside the function",
    "syntax": "has a syntax error",
}
_OUT_OF_REACH = {
    "ModuleNotFoundError": "needs a module that is not installed here, and was not handed in",
    "FileNotFoundError": "needs a file that is not there in grading",
    "EOFError": "needs something to be typed in",
}


def unanswered(code: StudentCode, exercise: Exercise, trial: Trial | None) -> Trial:
    """Say why there is no answer to judge. `trial` is one that found none, if any was made."""
    name = exercise.name
    if broken := [s for s in code.broken if name in s.binds]:
        got = Outcome("raised", [], detail=broken[-1].meaning)
        return Trial(Judgement(exercise, "syntax", "Python can't read this code.", got=got))
    if any(name in s.binds for s in code.meddling):
        return Trial(judge(exercise, [Outcome("borrowed")]))
    if line := _unindented(code, exercise):
        words = (
            f"Your code from line {line.line} on, which begins {_quote(line)}, is not indented. "
            f"So it stands outside `{name}`, and the function itself does nothing."
        )
        return Trial(Judgement(exercise, "unindented", words))
    if other := _renamed(code, exercise):
        words = (
            f"There is no answer called `{name}`, but there is a function `{other}`. "
            "An answer is found by its name, so it must keep the one that the exercise gave it."
        )
        return Trial(Judgement(exercise, "renamed", words))
    if trial and (trial.errors or trial.judgement.kind == "imported"):
        return trial
    is_blank = any(name in s.binds for s in code.blanks)
    if is_blank or (trial and trial.judgement.kind == "untouched"):
        return Trial(Judgement(exercise, "untouched", "The function is as it was handed out."))
    return Trial(judge(exercise, [Outcome("missing")]))


def _unindented(code: StudentCode, exercise: Exercise) -> Statement | None:
    """The first line of what looks like the function's body, but stands below its stub."""
    for stub in (s for s in code.blanks if exercise.name in s.binds and s.kind == "stub"):
        below = [s for s in code.written if s.cell == stub.cell and s.line > stub.line]
        loose = [s for s in below if s.kind in ("other", "broken") and code.is_own(s)]
        returns = any(s.kind == "broken" and {"return", "yield"} & {*_words(s)} for s in loose)
        reads = {name for s in loose if exercise.name not in s.uses for name in s.uses}
        unset = reads.difference(*(s.binds for s in loose))
        if returns or unset.intersection(parameters(exercise.function)):
            return loose[0]
    return None


def _renamed(code: StudentCode, exercise: Exercise) -> str:
    """A function of the student's with nearly the exercise's name, its docstring or its place."""
    name, taken = exercise.name, {other.name for other in code.handout.lesson.exercises}
    own = [s for s in code.written if s.kind == "definition" and code.is_own(s)]
    functions = {other: s for s in own for other in sorted(s.binds - taken)}
    is_gone = not any(name in s.binds for s in code.written)
    cells = {s.cell for s in code.written if s.meaning == f"check({name})"}
    stub = next(cell for cell in code.handout.notebook.code if f"def {name}(" in cell)
    docstring = re.search(rf'def {name}\(.*\n\s*"""(.+)', stub)
    for other, definition in reversed(functions.items()):
        has_its_docstring = docstring and docstring[1] in definition.source
        has_its_place = is_gone and definition.cell in cells
        if has_its_docstring or has_its_place or get_close_matches(other.lower(), [name], 1, 0.85):
            return other
    return ""


def remarks(code: StudentCode, trial: Trial) -> Iterator[str]:
    name = trial.judgement.exercise.name
    if trial.supplied:
        names = " and ".join(f"`{other}`" for other in trial.supplied)
        yield (
            f"This calls your {names}. So that no mistake there costs you again, "
            "it was graded with the course's version."
        )
    if trial.judgement.passed and trial.run and trial.run.definition != code.definitions(name)[0]:
        yield f"You define `{name}` more than once. The one that passes is the one that counts."
    if not trial.judgement.passed:
        yield from (f"{_quote(s)} failed: {error}" for s, error in trial.errors[:3])
    for statement in (code.broken + code.meddling)[:20]:
        why = "has a syntax error" if statement.kind == "broken" else "reaches into the checker"
        if trial.unknown_name in _words(statement) or (trial.run and name in statement.binds):
            yield f"The code that begins {_quote(statement)} {why}, so it was left out."


def concern(code: StudentCode, trial: Trial) -> str:
    """Why a person should look at the exercise, as the end of a sentence that names it, or ''."""
    judgement = trial.judgement
    if judgement.passed:
        return ""
    if trial.fails_only_fresh_cases and not code.handout.is_pack:
        return "passes the cases that are tried at home, and fails only on a fresh one"
    errors = f"{[error for _, error in trial.errors]} {judgement.got and judgement.got.detail}"
    found = [words for error, words in _OUT_OF_REACH.items() if error in errors]
    if judgement.kind in _CONCERNS:
        found.append(_CONCERNS[judgement.kind])
    if code.meddling and judgement.attempted:
        found.insert(0, "failed, in a notebook that reaches into the checker")
    if trial.is_cut_short:
        found.append("failed, and its notebook was too slow to be tried in every order")
    if judgement.exercise.name in code.saved_passes and not _fails_no_example(code, trial):
        return f"{found[0] if found else 'failed'}, but its saved output says that it passed"
    return found[0] if found else ""


def _fails_no_example(code: StudentCode, trial: Trial) -> bool:
    """A pack's handout checks only the examples, so a pass on those is no surprise."""
    judgement = trial.judgement
    if not (code.handout.is_pack and judgement.case):
        return False
    examples = {repr(case.arguments) for case in examples_alone(judgement.exercise).cases()}
    key = answer_key(judgement.exercise, judgement.seed)
    tried = [(case, got, right) for (case, right), got in zip(key, judgement.outcomes)]
    return not any(
        fault(judgement.exercise, *one) for one in tried if repr(one[0].arguments) in examples
    )


def _words(statement: Statement) -> list[str]:
    return re.findall(r"\w+", statement.source)


def _quote(statement: Statement) -> str:
    first_line = statement.source.strip().partition("\n")[0].replace("`", "'")
    return f"`{first_line[:80]}`"
