"""Grade one upload, and write results.json. `run_autograder` runs this as root."""

import asyncio
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from course_lib.errors import Refusal
from course_lib.exercises import register
from course_lib.storage import write_atomically
from course_lib.teaching.grading.grader import grade
from course_lib.teaching.grading.verdicts import card
from course_lib.teaching.packs.loading import load
from course_lib.teaching.submissions.work import with_modules, works_in

NOBODY = 65534  # the user that students' code runs as


def results(source: Path, upload: Path) -> dict[str, Any]:
    lessons, seed = json.loads((source / "settings.json").read_bytes())
    for folder in source.glob("packs/*"):  # students can upload again, so nothing private is shown
        register(replace(load(folder), is_private=True))
    works = works_in(upload)
    found = [work for work in works if work.lesson in lessons]
    if len(found) != 1:
        problems = "".join(f"; {work.file}: {work.problem}" for work in works if work.problem)
        raise Refusal(f"upload exactly one notebook of {' or '.join(lessons)}{problems}")
    work = with_modules(found[0], [(w.path[-1], w.data) for w in works if w.file.endswith(".py")])
    if work.problem:
        raise Refusal(work.problem)
    verdicts = asyncio.run(grade(work.notebook, work.lesson, seed, work.modules, NOBODY))
    print(*(f"{one.exercise} {one.concern}." for one in verdicts if one.concern), sep="\n")
    by_hand = [f"{one.exercise} is marked by hand." for one in verdicts if one.points is None]
    tests = [
        {
            "name": one.exercise,
            "score": one.points,
            "max_score": one.out_of,
            "status": "passed" if one.points else "failed",
            "output": card(one, work.lesson).text,
            "visibility": "visible",
        }
        for one in verdicts
        if one.points is not None
    ]
    score = sum(one.points or 0 for one in verdicts)
    return {"score": score, "output": " ".join([f"Graded {work.file}.", *by_hand]), "tests": tests}


if __name__ == "__main__":
    top = Path(sys.argv[1]).resolve()
    try:
        written = results(top / "source", top / "submission")
    except Refusal as error:
        written = {"score": 0, "output": f"NOT GRADED: {error}. This 0 is not your mark."}
    write_atomically(top / "results" / "results.json", json.dumps(written))
