"""Give no score where points may be lost to our Python or our edition, and not to a mistake.

released_questions.json has each exercise of the earlier releases, with the fingerprints of its
question. When a release changes a question, add the old fingerprints there.
"""

import json
import re
import sys
from pathlib import Path

from course_lib.errors import Refusal
from course_lib.exercises import find
from course_lib.teaching.grading.remarks import left_out_of
from course_lib.teaching.grading.session import Trial
from course_lib.teaching.grading.student_code import StudentCode
from course_lib.teaching.publishing.editions import fingerprint

_RELEASED = json.loads(Path(__file__).with_name("released_questions.json").read_bytes())
_OF_AN_OLD_PYTHON = {"SyntaxError", "ImportError", "AttributeError", "TypeError"}


def refuse_mismatch(code: StudentCode, trials: list[Trial]) -> None:
    failed = [trial for trial in trials if trial.judgement.kind not in ("passed", "untouched")]
    names = [t.judgement.exercise.name for t in failed if _may_need_newer_python(code, t)]
    if names and code.notebook.python > sys.version_info[:2]:
        theirs, ours = (f"{v[0]}.{v[1]}" for v in (code.notebook.python, sys.version_info))
        raise Refusal(
            f"it was written with Python {theirs}, and {names[0]} may fail only because this is "
            f"{ours}: grade it with Python {theirs}"
        )
    if code.handout.is_pack:  # which its author may mend at any time
        return
    names = [t.judgement.exercise.name for t in failed if _was_set_otherwise(code, t)]
    if names := names + _added_exercises(code):
        raise Refusal(
            f"it is from another edition of the lesson, which differs in {names[0]}: "
            "grade it with the copy of the course that handed it out"
        )


def _may_need_newer_python(code: StudentCode, trial: Trial) -> bool:
    name = trial.judgement.exercise.name
    has_passed = name in code.notebook.saved_passes and not code.handout.is_pack
    is_unreadable = any(statement.error for statement in left_out_of(code, name))
    errors = {error.replace("ModuleNotFound", "Import") for error in trial.error_types}
    return has_passed or is_unreadable or bool(errors & _OF_AN_OLD_PYTHON)


def _was_set_otherwise(code: StudentCode, trial: Trial) -> bool:
    """Was its question changed or dropped, or does the lesson import what we don't have?"""
    name, cells = trial.judgement.exercise.name, code.handout.notebook.cells
    places = [n for n, cell in enumerate(cells) if cell.is_code and f"def {name}(" in cell.text]
    if not places:
        raise Refusal(
            f"your copy of the lesson has no cell for {name}: put it back, or take the exercise "
            "out of LESSON as docs/authoring.md shows"
        )
    place = places[-1]
    statement = [cell for cell in cells[:place] if not cell.is_code][-1]
    ours = [
        fingerprint({"cell_type": "markdown", "source": statement.text}),
        fingerprint({"cell_type": "code", "source": cells[place].text}),
    ]
    record = code.notebook.edition
    is_known = any(all(one in record for one in pair) for pair in [ours, *_RELEASED.get(name, [])])
    lacks_import = any(s.kind == "import" and not code.is_own(s) for s in trial.errors)
    return bool(record and not is_known) or lacks_import


def _added_exercises(code: StudentCode) -> list[str]:
    """Those that we don't know, but that passed at home or were handed out in a cell of theirs."""
    notebook, our_ids = code.notebook, {cell.id for cell in code.handout.notebook.cells}
    their_ids = set(re.findall(r"(\S+):", notebook.edition)) - our_ids
    return [
        name
        for cell in notebook.cells
        for name in re.findall(r"^check\((\w+)\)", cell.text, re.MULTILINE)
        if (cell.id in their_ids or name in notebook.saved_passes)
        and not (name in _RELEASED or find(name))
    ]
