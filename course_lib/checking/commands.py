"""The commands that a learner types: check, hint, solution, progress and ready."""

from collections import Counter
from difflib import get_close_matches
from typing import Any

from course_lib.checking import record
from course_lib.checking.cards import markup
from course_lib.checking.cards.course_map import course_map
from course_lib.checking.cards.markup import paragraph
from course_lib.checking.cards.verdict import verdict_card
from course_lib.checking.inspection import namespace, own_helpers
from course_lib.checking.judge import Verdict, judge
from course_lib.checking.observe import observe, shadowed
from course_lib.checking.source import plain_source
from course_lib.exercises import find, lessons
from course_lib.exercises.exercise import Exercise, Function

_hints_given: Counter[str] = Counter()
_checked: dict[str, tuple[Function, bool]] = {}  # the last answer to each exercise; did it pass?


def check(function: Function) -> None:
    """Try your function on many cases, and show how it did: `check(check_row)`."""
    if not callable(function):
        advice = "Give `check` the function itself, without quotes or a call: `check(check_row)`."
        markup.show(markup.card("? Nothing to check", markup.GREY, [paragraph(advice)]))
    elif exercise := _exercise(function):
        verdict = _verdict(exercise, function)
        if verdict.attempted:
            record.remember(exercise.name, "passed" if verdict.passed else "tried")
        blame = verdict.attempted and not verdict.passed
        markup.show(verdict_card(verdict, _failing_helper(verdict, function) if blame else ""))


def hint(function: Function | str) -> None:
    """Show one more hint each time: `hint(check_row)`."""
    if exercise := _exercise(function):
        name, total = exercise.name, len(exercise.hints)
        given = _hints_given[name] = min(_hints_given[name] + 1, total)
        pieces = [paragraph(text, f"{n}.") for n, text in enumerate(exercise.hints[:given], 1)]
        more, last = "Run this again for the next.", f"Still stuck? Run `solution({name})`."
        pieces.append(paragraph(more if given < total else last))
        markup.show(markup.card(f"Hint {given} of {total}: {name}", markup.BLUE, pieces))


def solution(function: Function | str) -> None:
    """Show the course's answer, and why it works: `solution(check_row)`."""
    if exercise := _exercise(function):
        pieces = [markup.code(plain_source(exercise.function)), paragraph(exercise.explanation)]
        markup.show(markup.card(f"One solution: {exercise.name}", markup.BLUE, pieces))


def progress() -> None:
    """Show the whole course, and which exercises you have passed."""
    markup.show(course_map())


def ready(*functions: Function) -> bool:
    """Do these answers all pass? If not, say which ones the cell is waiting for."""
    waiting = [f"`{_name(function)}`" for function in functions if not _passes(function)]
    if waiting:
        advice = f"This cell needs {' and '.join(waiting)} to pass first. Then run it again."
        markup.show(markup.card("○ Waiting for an exercise", markup.GREY, [paragraph(advice)]))
    return not waiting


def _verdict(exercise: Exercise, function: Function) -> Verdict:
    verdict = judge(exercise, observe(exercise, function))
    _checked[exercise.name] = function, verdict.passed
    return verdict


def _passes(function: Function) -> bool:
    last, passed = _checked.get(_name(function), (None, False))
    if passed and last is function:
        return True
    exercise = find(_name(function))
    return exercise is not None and _verdict(exercise, function).passed


def _failing_helper(verdict: Verdict, function: Function) -> str:
    """An answer can be right and still fail, because of an earlier answer that it calls."""
    exercise = verdict.exercise
    helpers = own_helpers(exercise, function)
    for other, helper in helpers:
        if _name(helper) == other.name and not _passes(helper):
            line = f"from {other.function.__module__} import {other.name}"
            return (
                f"this calls your `{other.name}`, which does not pass yet. "
                f"Finish that one, or use ours for now with `{line}`."
            )
    if helpers and verdict.kind in ("wrong", "raised"):
        with shadowed(namespace(function), {other.name: other.function for other, _ in helpers}):
            if judge(exercise, observe(exercise, function)).passed:
                names = " and ".join(f"`{other.name}`" for other, _ in helpers)
                return (
                    f"this passes with our {names}, but not with yours. Does yours return a list "
                    "where the exercise shows a tuple, or the other way round? They are never `==`."
                )
    return ""


def _name(function: Any) -> str:
    return function if isinstance(function, str) else str(getattr(function, "__name__", "?"))


def _exercise(function: Any) -> Exercise | None:
    """The exercise that is meant. If there is none, say so."""
    name = _name(function)
    if exercise := find(name):
        return exercise
    close = get_close_matches(name, [e.name for lesson in lessons() for e in lesson.exercises], 1)
    advice = f"Did you mean `{close[0]}`?" if close else "`progress()` lists them all."
    pieces = [paragraph(f"An exercise goes by the name that its `def` line gave it. {advice}")]
    markup.show(markup.card(f"? No exercise is called {name}", markup.GREY, pieces))
    return None
