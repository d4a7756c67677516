"""The lessons and packs as students get them, and which of them a notebook is."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from course_lib.errors import Refusal
from course_lib.exercises import lessons, registered
from course_lib.exercises.exercise import ByHand, Exercise, Lesson
from course_lib.storage import NOTEBOOKS
from course_lib.teaching.notebooks.reading import SavedNotebook, read_notebook

ENOUGH = 5  # lines that only one lesson has. An answer to one of its exercises counts as many.


@dataclass(frozen=True, kw_only=True)
class Handout(Lesson):
    """A lesson with its notebook."""

    notebook: SavedNotebook
    questions: Sequence[Exercise | ByHand]  # all that has points, in order
    pack_code: bytes = b""  # all of a pack's Python files
    is_private: bool = False  # feedback shows no case but the examples

    @property
    def is_pack(self) -> bool:
        return bool(self.pack_code)

    @property
    def by_hand(self) -> list[ByHand]:
        return [question for question in self.questions if isinstance(question, ByHand)]


def handouts() -> dict[str, Handout]:
    """Every lesson, by a name such as '01_check_row'. A pack takes the place of its namesake."""
    return _ours() | {pack.name: pack for pack in registered() if isinstance(pack, Handout)}


@cache
def _ours() -> dict[str, Handout]:
    found = {}
    for lesson in lessons():
        path = NOTEBOOKS / f"{lesson.path}.ipynb"
        try:
            notebook = read_notebook(path.read_bytes())
        except Refusal as error:
            raise Refusal(f"The course's own {path} must be mended first: {error}.") from None
        found[lesson.name] = Handout(**vars(lesson), notebook=notebook, questions=lesson.scored)
    return found


def lessons_in(notebook: SavedNotebook) -> list[str]:
    """The pack that it names, or the lesson that it is most like and any that were pasted in."""
    known, code = handouts(), "\n".join(notebook.code)
    if notebook.pack or notebook.is_review:
        return [name for name in known if name == notebook.pack and known[name].is_pack]
    likeness = Counter(filter(None, map(_telling_lines().get, _lines(notebook))))
    likeness.update({name: ENOUGH * answers_in(code, known[name]) for name in known})
    (best, most), (_, next_most) = likeness.most_common(2)
    if most < ENOUGH or most == next_most:
        return []
    checked = set(re.findall(r"^check\((\w+)\)", code, re.MULTILINE))
    others = checked - {exercise.name for exercise in known[best].exercises}

    def is_mostly_there(handout: Handout) -> bool:
        return sum(e.name in others for e in handout.scored) > max(1, len(handout.scored) / 2)

    return [name for name in known if name == best or is_mostly_there(known[name])]


def answers_in(text: str, handout: Handout) -> int:
    """A function with a plain name like `parse` may be a coincidence, unless it is checked."""
    names = [exercise.name for exercise in handout.scored]
    return sum(f"check({n})" in text or ("_" in n and f"def {n}(" in text) for n in names)


@cache
def _telling_lines() -> dict[str, str]:
    """The lines that only one of our lessons has, each with that lesson."""
    pairs = [(line, name) for name, ours in _ours().items() for line in _lines(ours.notebook)]
    uses = Counter(line for line, _ in pairs)
    return {line: name for line, name in pairs if uses[line] == 1}


def _lines(notebook: SavedNotebook) -> set[str]:
    lines = (line.strip() for cell in notebook.cells for line in cell.text.split("\n"))
    return {line for line in lines if len(line) > 35}
