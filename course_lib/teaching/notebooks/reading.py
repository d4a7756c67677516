"""Read a notebook's file into plain data, or say why it can't be read."""

import json
import re
from typing import Any, NamedTuple

from course_lib.errors import Refusal
from course_lib.storage import text_of

MAX_CODE = 2_000_000  # characters in all the code cells
BROWSER_PYTHON = 3, 14  # the browser edition's kernel writes 3.8 into every notebook
_CONFLICT = re.compile(r'(^|"|\\n)<{7} ', re.MULTILINE)  # nbdime puts the markers inside the cells
_PACK_NAME = re.compile(r"""^register_examples\(\s*(['"])(.+?)\1""", re.MULTILINE)


class SavedCell(NamedTuple):
    id: str
    is_code: bool
    text: str


class SavedNotebook(NamedTuple):
    """Only its cells earn points. The rest is evidence of how it was run."""

    cells: tuple[SavedCell, ...] = ()
    saved_passes: tuple[str, ...] = ()  # the exercises that its outputs show as passed
    edition: str = ""  # its record of the cells as they were handed out
    python: tuple[int, ...] = ()  # the version that it last ran on, such as (3, 12)
    pack: str = ""  # the pack whose handout it is
    is_review: bool = False  # `review()` wrote it, for practice

    @property
    def code(self) -> tuple[str, ...]:
        return tuple(cell.text for cell in self.cells if cell.is_code)

    @property
    def prose(self) -> str:
        return "\n".join(cell.text for cell in self.cells if not cell.is_code)


def read_notebook(data: bytes) -> SavedNotebook:
    try:
        text = text_of(data).strip("\0\x1a\ufeff")
        if _CONFLICT.search(text):
            raise Refusal("the notebook has git's conflict markers (<<<<<<<): finish the merge")
        return _notebook(json.loads(text, strict=False))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"line {line} of the file is not UTF-8: save it from Jupyter") from None
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("{"):
            raise Refusal(f"the notebook is damaged or cut off at line {error.lineno}") from None
        what = "not a Jupyter notebook" if text.strip() else "empty"
        raise Refusal(f"the file is {what}") from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise Refusal("the file is JSON, but not a Jupyter notebook") from None


def _notebook(content: Any) -> SavedNotebook:
    sheets = [content] if "cells" in content else content["worksheets"]  # as format 3 has it
    saved = [cell for sheet in sheets for cell in sheet["cells"] if isinstance(cell, dict)]
    cells, metadata = tuple(map(_cell, saved)), content.get("metadata") or {}
    if sum(len(cell.text) for cell in cells if cell.is_code) > MAX_CODE:
        raise Refusal(f"the notebook has over {MAX_CODE:,} characters of code")
    passes = re.findall(r"Passed: (\w+)", str([cell.get("outputs") for cell in saved]))
    version = re.findall(r"\d+", str((metadata.get("language_info") or {}).get("version")))
    is_from_browser = "Pyodide" in str(metadata.get("kernelspec"))
    named = _PACK_NAME.search("\n".join(cell.text for cell in cells))
    return SavedNotebook(
        cells,
        saved_passes=tuple(sorted(set(passes))),
        edition=str(metadata.get("course_edition", "")),
        python=BROWSER_PYTHON if is_from_browser else tuple(map(int, version[:2])),
        pack=named[2] if named else str(metadata.get("course_pack", "")),
        is_review="course_review" in metadata,
    )


def _cell(cell: dict[str, Any]) -> SavedCell:
    source = "".join(cell.get("source") or cell.get("input") or "")
    text = re.sub(r"\r\n?", "\n", source).removeprefix("\ufeff")
    return SavedCell(str(cell.get("id", "")), cell.get("cell_type", "code") == "code", text)
