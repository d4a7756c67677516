"""What the failing call shows: facts that explain it, and places where the failure appears."""

import ast
from collections.abc import Iterator
from typing import Any

from course_lib.checking.diagnosis import bad_values, repetition, searches
from course_lib.checking.diagnosis.code import Finding, changed_in, statements_in
from course_lib.checking.diagnosis.following import STEPS, Call, Run, follow
from course_lib.checking.diagnosis.trials import RIGHT, Trials
from course_lib.checking.judge import Judgement
from course_lib.running.values import decode, encode


def causes(judgement: Judgement, trials: Trials, run: Run) -> Iterator[Finding]:
    """Facts that explain the failure."""
    yield from bad_values.unhashable(run, judgement.got.detail if judgement.got else "")
    if judgement.kind == run.outcome.kind == "changed":
        yield from _changed_argument(run)
    if judgement.kind in ("timeout", "memory") and run.outcome.kind == "timeout" and run.calls:
        yield from repetition.endless_loop(run)
    if judgement.case and judgement.case.role == "long":
        yield from repetition.guessed_bound(run)
    if judgement.kind in ("timeout", "too slow", "method"):
        yield from repetition.repeated_work(run)
    if judgement.kind in ("wrong", "raised") and run.calls:
        yield from _left_from_earlier_calls(trials, run)
        for function in dict.fromkeys(call.function for call in run.calls if call.inner):
            yield from repetition.shared_key(trials, function)
        yield from searches.not_undone(trials, run)
        yield from bad_values.never_equal(trials, run)


def _changed_argument(run: Run) -> Iterator[Finding]:
    """The lines that changed it in place, under whatever name."""
    words, question = "This changes an argument.", "How could you get the same result from a copy?"
    for call in run.calls:
        for step in (step for step in dict.fromkeys(call.steps) if not hasattr(step, "body")):
            if run.outcome.value in [encode(call.left.get(name)) for name in changed_in(step)]:
                yield Finding(step.lineno, "changed argument", words, question)


def _left_from_earlier_calls(trials: Trials, run: Run) -> Iterator[Finding]:
    """The code changes a variable of the notebook, and gives another result if we empty that."""
    code = trials.copier.code
    declared = [name for node in run.nodes if type(node) is ast.Global for name in node.names]
    for place, line in enumerate(code.cells[0].lines, 1):
        name = line.partition("=")[0].rstrip()
        if name in code.others and name in changed_in(code.tree) + declared:
            answer = trials.copier.answer_in(code.tree, **{name: type(code.others[name])()})
            if trials.outcome(answer, trials.shown, STEPS) != run.outcome:
                words = f"`{name}` is made only once, so it still holds what earlier calls put in."
                question = f"What should `{name}` hold when a call begins? Which line sees to that?"
                yield Finding(place, "shared state", words, question)


def symptoms(judgement: Judgement, trials: Trials, run: Run) -> Iterator[Finding]:
    """Places where the failure shows. Its cause is often there too, but we can't be sure."""
    if not (run.calls and judgement.got and judgement.expected):
        return
    if judgement.kind == run.outcome.kind == "raised" and run.failed and run.failed.steps:
        yield from bad_values.origin_of_error(trials.copier.code, run.failed, judgement.got.detail)
        yield from bad_values.past_the_end(run)
        yield Finding(run.error, "error", "The error is raised here. What does each part hold?")
    elif judgement.kind == "wrong" and run.outcome.kind == judgement.expected.kind == "returned":
        result, expected = decode(run.outcome.value), decode(judgement.expected.value)
        if result is None and any(right.value is None for _, right in trials.key):
            yield from searches.gave_up(run, expected)
        elif not trials.exercise.use:
            yield from _wrong_exit(trials, run.calls[0], result)
            yield from repetition.wrong_step(trials, run.calls[0])


def _wrong_exit(trials: Trials, call: Call, result: Any) -> Iterator[Finding]:
    body = [one for one in statements_in(call.function) if not isinstance(one, ast.Pass)]
    end = call.steps[-1]
    if not isinstance(end, ast.Return):
        if result is None:
            words = "The failing call runs off the end of the function here, so it gives `None`."
            yield Finding(body[-1].lineno, "missing return", words)
    elif len(body) == 1 and all(cell.is_another_answer for cell in trials.copier.code.cells[1:]):
        words = "All the work is done here. Try its parts one at a time on the failing call."
        yield Finding(end.lineno, "wrong expression", words)
    elif end is not body[-1] and not {ast.For, ast.While} & set(map(type, call.steps)):
        here = {number for number in trials.marks if end.lineno in follow(trials, number).visits}
        wrong = {number for number, mark in trials.marks.items() if mark < RIGHT}
        if here <= wrong or wrong <= here:
            words = "The wrong result leaves by this `return`. Is this case what you take it for?"
            yield Finding(end.lineno, "special case", words)
