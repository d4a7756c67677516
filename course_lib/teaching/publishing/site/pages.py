"""The site's plain pages: the front page, and each solved lesson."""

import json
import re
from pathlib import Path
from typing import Any

import jinja2
import nbformat
from markupsafe import Markup
from nbconvert import HTMLExporter

from course_lib import exercises, nonogram
from course_lib.exercises.exercise import Lesson
from course_lib.storage import write_atomically
from course_lib.teaching.publishing import editions
from course_lib.teaching.publishing.lesson_files import SOLVED, with_links_to

_TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader(__package__), autoescape=True)
Entry = dict[str, Any]  # a notebook, as the front page and the extension's lessons.js know it


def write_pages(notebooks: Path, site: Path) -> None:
    """List all that is in the folder `notebooks`. A pack has no solved page."""
    paths = [path.relative_to(notebooks) for path in sorted(notebooks.rglob("*.ipynb"))]
    course = {Path(f"{lesson.path}.ipynb"): lesson for lesson in exercises.lessons()}
    paths = [path for path in course if path in paths] + [p for p in paths if p not in course]
    solved = [path for path in paths if (SOLVED / path).exists()]
    entries = [_entry(notebooks, path, course.get(path), path in solved) for path in paths]
    write_atomically(site / "lite/lessons.json", json.dumps(entries))
    picture = nonogram.gallery()["duck"]
    front_page = _TEMPLATES.get_template("front.html.jinja").render(
        entries=entries,
        puzzle=Markup(nonogram.draw(nonogram.Puzzle.from_grid(picture)).svg),
        answer=Markup(nonogram.draw(picture, clues=True).svg),
    )
    write_atomically(site / "index.html", front_page)
    template = str(Path(__file__).with_name("templates") / "lesson.html.j2")
    exporter = HTMLExporter(template_name="basic", template_file=template, embed_images=True)
    exporter.exclude_input_prompt = exporter.exclude_output_prompt = True
    for entry in entries:
        if entry["solved"]:
            write_atomically(site / entry["solved"], _solved_page(entry, solved, exporter))


def _entry(notebooks: Path, path: Path, lesson: Lesson | None, is_solved: bool) -> Entry:
    notebook = editions.read(notebooks / path)
    prose = "\n".join(editions.text_of(c) for c in notebook["cells"] if c["cell_type"] != "code")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    return {
        "path": path.as_posix(),
        "title": heading[1] if heading else path.stem,
        "level": path.parent.name.lstrip("0123456789_").capitalize(),
        "solved": is_solved and f"solved/{path.with_suffix('.html').as_posix()}",
        "record": notebook["metadata"].get("course_edition", ""),
        "exercises": [exercise.name for exercise in lesson.exercises] if lesson else [],
    }


def _solved_page(entry: Entry, solved: list[Path], exporter: HTMLExporter) -> str:
    path = Path(entry["path"])
    notebook = with_links_to(editions.read(SOLVED / path), path, solved)
    resources = {"metadata": {"path": str((SOLVED / path).parent)}}
    body, _ = exporter.from_notebook_node(nbformat.v4.to_notebook(notebook), resources)
    body = re.sub(r'(<a href="[^":]+)\.ipynb(?=["#])', r"\1.html", body)
    return _TEMPLATES.get_template("solved.html.jinja").render(
        entry=entry, body=Markup(body), top="../" * len(path.parts)
    )
