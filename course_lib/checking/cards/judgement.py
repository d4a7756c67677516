"""A judgement as the learner sees it, in the notebook and on the feedback page alike."""

from collections.abc import Sequence
from typing import Any

from course_lib.checking.cards import markup
from course_lib.checking.cards.markup import Piece, code, paragraph
from course_lib.checking.cards.pictures import cells_of, picture
from course_lib.checking.diagnosis.code import Diagnosis
from course_lib.checking.diagnosis.error_messages import meaning
from course_lib.checking.judge import Judgement
from course_lib.exercises.exercise import Arguments, Exercise, parameters
from course_lib.running.calls import Outcome
from course_lib.running.values import brief, decode

_TITLES = {"too slow": "Right, but too slow", "method": "Right, but by another method"}
_CALLS = {"large": "The large call", "long": "The small cases are right. This one takes more steps"}


def judgement_card(
    judgement: Judgement,
    mistake: str = "",
    diagnosis: Diagnosis | None = None,
    before: Sequence[Piece] = (),
    after: Sequence[Piece] = (),
) -> Piece:
    """The card, with a known mistake's message, and any pieces that should open and close it."""
    name, pieces = judgement.exercise.name, [*before, paragraph(judgement.message)]
    if judgement.passed:
        return markup.card(f"✓ Passed: {name}", markup.GREEN, [*pieces, *after])
    if not judgement.attempted:
        return markup.card(f"○ Not attempted: {name}", markup.GREY, [*pieces, *after])
    if judgement.kind == "unsure":
        return markup.card(f"? Can't tell here: {name}", markup.BLUE, pieces + _evidence(judgement))
    if mistake:
        pieces.append(paragraph(mistake, "Likely cause:"))
    if diagnosis and not diagnosis.excerpt:  # it is about a whole function
        pieces.append(paragraph(diagnosis.words, f"Look at the function {diagnosis.function}."))
    elif diagnosis:
        where = "" if diagnosis.function == name else f" of the cell with {diagnosis.function}"
        pieces.append(paragraph(diagnosis.words, f"Look at line {diagnosis.line}{where}."))
        pieces.append(markup.numbered(diagnosis.excerpt, diagnosis.first, diagnosis.line))
    title = f"✗ {_TITLES.get(judgement.kind, 'Not yet')}: {name}"
    return markup.card(title, markup.ORANGE, [*pieces, *_evidence(judgement), *after])


def _evidence(judgement: Judgement) -> list[Piece]:
    exercise, case, got = judgement.exercise, judgement.case, judgement.got
    pieces = []
    if case and got and judgement.expected and not exercise.subject and got.kind != "worked":
        label = _CALLS.get(case.role, "The smallest failing call that we found")
        pieces.append(code(written_call(exercise, case.arguments), label))
        names = parameters(exercise.use or exercise.function)[bool(exercise.use) :]
        for name, cells in zip(names, map(cells_of, case.arguments)):
            pieces += [markup.labelled(picture(cells), f"Its {name}, drawn")] if cells else []
        if got.kind == "changed":
            pieces.append(code(brief(_value(got), 400), "The argument afterwards"))
        elif got.kind in ("returned", "raised") and judgement.expected.kind != "worked":
            pieces.append(_comparison(exercise, judgement.expected, got))
    if got and got.detail:
        pieces.append(code(got.detail, "The error" if got.kind == "raised" else "The call"))
        error = got.detail.rpartition("\n")[2]
        if exercise.subject and error.startswith("AssertionError"):
            words = "This test fails on a version that is right, so it expects the wrong thing."
            pieces.append(paragraph(words, "In plain words:"))
        elif words := meaning(error):
            pieces.append(paragraph(words, "In plain words:"))
    if got and got.printed.strip():
        pieces.append(code("\n".join(got.printed.splitlines()[:6]), "It printed"))
    return pieces


def written_call(exercise: Exercise, arguments: Arguments) -> str:
    """The call as a learner would type it."""
    shown = [brief(argument, 300) for argument in arguments]
    return exercise.call.format(*shown) or f"{exercise.name}({', '.join(shown)})"


def _comparison(exercise: Exercise, expected: Outcome, got: Outcome) -> Piece:
    title = "One right result" if exercise.verify and expected.value is not None else "Expected"
    sides = [(title, expected, got), ("Yours", got, expected)]
    columns = []
    for label, outcome, other in sides if got.kind == "returned" else sides[:1]:
        if outcome.kind == "raised":
            columns.append(code(f"raises {outcome.value[0]}", label))
            continue
        column = [code(brief(_value(outcome), 240), label)]
        if cells := cells_of(_value(outcome)):
            comparable = other.kind == "returned" and not (exercise.any_order or exercise.verify)
            drawn = picture(cells, cells_of(_value(other)) if comparable else None)
            column.append(drawn._replace(text=markup.labelled(drawn, "").text))
        columns.append(markup.stack(column))
    return markup.side_by_side(columns)


def _value(outcome: Outcome) -> Any:
    try:
        return decode(outcome.value)
    except Exception:  # whatever came back, the card is shown
        return "(something that can't be shown)"
