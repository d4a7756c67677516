"""The small changes to try on a function's statements: rewrite one, drop it, move it, add one."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import Any

from course_lib.checking.diagnosis.code import (
    changed_in_place,
    is_filler,
    names_in,
    renamed,
    statements_in,
    variables,
)
from course_lib.checking.diagnosis.edit import Edit, Gap
from course_lib.checking.diagnosis.expression_edits import Change, altered, stand_ins, text

_JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Raise)


def statement_edits(function: ast.FunctionDef) -> Iterator[Edit]:
    gaps = list(gaps_in(function))
    for statement in statements_in(function):
        for cost, slip, new in (
            *_results_kept(statement),
            *_other_flow(statement),
            *_renamings(statement, function),
        ):
            yield Edit(cost, slip, statement, new)
        if not isinstance(statement, ast.FunctionDef):
            yield Edit(3.7, "needless code", statement, "")
            yield from _moves(statement, gaps)
    for gap in gaps:
        yield from _additions(function, gap)


def fresh_starts(function: ast.FunctionDef, outside: dict[str, Any]) -> Iterator[Edit]:
    """Make a variable of the notebook anew in each call, so that no call sees what another left."""
    gaps = [gap for gap in gaps_in(function) if gap.owner is function]
    for name in dict.fromkeys(map(changed_in_place, ast.walk(function))):
        if name and name in outside and type(outside[name]) in (list, dict, set, int, str):
            for gap in gaps[:2]:  # the second is for a function that begins with `global`
                yield Edit(0.2, "shared state", None, f"{name} = {type(outside[name])()!r}", gap)


def gaps_in(function: ast.FunctionDef) -> Iterator[Gap]:
    """Everywhere that a new statement could stand and be reached."""
    for owner in ast.walk(function):
        for block in "body", "orelse":
            statements = getattr(owner, block, None)
            if isinstance(statements, list) and statements:
                for before, previous in enumerate([None, *statements]):
                    is_docstring = before < len(statements) and is_filler(statements[before])
                    if not (isinstance(previous, _JUMPS) or is_docstring):
                        yield Gap(owner, block, before)


def _results_kept(statement: ast.stmt) -> Iterator[Change]:
    """Other things to do with the value that the statement works out."""
    match statement:
        case ast.Expr(ast.Yield(ast.expr() as value)):
            yield 1.5, "lost result", f"yield from {text(value)}"
        case ast.Expr(ast.YieldFrom(value)):
            yield 2, "lost result", f"yield {text(value)}"
        case ast.Expr(ast.Call(ast.Name("print"), [value, *_])):
            yield 1.5, "lost result", f"return {text(value)}"
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield 1, "lost result", f"{text(left)} = {text(right)}"
            yield 1.5, "lost result", f"return {text(statement)}"
        case ast.Expr(value):
            for keyword in "return", "yield from", "raise":
                yield 2, "lost result", f"{keyword} {text(value)}"
            for name in dict.fromkeys(names_in(value)):
                yield 2, "lost result", f"{name} = {text(value)}"
        case ast.Assign([target], value):
            if text(target) not in names_in(value):
                yield 2.2, "operator", f"{text(target)} += {text(value)}"
            yield 2.8, "lost result", f"{text(target)}.append({text(value)})"
            yield 2.2, "lost result", text(value)
        case ast.Assign(targets, value):
            yield 1.5, "wrong value", "\n".join(f"{text(one)} = {text(value)}" for one in targets)
        case ast.AugAssign(target, operator, value):
            yield 2.6, "operator", f"{text(target)} = {text(value)}"
            yield 3, "operator", f"{text(target)} = {text(value)} + {text(target)}"
            yield 3, "wrong type", f"{text(target)}.append({text(value)})"
            for cost, other in stand_ins(operator):
                yield cost + 0.4, "operator", altered(statement, op=other)
        case ast.Return(ast.expr() as value):
            for form in "{}", "yield {}", "yield {}\nreturn", "yield from {}", "raise {}":
                yield 2.6, "control flow", form.format(text(value))


def _other_flow(statement: ast.stmt) -> Iterator[Change]:
    """Other ways for the code to go on after the statement."""
    match statement:
        case ast.Return() | ast.Break() | ast.Continue() | ast.Pass():
            yield from ((3, "control flow", jump) for jump in ("break", "continue", "return"))
        case ast.If(test, body, orelse):
            yield 4, "needless code", _source(body)  # as if the test were always true
            yield 3.6, "needless code", _source(orelse)
            if orelse:  # an `elif` or an `else` that should run in any case
                yield 2.8, "control flow", f"{altered(statement, orelse=[])}\n{_source(orelse)}"
            else:
                yield 2.8, "control flow", text(ast.While(test, body, []))
        case ast.While(test, body):
            yield 3.4, "control flow", text(ast.If(test, body, []))


def _renamings(statement: ast.stmt, function: ast.FunctionDef) -> Iterator[Change]:
    """A wrong name may stand twice in one short statement."""
    if len(list(statements_in(statement))) <= 1:
        for name, count in Counter(names_in(statement)).items():
            for other in variables(function) if count > 1 else []:
                yield 3.4, "wrong variable", renamed(text(statement), {name: other})


def _moves(statement: Any, gaps: list[Gap]) -> Iterator[Edit]:
    """A move past no other line is only a matter of indentation, and so the likeliest."""
    inside, source = set(ast.walk(statement)), text(statement)
    empties_a_block = any(gap.block == "body" and gap.owner.body == [statement] for gap in gaps)
    for gap in gaps:
        side, neighbour = gap.neighbour
        cuts_off_the_rest = isinstance(statement, _JUMPS) and side == "before"
        if gap.owner not in inside and neighbour is not statement and not cuts_off_the_rest:
            place = neighbour.lineno if side == "before" else (neighbour.end_lineno or 0) + 1
            distance = max(statement.lineno - place, place - statement.end_lineno - 1, 0)
            cost = 3.1 + 0.2 * min(distance, 10) if distance else 2
            yield Edit(cost + 2 * empties_a_block, "misplaced statement", statement, source, gap)


def _additions(function: ast.FunctionDef, gap: Gap) -> Iterator[Edit]:
    """Short statements that are often forgotten, and second copies of the learner's own."""
    new = dict.fromkeys(["break", "continue", "return"], 4.0) if gap.neighbour[0] == "after" else {}
    if gap.neighbour[0] == "after":
        results = [*variables(function), "True", "False", "None", "0", "[]"]
        is_at_the_end = gap.owner is function
        new |= {f"return {result}": 2.5 if is_at_the_end else 4.6 for result in results}
        if is_at_the_end:
            new |= {f"return len({name})": 3.5 for name in variables(function)}
        for loop in statements_in(function):
            if isinstance(loop, ast.While) and gap.owner in ast.walk(loop):
                new |= {f"{name} {sign}= 1": 3 for name in names_in(loop.test) for sign in "+-"}
    for statement in statements_in(function):
        if len(list(statements_in(statement))) <= 2 and not isinstance(statement, _JUMPS):
            new.setdefault(text(statement), 4.7)
    for source, cost in new.items():
        yield Edit(cost, "missing step", None, source, gap)


def _source(statements: list[ast.stmt]) -> str:
    return "\n".join(map(text, statements))
