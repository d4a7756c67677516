"""Read a notebook however it was saved, and tell which lesson it is."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from course_lib.exercises import lessons
from course_lib.exercises.exercise import Lesson, parameters
from course_lib.teaching.publishing import editions
from course_lib.teaching.publishing.lesson_files import NOTEBOOKS

MAX_CODE = 2_000_000  # characters in all the code cells


class Unreadable(Exception):
    """A file can't be used. The message says why."""


class Notebook(NamedTuple):
    code: tuple[str, ...]  # a string for each code cell
    prose: str = ""  # all the other cells
    saved_passes: tuple[tuple[str, int], ...] = ()  # an exercise, and the cell that shows its pass
    run_order: tuple[int, ...] = ()  # the code cells that have a number beside them, by that number
    edition: str = ""  # its record of the cells as they were handed out


@dataclass(frozen=True)
class Handout:
    """A lesson as the students got it."""

    lesson: Lesson
    notebook: Notebook
    pack_version: str = ""  # changes whenever a pack does; empty for the course's own lessons

    @cached_property  # or reading signatures takes most of the time of collecting a class
    def exercises(self) -> dict[str, str]:
        """Each scored one's name, and its first parameter."""
        return {e.name: "".join(parameters(e.function)[:1]) for e in self.lesson.scored}

    @property
    def is_pack(self) -> bool:
        return bool(self.pack_version)


_packs: dict[str, Handout] = {}


def text_of(data: bytes) -> str:
    """A stray byte, such as a Western editor's é, is dropped: a name with one is still a name."""
    return data.decode(json.detect_encoding(data), "ignore")


def read_notebook(text: str) -> Notebook:
    """Only the code earns points. Outputs and metadata are evidence of how it was run."""
    if not text.strip():
        raise Unreadable("the file is empty")
    try:
        content = json.loads(text.strip("\0\x1a\ufeff"), strict=False)
        cells = _cells(content)
        code_cells = [cell for cell in cells if cell.get("cell_type", "code") == "code"]
        code = tuple(map(_source, code_cells))
        prose = [_source(cell) for cell in cells if cell.get("cell_type", "code") != "code"]
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith("{"):
            raise Unreadable("the file is not a Jupyter notebook") from None
        raise Unreadable(f"the notebook is damaged or cut off at line {error.lineno}") from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise Unreadable("the file is JSON, but not a Jupyter notebook") from None
    if sum(map(len, code)) > MAX_CODE:
        raise Unreadable(f"the notebook has over {MAX_CODE:,} characters of code")
    metadata = content.get("metadata")
    edition = str(metadata.get("course_edition", "")) if isinstance(metadata, dict) else ""
    return Notebook(
        code, "\n".join(prose), _saved_passes(code_cells), _run_order(code_cells), edition
    )


def _cells(content: Any) -> list[dict[str, Any]]:
    sheets = [content] if "cells" in content else content["worksheets"]  # as format 3 has it
    return [cell for sheet in sheets for cell in sheet["cells"] if isinstance(cell, dict)]


def _source(cell: dict[str, Any]) -> str:
    source = "".join(cell.get("source") or cell.get("input") or "")
    return re.sub(r"\r\n?", "\n", source).removeprefix("\ufeff")


def _saved_passes(cells: list[dict[str, Any]]) -> tuple[tuple[str, int], ...]:
    shown = (re.findall(r"Passed: (\w+)", str(cell.get("outputs"))) for cell in cells)
    return tuple({name: number for number, names in enumerate(shown) for name in names}.items())


def _run_order(cells: list[dict[str, Any]]) -> tuple[int, ...]:
    counts = {n: cell.get("execution_count") for n, cell in enumerate(cells)}
    return tuple(n for _, n in sorted((c, n) for n, c in counts.items() if isinstance(c, int)))


def unedited_cells(notebook: Notebook, lesson: str) -> set[int]:
    """The code cells that are as they were handed out, in whichever edition that was."""
    record = notebook.edition or " ".join(editions.record_of({}, lesson).values())
    prints = (editions.fingerprint({"cell_type": "code", "source": code}) for code in notebook.code)
    return {number for number, fingerprint in enumerate(prints) if fingerprint in record}


def handouts() -> dict[str, Handout]:
    """Every lesson that has points, by a name such as '01_check_row'. Packs come first."""
    return {name: handout for name, handout in _every_handout().items() if handout.lesson.scored}


def add_pack(handout: Handout) -> None:
    _packs[handout.lesson.name] = handout
    _every_handout.cache_clear()
    _telling_lines.cache_clear()


@cache
def _every_handout() -> dict[str, Handout]:
    found = dict(_packs)
    for lesson in lessons():
        text = (NOTEBOOKS / f"{lesson.path}.ipynb").read_text("utf-8")
        found.setdefault(lesson.name, Handout(lesson, read_notebook(text)))
    return found


def lessons_in(notebook: Notebook) -> list[str]:
    """The lessons with points that the notebook is, or holds."""
    return [name for name in _likest(notebook) if name in handouts()]


def is_primer(notebook: Notebook) -> bool:
    """Is it one of the course's notebooks that are only for practice?"""
    names = _likest(notebook)
    return bool(names) and handouts().keys().isdisjoint(names)


def _likest(notebook: Notebook) -> list[str]:
    """The lesson that it is most like, and any other of which it holds the greater part."""
    known, owners, code = _every_handout(), _telling_lines(), "\n".join(notebook.code)
    shared = Counter(owners[line] for line in _lines(notebook) & owners.keys())
    likeness = {name: shared[name] + 5 * answers_in(code, name) for name in known}
    best, sizes = max(likeness, key=likeness.__getitem__), Counter(owners.values())
    if likeness[best] < 5:
        return []
    checked = set(re.findall(r"^check\((\w+)\)", code, re.MULTILINE)) - known[best].exercises.keys()

    def is_mostly_there(name: str) -> bool:  # an older edition has other words, but these checks
        exercises = known[name].exercises.keys()
        return shared[name] > sizes[name] / 2 or len(checked & exercises) > max(
            1, len(exercises) / 2
        )

    return [name for name in known if name == best or is_mostly_there(name)]


def answers_in(text: str, lesson: str) -> int:
    """How many of its exercises are defined. A plain word like `parse` may be a coincidence."""
    patterns = (
        rf"def {name}\b" if "_" in name else rf"def {name} ?\( ?{first}\b|check\({name}\)"
        for name, first in _every_handout()[lesson].exercises.items()
    )
    return sum(bool(re.search(pattern, text)) for pattern in patterns)


@cache
def _telling_lines() -> dict[str, str]:
    """The lines that only one lesson has, and that lesson."""
    known = _every_handout()
    pairs = [(line, name) for name, given in known.items() for line in _lines(given.notebook)]
    counts = Counter(line for line, _ in pairs)
    return {line: name for line, name in pairs if counts[line] == 1}


def _lines(notebook: Notebook) -> set[str]:
    lines = "\n".join([*notebook.code, notebook.prose]).split("\n")
    return {line.strip() for line in lines if len(line.strip()) > 35}
