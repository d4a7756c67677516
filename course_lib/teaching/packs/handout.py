"""The one notebook that students get. It holds no reference answer and no hidden case."""

import json
import re
from pathlib import Path

from course_lib.errors import Refusal
from course_lib.exercises.source import plain_source
from course_lib.teaching.grading.descriptions import for_handout
from course_lib.teaching.grading.statements import statements_in
from course_lib.teaching.notebooks.handouts import Handout
from course_lib.teaching.packs.loading import load
from course_lib.teaching.publishing import editions
from course_lib.teaching.publishing.lesson_files import add_files

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_MARKER = re.compile(r"^\W*(BEGIN|END) (SOLUTION|HIDDEN TESTS)\W*$|#+ *BEGIN SOLUTION", re.I | re.M)
_REGISTRATION = """# These lines tell `check` the examples. Leave them as they are.
from course_lib.exercises.stand_in import register_examples

register_examples(
{}
)"""


def hand_out(pack: Path, folder: Path) -> list[Path]:
    """Write the handout into `folder`, unless it is there. Return what was added, from there."""
    ours, theirs, lesson = pack.resolve(), folder.resolve(), load(pack)
    if theirs.is_relative_to(ours) or ours.is_relative_to(theirs):
        raise Refusal(f"Keep {folder} and {pack} apart, or students would get the pack itself.")
    return add_files(folder, {Path(f"{lesson.name}.ipynb"): handout(lesson, pack)})


def handout(pack: Handout, folder: Path) -> bytes:
    """The instructor's cells without their outputs, and the examples in the first code cell."""
    for number, cell in enumerate(pack.notebook.cells, 1):
        if leak := _leak(pack, cell.text, cell.is_code):
            raise Refusal(f"Students would see {leak} in cell {number} of {pack.name}.")
    name, exercises = pack.name, pack.exercises
    notebook = editions.read(folder / f"{name}.ipynb")
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for one in code:
        one.update(outputs=[], execution_count=None, metadata={})
    if exercises:
        told = [json.dumps(for_handout(exercise), ensure_ascii=False) for exercise in exercises]
        uses = [f"# This tries out {e.name}.\n{plain_source(e.use)}" for e in exercises if e.use]
        registration = _REGISTRATION.format("\n".join(f"    {text!r}," for text in [name, *told]))
        source = "\n\n\n".join([editions.text_of(code[0]).rstrip(), *uses, registration])
        code[0]["source"] = source.splitlines(keepends=True)
    notebook["metadata"] = {"kernelspec": _KERNEL, "course_pack": name}
    return editions.as_bytes(editions.with_record(notebook, notebook["cells"]))


def _leak(pack: Handout, text: str, is_code: bool) -> str:
    """What the cell gives away, or ''."""
    if marker := _MARKER.search(text):
        return f"`{marker[0].strip()}` and all that stands by it"
    lines = {line.strip("#>` \t").partition("#")[0].strip() for line in text.split("\n")}
    idle = re.findall(r"^[ \t]*#(.*)" if is_code else ".+", text, re.MULTILINE)  # never run
    results = re.findall(r"(?:^|:)[#> \t]*((?:return|yield) .+)", "\n".join(idle), re.MULTILINE)
    gives_a_result = any(not statements_in(f"def f(): {one}")[0].error for one in results)
    for exercise in pack.exercises:
        source = plain_source(exercise.function)
        body = re.sub(r'(?s)""".*?"""|#[^\n]*', "", source).split("\n")[1:]
        telling = {line.strip() for line in body if line.strip() not in exercise.starter_source}
        is_about_it = re.search(rf"\b(def|class) {exercise.name}\b", text)
        if (telling and telling <= lines) or (is_about_it and gives_a_result):
            return f"an answer to `{exercise.name}`"
    return ""
