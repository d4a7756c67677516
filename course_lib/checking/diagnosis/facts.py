"""What the failing call shows when we follow a copy of the learner's code through it."""

import ast
import copy
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from course_lib.checking.diagnosis.code import Code, names_in, statements_in
from course_lib.checking.diagnosis.finding import Finding
from course_lib.checking.diagnosis.harmless import FILE, calling
from course_lib.checking.diagnosis.patterns import changed_in_place
from course_lib.checking.diagnosis.trials import Trials
from course_lib.checking.judge import Judgement
from course_lib.running import compare
from course_lib.running.calls import Outcome
from course_lib.running.limits import Tracer, call_limited
from course_lib.running.values import decode

_STEPS = 20_000
_NEVER_EQUAL = {
    frozenset(pair) for pair in ([str, int], [str, list], [int, list], [list, tuple], [str, tuple])
}


@dataclass
class Run:
    """One call, followed line by line."""

    outcome: Outcome = field(default_factory=lambda: Outcome("crashed"))
    visits: Counter[int] = field(default_factory=Counter)  # how often each place was reached
    recent: list[int] = field(default_factory=list)  # the places, in order
    compared: dict[int, set[frozenset[type]]] = field(default_factory=lambda: defaultdict(set))
    error: int = 0  # the place where the last exception arose
    nones: list[str] = field(default_factory=list)  # the variables that were None then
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
            run.nones = [name for name, value in frame.f_locals.items() if value is None]
        return trace

    def note(place: int, left: Any, right: Any) -> Any:
        run.compared[place].add(frozenset([type(left), type(right)]))
        return left == right

    before = repr(list(arguments))
    tree = _NoteEquals().visit(copy.deepcopy(trials.copier.code.tree))
    answer = trials.copier.answer_in(tree, _equal=note)
    trials.reference_lines(trials.shown)
    run.outcome = call_limited(lambda: trials.outcome(answer, number, _STEPS), 1, trace)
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


def causes(judgement: Judgement, code: Code, run: Run) -> Iterator[Finding]:
    """Facts that explain the failure."""
    statements = {statement.lineno: statement for statement in statements_in(code.tree)}
    if judgement.kind == run.outcome.kind == "changed" and run.spoilt:
        yield Finding(run.spoilt, "changed argument", "This line changes what the caller gave you.")
    if judgement.kind in ("timeout", "memory") and run.outcome.kind == "timeout":
        yield from _endless_loop(statements, run)
    for place, pairs in run.compared.items():
        if code.may_be_at_fault(place) and len(pairs) == 1 and pairs <= _NEVER_EQUAL:
            one, other = sorted(compare.kind_of(kind()) for kind in next(iter(pairs)))
            words = f"In the failing call this compares {one} with {other}. They are never equal."
            yield Finding(place, "wrong type", words)


def _endless_loop(statements: dict[int, ast.stmt], run: Run) -> Iterator[Finding]:
    lately = set(run.recent[len(run.recent) // 2 :])
    loops = [one for one in statements.values() if isinstance(one, ast.While)]
    for loop in loops:
        if loop.lineno in lately and run.visits[loop.lineno] > 50:
            active = [
                one
                for one in statements_in(loop)
                if one.lineno in lately and not hasattr(one, "body")
            ]
            nodes = [node for statement in active for node in ast.walk(statement)]
            changed = {changed_in_place(node) for node in nodes}
            changed |= {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
            words = "This loop goes round and round, and its condition stays true."
            if names_in(loop.test) and not changed & set(names_in(loop.test)):
                words = "This loop goes round and round, and nothing in its condition changes."
            yield Finding(loop.lineno, "endless loop", words)


def symptoms(judgement: Judgement, trials: Trials, run: Run) -> Iterator[Finding]:
    """Places where the failure shows. Its cause is often there too, but we can't be sure."""
    code = trials.copier.code
    statements = {statement.lineno: statement for statement in statements_in(code.tree)}
    if judgement.kind == run.outcome.kind == "raised":
        yield from _origin_of_none(judgement, statements, code, run)
        yield Finding(run.error, "error", "The error is raised here. What does each part hold?")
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


def _origin_of_none(
    judgement: Judgement, statements: dict[int, ast.stmt], code: Code, run: Run
) -> Iterator[Finding]:
    if judgement.got and "NoneType" in judgement.got.detail and run.error in statements:
        names = [name for name in run.nones if name in names_in(statements[run.error])]
        for place in reversed(run.recent[:-1]):
            match statements.get(place):
                case ast.Assign([ast.Name(name)]) if [name] == names:
                    words = (
                        f"`{name}` becomes `None` here. Line {code.line(run.error)} fails on it."
                    )
                    yield Finding(place, "unexpected None", words)
                    return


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
