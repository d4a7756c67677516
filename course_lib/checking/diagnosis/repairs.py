"""Search for a repair: one or two small edits after which the learner's code passes every case."""

import ast
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from course_lib.checking.diagnosis.code import (
    PLACES_PER_CELL,
    global_names,
    is_filler,
    parents_in,
    renamed,
    variables,
)
from course_lib.checking.diagnosis.edit import Edit
from course_lib.checking.diagnosis.expression_edits import Vocabulary, expression_edits, text
from course_lib.checking.diagnosis.reference_edits import likeness, reference_edits
from course_lib.checking.diagnosis.statement_edits import fresh_starts, gaps_in, statement_edits
from course_lib.checking.diagnosis.trials import Trials
from course_lib.running.functions import Function

_MARGIN = 0.7  # how much dearer than the first repair another may be, and still be considered
_MOST_REPAIRS = 4
_COMMON = 3.5  # an edit that costs less is also tried on a second failing case
_FOR_SINGLE_EDITS = 0.55  # of the budget, if some of them are worth a second edit
_BEGINNINGS = 4  # how many promising edits are followed up with a second
_SAMPLE = 12  # cases by which we tell that an edit is promising


class Repair(NamedTuple):
    edits: list[Edit]
    tree: ast.Module  # with the edits made
    cost: float


class Search(NamedTuple):
    trials: Trials
    reference: ast.FunctionDef | None
    suspects: Collection[int]  # the places that other evidence points at
    reached: Collection[int]  # the places that the failing call ran through
    budget: float


def repairs(search: Search) -> Iterator[Repair]:
    """Repairs as they are found, so that the caller keeps them if it must stop the search."""
    trials = search.trials
    found: list[Repair] = []
    promising: list[Repair] = []
    failing = [number for number, passed in trials.passed.items() if not passed]
    also_failing = failing[1:4][-1:]
    start = _with_copies(trials)
    if start.edits and (copying := trials.variant(start.tree)) and trials.passes_all(copying):
        yield start
        return
    for repair, variant in _variants(search, start, 1):
        if promising and not found and trials.work > _FOR_SINGLE_EDITS * search.budget:
            break
        if found and (repair.cost > found[0].cost + _MARGIN or len(found) == _MOST_REPAIRS):
            return
        if trials.passes(variant, trials.shown):
            if repair.edits[-1].place in [other.edits[-1].place for other in found]:
                continue
            if trials.passes_all(variant):
                found.append(repair)
                yield repair
                if repair.edits[-1].place in search.suspects:
                    return
            else:
                promising.append(repair)
        elif repair.cost < _COMMON and any(trials.passes(variant, n) for n in also_failing):
            promising.append(repair)
    if not found:
        yield from _pairs(search, promising)


def _with_copies(trials: Trials) -> Repair:
    """If the code changes the lists that it is given, it must begin by copying them."""
    tree: Any = trials.copier.code.tree
    given = zip(tree.body[0].args.args, trials.key[trials.shown][0].arguments)
    lines = [f"{one.arg} = list({one.arg})" for one, value in given if isinstance(value, list)]
    if not (lines and trials.changes_arguments):
        return Repair([], tree, 0)
    edit = Edit(0, "changed argument", None, "\n".join(lines), next(gaps_in(tree.body[0])))
    return Repair([edit], edit.applied(parents_in(tree)), 0)


def _pairs(search: Search, promising: list[Repair]) -> Iterator[Repair]:
    trials = search.trials
    sample = list(range(len(trials.key)))[: 4 * _SAMPLE]
    sample = sample[:: max(1, len(sample) // _SAMPLE)]

    def merit(repair: Repair) -> float:
        variant = trials.variant(repair.tree)
        passes = sum(trials.passes(variant, number) for number in sample) if variant else 0
        return passes - repair.cost

    beginnings = sorted(promising[:40], key=merit, reverse=True)[:_BEGINNINGS]
    for n, beginning in enumerate(beginnings):
        used = trials.work / search.budget
        for repair, variant in _variants(
            search, beginning, used + (1 - used) / (len(beginnings) - n)
        ):
            if trials.passes_all(variant):
                yield repair
                return


def _variants(search: Search, start: Repair, share: float) -> Iterator[tuple[Repair, Function]]:
    """All that is one edit away, cheapest first, until this share of the budget is used."""
    if search.trials.work > share * search.budget:
        return
    parents = parents_in(start.tree)
    edits = [
        edit._replace(cost=_cost(search, edit)) for edit in _edits(search, start.tree, parents)
    ]
    search.trials.work += 25 * len(edits)
    tried = set()
    for edit in sorted(edits, key=lambda edit: edit.cost):
        if search.trials.work > share * search.budget:
            return
        if edit[2:] not in tried:
            tried.add(edit[2:])
            with suppress(SyntaxError):
                tree = edit.applied(parents)
                if variant := search.trials.variant(tree):
                    yield Repair([*start.edits, edit], tree, start.cost + edit.cost), variant


def _cost(search: Search, edit: Edit) -> float:
    """Less at a suspect place. More in a helper, and where the failing call never came."""
    first = getattr(edit.gap.owner, edit.gap.block)[0] if edit.gap and not edit.old else edit.old
    is_unreached = first.lineno not in search.reached and not is_filler(first)
    is_unreached = is_unreached and not (edit.old and edit.gap)  # a move may bring it into play
    is_odd = edit.place >= PLACES_PER_CELL or bool(edit.gap and edit.gap.splits_an_elif)
    return edit.cost - 1.2 * (edit.place in search.suspects) + 2 * is_unreached + is_odd / 2


def _edits(search: Search, tree: ast.Module, parents: dict[ast.AST, ast.AST]) -> Iterator[Edit]:
    functions: list[Any] = tree.body
    yield from fresh_starts(functions[0], search.trials.copier.code.others)
    if search.reference:
        yield from reference_edits(functions[0], search.reference)
    for function in functions:
        if search.trials.copier.code.may_be_at_fault(function.lineno):
            yield from statement_edits(function)
            words = _vocabulary(search, function)
            for node in (node for statement in function.body for node in ast.walk(statement)):
                is_text = isinstance(node, ast.Constant) and isinstance(
                    parents[node], ast.Expr | ast.JoinedStr
                )
                if isinstance(node, ast.expr) and not is_text:
                    yield from expression_edits(node, parents[node], words)


def _vocabulary(search: Search, function: ast.FunctionDef) -> Vocabulary:
    both = [function, search.reference] if search.reference else [function]
    copier = search.trials.copier
    names = [name for one in both for name in global_names(one)]
    nodes = [node for one in both for node in ast.walk(one)]
    constants = [text(node) for node in nodes if isinstance(node, ast.Constant)]
    constants = [source for source in constants if len(source) < 12]
    constants += [name for name in names if name in copier.copied and name.isupper()]
    functions = [name for name in names if callable(copier.shared.get(name)) and name != "print"]
    functions += [cell.function for cell in copier.code.cells]
    constants, functions = [*dict.fromkeys(constants)], [*dict.fromkeys(functions)]
    return Vocabulary(variables(function), constants, functions, " ".join(map(text, both)))


def likeliest(found: list[Repair], reference: ast.FunctionDef | None) -> Repair:
    """Of two repairs that are equally ordinary, the better one leads towards the reference."""

    def doubt(repair: Repair) -> float:
        alike = likeness(_shape(repair.tree.body[0]), _shape(reference)) if reference else 0
        return repair.cost - 10 * alike

    return min(found, key=doubt)


def _shape(function: Any) -> str:
    """The function's source with its indentation marked, and one name for all its variables."""
    body = text(ast.Module([one for one in function.body if not is_filler(one)], []))
    return renamed(body.replace("    ", "→"), dict.fromkeys(variables(function), "_"))
