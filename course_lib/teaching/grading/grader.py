"""Mark one notebook: its code runs in a sandbox, and the verdicts are reached out here."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product, takewhile
from typing import Any, NamedTuple

from course_lib.checking.cards import markup
from course_lib.checking.cards.judgement import judgement_card
from course_lib.checking.diagnosis.known_mistakes import known_mistake
from course_lib.checking.judge import TROUBLE, Judgement, judge
from course_lib.exercises import lesson_of
from course_lib.exercises.exercise import Exercise, Lesson
from course_lib.running.calls import Outcome
from course_lib.teaching.grading.program import Program
from course_lib.teaching.grading.sandbox import CannotGrade, Lost, Sandbox
from course_lib.teaching.grading.statements import Statement
from course_lib.teaching.submissions.notebook_file import handouts

_WORTH_A_LOOK = {
    "borrowed": "hands the work to the course's answer",
    "crashed": "ended its process, or ran out of memory",
    "missing": "is not defined: it may have been renamed",
    "syntax": "has a syntax error",
}
_passes: dict[bytes, Judgement] = {}


class Mark(NamedTuple):
    """How one exercise went, as data that JSON can hold."""

    exercise: str
    points: int
    out_of: int
    kind: str  # the verdict's, or 'syntax'
    mistake: str  # the message of a known mistake
    concern: str  # why a person should look at it
    text: str  # the card
    html: str


class Attempt(NamedTuple):
    verdict: Judgement
    supplied: tuple[str, ...] = ()  # earlier exercises for which the course's answer stood in
    errors: tuple[str, ...] = ()  # of the statements that it needed

    @property
    def unknown_name(self) -> str:
        """The name for lack of which it failed, if that is why."""
        got = self.verdict.got or Outcome("")
        if got.kind == "missing":
            return self.verdict.exercise.name
        found = re.search(r"^NameError: name '(\w+)'", got.detail, re.MULTILINE)
        return found[1] if found else ""


def lesson_named(name: str) -> Lesson:
    lesson = lesson_of(next(iter(handouts()[name].exercises)))
    if lesson is None:
        raise CannotGrade(f"the course has no exercises for {name}")
    return lesson


async def grade(code: tuple[str, ...], lesson: str, seed: int) -> list[Mark]:
    grader = _Grader(Program(code, handouts()[lesson]), seed)
    try:
        return [await grader.mark(exercise) for exercise in lesson_named(lesson).scored]
    finally:
        await grader.sandbox.close()


class _Grader:
    def __init__(self, program: Program, seed: int) -> None:
        self.program, self.seed, self.sandbox = program, seed, Sandbox()
        self.failed: list[str] = []  # the exercises so far that did not pass
        self.fatal: set[Statement] = set()  # these hung or ended the process

    async def mark(self, exercise: Exercise) -> Mark:
        answer = self.program.answer(exercise.name)
        attempt = await self._best(exercise, answer) if answer else self._unanswered(exercise)
        if not attempt.verdict.passed:
            self.failed.append(exercise.name)
        return _mark(attempt.verdict, list(self._remarks(attempt)), self._concern(attempt))

    async def _best(self, exercise: Exercise, answer: Statement) -> Attempt:
        """Try it as it stands, then with the whole notebook, then with our earlier answers."""
        near = self.program.in_its_place(answer, exercise.name)
        far = self.program.in_any_order(exercise.name)
        used = tuple(name for name in self.failed if any(name in s.uses for s in near + far))
        # The second time through, each statement finds what was defined below it.
        twice = [s for s in far if s.kind == "import"] + far + far
        attempts: list[Attempt] = []
        for supplied, statements in product(dict.fromkeys([(), used]), [near, twice]):
            if statements is twice and far == near and not attempts[-1].errors:
                continue
            attempts.append(await self._attempt(exercise, statements, supplied))
            if attempts[-1].verdict.passed:
                return attempts[-1]
            await self.sandbox.close()  # there is no knowing what it has left behind
        return min(attempts, key=lambda one: (bool(one.unknown_name), not one.supplied))

    async def _attempt(
        self, exercise: Exercise, statements: list[Statement], supplied: tuple[str, ...]
    ) -> Attempt:
        while (errors := await self._prepare(exercise, statements, supplied)) is None:
            continue  # without the statement that was fatal
        try:
            replies = await self.sandbox.ask("observe", self.seed)
        except Lost as lost:
            replies = [*lost.replies, Outcome(lost.kind)]
        else:
            with suppress(Lost):
                if await self.sandbox.ask("leftovers") != [0]:
                    await self.sandbox.close()
        return Attempt(_judged(exercise, replies, self.seed), supplied, errors)

    async def _prepare(
        self, exercise: Exercise, statements: list[Statement], supplied: tuple[str, ...]
    ) -> tuple[str, ...] | None:
        """Run the statements afresh. Return their errors, or None if the process was lost."""
        await self._begin(exercise, supplied)
        errors = {}
        for statement in statements:
            errors[statement] = ["it did not finish, or it ended the process"]
            if statement not in self.fatal:
                try:
                    errors[statement] = await self.sandbox.ask(
                        "run", statement.source, statement.line
                    )
                except Lost:
                    self.fatal.add(statement)
                    return None
        return tuple(f"{_quote(s)} failed: {str(e[0])[:300]}" for s, e in errors.items() if e)

    async def _begin(self, exercise: Exercise, supplied: tuple[str, ...]) -> None:
        for _ in range(2):  # the last answer may have spoilt the old process
            with suppress(Lost):
                await self.sandbox.ask("begin", exercise.name, supplied)
                return
        raise CannotGrade("the grader's own process does not start")

    def _unanswered(self, exercise: Exercise) -> Attempt:
        name, program = exercise.name, self.program
        if broken := [s for s in program.broken if name in s.binds]:
            got = Outcome("raised", [], detail=broken[-1].meaning)
            return Attempt(Judgement(exercise, "syntax", "Python can't read this code.", got=got))
        if any(name in s.binds for s in program.meddling):
            return Attempt(judge(exercise, [Outcome("borrowed")]))
        is_blank = any(name in s.binds for s in program.blanks)
        return Attempt(judge(exercise, [Outcome("untouched" if is_blank else "missing")]))

    def _remarks(self, attempt: Attempt) -> Iterator[str]:
        name = attempt.verdict.exercise.name
        if attempt.supplied:
            names = " and ".join(f"`{other}`" for other in attempt.supplied)
            yield (
                f"This calls your {names}, which did not pass. So that one mistake costs you "
                "only once, it was graded with the course's version."
            )
        if not attempt.verdict.passed:
            yield from attempt.errors[:3]
        for statement in (self.program.broken + self.program.meddling)[:20]:
            why = "has a syntax error" if statement.kind == "broken" else "reaches into the checker"
            is_lacked = attempt.unknown_name in re.findall(r"\w+", statement.source)
            is_rival = self.program.answer(name) and name in statement.binds
            if is_lacked or is_rival:
                yield f"The code that begins {_quote(statement)} {why}, so it was left out."

    def _concern(self, attempt: Attempt) -> str:
        if attempt.verdict.passed:
            return ""
        if self.program.meddling and attempt.verdict.attempted:
            return "failed, in a notebook that reaches into the checker"
        if "ModuleNotFoundError" in f"{attempt.errors} {attempt.verdict.got}":
            return "needs a module that is not installed here"
        return _WORTH_A_LOOK.get(attempt.verdict.kind, "")


def _quote(statement: Statement) -> str:
    first_line = statement.source.strip().partition("\n")[0].replace("`", "'")
    return f"`{first_line[:80]}`"


def _mark(verdict: Judgement, remarks: list[str], concern: str) -> Mark:
    exercise = verdict.exercise
    if verdict.kind == "untouched":  # it is too late for advice on Shift+Enter
        verdict = replace(verdict, message="The function is as it was handed out.")
    mistake = known_mistake(verdict)
    card = judgement_card(verdict, mistake)
    card = markup.stack([card, *(markup.paragraph(remark, "Note:") for remark in remarks)])
    points = exercise.points * verdict.passed
    return Mark(exercise.name, points, exercise.points, verdict.kind, mistake, concern, *card)


def _judged(exercise: Exercise, replies: list[Any], seed: int) -> Judgement:
    """Most right answers give the very same replies, which need be judged only once."""
    key = hashlib.sha256(json.dumps([exercise.name, seed, replies]).encode()).digest()
    verdict = _passes.get(key) or judge(exercise, _outcomes(replies), seed)
    if verdict.passed:
        _passes[key] = verdict
    return verdict


def _outcomes(replies: list[Any]) -> list[Outcome]:
    """Those up to the first that the runner can't have made. What is missing counts as a crash."""
    sound = takewhile(_is_outcome, replies)
    return [Outcome(kind, value, out[:300], detail[:1000]) for kind, value, out, detail in sound]


def _is_outcome(reply: Any) -> bool:
    match reply:
        case ["raised", [*types], str(), str()]:
            return all(isinstance(name, str) for name in types)
        case ["worked", [int(), dict(), int()], str(), str()]:
            return True
        case [str(kind), value, str(), str()] if kind in ("returned", "changed", *TROUBLE):
            return _is_plain(value, depth=100)
    return False


def _is_plain(value: Any, depth: int) -> bool:
    """Is it safe to decode? A forged type of array could ask for any amount of memory."""
    match value:
        case ["array", dtype, *_] if not re.fullmatch(r"[a-z]{3,}\d{0,4}", str(dtype)):
            return False
        case [*items]:
            return depth > 0 and all(_is_plain(item, depth - 1) for item in items)
    return not isinstance(value, dict)
