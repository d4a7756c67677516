"""Record a call step by step, as plain data that a stepper can play forwards and back.

A *step* is a moment in the learner's own code: a call begins, a line is about to run, or a value
is returned, yielded or raised. It has a *view* of each open call: its line and its variables.
"""

import dis
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from inspect import CO_GENERATOR
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from course_lib.running.calls import Outcome, call
from course_lib.running.functions import Function, cell_lines, namespace
from course_lib.running.limits import Stopped, Tracer
from course_lib.running.values import brief

MAX_STEPS = 1000
MAX_VIEWS = 5  # of open calls in one step, and as many of paused generators
_MAX_SIDE = 40  # of a table of characters
_ROOM = 200  # characters for one value
_PART_OF_A_LINE = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
_CACHED = type(cache(len))  # of any function with @cache or @lru_cache


class Variable(NamedTuple):
    name: str
    text: str
    rows: tuple[str, ...] = ()  # if it is a table of characters
    note: str = ""  # that it is the notebook's, or another name for the same list


class View(NamedTuple):
    number: int  # calls are numbered as they begin
    call: str  # such as "check_row('■□')"
    cell: int  # an index into the recording's cells
    line: int  # as the learner counts them
    variables: list[Variable]


class Step(NamedTuple):
    event: str  # 'call', 'line', 'return', 'yield' or 'raise'
    stack: list[View]  # the innermost calls, of which the last is running
    depth: int  # how many calls are open in all
    paused: list[View]  # generators
    value: Variable | None  # what is returned, yielded or raised
    printed: str  # since the step before


class Recording(NamedTuple):
    cells: list[list[str]]  # the lines of each cell whose code ran
    steps: list[Step]
    outcome: Outcome  # of the kind 'cut' if there were more than MAX_STEPS


def record(function: Function, arguments: Sequence[Any], use: Function | None = None) -> Recording:
    """Call the function as `call` does. Code outside its notebook is stepped over."""
    names = namespace(function)
    for value in function, *names.values():
        if type(value) is _CACHED and namespace(value) is names:
            value.cache_clear()  # a remembered result would have no steps
    recorder = _Recorder(names)
    outcome = call(function, arguments, tracer=recorder.on_call, use=use)
    if recorder.is_cut:
        outcome = Outcome("cut")
    return Recording(list(recorder.cells.values()), recorder.steps, outcome)


@dataclass
class _Call:
    number: int
    text: str
    lines_above: int  # blank ones at the top of its cell, which Python does not count
    global_names: list[str]
    is_failing: bool = False  # an error is on its way out of it


@dataclass
class _Recorder:
    names: dict[str, Any]
    cells: dict[str, list[str]] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    calls: dict[FrameType, _Call] = field(default_factory=dict)
    paused: list[FrameType] = field(default_factory=list)
    output: Any = None
    is_cut: bool = False

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Tracer | None:
        self.output = self.output or sys.stdout  # where `call` catches what is printed
        code = frame.f_code
        if self.is_cut or frame.f_globals is not self.names or code.co_name in _PART_OF_A_LINE:
            return None
        if frame in self.paused:
            self.paused.remove(frame)
        else:
            lines, above = cell_lines(code)
            self.cells[code.co_filename] = [""] * above + [line.rstrip() for line in lines]
            outer = [one.argval for one in dis.get_instructions(code) if "GLOBAL" in one.opname]
            self.calls[frame] = _Call(len(self.calls), _call_text(frame), above, outer)
            self.add("call", frame)
        return self.on_step

    def on_step(self, frame: FrameType, event: str, argument: Any) -> Tracer:
        this = self.calls[frame]
        if event == "line":
            this.is_failing = False
            self.add("line", frame)
        elif event == "exception" and argument[0] is not StopIteration:  # that ends a `for` loop
            this.is_failing = True
            frame.f_trace_lines = argument[0] is not GeneratorExit  # it is being thrown away
            if issubclass(kind := argument[0], Exception):
                self.add("raise", frame, Variable("", kind.__name__))
        elif event == "return" and not this.is_failing:
            instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
            result = Variable("", brief(argument, _ROOM), as_rows(argument))
            if instruction.startswith("RETURN"):
                self.add("return", frame, result)
            elif frame.f_code.co_flags & CO_GENERATOR:
                self.add("yield", frame, result)
                self.paused.append(frame)
        return self.on_step

    def add(self, event: str, frame: FrameType, value: Variable | None = None) -> None:
        if len(self.steps) == MAX_STEPS:
            self.is_cut = True
            raise Stopped
        open_frames = [frame]
        while caller := open_frames[-1].f_back:
            open_frames.append(caller)
        stack = [one for one in reversed(open_frames) if one in self.calls]
        owners: dict[int, tuple[FrameType, str]] = {}
        views = [self.view(one, owners) for one in stack[-MAX_VIEWS:]]
        paused = [self.view(one, owners) for one in self.paused[-MAX_VIEWS:]]
        self.steps.append(Step(event, views, len(stack), paused, value, self.output.getvalue()))
        self.output.seek(0)
        self.output.truncate()

    def view(self, frame: FrameType, owners: dict[int, tuple[FrameType, str]]) -> View:
        """`owners` has the first name under which this step has met each list, set and dict."""
        this, variables = self.calls[frame], []
        outside = {name: self.names[name] for name in this.global_names if name in self.names}
        outside = {name: value for name, value in outside.items() if _is_data(name, value)}
        for name, value in (dict(frame.f_locals) | outside).items():
            if callable(value) and name in frame.f_code.co_freevars + frame.f_code.co_cellvars:
                continue  # an inner function, which would be listed in every call
            note = "from the notebook" if name in outside else ""
            if not note and type(value) in (list, set, dict):
                home, first = owners.setdefault(id(value), (frame, name))
                if (home, first) != (frame, name):
                    where = "" if home is frame else f" in {home.f_code.co_name}"
                    note = f"the same {type(value).__name__} as {first}{where}"
            variables.append(Variable(name, brief(value, _ROOM), as_rows(value), note))
        cell = list(self.cells).index(frame.f_code.co_filename)
        line = (frame.f_lineno or frame.f_code.co_firstlineno) + this.lines_above
        return View(this.number, this.text, cell, line, variables)


def _call_text(frame: FrameType) -> str:
    code = frame.f_code
    arguments = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
    return f"{code.co_name}({', '.join(brief(argument, 30) for argument in arguments)})"


def _is_data(name: str, value: Any) -> bool:
    """Functions, modules and constants such as FILLED would only crowd the view."""
    return not (callable(value) or type(value) is ModuleType or name.isupper())


def as_rows(value: Any) -> tuple[str, ...]:
    """The rows of a small table of characters, however it is held. Anything else has none."""
    if row := _as_row(value):
        return (row,)
    if type(value) in (list, tuple) and len(value) <= _MAX_SIDE:
        rows = tuple(map(_as_row, value))
        return rows if all(rows) else ()
    return ()


def _as_row(value: Any) -> str:
    if type(value) not in (str, list, tuple) or len(value) > _MAX_SIDE:
        return ""
    return "".join(value) if all(type(cell) is str and len(cell) == 1 for cell in value) else ""
