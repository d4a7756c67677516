"""Read a notebook however it was saved, and tell which lesson it is."""

import codecs
import json
import re
import sys
from collections import Counter
from functools import cache
from typing import Any, NamedTuple

from course_lib.teaching.publishing.lesson_files import NOTEBOOKS, lesson_files

MAX_CODE = 2_000_000  # characters in all the code cells


class Unreadable(Exception):
    """A file can't be used. The message says why."""


class Notebook(NamedTuple):
    code: tuple[str, ...]  # a string for each code cell
    prose: str  # all the other cells


class Handout(NamedTuple):
    """A lesson as the students got it. Knowing this much needs no import of its exercises."""

    notebook: Notebook
    exercises: dict[str, str]  # each one's name, and its first parameter


def encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:100]:
        return "utf-16-le" if data[:100:2].count(0) < data[1:100:2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"


def text_of(data: bytes) -> str:
    # A damaged byte in a stored output must not turn every ■ into Western letters.
    return data.decode("utf-8-sig" if "■".encode() in data else encoding_of(data), "replace")


def read_notebook(text: str) -> Notebook:
    """Only the cells' sources are kept. Outputs and metadata count for nothing."""
    if not text.strip():
        raise Unreadable("the file is empty")
    try:
        cells = _cells(json.loads(text.strip("\0\x1a\ufeff"), strict=False))
        code = [_source(cell) for cell in cells if cell.get("cell_type", "code") == "code"]
        prose = [_source(cell) for cell in cells if cell.get("cell_type", "code") != "code"]
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith("{"):
            raise Unreadable("the file is not a Jupyter notebook") from None
        raise Unreadable(f"the notebook is damaged or cut off at line {error.lineno}") from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise Unreadable("the file is JSON, but not a Jupyter notebook") from None
    if sum(map(len, code)) > MAX_CODE:
        raise Unreadable(f"the notebook has over {MAX_CODE:,} characters of code")
    # Most cells are the same for the whole class, and one copy of each will do.
    return Notebook(tuple(map(sys.intern, code)), "\n".join(prose))


def _cells(content: Any) -> list[dict[str, Any]]:
    sheets = [content] if "cells" in content else content["worksheets"]  # as format 3 has it
    return [cell for sheet in sheets for cell in sheet["cells"] if isinstance(cell, dict)]


def _source(cell: dict[str, Any]) -> str:
    source = "".join(cell.get("source") or cell.get("input") or "")
    return re.sub(r"\r\n?", "\n", source).removeprefix("\ufeff")


@cache
def handouts() -> dict[str, Handout]:
    """Every lesson, by a name such as '01_check_row'."""
    answer_cell = re.compile(r"^def (\w+)\(\s*(\w*).*^check\(\1\)", re.MULTILINE | re.DOTALL)
    found = {}
    for path in lesson_files():
        if path.suffix == ".ipynb":
            notebook = read_notebook((NOTEBOOKS / path).read_text("utf-8"))
            if exercises := [pair for cell in notebook.code for pair in answer_cell.findall(cell)]:
                found[path.stem] = Handout(notebook, dict(exercises))
    return found


def lessons_in(notebook: Notebook) -> list[str]:
    """The lesson that it is most like, and any other of which it holds the greater part."""
    owners, code = _telling_lines(), "\n".join(notebook.code)
    shared = Counter(owners[line] for line in _lines(notebook) & owners.keys())
    likeness = {name: shared[name] + 5 * answers_in(code, name) for name in handouts()}
    best, sizes = max(likeness, key=likeness.__getitem__), Counter(owners.values())
    if likeness[best] < 5:
        return []
    return [name for name in handouts() if name == best or shared[name] > sizes[name] / 2]


def answers_in(text: str, lesson: str) -> int:
    """How many of its exercises are defined. A plain word like `parse` may be a coincidence."""
    patterns = (
        rf"def {name}\b" if "_" in name else rf"def {name} ?\( ?{first}\b|check\({name}\)"
        for name, first in handouts()[lesson].exercises.items()
    )
    return sum(bool(re.search(pattern, text)) for pattern in patterns)


@cache
def _telling_lines() -> dict[str, str]:
    """The lines that only one lesson has, and that lesson."""
    pairs = [(line, name) for name, given in handouts().items() for line in _lines(given.notebook)]
    counts = Counter(line for line, _ in pairs)
    return {line: name for line, name in pairs if counts[line] == 1}


def _lines(notebook: Notebook) -> set[str]:
    lines = "\n".join([*notebook.code, notebook.prose]).split("\n")
    return {line.strip() for line in lines if len(line.strip()) > 35}
