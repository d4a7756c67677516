"""The site's plain pages: the front page, and each solved lesson."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import jinja2
import nbformat
from markupsafe import Markup
from nbconvert import HTMLExporter

from course_lib import exercises, nonogram
from course_lib.storage import write_atomically
from course_lib.teaching.publishing import editions
from course_lib.teaching.publishing.lesson_files import SOLVED, with_links_to

_TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader(__package__), autoescape=True)


class Entry(NamedTuple):
    """A notebook, as the front page lists it."""

    path: Path
    title: str
    level: str
    solved: str  # the address of its solved page, if it has one


def write_pages(notebooks: Path, lessons: Collection[Path], site: Path) -> None:
    """List all that is in the folder `notebooks`. A pack has no solved page."""
    solved = [path for path in lessons if path.suffix == ".ipynb" and (SOLVED / path).exists()]
    paths = [path.relative_to(notebooks) for path in sorted(notebooks.rglob("*.ipynb"))]
    order = {Path(f"{lesson.path}.ipynb"): n for n, lesson in enumerate(exercises.lessons())}
    paths.sort(key=lambda path: order.get(path, len(order)))
    entries = [_entry(notebooks, path, path in solved) for path in paths]
    picture = nonogram.gallery()["duck"]
    front_page = _TEMPLATES.get_template("front.html.jinja").render(
        entries=entries,
        puzzle=Markup(nonogram.draw(nonogram.Puzzle.from_grid(picture)).svg),
        answer=Markup(nonogram.draw(picture, clues=True).svg),
    )
    write_atomically(site / "index.html", front_page)
    exporter = HTMLExporter(template_name="basic", embed_images=True)
    exporter.exclude_input_prompt = exporter.exclude_output_prompt = True
    for entry in entries:
        if entry.solved:
            write_atomically(site / entry.solved, _solved_page(entry, solved, exporter))


def _entry(notebooks: Path, path: Path, is_solved: bool) -> Entry:
    cells = editions.read(notebooks / path)["cells"]
    prose = "\n".join(editions.text_of(cell) for cell in cells if cell["cell_type"] == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    level = path.parent.name.lstrip("0123456789_").capitalize()
    solved = f"solved/{path.with_suffix('.html').as_posix()}" if is_solved else ""
    return Entry(path, heading[1] if heading else path.stem, level, solved)


def _solved_page(entry: Entry, solved: list[Path], exporter: HTMLExporter) -> str:
    notebook = with_links_to(editions.read(SOLVED / entry.path), entry.path, solved)
    resources = {"metadata": {"path": str((SOLVED / entry.path).parent)}}
    body, _ = exporter.from_notebook_node(nbformat.v4.to_notebook(notebook), resources)
    body = re.sub(r'(<a href="[^":]+)\.ipynb(?=["#])', r"\1.html", body)
    return _TEMPLATES.get_template("solved.html.jinja").render(
        entry=entry, body=Markup(body), top="../" * len(entry.path.parts)
    )
