"""What `course check` and `course grade` do, and what they say while they do it."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from course_lib.storage import write_atomically
from course_lib.teaching.gradebooks import gradebook
from course_lib.teaching.gradebooks.gradebook_file import read_gradebook
from course_lib.teaching.grading import batch
from course_lib.teaching.grading.batch import INTERRUPTED, Result
from course_lib.teaching.grading.sandbox import protection
from course_lib.teaching.reports.results import write_reports
from course_lib.teaching.submissions.collect import Submission, collect, submissions_in
from course_lib.teaching.submissions.notebook_file import Unreadable, handouts
from course_lib.teaching.submissions.uploads import uploads

CTRL_C = 130  # the exit status that shells use for it


def check(notebooks: Sequence[Path], seed: int | None) -> int:
    """Print each notebook's score and failing cards. Return the exit status."""
    submissions = [one for path in notebooks for one in _notebooks_in(path)]
    seed = batch.new_seed() if seed is None else seed
    with TemporaryDirectory() as store:
        results = _grade_all(submissions, seed, batch.cores(), Path(store))
    for result in results:
        sent = result.submission
        score = result.status if result.problem else f"{result.score}/{result.max_score}"
        _say(f"\n{sent.file}: {score}" + (f" ({sent.lesson})" if sent.lesson else ""))
        for mark in result.marks:
            _say(indent(re.sub(r"\nRight on all.*", "", mark.text), "  "))
        _say(*sent.notes)
    if any(result.problem == INTERRUPTED for result in results):
        return CTRL_C
    return int(any(result.problem or result.score != result.max_score for result in results))


def _notebooks_in(path: Path) -> list[Submission]:
    try:
        found = [one for upload in uploads(path) for one in submissions_in(upload)]
    except (Unreadable, OSError) as error:
        return [Submission((str(path),), problem=getattr(error, "strerror", None) or str(error))]
    if len(found) > 1:
        found = [one for one in found if one.lesson or one.file.endswith(".ipynb")]
    folder = path if path.is_dir() or path.suffix == ".zip" else path.parent
    found = [one._replace(path=(str(folder.joinpath(*one.path)),)) for one in found]
    return found or [Submission((str(path),), problem="there is no notebook in it")]


def grade(
    source: Path,
    out: Path,
    *,
    seed: int | None,
    jobs: int | None,
    book_file: Path | None,
    lessons: Sequence[str],
    column: str | None,
) -> int:
    """Grade a class into `out`. Return the exit status."""
    copy = out / "gradebook.csv"
    try:  # before the long part, so that a wrong file is noticed at once
        book = read_gradebook(book_file) if book_file else None
        place = gradebook.named_column(book, column) if book and column else None
        if book_file and copy.exists() and copy.samefile(book_file):
            copy = out / "gradebook-filled.csv"
    except Unreadable as error:
        raise Unreadable(f"Can't use the gradebook {book_file}: {error}.") from None
    lessons = sorted(set(map(_lesson_name, lessons)))
    submissions = _submissions(source, out)
    seed = batch.recorded_seed(out, seed)
    results = _grade_all(submissions, seed, jobs or batch.cores(), out / ".results")
    told = gradebook.fill(book, results, lessons, place) if book else []
    write_reports(results, out, seed=seed, protection=protection(), gradebook=told)
    _summarise(results)
    if book:
        write_atomically(copy, book.to_bytes())
        _say(f"Filled in {copy}", *(f"  {line}" for line in told))
    _say(f"Scores: {out / 'grades.csv'}", f"Report: {out / 'report.html'}")
    if any(result.problem == INTERRUPTED for result in results):
        _say("Interrupted. What was finished is kept: run the same command to go on.")
        return CTRL_C
    return 0


def _lesson_name(given: str) -> str:
    for name in handouts():
        if given == name or given.zfill(2) == name[:2]:
            return name
    raise Unreadable(f"There is no lesson {given}. The lessons are: {', '.join(handouts())}.")


def _submissions(source: Path, out: Path) -> list[Submission]:
    if out.resolve() == source.resolve():
        raise Unreadable("--out must not be the folder of the submissions itself.")
    try:
        submissions = collect(source, skip=out)
    except Unreadable as error:
        raise Unreadable(f"Can't read {source}: {error}.") from None
    if not submissions:
        raise Unreadable(f"There are no notebooks in {source}.")
    return submissions


def _grade_all(submissions: list[Submission], seed: int, jobs: int, store: Path) -> list[Result]:
    _say(f"Protection: {protection()}", f"Seed: {seed}")
    columns, console = Progress.get_default_columns(), Console(stderr=True)
    with Progress(
        *columns, MofNCompleteColumn(), console=console, transient=True, redirect_stdout=False,
        redirect_stderr=False, disable=not console.is_terminal,
    ) as bar:  # fmt: skip
        task = bar.add_task("Grading", total=len(submissions))
        return batch.grade_all(submissions, seed, jobs, store, lambda: bar.advance(task))


def _summarise(results: Sequence[Result]) -> None:
    for result in results:
        if result.problem != INTERRUPTED:
            _say(*(f"  {result.submission.student.name}: {line}" for line in result.concerns))
    new, failed = sum(r.is_new for r in results), sum(bool(r.problem) for r in results)
    _say(f"{new} graded, {len(results) - new - failed} unchanged, {failed} not graded.")


def _say(*lines: str) -> None:
    """Students' text must not steer the terminal, nor fail to be printed on it."""
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        harmless = re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", "?", line)
        print(harmless.encode(encoding, "replace").decode(encoding), flush=True)
