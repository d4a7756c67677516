"""What the code shows without being run: slips that have a shape of their own.

Linters know some of these, but are too large to load in a browser, and give the fix away.
"""

import ast
from collections.abc import Iterator
from typing import Any

from course_lib.checking.diagnosis.code import (
    IN_PLACE,
    Code,
    Finding,
    changed_in,
)

_NEW = ("[", "{", "set(", "list(")  # how an expression begins that makes a collection
_ONLY_A_RESULT = {
    "sorted", "reversed", "list", "tuple", "set", "str", "int", "float", "sum", "len", "min", "max",
    "replace", "upper", "lower", "strip", "split", "join", "astype", "copy", "escape", "ValueError",
}  # fmt: skip


def patterns(code: Code) -> Iterator[Finding]:
    own = [node for node in ast.walk(code.tree) if isinstance(node, ast.FunctionDef)]
    pure = _ONLY_A_RESULT | {one.name for one in own if "yield " in ast.unparse(one)}
    for name, value in code.others.items():
        is_ours = str(getattr(value, "__module__", "")).startswith("course_lib.solutions")
        pure |= {name} if is_ours and getattr(value, "__annotations__", {}).get("return") else set()
    for function in own:
        if code.may_be_at_fault(function.lineno):
            for node in ast.walk(function):
                if found := _shape(node, pure):
                    yield Finding(getattr(node, "lineno", 0), *found)
                if isinstance(node, ast.For | ast.While):
                    yield from _in_loop(node)


def _shape(node: ast.AST, pure: set[str]) -> tuple[str, str] | None:
    match node:
        case ast.Expr(ast.Compare()):
            return "lost result", "This line asks a question and drops the answer. Nothing changes."
        case ast.Expr(ast.BinOp() | ast.Name() | ast.Subscript() | ast.Attribute()):
            return "lost result", "This line works out a value and throws it away."
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(_, name))) if name in pure:
            return "lost result", f"`{name}` gives back a result, and this line throws it away."
        case ast.Assign(value=ast.Call(ast.Attribute(_, name))) if name in IN_PLACE:
            return "lost result", f"`{name}` changes the collection itself, and gives back `None`."
        case ast.BinOp(ast.List([item]), ast.Mult()) if ast.unparse(item).startswith(_NEW):
            return "shared state", "`*` repeats one and the same collection. It makes no copies."
        case ast.FunctionDef(_, ast.arguments(_, given, defaults=[*_, ast.List() | ast.Dict()])):
            if (name := given[-1].arg) in changed_in(node):
                return "shared state", f"The default for `{name}` is made once. All calls share it."
        case ast.BoolOp(ast.Or(), [ast.Compare(), *_, ast.Constant() | ast.Name() as last]):
            if isinstance(last, ast.Constant) or last.id.isupper():
                return "comparison", f"After `or`, `{ast.unparse(last)}` is compared with nothing."
    return None


def _in_loop(loop: Any) -> Iterator[Finding]:
    nodes = list(ast.walk(loop))
    if (last := _certain_return(loop.body[-1])) and ast.Continue not in map(type, nodes):
        words = "Every way through the loop's first pass ends in a `return`. No second pass comes."
        yield Finding(last.lineno, "misplaced statement", words)
    items, item = (ast.unparse(getattr(loop, part, loop)) for part in ("iter", "target"))
    if ast.unparse(loop.body[-1]).startswith(f"{item} = "):
        words = f"This gives `{item}` a new value, which the next pass replaces unused."
        yield Finding(loop.body[-1].lineno, "lost result", words)
    for node in (node for node in nodes if isinstance(node, ast.Call)):
        if ast.unparse(node.func) in (f"{items}.remove", f"{items}.pop"):
            words = f"`{items}` changes while the loop goes through it, and items slip by."
            yield Finding(node.lineno, "shared state", words)


def _certain_return(statement: ast.stmt) -> ast.Return | None:
    """The last `return`, if the statement ends in one whichever way it goes."""
    if isinstance(statement, ast.If) and statement.orelse and _certain_return(statement.body[-1]):
        return _certain_return(statement.orelse[-1])
    return statement if isinstance(statement, ast.Return) else None
