"""Cut code cells into top-level statements, so that a bad one spoils no other.

A cell's *Python* is its text with magics and unreadable lines made harmless, and with every line
where the student has it. A statement *binds* the global names that it gives a value, and *uses*
those that it reads, in its functions too.
"""

import ast
import linecache
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import PureWindowsPath
from types import FunctionType
from typing import Any, NamedTuple

from course_lib.running.functions import global_names, is_untouched

MAX_ERRORS = 30  # of syntax in one cell, after which it is given up
ANY_NAME = "*"  # what `from math import *` binds
COMMANDS = ("check", "hint", "solution", "progress", "ready", "predict", "debug", "review")
_NEVER_RUN = (*COMMANDS, "assert_passes", "register_examples")
_TIMER = re.compile(r"\A(\s*)%%(?:time|timeit|capture|prun)\b.*|(^[ \t]*|= *)%time +", re.MULTILINE)
_RUN_FILE = re.compile(r"^([ \t]*)%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)?[ \t]*$", re.MULTILINE)
_WRITE_FILE = re.compile(r"\s*%%(?:writefile|file) +(-a +)?(.+)\n")
_MAGIC = re.compile(r"^([ \t]*)get_ipython\(\)\..*", re.MULTILINE)
_NEW_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_BINDING = re.compile(r"(?:^[ \t]*(?:def|class) +|^(?=\w+ *=))(\w+)", re.MULTILINE)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class Statement(NamedTuple):
    kind: str  # 'import', 'definition', 'stub', 'command', 'file', 'broken' or 'other'
    source: str  # its own lines
    meaning: str = ""  # the source without comments and layout
    line: int = 1  # in its cell
    binds: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()
    python: str = ""  # its cell's
    number: int = 0  # its place in `top_level(python)`
    cell: int = -1
    error: str = ""  # why it is broken


def top_level(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements, with imports split up and the lessons' `if ready(...):` blocks opened."""
    for node in nodes:
        match node:
            case ast.If(test=ast.Call(func=ast.Name("ready" | "predict")), orelse=[]):
                yield from top_level(node.body)
            case ast.Import(names) | ast.ImportFrom(names=names):  # one may fail, or be slow
                fields: list[Any] = [vars(node) | {"names": [name]} for name in names]
                yield from (type(node)(**one) for one in fields)
            case _:
                yield node


@lru_cache(maxsize=500)  # a class shares most cells, and parsing them takes 20 to 40 ms a notebook
def statements_in(cell: str) -> list[Statement]:
    """A `%%writefile` cell is one statement. Shell lines and other magics are left out."""
    if found := _WRITE_FILE.match(cell):
        return [file(found[2].strip(" '\""), cell[found.end() :], "a" if found[1] else "w")]
    with warnings.catch_warnings(action="ignore"):
        try:
            return _parsed(cell)
        except _UNPARSABLE:
            lines = _without_magics(cell).split("\n")
        broken = list[Statement]()
        while len(broken) < MAX_ERRORS:
            try:
                return sorted([*_parsed("\n".join(lines)), *broken], key=lambda one: one.line)
            except _UNPARSABLE as error:
                broken.append(_take_out(lines, error))
        binds = frozenset(_BINDING.findall(cell))
        return [Statement("broken", cell, binds=binds, error=broken[0].error)]


def file(name: str, content: str, mode: str = "w") -> Statement:
    """The statement that writes this file, inside the working folder."""
    path = PureWindowsPath(name)  # which knows both kinds of slash
    name = path.name if path.anchor or ".." in path.parts else path.as_posix()
    python = f"print({content!r}, file=open({name!r}, {mode!r}, encoding='utf-8'), flush=True)"
    return Statement("file", f"%%writefile {name}", python, python=python)


def is_as_given(source: str, name: str, starter: str = "") -> bool:
    """Does the source define `name` as a stub, or as a bug hunt's starter? None of it is run."""
    match ast.parse(source).body:
        case [ast.ClassDef(bases=bases, body=body)]:
            parts = [node for node in body if not isinstance(node, ast.Expr | ast.Pass)]
            stubs = [is_as_given(ast.unparse(node), getattr(node, "name", "")) for node in parts]
            return all(stubs) and not bases
    linecache.cache["statement"] = len(source), None, source.splitlines(True), "statement"
    constants = compile(source, "statement", "exec").co_consts
    bodies = [code for code in constants if getattr(code, "co_name", "") == name]
    return bool(bodies) and is_untouched(FunctionType(bodies[0], {}), starter)


def _without_magics(cell: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    cell = _RUN_FILE.sub(r"\1from \2 import *", _TIMER.sub(r"\1\2", cell))
    blank_lines = cell[: len(cell) - len(cell.lstrip())].count("\n")
    try:
        return "\n" * blank_lines + _MAGIC.sub(r"\1pass", TransformerManager().transform_cell(cell))
    except Exception:  # it gives up on some broken code
        return cell


def _take_out(lines: list[str], error: Exception) -> Statement:
    """Blank the piece that has the error: from one unindented line down to the next."""
    number = min(getattr(error, "lineno", None) or 1, len(lines))
    pairs = enumerate(zip(["", *lines], lines))
    starts = [n for n, (above, line) in pairs if _NEW_STATEMENT.match(line) and above[:1] != "@"]
    start = max((n for n in starts if n < number), default=0)
    end = min((n for n in starts if n >= number), default=len(lines))
    with suppress(*_UNPARSABLE):  # if this piece is sound, the one above it is unfinished
        _parsed("\n".join(lines[start:end]))
        start, end = max(n for n in starts if n < start), start
        number = start + 1
    place = f"Line {number} of the cell:\n    {lines[number - 1].strip()[:200]}"
    detail = f"{place}\n{type(error).__name__}: {getattr(error, 'msg', error)}"
    source, lines[start:end] = "\n".join(lines[start:end]), [""] * (end - start)
    binds = frozenset(_BINDING.findall(source))
    return Statement("broken", source, line=start + 1, binds=binds, error=detail)


def _parsed(python: str) -> list[Statement]:
    lines, found = python.split("\n"), []
    for number, node in enumerate(top_level(ast.parse(python).body)):
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        source, meaning = "\n".join(lines[first - 1 : node.end_lineno]), ast.unparse(node)
        compile(ast.Module([node], []), "cell", "exec")  # a stray `return` shows only now
        kind, (binds, uses) = _kind(node, meaning), map(frozenset, global_names(meaning))
        binds |= {ANY_NAME} if meaning.endswith(" import *") else _offered_as(node)
        found.append(Statement(kind, source, meaning, first, binds, uses, python, number))
    return found


def _offered_as(node: ast.stmt) -> set[str]:
    """`check(mine, "check_row")` makes `mine` an answer to that exercise."""
    match node:
        case ast.Expr(ast.Call(ast.Name("check"), [_, *others], keywords)):
            values = [*others, *(keyword.value for keyword in keywords)]
            return {ast.unparse(value).strip("'") for value in values}
    return set()


def _kind(node: ast.stmt, meaning: str) -> str:
    match node:
        case ast.Import() | ast.ImportFrom():
            return "import"
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return "stub" if is_as_given(meaning, name) else "definition"
        case ast.Expr(ast.Call(ast.Name(name))) if name in _NEVER_RUN and not _offered_as(node):
            return "command"
    return "other"
