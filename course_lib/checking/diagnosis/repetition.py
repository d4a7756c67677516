"""Facts about code that repeats: loops that never end, wrong calls, repeated work and memos."""

import ast
from collections import Counter
from collections.abc import Iterator

from course_lib.checking.diagnosis.code import Finding, names_in, setters, statements_in
from course_lib.checking.diagnosis.following import Call, Run, Variables, follow
from course_lib.checking.diagnosis.trials import Trials
from course_lib.running import calls, compare
from course_lib.running.values import brief, encode

_OFTEN = 10  # times that one call is worked out, or that a loop goes round


def endless_loop(run: Run) -> Iterator[Finding]:
    call = max(run.calls, key=lambda call: len(call.steps))
    lately = set(call.steps[len(call.steps) // 2 :])
    loop = min(lately, key=lambda statement: statement.lineno, default=None)
    if isinstance(loop, ast.While) and run.visits[loop.lineno] > 2 * _OFTEN:
        place, words = _why(loop, call, lately)
        question = "What should end this loop? Does every pass bring that closer?"
        yield Finding(place, "endless loop", words, question)


def _why(loop: ast.While, call: Call, lately: set[ast.stmt]) -> tuple[int, str]:
    names = [name for name in names_in(loop.test) if setters(call.function, name)]
    inside = [line for name in names for line in setters(loop, name)]
    are_plain = names and all(isinstance(call.left.get(name), int | str) for name in names)
    if lately & set(inside) or not are_plain:
        return loop.lineno, "This loop goes on and on, and its condition stays true."
    name = min(names, key=lambda name: not setters(loop, name))
    stays = f"The loop never ends: `{name}` stays `{call.left[name]!r}`."
    around = [one for one in statements_in(call.function) if loop in statements_in(one)]
    outside = [line for line in setters(call.function, name) if line not in inside]
    if not inside and any(line in around for line in outside):
        return loop.lineno, f"{stays} Only the `for` moves it on. `while` repeats; `if` asks once."
    below = [line for line in outside if line.lineno > loop.lineno]
    if not inside and below and not any(isinstance(one, ast.While) for one in around):
        return below[0].lineno, f"{stays} This line changes it, but stands outside the loop."
    return loop.lineno, f"{stays} No line that these passes run changes it."


def guessed_bound(run: Run) -> Iterator[Finding]:
    """For a case that needs very many passes."""
    for loop in run.nodes:
        match loop:
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [ast.Constant(int(most))])):
                if most > 2 and names_in(loop).count(name) == 1:
                    words = f"This loop stops after {most} passes, however many the puzzle needs."
                    question = "No number is always enough. How can you tell when to stop?"
                    yield Finding(loop.lineno, "guessed bound", words, question)


def wrong_step(trials: Trials, call: Call) -> Iterator[Finding]:
    """The answer's call is wrong. We ask the reference about the calls that it made of itself."""
    for inner in call.inner:
        right = calls.call(trials.exercise.function, inner.arguments, 0.1)
        if compare.fault(calls.Outcome("returned", encode(inner.result)), right):
            return
    if call.inner:
        words = f"`{call}` is wrong, though every call that it makes of itself is right."
        results = " ".join(f"`{one}` gives `{brief(one.result, 60)}`." for one in call.inner[:3])
        question = f"{results} Are these the calls that you need? What should be done with them?"
        places = {one.made_at for one in call.inner}  # of several, we can't tell which is at fault
        yield Finding(min(places), "wrong step", words, question, is_whole=len(places) > 1)


def repeated_work(run: Run) -> Iterator[Finding]:
    worked = {one: (str(one), repr(one.given)) for one in run.calls if one.inner}
    for same, times in Counter(worked.values()).most_common(1):
        function = next(one for one in worked if worked[one] == same).function
        words = f"`{same[0]}` was worked out {times:,} times before we stopped counting."
        question = "Where could a result be kept, so that every later call finds it?"
        made = [line for _, memo in _memo_tests(function) for line in setters(function, memo)[:1]]
        if times > _OFTEN and made and ast.unparse(made[0]).endswith(("= {}", "= dict()")):
            words += " This line makes a new, empty memo in every call."
            yield Finding(made[0].lineno, "memo", words, question)
        elif times > _OFTEN:
            yield Finding(function.lineno, "memo", words, question, is_whole=True)


def shared_key(trials: Trials, function: ast.FunctionDef) -> Iterator[Finding]:
    """Two calls with one key, whose results differ when we empty the memo before each look."""
    if not (tests := _memo_tests(function)):
        return
    test, memo = tests[0]
    asking: list[Call] = []

    def forget(call: Call, variables: Variables) -> None:
        if call.steps[-1].lineno == test.lineno and memo in variables:
            asking.append(call)
            variables[memo].clear()

    run = follow(trials, trials.shown, forget)
    first: dict[str, Call] = {}
    for key, call in zip(run.seen[test.left], dict.fromkeys(asking)):
        other = first.setdefault(repr(key), call)
        if run.outcome.kind == "returned" and other.result != call.result:
            words = f"`{other}` and `{call}` share the memo key `{brief(key)}`, but their "
            words += f"results are `{brief(other.result)}` and `{brief(call.result)}`."
            places = [line.lineno for line in setters(function, ast.unparse(test.left))]
            question = "What does a call's result depend on? Is all of that in the key?"
            yield from (Finding(place, "memo", words, question) for place in [*places, test.lineno])


def _memo_tests(function: ast.FunctionDef) -> list[tuple[ast.Compare, str]]:
    """Each `key in memo`, where the function may return an item of `memo`."""
    tests = [node for node in ast.walk(function) if isinstance(node, ast.Compare)]
    found = [(one, ast.unparse(one.comparators[0])) for one in tests if " in " in ast.unparse(one)]
    return [(test, memo) for test, memo in found if f"return {memo}[" in ast.unparse(function)]
