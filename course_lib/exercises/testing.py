"""Exercises in which the learner writes the tests, and we supply the bugs."""

from collections.abc import Sequence

from course_lib.exercises.exercise import Exercise, Function, Mistake, Slip


def write_the_tests(
    tests: Function,
    subject: Function,
    *,
    wrong: Sequence[Mistake | Slip],
    hints: Sequence[str],
    explanation: str,
) -> Exercise:
    """`tests(function)` is a row of asserts. It must pass `subject`, and fail all that are `wrong`.

    A wrong version's message is shown if it gets through, as a nudge towards the missing test.
    """

    def tells_right_from(answer: Function, number: int) -> bool:
        answer(subject)
        bug = wrong[number]
        version = bug.made_in(subject) if isinstance(bug, Slip) else bug
        try:
            answer(version.function)
        except Exception:
            return True
        return False

    def nudge(is_caught: bool, number: int) -> str:
        which = f"Wrong version {number + 1} of {len(wrong)}"
        return f"{which} passes all your tests. {wrong[number].message}"

    return Exercise(
        tests,
        examples=range(len(wrong)),
        use=tells_right_from,
        verify=nudge,
        subject=subject,
        points=0,
        hints=hints,
        explanation=explanation,
    )
