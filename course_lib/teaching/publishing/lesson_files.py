"""Where the lessons' notebooks are, and how a learner gets a copy."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from course_lib.errors import Refusal
from course_lib.exercises.exercise import Lesson
from course_lib.storage import NOTEBOOKS, write_atomically
from course_lib.teaching.publishing import editions
from course_lib.teaching.publishing.editions import Notebook

SOLVED = NOTEBOOKS / "solutions"
_LINK = re.compile(r"\[([^\[\]]*)\]\(([^():#]+\.ipynb)(?:#[^()]*)?\)")


def lesson_files() -> list[Path]:
    """The notebooks and the files beside them, as paths from the top of the course."""
    return [path for path in files_in(NOTEBOOKS) if path.parts[0] != SOLVED.name]


def files_in(folder: Path) -> list[Path]:
    """All but the hidden ones, as paths from the folder."""
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return [path for path in paths if not any(part.startswith(".") for part in path.parts)]


def add_files(folder: Path, files: dict[Path, bytes]) -> list[Path]:
    """Write those of the files that `folder` lacks, and return their paths from there."""
    new = [path for path in files if not os.path.lexists(folder / path)]
    for path in new:
        write_atomically(folder / path, files[path])
    return new


def copy_lessons(folder: Path, chosen: Collection[Lesson] | None = None) -> list[Path]:
    """Copy what `folder` lacks of these lessons (by default all), and return the new files.

    A notebook that is there already gains its links to the new ones, but only if it is still
    byte for byte as it was handed out. Nothing else is ever replaced.
    """
    wanted = lesson_files()
    if chosen is not None:  # a file that is no notebook, such as a picture, may serve any lesson
        notebooks = [Path(f"{lesson.path}.ipynb") for lesson in chosen]
        wanted = [path for path in wanted if path in notebooks or path.suffix != ".ipynb"]
    old = [path for path in lesson_files() if os.path.lexists(folder / path)]
    new = add_files(folder, {path: _handout(path, old + wanted) for path in wanted})
    for path in old if new else []:
        before, after = _handout(path, old), _handout(path, old + new)
        if before != after and (folder / path).is_file() and (folder / path).read_bytes() == before:
            write_atomically(folder / path, after)
    return new


def _handout(path: Path, present: Collection[Path]) -> bytes:
    if path.suffix != ".ipynb":
        return (NOTEBOOKS / path).read_bytes()
    notebook = current_edition(path, present)
    return editions.as_bytes(editions.with_record(notebook, notebook["cells"]))


def current_edition(path: Path, present: Collection[Path]) -> Notebook:
    """A lesson's notebook, with plain words in place of links to notebooks not `present`."""
    try:
        notebook = editions.read(NOTEBOOKS / path)
    except ValueError as error:
        raise Refusal(f"{NOTEBOOKS / path} is damaged: {error}.") from None
    return with_links_to(notebook, path, present)


def with_links_to(notebook: Notebook, path: Path, present: Collection[Path]) -> Notebook:
    """The notebook that is at `path`, with only those links to notebooks that lead somewhere."""

    def link_or_words(link: re.Match[str]) -> str:
        target = Path(os.path.normpath(path.parent / unquote(link[2])))
        return link[0] if target in present else link[1]

    def relinked(cell: editions.Cell) -> editions.Cell:
        text = _LINK.sub(link_or_words, editions.text_of(cell))
        return cell | {"source": text.splitlines(keepends=True)}

    cells = [relinked(c) if c["cell_type"] == "markdown" else c for c in notebook["cells"]]
    return notebook | {"cells": cells}
