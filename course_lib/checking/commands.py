"""The commands that a learner types: check, hint, solution, progress and ready."""

import sys
from collections import Counter
from difflib import get_close_matches
from typing import Any

from course_lib.checking import record
from course_lib.checking.cards import markup
from course_lib.checking.cards.course_map import course_map
from course_lib.checking.cards.judgement import judgement_card
from course_lib.checking.cards.markup import Piece, paragraph
from course_lib.checking.diagnosis.known_mistakes import known_mistake
from course_lib.checking.judge import Judgement, judge
from course_lib.checking.observe import observe
from course_lib.exercises import earlier, find, lessons
from course_lib.exercises.exercise import Exercise, Function
from course_lib.exercises.source import plain_source
from course_lib.running.calls import shadowed
from course_lib.running.functions import namespace, own_functions

_hints_given: Counter[str] = Counter()
_given: dict[str, Exercise] = {}  # the exercises that `check` was handed, by name


def check(function: Function, exercise: Exercise | str | None = None) -> None:
    """Try your function on many cases, and show how it did: `check(check_row)`."""
    if not callable(function):
        advice = "Give `check` the function itself, without quotes or a call: `check(check_row)`."
        markup.show(markup.card("? Nothing to check", markup.GREY, [paragraph(advice)]))
    elif found := exercise_meant(exercise or function):
        judgement = judge(found, observe(found, function))
        if judgement.attempted and found is find(found.name):
            record.remember(found.name, "passed" if judgement.passed else "tried")
        markup.show(_card(judgement, function))


def hint(function: Function | Exercise | str) -> None:
    """Show one more hint each time: `hint(check_row)`."""
    if exercise := exercise_meant(function):
        name, total = exercise.name, len(exercise.hints)
        given = _hints_given[name] = min(_hints_given[name] + 1, total)
        pieces = [paragraph(text, f"{n}.") for n, text in enumerate(exercise.hints[:given], 1)]
        more, last = "Run this again for the next.", f"Still stuck? Run `solution({name})`."
        pieces.append(paragraph(more if given < total else last))
        markup.show(markup.card(f"Hint {given} of {total}: {name}", markup.BLUE, pieces))


def solution(function: Function | Exercise | str) -> None:
    """Show the course's answer, and why it works: `solution(check_row)`."""
    if exercise := exercise_meant(function):
        pieces = [markup.code(plain_source(exercise.function)), paragraph(exercise.explanation)]
        markup.show(markup.card(f"One solution: {exercise.name}", markup.BLUE, pieces))


def progress() -> None:
    """Show the whole course, and which exercises you have passed."""
    markup.show(course_map())


def ready(*functions: Function) -> bool:
    """Do these answers all pass? If not, say which ones the cell is waiting for."""
    waiting = []
    for function in functions:
        exercise = exercise_for(function)
        if not (exercise and _passes(exercise, function)):
            waiting.append(f"`{exercise.name if exercise else _name(function)}`")
    if waiting:
        advice = f"This cell needs {' and '.join(waiting)} to pass first. Then run it again."
        markup.show(markup.card("○ Waiting for an exercise", markup.GREY, [paragraph(advice)]))
    return not waiting


def _card(judgement: Judgement, function: Function) -> Piece:
    name = judgement.exercise.name
    if judgement.passed:
        offer = f"To compare yours with ours, run `solution({name})`."
        return judgement_card(judgement, after=[paragraph(offer)])
    offer_pieces = [paragraph(f"Stuck? Run `hint({name})` in a new cell.")]
    if judgement.attempted and (note := _failing_helper(judgement, function)):
        return judgement_card(judgement, before=[paragraph(note, "First:")], after=offer_pieces)
    return judgement_card(judgement, known_mistake(judgement), after=offer_pieces)


def _passes(exercise: Exercise, function: Function) -> bool:
    return judge(exercise, observe(exercise, function)).passed


def _failing_helper(judgement: Judgement, function: Function) -> str:
    """An answer can be right and still fail, because of an earlier answer that it calls."""
    own = own_functions(function)
    helpers = [other for other in earlier(judgement.exercise) if other.name in own]
    for other in helpers:
        if not _passes(other, own[other.name]):
            line = f"from {other.function.__module__} import {other.name}"
            return (
                f"this calls your `{other.name}`, which does not pass yet. "
                f"Finish that one, or use ours for now with `{line}`."
            )
    if helpers and judgement.kind in ("wrong", "raised"):
        with shadowed(namespace(function), {other.name: other.function for other in helpers}):
            if _passes(judgement.exercise, function):
                names = " and ".join(f"`{other.name}`" for other in helpers)
                return (
                    f"this passes with our {names}, but not with yours. Does yours return a list "
                    "where the exercise shows a tuple, or the other way round? They are never `==`."
                )
    return ""


def exercise_for(wanted: Any) -> Exercise | None:
    """The exercise that is meant by an Exercise, a name, or an answer."""
    if isinstance(wanted, Exercise):
        _given[wanted.name] = wanted
        return wanted
    names = [_name(wanted)]
    if callable(wanted):  # a lambda, a wrapper or `check_row = other` goes by its variable
        variables = vars(sys.modules["__main__"]) | namespace(wanted)
        names += [name for name, value in variables.items() if value is wanted]
    return next(filter(None, (find(name) or _given.get(name) for name in names)), None)


def exercise_meant(wanted: Any) -> Exercise | None:
    """Like `exercise_for`, but if there is none, say so."""
    if exercise := exercise_for(wanted):
        return exercise
    name = _name(wanted)
    close = get_close_matches(name, [e.name for lesson in lessons() for e in lesson.exercises], 1)
    advice = f"Did you mean `{close[0]}`?" if close else "`progress()` lists them all."
    pieces = [paragraph(f"An exercise goes by the name that its `def` line gave it. {advice}")]
    markup.show(markup.card(f"? No exercise is called {name}", markup.GREY, pieces))
    return None


def _name(function: Any) -> str:
    return function if isinstance(function, str) else str(getattr(function, "__name__", "?"))
