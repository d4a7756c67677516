"""What comes out of the sandbox is the student's to forge. Let through only well-formed data."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from course_lib.checking.diagnosis.code import Diagnosis
from course_lib.checking.judge import TROUBLE
from course_lib.running.calls import Outcome
from course_lib.teaching.grading.statements import Statement


def outcomes_in(replies: list[Any]) -> list[Outcome]:
    """Those up to the first that the worker can't have made. What is missing counts as a crash."""
    sound = takewhile(_is_outcome, replies)
    return [Outcome(kind, value, out[:300], detail[:1000]) for kind, value, out, detail in sound]


def diagnosis_in(replies: list[Any], statements: Sequence[Statement]) -> Diagnosis | None:
    """It must be about a line of the statements, and that is quoted from our own copy."""
    match replies:
        case [[int(line), str(function), str(slip), str(words)]]:
            for statement in reversed(statements):
                lines, place = statement.source.split("\n"), line - statement.line
                if function in statement.binds and 0 <= place < len(lines):
                    start = max(place - 2, 0)
                    excerpt = [text[:200] for text in lines[start : place + 3]]
                    first = statement.line + start
                    return Diagnosis(line, function, slip[:60], words[:600], excerpt, first, [])
    return None


def _is_outcome(reply: Any) -> bool:
    match reply:
        case ["raised", types, str(), str()]:
            return isinstance(types, list) and all(isinstance(name, str) for name in types)
        case ["worked", [int(), dict(), int()], str(), str()]:
            return True
        case [str(kind), value, str(), str()] if kind in ("returned", "changed", *TROUBLE):
            return _is_plain(value, depth=100)
    return False


def _is_plain(value: Any, depth: int) -> bool:
    """Is it safe to decode? A forged type of array could ask for any amount of memory."""
    match value:
        case ["array", dtype, *_] if not re.fullmatch(r"[a-z]{3,}\d{0,4}", str(dtype)):
            return False
        case [*items]:
            return depth > 0 and all(_is_plain(item, depth - 1) for item in items)
    return not isinstance(value, dict)
