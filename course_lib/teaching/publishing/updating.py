"""Bring the installed edition of the lessons into a learner's notebooks."""

import os
import shutil
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path

from course_lib.errors import Refusal
from course_lib.exercises import lesson_called
from course_lib.storage import NOTEBOOKS, write_atomically
from course_lib.teaching.notebooks.handouts import lessons_in
from course_lib.teaching.notebooks.reading import read_notebook
from course_lib.teaching.publishing import editions, lesson_files
from course_lib.teaching.publishing.lesson_files import SOLVED
from course_lib.teaching.publishing.merging import merged

BACKUPS = "old_editions"


class NoLesson(Refusal):
    """The notebook is not a learner's copy of one lesson."""


def notebooks_in(folder: Path) -> list[Path]:
    """All but those that are hidden, old or solved."""
    paths = [path for path in lesson_files.files_in(folder) if path.suffix == ".ipynb"]
    return [folder / path for path in paths if {BACKUPS, SOLVED.name}.isdisjoint(path.parts)]


def update_for(path: Path) -> tuple[editions.Notebook, Counter[str]] | None:
    """The new notebook and its changes, unless it is up to date."""
    if path.resolve().is_relative_to(NOTEBOOKS.resolve()):
        raise NoLesson("it is one of the course's originals")
    names = lessons_in(read_notebook(path.read_bytes()))
    if len(names) != 1:
        raise NoLesson("it holds several lessons" if names else "it is none of the lessons")
    lesson = Path(f"{lesson_called(names[0]).path}.ipynb")
    ways = {other: os.path.relpath(other, lesson.parent) for other in lesson_files.lesson_files()}
    present = [other for other, way in ways.items() if (path.parent / way).exists()]
    edition = lesson_files.current_edition(lesson, present)["cells"]
    try:
        old = editions.read(path)
        if not editions.is_copy(old, lesson.stem, edition):
            raise NoLesson(f"it has too few of the cells of {lesson.stem}")
        new, changes = merged(old, lesson.stem, edition)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Refusal("the file is not laid out as Jupyter saves a notebook") from None
    return (new, changes) if changes or new["metadata"] != old.get("metadata") else None


def apply(notebook: editions.Notebook, path: Path, folder: Path) -> Path:
    """Write the notebook, with the old one's permissions and trust. Returns where that is kept."""
    from nbformat import sign, v4

    places = (folder / BACKUPS / f"{path.stem}.{n}.ipynb" for n in count(1))
    backup = next(place for place in places if not place.exists())
    backup.parent.mkdir(exist_ok=True)
    shutil.copy2(path, backup)
    # Jupyter shows pictures and cards only in a notebook that it has signed, as it stands.
    with sign.NotebookNotary() as notary, suppress(TypeError, AttributeError):  # too odd to sign
        if notary.check_signature(v4.to_notebook(editions.read(path))):
            notary.sign(v4.to_notebook(notebook))
    write_atomically(path.resolve(), editions.as_bytes(notebook))
    shutil.copymode(backup, path)
    return backup
