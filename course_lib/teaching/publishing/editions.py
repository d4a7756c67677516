"""Read and write a notebook, and keep in it a record of the edition that it was made from.

An *edition* is a lesson's notebook as it stood on some day. A cell's *fingerprint* is a short
hash of its text. A notebook's *record* gives the fingerprint of each cell as it was handed out,
by id and in order. So a cell that still has its fingerprint is one that nobody has edited.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]
Record = dict[str, str]

# The first release wrote no records, so its records are kept here.
_FIRST_EDITION = Path(__file__).with_name("first_edition.json")


def read(path: Path) -> Notebook:
    notebook: Notebook = json.loads(path.read_bytes())
    return notebook


def as_bytes(notebook: Notebook) -> bytes:
    """The file, laid out as Jupyter saves it."""
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")


def text_of(cell: Cell) -> str:
    return "".join(cell["source"])


def fingerprint(cell: Cell) -> str:
    """Line endings, and spaces at the ends of lines, are changed by editors and don't count."""
    lines = [line.rstrip() for line in text_of(cell).rstrip().splitlines()]
    return hashlib.sha256(json.dumps([cell["cell_type"], lines]).encode()).hexdigest()[:10]


def id_of(cell: Cell) -> str:
    return str(cell.get("id") or fingerprint(cell))


def with_record(notebook: Notebook, edition: list[Cell]) -> Notebook:
    record = " ".join(f"{id_of(cell)}:{fingerprint(cell)}" for cell in edition)
    return notebook | {"metadata": notebook.get("metadata", {}) | {"course_edition": record}}


def record_of(notebook: Notebook, lesson: str) -> Record:
    record = notebook.get("metadata", {}).get("course_edition")
    entries = (record or read(_FIRST_EDITION).get(lesson, "")).split()
    return dict(entry.split(":") for entry in entries)
