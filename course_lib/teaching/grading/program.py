"""Choose the statements of a notebook that an answer needs. No others are ever run."""

import builtins
import re
from collections.abc import Callable, Iterable, Sequence

from course_lib.teaching.grading.statements import ANY_NAME, Statement, statements_in
from course_lib.teaching.submissions.notebook_file import Handout

Names = frozenset[str]
_MEDDLING = re.compile(
    r"\bsettrace\b|\bcourse_lib(\.| import )(checking|exercises|running|teaching)\b"
)


class Program:
    """A student's code, after any imports and helpers of the lesson that were deleted."""

    def __init__(self, cells: Sequence[str], handout: Handout) -> None:
        given, written = _numbered(handout.notebook.code), _numbered(cells)
        self._given = {s.meaning for s in given}
        kept = {s.meaning for s in written}
        deleted = [s._replace(cell=-1) for s in given if s.meaning not in kept]
        # A stub is no answer, wherever it stands. Nor is the code that a bug hunt begins with.
        self.blanks = [s for s in written if self._is_blank(s, handout)]
        self.broken = [s for s in written if s.kind == "broken"]
        self.meddling = [
            s
            for s in written
            if s.kind != "broken" and self._is_own(s) and _MEDDLING.search(s.meaning)
        ]
        left_out = {*self.broken, *self.meddling}
        self._statements = [
            s for s in deleted + written if s not in left_out and not self._is_blank(s, handout)
        ]
        imported = _bound(s for s in given if s.kind == "import")
        self._fixed = imported.union(dir(builtins))
        self._variables = _bound(s for s in self._statements if s.kind == "other") - imported

    def answer(self, name: str) -> Statement | None:
        """The last definition of the name, or else the last statement that binds it."""
        binders = [s for s in self._statements if name in s.binds]
        defines = re.compile(rf"^\s*(def {name}\(|{name} = (lambda\b|\w+$))", re.MULTILINE)
        definitions = [s for s in binders if defines.search(s.meaning)]
        if not definitions and any(name in s.binds for s in self.broken + self.meddling):
            return None
        return (definitions or binders)[-1] if binders else None

    def in_its_place(self, answer: Statement, name: str) -> list[Statement]:
        """What the answer saw when its cell was run: nothing from further down."""
        above = [s for s in self._statements if s.cell <= answer.cell]
        return _needed(name, above, lambda s: s.binds | self._alters(s))

    def in_any_order(self, name: str) -> list[Statement]:
        """What it may need from the whole notebook, short of a variable that hides `sum`."""
        pool = [s for s in self._statements if s.kind != "other" or not s.binds & self._fixed]
        uses = _uses_by_name(s for s in pool if s.kind == "definition")

        def effects(s: Statement) -> Names:
            """A call such as `fill_table()` may change any variable that it can reach."""
            calls = self._is_own(s) and (s.kind == "other" or s.source.startswith("@"))
            reached = _reach(s.uses if calls else (), uses)
            return s.binds | self._alters(s) | (reached & self._variables)

        return _needed(name, pool, effects)

    def _alters(self, statement: Statement) -> Names:
        return statement.alters - self._fixed if self._is_own(statement) else frozenset()

    def _is_own(self, statement: Statement) -> bool:
        return statement.meaning not in self._given

    def _is_blank(self, statement: Statement, handout: Handout) -> bool:
        if statement.kind == "stub" or (
            statement.kind == "definition" and not self._is_own(statement)
        ):
            return not statement.binds.isdisjoint(handout.exercises)
        return False


def _numbered(cells: Sequence[str]) -> list[Statement]:
    return [s._replace(cell=n) for n, cell in enumerate(cells) for s in statements_in(cell)]


def _bound(statements: Iterable[Statement]) -> Names:
    return frozenset(name for statement in statements for name in statement.binds)


def _needed(
    name: str, pool: list[Statement], effects: Callable[[Statement], Names]
) -> list[Statement]:
    """The statements with an effect on the name, those with an effect on what they use, …"""
    affecting = [s._replace(binds=effects(s)) for s in pool]
    names = _reach({name, ANY_NAME}, _uses_by_name(affecting))
    return [s for s, wider in zip(pool, affecting) if wider.binds & names]


def _uses_by_name(statements: Iterable[Statement]) -> dict[str, set[str]]:
    uses: dict[str, set[str]] = {}
    for statement in statements:
        for name in statement.binds:
            uses.setdefault(name, set()).update(statement.uses)
    return uses


def _reach(start: Iterable[str], uses: dict[str, set[str]]) -> Names:
    reached, new = set[str](), set(start)
    while new:
        reached |= new
        new = {used for name in new for used in uses.get(name, ())} - reached
    return frozenset(reached)
