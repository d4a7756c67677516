"""The process in which a student's code runs. It observes, and never learns a verdict.

Requests and replies are lines of JSON, on pipes that `input` and `print` can't reach.
"""

import __future__

import builtins
import json
import linecache
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

import course_lib
from course_lib.checking.observe import observe
from course_lib.exercises import lesson_of
from course_lib.running.calls import AskedForInput
from course_lib.running.functions import namespace


class Workspace:
    """Fresh global variables, for one try at one exercise."""

    def __init__(self, name: str, supplied: list[str]) -> None:
        lesson = lesson_of(name)
        self.exercises = {e.name: e for e in (lesson.exercises if lesson else ())}
        self.exercise = self.exercises[name]
        self.supplied = {other: self.exercises[other].function for other in supplied}
        self.answers: dict[str, Any] = {}  # the student's last function of each name
        sys.modules["__main__"] = ModuleType("__main__")
        self.names = vars(sys.modules["__main__"])
        self.names.update(self.supplied)

    def run(self, source: str, line: int) -> Iterator[str]:
        """Run one statement, and give its error, if any."""
        text, file = "\n" * (line - 1) + source, f"cell-{len(linecache.cache)}"
        linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
        try:
            exec(compile(text, file, "exec", __future__.annotations.compiler_flag), self.names)
        except BaseException as error:
            yield f"{type(error).__name__}: {error}"[:300]
        for name in self.exercises.keys() & self.names.keys():
            if callable(value := self.names[name]) and namespace(value) is self.names:
                self.answers[name] = value
        self.names.update(self.supplied)

    def observe(self, seed: int) -> Iterator[Any]:
        self.names.update(self.answers | self.supplied)  # a variable or an import may hide one
        return observe(self.exercise, self.names.get(self.exercise.name), seed)

    def leftovers(self) -> Iterator[int]:
        """The threads that are still running."""
        for thread in threading.enumerate()[1:]:
            thread.join(0.05)
        yield threading.active_count() - 1


def serve(memory: int, file_size: int) -> NoReturn:
    _limit(memory, file_size)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    _stand_in_for_the_notebook()
    for line in requests:
        method, *arguments = json.loads(line)
        if method == "begin":
            workspace = Workspace(*arguments)
        else:
            for item in getattr(workspace, method)(*arguments):
                replies.write(json.dumps(item).encode() + b"\n")
        replies.write(b"null\n")
    os._exit(0)  # without waiting for the student's threads


def _limit(memory: int, file_size: int) -> None:
    if sys.platform != "win32":
        import resource

        limits = {"AS": memory, "FSIZE": file_size, "CORE": 0, "CPU": 600}
        for name, limit in limits.items():
            with suppress(ValueError, OSError):  # macOS refuses AS, and then the grader watches
                resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))


def _stand_in_for_the_notebook() -> None:
    def refuse(*_: object) -> NoReturn:
        raise AskedForInput("nobody is there to type")

    vars(builtins).update(input=refuse, display=print, exit=sys.exit, quit=sys.exit)
    for command in ("check", "hint", "solution", "progress", "ready", "predict"):
        setattr(course_lib, command, lambda *_: None)
    sys.setrecursionlimit(3000)  # as in a kernel
