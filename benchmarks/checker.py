"""How long a learner waits: for `import course_lib`, and for a check that passes.

python benchmarks/checker.py
"""

import contextlib
import io
import os
import statistics
import subprocess
import sys
import tempfile
import time

from course_lib import check
from course_lib.checking import judge
from course_lib.exercises import lessons
from course_lib.exercises.exercise import Exercise
from course_lib.exercises.source import plain_source


def import_seconds(module: str) -> float:
    script = f"from time import perf_counter as now; t = now(); import {module}; print(now() - t)"
    runs = [subprocess.check_output([sys.executable, "-c", script]) for _ in range(9)]
    return statistics.median(map(float, runs))


def check_seconds(exercise: Exercise) -> float:
    """A first check of the pasted reference solution, so with no expected results cached."""
    judge.answer_key.cache_clear()
    names = exercise.function.__globals__ | {"__name__": "__main__"}
    exec(plain_source(exercise.function), names)
    with contextlib.redirect_stdout(io.StringIO()) as card:
        start = time.perf_counter()
        check(names[exercise.name])
        seconds = time.perf_counter() - start
    assert "Passed" in card.getvalue(), card.getvalue()
    return seconds


def main() -> None:
    for module in "course_lib", "ipywidgets":
        print(f"import {module}: {import_seconds(module):.3f} s")
    exercises = [exercise for lesson in lessons() for exercise in lesson.exercises]
    rounds = [[check_seconds(exercise) for exercise in exercises] for _ in range(5)]
    times = {e.name: statistics.median(seconds) for e, *seconds in zip(exercises, *rounds)}
    print(f"{len(times)} passing checks: median {statistics.median(times.values()):.3f} s")
    for name in sorted(times, key=times.get, reverse=True)[:8]:
        print(f"  {name}: {times[name]:.3f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["COURSE_HOME"]:
        main()
