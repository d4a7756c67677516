"""`debug`: choose a call of the learner's function, record its steps, and show them."""

import inspect
from contextlib import suppress
from functools import partial, update_wrapper
from typing import Any, NamedTuple

from course_lib.checking.cards import markup
from course_lib.checking.cards.judgement import written_call
from course_lib.checking.judge import TROUBLE, answer_key, fault
from course_lib.checking.lookup import exercise_for
from course_lib.exercises.exercise import Arguments, Exercise, Function
from course_lib.running.calls import Outcome, call
from course_lib.running.functions import accepts, is_untouched
from course_lib.running.steps import MAX_STEPS, Variable, as_rows, record
from course_lib.running.values import brief, decode

PATIENCE = 0.3  # seconds for each call, while we look for one that fails


class Choice(NamedTuple):
    """A call to step through."""

    title: str
    arguments: Arguments
    use: Function | None = None
    expected: Outcome | None = None
    got: Outcome | None = None  # if it has been run to its end already


def debug(function: Function, /, *arguments: Any, **named: Any) -> None:
    """Step through a call: `debug(check_row, "■□■")`. `debug(check_row)` finds one that fails."""
    if not callable(function):
        _say("Give `debug` the function itself, then any arguments: `debug(check_row, row)`.")
        return
    name, exercise = getattr(function, "__name__", "function"), exercise_for(function)
    if named:
        with suppress(TypeError, ValueError):  # if they don't fit, we say so below
            bound = inspect.signature(function).bind(*arguments, **named)
            bound.apply_defaults()
            function = update_wrapper(partial(function, **bound.kwargs), function)
            arguments, named = bound.args, {}
    if is_untouched(function):
        _say(f"`{name}` has no code yet. Write some, run its cell, and then run this again.")
    elif not named and (choice := _choose(function, arguments, exercise)):
        text = f"{name}({', '.join(map(brief, choice.arguments))})"
        if exercise and choice.use:
            text = written_call(exercise, choice.arguments)
        _show(function, choice, text, has_one_result=not (exercise and exercise.verify))
    else:
        wanted = ", ".join([name, *inspect.signature(function).parameters])
        _say(f"Give `debug` a value for each parameter: `debug({wanted})`.")


def _choose(function: Function, arguments: Arguments, exercise: Exercise | None) -> Choice | None:
    if exercise and not arguments:
        if exercise.subject:
            return Choice("Your tests, on a version that is right", (exercise.subject,))
        return _failing_call(exercise, function)
    if accepts(function, arguments):
        expected = call(exercise.function, arguments, PATIENCE) if exercise else None
        return Choice("Step by step", arguments, None, expected)
    if exercise and exercise.use and accepts(exercise.use, (function, *arguments)):
        return Choice("Step by step", arguments, exercise.use)
    return None


def _failing_call(exercise: Exercise, function: Function) -> Choice:
    key = [(case, right) for case, right in answer_key(exercise, 0) if case.role == "ordinary"]
    for case, right in key:
        got = call(function, case.arguments, PATIENCE, use=exercise.use)
        if got.kind == "timeout":
            return Choice("The first call that takes long", case.arguments, exercise.use, right)
        if fault(exercise, case, got, right):
            return Choice("The smallest failing call", case.arguments, exercise.use, right, got)
    case, right = key[len(key) // 3]  # the very smallest would show too little
    return Choice("No small call fails, so here is an example", case.arguments, exercise.use, right)


def _show(function: Function, choice: Choice, text: str, has_one_result: bool) -> None:
    from course_lib.widgets.stepper import show_steps  # it loads ipywidgets, which takes a while

    recording = record(function, choice.arguments, choice.use)
    outcome = recording.outcome
    if not recording.steps:
        _say(f"`{text}` runs no line of yours. {outcome.detail}")
        return
    results = [_result("Result", choice.got if outcome.kind == "cut" and choice.got else outcome)]
    if choice.expected and choice.expected.kind in ("returned", "raised"):
        results += [_result("Expected" if has_one_result else "One right result", choice.expected)]
    show_steps(choice.title, text, recording, results)


def _result(label: str, outcome: Outcome) -> Variable:
    if outcome.kind in ("returned", "changed"):
        label = "It changed an argument to" if outcome.kind == "changed" else label
        value = decode(outcome.value)
        return Variable(label, brief(value, 240), as_rows(value))
    if outcome.kind == "raised":
        error = outcome.detail.rpartition("\n")[2] or outcome.value[0]
        return Variable(label, f"raises {error}")
    if outcome.kind == "cut":
        note = f"It was still running after {MAX_STEPS:,} steps, which is all that are recorded."
        return Variable(label, "", note=note)
    return Variable(label, "", note=TROUBLE[outcome.kind].replace("`", ""))


def _say(advice: str) -> None:
    markup.notice("○ Nothing to step through", advice)
