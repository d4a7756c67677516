"""A verdict as the learner sees it, in the notebook and on the feedback page alike."""

from typing import Any

from course_lib.checking.cards import markup
from course_lib.checking.cards.markup import Piece, code, paragraph
from course_lib.checking.cards.pictures import cells_of, picture
from course_lib.checking.diagnosis.error_messages import meaning
from course_lib.checking.judge import Verdict
from course_lib.checking.observe import Outcome
from course_lib.exercises.exercise import Arguments, Exercise
from course_lib.running.compare import brief
from course_lib.running.values import decode, show


def verdict_card(verdict: Verdict, note: str = "") -> Piece:
    name = verdict.exercise.name
    if verdict.passed:
        offer = f"{verdict.message} To compare yours with ours, run `solution({name})`."
        return markup.card(f"✓ Passed: {name}", markup.GREEN, [paragraph(offer)])
    offer = f"Stuck? Run `hint({name})` in a new cell."
    if not verdict.attempted:
        pieces = [paragraph(f"{verdict.message} {offer}")]
        return markup.card(f"○ Not attempted: {name}", markup.GREY, pieces)
    pieces = [paragraph(note, "First:")] if note else []
    pieces.append(paragraph(verdict.message))
    if verdict.mistake and not note:
        pieces.append(paragraph(verdict.mistake, "Likely cause:"))
    pieces += _evidence(verdict)
    title = "Right, but too slow" if verdict.kind == "too slow" else "Not yet"
    return markup.card(f"✗ {title}: {name}", markup.ORANGE, [*pieces, paragraph(offer)])


def _evidence(verdict: Verdict) -> list[Piece]:
    pieces, got = [], verdict.got
    if verdict.case is not None:
        pieces.append(
            code(_call(verdict.exercise, verdict.case), "The smallest failing call that we found")
        )
        drawn = [picture(cells) for cells in map(cells_of, verdict.case) if cells]
        pieces += [markup.labelled(piece, "Its input, drawn") for piece in drawn]
    if got and verdict.expected and verdict.case is not None:
        if got.kind == "changed":
            pieces.append(code(brief(_value(got), 1500), "The argument afterwards"))
        elif got.kind in ("returned", "raised"):
            pieces.append(_comparison(verdict.exercise, verdict.expected, got))
    if got and got.detail:
        pieces.append(code(got.detail, "The error" if got.kind == "raised" else "The call"))
        if words := meaning(got.detail.rpartition("\n")[2]):
            pieces.append(paragraph(words, "In plain words:"))
    if got and got.printed.strip():
        pieces.append(code("\n".join(got.printed.splitlines()[:6]), "It printed"))
    return pieces


def _call(exercise: Exercise, case: Arguments) -> str:
    shown = [show(argument) for argument in case]
    return exercise.call.format(*shown) or f"{exercise.name}({', '.join(shown)})"


def _comparison(exercise: Exercise, expected: Outcome, got: Outcome) -> Piece:
    title = "One right result" if exercise.verify and expected.value is not None else "Expected"
    sides = [(title, expected, got), ("Yours", got, expected)]
    width = 400 if exercise.verify else 1500  # two right results need not look alike
    columns = []
    for label, outcome, other in sides if got.kind == "returned" else sides[:1]:
        if outcome.kind == "raised":
            columns.append(code(f"raises {outcome.value[0]}", label))
            continue
        column = [code(brief(_value(outcome), width), label)]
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
