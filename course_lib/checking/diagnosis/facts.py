"""What the failing call shows: facts that explain it, and places where the failure appears."""

import ast
from collections import Counter
from collections.abc import Iterator
from types import NoneType
from typing import Any

from course_lib.checking.diagnosis.code import (
    Code,
    changed_in_place,
    names_in,
    statements_in,
    variables,
)
from course_lib.checking.diagnosis.finding import Finding
from course_lib.checking.diagnosis.following import STEPS, Run, follow
from course_lib.checking.diagnosis.trials import Trials
from course_lib.checking.judge import Judgement
from course_lib.running import compare
from course_lib.running.values import decode

_NEVER_EQUAL = {
    frozenset(pair) for pair in ([str, int], [str, list], [int, list], [list, tuple], [str, tuple])
}


def causes(judgement: Judgement, trials: Trials, run: Run) -> Iterator[Finding]:
    """Facts that explain the failure."""
    code = trials.copier.code
    if judgement.kind == run.outcome.kind == "changed" and run.spoilt:
        yield Finding(run.spoilt, "changed argument", "This line changes what the caller gave you.")
    if judgement.kind in ("timeout", "memory") and run.outcome.kind == "timeout":
        yield from _endless_loop(code, run)
    if judgement.kind == "wrong":
        yield from _second_call(trials)
        yield from _first_of_equals(trials, run)
    for place, pairs in run.compared.items():
        if code.may_be_at_fault(place) and len(pairs) == 1 and pairs <= _NEVER_EQUAL:
            one, other = sorted(compare.kind_of(kind()) for kind in next(iter(pairs)))
            words = f"In the failing call this compares {one} with {other}. They are never equal."
            yield Finding(place, "wrong type", words)


def _second_call(trials: Trials) -> Iterator[Finding]:
    code = trials.copier.code
    function, answer = code.tree.body[0], trials.copier.answer_in(code.tree)
    for node in ast.walk(function):
        name = changed_in_place(node)
        if name and name in code.others and name not in variables(function):
            number = len(trials.key) // 2
            if trials.outcome(answer, number, STEPS) != trials.outcome(answer, number, STEPS):
                words = f"The same call gives another result the second time: `{name}` lives on."
                yield Finding(
                    code.place_of(name) or getattr(node, "lineno", 0), "shared state", words
                )
            return


def _first_of_equals(trials: Trials, run: Run) -> Iterator[Finding]:
    """`xs.index(x)` in a loop over `xs`, where the failing call's `xs` has repeats."""
    function: Any = trials.copier.code.tree.body[0]
    given = zip(function.args.args, trials.key[trials.shown][0].arguments)
    with_repeats = [parameter.arg for parameter, value in given if _has_repeats(value)]
    for loop in statements_in(function):
        if isinstance(loop, ast.For) and (items := ast.unparse(loop.iter)) in with_repeats:
            lookup = f"{items}.index({ast.unparse(loop.target)})"
            for node in ast.walk(loop):
                if (
                    isinstance(node, ast.Call)
                    and ast.unparse(node) == lookup
                    and node.lineno in run.visits
                ):
                    words = "`index` finds the first of equal items, wherever the loop is."
                    yield Finding(node.lineno, "wrong call", words)


def _has_repeats(value: Any) -> bool:
    return isinstance(value, list | tuple | str) and len(set(map(repr, value))) < len(value)


def _endless_loop(code: Code, run: Run) -> Iterator[Finding]:
    lately = set(run.recent[len(run.recent) // 2 :])
    for loop in statements_in(code.tree):
        if isinstance(loop, ast.While | ast.For) and loop.lineno in lately:
            nodes = [node for node in ast.walk(loop) if getattr(node, "lineno", 0) in lately]
            changed = {changed_in_place(node) for node in nodes}
            changed |= {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
            if isinstance(loop, ast.While) and run.visits[loop.lineno] > 50:
                tested = set(names_in(loop.test))
                is_stuck = tested and not changed & tested
                why = "nothing in its condition changes" if is_stuck else "its condition stays true"
                yield Finding(loop.lineno, "endless loop", f"This loop goes on and on, and {why}.")
            elif isinstance(loop, ast.For) and ast.unparse(loop.iter) in changed:
                words = "This loop goes through a collection that it keeps changing."
                yield Finding(loop.lineno, "endless loop", words)


def symptoms(judgement: Judgement, trials: Trials, run: Run) -> Iterator[Finding]:
    """Places where the failure shows. Its cause is often there too, but we can't be sure."""
    code = trials.copier.code
    statements = {statement.lineno: statement for statement in statements_in(code.tree)}
    if judgement.kind == run.outcome.kind == "raised" and run.error:
        yield from _origin_of_error(judgement, trials, statements, run)
        yield Finding(run.error, "error", "The error is raised here. What does each part hold?")
    elif judgement.kind == "memory" and run.outcome.kind == "timeout" and run.recent:
        yield Finding(run.recent[-1], "endless loop", "Large values pile up here.")
    elif judgement.kind == "recursion":
        place = Counter(run.recent).most_common()
        for number, _ in place:
            statement = statements.get(number)
            own = {one.name for one in statements.values() if isinstance(one, ast.FunctionDef)}
            if statement and not hasattr(statement, "body") and own & set(names_in(statement)):
                yield Finding(number, "endless recursion", "This call is made again and again.")
                break
    elif judgement.kind == "wrong" and run.outcome.kind == "returned" and not trials.exercise.use:
        yield from _wrong_exit(judgement, trials, statements, run)


def _origin_of_error(
    judgement: Judgement, trials: Trials, statements: dict[int, ast.stmt], run: Run
) -> Iterator[Finding]:
    """The line that made a variable None or gave a parameter another type, before the error."""
    code, error = trials.copier.code, judgement.got.detail if judgement.got else ""
    function: Any = code.tree.body[0]
    given = zip(function.args.args, trials.key[trials.shown][0].arguments)
    at_first = {parameter.arg: value for parameter, value in given}
    used = names_in(statements[run.error]) if run.error in statements else []
    for place in reversed(run.recent[:-1]):
        match statements.get(place):
            case ast.Assign([ast.Name(name)]) if (
                name in used and name in run.types and place != run.error
            ):
                kind, consequence = run.types[name], f"Line {code.line(run.error)} fails on that."
                if kind is NoneType and "NoneType" in error:
                    yield Finding(
                        place, "unexpected None", f"`{name}` becomes `None` here. {consequence}"
                    )
                elif (
                    name in at_first
                    and kind is not type(at_first[name])
                    and f"'{kind.__name__}'" in error
                ):
                    words = (
                        f"From here on, `{name}` is no longer {compare.kind_of(at_first[name])}."
                    )
                    yield Finding(place, "overwritten parameter", f"{words} {consequence}")


def _wrong_exit(
    judgement: Judgement, trials: Trials, statements: dict[int, ast.stmt], run: Run
) -> Iterator[Finding]:
    function: Any = trials.copier.code.tree.body[0]
    body = list(statements_in(function))
    exits = [one for one in body if isinstance(one, ast.Return)]
    taken = next((one for one in exits if one.lineno <= run.exit <= (one.end_lineno or 0)), None)
    if not judgement.expected or judgement.expected.kind != "returned":
        return
    result, expected = decode(run.outcome.value), decode(judgement.expected.value)
    if result is None and any(right.value is None for _, right in trials.key):
        return  # None means that a search found nothing, and the fault is in the search
    if result is None and not taken:
        words = "The failing call runs off the end of the function here, so it gives `None`."
        yield Finding(body[-1].lineno, "missing return", words)
    elif taken and result is None:
        yield Finding(taken.lineno, "unexpected None", "The `None` comes from this line.")
    elif taken and len(body) == 1:
        words = "All the work is done here. Try its parts one at a time on the failing call."
        yield Finding(taken.lineno, "wrong expression", words)
    elif taken and expected is not None and compare.wrong_type(result, expected):
        words = f"What is returned here is {compare.kind_of(result)}."
        yield Finding(taken.lineno, "wrong type", words)
    elif taken and taken is not exits[-1]:
        yield from _special_case(taken, function, trials)


def _special_case(exit: ast.Return, function: ast.FunctionDef, trials: Trials) -> Iterator[Finding]:
    """An early `return` is suspect if only wrong results take it, or if all the wrong ones do."""
    sample = list(trials.passed)[:20]
    right = {number for number in sample if trials.passed[number]}
    here = {number for number in sample if exit.lineno in follow(trials, number).visits}
    is_a_guard = any(isinstance(one, ast.If) and exit in one.body for one in function.body)
    if right and not right & here:
        words = "The wrong result leaves by this `return`, which the right ones did not take."
        yield Finding(exit.lineno, "special case", words)
    elif is_a_guard and right | here == set(sample):
        words = "The wrong results leave by this `return`. Is this case what you take it for?"
        yield Finding(exit.lineno, "special case", words)
