"""The commands that give marks."""

from pathlib import Path
from typing import Annotated

import typer

from course_lib.cli.errors import fail, plain_errors

commands = typer.Typer()
Seed = Annotated[int | None, typer.Option(help="Decides the cases. Default: a fresh one.")]


@commands.command()
def check(
    notebooks: Annotated[list[Path], typer.Argument(metavar="NOTEBOOK...")], seed: Seed = None
) -> None:
    """Score notebooks as the grader would. The exit status is 0 only on full marks."""
    from course_lib.teaching import terminal

    with plain_errors():
        raise typer.Exit(terminal.check(notebooks, seed))


@commands.command()
def grade(
    submissions: Annotated[
        Path, typer.Argument(help="A folder, or a zip from Canvas, Moodle or Blackboard.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the results go.")],
    seed: Seed = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Notebooks at a time. Default: one for each core.")
    ] = None,
    gradebook: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A Canvas export or Moodle worksheet to fill a copy of."),
    ] = None,
    lesson: Annotated[
        list[str] | None,
        typer.Option(metavar="NUMBER", help="A lesson that counts in the gradebook. Repeatable."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The gradebook column for the total.")
    ] = None,
) -> None:
    """Grade a class: scores, a feedback page for each student, and a report."""
    from course_lib.teaching import terminal

    if (lesson or column) and not gradebook:
        fail("--lesson and --column say how to fill a --gradebook, and none is given.")
    with plain_errors():
        status = terminal.grade(
            submissions, out, seed=seed, jobs=jobs,
            book_file=gradebook, lessons=lesson or [], column=column,
        )  # fmt: skip
    raise typer.Exit(status)


@commands.command()
def export_nbgrader(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write the lessons to DIR as an nbgrader course. Files that are already there are kept."""
    from course_lib.teaching.publishing.nbgrader_course import export

    with plain_errors():
        new = export(folder)
    typer.echo(f"The nbgrader course is in {folder} ({len(new)} files added, none replaced).")
