"""Cut code cells into top-level statements, so that a bad one spoils no other."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

ANY_NAME = "*"  # what a statement binds if it may matter to every answer
_WRAPPER = re.compile(r"\A(\s*)%%(?:time|timeit|capture|prun)\b.*|^([ \t]*)%time +", re.MULTILINE)
_NEW_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class Statement(NamedTuple):
    kind: str  # 'import', 'definition', 'stub', 'other', or 'broken'
    source: str
    line: int  # in its cell
    binds: frozenset[str]  # the global names that it gives a value
    uses: frozenset[str] = frozenset()  # those that it reads, in its functions too
    alters: frozenset[str] = frozenset()  # `table` in `table[0] = 1` and `table.append(1)`
    meaning: str = ""  # the source without comments and layout; if broken, the error
    cell: int = -1


@lru_cache(maxsize=500)
def statements_in(cell: str) -> list[Statement]:
    """Magics and shell commands become calls of `get_ipython`, which no answer needs."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return _parsed(cell, 0)
        except _UNPARSABLE:
            return list(_salvaged(_without_magics(cell).split("\n")))


def _without_magics(cell: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    cell = _WRAPPER.sub(r"\1\2", cell)
    blank_lines = cell[: len(cell) - len(cell.lstrip())].count("\n")
    try:
        return "\n" * blank_lines + str(TransformerManager().transform_cell(cell))
    except Exception:  # it gives up on some broken code
        return cell


def _salvaged(lines: list[str]) -> Iterator[Statement]:
    """The pieces between unindented lines that parse, alone or joined to the next few."""
    starts = [n for n, line in enumerate(lines) if n and _NEW_STATEMENT.match(line)]
    cuts, done = [0, *starts, len(lines)], 0
    for index, (start, end) in enumerate(pairwise(cuts), 1):
        if start < done:
            continue
        errors = []
        for stop in cuts[index : index + 50]:
            try:
                yield from _parsed("\n".join(lines[start:stop]), start)
                done = stop
                break
            except _UNPARSABLE as error:
                errors.append(error)
                if not (lines[start].startswith("@") or re.search("never cl|triple", str(error))):
                    break
        if done <= start:
            yield _broken(lines[start:end], start, errors[0])


def _broken(lines: list[str], offset: int, error: Exception) -> Statement:
    number = min(getattr(error, "lineno", None) or 1, len(lines))
    message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    detail = (
        f"Line {offset + number} of the cell:\n    {lines[number - 1].strip()[:200]}\n{message}"
    )
    source = "\n".join(lines)
    names = re.findall(r"^[ \t]*def +(\w+)", source, re.MULTILINE)
    return Statement("broken", source, offset + 1, frozenset(names), meaning=detail)


def _parsed(text: str, offset: int) -> list[Statement]:
    lines, found = text.split("\n"), []
    for node in ast.parse(text).body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in list(node.names):  # one at a time, since one may fail or be slow
                node.names = [alias]
                found.append(_statement(node, ast.unparse(node), offset + first))
        elif hasattr(node, "body"):
            source = "\n".join(lines[first - 1 : node.end_lineno])
            found.append(_statement(node, source, offset + first))
        else:  # it may share its line
            found.append(_statement(node, ast.unparse(node), offset + first))
    return found


def _statement(node: ast.stmt, source: str, line: int) -> Statement:
    meaning, kind = ast.unparse(node), _kind(node)
    compile(source, "cell", "exec")  # some errors, such as a stray `return`, show only now
    top = symtable.symtable(source, "cell", "exec")
    symbols = [*top.get_symbols(), *_inner_globals(top)]
    binds = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    uses = {s.get_name() for s in symbols if s.is_referenced()}
    if isinstance(node, ast.Delete):
        binds = set()
    if re.match(r"from \S+ import \*|(sys\.)?setrecursionlimit\(", meaning):
        binds.add(ANY_NAME)
    alters = set(map(_altered, ast.walk(node))) & uses if kind == "other" else set()
    names = frozenset(binds), frozenset(uses), frozenset(alters)
    return Statement(kind, source, line, *names, meaning)


def _inner_globals(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from (symbol for symbol in child.get_symbols() if symbol.is_global())
        yield from _inner_globals(child)


def _altered(node: ast.AST) -> str:
    match node:
        case (
            ast.Attribute(value=inner, ctx=ast.Store())
            | ast.Subscript(value=inner, ctx=ast.Store() | ast.Del())
            | ast.Call(func=ast.Attribute(value=inner))
        ):
            return re.split(r"\W", ast.unparse(inner))[0]
    return ""


def _kind(node: ast.stmt) -> str:
    match node:
        case ast.Import() | ast.ImportFrom():
            return "import"
        case ast.FunctionDef(body=body) if all(map(_is_filler, body)):
            return "stub"
        case ast.FunctionDef() | ast.ClassDef() | ast.Assign(value=ast.Lambda()):
            return "definition"
    return "other"


def _is_filler(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
    return isinstance(node, ast.Raise) and "NotImplementedError" in ast.unparse(node)
