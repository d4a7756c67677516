"""Try one student's answers in a sandbox. What they do is judged out here.

A *trial* is one run of the student's statements, and the judgement on the answer after it.
"""

import re
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from course_lib.checking.diagnosis.finding import Diagnosis
from course_lib.checking.judge import Judgement, judge
from course_lib.exercises.exercise import Exercise
from course_lib.exercises.stand_in import Description
from course_lib.running.calls import SECONDS, Outcome
from course_lib.teaching.grading import descriptions
from course_lib.teaching.grading.replies import diagnosis_in, outcomes_in
from course_lib.teaching.grading.sandbox import CannotGrade, Lost, Sandbox
from course_lib.teaching.grading.statements import Statement
from course_lib.teaching.grading.student_code import Run, StudentCode, needed

EXERCISE_SECONDS = 40  # after which no further run is begun for one exercise
MAX_TRIALS = 60  # likewise
Errors = dict[Statement, str]


class Trial(NamedTuple):
    judgement: Judgement
    run: Run | None = None  # None if there was nothing to try
    supplied: tuple[str, ...] = ()  # earlier exercises for which the course's answer stood in
    errors: tuple[tuple[Statement, str], ...] = ()  # of the statements that the answer needs
    is_cut_short: bool = False  # some runs were not tried

    @property
    def unknown_name(self) -> str:
        """The name for lack of which it failed, if that is why."""
        got = self.judgement.got or Outcome("")
        if got.kind == "missing":
            return self.judgement.exercise.name
        found = re.search(r"^NameError: name '(\w+)'", got.detail, re.MULTILINE)
        return found[1] if found else ""

    @property
    def fails_only_fresh_cases(self) -> bool:
        return bool(self.judgement.case and self.judgement.case.role == "fresh")


class Trials:
    def __init__(self, code: StudentCode, seed: int) -> None:
        self.code, self.seed, self.sandbox = code, seed, Sandbox()
        self.sound: set[str] = set()  # the exercises whose only definition has passed
        self.fatal: set[Statement] = set()  # these hung or ended the process

    async def best(self, exercise: Exercise) -> Trial | None:
        """The first trial that passes, or else the one that the student can learn most from."""
        name, trials = exercise.name, list[Trial]()
        deadline = self.sandbox.spent + EXERCISE_SECONDS
        for run in chain(self.code.short_runs(name), self.code.full_runs(name)):
            for supplied in dict.fromkeys([(), self._doubtful_helpers(exercise, run)]):
                if any(self._is_repeated(trial, run, supplied) for trial in trials):
                    continue
                if self.sandbox.spent > deadline or len(trials) == MAX_TRIALS:
                    return max(trials, key=_worth)._replace(is_cut_short=True)
                trials.append(await self._try(exercise, run, supplied))
                if trials[-1].judgement.passed:
                    if len(self.code.definitions(name)) == 1 and not supplied:
                        self.sound.add(name)
                    return trials[-1]
        return max(trials, key=_worth, default=None)

    async def diagnosis(self, trial: Trial) -> Diagnosis | None:
        """This tells the sandbox a pack's results, so it must wait until every mark is decided."""
        judgement = trial.judgement
        if not trial.run or not judgement.case or judgement.kind in ("crashed", "method"):
            return None
        told = descriptions.for_diagnosis(judgement) if self.code.handout.is_pack else None
        with suppress(Lost, CannotGrade):
            await self._prepare(judgement.exercise, trial.run, trial.supplied, told)
            return diagnosis_in(await self.sandbox.ask("diagnose", self.seed, judgement.outcomes))
        return None

    def _is_repeated(self, trial: Trial, run: Run, supplied: tuple[str, ...]) -> bool:
        """Would this run end as that trial did? More definitions can mend only an error."""
        assert trial.run
        statements = [trial.run.statements, run.statements]
        if self.code.only_defines(run) and trial.judgement.kind not in ("raised", "missing"):
            statements = [needed([trial.judgement.exercise.name], s) for s in statements]
        before, now = ([(s.meaning, s.source) for s in one] for one in statements)
        return (trial.supplied, before) == (supplied, now)

    def _doubtful_helpers(self, exercise: Exercise, run: Run) -> tuple[str, ...]:
        """The earlier exercises that the answer calls, and that the course could supply."""
        if self.code.handout.is_pack:  # whose answers never enter the sandbox
            return ()
        names = [other.name for other in self.code.handout.lesson.exercises]
        used = {name for s in needed([exercise.name], run.statements) for name in s.uses}
        return tuple(n for n in names[: names.index(exercise.name)] if n in used - self.sound)

    async def _try(self, exercise: Exercise, run: Run, supplied: tuple[str, ...]) -> Trial:
        is_pack = self.code.handout.is_pack
        told = descriptions.for_marking(exercise, self.seed) if is_pack else None
        errors = await self._prepare(exercise, run, supplied, told)
        try:
            replies = await self.sandbox.ask("observe", self.seed)
        except Lost as lost:
            replies = [*lost.replies, Outcome(lost.kind)]
        judgement = judge(exercise, outcomes_in(replies), self.seed)
        with suppress(Lost):  # the process is kept only if nothing can have been left behind in it
            is_tame = judgement.passed and self.code.only_defines(run)
            if not is_tame or await self.sandbox.ask("leftovers") != [0]:
                await self.sandbox.close()
        its_own = needed([exercise.name], run.statements)
        relevant = tuple((s, errors[s]) for s in its_own if s in errors)
        return Trial(judgement, run, supplied, relevant)

    async def _prepare(
        self, exercise: Exercise, run: Run, supplied: tuple[str, ...], told: Description | None
    ) -> Errors:
        """Run the statements afresh. If one is fatal, begin again without it."""
        while True:
            await self._begin(exercise.name, supplied, told)
            with suppress(Lost):
                errors = await self._run_each(run.statements)
                # A statement may have lacked only what stands below it.
                while (lacking := [s for s in errors if _lacks_something(errors[s])]) and (
                    len(again := await self._run_each(lacking)) < len(lacking)
                ):
                    errors = {s: error for s, error in errors.items() if s not in lacking} | again
                return errors

    async def _begin(self, *request: object) -> None:
        for _ in range(2):  # the last answer may have spoilt the old process
            with suppress(Lost):
                await self.sandbox.ask("begin", *request)
                return
        raise CannotGrade("the grader's own process does not start")

    async def _run_each(self, statements: list[Statement]) -> Errors:
        errors, open_cell = {}, None
        for statement in statements:
            if statement in self.fatal:
                errors[statement] = "it did not finish, or it ended the process"
                continue
            try:
                if statement.kind == "file":
                    await self.sandbox.ask(
                        "write", statement.meaning, statement.source, statement.is_added
                    )
                    continue
                if statement.python != open_cell:
                    await self.sandbox.ask("open_cell", open_cell := statement.python)
                replies = await self.sandbox.ask(
                    "run", statement.number, seconds=self._seconds(statement)
                )
            except Lost:
                self.fatal.add(statement)
                raise
            if replies:
                errors[statement] = str(replies[0])[:300]
        return errors

    def _seconds(self, statement: Statement) -> float | None:
        """`print(check_row("■"))` is not worth a long wait, and there may be many like it."""
        calls_an_answer = not statement.uses.isdisjoint(self.code.handout.exercises)
        return SECONDS if calls_an_answer and not (statement.binds or statement.alters) else None


def _lacks_something(error: str) -> bool:
    return error.startswith(("NameError", "ModuleNotFoundError"))


def _worth(trial: Trial) -> tuple[object, ...]:
    """Of failed trials, the latest definition says most, if it got as far as its own mistake."""
    assert trial.run
    judgement, definition = trial.judgement, trial.run.definition
    return (
        trial.fails_only_fresh_cases,
        judgement.attempted,
        (definition.cell, definition.line),
        not trial.unknown_name,
        bool(trial.supplied),
        judgement.kind != "raised",
        len(repr(judgement.case.arguments)) if judgement.case else 0,  # the small ones were right
    )
