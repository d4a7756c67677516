"""An edit undoes one slip. Here the rules of `slips` are tried on each part of a function."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from course_lib.checking.diagnosis import blocks, slips
from course_lib.checking.diagnosis.code import changed_in, names_in, statements_in
from course_lib.checking.diagnosis.slips import EVIDENT, NEAR, NOTHING, OTHER, Rules
from course_lib.checking.diagnosis.source import Source, Splice

Change = tuple[int, str, str]  # a rank, a slip, and the new text
_HOLE = re.compile(r"\b([ABCXVWFN])\b")
_FILLINGS = {
    "X": r"(?!True|False)\w+",
    "F": r"\w+",
    "N": "|".join(map(re.escape, [*NOTHING, "''", "{}"])),
}
_WORD = re.compile(r"""#.*|\"""[^"]*\"""|'[^']*'|"[^"]*"|\w+|[-+*/<>=!%^]+""")
_BOUNDS = (ast.Slice, ast.Compare, ast.Call, ast.Assign, ast.Return, ast.Subscript)


class Edit(NamedTuple):
    rank: int
    slip: str  # a key of ADVICE
    line: int
    splices: Sequence[Splice]
    further: Sequence[Splice] = ()  # if it moves a number by one, the same moved by two

    @property
    def is_an_addition(self) -> bool:
        return all(splice.start == splice.end for splice in self.splices)


def splices_of(edits: Sequence[Edit]) -> list[Splice]:
    return [splice for edit in edits for splice in edit.splices]


class Editor:
    """Finds the edits for one function. Among those of one rank, the most exact come first."""

    def __init__(self, source: Source, function: ast.FunctionDef) -> None:
        self.source, self.function = source, function
        self.statements = list(statements_in(function))
        # The later lines come first: of two that are alike, the second is the copy with the slip.
        self.nodes = [*dict.fromkeys(n for one in self.statements[::-1] for n in ast.walk(one))]
        self.called = [node.func for node in self.nodes if isinstance(node, ast.Call)]
        names = [node.id for node in self.called if isinstance(node, ast.Name)]
        self.functions = [name for name in dict.fromkeys(names) if not hasattr(builtins, name)]
        stores = [one for one in self.nodes if type(one) is ast.Name and type(one.ctx) is ast.Store]
        self.sets = [(one.lineno, one.arg) for one in ast.walk(function) if type(one) is ast.arg]
        self.sets += sorted((one.lineno, one.id) for one in stores)  # each line and its variable

    def edits(self) -> Iterator[Edit]:
        yield from self.of_words()
        for node in self.nodes:
            is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
            if isinstance(node, ast.expr) and is_read and node not in self.called:
                yield from self.off_by_one(node)
                yield from self.of_expression(node)
        for statement in self.statements:
            yield from self.of_statement(statement)
        for line, is_near, splices in blocks.moves(self.source, self.function):
            yield Edit(NEAR if is_near else OTHER, "misplaced statement", line, splices)
        yield from self.additions()

    def filled(self, forms: str, line: int, **known: str) -> Iterator[str]:
        """The alternatives, with their holes filled in every way."""
        set_by_then = [*dict.fromkeys(name for number, name in self.sets if number <= line)]
        choices = {"V": set_by_then, "W": set_by_then, "F": self.functions, "N": NOTHING}
        for form in forms.split("|"):
            free = sorted(set(_HOLE.findall(form)) - set(known))
            for chosen in product(*(choices[hole] for hole in free)):
                values = known | dict(zip(free, chosen))
                yield "".join(values.get(part, part) for part in _HOLE.split(form))

    def rewritten(self, text: str, rules: Rules, line: int) -> Iterator[Change]:
        for (rank, slip), changes in rules.items():
            for written, meant in changes.items():
                found = _pattern(written).fullmatch(text)
                if found and found.groupdict().get("F") in [None, *self.functions]:
                    for new in self.filled(meant, line, **found.groupdict()):
                        yield rank, slip, new

    def of_words(self) -> Iterator[Edit]:
        start, end = self.source.start(self.statements[0]), self.source.end(self.function)
        for word in _WORD.finditer(self.source.text, start, end):
            line = self.source.text.count("\n", 0, word.start()) + 1
            for (rank, slip), changes in slips.WORDS.items():
                for new in self.filled(changes[word[0]], line) if word[0] in changes else []:
                    yield Edit(rank, slip, line, [Splice(*word.span(), new)])

    def of_expression(self, node: ast.expr) -> Iterator[Edit]:
        source, line, text = self.source, node.lineno, self.source.of(node)
        changes = list(self.rewritten(text, slips.EXPRESSIONS, line))
        kind = type(source.parents[node]).__name__.replace("comprehension", "For")
        is_whole = isinstance(node, ast.Name | ast.Call | ast.Subscript) or kind == "Return"
        is_whole &= not source.text.endswith("len(", 0, source.start(node))
        is_whole &= bool(names_in(node)) and not (kind == "Assign" and text.isupper())
        for (rank, slip), forms in slips.FORMS.items() if is_whole else []:
            changes += [(rank, slip, t) for t in self.filled(forms.get(kind, "A"), line, A=text)]
        if isinstance(node, ast.Name) and not text.isupper():
            rank = OTHER if text in self.filled("V", len(source.lines)) else NEAR  # it is misspelt
            changes += [(rank, "wrong variable", name) for name in self.filled("V", line)]
        yield from (Edit(rank, slip, line, [source.put(node, new)]) for rank, slip, new in changes)
        for one, other in pairwise(_parts(node)):
            swap = [source.put(one, source.of(other)), source.put(other, source.of(one))]
            yield Edit(NEAR, "wrong order", line, swap)

    def off_by_one(self, node: ast.expr) -> Iterator[Edit]:
        """A number goes up or down, or a bound gains or loses its `+ 1`."""
        text, parent, line = self.source.of(node), self.source.parents[node], node.lineno
        base, offset = re.findall(r"(.*?)\s*([-+]\s*1|)$", text, re.DOTALL)[0]
        now, rank, slip = int(offset.replace(" ", "") or 0), NEAR, "off by one"
        is_a_bound = isinstance(parent, _BOUNDS) or f"({text})" in self.source.lines[line - 1]
        if re.fullmatch(r"-?\d+", text) and not isinstance(getattr(parent, "op", 0), ast.Mult):
            new = [str(int(text) + step) for step in (1, 2, -1, -2)]
            slip = "wrong position" if isinstance(parent, ast.Subscript) else slip
        elif isinstance(node, ast.Name | ast.Call | ast.BinOp) and is_a_bound:
            new = [f"{base} + {now + step}".replace("+ -", "- ") for step in (1, 2, -1, -2)]
            new = [one.removesuffix(" + 0") for one in new]
            rank = NEAR if offset or isinstance(parent, ast.Slice | ast.Call) else OTHER
        else:
            return
        for once, twice in new[:2], new[2:]:
            splices = [self.source.put(node, once)], [self.source.put(node, twice)]
            yield Edit(rank, slip, line, *splices)

    def of_statement(self, node: ast.stmt) -> Iterator[Edit]:
        source, line, heading = self.source, node.lineno, self.source.heading(node)
        for rank, splices in zip((NEAR, OTHER), blocks.removals(source, node)):
            yield Edit(rank, "needless code", line, splices)
        changes = list(self.rewritten(heading, slips.STATEMENTS, line))
        if isinstance(node, ast.Expr) and not changed_in(node) and "yield" not in heading:
            changes += self.rewritten(heading, slips.THROWN_AWAY, line)
        end = source.start(node) + len(heading)
        for rank, slip, new in changes:
            yield Edit(rank, slip, line, [source.put(node, new)._replace(end=end)])
        name = heading.partition(" = ")[0]
        if name in map(source.of, self.called):  # the variable hides a function
            uses = [one for one in self.nodes if getattr(one, "id", "") == name]
            renaming = [source.put(one, f"my_{name}") for one in uses if one not in self.called]
            yield Edit(EVIDENT, "wrong variable", line, renaming)

    def additions(self) -> Iterator[Edit]:
        for gap in blocks.gaps_in(self.source, self.function):
            above = [one for one in [self.function, *self.statements] if one.lineno <= gap.line]
            for kind, statement in product(gap.kinds(), above):
                heading, line = self.source.heading(statement), gap.line + (not gap.above)
                for rank, slip, new in self.rewritten(heading, slips.STEPS[kind], gap.line):
                    yield Edit(rank, slip, line, [gap.filled(self.source, new)])


def _parts(node: ast.expr) -> list[ast.expr]:
    """The parts that may be in the wrong order."""
    match node:
        case ast.BinOp(one, _, other) | ast.Subscript(ast.Subscript(_, one), other):
            return [one, other]
        case ast.BoolOp(_, parts) | ast.Call(_, parts) | ast.Tuple(parts):
            return parts
    return []


@cache
def _pattern(written: str) -> re.Pattern[str]:
    """The left side of a rule. Spaces around a sign don't matter."""
    parts: list[str] = []
    for word in re.findall(r"\w+|\S", written):
        if not _HOLE.fullmatch(word):
            parts.append(rf"\b{word}\b" if word.isalnum() else re.escape(word))
        elif f"<{word}>" in "".join(parts):
            parts.append(f"(?P={word})")
        else:
            parts.append(f"(?P<{word}>{_FILLINGS.get(word, '.+?')})")
    return re.compile(r"\s*".join(parts))
