"""Merge a new edition's cells with a learner's.

A learner's cell is *untouched* if its fingerprint is that of a cell as handed out. Any other
cell is their *own*, whether they edited it or added it, and it is never changed or dropped.
Each cell of the new edition is paired with its *twin* in the learner's notebook, if it has one.
"""

import re
import symtable
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import SequenceMatcher

from course_lib.teaching.publishing.editions import Cell, Record, fingerprint, id_of, text_of

# What can happen to a cell, in the words that the learner is told.
UPDATED = "updated"
ADDED = "added"
REMOVED = "removed"
RESTORED = "put back, because the lesson has changed them"
BESIDE = "added above your edited version"
ANSWER_KEPT = "left with your answer, though the starting code has changed"
NEEDED = "kept from the old edition, because your code uses them"


class Merge:
    """`cells` is the result, and `changes` counts what happened to how many cells."""

    def __init__(self, learners: list[Cell], record: Record, edition: list[Cell]) -> None:
        self.learners, self.record, self.edition = learners, record, edition
        self.prints = [fingerprint(cell) for cell in learners]
        known = {*record.values(), *map(fingerprint, edition)}
        self.own = [cell for cell, mark in zip(learners, self.prints) if mark not in known]
        self.changes: Counter[str] = Counter()
        self.twins: dict[str, int] = {}  # from an id in the edition to a place in `learners`
        self._pair(lambda new, n: self._same_id(new, n) and self._is_untouched(new, n))
        self._pair(lambda new, n: self._same_id(new, n) and self._answers(new, n))
        for test in self._is_untouched, self._answers, self._same_id, self._is_alike:
            self._pair(test)
        self.needed = _names_used(self.own) - _names_defined(self.own + edition)
        self.cells = self._arranged()

    def _pair(self, test: Callable[[Cell, int], bool]) -> None:
        """Give each new cell that has no twin the first free cell that passes the test."""
        for new in self.edition:
            free = (n for n in range(len(self.learners)) if n not in self.twins.values())
            if id_of(new) not in self.twins:
                twin = next((n for n in free if test(new, n)), None)
                if twin is not None:
                    self.twins[id_of(new)] = twin

    def _same_id(self, new: Cell, place: int) -> bool:
        return self.learners[place].get("id") == id_of(new)

    def _is_untouched(self, new: Cell, place: int) -> bool:
        return self.prints[place] in (self.record.get(id_of(new)), fingerprint(new))

    def _answers(self, new: Cell, place: int) -> bool:
        return self.learners[place] in self.own and _is_answer(self.learners[place], new)

    def _is_alike(self, new: Cell, place: int) -> bool:
        """The last resort, for an edited cell that lost its id. It only decides the order."""
        cell = self.learners[place]
        words = SequenceMatcher(None, text_of(cell).split(), text_of(new).split())
        return cell in self.own and cell["cell_type"] == new["cell_type"] and words.ratio() > 0.6

    def _arranged(self) -> list[Cell]:
        """The edition's order. What the learner added or moved follows the cell that it did."""
        in_place, by_place = self._in_place(), {n: name for name, n in self.twins.items()}
        new_cells = {id_of(new): new for new in self.edition}
        top: list[Cell] = []
        groups = {name: self._missing(new) for name, new in new_cells.items()}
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

    def _missing(self, new: Cell) -> list[Cell]:
        """A new cell without a twin comes in, unless the learner has seen it and deleted it."""
        if id_of(new) in self.twins:
            return []
        return self._offer(new, RESTORED if id_of(new) in self.record else ADDED)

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
        if not _names_defined([old]) & self.needed:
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


def _names_defined(cells: Iterable[Cell]) -> set[str]:
    symbols = [symbol for scope in _scopes(cells) for symbol in scope.get_symbols()]
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}


def _names_used(cells: Iterable[Cell]) -> set[str]:
    scopes, names = _scopes(cells), set()
    for scope in scopes:
        scopes += scope.get_children()
        names |= {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
    return names


def _scopes(cells: Iterable[Cell]) -> list[symtable.SymbolTable]:
    """The top scope of each code cell that is valid Python."""
    scopes = []
    for cell in cells:
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            if cell["cell_type"] == "code":
                scopes.append(symtable.symtable(text_of(cell), "<cell>", "exec"))
    return scopes
