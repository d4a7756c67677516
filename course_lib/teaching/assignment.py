"""What the instructor has said about a week's work. Its results folder remembers it."""

import json
import os
import secrets
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from course_lib.errors import Refusal
from course_lib.exercises import lesson_called
from course_lib.storage import text_of, write_atomically
from course_lib.teaching.notebooks.handouts import handouts

OPTIONS, SEED = "options.json", "seed.txt"
Choice = list[str]  # lessons of which each student does one. Most often there is just one.


class Assignment(NamedTuple):
    """Each field is the option of that name."""

    lesson: Sequence[str] = ()
    pack: Sequence[Path] = ()
    gradebook: Path | None = None
    roster: Path | None = None
    column: str | None = None
    seed: int | None = None


def recall(out: Path, given: Assignment) -> Assignment:
    """The options that are given, and in place of the others those of the last run into `out`."""
    try:
        saved = json.loads((out / OPTIONS).read_bytes()) if (out / OPTIONS).exists() else {}
        if not all(isinstance(saved.get(key, []), list) for key in ("lesson", "pack")):
            raise TypeError("lessons and packs must be lists")
        saved |= {key: (out / saved[key]).resolve() for key in {"gradebook", "roster"} & {*saved}}
        saved["pack"] = [(out / pack).resolve() for pack in saved.get("pack", [])]
        seed = int(text_of((out / SEED).read_bytes())) if (out / SEED).exists() else new_seed()
        last = Assignment(**saved, seed=seed)
    except (ValueError, TypeError, AttributeError) as error:
        raise Refusal(f"Mend or delete {out / OPTIONS} or {SEED} beside it: {error}.") from None
    now = Assignment._make(old if new in (None, ()) else new for new, old in zip(given, last))
    for path in filter(None, [now.gradebook or now.roster, *now.pack]):
        if not path.exists():
            raise Refusal(f"Can't find {path}. Name it with --gradebook, --roster or --pack.")
    return now


def remember(out: Path, assignment: Assignment) -> None:
    """Paths are kept as seen from `out`, so that a term's folder can be moved as a whole."""

    def from_out(path: Path) -> str:
        here, there = out.resolve(), path.resolve()
        return os.path.relpath(there, here) if here.drive == there.drive else str(there)

    options = {key: value for key, value in assignment._asdict().items() if value and key != "seed"}
    write_atomically(out / OPTIONS, json.dumps(options, indent=2, default=from_out))
    write_atomically(out / SEED, f"{assignment.seed}\n")


def new_seed() -> int:
    return 1 + secrets.randbelow(999_999_999)  # 0 is the notebooks' own


def choices_in(options: Sequence[str]) -> list[Choice]:
    """The lessons that options such as '3' and '15/16' stand for."""
    choices = {frozenset(map(lesson_name, str(one).strip("/").split("/"))) for one in options}
    if sum(map(len, choices)) > len(set().union(*choices)):
        raise Refusal("A lesson is named in two --lesson options. Name each only once.")
    return sorted(map(sorted, choices))


def lesson_name(given: str) -> str:
    """Of a lesson or a pack that has points."""
    return lesson_called(given, [one for one in handouts().values() if one.questions]).name


def full_marks(choice: Choice) -> int:
    return max(sum(question.points for question in handouts()[one].questions) for one in choice)


def which_lessons(sent: Sequence[str], source: object, out: Path) -> str:
    """What to tell an instructor who has not said what was set, where that is not clear."""
    options = [word for name in sent or ["NUMBER"] for word in ("--lesson", name)]
    return (
        "A total needs to know which lessons were set. Write A/B where each student does one of "
        f"two, and leave out what was not set:\n  {command_for(source, out, *options)}"
    )


def command_for(source: object, out: Path, *options: str) -> str:
    return shlex.join(["course", "grade", str(source), "--out", str(out), *options])
