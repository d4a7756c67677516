"""The registry of lessons. Each module in COURSE has a LESSON, and a namesake in `solutions`.

A lesson's module is loaded when it is first wanted, and must itself load nothing heavy.
"""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module

from course_lib.errors import Refusal
from course_lib.exercises.exercise import Exercise, Lesson

COURSE = [
    "lesson00",
    "primer_functions",
    "primer_finding_bugs",
    "lesson01",
    "lesson02",
    "lesson03",
    "lesson04",
    "lesson05",
    "lesson06",
    "lesson07",
    "lesson08",
    "lesson09",
    "lesson10",
    "lesson11",
    "lesson12",
    "lesson13",
    "lesson14",
    "workshop",
    "lesson15",
    "lesson16",
]
_registered: dict[str, Lesson] = {}


def register(lesson: Lesson) -> None:
    """Make an instructor's own lesson known. Its exercises go before ours of the same name."""
    _registered[lesson.name] = lesson


def registered() -> list[Lesson]:
    return list(_registered.values())


def lessons() -> Iterator[Lesson]:
    """The course's own lessons, in order."""
    for module in COURSE:
        yield import_module(f"{__name__}.{module}").LESSON


def lesson_called(given: str, among: Iterable[Lesson] | None = None) -> Lesson:
    """The lesson with this number, name, file name or title, among ours unless others are given."""
    known = list(lessons() if among is None else among)
    wanted = _plain(re.sub(r"(\.ipynb|[.,]0+)$", "", given.strip()))  # a spreadsheet writes 3.0
    for lesson in sorted(known, key=lambda lesson: lesson.name != given):
        names = [lesson.name, lesson.title]
        if numbered := re.fullmatch(r"(\d+[a-z]?)_(.+)", lesson.name):
            names += numbered.groups()
        if wanted and wanted in map(_plain, names):
            return lesson
    listed = ", ".join(lesson.name for lesson in known)
    raise Refusal(f"There is no lesson {given!r}. There are {listed}. For a pack, give --pack.")


def _plain(name: str) -> str:
    """'Lesson 03' is '3', and 'Check-row' is 'checkrow'."""
    letters = re.sub(r"[\W_]+(?!\d)|(?<!\d)[\W_]+", "", name.casefold())  # but 1.5 is not 15
    return re.sub(r"^(lesson)?0*(?=\d)", "", letters)


def lesson_of(name: str) -> Lesson | None:
    """The lesson that has the exercise of this name."""
    for group in _registered.values(), lessons():
        for lesson in group:
            if any(exercise.name == name for exercise in lesson.exercises):
                return lesson
    return None


def find(name: str) -> Exercise | None:
    """The exercise of this name."""
    lesson = lesson_of(name)
    return next(e for e in lesson.exercises if e.name == name) if lesson else None


def earlier(exercise: Exercise) -> list[Exercise]:
    """The exercises that come before this one in its lesson."""
    lesson = lesson_of(exercise.name)
    siblings = list(lesson.exercises) if lesson else []
    return siblings[: siblings.index(exercise)] if exercise in siblings else []


def position(module: str) -> int | None:
    """How far into the course a module of `solutions` comes. Any other module has no position."""
    name = module.removeprefix("course_lib.solutions.")
    return COURSE.index(name) if name != module and name in COURSE else None
