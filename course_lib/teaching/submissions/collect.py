"""Sort what a class sent into one submission for each student and lesson."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from course_lib.teaching.grading.student_code import Modules, has_attempt
from course_lib.teaching.submissions import notebook_file
from course_lib.teaching.submissions.notebook_file import Notebook, Unreadable, answers_in, handouts
from course_lib.teaching.submissions.students import (
    Sender,
    Student,
    is_from_lms,
    senders,
    shared_start,
)
from course_lib.teaching.submissions.uploads import Parts, Upload, uploads

NO_NOTEBOOK = "no notebook was handed in"
NO_LESSON = "the notebook is not a lesson of this course"
_MAY_BE_WORK = re.compile(r"|.*\.(py|html?|pdf|docx?|rar|7z|gz|ipynb\.\w+)", re.IGNORECASE)
_SOLVED_NOTEBOOK = re.compile(r"(^|/)solutions/(00_\w+|\d_\w+/\d\d_\w+)\.ipynb$")


class Submission(NamedTuple):
    path: Parts
    lesson: str = ""  # empty if there is no telling
    code: tuple[str, ...] = ()
    problem: str = ""  # why it can't be graded
    notes: tuple[str, ...] = ()  # what a person should know
    modified: float = 0
    student: Student = Student("")
    notebook: Notebook = Notebook(())
    modules: Modules = ()

    @property
    def file(self) -> str:
        return "/".join(self.path)


def collect(source: Path, skip: Path | None = None) -> list[Submission]:
    found = [one for upload in uploads(source, skip) for one in submissions_in(upload)]
    root = _class_folder({one.path for one in found if one.problem != NO_NOTEBOOK})
    work = [one for one in found if one.problem != NO_NOTEBOOK or not _is_stray(one.path, root)]
    sent_by = senders([one.path for one in work], root)
    piles: dict[Student, list[Submission]] = defaultdict(list)
    for one in work:
        student = sent_by[one.path].student
        piles[student].append(one._replace(student=student))
    chosen = [one for pile in piles.values() for one in _choose(pile, sent_by)]
    return sorted(chosen, key=lambda one: (one.student.name.casefold(), one.student, one.lesson))


def submissions_in(upload: Upload) -> list[Submission]:
    """One for each lesson in the file, or one that says what is wrong with it."""
    blank = Submission(upload.path, modified=upload.modified)
    if upload.data is None and not upload.problem:
        return [blank._replace(problem=NO_NOTEBOOK)]
    text = notebook_file.text_of(upload.data or b"")
    try:
        notebook = notebook_file.read_notebook(text)
    except Unreadable as error:
        likely = [name for name in handouts() if answers_in(text[:1_000_000], name)]
        likely = likely or [name for name in handouts() if name in upload.path[-1]] or [""]
        return [blank._replace(lesson=likely[-1], problem=upload.problem or str(error))]
    return [
        blank._replace(
            lesson=name,
            code=notebook.code,
            notebook=notebook,
            notes=_prose_notes(notebook.prose, name),
        )
        for name in notebook_file.lessons_in(notebook)
    ] or [blank._replace(problem=NO_LESSON)]


def _prose_notes(prose: str, lesson: str) -> tuple[str, ...]:
    if answers_in(prose, lesson) > answers_in(handouts()[lesson].notebook.prose, lesson):
        return ("An answer seems to be in a text cell. Only code cells are graded.",)
    return ()


def _class_folder(paths: set[Parts]) -> Parts:
    """The folder that wraps the whole class. That of a lone notebook is likelier its owner's."""
    shared = shared_start(path[:-1] for path in paths)
    return shared if len(paths) > 1 else shared[:-1]


def _is_stray(path: Parts, root: Parts) -> bool:
    """Is it a roster or a read-me, and not something handed in where a notebook should be?"""
    is_loose = path[:-1] == root[: len(path) - 1]
    may_be_work = _MAY_BE_WORK.fullmatch(path[-1]) and path[-1] != "index.html"
    return is_loose and not may_be_work and not is_from_lms(path)


def _has_answers(submission: Submission) -> bool:
    if submission.problem:
        return False
    return has_attempt(submission.notebook, submission.lesson)


def _choose(pile: list[Submission], sent_by: dict[Parts, Sender]) -> Iterator[Submission]:
    """From one student's files, the one to grade for each lesson."""

    def rank(one: Submission) -> tuple[object, ...]:
        worth = not _SOLVED_NOTEBOOK.search(one.file), _has_answers(one), not one.problem
        return *worth, sent_by[one.path].version, one.modified, len(one.file), one.file

    others = [one for one in pile if one.problem == NO_LESSON]
    work = [one for one in pile if one.problem not in (NO_NOTEBOOK, NO_LESSON)]
    for lesson in {one.lesson for one in work or pile}:
        versions = [one for one in work or others or pile[:1] if one.lesson == lesson]
        best, *rest = sorted(versions, key=rank, reverse=True) if versions[1:] else versions
        notes = [*best.notes, *["Handed in late."] * sent_by[best.path].late]
        if unused := rest + (others if work else []):
            files = (one.file + (f" ({one.problem})" if one.problem else "") for one in unused[:10])
            notes.append(
                f"Several files were sent. Used: {best.file}. Not used: {'; '.join(files)}."
            )
        yield best._replace(notes=tuple(notes))
