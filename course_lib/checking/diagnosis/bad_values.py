"""Values that a line can't use: what they are, and where they came from."""

import ast
from collections.abc import Iterator
from typing import Any

from course_lib.checking.diagnosis.code import Code, Finding, names_in, setters
from course_lib.checking.diagnosis.following import Call, Run, follow
from course_lib.checking.diagnosis.trials import Trials
from course_lib.running.compare import kind_of
from course_lib.running.values import brief

_IN = (ast.In, ast.NotIn)
_KINDS = {int, str, list, tuple}  # a value of one is never equal to a value of another


def origin_of_error(code: Code, call: Call, error: str) -> Iterator[Finding]:
    """The line that set a variable badly, or should have set it, before the error."""
    *before, failing = call.steps
    fails = f"Line {code.line(failing.lineno)} fails on that."
    for name in names_in(getattr(failing, "test", None) or getattr(failing, "iter", failing)):
        lines = [one for one in setters(call.function, name) if isinstance(one, ast.Assign)]
        lines = [one for one in lines if name in map(ast.unparse, one.targets)]
        last, value = [one for one in before if one in lines][-1:], call.left.get(name)
        question = f"What should `{name}` hold when that line is reached, in every call?"
        if f"local variable '{name}'" in error and lines and lines[0].lineno < failing.lineno:
            words = f"`{name}` gets its first value here, but this call never came this way."
            yield Finding(lines[0].lineno, "misplaced statement", f"{words} {fails}", question)
        is_strange = value is None or type(value) is not type(call.given.get(name, value))
        if last and is_strange and f"'{type(value).__name__}'" in error:
            words = f"`{name}` becomes {kind_of(value)} here. {fails}"
            yield Finding(last[0].lineno, "wrong type", words, question)


def unhashable(run: Run, error: str) -> Iterator[Finding]:
    """A list is given to a function with `@cache`, by the check or by the line that failed."""
    named = names_in(run.failed.steps[-1]) if run.failed and run.failed.steps else []
    for node in run.nodes if "unhashable type: 'list'" in error else []:
        cached = [one for one in getattr(node, "decorator_list", []) if "cache" in ast.unparse(one)]
        if cached and (node.name in named or not run.calls):
            words = f"`@cache` keeps the arguments of `{node.name}` as keys. A list can't be one."
            question = "A tuple can be a key. Or could an inner function take only positions?"
            yield Finding(run.error or cached[0].lineno, "memo", words, question)


def past_the_end(run: Run) -> Iterator[Finding]:
    for node in run.nodes:
        if isinstance(node, ast.Subscript) and node.lineno == run.error and run.seen[node.slice]:
            items, last = run.seen[node.value][-1], run.seen[node.slice][-1]
            is_a_position = type(items) in (list, tuple, str) and type(last) is int
            if is_a_position and not -len(items) <= last < len(items):
                words = f"`{ast.unparse(node)}` asks for position {last} of `{brief(items, 40)}`, "
                words += f"which ends at position {len(items) - 1}." if items else "which is empty."
                question = "What should happen when there is no such item? Is that tested first?"
                yield Finding(node.lineno, "position", words, question)


def never_equal(trials: Trials, run: Run) -> Iterator[Finding]:
    """A comparison of unlike things. Where the last case mixes in like things, it is meant."""
    for node in run.nodes:
        pairs = _compared(node, run)
        if pairs and _are_unlike(pairs):
            one, other = pairs[0]
            more = _compared(node, follow(trials, max(trials.marks)))
            if {type(one), type(other)} == {list, tuple} or _are_unlike(more):
                words = f"This compares `{brief(one, 40)}`, {kind_of(one)}, with "
                words += f"`{brief(other, 40)}`, {kind_of(other)}. They are never equal."
                question = "Which of the two has the form that you mean? Where is the other made?"
                yield Finding(node.lineno, "wrong type", words, question)
        rows = [(a, b) for a, b in pairs if type(a) is type(b) is str and len(a) == 1 < len(b)]
        if rows == pairs and any(a in b for a, b in rows) and not ast.unparse(node.left).islower():
            words = f"This compares `{pairs[0][0]!r}` with whole rows, such as `{pairs[0][1]!r}`."
            yield Finding(node.lineno, "wrong type", f"{words} It does not look at their cells.")


def _are_unlike(pairs: list[tuple[Any, Any]]) -> bool:
    return all(type(a) is not type(b) and {type(a), type(b)} <= _KINDS for a, b in pairs)


def _compared(node: ast.AST, run: Run) -> list[tuple[Any, Any]]:
    """The first pairs of things that an `==` or an `in` compared, down to their parts."""
    if not (isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Eq, ast.NotEq, *_IN))):
        return []
    pairs = list(zip(run.seen[node.left][:100], run.seen[node.comparators[0]]))
    if isinstance(node.ops[0], _IN):
        pairs = [(a, b) for a, items in pairs if type(items) in (list, tuple) for b in items[:100]]
    while pairs and all(type(a) is type(b) and type(a) in (list, tuple) for a, b in pairs):
        pairs = [part for pair in pairs for part in zip(*pair)]
    return pairs
