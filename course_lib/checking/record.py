"""Remember which exercises have been tried and passed.

Each fact is an empty file, such as `.progress/check_row.passed`. There is no content to damage,
and two notebooks can't undo each other's writes. A pass is kept whatever happens later.
"""

import os
from pathlib import Path

from course_lib.storage import home

_unsaved: set[Path] = set()  # what a read-only or damaged folder would not take


def remember(name: str, fact: str) -> None:
    path = _folder() / f"{name}.{fact}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        _unsaved.discard(path)
    except OSError:
        _unsaved.add(path)


def recall() -> set[str]:
    """All the facts, each as 'name.fact'."""
    folders, here = [_folder()], home()
    if (here / f"{here.name}.ipynb").exists():  # nbgrader gives each lesson a folder of its own
        folders += here.parent.glob("*/.progress")
    return {path.name for folder in folders for path in folder.glob("*")} | unsaved()


def unsaved() -> set[str]:
    return {path.name for path in _unsaved if path.parent == _folder()}


def _folder() -> Path:
    """`.progress`, or a folder beside it if a file has taken that name."""
    folder = home() / ".progress"
    return folder.with_name(".progress.d") if os.path.isfile(folder) else folder  # noqa: PTH113
