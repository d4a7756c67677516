"""Merge a new edition's cells with a learner's.

A learner's cell is *untouched* if its fingerprint is that of a cell as handed out. Any other
cell is their *own*, whether they edited it or added it, and it is never changed or dropped.
Each cell of the new edition is paired with its *twin* in the learner's notebook, if it has one.
"""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import SequenceMatcher
from secrets import token_hex

from course_lib.running.functions import global_names
from course_lib.teaching.publishing import editions
from course_lib.teaching.publishing.editions import Cell, Record, fingerprint, id_of, text_of

# What can happen to a cell, in the words that the learner is told.
UPDATED = "updated"
ADDED = "added"
REMOVED = "removed"
RESTORED = "put back, because the lesson has changed them"
BESIDE = "added above your edited version"
ANSWER_KEPT = "left with your answer, though the starting code has changed"
NEEDED = "kept from the old edition, because your code uses them"


def merged(
    notebook: editions.Notebook, lesson: str, edition: list[Cell]
) -> tuple[editions.Notebook, Counter[str]]:
    """The notebook in the new edition, and what has happened to how many cells."""
    merge = Merge(notebook["cells"], editions.record_of(notebook, lesson), edition)
    # Where two cells have one id, the learner's keeps it: it comes below the lesson's.
    last = {cell.get("id"): cell for cell in merge.cells if cell.get("id")}
    cells = [c if last.get(c.get("id")) is c else c | {"id": token_hex(4)} for c in merge.cells]
    minor = max(5, notebook.get("nbformat_minor", 0))  # the first to allow ids
    new = notebook | {"cells": cells, "nbformat_minor": minor}
    return editions.with_record(new, edition), +merge.changes


class Merge:
    """`cells` is the result, and `changes` counts what happened to how many cells."""

    def __init__(self, learners: list[Cell], record: Record, edition: list[Cell]) -> None:
        self.learners, self.record, self.edition = learners, record, edition
        self.prints = [fingerprint(cell) for cell in learners]
        known = {*record.values(), *map(fingerprint, edition)}
        self.own = [cell for cell, mark in zip(learners, self.prints) if mark not in known]
        self.changes: Counter[str] = Counter()
        self.twins: dict[str, int] = {}  # from an id in the edition to a place in `learners`
        # Colab and nbstripout change ids, as does pasting or splitting a cell. Text comes first.
        for places in self._untouched, self._answers, self._with_id:
            self._pair(places)
        (_, used), (defined, _) = _names(self.own), _names(self.own + edition)
        self.needed = used - defined
        self.cells = self._arranged()

    def _pair(self, places: Callable[[Cell], list[int]]) -> None:
        """Give each new cell that has no twin one of its places, if free. Ids break ties."""
        for new in (new for new in self.edition if id_of(new) not in self.twins):
            if free := [n for n in places(new) if n not in self.twins.values()]:
                self.twins[id_of(new)] = max(free, key=lambda n: n in self._with_id(new))

    def _untouched(self, new: Cell) -> list[int]:
        prints = self.record.get(id_of(new)), fingerprint(new)
        return [n for n, mark in enumerate(self.prints) if mark in prints]

    def _answers(self, new: Cell) -> list[int]:
        return [n for n, c in enumerate(self.learners) if c in self.own and _is_answer(c, new)]

    def _with_id(self, new: Cell) -> list[int]:
        return [n for n, cell in enumerate(self.learners) if cell.get("id") == id_of(new)]

    def _arranged(self) -> list[Cell]:
        """The edition's order. What the learner added or moved follows the cell that it did."""
        in_place, by_place = self._in_place(), {n: name for name, n in self.twins.items()}
        new_cells = {id_of(new): new for new in self.edition}
        top: list[Cell] = []
        groups: dict[str, list[Cell]] = {name: [] for name in new_cells}
        for key in sorted(groups.keys() - self.twins.keys()):
            groups[key] += self._offer(new_cells[key], RESTORED if key in self.record else ADDED)
        group = top
        for place, cell in enumerate(self.learners):
            name = by_place.get(place)
            if name in in_place:
                group = groups[name]
            group += self._merged(new_cells[name], place) if name else self._unpaired(cell)
        return top + [cell for group in groups.values() for cell in group]

    def _in_place(self) -> set[str]:
        """The ids of the twins that the learner has not moved."""
        found = sorted(self.twins, key=self.twins.__getitem__)
        runs = SequenceMatcher(None, found, list(self.record), autojunk=False).get_matching_blocks()
        unmoved = {name for run in runs for name in found[run.a : run.a + run.size]}
        return unmoved | (self.twins.keys() - self.record.keys())

    def _merged(self, new: Cell, place: int) -> list[Cell]:
        cell = self.learners[place]
        if cell in self.own:
            return [*self._offer(new, BESIDE), cell]
        if self.prints[place] == fingerprint(new):
            return [cell]
        self.changes[UPDATED] += 1
        return [*self._if_needed(cell), new]

    def _offer(self, new: Cell, change: str) -> list[Cell]:
        """The new cell, if it is news. A stub would undo an answer, so it never joins one."""
        if self.record.get(id_of(new)) == fingerprint(new):
            return []
        answered = any(_is_answer(cell, new) for cell in self.own)
        self.changes[ANSWER_KEPT if answered else change] += 1
        return [] if answered else [new]

    def _unpaired(self, cell: Cell) -> list[Cell]:
        """A cell without a twin stays, unless it is an untouched one that the lesson dropped."""
        names = [name for name, mark in self.record.items() if mark == fingerprint(cell)]
        dropped = set(names) - {id_of(new) for new in self.edition}
        others = {other.get("id") for other in self.learners if other is not cell}
        if not dropped - others:  # if another cell has the id, this is the learner's copy of it
            return [cell]
        kept = self._if_needed(cell)
        self.changes[REMOVED] += not kept
        return kept

    def _if_needed(self, old: Cell) -> list[Cell]:
        defined, _ = _names([old])
        if not defined & self.needed:
            return []
        self.changes[NEEDED] += 1
        return [old]


def _is_answer(cell: Cell, stub: Cell) -> bool:
    """Does the cell define what the stub defines and checks?"""
    for name in re.findall(r"^check\((\w+)", text_of(stub), re.MULTILINE):
        definition = re.compile(rf"^(def|class) +{name}\b|^{name} *=", re.MULTILINE)
        if all(c["cell_type"] == "code" and definition.search(text_of(c)) for c in (cell, stub)):
            return True
    return False


def _names(cells: Iterable[Cell]) -> tuple[set[str], set[str]]:
    """What the code cells that are valid Python bind, and what they use."""
    bound, used = set[str](), set[str]()
    for cell in cells:
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            binds, uses = global_names(text_of(cell) if cell["cell_type"] == "code" else "")
            bound, used = bound | binds, used | uses
    return bound, used
