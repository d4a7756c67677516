"""The web pages: feedback for each student, and the class report for the instructor."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from course_lib.checking.cards.markup import paragraph
from course_lib.storage import write_atomically
from course_lib.teaching.grading.sandbox import protection
from course_lib.teaching.grading.verdicts import Verdict, card
from course_lib.teaching.marks.record import Mark
from course_lib.teaching.notebooks.handouts import handouts
from course_lib.teaching.reports.copies import copies
from course_lib.teaching.roster import Student
from course_lib.teaching.tables import as_text

_TEMPLATES = Environment(loader=PackageLoader(__name__), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.globals.update(paragraph=paragraph, card=card, handouts=handouts, as_text=as_text)


def feedback_page(name: str, marks: Sequence[Mark]) -> bytes:
    return _render("feedback", name=name, marks=marks)


def write_report(out: Path, marks: Sequence[Mark], **about_the_run: object) -> None:
    checked: dict[str, dict[str, list[Verdict]]] = defaultdict(lambda: defaultdict(list))
    written: dict[tuple[str, str], list[Mark]] = defaultdict(list)
    for mark in marks:
        for verdict in mark.verdicts:
            if verdict.points is None:
                written[mark.lesson, verdict.exercise].append(mark)
            else:
                checked[mark.lesson][verdict.exercise].append(verdict)
    slips = Counter(one.slip for mark in marks for one in mark.verdicts if one.slip).most_common()
    found = {"checked": checked, "written": written, "slips": slips, "copies": list(copies(marks))}
    page = _render("report", marks=marks, pages=page_names(marks), **found, **about_the_run)
    write_atomically(out / "report.html", page)


def _tally(verdicts: Sequence[Verdict]) -> tuple[int, int, list[tuple[str, int]]]:
    """How many passed, how many tried and failed, and the commonest mistakes."""
    passed = sum(verdict.kind == "passed" for verdict in verdicts)
    mistakes = Counter(filter(None, (verdict.mistake or verdict.slip for verdict in verdicts)))
    return passed, sum(one.attempted for one in verdicts) - passed, mistakes.most_common(5)


def _render(template: str, **values: object) -> bytes:
    page = _TEMPLATES.get_template(f"{template}.html.jinja")
    return page.render(values, tally=_tally, protection=protection()).encode(errors="replace")


def page_names(marks: Sequence[Mark]) -> dict[Student, str]:
    """File names that every system accepts, and that differ in more than their case."""
    taken = {"con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10))}
    names = {}
    for student, label in {m.student: m.name for m in marks if m.file or m.adjustments}.items():
        name = stem = re.sub(r"[^\w-]+", "_", label)[:50].strip("_-") or "student"
        number = 1
        while name.casefold() in taken:
            name = f"{stem}-{(number := number + 1)}"
        taken.add(name.casefold())
        names[student] = f"{name}.html"
    return names
