"""Call a learner's function, which may raise, print, change its arguments or never return.

An *outcome* says what the call did: `call(len, ["■□"])` is `Outcome("returned", 2)`.
"""

import copy
import io
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NamedTuple, NoReturn

from course_lib.running.functions import Function, cell_lines, namespace
from course_lib.running.limits import OutOfMemory, OutOfTime, Stopped, Tracer, call_limited, ignore
from course_lib.running.values import TooBig, encode

SECONDS = 2  # for one call
MAX_PRINTED = 300  # characters that are kept


class Outcome(NamedTuple):
    """What one call did, as data that JSON can hold."""

    kind: str  # 'returned', 'raised', 'changed', or a way of being stopped, such as 'timeout'
    value: Any = None  # the encoded result; the exception's types; the changed argument
    printed: str = ""
    detail: str = ""  # an exception's line and message


class AskedForInput(Stopped):
    """The function called `input`."""


_STOPS: dict[type[BaseException], str] = {
    OutOfTime: "timeout",
    OutOfMemory: "memory",
    MemoryError: "memory",
    AskedForInput: "input",
    RecursionError: "recursion",
    TooBig: "too big",
    KeyboardInterrupt: "interrupted",
}


def call(
    function: Function,
    arguments: Sequence[Any] = (),
    seconds: float = SECONDS,
    tracer: Tracer | None = ignore,
    use: Function | None = None,
) -> Outcome:
    """Call `function(*arguments)`, or `use(function, *arguments)`, on copies. It never raises."""
    with contained(namespace(function)) as output:
        try:
            outcome = call_limited(prepared(function, arguments, use), seconds, tracer)
        except BaseException as error:  # even SystemExit
            outcome = _describe(error, namespace(function))
    return outcome._replace(printed=output.getvalue())


def prepared(
    function: Function, arguments: Sequence[Any], use: Function | None = None
) -> Callable[[], Outcome]:
    """The bare call, with no limits, on copies of the arguments."""
    copies = copy.deepcopy(arguments)

    def action() -> Outcome:
        result = encode(use(function, *copies) if use else function(*copies))
        for after, before in zip(copies, arguments):
            if after is not before and encode(after) != encode(before):
                return Outcome("changed", encode(after))
        return Outcome("returned", result)

    return action


def raised(error: BaseException) -> Outcome:
    """The outcome of a call that ended in this error, without the details."""
    if type(error) in _STOPS:  # where it was stopped is a matter of chance, so that is left out
        return Outcome(_STOPS[type(error)])
    return Outcome("raised", [base.__name__ for base in type(error).__mro__])


def _describe(error: BaseException, learners_names: dict[str, Any]) -> Outcome:
    outcome = raised(error)
    if outcome.kind != "raised":
        return outcome
    places = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is learners_names:
            lines, blank_lines_above = cell_lines(frame.f_code)
            line = "".join(lines[number - 1 : number]).strip()[:200]
            name = frame.f_code.co_qualname.partition(".")[0]
            places.append(f"Line {number + blank_lines_above} of the cell, in {name}:\n    {line}")
    message = re.sub(r" at 0x\w+", "", traceback.format_exception_only(error)[-1].strip())
    first_and_last = dict.fromkeys(places[:1] + places[-1:])
    return outcome._replace(detail="\n".join([*first_and_last, message[:300]]))


class _Output(io.StringIO):
    """Keeps the beginning of what is printed."""

    def write(self, text: str) -> int:
        if room := MAX_PRINTED - self.tell():
            super().write(text[:room])
        return len(text)


@contextmanager
def contained(names: dict[str, Any]) -> Iterator[io.StringIO]:
    """Catch what is printed or displayed. `input` does not wait, and `exit` spares the kernel."""

    def refuse(*_: object) -> NoReturn:
        raise AskedForInput

    def is_learners(name: str) -> bool:
        return name in names and "IPython" not in str(getattr(names[name], "__module__", ""))

    harmless = {"input": refuse, "exit": sys.exit, "quit": sys.exit, "display": print}
    stand_ins = {name: value for name, value in harmless.items() if not is_learners(name)}
    output = _Output()
    with shadowed(names, stand_ins), redirect_stdout(output), redirect_stderr(output):
        yield output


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
