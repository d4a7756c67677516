"""An answer can be right and still fail, because of an earlier answer that it calls."""

from course_lib.checking.judge import Judgement, judge
from course_lib.checking.observe import observe
from course_lib.exercises import earlier
from course_lib.running.calls import SECONDS, shadowed
from course_lib.running.functions import Function, namespace, own_functions


def failing_helper(judgement: Judgement, answer: Function) -> str:
    """Words about the earlier answer that is to blame, or ''."""
    exercise, own = judgement.exercise, own_functions(answer)
    helpers = [other for other in earlier(exercise) if other.name in own]
    is_endless = judgement.kind == "timeout"  # then don't keep the learner waiting all over again
    for other in helpers:
        outcomes = observe(other, own[other.name], seconds=SECONDS / 5 if is_endless else SECONDS)
        kind = judge(other, outcomes).kind
        if kind not in ("passed", "method") and not (is_endless and kind == "too slow"):
            line = f"from {other.function.__module__} import {other.name}"
            return (
                f"this calls your `{other.name}`, which does not pass yet. "
                f"Finish that one, or use ours for now with `{line}`."
            )
    if helpers and judgement.kind in ("wrong", "raised"):
        with shadowed(namespace(answer), {other.name: other.function for other in helpers}):
            if judge(exercise, observe(exercise, answer)).passed:
                names = " and ".join(f"`{other.name}`" for other in helpers)
                return (
                    f"this passes with our {names}, but not with yours. Does yours return a list "
                    "where the exercise shows a tuple, or the other way round? They are never `==`."
                )
    return ""
