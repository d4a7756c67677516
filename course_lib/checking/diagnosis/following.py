"""Follow a copy of the learner's code through one call, line by line."""

import ast
import copy
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from course_lib.checking.diagnosis.code import Code
from course_lib.checking.diagnosis.harmless import FILE, calling
from course_lib.checking.diagnosis.trials import Trials
from course_lib.running.calls import Outcome
from course_lib.running.limits import Tracer, call_limited

STEPS = 20_000  # that the call may take


@dataclass
class Run:
    """One call, followed line by line."""

    outcome: Outcome = field(default_factory=lambda: Outcome("crashed"))
    visits: Counter[int] = field(default_factory=Counter)  # how often each place was reached
    recent: list[int] = field(default_factory=list)  # the places, in order
    compared: dict[int, set[frozenset[type]]] = field(default_factory=lambda: defaultdict(set))
    error: int = 0  # the place where the last exception arose
    types: dict[str, type] = field(default_factory=dict)  # of the variables at that moment
    exit: int = 0  # the last place in the answer's own outermost call
    spoilt: int = 0  # the place that first changed an argument


def follow(trials: Trials, number: int) -> Run:
    run, arguments = Run(), trials.key[number][0].arguments
    outermost: list[FrameType] = []
    given: list[Any] = []

    def trace(frame: FrameType, event: str, argument: Any) -> Tracer | None:
        if not _is_suspect(frame, trials.copier.code):
            return None
        if not outermost:
            outermost.append(frame)
            given.extend(
                frame.f_locals[name]
                for name in frame.f_code.co_varnames[: frame.f_code.co_argcount]
            )
        if not run.spoilt and run.recent and len(run.recent) < 500 and repr(given) != before:
            run.spoilt = run.recent[-1]
        if event == "line":
            run.visits[frame.f_lineno] += 1
            run.recent.append(frame.f_lineno)
            run.exit = frame.f_lineno if frame is outermost[0] else run.exit
        elif event == "exception" and not _comes_from_below(argument[2], trials.copier.code):
            run.error = frame.f_lineno
            run.types = {name: type(value) for name, value in frame.f_locals.items()}
        return trace

    def note(place: int, left: Any, right: Any) -> Any:
        run.compared[place].add(frozenset([type(left), type(right)]))
        return left == right

    before = repr(list(arguments))
    tree = _NoteEquals().visit(copy.deepcopy(trials.copier.code.tree))
    answer = trials.copier.answer_in(tree, _equal=note)
    trials.reference_lines(trials.shown)
    run.outcome = call_limited(lambda: trials.outcome(answer, number, STEPS), 1, trace)
    trials.work += 2 * len(run.recent)
    return run


def _is_suspect(frame: FrameType, code: Code) -> bool:
    return frame.f_code.co_filename == FILE and code.may_be_at_fault(frame.f_code.co_firstlineno)


def _comes_from_below(traceback: Any, code: Code) -> bool:
    """Has the exception passed through another of the learner's functions already?"""
    while traceback := traceback.tb_next:
        if _is_suspect(traceback.tb_frame, code):
            return True
    return False


class _NoteEquals(ast.NodeTransformer):
    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if len(node.ops) > 1 or not isinstance(node.ops[0], ast.Eq | ast.NotEq):
            return node
        place = ast.copy_location(ast.Constant(node.lineno), node)
        test = calling("_equal", place, node.left, node.comparators[0])
        if isinstance(node.ops[0], ast.NotEq):
            return ast.copy_location(ast.UnaryOp(ast.Not(), test), node)
        return test
