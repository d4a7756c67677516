"""Choose each student's notebook for each lesson."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from course_lib.teaching.assignment import Choice
from course_lib.teaching.gradebook import Gradebook
from course_lib.teaching.roster import Student
from course_lib.teaching.submissions.work import NO_NOTEBOOK, Work, with_modules


def lessons_sent(works: list[Work]) -> list[str]:
    """Those that may have been set: all that anybody attempted, or else all that came."""
    attempted = {work.lesson for work in works if work.students and work.has_answers}
    return sorted(attempted or {work.lesson for work in works if work.students} - {""})


def chosen(
    student: Student, works: list[Work], choices: list[Choice], book: Gradebook | None
) -> list[Work]:
    """A copy of each that is to have a mark, with its modules and its notes."""
    pile = sorted((work for work in works if student in work.students), key=_rank, reverse=True)
    delay = book.lateness(student) if book else ""
    return [
        replace(with_modules(work, _modules(work, pile)), notes=list(_notes(work, pile, delay)))
        for work in _worth_a_mark(pile, choices)
    ]


def _rank(work: Work) -> tuple[object, ...]:
    """The best is the one that the instructor names, or else the latest that has an answer."""
    if not work.has_answers:
        return False, not work.is_aside, work.problem != NO_NOTEBOOK, not work.problem, work.path
    return True, work.is_told, work.sender.version, work.modified, work.path


def _worth_a_mark(pile: list[Work], choices: Sequence[Choice]) -> list[Work]:
    """A blank notebook counts only if it is all that came for a lesson that was set."""
    best = {work.lesson: work for work in reversed(pile) if not work.is_aside}
    kept = {name: work for name, work in best.items() if work.has_answers or work.problem}
    for choice in choices:
        if kept.keys().isdisjoint(choice):
            kept |= {name: best[name] for name in [name for name in choice if name in best][:1]}
    return list(kept.values()) or pile[:1]


def _notes(work: Work, pile: list[Work], delay: str) -> Iterator[str]:
    if delay or work.sender.is_late:
        yield f"Handed in late ({delay})." if delay else "Handed in late."
    rivals = [one for one in pile if one.lesson in (work.lesson, "") and not one.is_aside]
    if unused := [one for one in rivals if one is not work][:10]:
        files = (one.file + (f" ({one.problem})" if one.problem else "") for one in unused)
        yield f"Several files were sent. Used: {work.file}. Not used: {'; '.join(files)}."


def _modules(notebook: Work, pile: list[Work]) -> Iterator[tuple[str, bytes]]:
    """The .py files in its folder or above it, the nearest and latest last."""
    for work in sorted(pile, key=lambda work: (len(work.path), work.sender.version)):
        *folder, name = work.path
        if name.endswith(".py") and tuple(folder) == notebook.path[: len(folder)]:
            name = work.sender.file_name if work.sender.file_name.endswith(".py") else name
            yield re.sub(r"-\d+\.py$", ".py", name), work.data  # Canvas numbers a second upload
