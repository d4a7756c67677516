"""What can be told about a learner's function without calling it."""

import ast
import dis
import inspect
import linecache
import symtable
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

Function = Callable[..., Any]


def namespace(function: Function) -> dict[str, Any]:
    """The global variables that the function sees: the notebook's, as a rule."""
    if isinstance(function, type):  # the methods that @dataclass adds come after the learner's
        return next(map(namespace, _methods(function)), {})
    return getattr(inspect.unwrap(function), "__globals__", {})


def accepts(function: Function, arguments: Sequence[Any]) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # some built-in functions don't tell
        pass
    return True


def cell_lines(code: CodeType) -> tuple[list[str], int]:
    """The lines of the cell that holds the code, and how many blank lines stood above them.

    IPython drops those, so its line numbers are lower than the ones that the learner sees.
    """
    lines = linecache.getlines(code.co_filename)
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    for typed in reversed(shell.history_manager.input_hist_raw if shell else []):
        if lines and typed.strip() == "".join(lines).strip():
            return lines, typed[: typed.index(typed.strip())].count("\n")
    return lines, 0


def definition(code: CodeType) -> ast.FunctionDef | None:
    """The `def` that the code was made from, if its source can be had."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                first = node.decorator_list[0] if node.decorator_list else node
                if first.lineno == code.co_firstlineno:
                    return node
    return None


def global_names(source: str) -> tuple[set[str], set[str]]:
    """Those that the source binds and those that it uses, in its functions too."""
    scopes, bound, used = [symtable.symtable(source, "cell", "exec")], set(), set()
    for scope in scopes:
        scopes += scope.get_children()
        symbols = [one for one in scope.get_symbols() if one.is_global() or scope is scopes[0]]
        bound |= {one.get_name() for one in symbols if one.is_assigned() or one.is_imported()}
        used |= {one.get_name() for one in symbols if one.is_referenced()}
    return bound, used


def _methods(kind: type) -> list[FunctionType]:
    return [value for value in vars(kind).values() if isinstance(value, FunctionType)]


def is_untouched(function: Function, starter: str = "") -> bool:
    """Is it still a stub, or still the `starter`, the source that a bug hunt began with?

    A stub's body is `...`, `pass` or `raise NotImplementedError`. So is each of a class's.
    """
    if isinstance(function, type) and function.__bases__ == (object,):
        return function.__module__ != "builtins" and all(map(is_untouched, _methods(function)))
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return False
    if starter and (node := definition(code)):
        given: Any = ast.parse(starter).body[0]
        if _statements(node) == _statements(given):
            return True
    used = [
        step.argval
        for step in dis.get_instructions(code)
        if step.opname.startswith(("LOAD", "STORE", "BUILD", "RETURN_CONST"))
    ]
    return used == [None] or (used[:1] == ["NotImplementedError"] and len(used) <= 2)


def _statements(node: ast.FunctionDef) -> list[str]:
    """The body, whatever its comments, its spacing and its docstring."""
    return [ast.dump(statement) for statement in node.body[bool(ast.get_docstring(node)) :]]
