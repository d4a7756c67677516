"""Where a backtracking search loses a solution that we know of."""

import ast
from collections.abc import Iterator
from typing import Any

from course_lib.checking.diagnosis.code import Finding, names_in, setters, statements_in
from course_lib.checking.diagnosis.following import Call, Run, Variables, copied, follow
from course_lib.checking.diagnosis.trials import Trials
from course_lib.checking.judge import fault
from course_lib.running.values import brief

_BY_HAND = "Work this step by hand, with the right result on the card. Why is it turned down?"


def fits(state: Any, solution: Any) -> bool:
    """A state may leave parts of the solution out, mark them as unknown, or list options."""
    if isinstance(state, dict) and isinstance(solution, dict):
        # 0 is a digit for a letter, but in a cell it stands for a blank.
        known = {key: one for key, one in state.items() if isinstance(key, str) or one != 0}
        return all(key in solution and _allows(known[key], solution[key]) for key in known)
    are_rows = isinstance(state, list | tuple) and isinstance(solution, list | tuple)
    return are_rows and len(state) <= len(solution) and all(map(_allows, state, solution))


def _allows(known: Any, value: Any) -> bool:
    if not isinstance(known, list | tuple | set | str) or known == str(known)[:1]:
        return known in (value, None, "?")
    is_a_row = isinstance(value, str) and len(known) == len(value)
    return value in list(known) or (is_a_row and all(map(_allows, known, value)))


def _guessing_loop(call: Call) -> ast.For | None:
    """The innermost loop in which the function calls itself, if this call entered it."""
    loops = [one for one in statements_in(call.function) if isinstance(one, ast.For)]
    loops = [one for one in loops if call.function.name in names_in(one)]
    return loops[-1] if loops and loops[-1] in call.steps else None


def not_undone(trials: Trials, run: Run) -> Iterator[Finding]:
    """A failed guess stays. That is the cause if the result is right once we take each back."""
    failed = [call for call in run.calls if call.result is None or call.result is False]
    loops = {loop for call in failed[:100] if (loop := _guessing_loop(call))}
    before: dict[Call, Variables] = {}
    spoilt: list[tuple[Any, str]] = []

    def undo(call: Call, variables: Variables) -> None:
        if call.steps[-1] in loops:
            saved = before.setdefault(call, {name: copied(variables[name]) for name in call.given})
            for name in [name for name in saved if repr(variables[name]) != repr(saved[name])]:
                spoilt.append((call.steps[-1], name))
                if isinstance(now := variables[name], list | dict | set):
                    now.clear()
                    (now.extend if isinstance(now, list) else now.update)(copied(saved[name]))
                else:
                    variables[name] = saved[name]

    case, right = trials.key[trials.shown]
    outcome = follow(trials, trials.shown, undo).outcome if loops else run.outcome
    if spoilt and not fault(trials.exercise, case, outcome, right):
        loop, name = spoilt[0]
        shallow = [name, f"{name}[:]", f"list({name})", f"dict({name})", f"{name}.copy()"]
        lines = list(statements_in(loop))
        copies = [s for s in lines if isinstance(s, ast.Assign) and ast.unparse(s.value) in shallow]
        undoing = [s for n, s in enumerate(setters(loop, name)) if n or type(s) is ast.AugAssign]
        words = f"After a guess has failed, `{name}` still holds it, and that spoils the next ones."
        words += f" This line makes no full copy of `{name}`." if copies else ""
        question = f"What should `{name}` hold after a failed guess? Which line sees to that?"
        yield Finding((copies or undoing or lines)[-1].lineno, "guess not undone", words, question)


def gave_up(run: Run, solution: Any) -> Iterator[Finding]:
    """Follow the calls whose state fits the solution, down to the last."""
    first = {call.function: call for call in run.calls[::-1]}
    states: dict[tuple[Call, str], set[str]] = {}
    for call in run.calls:
        root = first[call.function]
        if root.result in (None, False) and call.function.name in names_in(call.function):
            for name in [name for name in call.given if fits(call.given[name], solution)]:
                states.setdefault((root, name), set()).add(repr(call.given[name]))
    if not states:
        return
    call, name = max(states, key=lambda key: len(states[key]))  # the one that gets furthest
    while right := [one for one in call.inner if fits(one.given[name], solution)]:
        if len({repr(one.given[name]) for one in right}) < len(right):
            return  # they differ in some part of the state that we can't read
        if (call := right[0]).result:
            words = "The call on this line finds a solution, but that is not passed on."
            yield Finding(call.made_at, "lost result", words, "Where does its result go next?")
            return
    if fits(call.given[name], solution):
        yield from _last_call(run, call, name, solution)


def _last_call(run: Run, call: Call, name: str, solution: Any) -> Iterator[Finding]:
    state, loop, end = call.given[name], _guessing_loop(call), call.steps[-1]
    still = f"though `{name}` is `{brief(state)}`, which still fits a solution."
    if loop and call.inner and end in statements_in(loop):
        words = f"A call gives up here as soon as a guess has failed, {still}"
        question = "When a guess fails, what is left to try before this call may give up?"
        yield Finding(end.lineno, "gives up early", words, question)
    for test in [one for one in run.calls[::-1] if one.caller is call and one not in call.inner]:
        is_last = not loop and test.made_at == _deciding_place(call)
        fitting = [one for one in test.given.values() if loop and fits(one, solution)]
        has_the_right_guess = any(one and one != state for one in fitting)
        if type(test.result) is bool and (is_last or has_the_right_guess):
            words = f"`{test}` gives `{test.result}` here, so a right guess is given up."
            yield Finding(_deciding_place(test), "wrong pruning", words, _BY_HAND)
    if loop:
        words = f"This loop never goes on with the right guess, {still}"
        question = "Is the right guess among those that the loop offers? If so, what turns it down?"
        yield Finding(loop.lineno, "missing guess", words, question)
    elif not call.inner:
        yield Finding(_deciding_place(call), "gives up", f"A call gives up here, {still}", _BY_HAND)


def _deciding_place(call: Call) -> int:
    """The call's `return`, or the test that led straight to it if it gives a constant."""
    match call.steps[-2:]:
        case [ast.If() as test, ast.Return(ast.Constant() | None)]:
            return test.lineno
    return int(call.steps[-1].lineno)
