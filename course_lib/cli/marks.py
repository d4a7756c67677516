"""The commands that set exams and give marks."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer, echo

from course_lib.cli.lessons import Folder, Lessons, Packs
from course_lib.errors import Refusal

commands = Typer()
Seed = Annotated[int | None, Option(help="Decides the cases. Default: a fresh one.")]


@commands.command()
def check(notebooks: list[Path], seed: Seed = None, pack: Packs = None) -> None:
    """Score notebooks as the grader would. The exit status is 0 only on full marks."""
    from course_lib.teaching.commands.check import check

    raise Exit(0 if check(notebooks, pack or [], seed) else 1)


@commands.command()
def grade(
    submissions: Annotated[Path, Argument(help="A folder, or the zip that you downloaded.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where the results go.")],
    lesson: Lessons = None,
    pack: Packs = None,
    gradebook: Annotated[
        Path | None, Option(help="Canvas's export, or Moodle's worksheet.")
    ] = None,
    roster: Annotated[Path | None, Option(help="The class: name, id, section, email.")] = None,
    column: Annotated[str | None, Option(help="The gradebook's column for the total.")] = None,
    seed: Seed = None,
    jobs: Annotated[int | None, Option(min=1, help="Notebooks at a time, or one a core.")] = None,
    overwrite: Annotated[bool, Option(help="Replace others' scores in the gradebook.")] = False,
    sandbox: Annotated[bool, Option(help="Insist on bubblewrap for students' code.")] = True,
    drop_missing: Annotated[bool, Option(help="Agree to lose marks whose files are gone.")] = False,
) -> None:
    """Grade a class. The results folder remembers the options. --lesson 15/16 sets either."""
    from course_lib.teaching.assignment import Assignment
    from course_lib.teaching.commands.grade import grade
    from course_lib.teaching.grading.sandbox import has_bubblewrap, how_to_get_it

    if sandbox and not has_bubblewrap():
        raise Refusal(
            f"Students' code would run with your files in reach. {how_to_get_it()}\n"
            "To grade without a sandbox, add --no-sandbox."
        )
    given = Assignment(tuple(lesson or ()), tuple(pack or ()), gradebook, roster, column, seed)
    grade(submissions, out, given, jobs, overwrite, drop_missing)


@commands.command()
def totals(
    results: list[Path], out: Annotated[Path, Option(help="The CSV file to write.")]
) -> None:
    """Join results folders: a row for each student, a column for each lesson, and the total."""
    from course_lib.teaching.commands.batch import say
    from course_lib.teaching.reports.totals import totals

    say(*totals(results, out))


@commands.command()
def new_pack(folder: Folder) -> None:
    """Write a pack to DIR: a small working exam, to edit into exercises of your own."""
    from course_lib.teaching.packs.loading import write_example

    python, notebook = write_example(folder)
    echo(f"Edit {python} and {notebook}. Then run `course verify-pack` on the folder.")


@commands.command()
def verify_pack(folder: Folder) -> None:
    """Try the pack in DIR as students and the grader will, and show what its handout gives away."""
    from course_lib.teaching.packs.verifying import verify

    for line in verify(folder):
        echo(line)


@commands.command()
def export_nbgrader(folder: Folder) -> None:
    """Write the lessons to DIR as an nbgrader course. Files that are already there are kept."""
    from course_lib.teaching.publishing.nbgrader_course import export

    echo(f"The nbgrader course is in {folder} ({len(export(folder))} files added, none replaced).")


@commands.command()
def export_gradescope(
    out: Annotated[Path, Argument(metavar="OUT.zip")],
    lesson: Annotated[str, Option(metavar="N", help="A lesson, or a choice: 15/16.")] = "",
    pack: Packs = None,
) -> None:
    """Write an autograder for Gradescope, which gives students their score and cards on upload."""
    from course_lib.teaching.gradescope.exporting import export

    names = " or ".join(export(out, lesson, pack or []))
    echo(f"{out} grades {names}. Upload it to Gradescope, and keep it private.")
