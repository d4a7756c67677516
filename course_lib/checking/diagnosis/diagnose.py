"""Find the line at fault in a wrong answer. Silence is better than a false cause.

The evidence, strongest first, is a repair that has been proved, a pattern in the code, a fact of
the failing run that explains it, and the place where the failure shows. All but the patterns run
a copy of the learner's code, so a grader calls `diagnose` inside its sandbox.
"""

import warnings
from bisect import bisect
from collections.abc import Iterator

from course_lib.checking.diagnosis import facts
from course_lib.checking.diagnosis.code import PLACES_PER_CELL, Code, Diagnosis, Finding, read_code
from course_lib.checking.diagnosis.edits import Edit, splices_of
from course_lib.checking.diagnosis.following import follow
from course_lib.checking.diagnosis.harmless import Copier
from course_lib.checking.diagnosis.known_mistakes import known_mistake
from course_lib.checking.diagnosis.patterns import patterns
from course_lib.checking.diagnosis.proof import Proof
from course_lib.checking.diagnosis.repairs import repair
from course_lib.checking.diagnosis.slips import ADVICE, NEAR
from course_lib.checking.diagnosis.source import Source
from course_lib.checking.diagnosis.trials import Trials
from course_lib.checking.judge import Judgement
from course_lib.running.calls import call
from course_lib.running.functions import Function

BUDGET = 1_600_000  # units of work for the search, as `trials` counts them
SECONDS = 5  # in case the work is slower than it was counted
_STEP_THROUGH = "Step through the failing call with `debug`. What do the names here hold?"


def diagnose(judgement: Judgement, answer: Function, budget: int = BUDGET) -> Diagnosis | None:
    """Where the answer goes wrong, or None if we can't tell."""
    found: list[Diagnosis] = []
    # Whatever happens in there, the learner gets a card, with the best that was found by then.
    with warnings.catch_warnings(action="ignore"):
        call(lambda: found.extend(_diagnoses(judgement, answer, budget)), (), SECONDS, None)
    return found[-1] if found else None


def _diagnoses(judgement: Judgement, answer: Function, budget: int) -> Iterator[Diagnosis]:
    """Diagnoses, each on better evidence than the one before."""
    if judgement.kind in ("input", "interrupted", "slow") or not (code := read_code(answer)):
        return
    shapes, trials = list(patterns(code)), Trials(judgement, Copier(code))
    run = follow(trials, trials.shown) if trials.answer and not judgement.exercise.subject else None
    if run is None or run.outcome.kind == "crashed":  # it needs something that a copy may not use
        yield from (_diagnosis(code, finding) for finding in shapes[:1])
        return
    shapes = [finding for finding in shapes if finding.place in run.visits]
    causes = [*shapes, *facts.causes(judgement, trials, run)]
    findings = [*causes, *facts.symptoms(judgement, trials, run)]
    yield from (_diagnosis(code, finding) for finding in findings[:1])
    proof = Proof(trials, Source("".join(code.cells[0].lines), code), shapes)
    suspects = {finding.place % PLACES_PER_CELL for finding in findings}
    reached = {place % PLACES_PER_CELL for place in run.visits}
    edits, is_proved = repair(proof, suspects, reached, budget)
    # Where the card names a known mistake, a far-fetched set of edits would tell another story.
    is_far_fetched = len(edits) > 1 and any(edit.rank > NEAR for edit in edits)
    if not edits or (is_far_fetched and known_mistake(judgement)):
        return
    if is_proved:
        yield _with_change(proof, edits, causes, findings)
    elif (lead := edits[0]).line not in suspects and not causes:
        words = "A small change here puts many cases right, though we can't vouch for it."
        yield _diagnosis(code, Finding(lead.line, lead.slip, words, ADVICE[lead.slip][1]))


def _with_change(
    proof: Proof, edits: list[Edit], causes: list[Finding], findings: list[Finding]
) -> Diagnosis:
    """The card tells a pattern, since the change ends those, or else a fact that agrees with it."""
    edit = min(edits, key=lambda edit: edit.slip == "changed argument")  # the other slip is news
    source, own = proof.source, Finding(edit.line, edit.slip, *ADVICE[edit.slip])
    lines = {bisect(source.starts, n) for one in splices_of(edits) for n in range(*one[:2])}
    if edit.is_an_addition:  # no line is wrong in itself, so we say where the lack of one shows
        fitting = causes if edit.slip == "missing step" else findings
    else:
        fitting = [one for one in findings if one.place % PLACES_PER_CELL in lines]
        fitting = [one for one in fitting if one in causes or one.question]
    found = next((one for one in proof.shapes + fitting if not one.is_whole), own)
    words = found.words + " It is not the only slip." * (len(edits) > 1)
    these = ["this change", "these two changes", "these three changes"][len(edits) - 1]
    last = f"With {these} it gets every case right. Lines with `-` go, and `+` come."
    found = found._replace(words=words, question=found.question or own.question)
    return _diagnosis(source.code, found, f"{last}\n{source.diff(splices_of(edits))}")


def _diagnosis(code: Code, finding: Finding, *later_hints: str) -> Diagnosis:
    index, number = divmod(finding.place, PLACES_PER_CELL)
    cell, line, first = code.cells[index], code.line(finding.place), max(number - 2, 1)
    around = "".join(cell.lines[first - 1 : number + 2]).rstrip()
    excerpt = [] if finding.is_whole else [text.rstrip()[:200] for text in around.split("\n")]
    question = f"Line {line}: " * bool(excerpt) + (finding.question or _STEP_THROUGH)
    hints, first = [question, *later_hints], first + cell.blank_lines_above
    return Diagnosis(line, cell.function, finding.slip, finding.words, excerpt, first, hints)
