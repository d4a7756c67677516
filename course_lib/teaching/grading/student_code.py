"""Find the ways in which a notebook may have been run when an answer passed at home.

A statement is the *lesson's* if it was handed out so, and otherwise the student's *own*.
A *definition* of an exercise is an own statement that binds its name. A *run* is a list of
statements, after which one definition is in force and can be tried.
"""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from course_lib.teaching.grading.statements import ANY_NAME, Names, Statement, file, statements_in
from course_lib.teaching.submissions.notebook_file import Notebook, handouts, unedited_cells

MAX_CHECKS = 20  # of one exercise's `check` calls, the last so many are replayed
Modules = Sequence[tuple[str, str]]  # the name and the source of each .py file that was handed in
_MEDDLING = re.compile(
    r"\bsettrace\b|"
    r"\bcourse_lib(\.| import )(checking|exercises|running|teaching(?! import assert_passes))"
)


class Run(NamedTuple):
    definition: Statement
    statements: list[Statement]


class StudentCode:
    """A student's statements, after their files and any of the lesson's that they deleted."""

    def __init__(self, notebook: Notebook, lesson: str, modules: Modules = ()) -> None:
        self.notebook, self.handout = notebook, handouts()[lesson]
        self.saved_passes = dict(notebook.saved_passes)
        self._unedited = unedited_cells(notebook, lesson)
        given = _numbered(self.handout.notebook.code)
        self._given = {s.meaning for s in given}
        words = re.findall(r"\w+", "\n".join(notebook.code))
        files = needed(words, [file(*module) for module in modules])
        self.written = _with_star_imports_resolved(files + _numbered(notebook.code))
        self.blanks = [s for s in self.written if self._is_blank(s)]
        self.broken = [s for s in self.written if s.kind == "broken"]
        self.meddling = [s for s in self.written if s.meaning not in self._given and _meddles(s)]
        kept = {s.meaning for s in self.written}
        deleted = [s._replace(cell=-1) for s in given if s.meaning not in kept]
        left_out = {*self.broken, *self.meddling}
        usable = [s for s in deleted + self.written if s not in left_out and not self._is_blank(s)]
        self._statements = [s for s in usable if s.kind != "command"]

    def is_own(self, statement: Statement) -> bool:
        return statement.meaning not in self._given and statement.cell not in self._unedited

    def only_defines(self, run: Run) -> bool:
        """Has it none of the student's or a pack's statements that could change other things?"""
        written = [s for s in run.statements if self.is_own(s) or self.handout.is_pack]
        return all(s.kind in ("import", "definition") and s.meaning[0] != "@" for s in written)

    def definitions(self, name: str) -> list[Statement]:
        """The last comes first."""
        own = [s for s in self._statements if s.kind != "file" and self.is_own(s)]
        return [s for s in reversed(own) if name in s.binds and not s.meaning.startswith("del ")]

    def short_runs(self, name: str) -> Iterator[Run]:
        """For each definition, only what it names. Most answers pass so, and in a moment."""
        for definition in self.definitions(name):
            above = [s for s in self._ending_with(definition, name) if s.cell <= definition.cell]
            yield Run(definition, needed([name], above))

    def full_runs(self, name: str) -> Iterator[Run]:
        """All that the student wrote: down to each check, in the order run, and in any order."""
        definitions = self.definitions(name)
        checks = [s for s in self.written if s.kind == "command" and s.meaning == f"check({name})"]
        orders = [self._down_to(check) for check in reversed(checks[-MAX_CHECKS:])]
        orders += [[s for s in self._ending_with(d, name) if s.cell <= d.cell] for d in definitions]
        orders.append(self._as_it_was_run(name))
        orders += [self._in_any_order(definition, name) for definition in definitions]
        for order in orders:
            if found := [s for s in order if s in definitions]:
                yield Run(found[-1], self._with_what_they_need(order, found[-1]))

    def _with_what_they_need(
        self, order: list[Statement], definition: Statement
    ) -> list[Statement]:
        """The lesson's pictures and races are slow, and left out. A pack's code is all run."""
        wanted = [s for s in order if self.is_own(s) or self.handout.is_pack]
        words = {word for s in wanted for word in re.findall(r"\w+", s.source)}  # `eval` reads text
        wanted += [s for s in order if s.kind != "other" and s.binds & words]
        names = {name for s in wanted for name in s.uses}
        chosen = {*wanted, *needed(names, order)}
        return [s for s in order if s in chosen and not self._is_timed(s, definition)]

    def _ending_with(self, definition: Statement, name: str) -> list[Statement]:
        """All statements but those that bind the name after the definition has."""
        place = self._statements.index(definition) + 1
        later = [s for s in self._statements[place:] if name not in s.binds]
        return [s for s in self._statements[:place] + later if not self._is_timed(s, definition)]

    def _down_to(self, last: Statement) -> list[Statement]:
        return [s for s in self._statements if (s.cell, s.line) <= (last.cell, last.line)]

    def _as_it_was_run(self, name: str) -> list[Statement]:
        """By the numbers beside the cells, up to the one whose saved output shows a pass."""
        order, last = [-1, *self.notebook.run_order], self.saved_passes.get(name)
        cells = order[: order.index(last) + 1] if last in order else []
        return [s for cell in cells for s in self._statements if s.cell == cell]

    def _in_any_order(self, definition: Statement, name: str) -> list[Statement]:
        """Files and imports come first. No variable may hide `sum` or `FILLED`."""
        fixed = _imported(self._statements).union(dir(builtins))
        order = [
            s
            for s in self._ending_with(definition, name)
            if s is definition or s.kind != "other" or not s.binds & fixed
        ]
        rank = {"file": 0, "import": 1}
        return sorted(order, key=lambda s: 2 if name in s.binds else rank.get(s.kind, 2))

    def _is_timed(self, statement: Statement, definition: Statement) -> bool:
        """What a `%%timeit` cell defines is gone when the cell ends."""
        if statement.cell in (-1, definition.cell):
            return False
        return self.notebook.code[statement.cell].lstrip().startswith("%%timeit")

    def _is_blank(self, statement: Statement) -> bool:
        """A stub is no answer, wherever it stands. Nor is the code that a bug hunt begins with."""
        is_starter = statement.kind == "definition" and not self.is_own(statement)
        is_exercise = not statement.binds.isdisjoint(self.handout.exercises)
        return is_exercise and (statement.kind == "stub" or is_starter)


def has_attempt(notebook: Notebook, lesson: str) -> bool:
    """Has the student written anything for a scored exercise, even what Python can't read?"""
    code = StudentCode(notebook, lesson)
    names = code.handout.exercises.keys()
    written = [s for name in names for s in code.definitions(name)] + code.broken + code.meddling
    return any(s.binds & names and not s.meaning.startswith("from course_lib") for s in written)


def needed(names: Iterable[str], pool: list[Statement]) -> list[Statement]:
    """The statements that bind or alter these names, those that do so for what they use, …"""
    imported = _imported(pool)  # `plt.plot()` is no change to `plt`
    effects = [s.binds | (s.alters - imported) for s in pool]
    uses: dict[str, set[str]] = {}
    for statement, affected in zip(pool, effects):
        for name in affected:
            uses.setdefault(name, set()).update(statement.uses)
    reached, new = set[str](), {*names, ANY_NAME}
    while new:
        reached |= new
        new = {used for name in new for used in uses.get(name, ())} - reached
    return [s for s, affected in zip(pool, effects) if affected & reached]


def _imported(statements: list[Statement]) -> set[str]:
    return {name for s in statements if s.kind == "import" for name in s.binds}


def _numbered(cells: Sequence[str]) -> list[Statement]:
    return [s._replace(cell=n) for n, cell in enumerate(cells) for s in statements_in(cell)]


def _meddles(statement: Statement) -> bool:
    """Does the code, apart from its strings and comments, reach into the checker?"""
    if statement.kind == "file":
        return any(s.kind != "file" and _meddles(s) for s in _inside(statement))
    if statement.kind == "broken" or not _MEDDLING.search(statement.meaning):
        return False
    tree = ast.parse(statement.meaning)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            node.value = ""
    return bool(_MEDDLING.search(ast.unparse(tree)))


def _inside(module: Statement) -> list[Statement]:
    return statements_in(module.source) if module.meaning.endswith(".py") else []


def _with_star_imports_resolved(statements: list[Statement]) -> list[Statement]:
    """`from helpers import *` binds what the student's own helpers.py binds."""
    files = [s for s in statements if s.kind == "file"]

    def binds(star: Statement) -> Names:
        modules = [module for module in files if module.binds & star.uses]
        return star.binds.union(*(s.binds for module in modules for s in _inside(module)))

    return [s._replace(binds=binds(s)) if ANY_NAME in s.binds else s for s in statements]
