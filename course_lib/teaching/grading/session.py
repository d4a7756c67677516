"""Run a student's statements in a worker, and try an answer after them. It is judged out here."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from course_lib.checking.diagnosis.code import Diagnosis
from course_lib.checking.judge import Judgement, judge
from course_lib.errors import Refusal
from course_lib.exercises.exercise import Exercise
from course_lib.running.calls import SECONDS
from course_lib.teaching.grading.descriptions import for_diagnosis, for_marking
from course_lib.teaching.grading.process import Worker
from course_lib.teaching.grading.replies import diagnosis_in, outcomes_in
from course_lib.teaching.grading.statements import Statement
from course_lib.teaching.grading.student_code import StudentCode, needed

Errors = dict[Statement, tuple[str, str]]  # the type and the message
Supplied = tuple[str, ...]  # earlier exercises for which the course's answer stands in


class Trial(NamedTuple):
    judgement: Judgement
    statements: Sequence[Statement] = ()  # that were run before it
    supplied: Supplied = ()
    errors: Errors = {}  # noqa: RUF012 (it is never changed) of those that the answer needs

    @property
    def error_types(self) -> set[str]:
        got = self.judgement.got
        raised = got.value if got and got.kind == "raised" else []
        return {*raised, *(name for name, _ in self.errors.values())}


class Session:
    def __init__(self, code: StudentCode, seed: int, worker: Worker) -> None:
        self.code, self.seed, self.worker = code, seed, worker
        self._done: list[Statement] = []
        self._supplied: Supplied = ()
        self._errors: Errors = {}
        self._fatal: set[tuple[Statement, Supplied]] = set()  # these hung or ended the process

    async def trial(self, exercise: Exercise, after: list[Statement], supplied: Supplied) -> Trial:
        errors = await self.run(after, supplied)
        told = for_marking(exercise, self.seed) if self.code.handout.is_pack else None
        replies = await self.worker.ask("observe", exercise.name, told, self.seed)
        relevant = {s: errors[s] for s in needed([exercise.name], after) if s in errors}
        return Trial(judge(exercise, outcomes_in(replies), self.seed), after, supplied, relevant)

    async def diagnosis(self, trial: Trial) -> Diagnosis | None:
        """This tells the worker a pack's results, so it must wait until every mark is decided."""
        judgement, name = trial.judgement, trial.judgement.exercise.name
        if judgement.case and judgement.kind not in ("crashed", "method"):
            told = for_diagnosis(judgement) if self.code.handout.is_pack else None
            with suppress(Refusal):
                await self.run(list(trial.statements), trial.supplied)
                found = await self.worker.ask("diagnose", name, told, self.seed, judgement.outcomes)
                return diagnosis_in(found, trial.statements)
        return None

    async def run(self, statements: list[Statement], supplied: Supplied) -> Errors:
        """Go on from what the worker has run, if that is their beginning, and else start afresh."""
        if statements[: len(self._done)] != self._done or supplied != self._supplied:
            await self._begin(supplied)  # this may fail, if the last answer has spoilt the process
        while not self.worker.process or len(self._done) < len(statements):
            if self.worker.process:
                await self._run_one(statements[len(self._done)])
                continue
            await self._begin(supplied)
            if not self.worker.process:
                raise Refusal("the grader's own process does not start")
        return dict(self._errors)

    async def _begin(self, supplied: Supplied) -> None:
        self._done, self._supplied, self._errors = [], supplied, {}
        await self.worker.ask("begin", supplied)

    async def _run_one(self, statement: Statement) -> None:
        self._done.append(statement)
        self._errors.pop(statement, None)
        if (statement, self._supplied) in self._fatal:
            self._errors[statement] = "Stopped", "it did not finish, or it ended the process"
        elif statement.kind != "command":
            # `print(check_row("■"))` is not worth a long wait, and there may be many like it.
            seconds = SECONDS if statement.uses & self.code.names and not statement.binds else None
            match await self.worker.ask("run", statement.python, statement.number, seconds=seconds):
                case [[str(name), str(message)]]:
                    self._errors[statement] = name[:60], message[:300]
            if not self.worker.process:
                self._fatal.add((statement, self._supplied))
