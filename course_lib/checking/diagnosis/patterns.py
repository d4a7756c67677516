"""What the code shows without being run: slips that have a shape of their own.

Linters know some of these. But those that do are too large to load in a browser, and their
messages give the fix away.
"""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from course_lib.checking.diagnosis.code import (
    IN_PLACE,
    Code,
    changed_in_place,
    is_filler,
    names_in,
    parents_in,
    statements_in,
    variables,
)
from course_lib.checking.diagnosis.finding import Finding

_ONLY_A_RESULT = {
    "sorted", "reversed", "list", "tuple", "set", "str", "int", "float", "sum", "len", "min", "max",
    "replace", "upper", "lower", "strip", "split", "join", "astype", "copy", "escape",
}  # fmt: skip


def patterns(code: Code) -> Iterator[Finding]:
    """The findings in each function, the surest first."""
    own = {node.name: node for node in ast.walk(code.tree) if isinstance(node, ast.FunctionDef)}
    parents = parents_in(code.tree)
    for function in code.tree.body:
        assert isinstance(function, ast.FunctionDef)
        if not code.may_be_at_fault(function.lineno):
            continue
        yield from _stray_globals(function, code)
        yield from _neighbours(function)
        for node in ast.walk(function):
            found = _lost_value(node, own) or _lost_none(node, parents) or _shared_list(node)
            found = found or _false_test(node) or _mistyped_text(node, function)
            found = found or _uncalled(node, parents, set(own) - set(variables(function)))
            if found:
                yield Finding(getattr(node, "lineno", 0), *found)
            if isinstance(node, ast.For | ast.While):
                yield from _loop_slips(node)
                if not isinstance(parents[node], ast.For | ast.While):
                    yield from _one_collection_reused(node)
            elif isinstance(node, ast.FunctionDef):
                yield from _parameter_slips(node)


def _stray_globals(function: ast.FunctionDef, code: Code) -> Iterator[Finding]:
    unused = [one.arg for one in function.args.args if one.arg not in names_in(function)]
    data = {name for name, value in code.others.items() if _is_data(value) and not name.isupper()}
    data -= set(variables(function))
    for node in ast.walk(function):
        if unused and isinstance(node, ast.Name) and node.id in data:
            yield Finding(
                node.lineno,
                "variable from outside",
                f"`{node.id}` is a variable of the notebook, and is the same in every call. "
                f"Meanwhile the parameter `{unused[0]}` is never used.",
            )


def _is_data(value: Any) -> bool:
    return not callable(value) and type(value).__name__ != "module"


def _lost_value(node: ast.AST, own: dict[str, ast.FunctionDef]) -> tuple[str, str] | None:
    match node:
        case ast.Expr(ast.Compare()):
            return "lost result", "This line asks a question and drops the answer. Nothing changes."
        case ast.Expr(ast.Attribute(_, name)):
            return "missing call", f"`{name}` is only named here. It is never called."
        case ast.Expr(ast.BinOp() | ast.Name() | ast.Subscript() | ast.ListComp()):
            return "lost result", "This line works out a value and throws it away."
        case ast.Expr(ast.Call(ast.Name(name))) if name in own and _is_generator(own[name]):
            return "lost result", f"`{name}` is a generator, and nothing takes what it yields."
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(_, name))):
            if name in _ONLY_A_RESULT or (name in own and _only_returns(own[name])):
                return "lost result", f"`{name}` gives back a result, and this line throws it away."
        case ast.Yield(ast.Call(ast.Name(name))) if name in own and _is_generator(own[name]):
            return (
                "lost result",
                "This yields a whole generator as one item, and not what is in it.",
            )
    return None


def _is_generator(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function))


def _only_returns(function: ast.FunctionDef) -> bool:
    """Does it give a result, and change nothing but its own variables?"""
    nodes = list(ast.walk(function))
    made = {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}
    has_effects = any(
        changed_in_place(node) not in {None, *made} or isinstance(node, ast.Nonlocal | ast.Global)
        for node in nodes
    )
    return not has_effects and any(isinstance(node, ast.Return) and node.value for node in nodes)


def _lost_none(node: ast.AST, parents: dict[ast.AST, ast.AST]) -> tuple[str, str] | None:
    match node:
        case ast.Call(ast.Attribute(ast.Name(name), method)) if method in IN_PLACE and name != "np":
            if isinstance(parents[node], ast.Assign | ast.Return | ast.Call | ast.For | ast.BinOp):
                return "lost result", f"`{method}` changes `{name}` itself, and gives back `None`."
    return None


def _shared_list(node: ast.AST) -> tuple[str, str] | None:
    match node:
        case ast.BinOp(ast.List([ast.List() | ast.ListComp() | ast.BinOp(ast.List())]), ast.Mult()):
            return "shared state", "`*` repeats one and the same inner list. It makes no copies."
        case ast.Assign([_, _, *_], ast.List() | ast.Dict()):
            return "shared state", "These names all stand for one and the same collection."
    return None


def _false_test(node: ast.AST) -> tuple[str, str] | None:
    match node:
        case ast.BoolOp(ast.Or(), [ast.Compare(), *_, ast.Constant() | ast.Name() as last]):
            if isinstance(last, ast.Constant) or last.id.isupper():
                alone = ast.unparse(last)
                return "comparison", f"After `or`, `{alone}` stands alone. It is not compared."
        case ast.Compare(_, [ast.Is() | ast.IsNot()], [other]):
            if ast.unparse(other) not in ("None", "True", "False") and not isinstance(
                other, ast.Name
            ):
                return "comparison", "`is` asks if these are one object, not if they are equal."
    return None


def _mistyped_text(node: ast.AST, function: ast.FunctionDef) -> tuple[str, str] | None:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        if node.value in ("/n", "/t"):
            return (
                "wrong value",
                f"`{node.value!r}` is two ordinary characters: a slash and a letter.",
            )
        if node.value in ("True", "False"):
            return "quotes", f"In quotes, `{node.value!r}` is only text."
        is_formatted = ".format" in ast.unparse(function)
        if not is_formatted and any(f"{{{name}}}" in node.value for name in variables(function)):
            return "wrong value", "The braces in this string are only text. Nothing is filled in."
    return None


def _uncalled(
    node: ast.AST, parents: dict[ast.AST, ast.AST], functions: set[str]
) -> tuple[str, str] | None:
    is_a_value = isinstance(parents.get(node), ast.BinOp | ast.Compare | ast.If | ast.UnaryOp)
    if isinstance(node, ast.Name) and node.id in functions and is_a_value:
        return "missing call", f"`{node.id}` is a function, and is not called here."
    return None


def _neighbours(function: ast.FunctionDef) -> Iterator[Finding]:
    for node in [function, *statements_in(function)]:
        for first, second in pairwise(getattr(node, "body", [])):
            if isinstance(first, ast.Return) and not is_filler(second):
                words = "This `return` ends the call, so the line after it never runs."
                yield Finding(first.lineno, "control flow", words)
            elif isinstance(first, ast.Assign) and isinstance(second, ast.Assign):
                there = ast.unparse(first.targets[0]), ast.unparse(first.value)
                if there == (ast.unparse(second.value), ast.unparse(second.targets[0])):
                    words = "This overwrites a value that the next line still needs."
                    yield Finding(first.lineno, "lost result", words)


def _one_collection_reused(loop: ast.For | ast.While) -> Iterator[Finding]:
    nodes = list(ast.walk(loop))
    made = {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}
    reused = {changed_in_place(node) for node in nodes} - made
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(_, "append"), [ast.Name(name)]) if name in reused:
                words = f"This stores `{name}` itself and not a copy, and later passes change it."
                yield Finding(node.lineno, "shared state", words)


def _loop_slips(loop: ast.For | ast.While) -> Iterator[Finding]:
    skips = any(isinstance(statement, ast.Continue) for statement in statements_in(loop))
    if not skips and (last := _certain_return(loop.body[-1])):
        words = "Every way through the loop's first pass ends in a `return`. No second pass comes."
        yield Finding(last.lineno, "misplaced statement", words)
    if isinstance(loop, ast.For):
        for statement in statements_in(loop):
            match statement:
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "remove" | "pop" | "insert"))):
                    if name == ast.unparse(loop.iter):
                        words = (
                            f"`{name}` changes while the loop goes through it, and items slip by."
                        )
                        yield Finding(statement.lineno, "shared state", words)
        match loop.body[-1]:
            case ast.Assign([ast.Name(name)]) if name == ast.unparse(loop.target):
                words = f"This gives `{name}` a new value, which the next pass replaces unused."
                yield Finding(loop.body[-1].lineno, "lost result", words)


def _certain_return(statement: ast.stmt) -> ast.Return | None:
    """The last `return`, if the statement ends in one whichever way it goes."""
    if isinstance(statement, ast.If) and statement.orelse and _certain_return(statement.body[-1]):
        return _certain_return(statement.orelse[-1])
    return statement if isinstance(statement, ast.Return) else None


def _parameter_slips(function: ast.FunctionDef) -> Iterator[Finding]:
    changed = {changed_in_place(node) for node in ast.walk(function)}
    for parameter, default in zip(function.args.args[::-1], function.args.defaults[::-1]):
        if isinstance(default, ast.List | ast.Dict) and parameter.arg in changed:
            words = f"The default for `{parameter.arg}` is made once, and all calls share it."
            yield Finding(default.lineno, "shared state", words)
    for parameter in function.args.args:
        match next((one for one in function.body if parameter.arg in names_in(one)), None):
            case ast.Assign([ast.Name(name)], value) as first if name == parameter.arg:
                if name not in names_in(value):
                    words = f"This replaces the parameter `{name}` before it has been used."
                    yield Finding(first.lineno, "overwritten parameter", words)
