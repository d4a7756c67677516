"""Search for a repair: a few edits that make the learner's code right, and that `proof` accepts."""

import heapq
from collections import defaultdict
from itertools import count, pairwise

from course_lib.checking.diagnosis.edits import Edit, Editor, splices_of
from course_lib.checking.diagnosis.proof import Proof
from course_lib.checking.diagnosis.slips import EVIDENT, NEAR
from course_lib.checking.diagnosis.source import Source
from course_lib.checking.diagnosis.trials import RIGHT

_MOST_EDITS = 3
_UNREACHED = 2  # ranks that are added on a line that the failing call never came to
_HEAD_START = {"needless code": 1, "changed argument": 999}  # to win a tie, and to be followed up
Marks = dict[int, int]  # by case
Result = tuple[list[Edit], bool]  # if they are not proved, they mend many cases and break none


def repair(proof: Proof, suspects: set[int], reached: set[int], budget: int) -> Result:
    """Edits that bring progress are followed up with others, until some are proved."""
    trials, order, candidates = proof.trials, count(), _candidates(proof.source)
    queue: list[tuple[int, int, list[Edit], Marks]] = []

    def follow_up(made: list[Edit], marks: Marks) -> None:
        """Queue each next edit, with two failing cases on which it might show progress."""
        failing = [number for number in marks if marks[number] < RIGHT] or trials.telling[-1:]
        probes = {number: marks.get(number, 0) for number in (failing[0], failing[-1])}
        # Two slips on one line are rarer than two edits that make up for each other.
        edited = {edit.line for edit in made if not edit.is_an_addition}
        for edits in candidates:
            line, size = edits[0].line, len(made) + len(edits)
            rank = edits[0].rank + size - (line in suspects)
            rank += _UNREACHED * (line not in reached and line not in suspects and not made)
            if size <= _MOST_EDITS and line not in edited:
                heapq.heappush(queue, (rank, next(order), made + edits, probes))

    best = [sum(trials.marks.values())] * (_MOST_EDITS + 1)  # the marks to beat, by number of edits
    lead, unproved = list[Edit](), list[Edit]()
    follow_up([], trials.marks)
    while queue and trials.work < budget:
        _, _, made, probes = heapq.heappop(queue)
        variant, first = trials.variant(proof.source.tree_after(splices_of(made))), made[0]
        # An evident slip is worth undoing even while another one hides the progress.
        is_evident = len(made) == 1 and first.rank == EVIDENT
        is_evident &= first.line in suspects or first.slip == "operator"
        if variant and (is_evident or any(trials.mark(variant, n) > probes[n] for n in probes)):
            marks = {number: trials.mark(variant, number) for number in trials.marks}
            total = sum(marks.values()) + _HEAD_START.get(made[-1].slip, 0)
            if min(marks.values()) == RIGHT and trials.passes_all(variant):
                if proof.holds(made):
                    return made, True
                unproved = unproved or made
            elif is_evident or total > max(best[: len(made) + 1]):
                best[len(made)] = max(best[len(made)], sum(marks.values()))
                follow_up(made, marks)
                lead = made if len(made) == 1 and _is_a_lead(first, trials.marks, marks) else lead
    return unproved or lead, False


def _is_a_lead(edit: Edit, before: Marks, after: Marks) -> bool:
    mended = sum(after[number] == RIGHT > before[number] for number in before)
    is_telling = edit.rank <= NEAR or 2 * mended >= sum(mark < RIGHT for mark in before.values())
    is_local = edit.slip not in ("misplaced statement", "needless code") and not edit.is_an_addition
    return mended >= 3 and is_telling and is_local and all(after[n] >= before[n] for n in before)


def _candidates(source: Source) -> list[list[Edit]]:
    """Every edit that makes a text of its own, and then the same slip made twice in a row."""
    edits = [edit for function in source.own.body for edit in Editor(source, function).edits()]
    by_text: dict[str, Edit] = {}
    for edit in sorted(edits, key=lambda edit: edit.rank):
        by_text.setdefault(source.after(edit.splices), edit)
    by_text.pop(source.text, None)
    alike = defaultdict(list)
    for edit in sorted(by_text.values(), key=lambda edit: edit.splices[0]):
        old, new = source.text[slice(*edit.splices[0][:2])], edit.splices[0].new
        if len(edit.splices) == 1 and old and new and not edit.further:
            alike[new.replace(old, "…") if old in new else frozenset(old) ^ set(new)].append(edit)
    pairs = [[one, other] for group in alike.values() for one, other in pairwise(group)]
    return [[edit] for edit in by_text.values()] + [p for p in pairs if p[1].line - p[0].line <= 2]
