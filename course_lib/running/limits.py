"""Stop code that runs or prints for too long, in any thread and on any system."""

import ctypes
import io
import sys
import threading
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from types import CodeType, FrameType
from typing import Any, TypeVar

T = TypeVar("T")
MAX_OUTPUT = 100_000  # characters in one call
_NAP = 0.02  # seconds between looks at the clock
_PATIENCE = 10  # interruptions that code may ignore
_TOOL = 4  # a number in sys.monitoring that debuggers and profilers leave free


class Stopped(BaseException):
    """We stopped the code. It is no Exception, so that `except Exception` lets it through."""


class OutOfTime(Stopped):
    """The time allowed has run out."""


class TooMuchOutput(Stopped):
    """More than MAX_OUTPUT characters were printed."""


class Output(io.StringIO):
    """Collects what is printed, and stops a flood."""

    def write(self, text: str) -> int:
        written = super().write(text[: MAX_OUTPUT + 1])
        if self.tell() > MAX_OUTPUT:
            self.seek(self.truncate(MAX_OUTPUT))
            raise TooMuchOutput
        return written


def call_limited(action: Callable[[], T], seconds: float, output: Output | None = None) -> T:
    """Return `action()`, or raise OutOfTime. With `output`, what it prints goes there.

    The seconds are processor time, so a busy computer fails nobody; code that mostly waits
    may wait twice as long. One long call into C can't be stopped until it ends.
    """
    if output is not None:
        with redirect_stdout(output), redirect_stderr(output):
            return call_limited(action, seconds)
    thread, caller, tracer = threading.get_ident(), sys._getframe(), sys.gettrace()
    start, running, finished = time.process_time(), [True], threading.Event()

    def watch() -> None:
        busy, idle, ignored = 0.0, 0.0, 0
        while not finished.wait(_NAP) and running:
            before, busy = busy, time.process_time() - start
            idle += _NAP if busy - before < _NAP / 10 else 0
            if busy > seconds or idle > 2 * seconds:
                _interrupt(thread, caller, running)
                ignored += 1
                if ignored > _PATIENCE:
                    _insist(thread, running)

    threading.Thread(target=watch, daemon=True).start()
    try:
        return action()
    finally:
        del running[0]  # comes before any call, because a call is a chance to be interrupted
        sys.settrace(tracer)  # Python drops a trace function that has raised
        finished.set()


def _interrupt(thread: int, caller: FrameType, running: list[bool]) -> None:
    """Raise OutOfTime in a thread. If it is being traced, raise it in any `except:` too."""
    frame = sys._current_frames().get(thread)
    while running and frame and frame is not caller:
        frame.f_trace = _stop_at_next_line
        frame = frame.f_back
    raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
    arguments = ctypes.c_ulong(thread), ctypes.py_object(OutOfTime)
    if running:
        raise_in_thread(*arguments)


def _stop_at_next_line(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise OutOfTime
    return _stop_at_next_line


def _insist(thread: int, running: list[bool]) -> None:
    """For a moment, raise OutOfTime on every line. No `except:` gets past that."""

    def stop(code: CodeType, line: int) -> None:
        if running and threading.get_ident() == thread and code is not call_limited.__code__:
            raise OutOfTime

    if sys.version_info >= (3, 12):
        with suppress(ValueError):  # another thread is using the tool: try again later
            sys.monitoring.use_tool_id(_TOOL, "course")
            sys.monitoring.register_callback(_TOOL, sys.monitoring.events.LINE, stop)
            sys.monitoring.set_events(_TOOL, sys.monitoring.events.LINE)
            time.sleep(_NAP)
            sys.monitoring.set_events(_TOOL, 0)
            sys.monitoring.free_tool_id(_TOOL)
