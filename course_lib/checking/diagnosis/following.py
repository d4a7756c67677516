"""Follow a copy of the learner's code through one case, and note what each call did."""

import ast
import copy
import pickle
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from course_lib.checking.diagnosis.harmless import FILE, calling
from course_lib.checking.diagnosis.trials import Trials
from course_lib.running.calls import Outcome
from course_lib.running.limits import OutOfTime, Tracer, call_limited
from course_lib.running.values import brief

STEPS = 50_000  # that the case may take
Variables = dict[str, Any]


@dataclass(eq=False)
class Call:
    function: ast.FunctionDef
    caller: "Call | None"
    made_at: int  # the caller's place
    given: Variables  # copies of its arguments, and of what it uses from the function around it
    left: Variables = field(default_factory=dict)  # copies of its variables at its end
    steps: list[Any] = field(default_factory=list)  # the statements that it ran, in order
    inner: list["Call"] = field(default_factory=list)  # the calls that it made of itself
    result: Any = None

    @property
    def arguments(self) -> list[Any]:
        return [self.given.get(parameter.arg) for parameter in self.function.args.args]

    def __str__(self) -> str:
        return f"{self.function.name}({', '.join(brief(one, 40) for one in self.arguments)})"


@dataclass
class Run:
    nodes: list[Any]  # of the code that may be at fault
    outcome: Outcome = field(default_factory=lambda: Outcome("timeout"))
    visits: Counter[int] = field(default_factory=Counter)  # how often each place was reached
    calls: list[Call] = field(default_factory=list)
    seen: dict[ast.AST, list[Any]] = field(default_factory=lambda: defaultdict(list))  # values
    failed: Call | None = None  # the call in which the last exception arose
    error: int = 0  # and the place


def follow(trials: Trials, case: int, watch: Callable[[Call, Any], None] | None = None) -> Run:
    """At each step, `watch` is given the call and its variables, and may change them."""
    code = trials.copier.code
    nodes = list(ast.walk(code.tree))
    run = Run([node for node in nodes if code.may_be_at_fault(getattr(node, "lineno", 0))])
    statements: dict[int, Any] = {}
    for node in run.nodes:  # an inner statement comes later, and takes its lines from the outer
        if isinstance(node, ast.stmt):
            first = [*getattr(node, "decorator_list", []), node][0].lineno
            statements |= dict.fromkeys(range(first, (node.end_lineno or 0) + 1), node)
    calls: dict[FrameType, Call] = {}
    last_error = None

    def begin(frame: FrameType) -> None:
        above = frame.f_back
        while above and above not in calls:
            above = above.f_back
        caller, place = (calls[above], above.f_lineno) if above else (None, 0)
        function = statements[frame.f_code.co_firstlineno]
        calls[frame] = Call(function, caller, place, copies(frame.f_locals))
        if caller and caller.function is function:
            caller.inner.append(calls[frame])

    def trace(frame: FrameType, event: str, value: Any) -> Tracer | None:
        nonlocal last_error
        if frame.f_code.co_filename != FILE or frame.f_code.co_firstlineno not in statements:
            return None
        if frame not in calls and not frame.f_code.co_name.startswith("<"):  # such as <lambda>
            begin(frame)
        if event == "line":
            run.visits[frame.f_lineno] += 1
        if call := calls.get(frame):
            if event == "line":
                call.steps.append(statements[frame.f_lineno])
            elif event == "return":
                call.result, call.left = copied(value), copies(frame.f_locals)
            elif event == "exception" and value[1] is not last_error:
                last_error, run.failed, run.error = value[1], call, frame.f_lineno
            if watch and call.steps:
                watch(call, frame.f_locals)
        return trace

    def see(number: int, value: Any) -> Any:
        run.seen[nodes[number]].append(value)
        return value

    answer = trials.copier.answer_in(_watched(copy.deepcopy(code.tree)), _seen=see)
    with suppress(OutOfTime):
        run.outcome = call_limited(lambda: trials.outcome(answer, case, STEPS), 1, trace)
    run.calls = list(calls.values())
    return run


def _watched(tree: ast.Module) -> ast.Module:
    """Have each value noted that is compared, indexed or used as an index."""
    numbers = {node: number for number, node in enumerate(ast.walk(tree))}

    def seen(node: ast.expr) -> ast.expr:
        return calling("_seen", node, numbers[node], node)

    for node in numbers:
        if isinstance(node, ast.Compare):
            node.left, node.comparators[0] = seen(node.left), seen(node.comparators[0])
        elif isinstance(node, ast.Subscript):
            node.value, node.slice = seen(node.value), seen(node.slice)
    return tree


def copied(value: Any) -> Any:
    """A collection as it is now. Pickling copies it many times faster than `deepcopy` does."""
    with suppress(Exception):
        return pickle.loads(pickle.dumps(value)) if isinstance(value, list | set | dict) else value
    return value


def copies(variables: Variables) -> Variables:
    return {name: copied(value) for name, value in variables.items()}
