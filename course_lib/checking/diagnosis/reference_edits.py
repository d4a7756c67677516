"""Changes that take a piece of the reference solution, put into the learner's own names."""

import ast
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice, product

from course_lib.checking.diagnosis.code import WORD, names_in, renamed, statements_in, variables
from course_lib.checking.diagnosis.edit import Edit, Gap
from course_lib.checking.diagnosis.expression_edits import text
from course_lib.checking.diagnosis.statement_edits import gaps_in

_TRANSLATIONS = 4  # of one piece


def reference_edits(function: ast.FunctionDef, reference: ast.FunctionDef) -> Iterator[Edit]:
    meanings = _meanings(reference, function)
    theirs = list(_parts(function))
    simple = [one for one in statements_in(function) if not hasattr(one, "body")]
    for role, part in _parts(reference):
        for new in _translations(part, meanings):
            for step in simple if role == "test" else []:
                cost = 4.3 if isinstance(step, ast.Assign) else 3.8
                yield Edit(cost, "missing test", step, f"if {new}: {text(step)}")
            for old in (old for their_role, old in theirs if their_role == role):
                # A piece that is nothing like the learner's would replace their idea, not mend it.
                if (alike := likeness(text(old), new)) >= 0.45:
                    yield Edit(6 - 3 * alike, "wrong expression", old, f"({new})")
                if role == "test":
                    for joined in "({0}) and ({1})", "({1}) and ({0})", "({0}) or ({1})":
                        yield Edit(4.6, "comparison", old, joined.format(text(old), new))
    gaps = list(gaps_in(function))
    for statement in statements_in(reference):
        if _is_one_step(statement):
            for new, gap in product(_translations(statement, meanings), gaps):
                if not _overrides(new, gap):
                    cost = 5.2 if isinstance(statement, ast.For) else 4.1
                    yield Edit(cost, "missing step", None, new, gap)


def _is_one_step(statement: ast.stmt) -> bool:
    """A `return` or a longer loop might do the whole job in place of the learner's code."""
    inside = list(statements_in(statement))
    if isinstance(statement, ast.If):
        results = [one.value for one in inside if isinstance(one, ast.Return) and one.value]
        return len(inside) <= 3 and not any(isinstance(one, ast.Call) for one in results)
    return len(inside) <= 1 and ast.Return not in map(type, [statement, *inside])


def _overrides(new: str, gap: Gap) -> bool:
    """Would it throw away what the statement above has just worked out?"""
    above = getattr(gap.owner, gap.block)[: gap.before][-1:]
    return any(
        isinstance(one, ast.Assign) and new.startswith(f"{text(one.targets[0])} =") for one in above
    )


def likeness(one: str, other: str) -> float:
    """How alike two pieces of source are, from 0 to 1."""
    return SequenceMatcher(None, WORD.findall(one), WORD.findall(other), autojunk=False).ratio()


def _parts(function: ast.FunctionDef) -> Iterator[tuple[str, ast.expr]]:
    """The expressions that could stand in for each other, each with its role."""
    for node in ast.walk(function):
        match node:
            case ast.If(test) | ast.While(test) | ast.IfExp(test):
                yield "test", test
            case ast.For(iter=items) | ast.comprehension(iter=items):
                yield "items", items
            case ast.BoolOp(_, tests):
                yield from (("test", test) for test in tests)
            case ast.Call(args=values):
                yield from (("value", value) for value in values)
        if isinstance(node, ast.stmt) and isinstance(value := getattr(node, "value", 0), ast.expr):
            yield "value", value


def _meanings(reference: ast.FunctionDef, function: ast.FunctionDef) -> dict[str, list[str]]:
    """For each name in the reference, the learner's names that may mean the same, best first."""
    ours, theirs = _origins(reference), _origins(function)

    def fit(name: str, other: str) -> float:
        return likeness(ours[name], theirs[other]) + (name == other)

    ranked = {name: sorted(theirs, key=lambda other: -fit(name, other)) for name in ours}
    return {
        name: [other for other in others[:2] if fit(name, other) > 0.8 * fit(name, others[0])]
        for name, others in ranked.items()
    }


def _origins(function: ast.FunctionDef) -> dict[str, str]:
    """How each name comes about, in a form that does not depend on what things are called."""
    parameters = {one.arg: f"parameter{n}" for n, one in enumerate(function.args.args)}
    origins, anonymous = dict(parameters), dict.fromkeys(variables(function), "_") | parameters
    for node in ast.walk(function):
        match node:
            case ast.FunctionDef(name, inner) if node is not function:
                new = {name: "def"} | {one.arg: f"inner{n}" for n, one in enumerate(inner.args)}
            case (
                ast.For(target, value)
                | ast.comprehension(target, value)
                | ast.Assign([target], value)
            ):
                how = f"{isinstance(node, ast.Assign)} {renamed(text(value), anonymous)}"
                new = {name: f"{how} {n}" for n, name in enumerate(names_in(target))}
            case _:
                new = {}
        origins = new | origins
    return origins


def _translations(node: ast.AST, meanings: dict[str, list[str]]) -> Iterator[str]:
    source = text(node)
    names = [name for name in dict.fromkeys(names_in(node)) if name in meanings]
    loops = [one for one in ast.walk(node) if isinstance(one, ast.comprehension | ast.For)]
    names = [name for name in names if not any(name in names_in(loop.target) for loop in loops)]
    for chosen in islice(product(*(meanings[name] for name in names)), _TRANSLATIONS):
        yield renamed(source, dict(zip(names, chosen)))
