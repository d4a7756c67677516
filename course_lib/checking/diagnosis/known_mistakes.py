"""Recognise one of an exercise's known mistakes by what the answer does. It needs no source."""

from dataclasses import replace

from course_lib.checking.judge import Judgement, answer_key, fault, scale
from course_lib.checking.observe import run_case
from course_lib.exercises.exercise import Mistake

_SECONDS = 0.5  # for one call of a known mistake


def known_mistake(judgement: Judgement) -> str:
    """The message of the mistake that behaves as the answer does, or ''."""
    results = {repr(got.value) for got in judgement.outcomes if got.kind == "returned"}
    if len(results) < 2 or judgement.kind not in ("wrong", "raised", "changed", "too slow"):
        return ""  # always 0, always an error, an endless loop: each has a hundred causes
    mistakes = judgement.exercise.known_mistakes
    return next((m.message for m in mistakes if _behaves_like(m, judgement)), "")


def _behaves_like(mistake: Mistake, judgement: Judgement) -> bool:
    """Are the two right on the same cases, and wrong in the same way on all the others?"""
    exercise = judgement.exercise
    strict = replace(exercise, verify=None, scale=scale(exercise))
    for (case, right), got in zip(answer_key(exercise, judgement.seed), judgement.outcomes):
        if case.role != "ordinary" and case is not judgement.case:
            continue  # two answers that are wrong in one way may still differ in speed
        theirs = run_case(exercise, mistake.function, case, _SECONDS)
        our_fault, their_fault = (fault(exercise, case, one, right) for one in (got, theirs))
        if bool(our_fault) != bool(their_fault):
            return False
        if not our_fault or {got.kind, theirs.kind} <= {"timeout", "memory"}:
            continue
        if got.kind != theirs.kind or (got.kind == "raised" and got.value != theirs.value):
            return False
        # With `verify`, two searches may make one mistake and still find different results.
        is_same_fault = exercise.verify and our_fault == their_fault
        if got.kind == "returned" and not is_same_fault and fault(strict, case, got, theirs):
            return False
    return True
