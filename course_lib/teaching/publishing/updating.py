"""Bring the installed edition of the lessons into the notebooks in a learner's folder."""

import os
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from course_lib.storage import write_atomically
from course_lib.teaching.publishing import editions
from course_lib.teaching.publishing.editions import Cell, Notebook
from course_lib.teaching.publishing.lesson_files import (
    NOTEBOOKS,
    SOLVED,
    current_edition,
    lesson_files,
)
from course_lib.teaching.publishing.merging import Merge

BACKUPS = "old_editions"


class Update(NamedTuple):
    """What updating one notebook would do. If it can't be done, `problem` says why."""

    path: Path
    notebook: Notebook
    changes: Counter[str]
    problem: str = ""


def updates(folder: Path) -> Iterator[Update]:
    """An update for each notebook in the folder that is not of the installed edition."""
    lessons = {path.name: path for path in lesson_files() if path.suffix == ".ipynb"}
    for path in sorted(folder.rglob("*.ipynb")):
        folders = path.relative_to(folder).parent.parts
        if any(name.startswith(".") or name in (BACKUPS, SOLVED.name) for name in folders):
            continue
        if path.name in lessons and NOTEBOOKS.resolve() not in path.resolve().parents:
            yield from _update(path, lessons[path.name])


def _update(path: Path, lesson: Path) -> Iterator[Update]:
    ways = {other: os.path.relpath(other, lesson.parent) for other in lesson_files()}
    present = [other for other, way in ways.items() if (path.parent / way).exists()]
    edition = current_edition(lesson, present)["cells"]
    try:
        old = editions.read(path)
        merge = Merge(old["cells"], editions.record_of(old, lesson.stem), edition)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        yield Update(path, {}, Counter(), "it can't be read as a notebook")
        return
    new = editions.with_record(old | {"cells": merge.cells}, edition)
    if not merge.twins:
        yield Update(path, {}, Counter(), "it has none of this lesson's cells")
    elif new != old:
        new["cells"] = _with_distinct_ids(merge.cells, old["cells"])
        new["nbformat_minor"] = max(5, old.get("nbformat_minor", 0))  # the first to allow ids
        yield Update(path, new, +merge.changes)


def _with_distinct_ids(cells: list[Cell], learners: list[Cell]) -> list[Cell]:
    """Where two cells have one id, the one that the learner had keeps it."""
    owners = {cell.get("id"): cell for cell in cells}
    owners |= {cell.get("id"): cell for cell in cells if any(cell is old for old in learners)}
    return [
        cell
        if cell.get("id") and owners[cell["id"]] is cell
        else cell | {"id": os.urandom(4).hex()}
        for cell in cells
    ]


def apply(update: Update, folder: Path) -> Path:
    """Write the updated notebook, and return where the old one is kept."""
    places = (folder / BACKUPS / f"{update.path.stem}.{n}.ipynb" for n in count(1))
    backup = next(place for place in places if not place.exists())
    write_atomically(backup, update.path.read_bytes())
    write_atomically(update.path.resolve(), editions.as_bytes(update.notebook))
    return backup
