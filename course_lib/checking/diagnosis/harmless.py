"""Run a copy of the learner's code, or a variant of it, so that it can do no harm.

The copy gets variables of its own, and only the tools that `safe` lists. It is also rewritten to
count its steps and to watch its values, since a variant may loop for ever or ask for 10 ** 10 ** 9.
"""

import __future__

import ast
import builtins
import copy
import operator
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from types import CodeType
from typing import Any

from course_lib.checking.diagnosis import safe
from course_lib.checking.diagnosis.code import Code
from course_lib.running.functions import Function
from course_lib.running.limits import Stopped
from course_lib.running.values import MAX_BITS, MAX_SIZE, encode

FILE = "<a copy of your code>"
_SKIP_ANNOTATIONS = __future__.annotations.compiler_flag
_GROWING = {ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift"}
_SMALL = 999  # the largest exponent, and the largest number that a costly function is given


class OutOfSteps(Stopped):
    """The copy has used up its steps, or has made a huge value."""


class Refused(Stopped):
    """The copy has reached for something that is not known to be safe."""


class Copier:
    """Makes the copies. Before each call of one, set `steps_left`."""

    def __init__(self, code: Code) -> None:
        self.code, self.steps_left = code, 0
        self.guarded: dict[ast.AST, ast.AST] = {}  # variants share most of their nodes
        self.compiled: dict[ast.AST, CodeType] = {}
        built_in = dict.fromkeys(dir(builtins), _refuse) | {"__import__": _import}
        built_in |= {name: getattr(builtins, name) for name in safe.NAMES["builtins"]}
        built_in |= dict.fromkeys(["print", "display"], lambda *_, **__: None)
        self.shared: dict[str, Any] = {"__name__": "__main__", "__builtins__": built_in}
        self.shared |= {"_step": self.step, "_each": partial(map, self.step), "_grow": self.grow}
        self.shared |= {"_modest": _modest, "_refuse": _refuse}
        self.shared["_unlisted"] = lambda owner, name: _refuse(getattr(owner, name))  # if it exists
        self.shared |= {name: one for name, one in code.others.items() if safe.is_tool(name, one)}
        self.copied = {name: one for name, one in code.others.items() if _is_modest_data(one)}
        self.refused = set(code.others) - set(self.copied) - set(self.shared)

    def answer_in(self, tree: ast.Module, **extra_names: Any) -> Function:
        """The answer as this tree defines it."""
        names = self.shared | copy.deepcopy(self.copied) | extra_names
        self.steps_left = 1000
        for function in reversed(tree.body):
            if function not in self.compiled:
                module = ast.Module([self.guard(function)], [])
                self.compiled[function] = compile(module, FILE, "exec", _SKIP_ANNOTATIONS)
            exec(self.compiled[function], names)
        answer: Function = names[self.code.cells[0].function]
        names.update({variable: names[name] for variable, name in self.code.aliases.items()})
        return answer

    def guard(self, node: Any) -> Any:
        if isinstance(node, list):
            return [self.guard(item) for item in node]
        if isinstance(node, ast.Name):
            is_refused = node.id in self.refused and isinstance(node.ctx, ast.Load)
            return calling("_refuse", node) if is_refused else _with_guard(node)
        if not isinstance(node, ast.AST) or not node._fields:
            return node
        if node not in self.guarded:
            twin = copy.copy(node)
            vars(twin).update({field: self.guard(part) for field, part in ast.iter_fields(node)})
            self.guarded[node] = _with_guard(twin)
        return self.guarded[node]

    def step(self, value: Any) -> Any:
        """Count one step, and pass the value on."""
        self.steps_left -= 1
        kind = type(value)
        is_long = kind in (list, str, tuple, range) and len(value) > MAX_SIZE
        if self.steps_left < 0 or is_long or (kind is int and value.bit_length() > MAX_BITS):
            raise OutOfSteps
        return (
            map(self.step, value) if kind.__module__ == "itertools" else value
        )  # it may be endless

    def grow(self, how: str, left: Any, right: Any) -> Any:
        """`*`, `**` or `<<`, unless that single step would take very long."""
        for count, other in (left, right), (right, left):
            if type(count) is int and type(other) in (list, str, tuple):
                self.step(range(count * len(other)))
        if how != "mul" and not hasattr(right, "shape") and abs(right) > _SMALL:
            raise OutOfSteps
        return self.step(getattr(operator, how)(left, right))


def _refuse(*_: object, **__: object) -> Any:
    raise Refused


def _import(module: str, _: Any, __: Any, names: Iterable[str] | None, level: int) -> Any:
    is_listed = module in safe.NAMES and set(names or []) <= set(safe.NAMES[module])
    if not (is_listed or (names and module.startswith("course_lib.solutions."))):
        raise Refused
    return __import__(module, fromlist=list(names or []))


def _modest(function: Any) -> Any:
    """The function, for small values only. A variable of the same name is passed on as it is."""

    def checked(*arguments: Any, **options: Any) -> Any:
        encode([one for one in arguments if type(one) is list])  # refuses one that holds itself
        if _size((*arguments, *options.values())) > _SMALL:
            raise OutOfSteps
        return function(*arguments, **options)

    return checked if callable(function) else function


def _size(value: Any) -> int:
    if isinstance(value, tuple):  # the shape of an array, say
        return max(map(_size, value), default=0)
    return abs(value) if isinstance(value, int) else len(value) if isinstance(value, str) else 0


def _is_modest_data(value: Any) -> bool:
    with suppress(Exception):
        return safe.is_data(value) and bool(encode([value]))
    return False


def _with_guard(node: Any) -> Any:
    match node:
        case ast.Attribute(owner, name, ast.Load()) if name not in safe.ATTRIBUTES:
            return calling("_unlisted", node, owner, name)
        case ast.Name(name, ast.Load()) | ast.Attribute(_, name, ast.Load()) if name in safe.COSTLY:
            return calling("_modest", node, node)
        case ast.Attribute(_, _, ast.Store() | ast.Del()):  # it may be a module's
            node.value = calling("_refuse", node)
        case ast.ImportFrom(_, aliases) if any(one.asname for one in aliases):  # hides what it is
            return ast.copy_location(ast.Expr(calling("_refuse", node)), node)
        case ast.BinOp(left, op, right) if type(op) in _GROWING:
            return calling("_grow", node, _GROWING[type(op)], left, right)
        case ast.AugAssign(target, op, value) if type(op) in _GROWING:
            before = copy.copy(target)
            before.ctx = ast.Load()
            after = _with_guard(ast.copy_location(ast.BinOp(before, op, value), node))
            return ast.copy_location(ast.Assign([target], after), node)
        case ast.Call(ast.Attribute(ast.Name("np" | "numpy"))):
            node.func = calling("_modest", node, node.func)
        case ast.Call(ast.Attribute(_, "extend"), [items]):
            node.args = [calling("_step", node, items)]
        case ast.Call() | ast.BinOp():
            return calling("_step", node, node)
        case ast.AugAssign():
            node.value = calling("_step", node, node.value)
        case ast.While():
            node.test = calling("_step", node.test, node.test)
        case ast.For() | ast.comprehension():
            node.iter = calling("_each", node.iter, node.iter)
        case ast.FunctionDef(args=given):  # an argument may be an endless iterator
            steps = ast.parse("; ".join(f"{one.arg} = _step({one.arg})" for one in given.args))
            node.body = ast.increment_lineno(steps, node.lineno - 1).body + node.body
    return node


def calling(name: str, place: ast.AST, *arguments: ast.expr | str | int) -> ast.expr:
    """The tree of a call, which counts as standing where `place` does."""
    where = {field: getattr(place, field) for field in place._attributes}
    trees = [one if isinstance(one, ast.expr) else ast.Constant(one, **where) for one in arguments]
    return ast.Call(ast.Name(name, ast.Load(), **where), trees, [], **where)
