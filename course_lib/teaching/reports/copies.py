"""Find students whose answers are the same, for a person to judge. It never changes a score.

Answers are compared by *shape*: their statements without comments, layout and variables' names.
Short answers agree by nature, so only the long ones are evidence.
"""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from textwrap import dedent

from course_lib.checking.diagnosis.code import statements_in, variables
from course_lib.exercises.source import plain_source
from course_lib.teaching.marks.record import Mark
from course_lib.teaching.notebooks.handouts import handouts

LONG_ANSWER = 40  # words and signs, which is about eight lines

Shape = tuple[str, ...]
Evidence = frozenset[tuple[str, Shape]]  # exercises, each with the shape of its answer


def copies(marks: Sequence[Mark]) -> Iterator[tuple[list[Mark], str]]:
    """Each group whose answers agree, and what they agree in."""
    groups: dict[tuple[str, Evidence], list[Mark]] = defaultdict(list)
    for mark in (mark for mark in marks if mark.verdicts):
        answers = {verdict.exercise: verdict.code for verdict in mark.verdicts}
        if evidence := _evidence(mark.lesson, answers):
            groups[mark.lesson, evidence].append(mark)
    for (lesson, evidence), group in groups.items():
        public = [] if handouts()[lesson].is_pack else handouts()[lesson].scored
        ours = _evidence(lesson, {one.name: plain_source(one.function) for one in public})
        if evidence == ours or len({mark.file for mark in group}) > 1:  # a team has one file
            source = "the solved notebook" if evidence == ours else "each other"
            yield group, f"The same code as {source} for {', '.join(sorted(dict(evidence)))}."


def _evidence(lesson: str, answers: dict[str, str]) -> Evidence:
    """The shapes of the long answers, but for bug hunts, which everybody is given."""
    written = [one.name for one in handouts()[lesson].scored if not one.starter]
    shapes = {name: _shape(answers.get(name, "")) for name in written}
    return frozenset(pair for pair in shapes.items() if len(pair[1]) >= LONG_ANSWER)


def _shape(code: str) -> Shape:
    """Its words and signs. A variable is known only by its place in the order of first use."""
    with (
        suppress(SyntaxError, ValueError, RecursionError),
        warnings.catch_warnings(action="ignore"),
    ):
        tree = ast.parse(dedent(code))
        places = {name: str(place) for place, name in enumerate(variables(tree))}
        lines = (ast.unparse(one).partition("\n")[0] for one in list(statements_in(tree))[1:])
        return tuple(places.get(word, word) for word in re.findall(r"\w+|\S", "\n".join(lines)))
    return ()
