"""Run a copy of the learner's code, or a variant of it, so that it can do no harm.

The copy gets variables of its own. It is also rewritten to count its steps and to watch its
values, since a wrong guess may loop for ever or ask for 10 ** 10 ** 10.
"""

import __future__

import ast
import copy
import operator
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

from course_lib.checking.diagnosis.code import Code
from course_lib.running.functions import Function
from course_lib.running.limits import Stopped
from course_lib.running.values import MAX_SIZE, TooBig, encode

FILE = "<a copy of your code>"
_PURE_MODULES = {
    "bisect", "builtins", "collections", "copy", "flask", "fractions", "functools", "heapq", "html",
    "itertools", "markupsafe", "math", "numpy", "operator", "re", "statistics", "string", "typing",
    "course_lib.solutions", "course_lib.nonogram",
}  # fmt: skip
# What those modules can do to files, processes, the network, the screen and the notebook.
_IMPURE_NAMES = {
    "open", "exec", "eval", "getattr", "setattr", "globals", "vars", "breakpoint", "help",
    "get_ipython", "__import__", "__builtins__", "__globals__", "__subclasses__",
}  # fmt: skip
_IMPURE_BEGINNINGS = ("save", "load", "write", "dump", "tofile", "from_picture", "draw")
_IMPURE_ATTRIBUTES = {"run", "read", "fromfile", "genfromtxt", "memmap", "random", "send_file"}
_SKIP_ANNOTATIONS = __future__.annotations.compiler_flag
_GROWING = {ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift"}


class OutOfSteps(Stopped):
    """The copy has used up its steps, or has made a huge value."""


def is_harmless(code: Code) -> bool:
    """Does the code keep to pure calculation, as far as we can tell?"""
    for node in ast.walk(code.tree):
        match node:
            case ast.Import(modules) if not all(_is_pure(module.name) for module in modules):
                return False
            case ast.ImportFrom(module) if not _is_pure(module or ""):
                return False
            case ast.Name(name) if name in _IMPURE_NAMES:
                return False
            case ast.Attribute(_, name) | ast.alias(name) if _is_impure_part(name):
                return False
    return all(map(is_harmless_value, code.others.values()))


def is_harmless_value(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return _is_pure(value.__name__)
    if type(value).__name__ == "LocalProxy":  # Flask's `request`, which must not be asked anything
        return True
    if callable(value) and hasattr(value, "__name__"):
        owner = getattr(value, "__self__", None)  # of a method, which may change it
        module = getattr(value, "__module__", None) or type(value).__module__
        is_function = owner is None or isinstance(owner, ModuleType)
        return is_function and _is_pure(module) and not _is_impure_part(value.__name__)
    return _is_pure(type(value).__module__)


def _is_pure(module: str) -> bool:
    return any(f"{module.lstrip('_')}.".startswith(f"{pure}.") for pure in _PURE_MODULES)


def _is_impure_part(name: str) -> bool:
    return name in _IMPURE_NAMES | _IMPURE_ATTRIBUTES or name.startswith(_IMPURE_BEGINNINGS)


class Copier:
    """Makes the copies. Before each call of one, set `steps_left`."""

    def __init__(self, code: Code, more_names: dict[str, Any]) -> None:
        self.code, self.steps_left = code, 0
        self.guarded: dict[ast.AST, ast.AST] = {}  # variants share most of their nodes
        self.compiled: dict[ast.AST, CodeType] = {}
        self.shared: dict[str, Any] = {"__name__": "__main__"}
        self.shared |= dict.fromkeys(["print", "display"], lambda *_, **__: None)
        self.shared |= dict.fromkeys(["input", "exit", "quit"], self.stop)
        self.shared |= {
            "_step": self.step,
            "_each": self.each,
            "_grow": self.grow,
            "_shallow": _shallow,
        }
        self.copied: dict[str, Any] = {}
        for name, value in (more_names | code.others).items():
            if callable(value) or type(value).__name__ in ("module", "Pattern"):
                self.shared[name] = value
            elif _is_plain_data(value):  # anything else is left out, so using it is an error
                self.copied[name] = value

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
        if not isinstance(node, ast.AST) or isinstance(node, ast.Name) or not node._fields:
            return node
        if node not in self.guarded:
            twin = copy.copy(node)
            vars(twin).update({field: self.guard(part) for field, part in ast.iter_fields(node)})
            self.guarded[node] = _with_guard(twin)
        return self.guarded[node]

    def stop(self, *_: object) -> None:
        raise OutOfSteps

    def step(self, value: Any) -> Any:
        """Count one step, and pass the value on."""
        self.steps_left -= 1
        kind = type(value)
        if self.steps_left < 0 or (kind is int and value.bit_length() > 9999):
            raise OutOfSteps
        if kind in (list, str, tuple, range) and len(value) > MAX_SIZE:
            raise OutOfSteps
        return self.each(value) if kind.__module__ == "itertools" else value  # it may be endless

    def each(self, items: Iterable[Any]) -> Iterator[Any]:
        return map(self.step, items)

    def grow(self, how: str, left: Any, right: Any) -> Any:
        """`*`, `**` or `<<`, unless that single step would take very long."""
        for count, other in (left, right), (right, left):
            if type(count) is int and type(other) in (list, str, tuple):
                self.step(range(count * len(other)))
        if how != "mul" and not hasattr(right, "shape") and abs(right) > 9999:
            raise OutOfSteps
        return self.step(getattr(operator, how)(left, right))


def _shallow(value: Any, room: int = 10) -> Any:
    """Pass the value on, unless it holds itself: numpy would unfold that until memory ran out."""
    if room == 0:
        raise OutOfSteps
    for item in value if isinstance(value, list | tuple) else []:
        _shallow(item, room - 1)
    return value


def _is_plain_data(value: Any) -> bool:
    """Is it of modest size, and made only of numbers, text and collections?"""
    with suppress(Exception, TooBig):
        return "['other', " not in str(encode(copy.deepcopy(value)))
    return False


def _with_guard(node: Any) -> Any:
    match node:
        case ast.BinOp(left, op, right) if type(op) in _GROWING:
            how = ast.copy_location(ast.Constant(_GROWING[type(op)]), node)
            return calling("_grow", how, left, right)
        case ast.AugAssign(target, op, value) if type(op) in _GROWING:
            before = copy.copy(target)
            before.ctx = ast.Load()
            after = _with_guard(ast.copy_location(ast.BinOp(before, op, value), node))
            return ast.copy_location(ast.Assign([target], after), node)
        case ast.Call(ast.Attribute(_, "extend"), [items]):
            node.args = [calling("_step", items)]
        case ast.Call(ast.Attribute(ast.Name("np" | "numpy")) | ast.Name("array"), arguments):
            node.args = [calling("_shallow", argument) for argument in arguments]
        case ast.Call() | ast.BinOp():
            return calling("_step", node)
        case ast.AugAssign():
            node.value = calling("_step", node.value)
        case ast.While():
            node.test = calling("_step", node.test)
        case ast.For() | ast.comprehension():
            node.iter = calling("_each", node.iter)
        case ast.FunctionDef(args=parameters):
            names = tuple(parameter.arg for parameter in parameters.args)
            node.body = _steps_for(names, node.lineno) + node.body
    return node


@lru_cache
def _steps_for(parameters: tuple[str, ...], place: int) -> list[ast.stmt]:
    source = "; ".join(f"{name} = _step({name})" for name in parameters)
    return ast.increment_lineno(ast.parse(source), place - 1).body


def calling(name: str, *arguments: ast.expr) -> ast.expr:
    """The tree of a call, at the place of its first argument."""
    if isinstance(arguments[0], ast.Starred):
        return arguments[0]
    function = ast.copy_location(ast.Name(name, ast.Load()), arguments[0])
    return ast.copy_location(ast.Call(function, list(arguments), []), arguments[0])
