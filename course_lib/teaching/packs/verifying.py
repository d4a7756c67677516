"""Try a pack as students and the grader will, before any of them does."""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat

from course_lib.checking.cards.judgement import written_call
from course_lib.checking.judge import answer_key, judge
from course_lib.checking.observe import observe
from course_lib.errors import Refusal
from course_lib.exercises.exercise import Exercise
from course_lib.exercises.stand_in import stand_in
from course_lib.running.calls import Outcome
from course_lib.running.values import brief, decode, encode
from course_lib.teaching.grading.descriptions import examples_alone, for_marking
from course_lib.teaching.notebooks.handouts import Handout
from course_lib.teaching.packs.handout import handout
from course_lib.teaching.packs.loading import load
from course_lib.teaching.publishing.build import run_in_kernel

SEEDS = 1, 2, 3


def verify(folder: Path) -> Iterator[str]:
    """Lines that say what students can check, and what is tried. A fault is refused."""
    pack = load(folder)
    yield f"{pack.title} ({pack.name}.ipynb)"
    for exercise in pack.exercises:
        try:
            _try(exercise)
        except Refusal:
            raise
        except Exception as error:  # in the instructor's reference, generator or mistakes
            raise Refusal(f"{exercise.name} can't be tried. {error!r}") from None
        yield from _summary(exercise)
    yield from (f"  {name}: points {points}, by hand." for name, points in pack.by_hand)
    _run_handout(pack, folder)
    if not pack.is_private:
        yield "SHOW_PRIVATE is set, so feedback shows private cases."
    yield f"The pack works, and is worth {sum(q.points for q in pack.questions)} points."


def _try(exercise: Exercise) -> None:
    name = exercise.name
    for seed in SEEDS:
        inputs = stand_in(for_marking(exercise, seed))
        judgement = judge(exercise, observe(inputs, exercise.function), seed)
        if not judgement.passed:
            call = written_call(exercise, judgement.case.arguments) if judgement.case else name
            raise Refusal(f"Your own answer fails on {call}. {judgement.message}")
    if repr(exercise.cases()) != repr(exercise.cases()):
        raise Refusal(
            f"The cases of {name} differ from run to run. Use the `random` that is given."
        )
    for mistake in exercise.known_mistakes:
        if judge(exercise, observe(exercise, mistake.function)).passed:
            raise Refusal(f"No case of {name} catches the known mistake {mistake.message!r}.")
    key = answer_key(exercise, SEEDS[0])
    if exercise.points and len(key) == len(examples_alone(exercise).cases()):
        raise Refusal(
            f"{name} is graded on its examples alone, so knowing them by heart would earn its "
            "points. Give it `hidden` cases or `generate`."
        )
    results = [right.value for _, right in key if right.kind == "returned"]
    for constant in [*results, *map(encode, [0, "", [], False, True])]:
        # A case for the method only counts work, so it is taken as passed.
        same = [r if r.kind == "worked" else Outcome("returned", constant) for _, r in key]
        if exercise.points and judge(exercise, same, SEEDS[0]).passed:
            raise Refusal(
                f"An answer to {name} that always gives the constant {brief(decode(constant))} "
                "would earn its points. Add cases with other results."
            )


def _summary(exercise: Exercise) -> Iterator[str]:
    examples = answer_key(examples_alone(exercise), 0)
    more = len(answer_key(exercise, SEEDS[0])) - len(examples)
    yield f"  {exercise.name}: points {exercise.points}, private cases {more}. Students can check:"
    for case, right in examples:
        gives = f"raises {right.value[0]}" if right.kind == "raised" else brief(decode(right.value))
        yield f"    {written_call(exercise, case.arguments)} -> {gives}"


def _run_handout(pack: Handout, folder: Path) -> None:
    """In a real kernel, from top to bottom, as a student first will."""
    notebook = nbformat.reads(handout(pack, folder).decode(), as_version=4)
    run_in_kernel(notebook)
    shown = str([cell.get("outputs") for cell in notebook.cells])
    for exercise in pack.exercises:
        words = "Not (attempted|yet)" if isinstance(exercise.function, type) else "Not attempted"
        if not re.search(f"{words}: {exercise.name}", shown):
            raise Refusal(
                f"In the handout, `check({exercise.name})` does not say 'Not attempted'. "
                "The first code cell must hold the imports, and no exercise."
            )
