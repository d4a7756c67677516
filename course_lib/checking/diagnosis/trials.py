"""Try variants of the learner's code on an exercise's cases, and count the work that it takes.

The search is limited by work and not by seconds, so the same answer always gets the same card.
A unit of work takes about a microsecond on an ordinary computer.
"""

import ast
from contextlib import nullcontext, suppress
from types import FrameType
from typing import Any

from course_lib.checking.diagnosis.harmless import Copier, OutOfSteps, Refused
from course_lib.checking.judge import Judgement, answer_key, fault
from course_lib.checking.observe import run_case
from course_lib.running.calls import Outcome, call, prepared, raised
from course_lib.running.functions import Function, namespace
from course_lib.running.limits import Tracer

MOST_STEPS = 900_000  # in one call of a variant that has come through all the quick cases
_PER_NODE, _PER_CALL, _PER_STEP, _PER_LINE = 4, 40, 0.5, 0.2  # units of work
_MARKS = {"changed": 1, "returned": 2}
RIGHT = 30  # the marks for a right result, which outweigh those of a whole sample of wrong ones
_LARGE = 20_000  # the lines that the reference is taken to run on a large case


class Trials:
    """Cases go by their numbers here. The lower the number, the smaller the case."""

    def __init__(self, judgement: Judgement, copier: Copier) -> None:
        self.exercise, self.copier, self.work = judgement.exercise, copier, 0.0
        self.key = list(answer_key(self.exercise, judgement.seed))
        self.shown = next(n for n, (case, _) in enumerate(self.key) if case is judgement.case)
        self.size = sum(1 for _ in ast.walk(copier.code.tree.body[0]))
        self.lines: dict[int, list[int]] = {}
        self.telling = [self.shown]  # the cases that have refuted a variant
        small = [n for n, (case, _) in enumerate(self.key[:48]) if case.role == "ordinary"]
        sample = sorted({self.shown, *small[:: len(small) // 12 + 1]})
        self.answer = answer = self.variant(copier.code.tree)  # as it stands
        self.marks = {number: self.mark(answer, number) for number in sample if answer}

    def variant(self, tree: ast.Module | None) -> Function | None:
        """The answer in an edited tree, or None if that is not valid Python."""
        self.work += _PER_NODE * self.size
        with suppress(Exception, OutOfSteps, Refused):
            return self.copier.answer_in(tree) if tree else None
        return None

    def passes_all(self, variant: Function) -> bool:
        if not all(self.passes(variant, number) for number in self.telling):
            return False
        for number in range(len(self.key)):
            if not self.passes(variant, number, MOST_STEPS):
                self.telling.append(number)
                return False
        return True

    def passes(self, variant: Function, number: int, steps: int = 0) -> bool:
        case, right = self.key[number]
        if case.role == "method":
            self.copier.steps_left = MOST_STEPS
            return not fault(self.exercise, case, run_case(self.exercise, variant, case), right)
        return not fault(self.exercise, case, self.outcome(variant, number, steps), right)

    def mark(self, variant: Function, number: int) -> int:
        """How near it comes on one case. A wrong result is progress, where there was an error."""
        (case, right), got = self.key[number], self.outcome(variant, number)
        is_wrong = fault(self.exercise, case, got, right) or case.role == "method"
        return _MARKS.get(got.kind, 0) if is_wrong else RIGHT

    def outcome(self, variant: Function, number: int, steps: int = 0) -> Outcome:
        """What the variant does with one case. By default it gets few steps, to fail quickly."""
        case, (own, others) = self.key[number][0], self.reference_lines(number)
        self.copier.steps_left = steps = steps or 300 + 8 * own + 20 * len(repr(case.arguments))
        try:
            with self.exercise.shortcut() if case.role == "long" else nullcontext():
                return prepared(variant, case.arguments, self.exercise.use)()
        except OutOfSteps:
            return Outcome("timeout")
        except Refused:
            return Outcome("crashed")
        except (Exception, SystemExit) as error:
            return raised(error)
        finally:
            per_step = _PER_STEP + _PER_LINE * others / (own + 1)
            self.work += _PER_CALL + per_step * (steps - self.copier.steps_left)

    def reference_lines(self, number: int) -> list[int]:
        """The lines that it runs in its own lesson, and in others, whose steps go uncounted."""

        def count(frame: FrameType, event: str, argument: Any) -> Tracer:
            self.lines[number][frame.f_globals is not names] += 1
            return count

        case, names = self.key[number][0], namespace(self.exercise.function)
        if number not in self.lines and case.role not in ("large", "long", "fresh"):
            self.lines[number] = [0, 0]
            call(self.exercise.function, case.arguments, tracer=count, use=self.exercise.use)
        return self.lines.get(number, [_LARGE, 0])
