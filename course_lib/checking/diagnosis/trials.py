"""Try variants of the learner's code on an exercise's cases, within a budget.

The budget is counted in work and not in seconds, so the same answer always gets the same card.
A unit of work takes about a microsecond on an ordinary computer.
"""

import ast
from contextlib import suppress
from types import FrameType
from typing import Any

from course_lib.checking.diagnosis.harmless import Copier, OutOfSteps
from course_lib.checking.judge import Judgement, answer_key, fault
from course_lib.exercises.exercise import Case
from course_lib.running.calls import Outcome, call, prepared, raised
from course_lib.running.functions import Function
from course_lib.running.limits import Tracer

MOST_STEPS = 300_000  # in one call of a variant that has come through all the quick cases
_PER_NODE, _PER_CALL, _PER_STEP, _PER_LINE = 4, 40, 0.4, 0.06  # units of work


class Trials:
    """Cases go by their numbers here. The lower the number, the smaller the case."""

    def __init__(self, judgement: Judgement, copier: Copier) -> None:
        self.exercise, self.copier, self.work = judgement.exercise, copier, 0.0
        key = answer_key(self.exercise, judgement.seed)
        self.key = [pair for pair in key if pair[0].role == "ordinary" or pair[0] is judgement.case]
        self.large = [pair for pair in key if pair[0].role == "large"]
        self.shown = next(n for n, (case, _) in enumerate(self.key) if case is judgement.case)
        self.passed = {  # by the answer as it stands, as far as the check got
            number: not fault(self.exercise, case, got, right)
            for number, ((case, right), got) in enumerate(zip(self.key, judgement.outcomes))
        } | {self.shown: False}
        self.changes_arguments = any(got.kind == "changed" for got in judgement.outcomes)
        self.size = sum(1 for _ in ast.walk(copier.code.tree.body[0]))
        self.lines: dict[int, int] = {}  # that the reference runs for each case
        self.telling = [self.shown]  # the cases that have refuted a variant

    def variant(self, tree: ast.Module) -> Function | None:
        """The answer in an edited tree, or None if that is not valid Python."""
        self.work += _PER_NODE * self.size
        with suppress(Exception, OutOfSteps):
            return self.copier.answer_in(tree)
        return None

    def passes_all(self, variant: Function) -> bool:
        if not all(self.passes(variant, number) for number in self.telling):
            return False
        for number in range(len(self.key)):
            if not self.passes(variant, number, MOST_STEPS):
                self.telling.append(number)
                return False
        # An edit that merely switches the pruning off gets this far, and no further.
        return not any(
            fault(self.exercise, case, self._run(variant, case, 3 * MOST_STEPS), right)
            for case, right in self.large
        )

    def passes(self, variant: Function, number: int, steps: int = 0) -> bool:
        case, right = self.key[number]
        return not fault(self.exercise, case, self.outcome(variant, number, steps), right)

    def outcome(self, variant: Function, number: int, steps: int = 0) -> Outcome:
        """What the variant does with one case. By default it gets few steps, to fail quickly."""
        case, lines = self.key[number][0], self.reference_lines(self.shown if steps else number)
        self.work += _PER_LINE * lines
        return self._run(variant, case, steps or 200 + 3 * lines + 20 * len(repr(case.arguments)))

    def _run(self, variant: Function, case: Case, steps: int) -> Outcome:
        self.copier.steps_left = steps
        try:
            return prepared(variant, case.arguments, self.exercise.use)()
        except OutOfSteps:
            return Outcome("timeout")
        except (Exception, SystemExit) as error:
            return raised(error)
        finally:
            self.work += _PER_CALL + _PER_STEP * (steps - self.copier.steps_left)

    def reference_lines(self, number: int) -> int:
        """A measure of a case, which includes the work of helpers whose steps we don't count."""

        def count(frame: FrameType, event: str, argument: Any) -> Tracer:
            self.lines[number] += 1
            return count

        if number not in self.lines:
            self.lines[number] = 0
            arguments = self.key[number][0].arguments
            call(self.exercise.function, arguments, tracer=count, use=self.exercise.use)
            self.work += self.lines[number] / 3
        return self.lines[number]
