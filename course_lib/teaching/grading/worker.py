"""The process in which a student's code runs. No mark rests on anything that is decided here.

Requests and replies are lines of JSON, on pipes that `input` and `print` can't reach.
"""

import __future__

import ast
import builtins
import importlib
import json
import linecache
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import course_lib
from course_lib.checking.observe import observe
from course_lib.exercises import find, register
from course_lib.exercises.exercise import Lesson
from course_lib.running.calls import Outcome
from course_lib.teaching.grading.statements import COMMANDS, top_level


class Workspace:
    """Fresh global variables and an empty folder, for one run. Each method answers a request."""

    def __init__(self, folder: Path, name: str, supplied: list[str], description: Any) -> None:
        if description:
            from course_lib.exercises.stand_in import stand_in

            register(Lesson("pack", "pack", [stand_in(description)]))
        self.exercise: Any = find(name)
        self.supplied = {e.name: e.function for e in map(find, supplied) if e}
        self.answer: Any = None
        self.names = vars(_fresh_start(folder))
        self.names.update(self.supplied)
        for command in COMMANDS:
            setattr(
                course_lib, command, self._check if command == "check" else lambda *_, **__: True
            )

    def _check(self, function: Any, exercise: Any = None) -> None:
        if getattr(exercise, "__name__", exercise) == self.exercise.name:
            self.answer = function

    def write(self, name: str, content: str, is_added: bool) -> Iterator[str]:
        with suppress(OSError, ValueError):
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            with Path(name).open("a" if is_added else "w", encoding="utf-8") as file:
                file.write(content)
        importlib.invalidate_caches()
        return iter(())

    def open_cell(self, python: str) -> Iterator[str]:
        """Errors and diagnoses find the cell's lines in `linecache`, as they do in a kernel."""
        self.file = f"cell-{len(linecache.cache)}"
        linecache.cache[self.file] = len(python), None, python.splitlines(True), self.file
        self.nodes = list(top_level(ast.parse(python).body))
        return iter(())

    def run(self, number: int) -> Iterator[str]:
        """Run one statement of the open cell, and give its error, if any."""
        before = self.names.get(self.exercise.name)
        module = ast.Module([self.nodes[number]], [])
        try:
            exec(
                compile(module, self.file, "exec", __future__.annotations.compiler_flag), self.names
            )
        except BaseException as error:
            yield f"{type(error).__name__}: {error}"[:300]
        if self.names.get(self.exercise.name) is not before:
            self.answer = self.names.get(self.exercise.name)
        self.names.update(self.supplied)

    def observe(self, seed: int) -> Iterator[Outcome]:
        return observe(self.exercise, self.answer, seed)

    def diagnose(self, seed: int, outcomes: list[Any]) -> Iterator[Any]:
        from course_lib.checking.diagnosis.diagnose import diagnose
        from course_lib.checking.judge import judge

        judgement = judge(self.exercise, map(Outcome._make, outcomes), seed)
        if diagnosis := diagnose(judgement, self.answer):
            yield diagnosis

    def leftovers(self) -> Iterator[int]:
        """The threads that are still running."""
        for thread in threading.enumerate()[1:]:
            thread.join(0.05)
        yield threading.active_count() - 1


def _fresh_start(folder: Path) -> ModuleType:
    """Move to a new folder, forget the modules from the last, and return a new `__main__`."""
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(folder.parent)):
            del sys.modules[name]
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    sys.path[:] = [*(path for path in sys.path if Path(path).parent != folder.parent), str(folder)]
    sys.modules["__main__"] = ModuleType("__main__")
    return sys.modules["__main__"]


def serve(memory: int, file_size: int) -> NoReturn:
    _limit(memory, file_size)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    vars(builtins)["display"] = print  # as a kernel has it, and its limit on recursion
    sys.setrecursionlimit(3000)
    scratch = Path.cwd()
    for count, line in enumerate(requests):
        method, *arguments = json.loads(line)
        if method == "begin":
            workspace = Workspace(scratch / f"run-{count}", *arguments)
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
