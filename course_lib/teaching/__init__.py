"""The work behind the `course` command. Only `assert_passes` is meant to be imported."""

from typing import Any

from course_lib.checking.cards.judgement import judgement_card
from course_lib.checking.judge import judge
from course_lib.checking.observe import observe
from course_lib.exercises import find

__all__ = ["assert_passes"]


def assert_passes(name: str, variables: dict[str, Any], seed: int) -> None:
    """What the test cells of an exported nbgrader course call."""
    if not (exercise := find(name)):
        raise LookupError(f"No exercise is called {name}.")
    judgement = judge(exercise, observe(exercise, variables.get(name), seed), seed)
    if not judgement.passed:
        raise AssertionError(judgement_card(judgement).text)
