"""Compare what an answer did with what is right. No code of the learner's runs here."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from course_lib.checking.observe import SECONDS, TOTAL_SECONDS, Outcome, run_case
from course_lib.exercises.exercise import Arguments, Exercise, Mistake, parameters
from course_lib.running import compare
from course_lib.running.values import decode

TROUBLE = {
    "missing": "There is no function called `{name}`. Keep the name that the exercise gave it.",
    "untouched": "Write your code in `{name}`, then run the cell again with Shift+Enter.",
    "parameters": "The parameters don't match. The first line should be `def {signature}:`",
    "timeout": f"Your function was still running after {SECONDS} seconds, so it was stopped. "
    "Look for an endless loop: does every pass bring it nearer to its end?",
    "too slow": "Every small case is right, but this large one was stopped after "
    f"{SECONDS} seconds. It needs the faster method of this lesson.",
    "slow": f"The cases took over {TOTAL_SECONDS} seconds in all. Is some work done many times?",
    "flood": "Your function printed a flood of output, so it was stopped. "
    "Is a `print` inside an endless loop? If the loop is fine, take the `print` out.",
    "input": "Your function calls `input`. All that it needs arrives in its parameters.",
    "recursion": "Your function keeps calling itself until Python gives up (RecursionError). "
    "Is there a base case, and does every call get closer to it?",
    "too big": "Your result is far too big, never ends, or contains itself.",
    "interrupted": "Your function was interrupted before it finished.",
    "borrowed": "This hands the work to the course's own answer. Write it yourself: "
    "you may use the answers to earlier exercises, but not this call.",
    "crashed": "Your function ended the Python process, or did not let the check finish.",
}
_ABOUT_THE_FUNCTION = ("missing", "untouched", "parameters", "borrowed")  # not about one case
_IN_PLACE = "(The result of `.append(...)` or `.sort()` is `None` too.)"


@dataclass(frozen=True)
class Verdict:
    exercise: Exercise
    kind: str  # 'passed', 'wrong', 'raised', 'changed', or a key of TROUBLE
    message: str
    mistake: str = ""  # the message of a known mistake
    case: Arguments | None = None  # the smallest that failed
    expected: Outcome | None = None
    got: Outcome | None = None

    @property
    def passed(self) -> bool:
        return self.kind == "passed"

    @property
    def attempted(self) -> bool:
        return self.kind not in ("missing", "untouched")


def judge(exercise: Exercise, outcomes: list[Outcome], seed: int = 0) -> Verdict:
    """The verdict on what `observe` saw with the same seed."""
    if outcomes and outcomes[-1].kind in _ABOUT_THE_FUNCTION:
        last = outcomes[-1]
        return Verdict(exercise, last.kind, _trouble(exercise, last.kind), got=last)
    cases, expected, ordinary = _reference(exercise, seed)
    for number, (case, right) in enumerate(zip(cases, expected)):
        got = outcomes[number] if number < len(outcomes) else Outcome("crashed")
        if fault := _fault(exercise, case, got, right):
            kind = "wrong" if got.kind == "returned" else got.kind
            if kind == "timeout" and number >= ordinary:
                kind, fault = "too slow", TROUBLE["too slow"]
            fault = _about_none(got, outcomes, expected) or fault
            # Two answers that are wrong in one way may still differ in speed.
            seen = outcomes[:ordinary] if number < ordinary else outcomes
            known = (m for m in exercise.mistakes if _behaves_like(m, exercise, seen, seed))
            mistake = next((m.message for m in known), "") if number < len(outcomes) else ""
            return Verdict(exercise, kind, fault, mistake, case, right, got)
    return Verdict(exercise, "passed", f"Right on all {len(cases)} cases.")


@lru_cache(maxsize=100)
def _reference(exercise: Exercise, seed: int) -> tuple[list[Arguments], list[Outcome], int]:
    """The cases, what the reference solution does with each, and how many are not large."""
    ordinary, large = exercise.cases(seed)
    outcomes = [run_case(exercise, exercise.function, case, 30) for case in ordinary + large]
    for outcome in outcomes:
        if outcome.kind != "returned" and not _raised_rightly(exercise, outcome):
            raise RuntimeError(f"The course's own {exercise.name} failed: {outcome}")
    return ordinary + large, outcomes, len(ordinary)


def _fault(exercise: Exercise, case: Arguments, got: Outcome, right: Outcome) -> str | None:
    """What is wrong with one outcome, or None."""
    if got.kind == "changed":
        return "Your function changed its argument. Leave that as it was, and build a new value."
    if got.kind not in ("returned", "raised"):
        return _trouble(exercise, got.kind)
    if right.kind == "raised":
        wanted = f"Your function should raise `{right.value[0]}` here."
        return None if _raised_rightly(exercise, got) else wanted
    if got.kind == "raised":
        return "Your function stopped with an error."
    try:
        return _wrong_result(exercise, case, decode(got.value), decode(right.value))
    except Exception:  # `verify` may assume a well-formed result
        return "Your result does not have the form that the exercise asks for."


def _wrong_result(exercise: Exercise, case: Arguments, got: Any, expected: Any) -> str | None:
    fault = compare.difference(got, expected)
    if fault is None or expected is None or compare.wrong_type(got, expected):
        return fault
    if exercise.verify:
        return compare.stray_type(got, expected) or exercise.verify(got, *case)
    return compare.membership_difference(got, expected) if exercise.any_order else fault


def _raised_rightly(exercise: Exercise, outcome: Outcome) -> bool:
    if outcome.kind != "raised" or exercise.raises is None:
        return False
    return exercise.raises.__name__ in outcome.value


def _about_none(got: Outcome, outcomes: list[Outcome], expected: list[Outcome]) -> str | None:
    """A None that is there by accident needs other words than a wrong result does."""
    if not _is_none(got):
        return None
    if all(_is_none(outcome) for outcome in outcomes if outcome.kind == "returned"):
        if any(outcome.printed for outcome in outcomes):
            return (
                "Your function prints, but returns nothing. `print` only shows a value to you; "
                "`return` hands it to the code that called the function."
            )
        if any(map(_is_none, expected)):
            return "Your function gives `None` every time, even when there is a result."
        return f"Your function returns nothing (`None`). Is a `return` missing? {_IN_PLACE}"
    if not any(map(_is_none, expected)):
        return f"Here your function returns nothing. Does every path end in a `return`? {_IN_PLACE}"
    return "Your function gives `None`, but here there is a result to be found."


def _is_none(outcome: Outcome) -> bool:
    return outcome.kind == "returned" and outcome.value is None


def _behaves_like(mistake: Mistake, exercise: Exercise, outcomes: list[Outcome], seed: int) -> bool:
    """Are the two right on the same cases, and wrong in the same way on all the others?"""
    cases, expected, _ = _reference(exercise, seed)
    for number, (case, right, got) in enumerate(zip(cases, expected, outcomes)):
        theirs = _mistakes_outcome(exercise, mistake, seed, number)
        ours, their_fault = (_fault(exercise, case, one, right) for one in (got, theirs))
        if (ours is None) != (their_fault is None) or (ours and got.kind != theirs.kind):
            return False
        if ours and got.kind == "raised" and got.value != theirs.value:
            return False
        if ours and got.kind == "returned":
            # With `verify`, two searches may make one mistake and still find different results.
            alike = replace(exercise, verify=None)
            if _fault(alike, case, got, theirs) and not (exercise.verify and ours == their_fault):
                return False
    return True


@lru_cache(maxsize=20_000)
def _mistakes_outcome(exercise: Exercise, mistake: Mistake, seed: int, number: int) -> Outcome:
    case = _reference(exercise, seed)[0][number]
    return run_case(exercise, mistake.function, case, SECONDS / 4)


def _trouble(exercise: Exercise, kind: str) -> str:
    signature = f"{exercise.name}({', '.join(parameters(exercise.function))})"
    return TROUBLE.get(kind, TROUBLE["crashed"]).format(name=exercise.name, signature=signature)
