"""What each file of a download is: a notebook of which lesson, or why it can't be graded."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from course_lib.errors import Refusal
from course_lib.storage import text_of
from course_lib.teaching.grading.student_code import Modules, has_attempt
from course_lib.teaching.grading.verdicts import Verdict
from course_lib.teaching.notebooks.handouts import answers_in, handouts, lessons_in
from course_lib.teaching.notebooks.reading import SavedNotebook, read_notebook
from course_lib.teaching.roster import Student
from course_lib.teaching.submissions.download import File, Parts, files_in
from course_lib.teaching.submissions.schemes import NO_SENDER, Sender

NO_NOTEBOOK = "no notebook was handed in"
UNKNOWN = "It names nobody in the class."
_SOLVED_NOTEBOOK = re.compile(r"(^|/)solutions/(00_\w+|\d_\w+/\d\d_\w+)\.ipynb$")


@dataclass(eq=False)
class Work:
    """A file, as far as it is meant for one lesson."""

    path: Parts
    modified: float = 0
    data: bytes = b""  # of a file that is no notebook
    problem: str = ""  # why it can't be graded
    lesson: str = ""  # empty if there is no telling
    notebook: SavedNotebook = SavedNotebook()  # noqa: RUF009 (it can't be changed)
    modules: Modules = ()
    has_answers: bool = False
    is_aside: bool = False  # a primer, a solved notebook of ours, or no notebook at all
    sender: Sender = NO_SENDER
    students: Sequence[Student] = ()  # whose it is, once that is known
    doubt: str = UNKNOWN  # or why it is not
    is_told: bool = False  # the instructor has said whose it is
    notes: Sequence[str] = ()  # for the student and the instructor
    verdicts: Sequence[Verdict] = ()  # once it has been graded

    @property
    def file(self) -> str:
        return "/".join(self.path)


def works_in(source: Path, skip: Path | None = None) -> list[Work]:
    """All that is in a folder, a zip or a notebook, except the folder `skip`."""
    try:
        return [work for file in files_in(source, skip) for work in _works_in(file)]
    except Refusal as error:
        raise Refusal(f"Can't read {source}: {error}.") from None


def _works_in(file: File) -> list[Work]:
    """One for each lesson in the file, or one that says what is wrong with it."""
    work = Work(file.path, file.modified, problem=file.problem)
    if file.problem:
        return [work]
    if not file.is_notebook:
        return [replace(work, problem=NO_NOTEBOOK, is_aside=True, data=file.data)]
    try:
        work.notebook = read_notebook(file.data)
    except Refusal as error:  # the names of its exercises may still tell the lesson
        text = text_of(file.data[:1_000_000], errors="replace")
        likely = [name for name, handout in handouts().items() if answers_in(text, handout)]
        return [replace(work, lesson=likely[0] if len(likely) == 1 else "", problem=str(error))]
    lessons = lessons_in(work.notebook)
    if scored := [name for name in lessons if handouts()[name].questions]:
        if _SOLVED_NOTEBOOK.search(work.file):
            return [replace(work, lesson=name, is_aside=True) for name in scored]
        return [replace(work, lesson=n, has_answers=has_attempt(work.notebook, n)) for n in scored]
    if work.notebook.pack:
        work.problem = f"it is from the pack {work.notebook.pack}: give its folder as --pack"
    elif lessons or work.notebook.is_review:
        work.problem, work.is_aside = "it is a primer or a review, which has no points", True
    else:
        work.problem = "it is not a lesson of this course (for a pack's, give --pack)"
    return [work]


def with_modules(work: Work, files: Iterable[tuple[str, bytes]]) -> Work:
    """With the .py files that it may import. Of two that have one name, the later counts."""
    modules = {}
    for name, data in dict(files).items():
        try:
            modules[name] = text_of(data)
        except UnicodeDecodeError:
            if re.search(rf"\b{re.escape(name[:-3])}\b", "\n".join(work.notebook.code)):
                return replace(work, problem=f"{name} is not in UTF-8, and must be saved so")
    return replace(work, modules=tuple(sorted(modules.items())))
