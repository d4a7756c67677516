"""Prepare a new kernel, so that code which never ends can be stopped and Python lives on."""

import ctypes
import sys
import time
from pathlib import Path

import pyodide_js
from IPython.core.interactiveshell import InteractiveShell
from pyodide.code import run_js

from course_lib.teaching.publishing.site.kernel.on_import import Fetcher

# Recursion through C, as under `@cache`, uses the browser's stack, and overflowing that is fatal.
# Python sees only its own C stack, of which 220 kB was in use when Chromium's ran out. Told that
# it has less, it raises RecursionError in time. Plain recursion uses neither, and goes as deep as
# it does elsewhere.
STACK = 170_000  # bytes


def start(wheels: dict[str, str]) -> None:
    sys.meta_path.append(Fetcher(wheels))
    time.sleep = sleep  # type: ignore[assignment]
    stop_button = run_js(Path(__file__).with_name("stop_button.js").read_text("utf-8"))
    shell = InteractiveShell.instance()
    shell.Completer.use_jedi = False  # see wheels.py
    shell.events.register("pre_execute", limit_the_stack)  # a widget's callback too
    shell.events.register("pre_run_cell", lambda _: pyodide_js.setInterruptBuffer(stop_button))
    shell.events.register("post_run_cell", lambda _: pyodide_js.setInterruptBuffer(None))


def sleep(seconds: float) -> None:
    """Pyodide's own hands over to the event loop, which would swallow a KeyboardInterrupt."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def limit_the_stack() -> None:
    """The limit belongs to a thread's state, and Pyodide may give each cell another."""
    python, top = ctypes.pythonapi, pyodide_js._module._emscripten_stack_get_current()
    python.PyUnstable_ThreadState_SetStackProtection(python.PyThreadState_Get(), top - STACK, STACK)
