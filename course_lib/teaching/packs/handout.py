"""The one notebook that students get. It holds no reference answer and no hidden case."""

import json
import os
from pathlib import Path

from course_lib.storage import write_atomically
from course_lib.teaching.grading.descriptions import for_handout
from course_lib.teaching.grading.sandbox import visible_paths
from course_lib.teaching.packs.loading import Pack, PackError, load
from course_lib.teaching.publishing import editions
from course_lib.teaching.submissions.notebook_file import Handout, add_pack, read_notebook

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_REGISTRATION = """

# These lines tell `check` the examples. Leave them as they are.
from course_lib.exercises.stand_in import register_examples

register_examples(
{}
)"""


def hand_out(pack: Path, folder: Path) -> list[Path]:
    """Write the handout into `folder`, unless it is there. Return what was added, from there."""
    loaded = load(pack)
    if folder.resolve().is_relative_to(pack.resolve()) or pack.resolve().is_relative_to(
        folder.resolve()
    ):
        raise PackError(f"Keep {folder} and {pack} apart, or students would get the pack itself.")
    name = Path(f"{loaded.lesson.name}.ipynb")
    if os.path.lexists(folder / name):
        return []
    write_atomically(folder / name, handout(loaded))
    return [name]


def use(pack: Path) -> str:
    """Let the grader recognise and mark the pack's notebooks. Return the lesson's name."""
    loaded = load(pack)
    for path in visible_paths():
        if pack.resolve().is_relative_to(Path(path).resolve()):
            raise PackError(f"Move the pack out of {path}, which students' code can read.")
    add_pack(Handout(loaded.lesson, read_notebook(handout(loaded).decode()), loaded.version))
    return loaded.lesson.name


def handout(pack: Pack) -> bytes:
    """The instructor's cells without their outputs, and the examples in the first code cell."""
    cells = [dict(cell) for cell in pack.notebook["cells"]]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    for cell in code:
        cell.update(outputs=[], execution_count=None, metadata={})
    told = [json.dumps(for_handout(e), ensure_ascii=False) for e in pack.lesson.exercises]
    arguments = "\n".join(f"    {text!r}," for text in [pack.lesson.name, *told])
    source = editions.text_of(code[0]).rstrip() + _REGISTRATION.format(arguments)
    code[0]["source"] = source.splitlines(keepends=True)
    notebook = pack.notebook | {"cells": cells, "metadata": {"kernelspec": _KERNEL}}
    return editions.as_bytes(editions.with_record(notebook, cells))
