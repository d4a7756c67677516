"""Passing the cases proves little. A change is shown only if it stands up to all of these tests."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from course_lib.checking.diagnosis.blocks import JUMPS, removals
from course_lib.checking.diagnosis.code import Finding, names_in, statements_in
from course_lib.checking.diagnosis.edits import Edit, splices_of
from course_lib.checking.diagnosis.patterns import patterns
from course_lib.checking.diagnosis.source import Source, Splice
from course_lib.checking.diagnosis.trials import Trials
from course_lib.checking.observe import run_case
from course_lib.exercises.exercise import Case, Exercise

_LARGER = 2  # how many sizes beyond those of the check the new cases go


class Proof:
    """The tests, for one answer. `shapes` are the patterns that lie on its failing run."""

    def __init__(self, trials: Trials, source: Source, shapes: list[Finding]) -> None:
        self.trials, self.source, self.shapes = trials, source, shapes
        self.harmless_shapes = {one.words for one in patterns(source.code) if one not in shapes}
        self.new_cases = _new_cases(trials.exercise)

    def holds(self, edits: list[Edit]) -> bool:
        """Would a teacher make these edits, given that the cases pass with them?"""
        mended = Source(self.source.after(splices_of(edits)), self.source.code)
        shapes = patterns(mended.code._replace(tree=mended.own))
        return (
            {one.words for one in shapes} <= self.harmless_shapes
            and all(self.is_needed(edit, edits) for edit in edits)
            and not self.leaves_idle_code(mended, edits[0].slip == "misplaced statement")
            and self.passes_new_cases(mended)
        )

    def passes(self, source: Source, splices: list[Splice]) -> bool:
        variant = self.trials.variant(source.tree_after(splices))
        return variant is not None and self.trials.passes_all(variant)

    def is_needed(self, edit: Edit, edits: list[Edit]) -> bool:
        """The others must not do without it, nor a new number be one of several that will do."""
        others = splices_of([other for other in edits if other is not edit])
        is_a_test = self.source.lines[edit.line - 1].lstrip().startswith(("if ", "elif "))
        if edit.slip == "wrong position" or (edit.slip == "wrong variable" and not is_a_test):
            # Such a slip shows on many cases, so a rare failure has another cause.
            variant = self.trials.variant(self.source.tree_after(others))
            right = [variant and self.trials.passes(variant, n) for n in self.trials.marks]
            if right.count(True) > len(right) * 3 / 4:
                return False
        if others and self.passes(self.source, others):
            return False
        return not (edit.further and self.passes(self.source, [*others, *edit.further]))

    def leaves_idle_code(self, mended: Source, is_a_move: bool) -> bool:
        """Could something go that is new, or used to matter? Then the change went round it."""
        source, before = self.source, list(statements_in(self.source.own))
        for new in statements_in(mended.own):
            olds = [old for old in before if source.heading(old) == mended.heading(new)]
            # A true repair may make a special case needless, as may a move the `if` that it leaves.
            may_stay = _is_special_case(new) or (is_a_move and isinstance(new, ast.If))
            if may_stay and any(old.col_offset == new.col_offset for old in olds):
                continue
            for way, *old_ways in zip(_without(mended, new), *(_without(source, s) for s in olds)):
                was_idle = (self.is_idle(source, old_way) for old_way in old_ways)
                if self.is_idle(mended, way) and not any(was_idle) and self.passes(mended, way):
                    return True
        return _unread(mended) > _unread(source)

    def is_idle(self, source: Source, removal: list[Splice]) -> bool:
        """Does the code do just the same without it, on our sample of cases?"""
        trials, outcome = self.trials, self.trials.outcome
        whole, less = (trials.variant(source.tree_after(splices)) for splices in ([], removal))
        return all(whole and less and outcome(whole, n) == outcome(less, n) for n in trials.marks)

    def passes_new_cases(self, mended: Source) -> bool:
        trials, exercise, answer = self.trials, self.trials.exercise, self.trials.answer
        for case in self.new_cases:  # only the first time, as they stay in the key
            right = run_case(exercise, exercise.function, case)
            if right.kind == "returned":
                trials.key.append((case, right))
                # An altered example may lie outside the exercise. An error there proves nothing.
                if answer and not exercise.generate and trials.outcome(answer, -1).kind == "raised":
                    trials.key.pop()
        return self.passes(mended, [])


def _unread(source: Source) -> int:
    """How many loops make no use of their variable."""
    loops = [one for one in statements_in(source.own) if isinstance(one, ast.For)]
    return sum(names_in(loop).count(source.of(loop.target)) == 1 for loop in loops)


def _is_special_case(statement: ast.stmt) -> bool:
    """Is it an `if` that ends in a jump, or that compares with a constant, as in `clue != []`?"""
    if not isinstance(statement, ast.If):
        return False
    values = getattr(statement.test, "comparators", [])
    return isinstance(statement.body[-1], JUMPS) or any(not names_in(one) for one in values)


def _without(source: Source, statement: ast.stmt) -> list[list[Splice]]:
    """The ways to leave it out. A jump is idle only if it is never reached, so we make it fail."""
    if hasattr(statement, "body"):
        return removals(source, statement)
    return [[source.put(statement, "raise SystemExit" if isinstance(statement, JUMPS) else "pass")]]


def _new_cases(exercise: Exercise) -> Iterator[Case]:
    """Fresh and larger ones, or else each example with one item less or with another number."""
    if generate := exercise.generate:
        larger = replace(exercise, generate=lambda random, size: generate(random, size + _LARGER))
        cases = [*exercise.cases(seed=-1), *larger.cases(seed=-2)]
        yield from (case for case in cases if case.role == "fresh")
    examples = [case for case, role in exercise.cases() if role == "ordinary" and not generate]
    for n, values in enumerate(zip(*examples)):
        numbers = range(min(values), max(values) + 1)[:20] if {*map(type, values)} == {int} else []
        for example, old in zip(examples, values):
            places = range(len(old)) if isinstance(old, list | tuple) else []
            for new in numbers or [old[:gone] + old[gone + 1 :] for gone in places]:
                yield Case((*example[:n], new, *example[n + 1 :]), "fresh")
