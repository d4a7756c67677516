"""The answer's cell as text. A change is made to the text, so what we show is what we tried.

Helpers in other cells are never changed. Other code may rely on them, which our cases can't tell.
"""

import ast
import difflib
import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from course_lib.checking.diagnosis.code import Code


class Splice(NamedTuple):
    """The characters from `start` to `end` give way to `new`."""

    start: int
    end: int
    new: str = ""


class Source:
    def __init__(self, text: str, code: Code) -> None:
        self.text, self.code, self.tree = text, code, ast.parse(text)
        self.lines = [f"{line}\n" for line in text.split("\n")]
        self.starts = [0, *accumulate(map(len, self.lines))]
        nodes: list[Any] = list(ast.walk(self.tree))
        self.parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        cells = [cell for cell in code.cells if cell.lines == code.cells[0].lines]
        own = {cell.function for cell in cells if not cell.is_another_answer}
        self.own: Any = ast.Module([f for f in self.tree.body if vars(f).get("name") in own], [])
        self.seen: dict[tuple[int, str], ast.stmt] = {}

    def start(self, node: Any) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, column: int) -> int:
        """A tree counts columns in bytes, and ■ has three."""
        return self.starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def of(self, node: ast.AST) -> str:
        return self.text[self.start(node) : self.end(node)]

    def heading(self, statement: ast.stmt) -> str:
        """The statement's first line, which is all of most statements."""
        return re.sub(r":\s*#.*", ":", self.of(statement).partition("\n")[0].rstrip())

    def margin(self, node: Any) -> str:
        line: str = self.lines[node.lineno - 1]
        return line.removesuffix(line.lstrip())

    def put(self, node: ast.AST, new: str) -> Splice:
        """Other text in place of the node. Any further lines of it are indented to match."""
        return Splice(self.start(node), self.end(node), new.replace("\n", f"\n{self.margin(node)}"))

    def after(self, splices: Sequence[Splice]) -> str:
        """Of two lines that are added at one place, the more deeply indented comes first."""
        text = self.text
        for start, end, new in sorted(splices, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def tree_after(self, splices: Sequence[Splice]) -> ast.Module | None:
        """All of the code with these changes made, unless they overlap or are not Python."""
        if any(one.end > other.start for one, other in pairwise(sorted(splices))):
            return None
        try:
            edited: list[Any] = ast.parse(text := self.after(splices)).body
        except SyntaxError:
            return None
        new = {getattr(one, "name", ""): one for one in self._shared(edited, text.split("\n"))}
        functions: list[Any] = self.code.tree.body
        own = {function.name for function in self.own.body}
        return ast.Module([new[one.name] if one.name in own else one for one in functions], [])

    def _shared(self, statements: list[Any], lines: list[str]) -> list[Any]:
        """Use one node for each statement that variants have in common, to prepare it only once."""
        found = []
        for one in statements:
            key = one.col_offset, "\n".join(lines[one.lineno - 1 : one.end_lineno])
            if key not in self.seen or getattr(one, "decorator_list", None):
                self.seen[key] = one
                for block in {"body", "orelse"} & set(one._fields):
                    setattr(one, block, self._shared(getattr(one, block), lines))
            found.append(self.seen[key])
        return found

    def diff(self, splices: Sequence[Splice]) -> str:
        """The lines that go and come, each group between the lines that stay."""
        before, after = self.text.splitlines(), self.after(splices).splitlines()
        lines = list(difflib.unified_diff(before, after, n=1, lineterm=""))[3:]
        return "\n".join("  …" if line[:2] == "@@" else f"{line[0]} {line[1:]}" for line in lines)
