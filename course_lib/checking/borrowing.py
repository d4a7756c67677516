"""Notice an answer that hands its work to the course's own."""

from fnmatch import fnmatchcase
from functools import cache
from types import FrameType
from typing import Any

from course_lib.exercises import earlier, lesson_of, position
from course_lib.exercises.exercise import Exercise
from course_lib.running.limits import Tracer


def tripwire(exercise: Exercise, borrowed: list[str]) -> Tracer:
    """A tracer that adds to `borrowed` the first function called that is off limits.

    Off limits are the exercise's rivals and our answer to it, and for points any later answer.
    """
    here, lesson = position(exercise.function.__module__), lesson_of(exercise.name)
    closed = {exercise.name}
    if lesson and exercise.points:
        closed = {e.name for e in lesson.exercises if e not in earlier(exercise)}

    @cache
    def is_off_limits(module: str, name: str) -> bool:
        there = position(module)
        if there is None or here is None:
            return any(fnmatchcase(f"{module}.{name}", f"course_lib.{r}") for r in exercise.rivals)
        return name in closed if there == here else there > here and exercise.points > 0

    def on_call(frame: FrameType, event: str, argument: Any) -> None:
        module, name = frame.f_globals.get("__name__") or "", frame.f_code.co_name
        if not borrowed and is_off_limits(module, name) and name != "<module>":
            borrowed.append(name)

    return on_call
