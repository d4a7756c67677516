"""Find the line at fault. This runs the learner's code, so a grader calls it in the sandbox."""

import re

from course_lib.checking.diagnosis.finding import Diagnosis
from course_lib.checking.judge import Judgement
from course_lib.running.functions import Function


def diagnose(judgement: Judgement, answer: Function) -> Diagnosis | None:
    """Where the answer goes wrong, or None if we can't tell."""
    detail = judgement.got.detail if judgement.got else ""
    for line, name, text in re.findall(r"Line (\d+) of the cell, in (\w+):\n(.*)", detail)[-1:]:
        return Diagnosis(int(line), name, "error", "The error is here.", [text], int(line), [])
    return None
