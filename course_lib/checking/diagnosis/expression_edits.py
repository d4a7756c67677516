"""The small changes to try on an expression: its operator, a number, a name, its type."""

import ast
import copy
from collections.abc import Iterator
from typing import Any, NamedTuple

from course_lib.checking.diagnosis.edit import Edit

text = ast.unparse
Change = tuple[float, str, str]  # a cost, a kind of slip, and the new source

# Each operator's stand-ins, the likeliest first.
_OPERATORS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt, ast.GtE, ast.NotEq, ast.Eq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Gt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.LtE, ast.NotEq, ast.Eq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Lt, ast.Eq],
    ast.Eq: [ast.NotEq, ast.In, ast.LtE, ast.GtE, ast.Lt, ast.Gt],
    ast.NotEq: [ast.Eq, ast.NotIn, ast.Lt, ast.Gt],
    ast.Is: [ast.Eq, ast.IsNot],
    ast.IsNot: [ast.NotEq, ast.Is],
    ast.In: [ast.NotIn, ast.Eq],
    ast.NotIn: [ast.In, ast.NotEq],
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Pow, ast.FloorDiv],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Mod, ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitXor: [ast.Pow],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_MIXED_UP = [  # functions and methods that are taken for each other
    ["min", "max"],
    ["any", "all"],
    ["list", "tuple", "set", "sorted", "reversed"],
    ["int", "str", "float"],
    ["sum", "len"],
    ["append", "extend", "add"],
    ["keys", "values", "items"],
    ["pop", "remove"],
    ["sort", "reverse"],
    ["upper", "lower"],
    ["isalpha", "isdigit"],
]
_COMMONEST = ["list({})", "str({})", "len({})"]
_CONVERSIONS = [
    "list({})", "tuple({})", "''.join({})", "str({})", "int({})", "len({})", "sorted({})", "[{}]",
    "set({})", "dict({})", "range({})", "range(len({}))", "enumerate({})", "{}[::-1]", "{}[0]",
    "{}[-1]", "{}[1]", "{}[1:]", "{}[:-1]", "{}.values()", "{}.items()",
]  # fmt: skip


class Vocabulary(NamedTuple):
    """What an edit may bring in."""

    variables: list[str]  # of the learner's function
    constants: list[str]  # values and global names, from it and from the reference
    functions: list[str]  # those that the two call
    source: str  # of the two together


def expression_edits(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Iterator[Edit]:
    if isinstance(parent, ast.Call) and node is parent.func:
        changes = [*_other_functions(node, words)]
    elif isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        changes = [*_other_names(node, words)]
    elif isinstance(node, ast.Slice | ast.Starred | ast.FormattedValue):
        changes = []
    elif isinstance(parent, ast.Expr):  # its value goes nowhere, so its form does not matter
        changes = [*_other_arguments(node, words)]
    else:
        changes = [
            *_other_operators(node),
            *_other_values(node, words),
            *_other_names(node, words),
            *_other_arguments(node, words),
            *_with_more(node, parent, words),
            *_with_less(node),
        ]
    for cost, slip, new in changes:
        yield Edit(cost, slip, node, f"({new})")


def altered(node: ast.AST, **fields: Any) -> str:
    """The node's source, with other values in some of its fields."""
    twin = copy.copy(node)
    vars(twin).update(fields)
    return text(twin)


def stand_ins(operator: ast.AST) -> Iterator[tuple[float, ast.AST]]:
    for rank, other in enumerate(_OPERATORS.get(type(operator), [])):
        yield 2 + 0.4 * rank, other()


def _other_operators(node: ast.expr) -> Iterator[Change]:
    match node:
        case ast.Compare(left, operators, others):
            for n, operator in enumerate(operators):
                for cost, other in stand_ins(operator):
                    changed = [*operators[:n], other, *operators[n + 1 :]]
                    yield cost, "comparison", altered(node, ops=changed)
            yield 3.5, "comparison", altered(node, left=others[0], comparators=[left, *others[1:]])
        case ast.BoolOp(operator):
            for cost, other in stand_ins(operator):
                yield cost, "comparison", altered(node, op=other)
        case ast.BinOp(left, operator, right):
            for cost, other in stand_ins(operator):
                yield cost + 0.5, "operator", altered(node, op=other)
            yield 2.5, "operator", altered(node, left=right, right=left)
            if isinstance(right, ast.BinOp):  # brackets that are missing, or too many
                inner = ast.BinOp(left, operator, right.left)
                yield 3, "operator", altered(right, left=inner)
            if isinstance(left, ast.BinOp):
                yield 3, "operator", altered(left, right=ast.BinOp(left.right, operator, right))


def _other_values(node: ast.expr, words: Vocabulary) -> Iterator[Change]:
    match node:
        case ast.Constant(bool(value)):
            yield 2.5, "wrong value", str(not value)
        case ast.Constant(int(value)):
            yield from ((2.3, "off by one", str(value + step)) for step in (1, -1))
        case ast.Constant(str(value)) if value in [
            *words.variables,
            *words.constants,
            "True",
            "False",
        ]:
            yield 1, "quotes", value
        case ast.Constant(str(value)) if "{" in value:
            yield 1.5, "wrong value", f"f{value!r}"
        case ast.List(items) | ast.Tuple(items) if items:
            yield 3, "wrong type", f"({', '.join(map(text, items))},)"
            yield 3, "wrong type", f"[{', '.join(map(text, items))}]"
            yield 3, "wrong variable", altered(node, elts=items[::-1])
    if isinstance(node, ast.Constant) or text(node) in ("[]", "()", "{}", "-1"):
        for other in dict.fromkeys([*words.constants, "0", "[]", "''", "None", "{}"]):
            yield 3.2, "wrong value", other
        yield from ((3.8, "wrong value", name) for name in words.variables)
        for form in "{}[0]", "len({})", "[{}]":
            yield from ((4.5, "wrong value", form.format(name)) for name in words.variables[:3])


def _other_names(node: ast.expr, words: Vocabulary) -> Iterator[Change]:
    if isinstance(node, ast.Name):
        is_stray = node.id not in words.variables and not node.id.isupper()
        cost = 3.6 if isinstance(node.ctx, ast.Store) else 1.5 if is_stray else 3
        yield from ((cost, "wrong variable", name) for name in words.variables)
        if isinstance(node.ctx, ast.Load):
            cost = 4.8 if node.id in words.variables else 2.8
            yield from ((cost, "wrong value", other) for other in words.constants)


def _other_functions(node: ast.expr, words: Vocabulary) -> Iterator[Change]:
    name = node.attr if isinstance(node, ast.Attribute) else text(node)
    others = [other for group in _MIXED_UP if name in group for other in group]
    if isinstance(node, ast.Attribute):
        yield from ((2.8, "wrong call", altered(node, attr=other)) for other in others)
    else:
        yield from ((2.8, "wrong call", other) for other in others)
        yield from ((3.8, "wrong call", other) for other in words.functions)


def _other_arguments(node: ast.expr, words: Vocabulary) -> Iterator[Change]:
    match node:
        case ast.Call(function, arguments, keywords):
            for n in range(len(arguments)):
                before, after = arguments[:n], arguments[n + 1 :]
                yield 3.5, "wrong call", altered(node, args=before + after)
                if after:
                    swapped = [*before, after[0], arguments[n], *after[1:]]
                    yield 2.4, "wrong call", altered(node, args=swapped)
            for extra in map(ast.Name, [*words.variables, "0", "1", "-1"]):
                yield 4, "wrong call", altered(node, args=[*arguments, extra])
                yield 4.4, "wrong call", altered(node, args=[extra, *arguments])
            if keywords:
                yield 3, "wrong call", altered(node, keywords=keywords[:-1])
            if "sort" in text(function):
                yield 3, "wrong call", altered(node, keywords=[*keywords, ast.Name("reverse=True")])
        case ast.Subscript(ast.Subscript(inner, first), second):
            yield 2.5, "wrong variable", f"{text(inner)}[{text(second)}][{text(first)}]"
        case ast.Subscript(_, ast.Slice(lower, upper, step)):
            yield 3, "operator", altered(node, slice=ast.Slice(upper, lower, step))
        case ast.Attribute():
            yield 1.5, "missing call", f"{text(node)}()"


def _with_more(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Iterator[Change]:
    """The expression with something around it."""
    source = f"({text(node)})"
    if node is getattr(parent, "test", None):
        yield 3.4, "comparison", f"not {source}"
        yield from ((3.4, "comparison", f"{source} {test} None") for test in ("is", "is not"))
    elif not isinstance(node, ast.Constant | ast.Compare | ast.BoolOp | ast.Lambda):
        if isinstance(parent, ast.Attribute | ast.BoolOp):
            return
        is_bound = isinstance(parent, ast.Slice | ast.Call | ast.Compare | ast.Subscript)
        yield from ((3.3 if is_bound else 4, "off by one", f"{source} {s} 1") for s in "+-")
        yield 4.4, "operator", f"-{source}"
        for form in _CONVERSIONS:
            is_familiar = form in _COMMONEST or max(form.split("{}"), key=len) in words.source
            yield 3.9 if is_familiar else 5.3, "wrong type", form.format(source)
        yield from ((5, "missing step", f"{name}({source})") for name in words.functions)
        if isinstance(node, ast.Name):  # a position or a key, taken for the item
            yield from ((4.4, "wrong type", f"{name}[{source}]") for name in words.variables)


def _with_less(node: ast.expr) -> Iterator[Change]:
    """A part of the expression in place of the whole."""
    match node:
        case ast.BinOp(left, _, ast.Constant(1)):
            yield 2.2, "off by one", text(left)
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            yield from ((3.6, "needless code", text(part)) for part in (left, right))
        case ast.BoolOp(_, parts):
            for n in range(len(parts)):
                yield 2.2, "needless code", altered(node, values=parts[:n] + parts[n + 1 :])
        case ast.UnaryOp(ast.Not(), part):
            yield 2.4, "comparison", f"({text(part)}) is None"
            yield 3, "comparison", text(part)
        case ast.UnaryOp(_, part):
            yield 3, "operator", text(part)
        case ast.Call(ast.Name(), [part, *_]) | ast.Call(ast.Attribute(part)) | ast.List([part]):
            yield 3.6, "wrong type", text(part)
        case ast.Subscript(whole, part):
            yield from ((3.6, "wrong type", text(one)) for one in (whole, part))
