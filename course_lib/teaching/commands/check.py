"""`course check`: score one's own notebooks as the grader would."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from course_lib.errors import Refusal
from course_lib.teaching.assignment import new_seed
from course_lib.teaching.commands.batch import grade_all, say
from course_lib.teaching.grading.verdicts import card
from course_lib.teaching.packs.loading import use
from course_lib.teaching.submissions.work import Work, with_modules, works_in


def check(notebooks: Sequence[Path], packs: Sequence[Path], seed: int | None) -> bool:
    """Print each notebook's score and cards. Did all get the checker's full marks?"""
    for pack in packs:
        use(pack)
    works = [work for path in notebooks for work in _works_at(path)]
    with TemporaryDirectory() as store:
        grade_all(works, new_seed() if seed is None else seed, None, Path(store))
    for work in works:
        checked = [verdict for verdict in work.verdicts if verdict.points is not None]
        score = f"{sum(one.points or 0 for one in checked)}/{sum(one.out_of for one in checked)}"
        if by_hand := sum(one.out_of for one in work.verdicts if one.points is None):
            score += f", and up to {by_hand} more by hand"
        standing = f"not graded: {work.problem}" if work.problem else f"{score} ({work.lesson})"
        say(f"\n{work.file}: {standing}")
        for verdict in work.verdicts:
            say(indent(re.sub(r"\nRight on all.*", "", card(verdict, work.lesson).text), "  "))
    is_full = all(one.points in (None, one.out_of) for work in works for one in work.verdicts)
    return is_full and not any(work.problem for work in works)


def _works_at(path: Path) -> Iterator[Work]:
    """With the whole path, and the .py files beside it, which count when they are handed in."""
    try:
        found = works_in(path)
    except (Refusal, OSError) as error:
        found = [Work((), problem=getattr(error, "strerror", None) or str(error))]
    lessons = [work for work in found if not work.is_aside or len(found) == 1]
    for work in lessons or [Work((), problem="there is no notebook in it")]:
        file = path.joinpath(*work.path) if path.is_dir() or path.suffix == ".zip" else path
        beside = [(one.name, one.read_bytes()) for one in file.parent.glob("*.py") if one.is_file()]
        yield replace(with_modules(work, beside), path=(str(file),))
