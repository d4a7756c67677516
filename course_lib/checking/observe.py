"""Run an answer on the cases and write down what happens. Nothing is judged here.

When a class is graded, only this half of the checker runs beside the student's code.
"""

import copy
import linecache
import re
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any, NamedTuple, NoReturn

from course_lib.checking import inspection
from course_lib.exercises.exercise import Arguments, Exercise, Function
from course_lib.running.limits import OutOfTime, Output, Stopped, TooMuchOutput, call_limited
from course_lib.running.values import TooBig, encode

SECONDS = 2  # for one call
TOTAL_SECONDS = 15  # for all the calls of one check


class Outcome(NamedTuple):
    """What one call did, as data that JSON can hold.

    The kind is 'returned', 'raised' or 'changed', after which we go on to the next case,
    or one of those in `judge.TROUBLE`, which ends the observation.
    """

    kind: str
    value: Any = None  # the encoded result; the exception's types; the changed argument
    printed: str = ""
    detail: str = ""  # an exception's message and line


class AskedForInput(Stopped):
    """The answer called `input`."""


_STOPS: dict[type[BaseException], str] = {
    OutOfTime: "timeout",
    TooMuchOutput: "flood",
    AskedForInput: "input",
    RecursionError: "recursion",
    TooBig: "too big",
    MemoryError: "too big",
    KeyboardInterrupt: "interrupted",
}


def observe(exercise: Exercise, answer: Any, seed: int = 0, trusted: bool = False) -> list[Outcome]:
    """An outcome for each case in turn. A trusted answer may call the course's own."""
    return list(observations(exercise, answer, seed, trusted))


def observations(
    exercise: Exercise, answer: Any, seed: int = 0, trusted: bool = False
) -> Iterator[Outcome]:
    """The outcomes as they come, so that the grader keeps them if the process dies."""
    if not callable(answer):
        yield Outcome("missing")
    elif inspection.is_untouched(exercise, answer):
        yield Outcome("untouched")
    elif not inspection.takes_the_arguments(exercise, answer):
        yield Outcome("parameters")
    else:
        names = inspection.namespace(answer)
        with shadowed(names, _harmless_builtins(names)):
            yield from _run_cases(exercise, answer, seed, trusted)


def _run_cases(exercise: Exercise, answer: Function, seed: int, trusted: bool) -> Iterator[Outcome]:
    ordinary, large = exercise.cases(seed)
    borrowed: list[str] = []
    tripwire = inspection.tripwire(exercise, borrowed)
    deadline = time.process_time() + TOTAL_SECONDS
    for number, case in enumerate(ordinary + large):
        # Tracing costs time, and time is what the large cases measure.
        with _traced(tripwire if number < len(ordinary) and not trusted else None):
            outcome = run_case(exercise, answer, case)
        if borrowed:
            outcome = Outcome("borrowed", detail=f"{borrowed[0]}(…)")
        elif time.process_time() > deadline:
            outcome = Outcome("slow")
        yield outcome
        if outcome.kind not in ("returned", "raised", "changed"):
            return


def run_case(
    exercise: Exercise, answer: Function, case: Arguments, seconds: float = SECONDS
) -> Outcome:
    arguments, output = copy.deepcopy(case), Output()

    def call() -> Outcome:
        result = encode(exercise.use(answer, *arguments) if exercise.use else answer(*arguments))
        for after, before in zip(map(encode, arguments), map(encode, case)):
            if after != before:
                return Outcome("changed", after)
        return Outcome("returned", result)

    try:
        outcome = call_limited(call, seconds, output)
    except BaseException as error:  # even SystemExit: a check never raises
        outcome = _describe(error, inspection.namespace(answer))
    return outcome._replace(printed=output.getvalue()[:300])


def _describe(error: BaseException, learners_globals: dict[str, Any]) -> Outcome:
    kind = _STOPS.get(type(error), "raised")
    if kind != "raised":  # where it was stopped is a matter of chance, and cards are repeatable
        return Outcome(kind)
    message = traceback.format_exception_only(error)[-1].strip()
    detail = re.sub(r" at 0x\w+", "", message)[:300]
    frames = traceback.walk_tb(error.__traceback__)
    own = [
        _place(frame.f_code, line) for frame, line in frames if frame.f_globals is learners_globals
    ]
    detail = "\n".join([*dict.fromkeys(own[:1] + own[-1:]), detail])
    return Outcome(kind, [base.__name__ for base in type(error).__mro__], detail=detail)


def _place(code: CodeType, number: int) -> str:
    line = linecache.getline(code.co_filename, number).strip()[:200]
    return f"Line {number} of the cell, in {code.co_qualname.partition('.')[0]}:\n    {line}"


@contextmanager
def _traced(tracer: Any) -> Iterator[None]:
    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(before)


@contextmanager
def shadowed(names: dict[str, Any], stand_ins: dict[str, Any]) -> Iterator[None]:
    """Give some variables other values for a while."""
    before = {name: names[name] for name in stand_ins if name in names}
    names.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            names.pop(name, None)
        names.update(before)


def _harmless_builtins(names: dict[str, Any]) -> dict[str, Any]:
    """An `input` that does not wait, an `exit` that spares the kernel, a `display` that prints."""

    def refuse(*_: object) -> NoReturn:
        raise AskedForInput

    def is_learners(name: str) -> bool:
        return name in names and "IPython" not in str(getattr(names[name], "__module__", ""))

    stand_ins = {"input": refuse, "exit": sys.exit, "quit": sys.exit, "display": print}
    return {name: value for name, value in stand_ins.items() if not is_learners(name)}
