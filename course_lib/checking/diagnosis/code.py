"""The learner's code as one syntax tree: the answer, and the notebook's functions that it needs.

These may come from several cells, so a line of the tree is numbered as a *place*: place 200_007
is line 7 of the cell that holds the third function.
"""

import ast
import inspect
from collections.abc import Iterator
from types import FunctionType
from typing import Any, NamedTuple

from course_lib.exercises import find
from course_lib.running.functions import Function, cell_lines, definition, namespace

PLACES_PER_CELL = 100_000
IN_PLACE = {"append", "extend", "insert", "remove", "sort", "reverse", "add", "update", "clear"}
_SPARE = ["FILLED", "EMPTY", "UNKNOWN", "Fraction", "ceil"]  # a change may bring these in


class Cell(NamedTuple):
    function: str  # the name of the function that we came to it for
    lines: list[str]
    blank_lines_above: int
    is_another_answer: bool


class Code(NamedTuple):
    tree: ast.Module  # a statement for each function, with the answer first
    cells: list[Cell]  # the cell of each
    aliases: dict[str, str]  # the variables that hold these functions, and each one's `def` name
    others: dict[str, Any]  # all the other variables of the notebook that the code mentions

    def line(self, place: int) -> int:
        """The number that the learner sees beside this place."""
        index, number = divmod(place, PLACES_PER_CELL)
        return number + self.cells[index].blank_lines_above

    def may_be_at_fault(self, place: int) -> bool:
        """The answer to another exercise has passed a check of its own, so it is not suspected."""
        return not self.cells[place // PLACES_PER_CELL].is_another_answer


class Finding(NamedTuple):
    """Something that is amiss at one place in the learner's `Code`."""

    place: int
    slip: str  # its kind in a few words, such as 'wrong variable'; a class report counts these
    words: str  # what to look for there, without the fix
    question: str = ""  # the first hint, which leads on from those words
    is_whole: bool = False  # we know the function, which begins at `place`, but not the line


class Diagnosis(NamedTuple):
    """The finding that a card shows, as data that JSON can carry out of a sandbox."""

    line: int  # as the learner counts, in the cell that holds it
    function: str  # the one that the line is in
    slip: str
    words: str
    excerpt: list[str]  # the line among its neighbours
    first: int  # the number of the excerpt's first line
    hints: list[str]  # each tells more than the one before, and only the last shows a change


def read_code(answer: Function) -> Code | None:
    """The answer's code, or None if we can't have its source."""
    code, notebook = Code(ast.Module([], []), [], {}, {}), namespace(answer)
    to_read: list[tuple[str, Any]] = [("", answer)]
    for variable, value in to_read:
        is_theirs = callable(value) and namespace(value) is notebook
        function = inspect.unwrap(value) if is_theirs else None
        node = definition(function.__code__) if isinstance(function, FunctionType) else None
        if not (function and node):
            code.others[variable] = value
            continue
        code.aliases[variable or node.name] = node.name
        if node.name not in [cell.function for cell in code.cells]:
            code.tree.body.append(ast.increment_lineno(node, len(code.cells) * PLACES_PER_CELL))
            is_another_answer = bool(variable and find(variable))
            code.cells.append(Cell(node.name, *cell_lines(function.__code__), is_another_answer))
            visible = notebook | dict(inspect.getclosurevars(function).nonlocals)
            called = [ast.unparse(one.func) for one in ast.walk(node) if type(one) is ast.Call]
            wanted = {*names_in(node)} - {*variables(node)} | {*called, *_SPARE}
            new = wanted.intersection(visible).difference(dict(to_read))
            to_read += [(name, visible[name]) for name in sorted(new)]
    return None if "" in code.others else code


def variables(function: ast.AST) -> list[str]:
    """The parameters and the variables that a function sets, in its inner functions too."""
    nodes = list(ast.walk(function))
    found = [one.arg for one in nodes if isinstance(one, ast.arg)]
    found += [one.id for one in nodes if isinstance(one, ast.Name) and type(one.ctx) is ast.Store]
    outer = [name for one in nodes if isinstance(one, ast.Global) for name in one.names]
    return [name for name in dict.fromkeys(found) if name not in outer]


def names_in(node: ast.AST) -> list[str]:
    return [one.id for one in ast.walk(node) if isinstance(one, ast.Name)]


def statements_in(node: ast.AST) -> Iterator[ast.stmt]:
    """The statements inside a node, in the order of their lines and without docstrings."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt) and not is_filler(child):
            yield child
        if not isinstance(child, ast.expr):
            yield from statements_in(child)


def is_filler(statement: ast.stmt) -> bool:
    """Is it a docstring or a `...`?"""
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def setters(node: ast.AST, name: str) -> list[ast.stmt]:
    """The statements inside a node that give the variable a value, or change it in place."""
    parts = {one: one.target if isinstance(one, ast.For) else one for one in statements_in(node)}
    simple = {statement: own for statement, own in parts.items() if not hasattr(own, "body")}
    return [one for one, own in simple.items() if name in variables(own) + changed_in(own)]


def changed_in(node: ast.AST) -> list[str]:
    """The variables whose values are changed in place, anywhere in the node."""
    changed = []
    for one in ast.walk(node):
        match one:
            case ast.Call(ast.Attribute(value, method)) if method in {*IN_PLACE, "pop", "discard"}:
                changed.append(value)
            case ast.Subscript(value, _, ast.Store() | ast.Del()) | ast.AugAssign(value):
                changed.append(value)
    return [ast.unparse(value).partition("[")[0] for value in changed]
